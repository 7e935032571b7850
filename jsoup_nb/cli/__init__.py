"""The `jsoup-nb` command. Each subcommand is a module with a docstring for `--help`, `add_arguments` and `run`."""

import argparse
import gc
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any, NoReturn

from jsoup_nb.cli.inputs import EXIT_FAILURE
from jsoup_nb.cli.terminal import abandon_output, flush, print_error, say
from jsoup_nb.exceptions import JsoupError, in_shell
from jsoup_nb.strings import visible
from jsoup_nb.version import __version__

_COMMANDS = ("check", "tree", "select", "step", "grade", "server")
_INTERRUPTED, _PIPE_CLOSED = 130, 141  # as a shell reports SIGINT and SIGPIPE


def main(arguments: Sequence[str] | None = None) -> int:
    try:
        try:
            return _run(list(sys.argv[1:] if arguments is None else arguments))
        finally:
            flush()
            if arguments is None:  # Python is about to end, and need not look for garbage first
                gc.freeze()
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        abandon_output()
        return _PIPE_CLOSED
    except OSError as error:
        abandon_output()
        print_error(f"cannot write the output: {error.strerror}")
    except JsoupError as error:
        print_error(in_shell(error))
    return EXIT_FAILURE


def _run(arguments: list[str]) -> int:
    parser = _ArgumentParser(
        prog="jsoup-nb",
        description="Shows why this markup became this tree.",
        epilog="Run `jsoup-nb COMMAND --help` for a command's options and examples.",
    )
    parser.add_argument("--version", action=_ShowVersion, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    named = [name for name in arguments[:1] if name in _COMMANDS]  # loading the others would take time
    modules = {name: import_module(f"{__name__}.{name}") for name in named or _COMMANDS}
    for name, module in modules.items():
        summary, _, rest = (module.__doc__ or "").partition("\n\n")
        command = commands.add_parser(name, help=summary, description=summary, epilog=rest)
        module.add_arguments(command)
    if not named:
        parser.parse_args(arguments)
        parser.error(f"name a command: {', '.join(_COMMANDS)}")
    name, *rest_of_line = arguments
    command = commands.choices[name]
    # Options may stand between files, but argparse's way of allowing that forgets a `--`.
    parse = command.parse_args if "--" in rest_of_line else command.parse_intermixed_args
    status: int = modules[name].run(parse(rest_of_line))
    return status


class _ArgumentParser(argparse.ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        # An abbreviation that works today would break when an option is added.
        super().__init__(**settings, allow_abbrev=False, formatter_class=argparse.RawDescriptionHelpFormatter)

    def error(self, message: str) -> NoReturn:
        print_error(f"{visible(message)}\nSee `{self.prog} --help`.")
        self.exit(EXIT_FAILURE)


class _ShowVersion(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        say(f"jsoup-nb {__version__}")
        parser.exit()
