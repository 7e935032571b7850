"""The options that say how to read files, and the loop that lets one file fail without stopping the rest."""

import argparse
import re
import sys
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Generic, TypeVar

from jsoup_nb.checking.diagnosis.declining import UnreadLanguageError
from jsoup_nb.cli.fetching import fetched, is_url
from jsoup_nb.cli.terminal import print_error
from jsoup_nb.dom.parsing import Parser
from jsoup_nb.exceptions import InputError, JsoupError, in_shell, warn
from jsoup_nb.limits import Limits
from jsoup_nb.net.redaction import redacted_url
from jsoup_nb.strings import visible

Result = TypeVar("Result")
Work = Callable[[str | bytes, Parser], Result]

EXIT_FAILURE = 2
STANDARD_INPUT = "-"
_LIMITS = [each.name for each in fields(Limits)]


def add_reading_options(parser: argparse.ArgumentParser) -> argparse._ArgumentGroup:
    group = parser.add_argument_group("reading")
    syntax = group.add_mutually_exclusive_group()
    syntax.add_argument("--xml", action="store_true", help="read XML, whatever the file is named")
    syntax.add_argument("--html", action="store_true", help="read HTML, even from .xhtml, .xml or .svg")
    group.add_argument("--encoding", metavar="NAME", help="overrule the encoding that a file declares")
    group.add_argument(
        "--limit",
        metavar="NAME=N",
        type=_limit,
        action="append",
        default=[],
        help=f"change a limit: {', '.join(_LIMITS)}",
    )
    return group


def add_files(parser: argparse.ArgumentParser) -> None:
    described = "a page, which may be .gz, or an http(s) URL; - or no file means standard input"
    parser.add_argument("files", metavar="FILE", nargs="*", default=[STANDARD_INPUT], help=described)


def parser_for(options: argparse.Namespace, base_uri: str = "") -> Parser:
    make = Parser.xml if options.xml else Parser.html if options.html else Parser
    return make(base_uri=base_uri, encoding=options.encoding, limits=Limits(**dict(options.limit)))


@dataclass
class FileOutcome(Generic[Result]):
    """What came of one file: a result, an error, or the language that it was skipped for; and any warnings."""

    path: str
    result: Result | None = None
    error: str | None = None
    skipped: str | None = None
    warnings: list[str] = field(default_factory=list)

    @property
    def name(self) -> str:
        if is_url(self.path):
            return redacted_url(self.path)
        return "<stdin>" if self.path == STANDARD_INPUT else self.path

    def print_messages(self) -> None:
        for message in [*filter(None, [self.error]), *(f"warning: {each}" for each in self.warnings)]:
            print_error(visible(f"{self.name}: {message}"))


def each_file(
    paths: list[str], parser: Parser, work: Work[Result], *, traced: bool = False
) -> Iterator[FileOutcome[Result]]:
    for path in dict.fromkeys(paths):
        outcome = attempt(FileOutcome(path), parser, work, traced=traced)
        outcome.print_messages()
        yield outcome


def attempt(
    outcome: FileOutcome[Result], parser: Parser, work: Work[Result], *, traced: bool
) -> FileOutcome[Result]:
    """Read the file and do the work, and fill the outcome in."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UnicodeWarning)
        warnings.simplefilter("always", UserWarning)
        try:
            data: str | bytes
            if is_url(outcome.path):
                data, parser = fetched(outcome.path, parser, traced=traced)
            else:
                data = _content_of(outcome.path, parser, traced)
            if not data:
                warn("It is empty.")
            outcome.result = work(data, parser)
        except UnreadLanguageError as error:
            outcome.skipped = error.language
            return outcome
        except JsoupError as error:
            outcome.error = in_shell(error)
        except Exception as error:  # a traceback's exit status would pass for "errors found" or "no match"
            outcome.error = f"jsoup_nb failed on this file, which is not the file's fault: {error!r}"
    outcome.warnings = list(dict.fromkeys(in_shell(warning.message) for warning in caught))
    return outcome


def _content_of(path: str, parser: Parser, traced: bool) -> str | bytes:
    if path == STANDARD_INPUT and not sys.stdin:
        raise InputError("Standard input is closed.")
    if path == STANDARD_INPUT and sys.stdin.isatty():
        print_error("reading standard input; end it with Ctrl-D, or name a file")
    try:
        return parser._load(sys.stdin.buffer if path == STANDARD_INPUT else Path(path), traced=traced)
    except OSError as error:
        raise InputError(f"{error.strerror}.") from error


def _limit(setting: str) -> tuple[str, int]:
    name, _, number = setting.partition("=")
    if name not in _LIMITS or not re.fullmatch(r"\d(_?\d){0,17}", number):
        raise argparse.ArgumentTypeError(f"expected NAME=N, where NAME is one of {', '.join(_LIMITS)}")
    return name, int(number)
