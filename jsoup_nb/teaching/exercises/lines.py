"""A guess as it was read, a line for each node, and the tags and attributes that both ways of writing one share."""

import re
from dataclasses import dataclass, field, replace
from html import unescape
from html.entities import html5
from typing import Literal
from unicodedata import normalize

from jsoup_nb.exceptions import InputError
from jsoup_nb.strings import ascii_lower, squeezed

Kind = Literal["element", "text", "comment", "doctype", "instruction"]

NAME = r"[A-Za-z][^\s<>/=\"'“”‘’]*+"
VALUE = r""""[^"]*+"|'[^']*+'|[“”„][^“”"]*+[“”"]|[‘’][^‘’']*+[‘’']"""
START_TAG = re.compile(rf"<({NAME})((?:=\s*+(?:{VALUE})|[^<>])*+)>")
END_TAG = re.compile(rf"</({NAME})\s*+>")
OTHER_TAG = re.compile(
    r"<!--(?>(?P<comment>.*?)(?:-->|\Z))|<!(?i:doctype)(?P<doctype>[^<>]*+)>|<\?(?>([^>]*+)(?:>|\Z))", re.DOTALL
)
_ATTRIBUTE = re.compile(rf"([^\s=/]++)(?:\s*+=\s*+(?:({VALUE})|(\S*+)))?")
REFERENCE = re.compile(r"&(?:#[0-9]{1,9}|#[xX][0-9a-fA-F]{1,8}|[A-Za-z0-9]{1,32});")
QUOTES = {'"': '"”“', "“": '”“"', "”": '”"', "„": '“”"', "'": "'’", "‘": "’‘'", "’": "’'"}
ESCAPES = re.compile(r"\\(?:[ntrf]|xa0|(?=[\"']))")
_STRAIGHT = str.maketrans("“”„‘’", '"""\'\'')
_NAMED_KIND = re.compile(
    r"(?:#?(?P<text>text|characters?|chars?|string)|#?(?P<comment>comment))(?: node| token)?"
    r"(?:\s*+[:=]\s*+|\s++)(?P<data>.+)"
    r"|[#!]?doctype(?: node| token)?(?:(?:\s*+:\s*+|\s++)(?P<name>\S++).*)?",
    re.IGNORECASE | re.DOTALL,
)


@dataclass
class AnswerLine:
    depth: int
    kind: Kind
    data: str  # of an element, its name
    attributes: dict[str, str] = field(default_factory=dict)
    is_literal: bool = False  # from a dump, or from markup whose references are already replaced


class UnreadableError(InputError):
    """Its message has code between backticks."""

    def __init__(self, line: int, problem: str) -> None:
        super().__init__(f"Line {line} cannot be read: {problem}")
        self.line = line


def with_texts_joined(lines: list[AnswerLine]) -> list[AnswerLine]:
    """Blank texts are dropped, and neighbouring ones become one."""
    joined: list[AnswerLine] = []
    for line in lines:
        if line.kind == "text" and not squeezed(ESCAPES.sub("", line.data)):
            continue
        if joined and joined[-1].kind == line.kind == "text" and joined[-1].depth == line.depth:
            joined[-1].data += line.data
        else:
            joined.append(replace(line))
    return joined


def attributes_in(text: str) -> dict[str, str]:
    return {ascii_lower(name): quoted[1:-1] or bare for name, quoted, bare in _ATTRIBUTE.findall(text)}


def other_line(depth: int, tag: re.Match[str]) -> AnswerLine:
    if tag["comment"] is not None:
        return AnswerLine(depth, "comment", tag["comment"])
    if tag["doctype"] is not None:
        return AnswerLine(depth, "doctype", next(iter(ascii_lower(tag["doctype"]).split()), ""))
    return AnswerLine(depth, "instruction", tag[3].removesuffix("?"))


def named_kind(content: str) -> AnswerLine | None:
    """A line that says what it is: `text "Tea"`, `comment: soon` or `DOCTYPE html`."""
    if not (found := _NAMED_KIND.fullmatch(content)):
        return None
    if found["data"] is None:
        return AnswerLine(0, "doctype", loosely(found["name"] or ""))
    if found["comment"] and (tag := OTHER_TAG.fullmatch(found["data"])):
        return other_line(0, tag)
    data = found["data"]
    return AnswerLine(0, "text" if found["text"] else "comment", data[1:-1] if is_quoted(data) else data)


def is_quoted(text: str) -> bool:
    return len(text) > 1 and text[-1] in QUOTES.get(text[0], "")


def loosely(text: str) -> str:
    """The text without white space, case, escapes and outer quotes, for lenient comparison."""
    return squeezed(ESCAPES.sub("", normalize("NFC", text))).translate(_STRAIGHT).strip("\"'").casefold()


def spelled_out(text: str, source: str) -> str:
    """A reference is a way to type a character, such as ©, unless it is the markup's own `&amp;` copied out."""

    def character(reference: re.Match[str]) -> str:
        value = unescape(reference[0])
        is_whole = reference[0][1] == "#" or reference[0][1:] in html5
        return value if is_whole and not (value.isascii() and reference[0] in source) else reference[0]

    return REFERENCE.sub(character, text)


def decoded(text: str) -> str:
    """Only whole references count: to complete one that lacks its semicolon would be a repair."""
    return REFERENCE.sub(lambda reference: unescape(reference[0]), text)


def code(text: str) -> str:
    return "`{}`".format(text.replace("`", "'"))
