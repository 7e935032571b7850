"""The ways in which XML can fail to be well-formed (#sec-well-formed)."""

import re
from collections.abc import Iterator

from jsoup_nb.parser.errors import ErrorCode, ErrorLog

_FORBIDDEN = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_NAME_START = (
    ":A-Z_a-z\xc0-\xd6\xd8-\xf6\xf8-\u02ff\u0370-\u037d\u037f-\u1fff\u200c\u200d\u2070-\u218f"
    "\u2c00-\u2fef\u3001-\ud7ff\uf900-\ufdcf\ufdf0-\ufffd\U00010000-\U000effff"
)
# #NT-Name. It is slow to compile, so that waits until it is needed.
_NAME = f"[{_NAME_START}][{_NAME_START}0-9.\xb7\u0300-\u036f\u203f\u2040-]*"


class XmlErrorCode(ErrorCode):
    """The base of XML's two families."""


class Error(XmlErrorCode):
    """The tokenizer's. {char}, {tag}, {attribute} and {reference} are as in `tokenizer/codes.py`."""

    INVALID_CHARACTER = "XML does not allow the character {char}."
    INVALID_NAME = "{name} is not a name that XML allows; it is kept as written."
    BARE_LESS_THAN_SIGN = "This < begins no tag, so it is kept as text; to show a <, write &lt;."
    CDATA_END_IN_TEXT = "]]> may only end a CDATA section, so it is kept as text; write ]]&gt;."

    # Tags
    EOF_IN_TAG = "The input ends inside {tag}, so the whole tag is lost; a > or a closing quote is missing."
    MISSING_END_TAG_NAME = "No name follows </, so {outcome}."
    END_TAG_WITH_ATTRIBUTES = "The end tag {tag} has attributes, which are ignored."
    END_TAG_WITH_TRAILING_SOLIDUS = "The end tag {tag} has a / before its >, which is ignored."
    UNEXPECTED_SOLIDUS_IN_TAG = "A / inside {tag} is not followed by >, so it counts as a space."

    # Attributes
    DUPLICATE_ATTRIBUTE = "{tag} already has the attribute {attribute}, so this one is dropped."
    MISSING_ATTRIBUTE_VALUE = 'The attribute {attribute} of {tag} has no value, so it gets ""; XML requires one.'
    MISSING_WHITESPACE_BETWEEN_ATTRIBUTES = "In {tag}, no space follows the quoted value of {attribute}."
    UNQUOTED_ATTRIBUTE_VALUE = "In {tag}, the value of {attribute} needs quotes around it."
    LESS_THAN_SIGN_IN_ATTRIBUTE_VALUE = (
        "In {tag}, the value of {attribute} contains a <; write &lt;, unless a closing quote is missing."
    )

    # References
    BARE_AMPERSAND = "This & begins no reference, so it is kept as text; to show an &, write &amp;."
    UNDECLARED_ENTITY = "{reference} is neither one of XML's five entities nor declared, so {outcome}."
    INVALID_CHARACTER_REFERENCE = "{reference} is not the number of a character that XML allows."
    MISSING_SEMICOLON_AFTER_CHARACTER_REFERENCE = "{reference} is read as a character although no ; ends it."
    UPPER_CASE_CHARACTER_REFERENCE = "In XML, the x of {reference} must be in lower case."

    # Comments, CDATA, instructions and doctypes
    INCORRECTLY_OPENED_COMMENT = (
        "<! is not followed by --, [CDATA[ or DOCTYPE, so all up to the next > is a comment."
    )
    DOUBLE_HYPHEN_IN_COMMENT = "A comment may have -- only as part of the --> that ends it."
    EOF_IN_COMMENT = "A comment is never closed with -->, so it swallows the rest of the input."
    EOF_IN_CDATA = "A CDATA section is never closed with ]]>, so it swallows the rest of the input."
    MISSING_PROCESSING_INSTRUCTION_TARGET = "No name follows <?, so all up to the next > is a comment."
    UNCLOSED_PROCESSING_INSTRUCTION = "<?{target} is not closed with ?>, so it ends at {end}."
    MALFORMED_DOCTYPE = "In <!DOCTYPE>, {problem}."
    EOF_IN_DOCTYPE = "The input ends inside <!DOCTYPE>; a >, a ] or a closing quote is missing."


class TreeError(XmlErrorCode):
    """The tree builder's. {token} is the token being handled."""

    UNEXPECTED_END_TAG = "{token} matches no open element and is ignored{hint}."
    UNCLOSED_ELEMENT = "{element} at {place} has no end tag before {token}, which closes it."
    MISSING_ROOT_ELEMENT = "The document has no element; XML requires one, around all its content."
    SECOND_ROOT_ELEMENT = "{token} comes after the root element {root} has ended; a document has only one."
    TEXT_OUTSIDE_ROOT = "{token} is outside the root element, where XML allows no text."

    # The prolog
    MISPLACED_DOCTYPE = "A document may have one <!DOCTYPE>, and only before its root element."
    MISPLACED_DECLARATION = "The XML declaration must be the very first thing in a document, even before spaces."
    MALFORMED_DECLARATION = (
        'The XML declaration must have version="1.0", and then may have encoding and standalone, in that order.'
    )
    RESERVED_PROCESSING_INSTRUCTION_TARGET = (
        "{token} has a reserved name; a declaration begins <?xml, in lower case."
    )

    # Namespaces
    UNBOUND_PREFIX = "In {token}, the prefix of {name} has no namespace; declare one with xmlns:{prefix}."
    EMPTY_NAMESPACE = "In {token}, {name} is empty, but a prefix must stand for a namespace."
    RESERVED_NAMESPACE = "In {token}, {name} is ignored: the prefixes xml and xmlns and their namespaces are fixed."
    DUPLICATE_NAMESPACED_ATTRIBUTE = (
        "In {token}, {name} and {other} are one attribute, as their namespace is the same."
    )


def is_name(text: str) -> bool:
    return re.fullmatch(_NAME, text) is not None


def is_allowed(character: str) -> bool:
    """Is this a #NT-Char?"""
    return not _FORBIDDEN.match(character)


class XmlErrorLog(ErrorLog):
    def forbidden_characters(self) -> Iterator[int]:
        return (match.start() for match in _FORBIDDEN.finditer(self.source.stream))

    def code_for_character(self, code_point: int) -> ErrorCode:
        return Error.INVALID_CHARACTER
