"""The finished rule tables, one for each mode."""

from collections.abc import Callable

from jsoup_nb import strings
from jsoup_nb.parser.tokens import TEXT, Characters
from jsoup_nb.parser.tree.builder import TreeBuilder
from jsoup_nb.parser.tree.modes import ANYTHING_ELSE, MODES, WHITESPACE, Again, Mode, Rule, Rules
from jsoup_nb.parser.tree.rules import (  # noqa: F401 - importing them files their rules
    after_body,
    body,
    body_blocks,
    body_formatting,
    body_forms,
    body_inline,
    common,
    foreign_content,
    framesets,
    head,
    prologue,
    table_rows,
    tables,
    templates,
)


def rule_tables(wrap: Callable[[Mode, Rule], Rule] = lambda mode, rule: rule) -> dict[Mode, Rules]:
    """Every mode's table, with each rule passed through `wrap`."""
    finished = {}
    for mode in MODES:
        finished[mode] = rules = Rules({key: wrap(mode, rule) for key, rule in mode.rules.items()})
        if WHITESPACE in rules:
            rules[TEXT] = _whitespace_first(rules[WHITESPACE], rules[ANYTHING_ELSE])
    return finished


def _whitespace_first(for_whitespace: Rule, for_the_rest: Rule) -> Rule:
    """Differs: the standard takes text a character at a time; we cut a run where its rule changes."""

    def for_text(b: TreeBuilder, text: Characters) -> Again:
        blank = len(text.data) - len(text.data.lstrip(strings.WHITESPACE))
        if blank == len(text.data):
            return for_whitespace(b, text)
        if blank:
            b.token = text._piece(0, blank)
            for_whitespace(b, b.token)
            b.token = text = text._piece(blank, len(text.data))
        return for_the_rest(b, text)

    return for_text


TABLES = rule_tables()
