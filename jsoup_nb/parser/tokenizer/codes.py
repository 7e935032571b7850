"""The tokenizer's errors, under the standard's codes (#parse-errors).

In a message, {char} is the character just read, {tag} and {attribute} are those being built, and
{reference} is the character reference so far.
"""

from jsoup_nb.parser.errors import ErrorCode


class Error(ErrorCode):
    UNEXPECTED_NULL_CHARACTER = "A NUL character (U+0000) does not belong in HTML."

    # Tags
    EOF_BEFORE_TAG_NAME = "The input ends where a tag's name should begin, so what was read is kept as text."
    EOF_IN_TAG = "The input ends inside {tag}, so the whole tag is lost; a > or a closing quote is missing."
    INVALID_FIRST_CHARACTER_OF_TAG_NAME = "A tag's name cannot start with {char}; to show a <, write &lt;."
    MISSING_END_TAG_NAME = "</> names no element and is ignored."
    END_TAG_WITH_ATTRIBUTES = "The end tag {tag} has attributes, which are ignored."
    END_TAG_WITH_TRAILING_SOLIDUS = "The end tag {tag} has a / before its >, which is ignored."
    UNEXPECTED_SOLIDUS_IN_TAG = "A / inside {tag} is not followed by >, so it counts as a space."

    # Attributes
    DUPLICATE_ATTRIBUTE = "{tag} already has the attribute {attribute}, so this one is dropped."
    MISSING_ATTRIBUTE_VALUE = "The attribute {attribute} of {tag} has an = but no value."
    MISSING_WHITESPACE_BETWEEN_ATTRIBUTES = "In {tag}, no space follows the quoted value of {attribute}."
    UNEXPECTED_CHARACTER_IN_ATTRIBUTE_NAME = (
        "In {tag}, {char} becomes part of an attribute's name; a quote, an = or a > is probably missing."
    )
    UNEXPECTED_CHARACTER_IN_UNQUOTED_ATTRIBUTE_VALUE = (
        "In {tag}, the value of {attribute} contains {char} and so needs quotes around it."
    )
    UNEXPECTED_EQUALS_SIGN_BEFORE_ATTRIBUTE_NAME = "In {tag}, an = has no attribute name before it."

    # Comments and CDATA
    ABRUPT_CLOSING_OF_EMPTY_COMMENT = "This > ends the comment at once; an empty comment is written <!---->."
    EOF_IN_COMMENT = "A comment is never closed with -->, so it swallows the rest of the input."
    INCORRECTLY_CLOSED_COMMENT = "The comment ends with --!> instead of -->."
    INCORRECTLY_OPENED_COMMENT = "<! is not followed by -- or DOCTYPE, so all up to the next > is a comment."
    NESTED_COMMENT = "Comments do not nest: this <!-- is inside one, which the first --> will end."
    CDATA_IN_HTML_CONTENT = "<![CDATA[ works only in SVG and MathML; here all up to the next > is a comment."
    EOF_IN_CDATA = "A CDATA section is never closed with ]]>."
    EOF_IN_SCRIPT_HTML_COMMENT_LIKE_TEXT = "The input ends in a <script> whose <!-- is never closed."

    # Processing instructions
    DISALLOWED_PROCESSING_INSTRUCTION_TARGET = (
        "<?xml and <?xml-stylesheet belong to XML, so all up to the next > is a comment."
    )
    EOF_IN_PROCESSING_INSTRUCTION = "The input ends inside a processing instruction, which is lost."
    INVALID_FIRST_CHARACTER_OF_PROCESSING_INSTRUCTION_TARGET = (
        "The name after <? cannot start with {char}, so all up to the next > is a comment."
    )
    INVALID_PROCESSING_INSTRUCTION_TARGET = (
        "The name after <? cannot contain {char}, so all up to the next > is a comment."
    )

    # Doctypes
    ABRUPT_DOCTYPE_PUBLIC_IDENTIFIER = "A > ends <!DOCTYPE> before its public identifier's closing quote."
    ABRUPT_DOCTYPE_SYSTEM_IDENTIFIER = "A > ends <!DOCTYPE> before its system identifier's closing quote."
    EOF_IN_DOCTYPE = "The input ends inside <!DOCTYPE>."
    INVALID_CHARACTER_SEQUENCE_AFTER_DOCTYPE_NAME = "Only PUBLIC or SYSTEM can follow the name in <!DOCTYPE>."
    MISSING_DOCTYPE_NAME = "<!DOCTYPE> has no name; write <!DOCTYPE html>."
    MISSING_DOCTYPE_PUBLIC_IDENTIFIER = "In <!DOCTYPE>, no identifier follows PUBLIC."
    MISSING_DOCTYPE_SYSTEM_IDENTIFIER = "In <!DOCTYPE>, no identifier follows SYSTEM."
    MISSING_QUOTE_BEFORE_DOCTYPE_PUBLIC_IDENTIFIER = "In <!DOCTYPE>, the public identifier is not quoted."
    MISSING_QUOTE_BEFORE_DOCTYPE_SYSTEM_IDENTIFIER = "In <!DOCTYPE>, the system identifier is not quoted."
    MISSING_WHITESPACE_AFTER_DOCTYPE_PUBLIC_KEYWORD = "In <!DOCTYPE>, no space follows PUBLIC."
    MISSING_WHITESPACE_AFTER_DOCTYPE_SYSTEM_KEYWORD = "In <!DOCTYPE>, no space follows SYSTEM."
    MISSING_WHITESPACE_BEFORE_DOCTYPE_NAME = "No space follows <!DOCTYPE."
    MISSING_WHITESPACE_BETWEEN_DOCTYPE_PUBLIC_AND_SYSTEM_IDENTIFIERS = (
        "In <!DOCTYPE>, no space separates the two identifiers."
    )
    UNEXPECTED_CHARACTER_AFTER_DOCTYPE_SYSTEM_IDENTIFIER = (
        "In <!DOCTYPE>, what follows the system identifier is ignored."
    )

    # Character references
    ABSENCE_OF_DIGITS_IN_NUMERIC_CHARACTER_REFERENCE = "No digits follow {reference}, so it is kept as text."
    CHARACTER_REFERENCE_OUTSIDE_UNICODE_RANGE = "{reference} is past the end of Unicode and becomes U+FFFD."
    CONTROL_CHARACTER_REFERENCE = "{reference} is the number of a control character."
    MISSING_SEMICOLON_AFTER_CHARACTER_REFERENCE = (
        "{reference} is read as a character reference although no ; ends it; to show an &, write &amp;."
    )
    NONCHARACTER_CHARACTER_REFERENCE = "{reference} is the number of a Unicode noncharacter."
    NULL_CHARACTER_REFERENCE = "{reference} would be a NUL character and becomes U+FFFD."
    SURROGATE_CHARACTER_REFERENCE = "{reference} is half of a surrogate pair and becomes U+FFFD."
    UNKNOWN_NAMED_CHARACTER_REFERENCE = "{reference} is not the name of a character, so it is kept as text."
