"""The ways in which `check` prints what it finds."""

import json
from collections import Counter

from jsoup_nb.checking.projects.summaries import FindingSummary, grouped, remarks
from jsoup_nb.cli.checking import Report
from jsoup_nb.cli.inputs import FileOutcome
from jsoup_nb.cli.terminal import can_show, is_terminal, print_to_stderr, say, say_exactly, say_styled, say_to_ci
from jsoup_nb.exceptions import in_shell
from jsoup_nb.explain.excerpts import gutter_width, text_rows
from jsoup_nb.strings import counted, visible, width

_JSON_VERSION = 1
_MOST_PLACES = 5
_DIFF_STYLES = {"-": "error", "+": "value", "@": "faint"}
_IN_A_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_A_PROPERTY = _IN_A_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


class Format:
    """Prints each finding as it comes."""

    def add(self, outcome: FileOutcome[Report]) -> None:
        for finding in outcome.result.findings if outcome.result else ():
            self.show(finding)

    def show(self, finding: FindingSummary) -> None:
        say_styled(
            ("strong", f"{_place(finding)}:"),
            (finding.severity, f" {finding.severity}:"),
            ("text", f" {visible(finding.message)} "),
            ("faint", f"[{finding.code}]"),
        )

    def finish(self, totals: Counter[str]) -> None:
        pass


class FullFormat(Format):
    def show(self, finding: FindingSummary) -> None:
        super().show(finding)
        _say_details(finding)
        say("")


class GroupedFormat(Format):
    """One finding in full for each cause, and then the other places that have it."""

    def __init__(self) -> None:
        self._findings: list[FindingSummary] = []

    def show(self, finding: FindingSummary) -> None:
        self._findings.append(finding)

    def finish(self, totals: Counter[str]) -> None:
        for first, *others in grouped(self._findings):
            super().show(first)
            _say_details(first)
            if others:
                files = counted(len({each.name for each in (first, *others)}), "file")
                say_styled(("strong", f"{len(others) + 1:,} times, in {files}."), ("text", " Also at:"))
            for other in others[:_MOST_PLACES]:
                say_styled(("text", f"  {_place(other)}"))
            if others[_MOST_PLACES:]:
                say_styled(("faint", f"  and {len(others) - _MOST_PLACES:,} more, which --format concise lists"))
            say("")


class GitHubFormat(Format):
    """Workflow commands, which GitHub Actions shows as annotations."""

    def show(self, finding: FindingSummary) -> None:
        start, end = finding.source_range.start, finding.source_range.end
        columns = {"col": start.column, "endColumn": end.column} if start.line == end.line else {}
        properties = {
            "title": f"jsoup-nb ({finding.code})",
            "file": finding.name,
            "line": start.line,
            "endLine": end.line,
        }
        written = ",".join(
            f"{key}={str(value).translate(_IN_A_PROPERTY)}" for key, value in (properties | columns).items()
        )
        title = f"{_place(finding)}: {finding.message}"  # the log shows the text alone
        text = "\n".join(visible(in_shell(each)) for each in (title, finding.effect, finding.advice))
        level = "error" if finding.severity == "error" else "notice"
        say_to_ci(f"::{level} {written}::{text.translate(_IN_A_MESSAGE)}")


class JsonFormat(Format):
    def __init__(self) -> None:
        self._files: list[dict[str, object]] = []
        self._skipped: Counter[str] = Counter()

    def add(self, outcome: FileOutcome[Report]) -> None:
        if outcome.skipped:
            self._skipped[outcome.skipped] += 1
            return
        report = outcome.result or Report(None, "html", [])
        self._files.append(
            {
                "file": outcome.name,
                "encoding": report.encoding,
                **({} if report.dialect == "html" else {"dialect": report.dialect}),
                **({"fixed": report.fixed} if report.fixed else {}),
                "trouble": outcome.error,
                "findings": list(map(_record, report.findings)),
            }
        )

    def finish(self, totals: Counter[str]) -> None:
        counts = {"errors": totals["error"], "notes": totals["note"], "troubles": totals["troubles"]}
        skipped = {"skipped": self._skipped} if self._skipped else {}
        say(json.dumps({"version": _JSON_VERSION, **counts, **skipped, "files": self._files}, indent=2))


class DiffFormat(Format):
    def add(self, outcome: FileOutcome[Report]) -> None:
        report = outcome.result
        if report and not is_terminal():
            say_exactly(b"".join(report.diff))
        elif report:
            for line in report.diff:
                text = line.decode(report.diff_codec, "backslashreplace").removesuffix("\n").removesuffix("\r")
                say_styled((_DIFF_STYLES.get(text[0], "text"), text))
        for guess in report.guesses if report else ():
            print_to_stderr(visible(guess))


FORMATS: dict[str, type[Format]] = {
    "full": FullFormat,
    "concise": Format,
    "grouped": GroupedFormat,
    "github": GitHubFormat,
    "json": JsonFormat,
}


def _place(finding: FindingSummary) -> str:
    return f"{visible(finding.name)}:{finding.line}:{finding.column}"


def _say_details(finding: FindingSummary) -> None:
    for gutter, text, role in text_rows(finding.lines):
        style = {"cause": finding.severity, "symptom": "tag"}.get(role or "", "text")
        if not role and not can_show(text):  # an escape would push the source away from its carets
            text = "".join(char if can_show(char) else "?" * width(char) for char in text)
        say_styled(("faint", gutter), (style, f" {text}".rstrip()))
    for name, text in remarks(finding):
        say_styled(
            ("faint", f"{'':{gutter_width(finding.lines)}} ="), ("text", f" {name}: {visible(in_shell(text))}")
        )


def _record(finding: FindingSummary) -> dict[str, object]:
    return {
        "severity": finding.severity,
        "code": finding.code,
        "line": finding.line,
        "column": finding.column,
        "end_line": finding.source_range.end.line,
        "end_column": finding.source_range.end.column,
        "message": finding.message,
        "effect": finding.effect,
        "advice": in_shell(finding.advice),
        "parse_errors": [
            {"code": error.code, "line": error.line, "column": error.column, "message": error.message}
            for error in finding.errors
        ],
    }
