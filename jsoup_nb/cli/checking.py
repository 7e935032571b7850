"""What `check` does with one file. It may run in another process, so it prints nothing and returns plain data."""

import argparse
import os
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial

from jsoup_nb.checking.diagnosis.checking import Repaired
from jsoup_nb.checking.diagnosis.findings import Diagnosis, FixedSource, diagnose_file, fixed_source
from jsoup_nb.checking.projects.choosing import wanted_findings, with_wanted_fixes
from jsoup_nb.checking.projects.settings import FileSettings
from jsoup_nb.checking.projects.summaries import FindingSummary, summarised
from jsoup_nb.cli.fetching import is_url
from jsoup_nb.cli.fixing import FixedFile, fixed_file
from jsoup_nb.cli.inputs import STANDARD_INPUT, FileOutcome, attempt
from jsoup_nb.cli.replacing import replace_whole
from jsoup_nb.cli.unified import diff_lines, path_in_diff
from jsoup_nb.dom.parsing import Parser
from jsoup_nb.exceptions import InputError, warn
from jsoup_nb.parser.messages import is_message


@dataclass(frozen=True)
class FileToCheck:
    path: str
    is_file: bool
    parser: Parser
    settings: FileSettings
    options: argparse.Namespace
    unread_language: str | None = None
    between_files: tuple[FindingSummary, ...] = ()  # what following includes has found in it

    def size(self) -> int | None:
        """None for a pipe, a URL and whatever else another process may be unable to open."""
        is_ordinary = self.is_file and os.path.isfile(self.path) and not self.path.startswith("/dev/")
        return (0 if self.unread_language else os.path.getsize(self.path)) if is_ordinary else None

    def diagnose(self, data: str | bytes, parser: Parser, dialect: str | None = None) -> Diagnosis:
        name = self.path if self.is_file else ""
        return diagnose_file(data, name, dialect or self.settings.dialect, self.options.context, parser)


@dataclass
class Report:
    """After `--fix`, the findings are those that are left."""

    encoding: str | None
    dialect: str
    findings: list[FindingSummary]
    fixable: int = 0  # how many of them have edits to try
    fixed: int = 0
    diff: list[bytes] = field(default_factory=list)
    diff_codec: str = "ascii"
    errors_left: int = 0  # after the diff
    guesses: list[str] = field(default_factory=list)  # a line for each fix in the diff that is not safe


def check_file(task: FileToCheck) -> FileOutcome[Report]:
    outcome: FileOutcome[Report] = FileOutcome(task.path, skipped=task.unread_language)
    if outcome.skipped:
        return outcome
    return attempt(outcome, task.parser, partial(_check, task, outcome), traced=True)


def _report(task: FileToCheck, diagnosis: Diagnosis, name: str) -> Report:
    only_errors = task.options.no_notes or task.options.diff
    findings = [
        each for each in wanted_findings(diagnosis, task.settings) if each.severity == "error" or not only_errors
    ]
    fixable = sum(diagnosis._checker.can_fix(each._mistake) for each in findings)
    summaries = [*(summarised(each, name) for each in findings), *task.between_files]
    summaries.sort(key=lambda summary: summary.source_range.start)
    return Report(diagnosis.document.encoding, diagnosis.dialect, summaries, fixable)


def _guesses(diagnosis: Diagnosis, fixes: Repaired, name: str) -> Iterator[str]:
    for mistake, doubt, start in sorted(diagnosis._checker.guesses_in(fixes), key=lambda guess: guess.start):
        at = diagnosis._page.job.source.position(start)
        yield f"{name}:{at.line}:{at.column}: this fix is a guess. {doubt.value} [{mistake.code}]"


def _check(task: FileToCheck, outcome: FileOutcome[Report], data: str | bytes, parser: Parser) -> Report:
    options, diagnosis = task.options, task.diagnose(data, parser)
    outcome.result = report = _report(task, diagnosis, outcome.name)  # it stands even if no fix can be made
    report.errors_left = errors = sum(each.severity == "error" for each in report.findings)
    if not errors or not (options.fix or options.diff):
        return report
    fixes = with_wanted_fixes(diagnosis, task.settings, only_safe=options.fix and not options.unsafe_fixes)
    fixed = fixed_source(diagnosis._checker, fixes)
    if fixed == diagnosis.document.source:
        return report
    try:
        result = _fixed_file(task, data, diagnosis, fixed, parser)
        if options.fix:
            replace_whole(task.path, b"".join(result.old), result.data)
    except InputError as error:
        problem = "No diff can be made" if options.diff else "It cannot be fixed"
        raise InputError(f"{problem}: {error}") from error
    with warnings.catch_warnings(action="ignore"):  # the first reading has given them
        after = _report(task, task.diagnose(result.data, result.parser, diagnosis.dialect), outcome.name)
    report.errors_left = sum(each.severity == "error" for each in after.findings)
    if options.fix:
        after.fixed = max(errors - report.errors_left, 1)
        return after
    path = "stdin" if task.path == STANDARD_INPUT else path_in_diff(task.path)
    if path.startswith("../"):
        warn("It is outside this folder, so use `patch FILE` to apply its diff.")
    report.diff, report.diff_codec = list(diff_lines(path, result.old, result.new, result.kept)), result.codec
    report.guesses = list(_guesses(diagnosis, fixes, outcome.name))
    return report


def _fixed_file(
    task: FileToCheck, data: str | bytes, diagnosis: Diagnosis, fixed: FixedSource, parser: Parser
) -> FixedFile:
    options = task.options
    if is_url(task.path):
        raise InputError("a URL is no file to patch. Save the page first.")
    if task.path.lower().endswith(".gz"):
        raise InputError("the file is compressed. Unpack it first.")
    if is_message(task.path):
        raise InputError("its HTML is packed in a message. Fix the template or the page that it was made from.")
    if options.fix and not task.is_file:
        raise InputError("standard input cannot be written to. Name a file, or use --diff.")
    if options.diff and (diagnosis.document.encoding or "").startswith("utf-16"):
        raise InputError("the file is UTF-16, which patch and git take for binary. Save it as UTF-8 first.")
    assert isinstance(data, bytes)
    return fixed_file(data, diagnosis, fixed, parser)
