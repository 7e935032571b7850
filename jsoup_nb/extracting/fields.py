"""Chooses an item's fields, and for each a query that finds it in every item that has it and in no other."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from jsoup_nb import css
from jsoup_nb.dom.element import Element
from jsoup_nb.dom.text.rendering import style_of
from jsoup_nb.extracting.families import CELLS, HEADINGS
from jsoup_nb.extracting.names import is_meaningful
from jsoup_nb.extracting.page import PageIndex
from jsoup_nb.extracting.slots import Slot, inner_slots, top_slots
from jsoup_nb.pickles import stored

Value = str | list[str]
Runs = Sequence[Sequence[Element]]

_DEEPEST, _MOST_FIELDS = 16, 60
_PHRASES = frozenset(("em", "i", "code", "sup", "sub", "abbr"))
_PROSE = 80  # characters of its own, on average, from which a text is taken whole


@stored
class RecordField(NamedTuple):
    """One column of `records`.

    `selector` finds it in an item. `reads` is `"inner_text"`, `"own_text"` or an attribute's name, after `abs:`
    if it is a URL that is made absolute. If `is_list`, the value is a list with an entry for each match.
    """

    selector: str
    reads: str
    is_list: bool = False


class Found(NamedTuple):
    slot: Slot
    field: RecordField
    sort: str  # "text", "link", "image" or "value"


def value_in(run: Sequence[Element], field: RecordField) -> Value:
    """The code that `writing` makes does the same."""
    values = (_read(each, field.reads) for part in run for each in css.select(part, field.selector))
    return list(values) if field.is_list else next(values, "")


def _read(element: Element, reads: str) -> str:
    if reads == "inner_text":
        return element.inner_text.strip()
    return element.own_text if reads == "own_text" else element.attr(reads)


def fields_of(page: PageIndex, runs: Runs) -> list[Found]:
    found: list[Found] = []
    pending = [(slot, False) for slot in reversed(top_slots(page, runs))]
    while pending and len(found) < _MOST_FIELDS:
        slot, is_read = pending.pop()  # is_read: its text is already part of a field
        inner = inner_slots(page, slot) if len(list(slot.line())) < _DEEPEST else []
        text = None if is_read else _text_to_read(page, slot, inner)
        for sort, reads in [*([("text", text)] if text else []), *_attributes(page, slot)]:
            if selector := _selector(slot, runs, reads):
                found.append(Found(slot, RecordField(selector, reads, slot.is_many), sort))
        if text and _is_article(slot, inner):
            inner = []
        elif is_read or text == "inner_text":  # the links in running text are no fields
            inner = [each for each in inner if not _is_in_passing(each, slot)]
        pending += [(each, is_read or text == "inner_text") for each in reversed(inner)]
    return found


def _own_words(element: Element) -> int:
    return sum(len(text) for node in element.text_nodes if any(map(str.isalnum, text := node.data.strip())))


def _is_sentence(element: Element) -> bool:
    """Has it words of its own on both sides of a child, so that they would make no sense alone?"""
    return sum(any(map(str.isalnum, node.data)) for node in element.text_nodes) > 1


def _is_article(slot: Slot, inner: list[Slot]) -> bool:
    """Is it a part of the item that holds any number of paragraphs? What lies between them is no field."""
    is_part = slot.parent is not None or slot.first._name == "dd"
    has_title = any(each.first._name in HEADINGS and _is_regular(each, slot) for each in inner)
    has_paragraphs = any(each.first._name == "p" and not each.name and each.is_many for each in inner)
    has_names = any(each.name and 5 * len(each.rows) >= 4 * len(slot.rows) for each in inner)
    return is_part and has_paragraphs and not (slot.is_many or has_title or has_names)


def _is_in_passing(slot: Slot, parent: Slot) -> bool:
    if slot.first._name in ("ul", "ol") and parent.is_many:  # a list in a list
        return True
    if slot.first._name == "img" or not any(_own_words(element) for _, element in parent.placed):
        return False
    is_repeated = len({element._parent for _, element in slot.placed}) < len(slot.placed)
    return not _is_regular(slot, parent) or is_repeated or (parent.is_many and slot.first._name == "a")


def _is_regular(slot: Slot, parent: Slot) -> bool:
    if slot.is_many and not parent.is_many:
        return not any(_own_words(element) for _, element in parent.placed) or bool(slot.name)
    return 2 * len(slot.placed) >= len(parent.placed) or is_meaningful(slot.name)


def _text_to_read(page: PageIndex, slot: Slot, inner: list[Slot]) -> str | None:
    """Is its text one field, is only its own text one, or is all of it in the slots inside it?"""
    elements = [element for _, element in slot.placed]
    if not any(map(page.text.length_of, elements)):
        return None
    texts = [each for each in inner if any(page.text.length_of(element) for _, element in each.placed)]
    own = sum(map(_own_words, elements)) / len(elements)
    if not texts or slot.is_many or own > _PROSE or _is_article(slot, texts):
        return "inner_text"
    is_named = all(is_meaningful(each.name) for each in texts)
    if slot.first._name in CELLS and not is_named and not any(_is_block(each.first) for each in texts):
        return "inner_text" if own or not any(_has_names(page, each) for each in texts) else None
    if not own:
        is_mixed = len(texts) > 1 and not is_named and all(not _is_regular(each, slot) for each in texts)
        return "inner_text" if is_mixed else None
    wraps = any(_own_words(each) and not each.first_element_child for each in elements)  # a link in only some
    is_wrapped = wraps and any(page.text.length_of(each) and not _own_words(each) for each in elements)
    if is_wrapped or 2 * sum(map(_is_sentence, elements)) > len(elements):
        return "inner_text"
    if not is_named and (wraps or any(each.is_many or not _is_regular(each, slot) for each in texts)):
        return "inner_text"
    phrases = [each for each in texts if each.first._name in _PHRASES]
    is_phrase = len(phrases) == len(texts) or any(_is_rare_wording(each, slot) for each in phrases)
    return "inner_text" if is_phrase or (slot.first._name in HEADINGS and not is_named) else "own_text"


def _is_rare_wording(slot: Slot, parent: Slot) -> bool:
    """Does it stand for the words that most items have as their own, as a glossary's term set in `<code>` does?"""
    is_whole_text = any(element._parent and not _own_words(element._parent) for _, element in slot.placed)
    return is_whole_text and 2 * len(slot.placed) < len(parent.placed)


