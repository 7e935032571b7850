"""The facts on where a second parse first leaves the tree that was serialised."""

from enum import Enum, auto
from typing import NamedTuple

from jsoup_nb.comparing.round_trips.saving import SavedPiece
from jsoup_nb.tracing.changes import NONE


class Cause(Enum):
    # What markup, as the serialiser writes it, cannot express
    LEADING_NEWLINE = auto()
    CARRIAGE_RETURN = auto()
    NULL_CHARACTER = auto()
    SPACE_IN_ATTRIBUTE = auto()
    EMPTY_TEXT = auto()
    ADJACENT_TEXT = auto()
    END_TAG_IN_RAW_TEXT = auto()
    ESCAPED_IN_RAW_TEXT = auto()
    NOSCRIPT_IN_TEMPLATE = auto()
    RAW_TEXT_AS_MARKUP = auto()
    MARKUP_IN_RAW_TEXT = auto()
    PLAINTEXT = auto()
    UNENDED_SCRIPT = auto()
    VOID_WITH_CHILDREN = auto()
    ENDED_EARLY = auto()
    SPLIT_CDATA = auto()
    CDATA_IN_HTML = auto()
    DOCTYPE_IDENTIFIERS = auto()
    NAME_CASE = auto()
    UNREADABLE_NAME = auto()
    NAMESPACE = auto()
    SHADOW_ROOT_AS_TEMPLATE = auto()
    TEMPLATE_AS_SHADOW_ROOT = auto()
    # What a rule of the tree builder did
    IGNORED = auto()
    CLOSED_EARLY = auto()
    LEFT_OPEN = auto()
    FOSTERED = auto()
    BACK_IN_HEAD = auto()
    UNNESTED = auto()
    ADDED = auto()
    RENAMED = auto()
    SELECTED_CONTENT = auto()


class Departure(NamedTuple):
    cause: Cause
    piece: SavedPiece | None  # the part of the first tree that did not come back
    step: int = NONE
    number: int = NONE  # the node of the second parse that is concerned
    name: str = ""  # the tag name or attribute name that is concerned
