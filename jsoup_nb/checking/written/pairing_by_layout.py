"""Decides which of several like tags is the odd one out.

Names alone blame the outermost `<div>` for a missing `</div>` and the last `</div>` for a surplus one. Here
the tags of that name are paired afresh, with no more of them left over, so as to fit the layout best.
"""

from __future__ import annotations

from collections.abc import Iterator
from heapq import nsmallest
from typing import Literal, NamedTuple

from jsoup_nb.checking.written.habits import Habits
from jsoup_nb.checking.written.nodes import WrittenNode
from jsoup_nb.checking.written.pairing import Pairing
from jsoup_nb.checking.written.reading import Reading
from jsoup_nb.checking.written.vocabulary import MAY_OMIT_END

_Role = Literal["opens", "closes", "alone"]
_MOST_LEFT_OVER = 8
_EFFORT = 150_000  # readings to try for each page, at the least


class _Path(NamedTuple):
    cost: float
    role: _Role
    earlier: _Path | None


def pair_by_layout(reading: Reading, habits: Habits, pairing: Pairing) -> None:
    regions = [
        (tags, odd)
        for tags in _regions(reading, pairing)
        if 0 < (odd := sum(map(_is_odd, tags))) <= _MOST_LEFT_OVER
    ]
    work = sum(len(tags) * (odd + 1) for tags, odd in regions)
    for tags, odd in regions:
        if len(tags) > 1 and (roles := _best_roles(reading, habits, tags, odd, max(2, min(48, _EFFORT // work)))):
            _pair_again(reading, tags, roles, pairing)


def _is_odd(tag: WrittenNode) -> bool:
    return tag.partner is None and not tag.self_closed


def _is_mistyped(tag: WrittenNode) -> bool:
    partner = tag.partner
    return partner is not None and partner.name != tag.name


def _regions(reading: Reading, pairing: Pairing) -> list[list[WrittenNode]]:
    """Tags of one name that only elements of that name separate, so that any pairing of them nests."""
    odd = [tag for tag in reading.nodes if tag.partner is None and tag.wants_partner]
    names = {tag.name for tag in odd if tag.kind == "end" or tag.name not in MAY_OMIT_END}
    regions: dict[tuple[str, WrittenNode | None], list[WrittenNode]] = {}
    stack: list[
        tuple[WrittenNode, WrittenNode | None]
    ] = []  # each with the nearest element of another name around it
    for tag in reading.nodes if names else ():
        partner = tag.partner
        if tag in pairing.overlaps or partner in pairing.overlaps:
            continue
        if tag.kind == "end" and stack and stack[-1][0] is partner:
            stack.pop()
        top, around_top = stack[-1] if stack else (None, None)
        container = around_top if top and top.name == tag.name else top
        if tag.kind == "start" and partner:
            stack.append((tag, tag if _is_mistyped(tag) else container))
        may_pair = tag.wants_partner or (tag.self_closed and not tag.foreign)
        if tag.name in names and may_pair and not _is_mistyped(tag):
            regions.setdefault((tag.name, container), []).append(tag)
    # Where an end tag may be left out, a start tag with no partner is no slip.
    return [
        tags
        for (name, _), tags in regions.items()
        if name not in MAY_OMIT_END or all(tag.partner or tag.kind == "end" for tag in tags)
    ]


def _best_roles(
    reading: Reading, habits: Habits, tags: list[WrittenNode], allowed: int, width: int
) -> list[_Role] | None:
    """A beam search. A state is the stack of open tags, by its number, and how many tags were left over."""
    stacks: list[tuple[WrittenNode, int]] = [(tags[0], 0)]  # number 0 is the empty one
    paths: dict[tuple[int, int], _Path] = {(0, 0): _Path(0, "alone", None)}
    for tag, following in zip(tags, [*tags[1:], None], strict=True):
        options = list(_options(reading, tag, following))
        pushed: dict[int, int] = {}
        longer: dict[tuple[int, int], _Path] = {}
        for (stack, used), path in paths.items():
            for role, uses, cost in options:
                if used + uses > allowed or (role == "closes" and not stack):
                    continue
                after = stack
                if role == "opens":
                    if stack not in pushed:
                        pushed[stack] = len(stacks)
                        stacks.append((tag, stack))
                    after = pushed[stack]
                elif role == "closes":
                    start, after = stacks[stack]
                    cost += habits.misfit(start, tag)
                rival = longer.get((after, used + uses))
                if rival is None or path.cost + cost < rival.cost:
                    longer[after, used + uses] = _Path(path.cost + cost, role, path)
        paths = longer if len(longer) <= width else _pruned(longer, allowed, width)
    best = min((path for (stack, _), path in paths.items() if not stack), key=lambda path: path.cost, default=None)
    roles: list[_Role] = []
    while best and best.earlier:
        roles.append(best.role)
        best = best.earlier
    return roles[::-1]


def _pruned(paths: dict[tuple[int, int], _Path], allowed: int, width: int) -> dict[tuple[int, int], _Path]:
    return {
        state: paths[state]
        for used in range(allowed + 1)
        for state in nsmallest(
            width, (state for state in paths if state[1] == used), key=lambda state: paths[state].cost
        )
    }


def _options(
    reading: Reading, tag: WrittenNode, following: WrittenNode | None
) -> Iterator[tuple[_Role, int, float]]:
    """Each role that the tag could have, with the left-over tags that it accounts for and its cost."""
    text = reading.text
    unlike_names_alone = 0.01 * (tag.partner is not None)
    if tag.self_closed:
        yield from (("alone", 0, 0), ("opens", 1, 0.3))
        if not tag.attribute_text:
            yield "closes", 1, 0.3
    elif tag.kind == "start":
        yield "opens", 0, 0
        # One card straight inside another is more likely its sibling.
        has_double = (
            following
            and following.kind == "start"
            and tag.attribute_text
            and following.attribute_text == tag.attribute_text
        )
        yield "alone", 1, 1 + unlike_names_alone - (0.03 if has_double else 0)
        if not tag.attribute_text and tag.name not in MAY_OMIT_END:
            leads_text = text[tag.end : tag.end + 1].isalnum() and not text[tag.start - 1].isalnum()
            leads_text |= reading.layout.begins_line(tag.start) and not reading.layout.ends_line(tag.end)
            yield "closes", 2, 1.3 + leads_text + _deeper_after(reading, tag) * 3
    else:
        yield "closes", 0, _deeper_after(reading, tag)
        yield "alone", 1, 1 + unlike_names_alone


def _deeper_after(reading: Reading, end: WrittenNode) -> float:
    """After a real end tag, the next line is seldom indented further."""
    if not reading.layout.begins_line(end.start) or not reading.text.startswith("\n", end.end):
        return 0
    return 0.3 * (reading.layout.indent(end.end + 1) > reading.layout.indent(end.start))


def _pair_again(reading: Reading, tags: list[WrittenNode], roles: list[_Role], pairing: Pairing) -> None:
    closer = next((pairing.cut_off_by[tag] for tag in tags if _is_odd(tag) and tag in pairing.cut_off_by), None)
    stack = []
    for tag, role in zip(tags, roles, strict=True):
        tag.partner = None
        pairing.cut_off_by.pop(tag, None)
        if role == "opens":
            stack.append(tag)
        elif role == "closes":
            stack.pop().pair_with(tag)
            if tag.kind == "start":
                reading.take_for_end_tag(tag)
        elif closer:
            pairing.cut_off_by[tag] = closer
