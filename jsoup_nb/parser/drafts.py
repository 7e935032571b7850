"""The token being built.

A draft is a list that only grows: labels, each followed by the pieces of text read for it, as in
`[START_TAG, "a", ATTRIBUTE, "href", VALUE, "?x", "&", "y"]`. So any beginning of a draft is the token as it
stood at that moment.
"""

from collections.abc import Sequence
from enum import IntEnum, auto
from sys import intern

from jsoup_nb.parser.tokens import (
    CDataToken,
    Characters,
    CommentToken,
    Doctype,
    EndOfFile,
    EndTag,
    ProcessingInstructionToken,
    StartTag,
    Token,
)


class DraftPart(IntEnum):
    # One of these begins a draft.
    START_TAG = auto()
    END_TAG = auto()
    CHARACTERS = auto()
    CDATA = auto()
    COMMENT = auto()
    INSTRUCTION = auto()
    DOCTYPE = auto()
    END_OF_FILE = auto()
    # These follow.
    ATTRIBUTE = auto()
    VALUE = auto()
    SELF_CLOSING = auto()
    DATA = auto()
    NAME = auto()
    PUBLIC_ID = auto()
    SYSTEM_ID = auto()
    INTERNAL_SUBSET = auto()
    FORCE_QUIRKS = auto()


Draft = list[DraftPart | str]


def token_from(draft: Sequence[DraftPart | str], start: int, end: int) -> Token:
    (kind, text), *fields = _joined(draft)
    match kind:
        case DraftPart.START_TAG:
            return StartTag(intern(text), _attributes(fields), draft[-1] is DraftPart.SELF_CLOSING, start, end)
        case DraftPart.END_TAG:
            return EndTag(text, start, end)
        case DraftPart.CHARACTERS:
            return Characters(text, start, end)
        case DraftPart.COMMENT:
            return CommentToken(text, start, end)
        case DraftPart.INSTRUCTION:
            return ProcessingInstructionToken(text, dict(fields).get(DraftPart.DATA, ""), start, end)
        case DraftPart.DOCTYPE:
            written = dict(fields)
            name, public_id, system_id = map(
                written.get, (DraftPart.NAME, DraftPart.PUBLIC_ID, DraftPart.SYSTEM_ID)
            )
            subset = written.get(DraftPart.INTERNAL_SUBSET)
            return Doctype(name, public_id, system_id, DraftPart.FORCE_QUIRKS in written, start, end, subset)
        case DraftPart.CDATA:
            return CDataToken(text, start, end)
    return EndOfFile(start, end)


def _joined(draft: Sequence[DraftPart | str]) -> list[tuple[DraftPart, str]]:
    fields: list[tuple[DraftPart, str]] = []
    pieces: list[str] = []
    for item in reversed(draft):
        if isinstance(item, str):
            pieces.append(item)
        else:
            fields.append((item, pieces.pop() if len(pieces) == 1 else "".join(reversed(pieces))))
            pieces.clear()
    fields.reverse()
    return fields


def _attributes(fields: list[tuple[DraftPart, str]]) -> dict[str, str]:
    attributes: dict[str, str] = {}
    name = None
    for part, text in fields:
        if part is DraftPart.ATTRIBUTE:
            name = None if text in attributes else intern(text)  # of two with one name, the first wins
            if name is not None:
                attributes[name] = ""
        elif part is DraftPart.VALUE and name is not None:
            attributes[name] = text
    return attributes
