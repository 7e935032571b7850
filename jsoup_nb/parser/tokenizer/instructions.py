"""Processing instructions: `<?target data>` and `<?target data?>`."""

import re

from jsoup_nb.parser.drafts import DraftPart
from jsoup_nb.parser.tokenizer.codes import Error
from jsoup_nb.parser.tokenizer.comments import bogus_comment
from jsoup_nb.parser.tokenizer.machine import (
    EOF,
    LETTERS,
    REPLACEMENT,
    SPACE,
    Next,
    State,
    Tokenizer,
    run_until,
    state,
)

_TARGET = re.compile("[-a-zA-Z0-9_]*")
_DATA = run_until("?>")


def _as_comment(t: Tokenizer, error: Error, target: str = "") -> State:
    t.error(error)
    t.begin(DraftPart.COMMENT, "?" + target)
    return t.reconsume(bogus_comment)


@state("processing instruction open")
def instruction_open(t: Tokenizer) -> Next:
    """After `<?`, a letter or `_` begins the instruction's target; anything else makes a comment."""
    char = t.next_char()
    if char in LETTERS or char == "_":
        return t.reconsume(instruction_target)
    if char == EOF:
        return t.end_of_file(Error.EOF_IN_PROCESSING_INSTRUCTION)
    return _as_comment(t, Error.INVALID_FIRST_CHARACTER_OF_PROCESSING_INSTRUCTION_TARGET)


@state("processing instruction target")
def instruction_target(t: Tokenizer) -> Next:
    """The target is letters, digits, `-` and `_`; with any other character, or as `xml`, this is a comment."""
    target = t.take(_TARGET)
    char = t.next_char()
    if char == EOF:
        return t.end_of_file(Error.EOF_IN_PROCESSING_INSTRUCTION)
    if char not in SPACE and char not in ("?", ">"):
        return _as_comment(t, Error.INVALID_PROCESSING_INSTRUCTION_TARGET, target)
    if target.lower() in ("xml", "xml-stylesheet"):
        return _as_comment(t, Error.DISALLOWED_PROCESSING_INSTRUCTION_TARGET, target)
    t.begin(DraftPart.INSTRUCTION, target)
    return t.reconsume(after_instruction_target)


@state("after processing instruction target")
def after_instruction_target(t: Tokenizer) -> Next:
    """The spaces between the target and the data are skipped."""
    t.next_nonspace()
    t.draft.append(DraftPart.DATA)
    return t.reconsume(instruction_data)


@state("processing instruction data")
def instruction_data(t: Tokenizer) -> Next:
    """The data runs to the first `>`, with or without a `?` before it."""
    t.draft.append(t.take(_DATA).replace("\0", REPLACEMENT))  # as browsers do; no error is defined for it
    match t.next_char():
        case "?":
            return instruction_questionable
        case ">":
            return t.emit_draft()
    return t.end_of_file(Error.EOF_IN_PROCESSING_INSTRUCTION)


@state("processing instruction questionable")
def instruction_questionable(t: Tokenizer) -> Next:
    """A `?` is held back: before `>` it is part of the ending, and otherwise of the data."""
    char = t.next_char()
    if char == ">":
        return t.emit_draft()
    if char == EOF:
        return t.end_of_file(Error.EOF_IN_PROCESSING_INSTRUCTION)
    t.draft.append("?")
    return t.reconsume(instruction_data)
