"""Handlebars, where all code is between `{{` and `}}`."""

import re

from jsoup_nb.checking.templates.conditions import Operators
from jsoup_nb.checking.templates.delimiters import STRING, Delimiter, Stretches
from jsoup_nb.checking.templates.language import Language
from jsoup_nb.checking.templates.outline import Outline
from jsoup_nb.checking.templates.template import BlockKind

_DELIMITERS = (
    Delimiter("text", r"(?<!\\)\\\{\{", ""),
    Delimiter("comment", r"\{\{~?!--", r"--~?\}\}"),
    Delimiter("comment", r"\{\{~?!", r"\}\}"),
    Delimiter("raw", r"\{\{\{\{", r"\}\}\}\}"),
    Delimiter("value", r"\{\{~?\{", r"\}~?\}\}"),
    Delimiter("action", r"\{\{", r"\}\}", STRING),
)
_ACTION = re.compile(r"([#^/<$]?)([>*]?)\s*([^\s(]*)(.*)", re.DOTALL)
_NEW_DELIMITERS = re.compile(r"=\s*([^\s=]{1,9})\s+([^\s=]{1,9})\s*=")  # Mustache's {{=<% %>=}}
_CHOICES = ("if", "unless", "with")


def _read(outline: Outline) -> None:
    stretches = Stretches(outline.source, outline.start, *_DELIMITERS)
    for found in stretches:
        outline.is_matched &= found.is_whole
        if chosen := _NEW_DELIMITERS.fullmatch(found.inside):
            opener, closer = map(re.escape, chosen.groups())
            stretches.use(Delimiter("comment", f"{opener}!", closer), Delimiter("action", opener, closer))
        if chosen or found.kind == "comment":
            outline.silent(found.start, found.end)
        elif found.kind == "action":
            sign, second_sign, name, rest = _ACTION.match(found.inside.strip("~").strip()).groups()  # type: ignore[union-attr]
            outline.code(found.start, found.end, prints=not sign and name != "else")
            _action(outline, sign + second_sign, name, rest.strip())
        else:
            outline.code(found.start, found.end, prints=True)
            if found.kind == "raw" and not found.inside.startswith("/") and (end := stretches.find(r"\{\{\{\{/")):
                stretches.at = end.start()


def _action(outline: Outline, sign: str, name: str, rest: str) -> None:
    if (name, sign) in (("else", ""), ("", "^")):
        helper, _, subject = rest.partition(" ")
        outline.otherwise(subject if helper in _CHOICES else rest, is_negated=helper == "unless")
    elif sign == "/":
        outline.end(name)
    elif sign == "#" and name in ("each", "each-in", "foreach"):
        outline.begin(name, BlockKind.LOOP, f"{name} {rest}")
    elif sign in ("#", "^") and (name in _CHOICES or not rest):  # a section of Mustache takes no subject
        outline.begin(name, BlockKind.CHOICE, rest or name, is_negated=(sign == "^") != (name == "unless"))
    elif sign.startswith(tuple("#^<$")):  # a helper of the project's own may wrap its content in anything
        outline.begin(name, BlockKind.WRAPPER)


LANGUAGE = Language(
    "handlebars",
    "handlebars",
    "hbs handlebars",
    _read,
    includes=r"^\{\{~?>",
    operators=Operators(()),
    loop_variables="@first @last @index @key",
    loops_set_scope=True,
)
