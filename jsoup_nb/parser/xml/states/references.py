"""References: `&amp;`, `&#38;` and `&#x26;`, in text and in attribute values."""

import re
import sys

from jsoup_nb.parser.tokenizer.machine import REPLACEMENT, Next, State
from jsoup_nb.parser.xml.codes import Error, is_allowed, is_name
from jsoup_nb.parser.xml.machine import XmlTokenizer, state

_NAME_AHEAD = re.compile(r"[-.:0-9A-Z_a-z]*+(?:[^\0-\x7f][-.:0-9A-Z_a-z]*+)*+(?=;)")
_NUMBER = re.compile("#(?:[0-9]+|[xX][0-9a-fA-F]+)")
_SEMICOLON = re.compile(";")


def begin_reference(t: XmlTokenizer, return_to: State, *, in_attribute: bool = False) -> State:
    t.return_state = return_to
    t.reference_in_attribute = in_attribute
    t.reference_start = t.pos - 1
    return reference


def _deliver(t: XmlTokenizer, text: str) -> State:
    if t.reference_in_attribute:
        t.draft.append(text)
    else:
        t.emit_text(text)
    return t.return_state


@state("reference", "sec-references")
def reference(t: XmlTokenizer) -> Next:
    """An `&` must go on with `#` and a number, or with a name and a `;`. Any other is kept as text, which
    preserves URLs such as `?a=1&copy=2`."""
    if _NUMBER.match(t.stream, t.pos):
        return character_reference
    if (name := _NAME_AHEAD.match(t.stream, t.pos)) and is_name(name[0]):
        return entity_reference
    t.error(Error.BARE_AMPERSAND)
    return _deliver(t, "&")


@state("entity reference", "sec-predefined-ent")
def entity_reference(t: XmlTokenizer) -> Next:
    """XML itself has only `&lt;`, `&gt;`, `&amp;`, `&apos;` and `&quot;`. HTML's names are understood too; any
    other stays as written, even if the doctype declares it."""
    name, _ = t.take_through(";")
    character = t.entities.character_for(name)
    if not t.entities.may_be_declared(name):
        outcome = "it is read as in HTML" if character else "it is kept as text"
        t.error(Error.UNDECLARED_ENTITY, at=t.reference_start, outcome=outcome)
    return _deliver(t, character or f"&{name};")


@state("character reference", "NT-CharRef")
def character_reference(t: XmlTokenizer) -> Next:
    """The number, decimal or after `x` hexadecimal, becomes its character; an impossible one becomes U+FFFD."""
    written = t.take(_NUMBER)
    base = 10 if written[1].isdigit() else 16
    # Eight digits are already past the end of Unicode, so the rest cannot matter.
    number = int(written.lstrip("#xX0")[:8] or "0", base)
    if not t.take(_SEMICOLON):
        t.error(Error.MISSING_SEMICOLON_AFTER_CHARACTER_REFERENCE, at=t.reference_start)
    is_possible = 0 < number <= sys.maxunicode and not 0xD800 <= number <= 0xDFFF
    if not is_possible or not is_allowed(chr(number)):
        t.error(Error.INVALID_CHARACTER_REFERENCE, at=t.reference_start)
    elif written[1] == "X":
        t.error(Error.UPPER_CASE_CHARACTER_REFERENCE, at=t.reference_start)
    return _deliver(t, chr(number) if is_possible else REPLACEMENT)
