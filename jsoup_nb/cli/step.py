"""Write a page that steps through the parse, with no Python and no network.

examples:
  jsoup-nb step index.html -o steps.html
  echo '<b>x<td>y' | jsoup-nb step --context tr -o steps.html

The page holds the whole source. It replaces OUT, unless that is the input.
Exit status: 0, or 2 if a file or an option cannot be used.
"""

import argparse
import os
import sys
from pathlib import Path

from jsoup_nb.cli import inputs
from jsoup_nb.cli.terminal import print_to_stderr
from jsoup_nb.exceptions import InputError
from jsoup_nb.strings import counted, visible
from jsoup_nb.tracing.trace import trace
from jsoup_nb.views.standalone import save_page
from jsoup_nb.views.template_paths import to_step_through


def add_arguments(parser: argparse.ArgumentParser) -> None:
    described = "a page, which may be .gz, or an http(s) URL; - or no file means standard input"
    parser.add_argument("file", metavar="FILE", nargs="?", default=inputs.STANDARD_INPUT, help=described)
    parser.add_argument("-o", "--output", metavar="OUT", required=True, help="the HTML file to write")
    parser.add_argument("--context", metavar="NAME", help="parse a fragment inside this element, such as td")
    inputs.add_reading_options(parser)


def run(options: argparse.Namespace) -> int:
    parser, output = inputs.parser_for(options), visible(options.output)
    if options.output in ("", "-"):
        raise InputError("-o takes the name of a file, such as steps.html.")
    if _is_the_input(options.output, options.file):
        raise InputError(f"{output}: This is the input, which the page would overwrite. Give -o another name.")
    if options.context is not None:
        parser._context(options.context)  # a bad one fails before any input is waited for
    (outcome,) = inputs.each_file(
        [options.file],
        parser,
        lambda data, fitted: trace(data, parser=fitted, context=options.context),
        traced=True,
    )
    if outcome.result is None:
        return inputs.EXIT_FAILURE
    shown = to_step_through(outcome.result, file_name=outcome.name)
    try:
        save_page(shown, Path(options.output), title=Path(outcome.name).name)
    except OSError as error:
        raise InputError(f"{output}: It cannot be written: {error.strerror}.") from error
    print_to_stderr(f"Wrote {counted(len(shown), 'step')} to {output}.")
    return 0


def _is_the_input(output: str, file: str) -> bool:
    """Under any name: a link to it, or the file that standard input comes from."""
    try:
        read = os.fstat(sys.stdin.fileno()) if file == inputs.STANDARD_INPUT and sys.stdin else os.stat(file)
        return os.path.samestat(read, os.stat(output))
    except OSError:
        return False
