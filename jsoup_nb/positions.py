"""Places in the source text."""

import re
from array import array
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from jsoup_nb.pickles import stored

if TYPE_CHECKING:
    from jsoup_nb.origins import OriginMap, TemplatePlace

_LINE_BREAK = re.compile(r"\r\n?|\n")
_LINE_FEED = re.compile("\n")  # a single character is searched for much faster


@stored
@dataclass(frozen=True, slots=True, order=True)
class Position:
    """A place in the source, in code points. Offsets count from 0, lines and columns from 1."""

    offset: int
    line: int
    column: int

    def __str__(self) -> str:
        return f"{self.line}:{self.column}"


@stored
@dataclass(frozen=True, slots=True)
class SourceRange:
    """The source from `start` up to, and not including, `end`."""

    start: Position
    end: Position

    def __str__(self) -> str:
        return f"{self.start}-{self.end}"


@stored
class Source:
    """The text as the user wrote it, and the stream that the tokenizer reads.

    The stream has LF for each CR LF or CR (#preprocessing-the-input-stream). Inside the package all offsets
    are the stream's; `position` turns them into the user's.
    """

    origins: "OriginMap | None" = None  # of a page that was put together from templates

    def __init__(self, text: str) -> None:
        self.text = text
        self.data: bytes | None = None  # the bytes, kept only if they may have been decoded wrongly
        self.stream = text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text

    def position(self, stream_offset: int) -> Position:
        line = bisect_right(self._stream_lines, stream_offset)
        indent = stream_offset - self._stream_lines[line - 1]
        return Position(self._text_lines[line - 1] + indent, line, indent + 1)

    def positions(self, stream_offsets: Sequence[int]) -> tuple[list[int], list[int], list[int]]:
        """The same for very many, as their offsets, their lines and their columns."""
        in_stream, in_text = list(self._stream_lines), self._text_lines
        lines = [bisect_right(in_stream, offset) for offset in stream_offsets]
        columns = [offset - in_stream[line - 1] + 1 for offset, line in zip(stream_offsets, lines, strict=True)]
        return [in_text[line - 1] + column - 1 for line, column in zip(lines, columns, strict=True)], lines, columns

    def written_at(self, stream_offset: int) -> "TemplatePlace | None":
        return self.origins.place(stream_offset) if self.origins else None

    def where(self, stream_offset: int) -> str:
        """The place as a sentence names it: in its template, if it has one."""
        if place := self.written_at(stream_offset):
            return str(place)
        return f"{self.position(stream_offset)}{' of the page' if self.origins else ''}"

    def stream_offset(self, line: int, column: int) -> int:
        return self._stream_lines[line - 1] + column - 1

    def range(self, start: int, end: int) -> SourceRange:
        return SourceRange(self.position(start), self.position(end))

    @cached_property
    def _stream_lines(self) -> "array[int]":
        return _line_starts(self.stream)

    @cached_property
    def _text_lines(self) -> "array[int]":
        return self._stream_lines if len(self.text) == len(self.stream) else _line_starts(self.text)


def _line_starts(text: str) -> "array[int]":
    starts = array("q", [0])
    starts.extend(map(re.Match.end, (_LINE_BREAK if "\r" in text else _LINE_FEED).finditer(text)))
    return starts
