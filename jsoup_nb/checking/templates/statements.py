"""The languages of `{{ value }}` and `{% statement %}`. Their delimiters differ more than their statements do."""

import re

from jsoup_nb.checking.templates.delimiters import Delimiter, Stretch, Stretches
from jsoup_nb.checking.templates.outline import Outline
from jsoup_nb.checking.templates.template import BlockKind
from jsoup_nb.names import names

_STATEMENT = re.compile(r"[-+~]?\s*(\w*)(.*)", re.DOTALL)
_END = re.compile(r"\{%[-+~]?\s*end_?(\w+)")
# Code that a template writes for another template
_SPELT_OUT = re.compile(r"\{%\s*templatetag open\w+\s*%\}.*?%\}", re.DOTALL)
_ASSIGNED = re.compile(r"\b(?:as|set|capture|increment|decrement)\s+(\w+)|(\w+)\s*=(?!=)")
_ESCAPES = re.compile(r"\b(?:e|escape|force_?escape|striptags|escapejs|markdown\w*)\b")
_ASSIGN = names("assign capture decrement increment liquid set with")
_BRANCHES = names("else elif elsif elseif empty when plural pluralize")
_LOOPS = names("for asyncEach asyncAll while")
_STAY_IN_PLACE = names(
    """apply autoescape block blocktrans blocktranslate cache compress filter language localize localtime raw
    sandbox spaceless timezone trans verbatim with"""
)
_ALWAYS_ENDED = names("block blocktrans call case comment filter for if macro raw unless verbatim with")
_SILENT = _BRANCHES | _LOOPS | names("assign break case continue do extends from import load set unless use with")
_NO_MARKUP = names("codeblock comment doc highlight javascript schema style stylesheet")


def _statement_in(found: Stretch) -> tuple[str, str]:
    """Its name, and all that follows the name."""
    name, rest = _STATEMENT.match(found.inside).groups()  # type: ignore[union-attr]
    return name, rest.rstrip("-+~").strip()


def read_statements(outline: Outline, *delimiters: Delimiter, source: str = "") -> None:
    """`source` is the outline's, with some of it already masked."""
    source = source or outline.source
    ended, extends = set(_END.findall(source)), False
    stretches = Stretches(source, outline.start, *delimiters)
    for found in stretches:
        outline.is_matched &= found.is_whole
        name, rest = _statement_in(found) if found.kind == "statement" else ("", "")
        is_verbatim = name in ended and (name in _NO_MARKUP or name in ("raw", "verbatim"))
        nests = name == "comment" and outline.language.nests_comments
        end = _end_of(name, stretches, nests) if is_verbatim else None
        if found.kind == "value":
            outline.code(found.start, found.end, prints=True)
        elif not name:
            outline.silent(found.start, found.end)
        elif name == "templatetag" and (inner := _SPELT_OUT.match(source, found.start, found.start + 2000)):
            stretches.at = inner.end()
            outline.code(found.start, inner.end(), prints=True)
        elif end and name in _NO_MARKUP:
            stretches.at = end.end()
            outline.silent(found.start, end.end())
        else:
            stretches.at = end.start() if end else found.end
            outline.code(found.start, found.end, prints=name not in _SILENT and not name.startswith(("if", "end")))
            outline.codes[-1].statement = name, rest
            extends |= name == "extends"
            if name in _ASSIGN or " as " in rest:  # elsewhere, `a=b` is an argument
                outline.assigned.update(map("".join, _ASSIGNED.findall(f"{name} {rest}")))
            # What is captured with no tag in it may be an address or the like, and be escaped later.
            is_capture = name == "capture" or (name == "set" and "=" not in rest)
            if is_capture and (end := stretches.find(r"<|\{%[-+~]?\s*end(?:capture|set)")) and end[0] != "<":
                outline.begin(name, BlockKind.SCRIPT)
            else:
                _statement(outline, name, rest, name in ended, extends)


def _end_of(name: str, stretches: Stretches, nests: bool) -> re.Match[str] | None:
    """It moves `stretches` on as it looks, so the caller says where to go on from."""
    depth = 1
    while depth and (found := stretches.find(rf"\{{%[-+~]?\s*(end){'?' * nests}{name}\b[^%]*%\}}")):
        depth, stretches.at = depth + (-1 if found[1] else 1), found.end()
    return None if depth else found


def _statement(outline: Outline, name: str, rest: str, has_end: bool, extends: bool) -> None:
    if name.startswith("end"):
        outline.end(name[3:].removeprefix("_"))
    elif name in ("plural", "pluralize") and (block := outline.block):
        block.branches[0].condition = "count == 1"
        outline.otherwise()
    elif name in ("case", "switch") and has_end:
        outline.begin_switch(name, rest)
    elif name in ("when", "case", "default"):
        outline.case(rest)
    elif name in _BRANCHES:
        outline.otherwise(rest if name.endswith("if") else "")
    elif name == "break" or name == "continue":
        outline.jump("break")
    elif not has_end or (name == "set" and "=" in rest.partition("|")[0]):
        outline.is_matched &= name not in _ALWAYS_ENDED
    elif name in _LOOPS:
        outline.begin(name, BlockKind.LOOP, f"{name} {rest}")
    elif name in ("if", "unless"):
        outline.begin(name, BlockKind.CHOICE, rest, is_negated=name == "unless")
    elif name in ("ifchanged", "ifequal", "ifnotequal"):
        outline.begin(name, BlockKind.CHOICE, f"{name} {rest}")
    elif name in ("filter", "apply") and _ESCAPES.search(rest):
        outline.begin(name, BlockKind.SCRIPT)
    else:
        stays = name in _STAY_IN_PLACE and not (name == "block" and extends)
        outline.begin(name, BlockKind.PLAIN if stays else BlockKind.WRAPPER)
