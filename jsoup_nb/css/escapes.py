"""Backslash escapes: reading them, and writing any name so that it reads back."""

import re

_NAME_CHARACTER = r"[^\0-,./:-@\[-^`{-\x7f]"  # -, \w and all beyond ASCII; a range that wide is slow to compile
_AFTER_HEX = r"(?:\r\n|[\t\n\f\r ])?"
_HEX = "[0-9a-fA-F]{1,6}"
# In a tag name jsoup's backslash only quotes, so `\div` is div. Only what is plainly a code is read as one.
_HEX_IN_TAG = "[0-9][0-9a-fA-F]{1,5}"

IDENTIFIER = re.compile(rf"(?:{_NAME_CHARACTER}+|\\{_HEX}{_AFTER_HEX}|\\.)++", re.DOTALL)
TAG_NAME = re.compile(rf"(?:{_NAME_CHARACTER}+|\\{_HEX_IN_TAG}{_AFTER_HEX}|\\.)++", re.DOTALL)
ATTRIBUTE_NAME = re.compile(rf"""(?:[^\t\n\f\r \\\[\]=~|^$*!"'/]+|\$(?!=)|\\{_HEX}{_AFTER_HEX}|\\.)++""", re.DOTALL)

_ESCAPE = re.compile(rf"\\(?:({_HEX}){_AFTER_HEX}|\r\n|[\n\f\r]|(.))", re.DOTALL)
_ESCAPE_IN_TAG = re.compile(rf"\\(?:({_HEX_IN_TAG}){_AFTER_HEX}|(.))", re.DOTALL)
_NEEDS_CARE = re.compile(r"\A[0-9]|(?<=\A-)[0-9]|\A-\Z|[^-0-9A-Za-z_]")


def unescape(text: str) -> str:
    return _ESCAPE.sub(_meaning, text)


def unescape_tag_name(text: str) -> str:
    return _ESCAPE_IN_TAG.sub(_meaning, text)


def escape_identifier(text: str) -> str:
    """An id or a class, as it is written after `#` or `.` here and in a browser."""
    return _NEEDS_CARE.sub(lambda found: _escaped(found[0], "x"), text)


def escape_tag_name(text: str) -> str:
    """A tag name, as it is written in a selector here and in a browser."""
    return _NEEDS_CARE.sub(lambda found: _escaped(found[0], "06x"), text)


def _meaning(escape: re.Match[str]) -> str:
    if escape[1] is None:
        return escape[2] or ""  # an escaped line break only continues a string
    # Differs: CSS makes NUL and surrogates U+FFFD too, but our trees can hold them.
    code = int(escape[1], 16)
    return chr(code) if code <= 0x10FFFF else "\N{REPLACEMENT CHARACTER}"


def _escaped(char: str, code_format: str) -> str:
    if "0" <= char <= "9" or not char.isprintable():
        return f"\\{ord(char):{code_format}} "
    return f"\\{char}" if char.isascii() else char
