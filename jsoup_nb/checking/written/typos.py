"""What the reading notes where the source is not what its author meant. The rules make findings of these."""

from dataclasses import dataclass
from enum import Enum, auto

from jsoup_nb.checking.written.nodes import WrittenNode
from jsoup_nb.parser.tag_parts import WrittenAttribute


class TypoKind(Enum):
    # The outline of a tag
    NO_CLOSING_BRACKET = auto()
    CUT_OFF_TAG = auto()
    NO_OPENING_BRACKET = auto()
    DOUBLED_BRACKET = auto()
    BEFORE_THE_NAME = auto()
    IN_AN_END_TAG = auto()
    REMAINS_OF_A_TAG = auto()
    CLOSED_TOO_SOON = auto()
    START_FOR_END_TAG = auto()
    MISSPELT_START_TAG = auto()
    MISSPELT_DOCTYPE = auto()
    PARAGRAPH_AROUND_A_TAG = auto()
    # Attributes
    NO_SPACE = auto()
    NO_EQUALS = auto()
    STRAY_CHARACTER = auto()
    NEEDS_QUOTES = auto()
    UNCLOSED_QUOTE = auto()
    UNOPENED_QUOTE = auto()
    QUOTE_IN_VALUE = auto()
    CURLY_QUOTE = auto()
    # Text, comments and scripts
    BARE_LESS_THAN = auto()
    UNCLOSED_COMMENT = auto()
    COMMENT_IN_COMMENT = auto()
    COMMENT_OPENER = auto()
    COMMENT_IN_SCRIPT = auto()
    END_TAG_IN_STRING = auto()
    UNCLOSED_RAW_TEXT = auto()


@dataclass(eq=False, slots=True)
class Typo:
    """The source from `start` to `end` was meant to be `meant`."""

    kind: TypoKind
    start: int
    end: int
    meant: str
    node: WrittenNode  # the tag or comment concerned; for a typo in text, that stretch of the text
    attribute: WrittenAttribute | None = None
