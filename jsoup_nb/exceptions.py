"""Every exception that jsoup_nb raises, and the one way it warns."""

import sys
import warnings
from importlib import import_module
from types import FrameType
from typing import Any

from jsoup_nb.pickles import stored


@stored
class ErrorMessage(str):
    """A problem with its remedy, which is worded for Python. `in_shell` has the command line's remedy instead."""

    in_shell: str

    def __new__(cls, problem: str, *, python: str = "", shell: str = "") -> "ErrorMessage":
        self = super().__new__(cls, f"{problem}{python}")
        self.in_shell = in_shell(problem) + shell
        return self


def join_messages(*parts: str) -> ErrorMessage:
    """The parts as one message. Unlike an f-string, this keeps their remedies for the command line."""
    return ErrorMessage("", python="".join(parts), shell="".join(map(in_shell, parts)))


def in_shell(problem: str | BaseException) -> str:
    """A message, or that of an error or a warning, as the command line shows it."""
    message = problem.args[0] if isinstance(problem, BaseException) and problem.args else problem
    return message.in_shell if isinstance(message, ErrorMessage) else str(problem)


@stored
class JsoupError(Exception):
    """The base of all our exceptions. Bad markup raises none of them."""


class LimitError(JsoupError):
    """The input is past one of the `Limits`."""


class NoMatchError(JsoupError, LookupError):
    """`expect_first` found nothing."""


class InputError(JsoupError, ValueError):
    """An argument has a value that cannot be used."""


class InputTypeError(JsoupError, TypeError):
    """An argument is of the wrong type."""


class MissingExtraError(JsoupError, ImportError):
    """A feature needs a library that comes with one of the package's extras."""

    @classmethod
    def of(cls, feature: str, library: str, extra: str) -> "MissingExtraError":
        return cls(f"{feature} needs {library}, which comes with the extra jsoup_nb[{extra}].")


def optional_library(module: str, feature: str, extra: str) -> Any:
    try:
        return import_module(module)
    except ImportError as error:
        raise MissingExtraError.of(feature, module.partition(".")[0], extra) from error


def require_str(value: str, what: str) -> str:
    if not isinstance(value, str):
        raise InputTypeError(f"{what} must be a str, not {type(value).__name__}.")
    return value


def warn(message: str, category: type[Warning] = UserWarning) -> None:
    """Warn at the user's own line, however many of our calls lie between."""
    level = 1
    frame: FrameType | None = sys._getframe()
    while frame and frame.f_globals.get("__name__", "").partition(".")[0] in (__package__, "functools"):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, category, stacklevel=level)
