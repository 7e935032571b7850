"""Finds the repeating item around the examples: one element each, or a run of siblings."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from jsoup_nb.css import escape_identifier
from jsoup_nb.dom.element import Element
from jsoup_nb.dom.searching.sibling_runs import sibling_runs
from jsoup_nb.exceptions import NoMatchError
from jsoup_nb.extracting.families import CELLS, HEADINGS, LEADERS, aligned, family_of
from jsoup_nb.extracting.names import is_meaningful
from jsoup_nb.extracting.page import PageIndex, tag_of
from jsoup_nb.extracting.resolving import described
from jsoup_nb.extracting.selecting import checked_query
from jsoup_nb.strings import listed

_MOST_CLIMBED = 30

Look = tuple[str, frozenset[str]]


class Items(NamedTuple):
    selector: str  # of the element that each begins with
    siblings: str  # what may follow in the same item
    runs: list[list[Element]]


def items_around(page: PageIndex, examples: Sequence[Element]) -> Items:
    """The examples may be one field of several items, several fields of one item, or both."""
    for group in _candidates(page, examples):
        members = _members(page, group)
        if len(members) > 1:
            items = _items(page, _starts(page, _tops(page, members), group))
            if _covers(page, items, examples):
                return items
    raise NoMatchError(
        f"No repeating item holds {listed(described(examples[:4]), len(examples))}. "
        "Give texts from one list, such as the titles of two of its items."
    )


def _candidates(page: PageIndex, examples: Sequence[Element]) -> Iterator[list[Element]]:
    """What may repeat: a field that the examples are, or else something that holds them all."""
    yield from _fields_among(page, examples)
    for above in page.lineage(page.common_ancestor(examples), 6):
        if len(examples) > 1 or above._name in ("li", "tr", "article"):
            yield [above]


def _members(page: PageIndex, group: list[Element]) -> list[Element]:
    members, first = family_of(page, group), group[0]
    if len(members) == 1 and first._name in ("dt", "dd") and (parent := page.parent(first)):
        return [each for each in parent.children if each._name == first._name]  # each has its own class
    return members


def _tops(page: PageIndex, members: list[Element]) -> list[Element]:
    """Paragraphs and tags come several to an item, so where they fall into groups, each group is one."""
    tops = _outermost_alone(page, members)
    parents = list(dict.fromkeys(filter(None, map(page.parent, tops))))
    bare = sum(top._name in ("p", "a", "span") and bool(top.own_text) for top in tops)
    if len(parents) > 1 and 2 * bare > len(tops):
        return _outermost_alone(page, sorted(parents, key=page.order.__getitem__))
    return tops


def _fields_among(page: PageIndex, examples: Sequence[Element]) -> list[list[Element]]:
    """The examples, grouped by the field that they seem to be."""
    groups: list[list[Element]] = []
    for example in examples:
        for group in groups:
            if (joined := aligned(page, [*group, example])) and _are_one_field(page, joined[0], joined[-1]):
                group[:] = joined
                break
        else:
            groups.append([example])
    return sorted(groups, key=len, reverse=True)


def _are_one_field(page: PageIndex, one: Element, other: Element) -> bool:
    if other in family_of(page, [one]):
        return True
    for left, right in zip(page.lineage(one, 3), page.lineage(other, 3), strict=False):
        if left is right:
            break
        ours, theirs = page.kind(left), page.kind(right)
        if left._name != right._name or (not (ours <= theirs or theirs <= ours) and left._parent is right._parent):
            return False
        if left._name in CELLS and page.place(left)[1] != page.place(right)[1]:
            return False
    return one._parent is not other._parent


def _outermost_alone(page: PageIndex, members: Sequence[Element]) -> list[Element]:
    """For each member, the largest element that holds no other."""
    ladders = []
    for at, member in enumerate(members):
        neighbours = [*members[max(at - 1, 0) : at], *members[at + 1 : at + 2]]
        ladder = [member]
        for above in page.lineage(member, _MOST_CLIMBED)[1:]:
            if any(page.holds(above, each) for each in neighbours):
                break
            ladder.append(above)
        ladders.append(ladder)
    # A comment without replies is alone in a wrapper that the others share with theirs.
    height = min(map(len, ladders))
    rungs = [ladder[height - 1] for ladder in ladders]
    is_common = 5 * sum(len(ladder) == height for ladder in ladders) >= len(ladders)
    is_even = len({_look(page, rung) for rung in rungs}) == 1
    return rungs if is_common and is_even else [ladder[-1] for ladder in ladders]


def _look(page: PageIndex, element: Element) -> Look:
    return element._name, page.kind(element)


def _starts(page: PageIndex, tops: list[Element], examples: Sequence[Element]) -> list[Element]:
    """The first element of every item, also of those that lack the field that the examples are."""
    # One that is alone in the last row of a grid has climbed too far, so the commonest sort decides.
    usual = Counter(_look(page, top) for top in tops).most_common(1)[0][0]
    seeds = [top for top in tops if _look(page, top) == usual]
    for example in examples:
        line = [each for each in page.lineage(example, _MOST_CLIMBED) if each._name == usual[0]]
        top = next((top for top in tops if page.holds(top, example)), example)
        own = [each for each in line if page.holds(top, each)]
        seeds += [each for each in own if page.kind(each) >= usual[1]][-1:] or own[-1:] or [top]
    seeds = sorted(set(seeds), key=page.order.__getitem__)
    seeds = _moved_to_leaders(page, seeds)
    known, homes = set(seeds), {seed._parent for seed in seeds}
    contents = {_contents(page, seed) for seed in seeds[:200]}
    base = frozenset.intersection(*map(page.kind, seeds))
    looks = {_look(page, seed) for seed in seeds}
    counts = Counter(look for seed in seeds[:200] for look in _contents(page, seed))
    core = {look for look, count in counts.items() if 2 * count > len(seeds[:200])}
    family = family_of(page, seeds)
    # An element with the same look and other contents may be a spacer, or an item's second line.
    followed = sum(seed.next_element_sibling in known for seed in seeds)
    is_dense = 2 * followed >= len(seeds) - len(homes)

    def belongs(element: Element) -> bool:
        own = _contents(page, element)
        if not page.text.length_of(element) and not any(tag == "img" for tag, _ in own):
            return False
        has_core = 2 * len(own & core) > len(core)
        if not (is_dense or page.kind(element) or element._name in LEADERS | {"li", "article", "section"}):
            return has_core and element._name != "tr"
        is_variant = bool(base) and base <= page.kind(element)
        is_sibling = element._parent in homes and (is_variant or _look(page, element) in looks)
        return is_sibling or own in contents or has_core

    return [each for each in family if each in known or belongs(each)]


def _contents(page: PageIndex, element: Element) -> frozenset[Look]:
    start = page.order[element]
    return frozenset(_look(page, each) for each in page.elements[start + 1 : min(page.ends[start], start + 40)])


def _before(element: Element, starts: set[Element]) -> list[Element]:
    """The siblings between it and the start before it, nearest first."""
    found = []
    while (previous := element.previous_element_sibling) and previous not in starts:
        found.append(element := previous)
    return found


def _moved_to_leaders(page: PageIndex, seeds: list[Element]) -> list[Element]:
    """If the example was in an item's second part, such as a `<dd>`, the items begin earlier."""
    if seeds[0]._name in LEADERS:
        return seeds
    known = set(seeds)
    gaps = [_before(seed, known) for seed in seeds]
    leaders = [next((each for each in gap if each._name in LEADERS), None) for gap in gaps]
    found = [each for each in leaders if each]
    if len(found) > 1 and (seeds[0]._name == "dd" or 3 * len(found) >= 2 * len(seeds)):
        usual = Counter(each._name for each in found).most_common(1)[0][0]
        return [each for each in found if each._name == usual]
    # Otherwise, what stands before the first in the same way as before the others belongs to it.
    inner = [gap for seed, gap in zip(seeds[1:], gaps[1:], strict=True) if seed._parent is seeds[0]._parent]
    steps = 0
    for step, first in enumerate(gaps[0]):
        alike = [gap for gap in inner if len(gap) > step and _is_like(page, gap[step], first)]
        if not inner or len(alike) < 0.8 * len(inner):
            break
        steps = step + 1 if page.text.length_of(first) or first._name == "img" else steps
    if not steps:
        return seeds
    return [
        gap[steps - 1] for gap in gaps if len(gap) >= steps and gap[steps - 1]._name == gaps[0][steps - 1]._name
    ]