def _is_block(element: Element) -> bool:
    return not style_of(element)["display"].startswith("inline")


def _has_names(page: PageIndex, slot: Slot) -> bool:
    return any(any(map(is_meaningful, page.kind(each))) for each in page.first_in(slot.first, 20))


def _attributes(page: PageIndex, slot: Slot) -> Iterator[tuple[str, str]]:
    def has(name: str) -> bool:
        return any(element._attributes.get(name) for _, element in slot.placed)

    absolute = "abs:" if page.root.base_uri else ""
    tag = slot.first._name
    links = (each.attr("href") for _, each in slot.placed)
    if tag == "a" and any(link and not link.startswith("javascript:") for link in links):
        yield "link", f"{absolute}href"
    if tag == "img":  # where it loads late, `src` is a placeholder
        yield from [("image", absolute + name) for name in ("data-src", "src") if has(name)][:1]
    for name in {"img": ["alt"], "time": ["datetime"], "data": ["value"]}.get(tag, []):
        if has(name):
            yield "value", name


def _selector(slot: Slot, runs: Runs, reads: str) -> str | None:
    """The plainest that is right in every item. Failing that, one that is never wrong, and seldom finds nothing."""
    attribute = "" if reads.endswith("_text") else reads.removeprefix("abs:")
    expected = defaultdict(list)
    for row, element in slot.placed:
        expected[row].append(element)
    most = None if slot.is_many else 1
    partial: tuple[int, str | None] = 0, None
    for query in _queries(slot):
        hits = 0
        for row, run in enumerate(runs):
            found = list(islice((each for part in run for each in css.select(part, query)), most))
            if found and found != expected.get(row):
                break
            hits += bool(found)
        else:
            if hits > partial[0]:
                partial = hits, query
            if hits == len(expected):
                break
    lacks = attribute and any(attribute not in element._attributes for _, element in slot.placed)
    return f"{partial[1]}[{attribute}]" if partial[1] and lacks else partial[1]


def _queries(slot: Slot) -> Iterator[str]:
    """Some that are right on this page are left out, as they would shift if a field were missing on the next."""
    line = list(slot.line())
    own, top = slot.steps(), line[-1]
    whole = [each.steps()[-1] for each in reversed(line[:-1])]
    if len(line) == 1:
        yield from (step for step in own if _is_alone(slot, step))
    else:
        named = [
            each for each in line[1:-1] if is_meaningful(each.name) or each.position or each.first._name in HEADINGS
        ]
        above = [f"{each.steps()[0]} {step}" for each in named[:3] for step in own]
        parent = [f"{first} > {step}" for first in line[1].steps() for step in own]
        plainest = [*above, *own] if any(each.position for each in named) and not slot.name else [*own, *above]
        from_top = f"> {' > '.join(whole)}"
        yield from (query for query in [*plainest, *parent, from_top] if _is_alone(slot, query))
    for step in top.steps():
        yield " > ".join([f"{step}:root", *whole])


def _is_alone(slot: Slot, query: str) -> bool:
    """Does it match nothing else, even after the match that would be read?"""
    ours = {element for _, element in slot.placed}
    tops = list(slot.line())[-1].placed
    return all(each in ours for _, top in tops[:50] for each in css.select(top, query))
