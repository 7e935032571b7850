"""Find each mistake in the markup, at its cause.

examples:
  jsoup-nb check index.html about.html
  jsoup-nb check --terse --no-notes site/*.html
  jsoup-nb check --diff index.html | git apply

Files are only read. The summary goes to standard error.
Exit status: 0 no errors, 1 errors found, 2 trouble with a file or an option.
"""

import argparse
import json
import os
import re
import warnings
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from jsoup_nb.cli import inputs
from jsoup_nb.cli.fetching import is_url
from jsoup_nb.cli.inputs import STANDARD_INPUT, TROUBLE, Outcome, reworded
from jsoup_nb.cli.mending import MendedFile, mended_file
from jsoup_nb.cli.terminal import can_show, complain, is_terminal, remark, say, say_exactly, say_styled
from jsoup_nb.cli.unified import diff_lines, path_in_diff
from jsoup_nb.dom.parsing import Parser
from jsoup_nb.exceptions import InputError
from jsoup_nb.explain.diagnosis.findings import Diagnosis, Finding, diagnose_file
from jsoup_nb.explain.templates.dialects import dialect_named
from jsoup_nb.strings import counted, visible
from jsoup_nb.views.excerpts import width
from jsoup_nb.views.reprs.findings import finding_text

_JSON_VERSION = 1
_ROW = re.compile(r"( *(\d*):? *[|=])(.*)")
_DIFF_STYLES = {"-": "error", "+": "value", "@": "faint"}


@dataclass
class _Checked:
    diagnosis: Diagnosis
    mended: MendedFile | None = None
    errors_left: int = 0


def add_arguments(parser: argparse.ArgumentParser) -> None:
    inputs.add_files(parser)
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--terse", action="store_true", help="one line for each finding")
    form.add_argument("--json", action="store_true", help="one JSON object for the whole run")
    form.add_argument("--diff", action="store_true", help="the checked fixes, for `patch -p1` or `git apply`")
    parser.add_argument("--no-notes", action="store_true", help="leave out notes, which are about legal markup")
    parser.add_argument(
        "--dialect",
        metavar="NAME",
        default="auto",
        help="the template language: auto, html, jinja, erb, handlebars, php or markdown",
    )
    inputs.add_reading_options(parser)


def run(options: argparse.Namespace) -> int:
    parser = inputs.parser_for(options)
    dialect_named(options.dialect)  # a wrong name is refused once, and not for each file
    paths = options.files
    if options.diff:  # two patches for one file would not apply
        paths = list({os.path.realpath(path): path for path in paths}.values())
    totals: Counter[str] = Counter()
    records = []
    for outcome in inputs.each_file(paths, parser, partial(_check, options=options), traced=True):
        checked = outcome.result
        findings = list(checked.diagnosis if checked else ())
        if options.no_notes or options.diff:
            findings = [finding for finding in findings if finding.severity == "error"]
        if options.json:
            records.append(_record(outcome, findings))
        elif not options.diff:
            for finding in findings:
                _print_finding(finding, outcome.name, options.terse)
        elif checked and checked.mended:
            _print_diff(outcome, checked.mended)
            totals["left"] += len(findings) if outcome.trouble else checked.errors_left
        totals.update(finding.severity for finding in findings)
        totals.update(files=checked is not None, troubles=outcome.trouble is not None)
    if options.json:
        counts = {"errors": totals["error"], "notes": totals["note"], "troubles": totals["troubles"]}
        say(json.dumps({"version": _JSON_VERSION, **counts, "files": records}, indent=2))
    elif totals["files"]:
        remark(" ".join(_summary(totals, options.diff)))
    return TROUBLE if totals["troubles"] else int(totals["error"] > 0)


def _check(data: bytes, parser: Parser, name: str, options: argparse.Namespace) -> _Checked:
    diagnosis = diagnose_file(data, name, options.dialect, parser=parser)
    if not options.diff or not diagnosis.errors:
        return _Checked(diagnosis)
    try:
        mended = mended_file(data, diagnosis, parser)
    except InputError as error:
        raise InputError(f"No diff can be made: {error}") from error
    with warnings.catch_warnings(action="ignore"):  # the first reading has given them
        after = diagnose_file(mended.data, name, diagnosis.dialect, parser=mended.parser)
    return _Checked(diagnosis, mended, len(after.errors))


def _print_finding(finding: Finding, name: str, terse: bool) -> None:
    say_styled(
        ("strong", f"{visible(name)}:{finding.line}:{finding.column}:"),
        (finding.severity, f" {finding.severity}:"),
        ("text", f" {visible(finding.message)} "),
        ("faint", f"[{finding.code}]"),
    )
    if terse:
        return
    for line in finding_text(finding).split("\n")[1:]:
        row = _ROW.fullmatch(line)
        gutter, number, text = row.groups() if row else ("", "", line)
        if number and not can_show(text):  # an escape would push the source away from its carets
            text = "".join(char if can_show(char) else "?" * width(char) for char in text)
        style = "text" if number else {"^": finding.severity, "-": "tag"}.get(text.lstrip()[:1], "text")
        say_styled(("faint", gutter), (style, text if number else reworded(text)))
    say("")


def _print_diff(outcome: Outcome[_Checked], mended: MendedFile) -> None:
    if mended.old == mended.new:
        return
    if is_url(outcome.path):
        outcome.fail("No diff can be made: a URL is no file to patch. Save the page first.")
        return
    if outcome.path.lower().endswith(".gz"):
        outcome.fail("No diff can be made: the file is compressed. Unpack it first.")
        return
    path = "stdin" if outcome.path == STANDARD_INPUT else path_in_diff(outcome.path)
    if path.startswith("../"):
        complain(
            visible(f"{outcome.name}: warning: It is outside this folder, so use `patch FILE` to apply its diff.")
        )
    lines = diff_lines(path, mended.old, mended.new, mended.kept)
    if not is_terminal():
        say_exactly(b"".join(lines))
        return
    for line in lines:
        text = line.decode(mended.codec, "backslashreplace").removesuffix("\n").removesuffix("\r")
        say_styled((_DIFF_STYLES.get(text[0], "text"), text))


def _record(outcome: Outcome[_Checked], findings: list[Finding]) -> dict[str, object]:
    dialect = outcome.result.diagnosis.dialect if outcome.result else "html"
    return {
        "file": outcome.name,
        "encoding": outcome.result and outcome.result.diagnosis.document.encoding,
        **({} if dialect == "html" else {"dialect": dialect}),
        "trouble": outcome.trouble,
        "findings": [
            {
                "severity": finding.severity,
                "code": finding.code,
                "line": finding.line,
                "column": finding.column,
                "end_line": finding.source_range.end.line,
                "end_column": finding.source_range.end.column,
                "message": finding.message,
                "effect": finding.effect,
                "advice": reworded(finding.advice),
                "parse_errors": [
                    {"code": error.code, "line": error.line, "column": error.column, "message": error.message}
                    for error in finding.errors
                ],
            }
            for finding in findings
        ],
    }


def _summary(totals: Counter[str], is_diff: bool) -> Iterator[str]:
    errors = counted(totals["error"], "error") if totals["error"] else "No errors"
    notes = f" and {counted(totals['note'], 'note')}" * bool(totals["note"])
    yield f"{errors}{notes} in {counted(totals['files'], 'file')}."
    if is_diff and totals["error"]:
        left = totals["left"]
        yield f"The diff leaves {left:,} to mend by hand." if left else "The diff leaves none."
    if totals["troubles"]:
        yield f"Trouble with {counted(totals['troubles'], 'file')}."