def _is_like(page: PageIndex, one: Element, other: Element) -> bool:
    ours, theirs = _contents(page, one), _contents(page, other)
    return _look(page, one) == _look(page, other) and 2 * len(ours & theirs) >= len(ours | theirs)


def _items(page: PageIndex, starts: list[Element]) -> Items:
    selector = checked_query(page, starts)
    found = list(page.root.select(selector))
    siblings = _siblings(page, found)
    return Items(selector, siblings, list(sibling_runs(found, siblings)))


def _siblings(page: PageIndex, starts: list[Element]) -> str:
    """A query for what follows most starts before the next one. The last start is followed by anything."""
    leads = starts[0]._name in LEADERS
    ends = {name for name in HEADINGS if name <= starts[0]._name} if starts[0]._name in HEADINGS else set()
    last = {start._parent: start for start in starts}
    runs = [run for run in sibling_runs(starts, "*") if last[run[0]._parent] is not run[0]]
    gaps = [list(takewhile(lambda each: each._name not in ends, run[1:])) for run in runs]
    spacers = []
    for gap in gaps:
        while gap and not page.text.length_of(gap[-1]) and not gap[-1].select_first("img"):
            spacers.append(gap.pop())
    filled = sum(map(bool, gaps))
    if not filled or (not leads and 3 * filled < 2 * len(gaps)):
        return ""
    parts = [each for gap in gaps for each in gap]
    # So that the last item does not run on into what ends the list, such as a row with a link to more.
    beyond = [each for run in sibling_runs(last.values(), "*") for each in run[1:]]
    steps = []
    for tag in sorted({tag_of(each) for each in parts}):
        kinds = [page.kind(each) for each in parts if tag_of(each) == tag]
        others = [page.kind(each) for each in (spacers if leads else spacers + beyond) if tag_of(each) == tag]
        if shared := sorted(filter(is_meaningful, frozenset.intersection(*kinds))):
            tag += f".{escape_identifier(shared[0])}"
        elif any(others) and not any(each.has_attr("class") for each in parts):
            tag += ":not([class])"
        steps.append(tag)
    return ", ".join(steps)


def _covers(page: PageIndex, items: Items, examples: Sequence[Element]) -> bool:
    parts = {part for run in items.runs for part in run}
    return all(not parts.isdisjoint(page.lineage(example)) for example in examples)
