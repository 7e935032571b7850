"""Find each mistake in the markup, at its cause.

examples:
  jsoup-nb check index.html templates/
  jsoup-nb check --format grouped --ignore duplicate-id site/
  jsoup-nb check --baseline known.json templates/
  jsoup-nb check --fix templates/
  jsoup-nb check --diff index.html | git apply

Settings come from [tool.jsoup-nb] in pyproject.toml. <!-- jsoup-nb: ignore --> silences a line.
Files are written only with --fix. The summary goes to standard error.
Exit status: 0 no errors, 1 errors found, 2 a file or an option could not be used.
"""

import argparse
import os
import warnings
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from jsoup_nb.checking.diagnosis.declining import by_language
from jsoup_nb.checking.projects.baselines import Baseline
from jsoup_nb.checking.projects.files import FoundFile, files_named, is_excluded
from jsoup_nb.checking.projects.following import Followed, join, joinings
from jsoup_nb.checking.projects.settings import SettingsFinder
from jsoup_nb.cli import inputs
from jsoup_nb.cli.checking import FileToCheck, check_file
from jsoup_nb.cli.fetching import is_url
from jsoup_nb.cli.formats import FORMATS, DiffFormat
from jsoup_nb.cli.inputs import EXIT_FAILURE, STANDARD_INPUT
from jsoup_nb.cli.terminal import print_error, print_to_stderr
from jsoup_nb.cli.workers import Workers
from jsoup_nb.exceptions import InputError
from jsoup_nb.strings import counted, visible


def add_arguments(parser: argparse.ArgumentParser) -> None:
    described = "a file, a folder, a pattern or an http(s) URL; - or nothing means standard input"
    parser.add_argument("files", metavar="FILE", nargs="*", default=[STANDARD_INPUT], help=described)
    choosing = parser.add_argument_group("which findings")
    choosing.add_argument(
        "--select", metavar="CODES", action="append", help="only these codes, separated by commas"
    )
    choosing.add_argument("--ignore", metavar="CODES", action="append", default=[], help="not these codes")
    choosing.add_argument(
        "--no-notes", action="store_true", help="leave out notes, which change nothing in the tree"
    )
    choosing.add_argument(
        "--force-exclude", action="store_true", help="apply the project's exclude to files that are named, too"
    )
    baseline = choosing.add_mutually_exclusive_group()
    baseline.add_argument("--baseline", metavar="FILE", help="only findings that are not in this file")
    baseline.add_argument("--write-baseline", metavar="FILE", help="write today's findings to this file")
    form = parser.add_argument_group("output").add_mutually_exclusive_group()
    form.add_argument("--format", choices=FORMATS, help="grouped is by cause; github makes annotations")
    form.add_argument(
        "--terse", dest="format", action="store_const", const="concise", help="the same as --format concise"
    )
    form.add_argument("--json", dest="format", action="store_const", const="json", help="the same as --format json")
    form.add_argument("--diff", action="store_true", help="all fixes, guesses too, for `patch -p1` or `git apply`")
    fixing = parser.add_argument_group("fixing")
    fixing.add_argument("--fix", action="store_true", help="write the safe fixes to the files")
    fixing.add_argument("--unsafe-fixes", action="store_true", help="with --fix, also those that are a guess")
    reading = inputs.add_reading_options(parser)
    reading.add_argument(
        "--dialect", metavar="NAME", default="auto", help="html, jinja, erb, handlebars, php or markdown"
    )
    reading.add_argument(
        "--context", metavar="NAME", help="read each file as the content of this element, such as tr"
    )
    reading.add_argument(
        "--jobs", metavar="N", type=_positive, help="how many files at a time; by default, one for each core"
    )


def run(options: argparse.Namespace) -> int:
    if options.fix and options.diff:
        raise InputError("--diff shows the fixes and --fix writes them. Choose one.")
    if options.diff and (options.baseline or options.write_baseline):
        raise InputError("--diff has the fixes of all findings, so it does not go with a baseline.")
    named = options.baseline or options.write_baseline
    baseline = Baseline(named, must_exist=bool(options.baseline)) if named else None
    finder = SettingsFinder(options.dialect, options.select, options.ignore, "--{}")
    tasks = _tasks(options, finder)
    output = DiffFormat() if options.diff else FORMATS[options.format or "full"]()
    totals: Counter[str] = Counter()
    skipped: list[str] = []
    with Workers(options.jobs, len(tasks)) as workers:
        tasks = _with_includes_followed(tasks, finder, options, workers)
        for outcome in workers.in_order(check_file, tasks, FileToCheck.size):
            outcome.print_messages()
            if baseline and outcome.result and options.write_baseline:
                baseline.replace(outcome.name, outcome.result.findings)
                outcome.result.findings = []
            elif baseline and outcome.result:
                outcome.result.findings = baseline.new_among(outcome.name, outcome.result.findings)
            output.add(outcome)
            skipped += filter(None, [outcome.skipped])
            totals.update(files=int(outcome.result is not None), troubles=int(outcome.error is not None))
            if report := outcome.result:
                totals.update(finding.severity for finding in report.findings)
                totals.update(fixable=report.fixable, guesses=len(report.guesses))
                totals.update(fixed=report.fixed, rewritten=min(report.fixed, 1), left=report.errors_left)
    if baseline:
        totals.update(known=baseline.known, gone=baseline.gone)
        if options.write_baseline:
            baseline.write()
    output.finish(totals)
    if (totals["files"] or skipped) and options.format != "json":
        print_to_stderr(" ".join(_summary(totals, skipped, options)))
    return EXIT_FAILURE if totals["troubles"] else int(totals["error"] > 0)


