"""The insertion modes (#the-insertion-mode). Each is a table from tokens to rules, filled in by `rules/`."""

from collections.abc import Callable
from typing import Any, TypeVar

from jsoup_nb.parser import tokens
from jsoup_nb.parser.citation import Citation, cite
from jsoup_nb.parser.tokens import Token

# A rule takes the builder and a token. It returns a token if that is to be processed (again) next.
Again = Token | None
Rule = Callable[[Any, Any], Again]
Function = TypeVar("Function", bound=Callable[..., Any])

# Keys of a table, beside those of tokens.
WHITESPACE = "#whitespace"
OTHER_START_TAG = "#start-tag"
OTHER_END_TAG = "#end-tag"
ANYTHING_ELSE = "#anything-else"

PHASES: dict[Callable[..., Any], Citation] = {}


class Rules(dict[str, Rule]):
    def __missing__(self, key: str) -> Rule:
        if key == tokens.NULL:
            return self[tokens.TEXT]
        general = OTHER_END_TAG if key[0] == "/" else ANYTHING_ELSE if key[0] == "#" else OTHER_START_TAG
        rule = self.get(general) or self[ANYTHING_ELSE]
        if len(self) < 1000 and len(key) < 30:  # remembered, but tables outlive a parse and must stay small
            self[key] = rule
        return rule


class Mode:
    """Each method is a decorator that files a rule and returns it unchanged."""

    def __init__(self, name: str, anchor: str) -> None:
        self.name = name
        self.anchor = anchor
        self.rules = Rules()
        MODES.append(self)

    def on(self, *keys: str) -> Callable[[Function], Function]:
        def register(rule: Function) -> Function:
            self.rules.update(dict.fromkeys(keys, rule))
            return rule

        return register

    def start_tag(self, *names: str) -> Callable[[Function], Function]:
        return self.on(*names)

    def end_tag(self, *names: str) -> Callable[[Function], Function]:
        return self.on(*(f"/{name}" for name in names))


def on(key: str, *modes: Mode) -> Callable[[Function], Function]:
    """File one rule in several modes."""

    def register(rule: Function) -> Function:
        for mode in modes:
            mode.on(key)(rule)
        return rule

    return register


def phase(name: str, anchor: str) -> Callable[[Function], Function]:
    """Name a part of an algorithm that no single mode owns. The builder runs it with `run`."""

    def register(function: Function) -> Function:
        PHASES[function] = cite(function, name, anchor)
        return function

    return register


MODES: list[Mode] = []

INITIAL = Mode("initial", "the-initial-insertion-mode")
BEFORE_HTML = Mode("before html", "the-before-html-insertion-mode")
BEFORE_HEAD = Mode("before head", "the-before-head-insertion-mode")
IN_HEAD = Mode("in head", "parsing-main-inhead")
IN_HEAD_NOSCRIPT = Mode("in head noscript", "parsing-main-inheadnoscript")
AFTER_HEAD = Mode("after head", "the-after-head-insertion-mode")
IN_BODY = Mode("in body", "parsing-main-inbody")
IN_TEXT = Mode("text", "parsing-main-incdata")
IN_TABLE = Mode("in table", "parsing-main-intable")
IN_TABLE_TEXT = Mode("in table text", "parsing-main-intabletext")
IN_CAPTION = Mode("in caption", "parsing-main-incaption")
IN_COLUMN_GROUP = Mode("in column group", "parsing-main-incolgroup")
IN_TABLE_BODY = Mode("in table body", "parsing-main-intbody")
IN_ROW = Mode("in row", "parsing-main-intr")
IN_CELL = Mode("in cell", "parsing-main-intd")
IN_TEMPLATE = Mode("in template", "parsing-main-intemplate")
AFTER_BODY = Mode("after body", "parsing-main-afterbody")
IN_FRAMESET = Mode("in frameset", "parsing-main-inframeset")
AFTER_FRAMESET = Mode("after frameset", "parsing-main-afterframeset")
AFTER_AFTER_BODY = Mode("after after body", "the-after-after-body-insertion-mode")
AFTER_AFTER_FRAMESET = Mode("after after frameset", "the-after-after-frameset-insertion-mode")

# Never the insertion mode: the dispatcher picks these rules whatever the mode is.
FOREIGN_CONTENT = Mode("foreign content", "parsing-main-inforeign")
