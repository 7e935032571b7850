"""Finds a value in a text, and writes the regular expressions that find its like in another."""

from __future__ import annotations

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

NUMBER = r"\d+(?:(?:[.,']|\s(?=\d{3}\b))\d+)*"
_NUMBERS = re.compile(rf"(?<![\d.,_A-Za-z]){NUMBER}(?![\dA-Za-z_])")
_CODE = r"[\w/-]*\d[\w/-]*"
_WORDS = re.compile(r"(?:[^\W\d]+[ -]){0,2}[^\W\d]+\d{0,2}\W{0,6}\Z")
_LABEL = re.compile(
    r"(?m)^[^\w\n]{0,3}(?P<words>[^\W\d][\w.()/-]{0,24}(?: [\w.()/-]{1,24}){0,3})(?<=\w)(?P<gap>\W{1,12})\Z"
)
_LONGEST_AMOUNT = 6  # digits; a longer whole number is a code, and the next may have letters
_SAME_SIGNS = {"'": "['‘’]", '"': '["“”]', "-": "[-–—]"}


def amount(text: str) -> Decimal | None:
    """What "1.299,90" and "1299.9" both are. A mark before three last digits parts thousands."""
    if len(text) > 30 or not re.fullmatch(NUMBER, text):
        return None
    whole, cents = found.groups() if (found := re.fullmatch(r"(.+)[.,](\d\d?|\d{4,})", text)) else (text, "0")
    return Decimal(re.sub(r"\D", "", whole) + "." + cents)


def comparable(text: str) -> object:
    """Equal for two ways of writing one value."""
    return number if (number := amount(text)) is not None else " ".join(text.casefold().split())


class Wanted:
    """An example's value. Case and spacing do not count, and a number matches however it is written."""

    def __init__(self, text: str) -> None:
        self.text, self.amount = " ".join(text.split()), amount(text.strip())
        words = ("".join(_SAME_SIGNS.get(each, re.escape(each)) for each in word) for word in text.split())
        self._pattern = re.compile(r"(?<![0-9A-Za-z])" + r"\s+".join(words) + "(?![0-9A-Za-z])", re.IGNORECASE)
        # What any text with the value has in it, to pass over the rest quickly.
        self.hint = str(int(self.amount))[-3:] if self.amount is not None else ""

    def spans(self, text: str) -> Iterator[tuple[int, int]]:
        if self.amount is None:
            return (each.span() for each in self._pattern.finditer(text))
        found = _NUMBERS.finditer(text) if self.hint in text else ()
        return (each.span() for each in found if self.hint in each[0] and amount(each[0]) == self.amount)

    def is_all_of(self, text: str) -> bool:
        return len(text) < 2 * len(self.text) + 20 and (0, len(text)) in self.spans(text)


class Cut(NamedTuple):
    """A way to take a value out of a longer text."""

    regex: str
    is_labelled: bool  # words that begin a line name it, as in "ISBN: 978…"
    anchor: str  # the words before it, which may be a label or the page's own
    has_end: bool  # it is a number, is in quotes or ends its line


def cuts(text: str, start: int, end: int) -> Iterator[Cut]:
    if end - start == len(text):
        yield Cut("", False, "", True)
        return
    value, before, after = (
        text[start:end],
        text[max(start - 90, 0) : start],
        text[end : end + 20].partition("\n")[0],
    )
    has_end = True
    if amount(value) is not None:
        group = _CODE if value.isdigit() and len(value) > _LONGEST_AMOUNT else NUMBER
    elif not after.strip():
        group = r"\w.*" if value[0].isalnum() else r"[^\s:].*"
    elif after[0] in "\"'":
        group = f"[^{after[0]}]+"
    elif re.fullmatch(_CODE, value):
        group = r"[\w-]+" if "/" not in value else _CODE
    else:
        sign = re.match(r"\s*[^\w\s]", after)
        as_many_words = r"\S+" + r" \S+" * value.count(" ")
        group, has_end = (
            rf"\w.*?(?={_escaped(sign[0])}|\n|$)" if sign else as_many_words,
            bool(sign and sign[0][0] == " "),
        )
    label = _LABEL.search(before)
    if label and (":" in label["gap"] or "\t" in label["gap"] or label.start() == 0 == start - len(before)):
        is_clear = bool(re.search(r"[:：\t\n]", label["gap"]))
        lead, gap = (
            r"\W{0,3}" * (label.start("words") > label.start()),
            r"\W*?" if "\n" in label["gap"] else r"[^\w\n]*?",
        )
        yield Cut(rf"(?m)^{lead}{_escaped(label['words'])}\b{gap}({group})", is_clear, label["words"], has_end)
    elif words := _WORDS.search(before[-50:].rstrip()):
        boundary = r"\b" if words[0][0].isascii() else ""
        yield Cut(rf"{boundary}{_escaped(words[0])}\s*({group})", False, words[0], has_end)
    if group == NUMBER or not start:
        yield Cut(f"({group})" if group == NUMBER else f"^({group})", False, "", has_end)


def _escaped(text: str) -> str:
    return re.sub(r"\s+", lambda _: r"\s+", re.sub(r"[][.^$*+?{}()|\\]", r"\\\g<0>", text))
