"""What closed an element."""

from enum import Enum, auto
from typing import NamedTuple

from jsoup_nb.dom.node import Node
from jsoup_nb.parser.tokens import EndOfFile, EndTag, Token
from jsoup_nb.parser.tree.categories import OPTIONAL_END_IN_TEMPLATE
from jsoup_nb.strings import ascii_lower


class ClosedBy(Enum):
    OWN_END_TAG = auto()
    OTHER_END_TAG = auto()
    CONTENT = auto()  # a start tag or text that cannot be inside it
    END_OF_INPUT = auto()


class Closing(NamedTuple):
    element: Node
    token: Token
    slash_was_ignored: bool = False  # its start tag ends with `/>`, and yet it was left open

    @property
    def by(self) -> ClosedBy:
        if not isinstance(self.token, EndTag):
            return ClosedBy.END_OF_INPUT if isinstance(self.token, EndOfFile) else ClosedBy.CONTENT
        name = self.element.node_name if self.element._xml else ascii_lower(self.element.node_name)
        return ClosedBy.OWN_END_TAG if self.token.name == name else ClosedBy.OTHER_END_TAG

    @property
    def end_tag_is_optional(self) -> bool:
        return self.element.node_name in OPTIONAL_END_IN_TEMPLATE and not self.element._xml
