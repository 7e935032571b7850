"""Excerpts: the lines of source that an explanation is about, with its places marked and labelled."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

from jsoup_nb.origins import Span, TemplateFile, shown_path
from jsoup_nb.pickles import stored
from jsoup_nb.positions import Position, Source
from jsoup_nb.strings import excerpt, shown, visible, width

WINDOW, LEAD = 100, 36  # how much of a long line is shown, and how much of that comes before the place
_LONGEST_MARK = 60
_MOST_INCLUDES = 3
_LINE = re.compile(r"[^\r\n]*")

Role = Literal["cause", "symptom", "place", "removed"]


class Mark(NamedTuple):
    """A stretch of the text as the user wrote it. It is marked as far as its first line goes."""

    start: Position
    end: int
    role: Role
    label: str = ""


@stored
class Underline(NamedTuple):
    """A mark, as indexes into the text of its `Line`."""

    start: int
    end: int
    role: Role
    label: str
    is_line_break: bool


@stored
class Line(NamedTuple):
    number: int
    text: str
    underlines: tuple[Underline, ...]
    file: str = ""  # only where the lines of an excerpt are from templates


def excerpt_of(source: str, marks: Iterable[Mark], window: int = WINDOW) -> tuple[Line, ...]:
    """The marked lines, without the indentation that they share. A long line is cut around its marks."""
    parts: list[tuple[int, int, list[Mark]]] = []
    lead = window * LEAD // WINDOW
    for mark in sorted(marks):
        at = mark.start
        if not parts or parts[-1][2][0].start.line != at.line or at.offset > parts[-1][1] - 8:
            start = at.offset - (at.column - 1)
            margin = _indentation(source[start : min(at.offset, start + 400)])
            if at.column - margin > window - lead:
                start, margin = at.offset - lead, 0
            parts.append((start, start + margin + window, []))
        parts[-1][2].append(mark)
    shared = min((_indentation(source[start:end]) for start, end, _ in parts), default=0)
    return tuple(_line(source, *part, shared) for part in parts)


def excerpt_as_written(source: Source, marks: Iterable[Mark]) -> tuple[Line, ...]:
    """For a page from templates, their lines instead of its own, with the tags that lead to the first mark."""
    if source.origins is None:
        return excerpt_of(source.text, marks)
    by_file: dict[TemplateFile | None, dict[int, Mark]] = {}

    def add(span: Span, role: Role, label: str) -> None:
        at = span.file.source.range(span.start, span.end)
        by_file.setdefault(span.file, {}).setdefault(span.start, Mark(at.start, at.end.offset, role, label))

    includes: list[Span] | None = None
    for mark in marks:
        start = source.stream_offset(mark.start.line, mark.start.column)
        origin = source.origins.at(start, start + mark.end - mark.start.offset)
        if origin is None:
            by_file.setdefault(None, {})[start] = mark
            continue
        printed = excerpt(source.text[mark.start.offset : mark.end], 30)
        add(origin.span, mark.role, mark.label if origin.is_copy else f"prints {printed}: {mark.label}")
        includes = [origin.span, *origin.through[:_MOST_INCLUDES]] if includes is None else includes
    for inner, outer in pairwise(includes or ()):
        add(outer, "symptom", f"{inner.file.name} comes in here")
    return tuple(
        line._replace(file=shown_path(file.path) if file else "the page")
        for file, in_file in by_file.items()
        for line in excerpt_of((file.source if file else source).text, in_file.values())
    )


def _indentation(text: str) -> int:
    return len(text) - len(text.lstrip("\t "))


def _line(source: str, start: int, limit: int, marks: list[Mark], indentation: int) -> Line:
    dots = "…" if start > 0 and source[start - 1] not in "\r\n" else ""
    start = min(start + indentation, marks[0].start.offset)
    line_end = start + len(_LINE.findall(source, start, limit + 1)[0])
    end = min(line_end, limit)

    def index(offset: int) -> int:
        return len(dots + shown(source[start : min(offset, end)]))

    underlines = tuple(
        Underline(
            index(at.offset),
            index(min(stop, at.offset + _LONGEST_MARK)),
            role,
            label,
            at.offset == line_end < min(stop, len(source)),
        )
        for at, stop, role, label in marks
    )
    return Line(
        marks[0].start.line, dots + shown(source[start:end]) + ("…" if line_end > limit else ""), underlines
    )


def gutter_width(lines: Iterable[Line]) -> int:
    return max((len(str(line.number)) for line in lines), default=0)


def heading_of(lines: tuple[Line, ...], index: int) -> str:
    """The name of a line's file, if the line before is from another."""
    return "" if index and lines[index - 1].file == lines[index].file else visible(lines[index].file)


def text_rows(lines: tuple[Line, ...]) -> Iterator[tuple[str, str, Role | None]]:
    """The rows for a terminal. Each is its gutter, its text and, if it is an underline, that one's role."""
    digits = gutter_width(lines)
    for index, line in enumerate(lines):
        if heading := heading_of(lines, index):
            yield f"{'':{digits - 1}}--> {heading}", "", None
        elif index and line.number > lines[index - 1].number + 1:
            yield f"{':':>{digits}} |", "", None
        yield f"{line.number:>{digits}} |", line.text, None
        for start, end, role, label, _ in line.underlines:
            signs = ("-" if role == "symptom" else "^") * max(width(line.text[start:end]), 1)
            yield f"{'':{digits}} |", f"{' ' * width(line.text[:start])}{signs} {label}", role


def excerpt_text(lines: tuple[Line, ...]) -> list[str]:
    return [f"{gutter} {text}".rstrip() for gutter, text, _ in text_rows(lines)]
