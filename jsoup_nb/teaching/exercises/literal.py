"""Reads a guess that is written as markup. Nothing is repaired, as the repairs are what is being asked."""

import re
from dataclasses import replace

from jsoup_nb.names import VOID_ELEMENTS
from jsoup_nb.strings import ascii_lower, excerpt
from jsoup_nb.teaching.exercises.lines import (
    END_TAG,
    OTHER_TAG,
    START_TAG,
    AnswerLine,
    UnreadableError,
    attributes_in,
    code,
    decoded,
    other_line,
)

_TAG = re.compile("|".join(f"(?:{tag.pattern})" for tag in (START_TAG, END_TAG, OTHER_TAG)), re.DOTALL)
_END_OF_CODE = {name: re.compile(rf"</{name}\s*+>|\Z", re.IGNORECASE) for name in ("script", "style")}


def read_markup(text: str, first_line: int = 1) -> list[AnswerLine]:
    lines: list[AnswerLine] = []
    opened: list[tuple[str, int]] = []

    def line_at(offset: int) -> int:
        return first_line + text.count("\n", 0, offset)

    at = 0
    while found := _TAG.search(text, at):
        lines.append(AnswerLine(len(opened), "text", decoded(text[at : found.start()])))
        at = found.end()
        if tag := START_TAG.fullmatch(found[0]):
            name, rest = ascii_lower(tag[1]), tag[2]
            attributes = {key: decoded(value) for key, value in attributes_in(rest.removesuffix("/")).items()}
            lines.append(AnswerLine(len(opened), "element", name, attributes))
            if name not in VOID_ELEMENTS and not rest.endswith("/"):
                opened.append((name, found.start()))
                if name in _END_OF_CODE and (end := _END_OF_CODE[name].search(text, at)):
                    lines.append(AnswerLine(len(opened), "text", text[at : end.start()]))
                    at = end.start()
        elif tag := OTHER_TAG.fullmatch(found[0]):
            lines.append(other_line(len(opened), tag))
        elif (name := ascii_lower(found[0][2:-1].strip())) not in VOID_ELEMENTS:
            if not opened or opened[-1][0] != name:
                raise UnreadableError(line_at(found.start()), _mismatch(name, [each for each, _ in opened]))
            opened.pop()
    if opened:
        name, start = opened[-1]
        problem = f"{_tag(name)} is never closed. Close every tag, or write an outline, with one node a line."
        raise UnreadableError(line_at(start), problem)
    return [replace(line, is_literal=True) for line in (*lines, AnswerLine(0, "text", decoded(text[at:])))]


def _mismatch(name: str, opened: list[str]) -> str:
    found = f"comes while {_tag(opened[-1])} is still open" if name in opened else "has nothing to close"
    return f"{_tag('/' + name)} {found}. A guess is not repaired, so its tags must pair up."


def _tag(name: str) -> str:
    return code(f"<{excerpt(name)}>")
