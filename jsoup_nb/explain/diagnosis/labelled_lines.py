"""The lines of source that a finding is about, with its places underlined and labelled."""

from collections.abc import Sequence
from typing import NamedTuple

from jsoup_nb.explain.diagnosis.mistake import Label
from jsoup_nb.positions import Source
from jsoup_nb.strings import shown, width

WINDOW, LEAD = 100, 36  # how much of a long line is shown, and how much of that comes before the place
_LONGEST_MARK = 60


class LabelledLine(NamedTuple):
    """Source has a number; an underline has none, and `text` is the source that it must be indented past."""

    number: str
    text: str
    marks: str = ""
    label: str = ""
    style: str = ""


def labelled_lines(source: Source, cause: Label, symptoms: Sequence[Label]) -> list[LabelledLine]:
    text = source.stream
    windows: list[tuple[int, int, int, list[Label]]] = []  # a line's number, the part of it shown, its labels
    for label in sorted({label.start: label for label in (*symptoms, cause)}.values()):
        at = source.position(label.start)
        if not windows or windows[-1][0] != at.line or label.start > windows[-1][2] - 8:
            start = label.start - (at.column - 1)
            margin = len(lead := text[start : min(label.start, start + 400)]) - len(lead.lstrip("\t "))
            if at.column - margin > WINDOW - LEAD:
                start, margin = label.start - LEAD, 0
            windows.append((at.line, start, start + margin + WINDOW, []))
        windows[-1][3].append(label)
    lines = [text[start : end + 1].partition("\n")[0] for _, start, end, _ in windows]
    common = min(len(line) - len(line.lstrip("\t ")) for line in lines)
    rows: list[LabelledLine] = []
    for (number, start, end, labels), line in zip(windows, lines, strict=True):
        if rows and number > int(next(row.number for row in reversed(rows) if row.number.isdigit())) + 1:
            rows.append(LabelledLine(":", ""))
        lead, cut = "…" * (start > 0 and text[start - 1] != "\n"), min(common, labels[0].start - start)
        rows.append(
            LabelledLine(str(number), lead + shown(line[cut : end - start]) + "…" * (len(line) > end - start))
        )
        for label in labels:
            marked = shown(line[label.start - start : min(label.end, end, label.start + _LONGEST_MARK) - start])
            marks = ("^" if label is cause else "-") * max(width(marked), 1)
            before = lead + shown(line[cut : label.start - start])
            rows.append(LabelledLine("", before, marks, label.text, "cause" if label is cause else "symptom"))
    return rows
