"""Tags whose partners are in other branches of a template.

One tree cannot hold both `<div>` of `{% if a %}<div class=x>{% else %}<div>{% endif %}`. The first stands for both,
and the second is set aside. Once the tags that are left have been paired, each pair is checked on every path.
"""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from jsoup_nb.checking.templates.conditions import ALL_PATHS, Paths
from jsoup_nb.checking.templates.template import Branch
from jsoup_nb.checking.written.nodes import WrittenNode

# What such a test gives in one turn of a loop depends on the other turns, which only running it would tell.
_ABOUT_TURNS = re.compile(
    r"loop|first|last|prev|next|index|count|divisible|changed|even|odd|depth|level|%|\b[ijkn]\b", re.IGNORECASE
)
_VARIABLE = re.compile(r"""(?<![|\w.>"'])[$@]?[a-zA-Z_](?:\w|\.|->|\[[^\]]*\])*+(?!\()""")
_OPERATORS = {
    "in",
    "is",
    "not",
    "for",
    "each",
    "range",
    "eq",
    "ne",
    "true",
    "false",
    "null",
    "nil",
    "none",
    "defined",
}
_LOOK_BACK = 64


class Unmatched(NamedTuple):
    """A tag that has no partner on these paths. With none given, a loop repeats it but not its partner."""

    tag: WrittenNode
    paths: Paths


def set_aside_alternatives(nodes: list[WrittenNode]) -> set[str]:
    """Returns the names of the tags whose pairing cannot be known without running the template."""
    crossing: dict[str, list[WrittenNode]] = {}
    for tag in nodes:
        if tag.wants_partner:
            tags = crossing.setdefault(tag.name, [])
            if tag.kind == "end" and tags and tags[-1].kind == "start" and tags[-1].branch is tag.branch:
                tags.pop()
            else:
                tags.append(tag)
    pairs: list[tuple[WrittenNode, WrittenNode]] = []
    unknown = set()
    # An inner loop of nothing but end tags closes as many levels of a tree as were opened.
    only_closing = {
        node.branch
        for node in nodes
        if node.branch.loop is node.branch and node.branch.parent and node.branch.parent.loop
    }
    only_closing -= {
        node.branch.loop for node in nodes if node.kind != "end" or node.branch.loop is not node.branch
    }
    for name, tags in crossing.items():
        rest = _without_pairs(_without_twins(_without_pairs(tags, pairs)), pairs)
        for branch, group in groupby(rest, lambda tag: tag.branch):
            lone = [tag for tag in group if not tag.last_twin]
            counts_turns = _depends_on_turn(branch) or branch in only_closing
            if counts_turns and sum(tag.kind == "start" for tag in lone) * 2 != len(lone):
                unknown.add(name)
            for tag in lone if counts_turns or branch.may_stop or not branch.paths else ():
                tag.set_aside(until=(branch.loop or branch).end)
    shown = ALL_PATHS
    for start, end in sorted(pairs, key=lambda pair: pair[0].start):
        if shown & start.paths:
            shown &= start.paths
        elif start.branch is not end.branch:
            start.set_aside(until=end.start)
            end.set_aside(until=end.branch.end)
    return unknown


def _depends_on_turn(branch: Branch) -> bool:
    tests = branch.deciding_tests if branch.loop else ()
    return any(_ABOUT_TURNS.search(test.text) for test in tests if not test.is_loop)


def _without_pairs(tags: list[WrittenNode], pairs: list[tuple[WrittenNode, WrittenNode]]) -> list[WrittenNode]:
    """Moves to `pairs` the tags that are opened and closed under the same condition."""
    rest: list[WrittenNode] = []
    for tag in tags:
        paths = tag.paths
        near = range(len(rest) - 1, max(len(rest) - _LOOK_BACK, 0) - 1, -1) if tag.kind == "end" else ()
        at = next((at for at in near if rest[at].paths & paths), None)
        if at is not None and rest[at].kind == "start" and rest[at].paths == paths:
            pairs.append((rest.pop(at), tag))
        else:
            rest.append(tag)
    return rest


def _without_twins(tags: list[WrittenNode]) -> list[WrittenNode]:
    rest: list[WrittenNode] = []
    for tag in tags:
        first = None
        for other in reversed(rest[-_LOOK_BACK:]):
            if other.paths & tag.paths:
                break
            if other.kind == tag.kind and other.branch.loop is tag.branch.loop:
                first = other
        if first:
            first.last_twin, first.twins_paths = tag, first.twins_paths | tag.paths
            tag.set_aside(until=tag.branch.end)
        else:
            rest.append(tag)
    return rest


def unmatched_on_some_path(nodes: list[WrittenNode]) -> Iterator[Unmatched]:
    """Pairs that are not always shown together may still balance, as `</tr><tr>` under a condition does."""
    waiting: dict[str, list[Unmatched]] = {}
    for tag in nodes:
        partner = tag.partner
        if not partner or partner.name != tag.name or tag.paths == partner.paths or _may_agree(tag, partner):
            continue
        starts, paths = waiting.setdefault(tag.name, []), tag.paths
        if tag.kind == "start":
            starts.append(Unmatched(tag, paths))
            continue
        for at in range(len(starts) - 1, max(len(starts) - _LOOK_BACK, 0) - 1, -1):
            start, open_on = starts[at]
            starts[at], paths = Unmatched(start, open_on & ~paths), paths & ~open_on
            if not starts[at].paths:
                del starts[at]
        if paths:
            yield _blamed(tag, paths)
    for starts in waiting.values():
        yield from (_blamed(*start) for start in starts)


def _blamed(tag: WrittenNode, paths: Paths) -> Unmatched:
    partner = tag.partner or tag
    for one, other in (tag, partner), (partner, tag):
        if (loop := one.branch.loop) and not loop.start <= other.start < loop.end:
            return Unmatched(one, 0)
    return Unmatched(tag, paths)


def _may_agree(one: WrittenNode, other: WrittenNode) -> bool:
    """Two tests of one variable, such as `items` and `items|length > 0`, may mean the same."""
    first, second = ({test.text for test in tag.branch.deciding_tests} for tag in (one, other))
    only_first, only_second = (
        set(_VARIABLE.findall(" ".join(tests))) for tests in (first - second, second - first)
    )
    return bool(only_first & only_second - _OPERATORS)
