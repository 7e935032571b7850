"""Django, Jinja, Twig, Nunjucks and Liquid: `{{ value }}`, `{% statement %}` and `{# comment #}`."""

import re

from jsoup_nb.checking.templates.delimiters import Delimited, Delimiters
from jsoup_nb.checking.templates.outline import Outline
from jsoup_nb.checking.templates.template import BlockKind
from jsoup_nb.names import names

_CLOSERS = {"{{": "}}", "{%": "%}", "{#": "#}"}
_STATEMENT = re.compile(r"[-+~]?\s*(\w*)(.*)", re.DOTALL)
_END = re.compile(r"\{%[-+~]?\s*end_?(\w+)")
# Code that a template writes for another template
_SPELT_OUT = re.compile(r"\{%\s*templatetag open\w+\s*%\}.*?%\}", re.DOTALL)
_STYLE_RULE = re.compile(r"[a-zA-Z][-\w .,:>#]{0,200}\{(?![{%])")  # as in @media print{#menu{display:none}}
_FRONT_MATTER = re.compile(r"(---|\+\+\+)\n(?:.*\n)*?\1(?=\n|\Z)")
_LOOPS = names("for tablerow asyncEach asyncAll while")
_STAY_IN_PLACE = names(
    """apply autoescape block blocktrans blocktranslate cache compress filter language localize localtime raw
    sandbox spaceless timezone trans verbatim with"""
)
_ALWAYS_ENDED = names("block blocktrans call case comment filter for if macro raw unless verbatim with")
_SILENT = names("assign break continue do extends from import load set use #")
_NO_MARKUP = names("codeblock comment doc highlight javascript schema style stylesheet")


def front_matter_end(source: str) -> int:
    """Site generators keep a page's settings at its start."""
    return found.end() if (found := _FRONT_MATTER.match(source)) else 0


def read_jinja(outline: Outline, source: str) -> None:
    """`source` is the outline's, or that with some of it already masked."""
    ended = set(_END.findall(source))
    delimiters = Delimiters(source, _CLOSERS, expressions=("{{", "{%"))
    if settings_end := front_matter_end(source):
        outline.silent(0, settings_end)
        delimiters.at = settings_end
    for found in delimiters:
        outline.is_matched &= found.is_whole
        if found.opener == "{#" and "\n" in found.inside and _STYLE_RULE.match(found.inside):
            delimiters.at = found.start + 2
        elif found.opener == "{#":
            outline.silent(found.start, found.end)
        elif found.opener == "{{":
            outline.code(found.start, found.end, prints=True)
        else:
            name, rest = _STATEMENT.match(found.inside).groups()  # type: ignore[union-attr]
            if name == "templatetag" and (inner := _SPELT_OUT.match(source, found.start, found.start + 2000)):
                outline.code(found.start, inner.end(), prints=True)
                delimiters.at = inner.end()
                continue
            if name in ended and name in _NO_MARKUP | {"raw", "verbatim"}:
                end = re.compile(rf"\{{%[-+~]?\s*end{name}\b[^%]*%\}}").search(source, found.end)
                if end is None:
                    ended.remove(name)
                elif name in _NO_MARKUP:
                    outline.silent(found.start, end.end())
                    delimiters.at = end.end()
                    continue
                else:
                    delimiters.at = end.start()
            _statement(outline, found, name, rest.rstrip("-+~").strip(), name in ended)


def _statement(outline: Outline, found: Delimited, name: str, rest: str, has_end: bool) -> None:
    is_branch = name in ("else", "elif", "elsif", "elseif", "empty", "when", "plural", "pluralize")
    is_logic = is_branch or name.startswith(("if", "end")) or name in _LOOPS | _SILENT | {"unless", "case", "with"}
    outline.code(found.start, found.end, prints=not is_logic)
    block = outline.block
    if name.startswith("end"):
        outline.end(name[3:].removeprefix("_"))
    elif name in ("plural", "pluralize") and block:
        block.branches[0].condition = "count == 1"
        outline.otherwise()
    elif name in ("case", "switch") and has_end:
        outline.begin_switch(name, rest)
    elif name in ("when", "case", "default"):
        outline.case(rest)
    elif is_branch:
        outline.otherwise(rest if name.endswith("if") else "")
    elif name == "extends":
        outline.extends = True
    elif name in ("break", "continue"):
        outline.may_stop()
    elif has_end and not (name == "set" and "=" in rest):
        outline.begin(name, *_block(name, rest, outline.extends))
    elif name in _ALWAYS_ENDED:
        outline.is_matched = False


def _block(name: str, rest: str, extends: bool) -> tuple[BlockKind, str]:
    if name in _LOOPS:
        return BlockKind.LOOP, f"{name} {rest}"
    if name.startswith("if") or name == "unless":
        return BlockKind.CHOICE, {"if": rest, "unless": f"not ({rest})"}.get(name, f"{name} {rest}")
    stays = name in _STAY_IN_PLACE and not (name == "block" and extends)
    return BlockKind.PLAIN if stays else BlockKind.WRAPPER, ""
