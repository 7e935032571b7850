"""The inside of a tag, from the end of its name to its `>`."""

import re

from jsoup_nb.parser.drafts import DraftPart
from jsoup_nb.parser.tokenizer.codes import Error
from jsoup_nb.parser.tokenizer.machine import EOF, SPACE, Next, State, Tokenizer, run_until, state
from jsoup_nb.parser.tokenizer.references import begin_reference
from jsoup_nb.strings import ascii_lower

_NAME = run_until("\t\n\f />=\0\"'<")
_DOUBLE_QUOTED = run_until('"&\0')
_SINGLE_QUOTED = run_until("'&\0")
_UNQUOTED = run_until("\t\n\f >&\0\"'<=`")


def after_name(t: Tokenizer, char: str) -> Next:
    """Where a space, `/`, `>` or the end of the input leads when it follows a name or a value."""
    if char == ">":
        return _emit_tag(t)
    if char == "/":
        return self_closing_start_tag
    if char == EOF:
        return t.end_of_file(Error.EOF_IN_TAG)
    return before_attribute_name


def _emit_tag(t: Tokenizer) -> State:
    if t.draft[0] is DraftPart.END_TAG:
        if t.attribute_names:
            t.error(Error.END_TAG_WITH_ATTRIBUTES)
        if t.draft[-1] is DraftPart.SELF_CLOSING:
            t.error(Error.END_TAG_WITH_TRAILING_SOLIDUS)
    return t.emit_draft()


@state("before attribute name")
def before_attribute_name(t: Tokenizer) -> Next:
    """Spaces are skipped; whatever comes next begins an attribute's name, unless it ends the tag."""
    char = t.next_nonspace()
    if char in ("/", ">", EOF):
        return t.reconsume(after_attribute_name)
    t.draft.append(DraftPart.ATTRIBUTE)
    if char == "=":
        t.error(Error.UNEXPECTED_EQUALS_SIGN_BEFORE_ATTRIBUTE_NAME)
        t.draft.append(char)
        return attribute_name
    return t.reconsume(attribute_name)


@state("attribute name")
def attribute_name(t: Tokenizer) -> Next:
    """The attribute's name is put in lower case and runs up to an `=`, a space, a `/` or a `>`."""
    t.draft.append(ascii_lower(t.take(_NAME)))
    match char := t.next_char():
        case "\0":
            t.draft.append(t.replace_null())
            return attribute_name
        case '"' | "'" | "<":
            t.error(Error.UNEXPECTED_CHARACTER_IN_ATTRIBUTE_NAME)
            t.draft.append(char)
            return attribute_name
    _finish_attribute_name(t)
    return before_attribute_value if char == "=" else t.reconsume(after_attribute_name)


def _finish_attribute_name(t: Tokenizer) -> None:
    pieces = []
    for piece in reversed(t.draft):
        if not isinstance(piece, str):
            break
        pieces.append(piece)
    t.attribute_name = name = "".join(reversed(pieces))
    if name in t.attribute_names:
        t.error(Error.DUPLICATE_ATTRIBUTE)
    t.attribute_names.add(name)


@state("after attribute name")
def after_attribute_name(t: Tokenizer) -> Next:
    """An `=` may still come and bring a value; otherwise the tag ends or the next attribute begins."""
    char = t.next_nonspace()
    if char == "=":
        return before_attribute_value
    if char in ("/", ">", EOF):
        return after_name(t, char)
    t.draft.append(DraftPart.ATTRIBUTE)
    return t.reconsume(attribute_name)


@state("before attribute value")
def before_attribute_value(t: Tokenizer) -> Next:
    """The first character after the `=` tells whether the value has double quotes, single quotes or none."""
    t.draft.append(DraftPart.VALUE)
    match t.next_nonspace():
        case '"':
            return double_quoted_value
        case "'":
            return single_quoted_value
        case ">":
            t.error(Error.MISSING_ATTRIBUTE_VALUE)
            return _emit_tag(t)
    return t.reconsume(unquoted_value)


@state("attribute value (double-quoted)")
def double_quoted_value(t: Tokenizer) -> Next:
    """Everything up to the next `"` belongs to the value, even a `>`."""
    return _quoted_value(t, _DOUBLE_QUOTED, double_quoted_value)


@state("attribute value (single-quoted)")
def single_quoted_value(t: Tokenizer) -> Next:
    """Everything up to the next `'` belongs to the value, even a `>`."""
    return _quoted_value(t, _SINGLE_QUOTED, single_quoted_value)


def _quoted_value(t: Tokenizer, run: re.Pattern[str], this_state: State) -> Next:
    t.draft.append(t.take(run))
    match t.next_char():
        case '"' | "'":
            return after_quoted_value
        case "&":
            return begin_reference(t, return_to=this_state, in_attribute=True)
        case "\0":
            t.draft.append(t.replace_null())
            return this_state
    return t.end_of_file(Error.EOF_IN_TAG)


@state("attribute value (unquoted)")
def unquoted_value(t: Tokenizer) -> Next:
    """Without quotes, the value ends at the first space or `>`; a `/` is part of it."""
    t.draft.append(t.take(_UNQUOTED))
    match char := t.next_char():
        case "&":
            return begin_reference(t, return_to=unquoted_value, in_attribute=True)
        case "\0":
            t.draft.append(t.replace_null())
            return unquoted_value
        case '"' | "'" | "<" | "=" | "`":
            t.error(Error.UNEXPECTED_CHARACTER_IN_UNQUOTED_ATTRIBUTE_VALUE)
            t.draft.append(char)
            return unquoted_value
    return after_name(t, char)


@state("after attribute value (quoted)")
def after_quoted_value(t: Tokenizer) -> Next:
    """After the closing quote, a space must come before any further attribute."""
    char = t.next_char()
    if char in SPACE or char in ("/", ">", EOF):
        return after_name(t, char)
    t.error(Error.MISSING_WHITESPACE_BETWEEN_ATTRIBUTES)
    return t.reconsume(before_attribute_name)


@state("self-closing start tag")
def self_closing_start_tag(t: Tokenizer) -> Next:
    """`/>` marks the tag as self-closing, which only SVG and MathML obey; any other `/` counts as a space."""
    char = t.next_char()
    if char == ">":
        t.draft.append(DraftPart.SELF_CLOSING)
        return _emit_tag(t)
    if char == EOF:
        return t.end_of_file(Error.EOF_IN_TAG)
    t.error(Error.UNEXPECTED_SOLIDUS_IN_TAG)
    return t.reconsume(before_attribute_name)