def _tasks(options: argparse.Namespace, finder: SettingsFinder) -> list[FileToCheck]:
    """Settings are read for every file first, so that a mistake in them is refused before anything is written."""
    parser = inputs.parser_for(options)
    if options.context is not None:
        parser._context(options.context)
    files: list[FoundFile] = []
    with warnings.catch_warnings(record=True, action="always") as caught:
        for name in options.files:
            is_file = name != STANDARD_INPUT and not is_url(name)
            files += files_named(name, finder, xml=options.xml) if is_file else [FoundFile(name)]
    for warning in caught:
        print_error(visible(f"warning: {warning.message}"))
    tasks: dict[str, FileToCheck] = {}
    identity = os.path.realpath if options.fix or options.diff else os.path.abspath  # a file is fixed only once
    for path, language in files:
        is_file = path != STANDARD_INPUT and not is_url(path)
        if is_file and options.force_exclude and is_excluded(path, finder):
            continue
        settings = finder.for_file(path if is_file else "", is_fetched=is_url(path))
        task = FileToCheck(path, is_file, parser, settings, options, language)
        tasks.setdefault(identity(path) if is_file else path, task)
    return list(tasks.values())


def _with_includes_followed(
    tasks: list[FileToCheck], finder: SettingsFinder, options: argparse.Namespace, workers: Workers
) -> list[FileToCheck]:
    if options.xml or options.context:
        return tasks
    files = {task.path: task.settings for task in tasks if task.size()}
    todo = joinings(files, options.files, finder, workers.in_order)
    results = workers.in_order(join, todo, lambda joining: len(joining.composed.text))
    followed = Followed(zip(todo, results, strict=True))
    return [
        replace(
            task,
            settings=followed.settings_for(task.path, task.settings),
            between_files=tuple(finding for finding, _ in followed.added_to(task.path)),
        )
        for task in tasks
    ]


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError("expected a whole number, 1 or more")
    return int(text)


def _summary(totals: Counter[str], skipped: list[str], options: argparse.Namespace) -> Iterator[str]:
    if totals["fixed"]:
        yield f"Fixed {counted(totals['fixed'], 'error')} in {counted(totals['rewritten'], 'file')}."
    errors = counted(totals["error"], "error") if totals["error"] else "No errors"
    notes = f" and {counted(totals['note'], 'note')}" if totals["note"] else ""
    if options.write_baseline:
        yield f"Wrote {counted(totals['known'], 'finding')} to {visible(options.write_baseline)}."
    elif totals["files"]:
        yield f"{errors}{notes}{' left' if totals['fixed'] else ''} in {counted(totals['files'], 'file')}."
    if options.baseline and totals["known"]:
        yield f"The baseline hides {counted(totals['known'], 'finding')}."
    if totals["gone"] and not (options.no_notes or options.select or options.ignore):
        yield f"It has {totals['gone']:,} more than were found, which --write-baseline would drop."
    if skipped:
        yield f"Skipped {counted(len(skipped), 'file')} that jsoup-nb does not read: {by_language(skipped)}."
    if not totals["files"]:
        yield "Check the rendered pages instead, or name the files and pass --dialect."
    if options.diff and totals["error"]:
        yield f"The diff leaves {totals['left']:,} to fix by hand." if totals["left"] else "The diff leaves none."
    if guesses := totals["guesses"]:
        yield f"{guesses:,} of its fixes {'is a guess' if guesses == 1 else 'are guesses'}."
    if options.fix and not options.unsafe_fixes and totals["fixable"]:
        yield f"--unsafe-fixes would try {totals['fixable']:,} more."
    if totals["troubles"]:
        done = "checked or fixed" if options.fix or options.diff else "checked"
        yield f"{counted(totals['troubles'], 'file')} could not be {done}."
