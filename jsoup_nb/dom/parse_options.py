"""The keyword arguments of every function that parses, declared and described once."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import wraps
from typing import ParamSpec, TypedDict, TypeVar

from jsoup_nb.exceptions import InputError, InputTypeError, require_str
from jsoup_nb.limits import Limits
from jsoup_nb.parser.encoding import codec_for

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

HTML_ONLY = ("scripting", "shadow_roots")
_DEFAULT_LIMITS = Limits()

_DESCRIPTIONS = {
    "base_uri": "is the URL that relative links are resolved against",
    "encoding": "overrules what bytes declare, unless they have a byte order mark",
    "scripting": "reads `<noscript>` as raw text, as a browser that runs scripts does. Nothing is ever run",
    "max_errors": "is the most parse errors to keep",
    "limits": "is a `Limits`, for the size and depth past which input is refused",
    "shadow_roots": "makes a `<template shadowrootmode>` its parent's `shadow_root`, as when a page loads",
}


@dataclass(frozen=True, kw_only=True)
class ParseSettings:
    base_uri: str = ""
    encoding: str | None = None
    scripting: bool = False
    max_errors: int = 1000
    limits: Limits = _DEFAULT_LIMITS
    shadow_roots: bool = False

    def __post_init__(self) -> None:
        if not isinstance(self.max_errors, int) or self.max_errors < 0:
            raise InputError(f"max_errors must be a whole number, 0 or more, not {self.max_errors!r}.")
        if not isinstance(self.limits, Limits):
            raise InputTypeError(f"limits must be a Limits, not {type(self.limits).__name__}.")
        require_str(self.base_uri, "base_uri")
        if self.encoding is not None:
            codec_for(self.encoding)


class ParseOptions(TypedDict, total=False):
    """The same fields as keyword arguments, for type checkers."""

    base_uri: str
    encoding: str | None
    scripting: bool
    max_errors: int
    limits: Limits
    shadow_roots: bool


def takes_options(
    *, without: tuple[str, ...] = (), inherited: bool = False
) -> Callable[[Callable[Arguments, Result]], Callable[Arguments, Result]]:
    """Spell out a function's `**options` in its signature, and in its docstring before the first example.

    `inherited` options default to None, which keeps the setting of the parser or document that was passed.
    """
    options = [
        inspect.Parameter(
            each.name,
            inspect.Parameter.KEYWORD_ONLY,
            default=None if inherited else each.default,
            annotation=f"{str(each.type).removesuffix(' | None')} | None" if inherited else each.type,
        )
        for each in fields(ParseSettings)
        if each.name not in without
    ]
    described = "".join(f"- `{option.name}` {_DESCRIPTIONS[option.name]}.\n" for option in options)

    def decorate(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
        written = inspect.signature(function)
        signature = written.replace(parameters=[*list(written.parameters.values())[:-1], *options])

        @wraps(function)
        def checked(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Result:
            if unknown := keywords.keys() - signature.parameters.keys():
                raise TypeError(f"{function.__qualname__}() got an unexpected keyword argument {min(unknown)!r}")
            return function(*arguments, **keywords)

        text, prompt, examples = (inspect.getdoc(function) or "").partition(">>>")
        checked.__doc__ = f"{text.rstrip()}\n\n{described}\n{prompt}{examples}".rstrip()
        checked.__signature__ = signature  # type: ignore[attr-defined]
        return checked

    return decorate
