"""All writing to standard output and error. Control characters and CI commands are escaped."""

import errno
import os
import re
import sys
from contextlib import suppress
from functools import cache
from typing import TextIO

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
# CI obeys `::name::` at the start of a line of its log, and `##[name]` and its kin anywhere.
CI_COMMAND = re.compile(r"^[^\S\n]*::(?=[\w-]+(?: .*)?::)|##(?=(?:vso|teamcity)?\[)", re.MULTILINE)
_COLOURS = {
    "error": "1;31",
    "note": "1;36",
    "strong": "1",
    "faint": "2",
    "tag": "34",
    "value": "32",
    "mark": "1;33",
}


def say(text: str, unencodable: str = "backslashreplace") -> None:
    """For data, whose reader must be told if it had to be escaped."""
    if not can_show(text):
        _warn_of_escapes(_stdout())
    _write(_stdout(), _escaped_controls(text), unencodable)


def say_styled(*pieces: tuple[str, str]) -> None:
    """One line of (style, text) pairs, coloured only on a terminal."""
    coloured = is_terminal() and not os.environ.get("NO_COLOR") and os.environ.get("TERM", "dumb") != "dumb"
    painted = (
        f"\x1b[{_COLOURS[style]}m{_escaped_controls(text)}\x1b[0m"
        if coloured and style in _COLOURS
        else _escaped_controls(text)
        for style, text in pieces
    )
    _write(_stdout(), "".join(painted))


def say_to_ci(command: str) -> None:
    """The one kind of line that CI is meant to obey."""
    _stdout().write(_fitted(_stdout(), _escaped_controls(command), "backslashreplace") + "\n")


def say_exactly(data: bytes) -> None:
    """Bytes for another program, which must not be given to a terminal."""
    flush()
    rest = memoryview(data)
    while rest:  # an unbuffered stream may take only a part
        rest = rest[_stdout().buffer.write(rest) :]


def print_to_stderr(text: str) -> None:
    """Write to standard error, after all that was said before."""
    flush()
    if sys.stderr:
        with suppress(OSError):
            _write(sys.stderr, _escaped_controls(text))


def print_error(text: str) -> None:
    print_to_stderr(f"jsoup-nb: {text}")


def is_terminal() -> bool:
    return _stdout().isatty()


def can_show(text: str) -> bool:
    return _fitted(_stdout(), text, "ignore") == text


def flush() -> None:
    if sys.stdout:
        sys.stdout.flush()


def abandon_output() -> None:
    """Or Python would try to flush it once more on exit, and print that failure."""
    if sys.stdout:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@cache  # once is enough
def _warn_of_escapes(stream: TextIO) -> None:
    print_error(
        f"warning: Characters that {stream.encoding} lacks are escaped. For UTF-8, set PYTHONIOENCODING=utf-8."
    )


def _stdout() -> TextIO:
    if not sys.stdout:
        raise OSError(errno.EBADF, "standard output is closed")
    return sys.stdout


def _escaped_controls(text: str) -> str:
    return _CONTROLS.sub(lambda control: ascii(control[0])[1:-1], text)


def _without_commands(text: str) -> str:
    """One character of each is spelled out, in a way that JSON reads too."""
    return CI_COMMAND.sub(lambda start: f"{start[0][:-1]}\\u{ord(start[0][-1]):04x}", text)


def _fitted(stream: TextIO, text: str, unencodable: str) -> str:
    encoding = stream.encoding or "utf-8"
    return text.encode(encoding, unencodable).decode(encoding)


def _write(stream: TextIO, line: str, unencodable: str = "backslashreplace") -> None:
    stream.write(_fitted(stream, _without_commands(line), unencodable) + "\n")
