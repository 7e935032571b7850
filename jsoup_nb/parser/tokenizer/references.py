"""Character references: `&amp;`, `&#38;` and `&#x26;`, in text and in attribute values."""

import re
import string
from html.entities import html5 as characters_by_name

from jsoup_nb.parser.errors import is_noncharacter
from jsoup_nb.parser.tokenizer.codes import Error
from jsoup_nb.parser.tokenizer.machine import LETTERS, REPLACEMENT, Next, State, Tokenizer, state

_DIGITS = frozenset(string.digits)
_HEX_DIGITS = frozenset(string.hexdigits)
_ALPHANUMERIC = LETTERS | _DIGITS
_NAME = re.compile("[a-zA-Z0-9]{1,31};?")  # no name is longer
_ALPHANUMERIC_RUN = re.compile("[a-zA-Z0-9]*")
_DECIMAL_RUN = re.compile("[0-9]*")
_HEX_RUN = re.compile("[0-9a-fA-F]*")
_SEMICOLON = re.compile(";")


def begin_reference(t: Tokenizer, return_to: State, *, in_attribute: bool = False) -> State:
    t.return_state = return_to
    t.reference_in_attribute = in_attribute
    t.reference_start = t.pos - 1
    return character_reference


def _deliver(t: Tokenizer, text: str) -> State:
    if t.reference_in_attribute:
        t.draft.append(text)
    else:
        t.emit_text(text)
    return t.return_state


def _keep_as_written(t: Tokenizer) -> State:
    return _deliver(t, t.stream[t.reference_start : t.pos])


@state("character reference")
def character_reference(t: Tokenizer) -> Next:
    """After `&`, a letter or digit may begin a character's name and `#` its number; else the `&` is text."""
    char = t.next_char()
    if char in _ALPHANUMERIC:
        return t.reconsume(named_reference)
    if char == "#":
        return numeric_reference
    t.reconsume(t.return_state)
    return _keep_as_written(t)


@state("named character reference")
def named_reference(t: Tokenizer) -> Next:
    """The longest known name wins, and some old names work without their `;`, so `&notit` reads as `¬it`."""
    start = t.pos
    name = t.take(_NAME)
    while name and name not in characters_by_name:
        name = name[:-1]
    t.pos = start + len(name)
    if not name:
        _keep_as_written(t)
        return ambiguous_ampersand
    if not name.endswith(";"):
        following = t.stream[t.pos : t.pos + 1]
        if t.reference_in_attribute and (following == "=" or following in _ALPHANUMERIC):
            return _keep_as_written(t)  # so URLs such as ?a=1&copy=2 stay intact
        t.error(Error.MISSING_SEMICOLON_AFTER_CHARACTER_REFERENCE, ahead=True)
    return _deliver(t, characters_by_name[name])


@state("ambiguous ampersand")
def ambiguous_ampersand(t: Tokenizer) -> Next:
    """No character has this name, so it stays as written; that is an error only if a `;` follows."""
    if name := t.take(_ALPHANUMERIC_RUN):
        _deliver(t, name)
        return ambiguous_ampersand
    if t.next_char() == ";":
        t.error(Error.UNKNOWN_NAMED_CHARACTER_REFERENCE)
    return t.reconsume(t.return_state)


@state("numeric character reference")
def numeric_reference(t: Tokenizer) -> Next:
    """After `&#`, an `x` announces a hexadecimal number and a digit begins a decimal one."""
    char = t.next_char()
    if char in ("x", "X"):
        return hexadecimal_start
    return t.reconsume(decimal_reference) if char in _DIGITS else _without_digits(t)


@state("hexadecimal character reference start")
def hexadecimal_start(t: Tokenizer) -> Next:
    """At least one hexadecimal digit must follow `&#x`, or it stays as written."""
    return t.reconsume(hexadecimal_reference) if t.next_char() in _HEX_DIGITS else _without_digits(t)


def _without_digits(t: Tokenizer) -> State:
    t.reconsume(t.return_state)
    t.error(Error.ABSENCE_OF_DIGITS_IN_NUMERIC_CHARACTER_REFERENCE, ahead=True)
    return _keep_as_written(t)


@state("hexadecimal character reference")
def hexadecimal_reference(t: Tokenizer) -> Next:
    """The hexadecimal digits give the character's number, and a `;` should end them."""
    return _read_number(t, _HEX_RUN, base=16)


@state("decimal character reference")
def decimal_reference(t: Tokenizer) -> Next:
    """The digits give the character's number, and a `;` should end them."""
    return _read_number(t, _DECIMAL_RUN, base=10)


def _read_number(t: Tokenizer, digits: re.Pattern[str], base: int) -> State:
    # Eight digits are already past the end of Unicode, so the rest cannot matter.
    t.reference_number = int(t.take(digits).lstrip("0")[:8] or "0", base)
    if not t.take(_SEMICOLON):
        t.error(Error.MISSING_SEMICOLON_AFTER_CHARACTER_REFERENCE, ahead=True)
    return numeric_reference_end


@state("numeric character reference end")
def numeric_reference_end(t: Tokenizer) -> Next:
    """The number becomes its character; impossible ones become U+FFFD, and 128 to 159 mean what they did in
    windows-1252."""
    character, error = _character_numbered(t.reference_number)
    if error:
        t.error(error, ahead=True)
    return _deliver(t, character)


def _character_numbered(number: int) -> tuple[str, Error | None]:
    if number == 0:
        return REPLACEMENT, Error.NULL_CHARACTER_REFERENCE
    if number > 0x10FFFF:
        return REPLACEMENT, Error.CHARACTER_REFERENCE_OUTSIDE_UNICODE_RANGE
    if 0xD800 <= number <= 0xDFFF:
        return REPLACEMENT, Error.SURROGATE_CHARACTER_REFERENCE
    if is_noncharacter(number):
        return chr(number), Error.NONCHARACTER_CHARACTER_REFERENCE
    if 0x7F <= number <= 0x9F or (number < 0x20 and chr(number) not in "\t\n\f"):
        return bytes([number]).decode("cp1252", "ignore") or chr(number), Error.CONTROL_CHARACTER_REFERENCE
    return chr(number), None
