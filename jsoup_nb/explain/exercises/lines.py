"""A guess as it was read, a line for each node, and the tags and attributes that both ways of writing one share."""

import re
from dataclasses import dataclass, field
from html import unescape
from typing import Literal

from jsoup_nb.exceptions import InputError
from jsoup_nb.strings import ascii_lower

Kind = Literal["element", "text", "comment", "doctype", "instruction"]

NAME = r"[A-Za-z][^\s<>/=\"'“”‘’]*+"
_VALUE = r""""[^"]*+"|'[^']*+'|[“”„][^“”"]*+[“”"]|[‘’][^‘’']*+[‘’']"""
START_TAG = re.compile(rf"<({NAME})((?:=\s*+(?:{_VALUE})|[^<>])*+)>")
END_TAG = re.compile(rf"</({NAME})\s*+>")
OTHER_TAG = re.compile(
    r"<!--(?>(?P<comment>.*?)(?:-->|\Z))|<!(?i:doctype)(?P<doctype>[^<>]*+)>|<\?(?>([^>]*+)(?:>|\Z))", re.DOTALL
)
_ATTRIBUTE = re.compile(rf"([^\s=/]++)(?:\s*+=\s*+(?:({_VALUE})|(\S*+)))?")
_REFERENCE = re.compile(r"&#?\w{1,32};")


@dataclass
class Line:
    depth: int
    kind: Kind
    data: str  # of an element, its name
    attributes: dict[str, str] = field(default_factory=dict)


class UnreadableError(InputError):
    """Its message has code between backticks."""

    def __init__(self, line: int, problem: str) -> None:
        super().__init__(f"Line {line} cannot be read: {problem}")
        self.line = line


def attributes_in(text: str) -> dict[str, str]:
    return {ascii_lower(name): quoted[1:-1] or bare for name, quoted, bare in _ATTRIBUTE.findall(text)}


def other_line(depth: int, tag: re.Match[str]) -> Line:
    if tag["comment"] is not None:
        return Line(depth, "comment", tag["comment"])
    if tag["doctype"] is not None:
        return Line(depth, "doctype", next(iter(ascii_lower(tag["doctype"]).split()), ""))
    return Line(depth, "instruction", tag[3].removesuffix("?"))


def decoded(text: str) -> str:
    """Only whole references count: to complete one that lacks its semicolon would be a repair."""
    return _REFERENCE.sub(lambda reference: unescape(reference[0]), text)


def code(text: str) -> str:
    return "`{}`".format(text.replace("`", "'"))
