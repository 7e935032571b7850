"""The options that say how to read files, and the loop that lets one file fail without stopping the rest."""

import argparse
import re
import sys
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Generic, TypeVar

from jsoup_nb.cli.fetching import fetched, is_url
from jsoup_nb.cli.terminal import complain
from jsoup_nb.dom.parsing import Parser
from jsoup_nb.exceptions import InputError, JsoupError, warn
from jsoup_nb.limits import Limits
from jsoup_nb.net.redaction import redacted_url
from jsoup_nb.parser.reading import read
from jsoup_nb.strings import visible

Result = TypeVar("Result")

TROUBLE = 2
STANDARD_INPUT = "-"
_LIMITS = [field.name for field in fields(Limits)]
# The library's messages end with a remedy for Python programs.
_REMEDIES = {
    r"limits=Limits\((\w+=[\d_]+)\)\.$": r"--limit \1.",
    r"\b(pass|with) encoding=\.$": r"\1 --encoding.",
    r"decode the bytes yourself and pass the str\.$": "convert the file first.",
    r"pass verify=path\.$": "set SSL_CERT_FILE.",
    r"; proxy=False ignores it": "",
    r" To (fetch it, pass ignore_content_type=True|wait longer, raise timeout)\.$": "",
}


def add_reading_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("reading")
    group.add_argument("--xml", action="store_true", help="read XML, not HTML")
    group.add_argument("--encoding", metavar="NAME", help="overrule the encoding that a file declares")
    group.add_argument(
        "--limit",
        metavar="NAME=N",
        type=_limit,
        action="append",
        default=[],
        help=f"change a limit: {', '.join(_LIMITS)}",
    )


def add_files(parser: argparse.ArgumentParser) -> None:
    described = "a page, which may be .gz, or an http(s) URL; - or no file means standard input"
    parser.add_argument("files", metavar="FILE", nargs="*", default=[STANDARD_INPUT], help=described)


def parser_for(options: argparse.Namespace, base_uri: str = "") -> Parser:
    make = Parser.xml if options.xml else Parser.html
    return make(base_uri=base_uri, encoding=options.encoding, limits=Limits(**dict(options.limit)))


def reworded(message: str) -> str:
    for remedy, for_the_shell in _REMEDIES.items():
        message = re.sub(remedy, for_the_shell, message)
    return message


@dataclass
class Outcome(Generic[Result]):
    """What came of one file: a result, or else the trouble that has already been reported."""

    path: str
    result: Result | None = None
    trouble: str | None = None

    @property
    def name(self) -> str:
        if is_url(self.path):
            return redacted_url(self.path)
        return "<stdin>" if self.path == STANDARD_INPUT else self.path

    def fail(self, trouble: str) -> None:
        self.trouble = reworded(trouble)
        complain(visible(f"{self.name}: {self.trouble}"))


def each_file(
    paths: list[str], parser: Parser, work: Callable[[bytes, Parser, str], Result], *, traced: bool = False
) -> Iterator[Outcome[Result]]:
    for path in dict.fromkeys(paths):
        outcome: Outcome[Result] = Outcome(path)
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", UnicodeWarning)
            warnings.simplefilter("always", UserWarning)
            try:
                if is_url(path):
                    data, fitted = fetched(path, parser, traced=traced)
                else:
                    data, fitted = _bytes_of(path, parser.limits, traced), parser
                if not data:
                    warn("It is empty.")
                outcome.result = work(data, fitted, "" if is_url(path) or path == STANDARD_INPUT else path)
            except JsoupError as error:
                outcome.fail(str(error))
            except Exception as error:  # a traceback's exit status would pass for "errors found" or "no match"
                outcome.fail(f"jsoup_nb failed on this file, which is not the file's fault: {error!r}")
        for message in dict.fromkeys(str(warning.message) for warning in caught):
            complain(visible(f"{outcome.name}: warning: {reworded(message)}"))
        yield outcome


def _bytes_of(path: str, limits: Limits, traced: bool) -> bytes:
    if path == STANDARD_INPUT and not sys.stdin:
        raise InputError("Standard input is closed.")
    if path == STANDARD_INPUT and sys.stdin.isatty():
        complain("reading standard input; end it with Ctrl-D, or name a file")
    try:
        data = read(sys.stdin.buffer if path == STANDARD_INPUT else Path(path), limits, traced=traced)
    except OSError as error:
        raise InputError(f"{error.strerror}.") from error
    assert isinstance(data, bytes)
    return data


def _limit(setting: str) -> tuple[str, int]:
    name, _, number = setting.partition("=")
    if name not in _LIMITS or not re.fullmatch(r"\d(_?\d){0,17}", number):
        raise argparse.ArgumentTypeError(f"expected NAME=N, where NAME is one of {', '.join(_LIMITS)}")
    return name, int(number)
