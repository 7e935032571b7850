"""A finding as plain data, which is all that is kept of a file once it has been checked."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal, TypeVar

from jsoup_nb.checking.diagnosis.findings import Finding
from jsoup_nb.checking.written.conventions import look_of
from jsoup_nb.explain.excerpts import Line, Mark, excerpt_as_written
from jsoup_nb.origins import TemplatePlace, shown_path
from jsoup_nb.parser.errors import ParseError
from jsoup_nb.positions import Position, SourceRange

_NEAR = 100  # characters of a long line, each side of a finding


@dataclass(frozen=True)
class FindingSummary:
    name: str  # of its file
    severity: Literal["error", "note"]
    code: str
    message: str
    effect: str
    advice: str
    source_range: SourceRange
    errors: tuple[ParseError, ...]
    lines: tuple[Line, ...]
    cause: Hashable  # the same for findings that seem to come from one piece of markup
    written_at: TemplatePlace | None = field(default=None, kw_only=True)
    context: tuple[str, str] = field(default=("", ""), kw_only=True)  # its line and the next, for a baseline

    @property
    def line(self) -> int:
        """The line on which the finding begins, counting from 1."""
        return self.source_range.start.line

    @property
    def column(self) -> int:
        """The column at which the finding begins, counting from 1."""
        return self.source_range.start.column


def summarised(finding: Finding, name: str = "") -> FindingSummary:
    """For a page from templates, the name and the range are the template's."""
    place, where, cause = finding.written_at, finding.source_range, _cause_of(finding)
    text = finding._source.text
    if place and finding._origin:
        file, start, end = finding._origin.span
        text = file.source.text
        name, where, cause = (
            shown_path(place.path),
            file.source.range(start, end),
            (finding.code, place.path, start),
        )
    return FindingSummary(
        name,
        finding.severity,
        finding.code,
        finding.message,
        finding.effect,
        finding.advice,
        where,
        () if place else tuple(finding.errors),  # their places are the page's
        _lines(finding),
        cause,
        written_at=place,
        context=_context(text, where.start),
    )


def remarks(finding: FindingSummary) -> Iterator[tuple[str, str]]:
    yield "effect", finding.effect
    if finding.written_at and finding.written_at.through:
        yield "via", f"It is included at {', in turn at '.join(map(str, finding.written_at.through))}."
    if finding.written_at and finding.written_at.is_data:
        yield "data", "This markup is not in the template. It came from data, so repair it where the value is made."
    yield "fix" if finding.severity == "error" else "advice", finding.advice
    if errors := [f"{error.code} at {error.line}:{error.column}" for error in finding.errors[:3]]:
        yield (
            "parser",
            ", ".join(errors) + (f" and {len(finding.errors) - 3:,} more" if len(finding.errors) > 3 else ""),
        )


def _context(text: str, at: Position) -> tuple[str, str]:
    start = at.offset - min(at.column - 1, _NEAR)
    line, *later = text[start : at.offset + _NEAR].splitlines() or [""]
    after = text[start + len(line) : at.offset + _NEAR * 5].lstrip().splitlines() if later else []
    return " ".join(line.split()), " ".join("".join(after[:1]).split())[:_NEAR]


def _lines(finding: Finding) -> tuple[Line, ...]:
    source, cause = finding._source, finding._mistake.cause
    labels = {cause.start: cause, **{label.start: label for label in finding._mistake.labels}}.values()
    marks = (
        Mark(
            source.position(each.start),
            source.position(each.end).offset,
            "cause" if each is cause else "symptom",
            each.text,
        )
        for each in labels
    )
    return excerpt_as_written(source, marks)


def _cause_of(finding: Finding) -> Hashable:
    """What a footer's mistake has in common on every page, where its links and its line differ."""
    page, cause = finding._diagnosis._page, finding._mistake.cause
    kind, node = (finding.severity, finding.code, cause.text), page.node_at(cause.start)
    written = " ".join(page.source[cause.start : min(cause.end, cause.start + 80)].split())
    if node is None:
        return kind, written
    is_whole = node.start == cause.start and node.kind != "text"
    if finding.severity == "note":
        return kind, node.name if is_whole else written
    around = (node.partner if node.kind == "end" and node.partner else node).parent
    part = "" if is_whole else written.partition("=")[0]
    return kind, node.kind, look_of(node), part, around and look_of(around)


Summary = TypeVar("Summary", bound=FindingSummary)


def grouped(findings: Iterable[Summary]) -> list[list[Summary]]:
    """By cause: errors before notes, and the commonest first."""
    groups: dict[Hashable, list[Summary]] = {}
    for finding in findings:
        groups.setdefault(finding.cause, []).append(finding)
    return sorted(groups.values(), key=lambda group: (group[0].severity, -len(group)))
