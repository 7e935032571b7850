"""What swallowed some source, which was read as part of something else."""

from enum import Enum, auto
from typing import NamedTuple

from jsoup_nb.dom.node import Node
from jsoup_nb.parser.tokens import Token


class ReadAs(Enum):
    TOKEN = auto()  # part of a tag, a comment or the like that began earlier
    UNFINISHED_TAG = auto()  # part of a tag that the input ends in, which makes no token
    TEXT = auto()


class Swallowing(NamedTuple):
    """`start` and `end` bound all that was read in that way."""

    read_as: ReadAs
    start: int
    end: int
    token: Token | None = None
    host: Node | None = None  # for text, the element that it went into
