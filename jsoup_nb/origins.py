"""Which template wrote each part of a page."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from jsoup_nb.pickles import stored
from jsoup_nb.positions import Source


@stored
class TemplateFile:
    """`name` is what other templates call it, and `text` is what the engine read."""

    def __init__(self, path: str, name: str, text: str) -> None:
        self.path, self.name, self._read = Path(path), name, Source(text.removeprefix("\ufeff"))
        self.stream, self._skipped = self._read.stream, len(text) - len(self._read.text)

    def span(self, start: int, end: int) -> Span:
        """From offsets in the text as the engine read it."""
        return Span(self, self._in_stream(start), self._in_stream(end))

    def _in_stream(self, offset: int) -> int:
        offset, text = max(offset - self._skipped, 0), self._read.text
        return offset if len(text) == len(self.stream) else offset - text.count("\r\n", 0, offset)

    @cached_property
    def source(self) -> Source:
        """With the file's own line ends, which engines change as they read, so that an edit fits the file."""
        try:
            saved = Source(self.path.read_bytes().decode("utf-8-sig"))
        except (OSError, ValueError):
            return self._read
        return saved if saved.stream == self.stream else self._read


@stored
class Span(NamedTuple):
    """Some text of a template, or one of its tags."""

    file: TemplateFile
    start: int
    end: int


@stored
class Origin(NamedTuple):
    """Where a stretch of a page came from. It is a copy of the span, or else the tag there printed it."""

    span: Span
    is_copy: bool
    through: tuple[Span, ...]  # the tags that included it, the nearest first

    def part(self, start: int, end: int) -> Origin:
        """Of the stretch from `start` to `end`, which count from its beginning."""
        if not self.is_copy:
            return self
        file, first, last = self.span
        return Origin(Span(file, first + start, min(first + end, last)), True, self.through)

    def is_beside(self, other: Origin) -> bool:
        """Are the two from one file, by way of the same includes?"""
        return self.span.file is other.span.file and self.through == other.through

    @property
    def place(self) -> TemplatePlace:
        return _place(self.span, not self.is_copy, self.through)


@stored
@dataclass(frozen=True)
class TemplatePlace:
    """A place in a template. Lines and columns count from 1.

    `name` is what other templates call it; one that is not in a file has that for its `path` too. `through` has the
    places that included it, the nearest first. With `is_data`, the markup is not in the template: the `{{ }}` or
    the tag at this place printed it.
    """

    path: Path
    line: int
    column: int
    name: str = field(compare=False)
    is_data: bool = False
    through: tuple[TemplatePlace, ...] = ()

    def __str__(self) -> str:
        return f"{self.name}:{self.line}:{self.column}"

    def __repr__(self) -> str:
        through = "".join(f", through {each}" for each in self.through)
        return f"<TemplatePlace {self}{', from data' * self.is_data}{through}>"


def shown_path(path: Path) -> str:
    """From the current folder if it is in there, so that a terminal or an editor can open it."""
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


def _place(span: Span, is_data: bool = False, through: tuple[Span, ...] = ()) -> TemplatePlace:
    at = span.file.source.position(span.start)
    return TemplatePlace(span.file.path, at.line, at.column, span.file.name, is_data, tuple(map(_place, through)))


@stored
class OriginMap:
    """A page's stream as stretches in a row, each with its origin, or None where that is not known."""

    def __init__(self) -> None:
        self.starts: list[int] = []
        self.origins: list[Origin | None] = []
        self.size = 0

    def add(self, length: int, origin: Origin | None) -> None:
        if length:
            self.starts.append(self.size)
            self.origins.append(origin)
            self.size += length

    def copy(self, other: OriginMap, start: int, end: int) -> None:
        for length, origin in other.stretches(start, end):
            self.add(length, origin)

    def stretches(self, start: int, end: int) -> Iterator[tuple[int, Origin | None]]:
        """The length and origin of each stretch from `start` to `end`."""
        index, end = bisect_right(self.starts, start), min(end, self.size)
        while start < end:
            first, origin = self.starts[index - 1], self.origins[index - 1]
            stop = min(self.starts[index] if index < len(self.starts) else end, end)
            yield stop - start, origin and origin.part(start - first, stop - first)
            start, index = stop, index + 1

    def starts_in(self, first: int, last: int) -> list[int]:
        return self.starts[bisect_left(self.starts, first) : bisect_right(self.starts, last)]

    def at(self, start: int, end: int = 0) -> Origin | None:
        """Of the character at `start` and of what follows it unbroken, up to `end`."""
        if start >= self.size > 0:
            return self.after(self.size)
        return next(self.stretches(start, max(end, start + 1)), (0, None))[1]

    def after(self, offset: int) -> Origin | None:
        """The empty place that follows the character before `offset`."""
        origin = self.at(offset - 1) if 0 < offset <= self.size else None
        return origin and origin.part(1, 1)

    def place(self, offset: int) -> TemplatePlace | None:
        origin = self.at(offset)
        return origin and origin.place
