"""Go's templates, which Hugo uses too."""

import re

from jsoup_nb.checking.templates.conditions import Operators
from jsoup_nb.checking.templates.delimiters import STRING, Delimiter, Stretches
from jsoup_nb.checking.templates.language import Language
from jsoup_nb.checking.templates.outline import Outline
from jsoup_nb.checking.templates.template import BlockKind

_DELIMITERS = (
    Delimiter("comment", r"\{\{(?:-\s)?/\*", r"\*/(?:\s-)?\}\}"),
    Delimiter("action", r"\{\{", r"\}\}", f"{STRING}|`[^`]*`"),
)
_ACTION = re.compile(r"(else\s+)?(\w*)(.*)", re.DOTALL)
_ASSIGNED = re.compile(r"\$(\w+)(?=(?:\s*,\s*\$\w+)?\s*:?=)")
_BLOCKS = {
    "if": BlockKind.CHOICE,
    "with": BlockKind.CHOICE,
    "range": BlockKind.LOOP,
    "define": BlockKind.WRAPPER,
    "block": BlockKind.PLAIN,
}


def _read(outline: Outline) -> None:
    for found in Stretches(outline.source, outline.start, *_DELIMITERS):
        outline.is_matched &= found.is_whole or "`" in found.inside
        if found.kind == "comment":
            outline.silent(found.start, found.end)
            continue
        is_chained, word, rest = _ACTION.match(action := found.inside.strip("-").strip()).groups()  # type: ignore[union-attr]
        outline.assigned.update(assigned := _ASSIGNED.findall(action))
        is_logic = assigned or word in _BLOCKS or word in ("else", "end", "break", "continue")
        outline.code(found.start, found.end, prints=not is_logic)
        if is_chained or word == "else":
            outline.otherwise(rest.strip())
        elif word == "end":
            outline.end("go")
        elif word in ("break", "continue"):
            outline.jump("break")
        elif word in _BLOCKS:
            outline.begin("go", _BLOCKS[word], {"if": rest, "with": rest, "range": action}.get(word, "").strip())


LANGUAGE = Language(
    "go",
    "handlebars",
    "gohtml gotmpl",
    _read,
    sign=r"""\{\{-?\s*(?:\.[A-Z]|\$\w*[\s.]|/\*|end\s*-?\}\}|(?:template|define|partial)\s")""",
    includes=r"^\{\{-?\s*(?:template|partial)",
    operators=Operators(()),
    loops_set_scope=True,
    statements_print=True,
)
