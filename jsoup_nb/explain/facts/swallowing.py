"""What swallowed some source, which was read as part of something else."""

from enum import Enum, auto
from typing import NamedTuple

from jsoup_nb.dom.element import DATA_ELEMENTS, Element
from jsoup_nb.dom.node import Node
from jsoup_nb.names import HTML
from jsoup_nb.parser.tokens import Token

_HOLD_ONLY_TEXT = DATA_ELEMENTS | {"title", "textarea", "plaintext"}


class ReadAs(Enum):
    TOKEN = auto()  # part of a tag, a comment or the like that began earlier
    UNFINISHED_TAG = auto()  # part of a tag that the input ends in, which makes no token
    TEXT = auto()


class Swallowing(NamedTuple):
    """`start` and `end` bound all that was read in that way."""

    read_as: ReadAs
    start: int
    end: int
    token: Token | None
    host: Node  # the innermost element that was open there, or else the root

    @property
    def is_raw_text(self) -> bool:
        """Is it the content of an element in which tags are only text, such as a `<script>`?"""
        host, job = self.host, self.host._job
        if self.read_as is not ReadAs.TEXT or not isinstance(host, Element) or job is None or job.xml:
            return False
        is_off = host._name == "noscript" and job.scripting
        return host._namespace == HTML and (host._name in _HOLD_ONLY_TEXT or is_off)
