"""Turns what the user gave, elements and texts, into elements of the page."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from difflib import get_close_matches

from jsoup_nb.dom.element import Element
from jsoup_nb.dom.elements import Elements
from jsoup_nb.dom.text.finding_text import folded
from jsoup_nb.exceptions import InputError, InputTypeError, NoMatchError
from jsoup_nb.extracting.page import LEADERS, PageIndex
from jsoup_nb.strings import excerpt

Example = Element | str

_MOST_PLACES = 40  # of one text, that are weighed against the other examples
_MOST_COMPARED = 50
_SENTENCE = 20  # letters around a link, from which it is a mention in running text
_ASIDES = frozenset(("nav", "aside", "footer"))


def index_of(root: Element) -> PageIndex:
    if not isinstance(root, Element):
        raise InputTypeError(f"The first argument is a Document or an Element, not {type(root).__name__}.")
    return PageIndex([root])


def exclusions(exclude: object) -> list[object]:
    """What `exclude=` was given, which is one example or several."""
    return flattened(exclude if isinstance(exclude, Iterable) and not isinstance(exclude, Example) else [exclude])


def flattened(examples: Iterable[object]) -> list[object]:
    """So that what `find_text` and `select` give can be passed on as it is."""
    return [one for each in examples for one in (each if isinstance(each, Elements | list | tuple) else [each])]


def resolved(page: PageIndex, examples: Iterable[object]) -> list[Element]:
    """An element for each. Of the places that show a text, the one that is most like the other examples."""
    choices = [places_of(page, example)[:_MOST_PLACES] for example in flattened(examples)]
    if not choices:
        raise InputError("Give at least one example: an Element, or a text that the page shows.")
    fewest = min(choices, key=len)

    def around(anchor: Element) -> list[Element]:
        return [max(places, key=lambda place: _likeness(page, anchor, place)) for places in choices]

    def merit(chosen: list[Element]) -> tuple[int, bool, bool, bool]:
        # Any two links in running text look alike, which says less than that two cells do.
        likeness = sum(_likeness(page, chosen[0], other)[0] - 2 * _is_mention(page, other) for other in chosen[1:])
        tags = [above._name for above in page.lineage(chosen[0], 12)]
        # A text that is a heading in one place is mostly a mention of that heading in the others.
        is_heading = not LEADERS.isdisjoint(tags[:3])
        return likeness, _ASIDES.isdisjoint(tags), is_heading, not _is_mention(page, chosen[0])

    best = max(map(around, fewest), key=merit)
    return list(dict.fromkeys(best))


def places_of(page: PageIndex, example: object) -> list[Element]:
    """The elements that show just that text, give or take a colon, or else those that show it among more."""
    if isinstance(example, Element):
        if example not in page.order:
            raise InputError(f"The example {example!r} is not an element inside {page.root!r}.")
        return [example]
    if not isinstance(example, str):
        raise InputTypeError(f"An example is an Element or a text, not {type(example).__name__}.")
    found = [element for element in page.text.find(example) if element in page.order]
    if not found:
        raise NoMatchError(f"No element shows {excerpt(example, 80)!r}. {hint_for(page, example)}".strip())
    wanted = folded(example)
    near = [element for element in found if page.text.length_of(element) <= len(wanted) + 2]
    return [each for each in near if not any(map(str.isalnum, page.text.of(each).replace(wanted, "")))] or found


def described(elements: Sequence[Element]) -> list[str]:
    return [f"<{each._label()}> {excerpt(each.text)!r}" for each in elements]


def _likeness(page: PageIndex, one: Element, other: Element) -> tuple[int, int]:
    """How many levels look the same, going up; then how near they are."""
    levels = 0
    for left, right in zip(page.lineage(one, 6), page.lineage(other, 6), strict=False):
        if left._name != right._name:
            break
        levels += 1 + (page.look(left) == page.look(right))
    return levels, -abs(page.order[one] - page.order[other])


def _is_mention(page: PageIndex, element: Element) -> bool:
    """Is it a few words of a sentence, rather than all of a cell, a title or an entry?"""
    length = page.text.length_of(element)
    around = next((each for each in page.lineage(element, 4) if page.text.length_of(each) > length), None)
    return around is not None and sum(map(str.isalpha, around.own_text)) >= _SENTENCE


def hint_for(page: PageIndex, text: str) -> str:
    wanted = folded(text)
    for element in page.elements:
        own = "".join(node.node_value for node in element.child_nodes if node._is_text or node.node_name == "#data")
        if wanted in folded(own):
            return f"It is in <{element._label()}>, which is not shown."
        for name, value in element._attributes.items():
            if wanted == folded(value):
                return f"It is the {name} attribute of <{element._label()}>, which fields() can read."
    # Comparing closely is slow, so only the texts that share most pairs of letters get that far.
    wanted = wanted[:200]
    pairs = {wanted[at : at + 2] for at in range(len(wanted))}
    holders = [each for each in page.text.holders() if page.text.length_of(each) < 2000]
    starts = {page.text.of(each)[: len(wanted) + 10]: each for each in holders}
    likely = sorted(starts, key=lambda start: -sum(pair in start for pair in pairs))[:_MOST_COMPARED]
    for near in get_close_matches(wanted, likely, 1, 0.4):
        return f"The nearest text is {excerpt(starts[near].text, 80)!r}."
    return "Nothing on the page is like it; a script may add it later."
