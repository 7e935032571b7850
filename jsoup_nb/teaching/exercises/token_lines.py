"""Reads a list of tokens as students type one."""

import re

from jsoup_nb.strings import ascii_lower
from jsoup_nb.teaching.exercises.lines import (
    END_TAG,
    ESCAPES,
    NAME,
    OTHER_TAG,
    START_TAG,
    VALUE,
    AnswerLine,
    UnreadableError,
    attributes_in,
    is_quoted,
    named_kind,
    other_line,
)

HOW_TO_WRITE = 'Write one token a line, such as `<p>`, `"Tea"`, `</p>` or `<!--a comment-->`.'

_MARGIN = re.compile(r"[\s\ufeff\u200b]*+(?:(?:[-*•]|\d{1,4}[.)])\s++)?")
_NAMED_TAG = re.compile(
    r"(?:(?P<end>end|clos(?:e|ing))|start|open(?:ing)?)(?:[ _-]?tag)?(?: token)?"
    r"(?:\s*+:\s*+|\s++|(?=\())(?P<tag>.+)",
    re.IGNORECASE,
)
_CALL = re.compile(r"(\w++)\s*+\((.*)\)")
_BARE_TAG = re.compile(rf"(/?)[\"']?({NAME})[\"']?,?(\s.*|)")
_END_OF_FILE = re.compile(r"eof|end[ -]?of[ -]?(?:the )?(?:file|input)(?: token)?", re.IGNORECASE)
_TOKEN = re.compile(rf"(?:{START_TAG.pattern}|{END_TAG.pattern}|{OTHER_TAG.pattern}|{VALUE})", re.DOTALL)
_BETWEEN = re.compile(r"[\s,;]*+")


def read_tokens(guess: str, names: set[str]) -> list[AnswerLine]:
    """A tag is an "element" line, whose name begins with a slash if it is an end tag.

    A word that stands alone is a text, unless it is one of `names`.
    """
    lines = []
    for number, row in enumerate(guess.splitlines(), 1):
        content = _MARGIN.sub("", row, count=1).rstrip()
        if content and not _END_OF_FILE.fullmatch(content):
            if (found := _tokens_in(content, names)) is None:
                raise UnreadableError(
                    number, f"it is not one token. If it is text, put it in quotes. {HOW_TO_WRITE}"
                )
            lines += found
    return [line for line in lines if line.kind != "text" or ESCAPES.sub("", line.data).strip()]


def _tokens_in(content: str, names: set[str]) -> list[AnswerLine] | None:
    if call := _CALL.fullmatch(content):  # StartTag(p)
        said = f"{call[1]} {call[2]}"
        content = said if _NAMED_TAG.fullmatch(said) or named_kind(said) else content
    if named := named_kind(content):
        return [named]
    if (tag := _NAMED_TAG.fullmatch(content)) and (line := _tag(tag["tag"].strip("<>"), bool(tag["end"]))):
        is_sure = "tag" in content[: tag.start("tag")].lower() or "<" in content or line.data.lstrip("/") in names
        if is_sure:
            return [line]
    if several := _several(content):
        return several
    if is_quoted(content):
        return [AnswerLine(0, "text", content[1:-1])]
    if (line := _tag(content, False)) and line.data.lstrip("/") in names and (" " not in content or "=" in content):
        return [line]
    return None if re.search(r"<[A-Za-z/!]|^[\"“]", content) else [AnswerLine(0, "text", content)]


def _several(content: str) -> list[AnswerLine] | None:
    """Tags, comments and quoted texts, which may share a line."""
    lines, at = [], 0
    while found := _TOKEN.match(content, at):
        if other := OTHER_TAG.fullmatch(found[0]):
            lines.append(other_line(0, other))
        elif found[0][0] != "<":
            lines.append(AnswerLine(0, "text", found[0][1:-1]))
        elif line := _tag(found[0][1:-1], False):
            lines.append(line)
        at = between.end() if (between := _BETWEEN.match(content, found.end())) else found.end()
    return lines if at == len(content) else None


def _tag(text: str, is_end: bool) -> AnswerLine | None:
    if not (found := _BARE_TAG.fullmatch(re.sub(r"(?<![^\s\"'])/$|^([\w-]++)/$", r"\1", text))):
        return None
    if is_end or found[1]:
        return AnswerLine(0, "element", f"/{ascii_lower(found[2])}")
    return AnswerLine(0, "element", ascii_lower(found[2]), attributes_in(found[3]))
