"""Lines of source with several places underlined and labelled, and the lines that a patch changes."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup

from jsoup_nb.explain.diagnosis.edits import Replacement
from jsoup_nb.explain.diagnosis.mistake import Label
from jsoup_nb.positions import Source
from jsoup_nb.views.excerpts import shown, width
from jsoup_nb.views.markup import block, code_block, joined, span

_WINDOW, _LEAD, _LONGEST_MARK = 100, 36, 60
_MOST_HUNK_LINES = 8
_UNDER = Markup('<span style="visibility:hidden">{}</span><b class="jnb-{}">{} <span>{}</span></b>')


class Row(NamedTuple):
    """Source has a number; an underline has none, and `text` is the source that it must be indented past."""

    number: str
    text: str
    marks: str = ""
    label: str = ""
    style: str = ""


def labelled_rows(source: Source, cause: Label, symptoms: Sequence[Label]) -> list[Row]:
    text = source.stream
    windows: list[tuple[int, int, int, list[Label]]] = []  # a line's number, the part of it shown, its labels
    for label in sorted({label.start: label for label in (*symptoms, cause)}.values()):
        at = source.position(label.start)
        if not windows or windows[-1][0] != at.line or label.start > windows[-1][2] - 8:
            start = label.start - (at.column - 1)
            margin = len(lead := text[start : min(label.start, start + 400)]) - len(lead.lstrip("\t "))
            if at.column - margin > _WINDOW - _LEAD:
                start, margin = label.start - _LEAD, 0
            windows.append((at.line, start, start + margin + _WINDOW, []))
        windows[-1][3].append(label)
    lines = [text[start : end + 1].partition("\n")[0] for _, start, end, _ in windows]
    common = min(len(line) - len(line.lstrip("\t ")) for line in lines)
    rows: list[Row] = []
    for (number, start, end, labels), line in zip(windows, lines, strict=True):
        if rows and number > int(next(row.number for row in reversed(rows) if row.number.isdigit())) + 1:
            rows.append(Row(":", ""))
        lead, cut = "…" * (start > 0 and text[start - 1] != "\n"), min(common, labels[0].start - start)
        rows.append(Row(str(number), lead + shown(line[cut : end - start]) + "…" * (len(line) > end - start)))
        for label in labels:
            marked = shown(line[label.start - start : min(label.end, end, label.start + _LONGEST_MARK) - start])
            marks = ("^" if label is cause else "-") * max(width(marked), 1)
            before = lead + shown(line[cut : label.start - start])
            rows.append(Row("", before, marks, label.text, "cause" if label is cause else "symptom"))
    return rows


def rows_text(rows: list[Row]) -> list[str]:
    gutter = max(len(row.number) for row in rows)
    lines = (f"{' ' * width(row.text)}{row.marks} {row.label}" if row.marks else row.text for row in rows)
    return [f"{row.number:>{gutter}} | {line}".rstrip() for row, line in zip(rows, lines, strict=True)]


def rows_html(rows: list[Row]) -> Markup:
    gutter = max(len(row.number) for row in rows)
    lines = (
        span("faint", f"{row.number:>{gutter}} │ ")
        + (_UNDER.format(row.text, row.style, row.marks, row.label) if row.marks else row.text)
        for row in rows
    )
    return code_block(span("line", joined(lines, "\n")))


def hunks_html(source: Source, changes: Sequence[Replacement]) -> Iterator[Markup]:
    """For each cluster of changes, its lines before and after."""
    text, cluster, reach = source.stream, 0, -1

    def cluster_of(change: Replacement) -> int:
        nonlocal cluster, reach
        cluster += reach < 0 or change.start - reach > _WINDOW or "\n" in text[reach : change.start]
        reach = max(change.start, change.end - 1)  # so that a removed line end parts two clusters too
        return cluster

    for _, group in groupby(changes, cluster_of):
        near = list(group)[:20]
        at = source.position(near[0].start)
        is_far = at.column > _WINDOW
        start = near[0].start - (_LEAD if is_far else at.column - 1)
        ends_line = near[-1].end > near[-1].start and text[near[-1].end - 1] == "\n"
        tail = "" if ends_line else text[near[-1].end : near[-1].end + _WINDOW + 1].partition("\n")[0]
        old: list[str] = []
        new: list[str] = []
        for change in near:
            kept = "…" * (is_far and not old) + text[start : change.start]
            old += kept, text[change.start : change.end]
            new += kept, change.text
            start = change.end
        yield joined([*_side(at.line, "−", "del", [*old, tail]), *_side(at.line, "+", "ins", [*new, tail])])


def _side(number: int, sign: str, tag: str, pieces: list[str]) -> Iterator[Markup]:
    """The pieces are kept and changed text, in turn."""
    lines: list[list[object]] = [[]]
    for changed, piece in enumerate(pieces):
        for further, part in enumerate(piece.split("\n", _MOST_HUNK_LINES)):
            lines += [[]] * bool(further)
            part = shown(part[:_WINDOW]) + "…" * (len(part) > _WINDOW)
            if part:
                lines[-1].append(Markup(f"<{tag}>{{}}</{tag}>").format(part) if changed % 2 else part)
    for offset, line in enumerate(lines[: _MOST_HUNK_LINES + 1]):
        if line:
            yield block(f"line jnb-{tag}", span("faint", f"{number + offset:>4} {sign} "), *line)
