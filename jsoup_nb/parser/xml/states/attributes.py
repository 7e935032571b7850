"""The inside of a tag, from the end of its name to its `>`."""

import re

from jsoup_nb.parser.drafts import DraftPart
from jsoup_nb.parser.tokenizer.machine import EOF, SPACE, Next, State, run_until
from jsoup_nb.parser.xml.codes import Error
from jsoup_nb.parser.xml.machine import XmlTokenizer, state
from jsoup_nb.parser.xml.states.references import begin_reference

_NAME = re.compile("=?[^\t\n\f />=]*")  # an = with no name before it has to go somewhere
_DOUBLE_QUOTED = run_until('"&<')
_SINGLE_QUOTED = run_until("'&<")
_UNQUOTED = re.compile("(?:[^\t\n\f >&/]++|/(?!>))*+")
_ENDS_TAG = ("/", ">", EOF)


def after_name(t: XmlTokenizer, char: str) -> Next:
    """Where a space, `/`, `>` or the end of the input leads when it follows a name or a value."""
    if char == ">":
        return _emit_tag(t)
    if char == "/":
        return empty_element_tag
    if char == EOF:
        return t.end_of_file(Error.EOF_IN_TAG)
    return before_attribute_name


def _emit_tag(t: XmlTokenizer) -> State:
    if t.draft[0] is DraftPart.END_TAG:
        if t.attribute_names:
            t.error(Error.END_TAG_WITH_ATTRIBUTES)
        if t.draft[-1] is DraftPart.SELF_CLOSING:
            t.error(Error.END_TAG_WITH_TRAILING_SOLIDUS)
    return t.emit_draft()


@state("before attribute name", "NT-STag")
def before_attribute_name(t: XmlTokenizer) -> Next:
    """Spaces are skipped; whatever comes next begins an attribute's name, unless it ends the tag."""
    char = t.next_nonspace()
    return after_name(t, char) if char in _ENDS_TAG else t.reconsume(attribute_name)


@state("attribute name", "NT-Attribute")
def attribute_name(t: XmlTokenizer) -> Next:
    """The attribute's name keeps its case and its prefix, and may appear only once in a tag."""
    start = t.pos
    t.attribute_name = name = t.take_name(_NAME)
    t.draft += DraftPart.ATTRIBUTE, name
    if name in t.attribute_names:
        t.error(Error.DUPLICATE_ATTRIBUTE, at=start)
    t.attribute_names.add(name)
    return after_attribute_name


@state("after attribute name", "NT-Eq")
def after_attribute_name(t: XmlTokenizer) -> Next:
    """An `=` must follow, since in XML every attribute has a value."""
    name_end = t.pos
    char = t.next_nonspace()
    if char == "=":
        return before_attribute_value
    if char != EOF:
        t.error(Error.MISSING_ATTRIBUTE_VALUE, at=name_end)
    return t.reconsume(before_attribute_name)


@state("before attribute value", "NT-AttValue")
def before_attribute_value(t: XmlTokenizer) -> Next:
    """A double or a single quote must open the value."""
    t.draft.append(DraftPart.VALUE)
    match char := t.next_nonspace():
        case '"':
            return double_quoted_value
        case "'":
            return single_quoted_value
    if char != EOF:
        is_missing = t.stream.startswith((">", "/>"), t.pos - 1)
        t.error(Error.MISSING_ATTRIBUTE_VALUE if is_missing else Error.UNQUOTED_ATTRIBUTE_VALUE)
    return t.reconsume(unquoted_value)


@state("attribute value (double-quoted)", "NT-AttValue")
def double_quoted_value(t: XmlTokenizer) -> Next:
    """Everything up to the next `"` belongs to the value, where `<` and `&` must be written as references."""
    return _quoted_value(t, _DOUBLE_QUOTED, double_quoted_value)


@state("attribute value (single-quoted)", "NT-AttValue")
def single_quoted_value(t: XmlTokenizer) -> Next:
    """Everything up to the next `'` belongs to the value, where `<` and `&` must be written as references."""
    return _quoted_value(t, _SINGLE_QUOTED, single_quoted_value)


def _quoted_value(t: XmlTokenizer, run: re.Pattern[str], this_state: State) -> Next:
    t.draft.append(t.take(run))  # tabs and newlines stay, as in jsoup; #AVNormalize would make them spaces
    match t.next_char():
        case '"' | "'":
            return after_quoted_value
        case "&":
            return begin_reference(t, return_to=this_state, in_attribute=True)
        case "<":
            t.error(Error.LESS_THAN_SIGN_IN_ATTRIBUTE_VALUE)
            t.draft.append("<")
            return this_state
    return t.end_of_file(Error.EOF_IN_TAG)


@state("attribute value (unquoted)", "NT-AttValue")
def unquoted_value(t: XmlTokenizer) -> Next:
    """XML has no unquoted values; this one is taken to end at the first space, `>` or `/>`."""
    t.draft.append(t.take(_UNQUOTED))
    char = t.next_char()
    return begin_reference(t, return_to=unquoted_value, in_attribute=True) if char == "&" else after_name(t, char)


@state("after attribute value (quoted)", "NT-STag")
def after_quoted_value(t: XmlTokenizer) -> Next:
    """After the closing quote, a space must come before any further attribute."""
    char = t.next_char()
    if char in SPACE or char in _ENDS_TAG:
        return after_name(t, char)
    t.error(Error.MISSING_WHITESPACE_BETWEEN_ATTRIBUTES)
    return t.reconsume(attribute_name)


@state("empty-element tag", "NT-EmptyElemTag")
def empty_element_tag(t: XmlTokenizer) -> Next:
    """`/>` makes this tag a whole element, whatever its name; any other `/` counts as a space."""
    char = t.next_char()
    if char == ">":
        t.draft.append(DraftPart.SELF_CLOSING)
        return _emit_tag(t)
    if char != EOF:
        t.error(Error.UNEXPECTED_SOLIDUS_IN_TAG, at=t.pos - 2)
    return t.reconsume(before_attribute_name)
