"""Finds what a template wrote in the text that a tag, a filter or a middleware made of it."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

_SPACE = re.compile(r"(\s+)")
_FREE = re.compile(b"\0+")


class OutputRun(NamedTuple):
    """Text that is the same in the whole and in the part."""

    in_whole: int
    in_part: int
    length: int


class Unspaced:
    """A text without its white space, which is what most filters and minifiers change."""

    def __init__(self, text: str) -> None:
        self.original, self.text = text, "".join(text.split())

    @cached_property
    def words(self) -> tuple[list[int], list[int]]:
        """Where each word begins in this text, and in the original."""
        pieces = _SPACE.split(self.original)
        return [0, *accumulate(map(len, pieces[::2]))], [0, *accumulate(map(len, pieces))][::2]

    def locate(self, offset: int) -> int:
        starts, original = self.words
        word = bisect_right(starts, offset) - 1
        return original[word] + offset - starts[word]


class Whole:
    """A text in which parts are placed one at a time, none on top of another."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._taken = bytearray(len(text))
        self._resume: dict[str, int] = {}  # so that many equal parts take one pass between them

    @cached_property
    def _unspaced(self) -> Unspaced:
        return Unspaced(self.text)

    def gaps(self) -> Iterator[str]:
        return (self.text[gap.start() : gap.end()] for gap in _FREE.finditer(bytes(self._taken)))

    def place(self, part: str) -> list[OutputRun]:
        """The part as it is, or else with other white space. Empty if it is not there."""
        core = part.strip()
        if not core:
            return []
        for sought, skipped in (part, 0), (core, len(part) - len(part.lstrip())):
            at = self.text.find(sought, self._resume.get(sought, 0))
            while at >= 0:
                if runs := self._take([OutputRun(at, skipped, len(sought))]):
                    self._resume[sought] = at + len(sought)
                    return runs
                at = self.text.find(sought, self._taken.rfind(1, at, at + len(sought)) + 1)
        unspaced = Unspaced(part)
        at = self._unspaced.text.find(unspaced.text)
        while at >= 0:
            if runs := self._take(list(self._runs(unspaced, at, 0, len(unspaced.text)))):
                return runs
            at = self._unspaced.text.find(unspaced.text, at + len(unspaced.text))
        return []

    def place_ends(self, part: str) -> list[OutputRun]:
        """For a part that was cut short or changed inside: the ends that are the same, if they are most of it."""
        head, tail = self._same_ends(unspaced := Unspaced(part))
        is_most = (head + tail) * 2 > min(len(self._unspaced.text), len(unspaced.text))
        return self._take_ends(unspaced, head, tail) if is_most else []

    def place_around_markup(self, part: str) -> list[OutputRun]:
        """All of the part, with at most some markup put into it. Less would also fit other pages of its site."""
        head, tail = self._same_ends(unspaced := Unspaced(part))
        is_all = head + tail == len(unspaced.text) and self._unspaced.text[head : head + 1] in ("<", "")
        return self._take_ends(unspaced, head, tail) if is_all else []

    def _same_ends(self, part: Unspaced) -> tuple[int, int]:
        whole = self._unspaced.text
        head = _common_start(whole, part.text)
        if whole.rfind("<", 0, head) > whole.rfind(">", 0, head):  # any two tags begin alike
            head = whole.rfind("<", 0, head)
        return head, _common_start(whole[head:][::-1], part.text[head:][::-1])

    def _take_ends(self, part: Unspaced, head: int, tail: int) -> list[OutputRun]:
        last = self._runs(part, len(self._unspaced.text) - tail, len(part.text) - tail, tail)
        return self._take([*self._runs(part, 0, 0, head), *last])

    def _take(self, runs: list[OutputRun]) -> list[OutputRun]:
        if any(self._taken.find(1, at, at + length) >= 0 for at, _, length in runs):
            return []
        for at, _, length in runs:
            self._taken[at : at + length] = b"\1" * length
        return runs

    def _runs(self, part: Unspaced, in_whole: int, in_part: int, length: int) -> Iterator[OutputRun]:
        """The runs in the original texts, for a stretch that is the same without white space."""
        while length > 0:
            at, start = self._unspaced.locate(in_whole), part.locate(in_part)
            same = _common_start(self.text, part.original, at, start)
            letters = len("".join(self.text[at : at + same].split()))
            if letters > length:
                same, letters = self._unspaced.locate(in_whole + length - 1) + 1 - at, length
            yield OutputRun(at, start, same)
            in_whole, in_part, length = in_whole + letters, in_part + letters, length - letters


def _common_start(one: str, other: str, start: int = 0, other_start: int = 0) -> int:
    """Compares slices that double and then halve, as a loop over characters is slow."""
    same, step, is_growing = 0, 16, True
    while step:
        piece = one[start + same : start + same + step]
        if len(piece) == step and other.startswith(piece, other_start + same):
            same += step
        else:
            is_growing = False
        step = step * 2 if is_growing else step // 2
    return same
