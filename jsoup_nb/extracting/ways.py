"""The ways in which a value that is seen on one page could be read from the next, each with its cost."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from math import sqrt
from typing import Any, NamedTuple

from jsoup_nb.css import escape_identifier
from jsoup_nb.dom.document import Document
from jsoup_nb.dom.element import Element
from jsoup_nb.dom.script_data import ANY_KEY, LINKED_DATA, OF_TYPE
from jsoup_nb.extracting.conditions import is_generated
from jsoup_nb.extracting.page import HEADINGS, PageIndex, tag_of
from jsoup_nb.extracting.queries import query_for_one
from jsoup_nb.extracting.reading import RecordField, read
from jsoup_nb.extracting.values import Cut, Wanted, comparable, cuts
from jsoup_nb.names import names

_MOST_PLACES, _MOST_MATCHES, _LONGEST_TEXT, _DEEPEST = 40, 60, 1500, 14
_KEYS = ("itemprop", "property", "name", "rel")  # their values say what the element holds
_NO_VALUES = names("class id style width height tabindex maxlength size colspan rowspan srcset d viewBox x y")
_SERIAL = re.compile(r"\d{3}|[a-zA-Z]\d+[a-zA-Z]|^\d+$")


class Risk:
    """What makes a way likelier to fail, or to give something else, on another page. The least in sum is taken."""

    PUBLISHED = 3  # `itemprop` and `<meta>` are written for programs to read; JSON-LD costs only its steps
    LABEL = 8  # the text after "ISBN:"
    ELEMENT = 10
    ATTRIBUTE = 12
    DATA = 12  # a path through a script's data
    CODE = 16  # what follows a key in a script's text
    CUT = 6  # the first number in a text, or its beginning
    WORDS = 12  # what follows some words that are no clear label, and may be this page's own
    NO_END = 20  # nothing marks where the value ends
    STEP = 1  # of a selector or a path
    NO_NAME = 14  # a selector of tags alone
    GENERATED = 8  # a name that is spelt like a hash
    RIVALS = 8  # it also finds other values, and only their order makes it right
    POSITION = 40
    DISAGREES = 30  # with what most ways give on the other pages, for all of those
    UNCHANGING = 12  # it gives the example on every page, while others vary
    MISSING = 20  # it finds nothing on the other pages
    TOO_MUCH = 20  # from here on, a way is no stand-in for a better one that finds nothing


class Way(NamedTuple):
    risk: float
    field: RecordField
    source: object  # two ways with one source fail together


class Ways:
    def __init__(self, page: PageIndex, wanted: Wanted, examples: Iterable[str]) -> None:
        self._page, self._wanted = page, wanted
        # These change from page to page, so they are no label for what follows them.
        self._own_texts = {*map(_words, examples), *(_words(each.text) for each in page.bearers_of("h1"))} - {""}
        self._texts: dict[tuple[Element, str], str] = {}

    def all(self) -> list[Way]:
        ways = [*self._in_data(), *self._in_texts(), *self._in_attributes(), *self._in_code()]
        if all(way.risk > Risk.POSITION for way in ways):
            ways += self._by_position()
        least: dict[RecordField, Way] = {}
        for way in sorted(ways, key=lambda way: way.risk):
            least.setdefault(way.field, way)
        return list(least.values())

    def _by_position(self) -> Iterator[Way]:
        for element in self._holders()[:3]:
            text = self._text(element, "value_text")
            for span in islice(self._wanted.spans(text), 1):
                query = query_for_one(self._page, element)
                regex = next((cut.regex for cut in cuts(text, *span)), "")
                yield Way(
                    Risk.POSITION,
                    RecordField(query, "value_text", regex=regex),
                    element,
                )

    def _holders(self) -> list[Element]:
        return [
            each
            for each in self._page.text.find(self._wanted.hint or self._wanted.text)
            if each in self._page.order
        ]

    def _in_data(self) -> Iterator[Way]:
        if not isinstance(doc := self._page.root, Document):
            return
        paths = (keys for keys, text in _leaves(doc.script_data()) if self._wanted.is_all_of(text))
        for keys in dict.fromkeys(islice(paths, _MOST_PLACES)):
            if self._wanted.is_all_of(doc.script_value(*keys)):
                risk = 0 if keys[0] == LINKED_DATA else Risk.DATA + Risk.RIVALS * (ANY_KEY in keys)
                yield Way(risk + Risk.STEP * len(keys), RecordField("", "", keys=keys), keys[:-1])

    def _in_texts(self) -> Iterator[Way]:
        """The smallest elements that show the value, and those around them that add a label."""
        page, found = self._page, 0
        for holder in [*page.bearers_of("title")[:1], *self._holders()]:
            inner = holder
            for element in page.lineage(holder, 5):
                if page.text.length_of(element) > _LONGEST_TEXT or found > _MOST_PLACES:
                    break
                text = self._text(element, "value_text")
                start, end = next(self._wanted.spans(text), (0, 0))
                # Around the holder, only a label adds anything. The line above is one if HTML or a colon says so.
                before = inner.previous_element_sibling
                is_label = re.search(r"[:：]\W*\Z|\t\Z", text[:start]) or (
                    before and before._name in ("dt", "label")
                )
                adds_text = text != self._text(holder, "value_text")
                if end and (not adds_text or is_label or (len(text) < end + 12 and start < 50)):
                    found += 1
                    yield from self._in(element, "value_text", Risk.ELEMENT, needs_label=adds_text)
                if not end or any(map(str.isalpha, text[:start])):
                    break
                inner = element

    def _in_attributes(self) -> Iterator[Way]:
        places = (
            (element, name)
            for element in self._page.elements
            for name, value in element._attributes.items()
            if name not in _NO_VALUES and any(self._wanted.spans(value))
        )
        seen: set[object] = set()
        for element, name in places:
            kind = element._name, name, *map(element.attr, _KEYS)
            if kind not in seen and len(seen) < _MOST_PLACES:
                seen.add(kind)
                yield from self._in(element, name, Risk.PUBLISHED if name == "content" else Risk.ATTRIBUTE)

    def _in_code(self) -> Iterator[Way]:
        """A value after a key, in a script that is no plain data, such as a call with an object."""
        texts = [self._text(each, "html") for each in self._page.bearers_of("script")]
        places = ((text, *span) for text in texts for span in self._wanted.spans(text))
        found = {
            cut: None
            for text, start, end in islice(places, 5 * _MOST_PLACES)
            if re.search(r"""[:=,]\s*["']?\Z""", text[max(start - 4, 0) : start])
            and text[end : end + 1] in "\"',;}\n"
            for cut in cuts(text, start, end)
            if cut.anchor and cut.has_end and not cut.is_labelled
        }
        for cut in islice(found, _MOST_PLACES):
            values = [each[1] for text in texts for each in islice(re.finditer(cut.regex, text), _MOST_MATCHES)]
            if (risk := self._risk_of(values)) is not None:
                yield Way(Risk.CODE + risk, RecordField("script", "html", regex=cut.regex), cut)

    def _in(self, element: Element, reads: str, base: int, needs_label: bool = False) -> Iterator[Way]:
        text = self._text(element, reads)
        for start, end in islice(self._wanted.spans(text), 1):
            is_number = self._wanted.amount is not None and not any(map(str.isalpha, text)) and len(text) < 30
            for cut in cuts(text, start, end):
                if cut.anchor and any(f" {own}".endswith(f" {_words(cut.anchor)}") for own in self._own_texts):
                    continue
                if cut.is_labelled or not needs_label:
                    risk = Risk.NO_END * (not cut.has_end)
                    if cut.regex and not cut.is_labelled:
                        is_key = re.search(r"""[:=]\s*["']?\Z""", text[:start][-4:])
                        risk += Risk.STEP if is_number else Risk.WORDS if cut.anchor and not is_key else Risk.CUT
                    place = Risk.LABEL if cut.is_labelled and reads == "value_text" else base
                    yield from sorted(self._selected(element, reads, cut, place, risk), key=lambda way: way.risk)[
                        :1
                    ]

    def _selected(self, element: Element, reads: str, cut: Cut, place: int, risk: int) -> Iterator[Way]:
        for cost, selector, matches in self._selectors(element, reads, cut.is_labelled):
            is_short = reads != "value_text"
            texts = (
                self._text(each, reads)
                for each in matches
                if is_short or self._page.text.length_of(each) <= _LONGEST_TEXT
            )
            values = (each[1] for text in texts if (each := re.search(cut.regex, text))) if cut.regex else texts
            if (more := self._risk_of(list(islice(values, _MOST_MATCHES)))) is not None:
                total = (Risk.PUBLISHED if "itemprop=" in selector else place) + risk + cost + more
                yield Way(total, RecordField(selector, reads, regex=cut.regex), element)

    def _risk_of(self, values: list[str]) -> float | None:
        """None unless the first of them is the example."""
        if not values or not self._wanted.is_all_of(values[0]):
            return None
        others = len(set(map(comparable, values))) - 1
        return Risk.RIVALS * sqrt(min(others, 9))

    def _selectors(
        self, element: Element, reads: str, is_named: bool
    ) -> Iterator[tuple[float, str, list[Element]]]:
        """Its own names, alone and under each name of an ancestor. Each comes with what it matches."""
        page, is_text = self._page, reads == "value_text"
        tag, has = tag_of(element), "" if is_text else f"[{escape_identifier(reads)}]"
        steps = [
            (
                Risk.STEP
                if (is_named and tag != "div") or reads.startswith("data-") or tag in HEADINGS | {"title"}
                else Risk.NO_NAME,
                tag,
            )
        ]
        steps += [(Risk.GENERATED * is_generated(mark), mark) for mark in self._names(element)]
        for cost, step in steps:
            matches = [each for each in page.select(step) if is_text or reads in each._attributes]
            step = (tag if step[0] == "[" else "") + step + has
            matches = [each for each in matches if step[0] in ".#" or each._name == element._name]
            yield cost, step, matches
            for height, above in enumerate(page.lineage(element, 8)[1:], 1) if len(matches) > 1 else ():
                for mark in self._names(above)[:3]:
                    inside = page.inside(mark, [page.order[each] for each in matches])
                    risk = cost / 4 + Risk.STEP * (1 + height / 2) + Risk.GENERATED * is_generated(mark)
                    yield risk, f"{mark} {step}", [each for each, flag in zip(matches, inside, strict=True) if flag]

    def _names(self, element: Element) -> list[str]:
        if element._name in ("html", "body"):
            return []
        keys = [f'[{key}="{value}"]' for key in _KEYS if re.fullmatch(r"[\w:. -]+", value := element.attr(key))]
        marks = sorted(mark for mark in self._page.marks(element) if mark[0] in ".#" or "data-test" in mark)
        own = self._wanted.text.lower()
        return [each for each in [*keys, *marks] if own not in each.lower() and not re.search(r"\d{4}", each)][:6]

    def _text(self, element: Element, reads: str) -> str:
        if (element, reads) not in self._texts:
            self._texts[element, reads] = read(element, reads)
        return self._texts[element, reads]


def _words(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.casefold()))


def _leaves(data: dict[str, Any]) -> Iterator[tuple[tuple[str, ...], str]]:
    """Each text and number, with the keys that `script_value` would take to it."""
    pending: list[tuple[tuple[str, ...], Any]] = [((name,), value) for name, value in reversed(data.items())]
    while pending:
        keys, value = pending.pop()
        if isinstance(value, list):
            pending += [(keys, each) for each in reversed(value)]
        elif isinstance(value, dict) and len(keys) < _DEEPEST:
            kind = value.get("@type")
            kind = kind[0] if isinstance(kind, list) and kind else kind
            if keys in ((LINKED_DATA,), (LINKED_DATA, "@graph")) and isinstance(kind, str):
                keys = (LINKED_DATA, OF_TYPE + kind)
            pending += [
                ((*keys, ANY_KEY if _SERIAL.search(key) and len(key) > 7 else key), each)
                for key, each in reversed(value.items())
            ]
        elif type(value) in (str, int, float):
            yield keys, str(value).strip()
