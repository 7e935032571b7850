"""Handlebars, Mustache and Go's templates, where all code is between `{{` and `}}`."""

import re

from jsoup_nb.checking.templates.delimiters import Delimiters
from jsoup_nb.checking.templates.outline import Outline
from jsoup_nb.checking.templates.template import BlockKind

_CLOSERS = {"{{": "}}", "{{{": "}}}", "{{!": "}}", "{{!--": "--}}", "{{~!": "}}", "{{/*": "}}", "{{- /*": "}}"}
_ACTION = re.compile(r"([#^/<$]?)([>*]?)\s*([^\s(]*)(.*)", re.DOTALL)
_NEW_DELIMITERS = re.compile(r"=\s*([^\s=]{1,9})\s+([^\s=]{1,9})\s*=")  # Mustache's {{=<% %>=}}
_GO_END = re.compile(r"\{\{-?\s*end\s*-?\}\}")
_GO_BLOCKS = {
    "if": BlockKind.CHOICE,
    "with": BlockKind.CHOICE,
    "range": BlockKind.LOOP,
    "define": BlockKind.WRAPPER,
    "block": BlockKind.PLAIN,
}


def read_handlebars(outline: Outline) -> None:
    is_go = bool(_GO_END.search(outline.source))
    delimiters = Delimiters(outline.source, _CLOSERS, expressions=("{{",))
    for found in delimiters:
        outline.is_matched &= found.is_whole or found.opener.endswith("!--")
        if chosen := _NEW_DELIMITERS.fullmatch(found.inside):
            delimiters.use({chosen[1]: chosen[2], f"{chosen[1]}!": chosen[2]})
        if chosen or found.opener.endswith(("!", "!--", "/*")):
            outline.silent(found.start, found.end)
            continue
        sign, second_sign, name, rest = _ACTION.match(found.inside.strip("~-").strip()).groups()  # type: ignore[union-attr]
        rest = rest.strip()
        if is_go:
            sign, name = "", sign + name
        is_logic = sign or name == "else" or (is_go and (name in _GO_BLOCKS or name == "end" or ":=" in rest))
        outline.code(found.start, found.end, prints=not is_logic)
        if (name, sign) in (("else", ""), ("", "^")):
            helper, _, subject = rest.partition(" ")
            outline.otherwise(rest and _condition(helper, subject))
        elif is_go and name == "end":
            outline.end("go")
        elif is_go and name in _GO_BLOCKS:
            has_condition = name in ("if", "with", "range")
            outline.begin("go", _GO_BLOCKS[name], _condition(name, rest) if has_condition else "")
        elif sign == "/":
            outline.end(name)
        elif (second_sign and sign) or sign in ("<", "$"):
            outline.begin(name, BlockKind.WRAPPER)
        elif sign:
            condition = _condition(name, rest)
            outline.begin(name, _kind(name, rest), f"not ({condition})" if sign == "^" else condition)


def _condition(helper: str, subject: str) -> str:
    if helper == "unless":
        return f"not ({subject})"
    return subject if helper in ("if", "with") else f"{helper} {subject}".strip()


def _kind(helper: str, subject: str) -> BlockKind:
    """A helper of the project's own may wrap its content in anything. Mustache's sections take no subject."""
    if helper in ("each", "foreach"):
        return BlockKind.LOOP
    return BlockKind.CHOICE if not subject or helper.startswith(("if", "unless", "with")) else BlockKind.WRAPPER
