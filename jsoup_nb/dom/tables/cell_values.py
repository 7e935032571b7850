"""What a table's cell says: its text, with or without footnote marks, and the number that it is."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from jsoup_nb.dom.text.inner_text import shown_text_of
from jsoup_nb.strings import normalised

if TYPE_CHECKING:
    from jsoup_nb.dom.element import Element

_MARK_CLASS = re.compile(r"(?<![a-z])(?:reference|footnote|noteref|fn|ref)(?![a-z])")
_RAISED_MARK = re.compile(r"(?:\[[^\[\]]{1,40}\]|\(\w{1,2}\)|[*†‡§¶#, ])++|[a-d]")
_TYPED_MARKS = re.compile(r"(?<=[^\s*†‡])(?:\s?(?:\[(?:(?:note|nb|n) ?)?(?:\d{1,3}|[a-z])\]|[*†‡]{1,3}+)){1,9}+$")
_MARK_SIZE = 12  # nodes; looking no further keeps nested elements from being read again and again
_MISSING = re.compile(r"[-–—−?.…]*|n/?a|n\.a\.", re.IGNORECASE)
_SIGN, _UNIT = "[-+−–]?", "[$€£¥₹₩%]?"


class CellText(NamedTuple):
    text: str
    is_flat: bool  # it has one line and no raised digit, so "1 234" is one number and "103" is not 10³


def read_cell(cell: Element, footnotes: bool) -> CellText:
    raised: list[Element] = []

    def leave_out(element: Element) -> bool:
        if not footnotes and _is_footnote_mark(element):
            return True
        if element._name in ("sup", "sub", "pre"):
            raised.append(element)
        return False

    shown = shown_text_of(cell, leave_out).strip()
    text = shown if any(element._name == "pre" for element in raised) else normalised(shown).strip()
    if not footnotes:
        text = without_marks(text)
    return CellText(text, "\n" not in shown and not any(map(_first_words, raised)))


def without_marks(text: str) -> str:
    """Less the footnote marks at its end, such as [1] and †."""
    return _TYPED_MARKS.sub("", text)


def _is_footnote_mark(element: Element) -> bool:
    if element._attributes.get("role") == "doc-noteref":
        return True
    if element._name not in ("sup", "a"):
        return False
    inside = list(islice(element._elements(), _MARK_SIZE))
    text = _first_words(element)
    is_linked = any("#" in each._attributes.get("href", "") for each in inside)
    is_named = bool(_MARK_CLASS.search(element._attributes.get("class", "").lower()))
    if element._name == "sup":
        return is_linked or is_named or bool(_RAISED_MARK.fullmatch(text))
    is_all_raised = any(each._name == "sup" and _first_words(each) == text for each in inside)
    return is_linked and (is_all_raised or (text.startswith("[") and bool(_RAISED_MARK.fullmatch(text))))


def _first_words(element: Element) -> str:
    return "".join(node.node_value for node in islice(element._nodes(), _MARK_SIZE) if node._is_text).strip()


def as_numbers(readings: Sequence[CellText | None], decimal: str) -> list[int | float | None] | None:
    """A column's numbers, or None unless every cell is a number in one unit, or is missing."""
    pattern = _number_pattern(decimal)
    numbers: list[int | float | None] = []
    units = set()
    for reading in readings:
        if reading is None or _MISSING.fullmatch(reading.text):
            numbers.append(None)
            continue
        match = pattern.fullmatch(reading.text) if reading.is_flat and len(reading.text) < 100 else None
        if match is None or not (match["whole"] or match["fraction"]):
            return None
        digits = re.sub(r"\D", "", match["whole"] or "0")
        is_whole = not (match["fraction"] or match["power"])
        if is_whole and int(digits) > 2**53:  # an identifier, which a float would round
            return None
        power = (match["power"] or "").replace("−", "-")
        number = int(digits) if is_whole else float(f"{digits}.{match['fraction'] or 0}{power}")
        numbers.append(-number if (match["sign"] + match["inner"]).strip("+") else number)
        units.add(match["before"] + match["after"])
    return numbers if units and len(units - {""}) <= 1 else None


def _number_pattern(decimal: str) -> re.Pattern[str]:
    """A zero in front, as in 007, makes a code and no number. Groups of two are India's."""
    gap = f"[{',' if decimal == '.' else '.'} \u2009\u202f'’]"
    whole = f"0|[1-9][0-9]*|[1-9][0-9]{{0,2}}(?:{gap}[0-9]{{3}})+|[1-9][0-9]?(?:,[0-9]{{2}})+,[0-9]{{3}}"
    return re.compile(
        rf"(?P<sign>{_SIGN})(?P<before>{_UNIT})\s?(?P<inner>{_SIGN})(?P<whole>{whole})?"
        rf"(?:[{decimal}](?P<fraction>[0-9]+))?(?P<power>[eE][-+−][0-9]{{1,2}})?\s?(?P<after>{_UNIT})"
    )
