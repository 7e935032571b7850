"""What a `<` turns out to begin, and the names of tags."""

import re

from jsoup_nb.parser.drafts import DraftPart
from jsoup_nb.parser.tokenizer.attributes import after_name
from jsoup_nb.parser.tokenizer.cdata import cdata_section
from jsoup_nb.parser.tokenizer.codes import Error
from jsoup_nb.parser.tokenizer.comments import bogus_comment, comment_start
from jsoup_nb.parser.tokenizer.doctypes import doctype
from jsoup_nb.parser.tokenizer.instructions import instruction_open
from jsoup_nb.parser.tokenizer.machine import EOF, LETTERS, Next, Tokenizer, run_until, state
from jsoup_nb.strings import ascii_lower

_NAME = run_until("\t\n\f />\0")
_DECLARATION = re.compile(r"--|(?ai:DOCTYPE)|\[CDATA\[")


@state("tag open")
def tag_open(t: Tokenizer) -> Next:
    """The character after `<` decides: a letter begins a start tag, `/` an end tag, `!` a comment or doctype,
    `?` a processing instruction, and anything else makes the `<` plain text."""
    char = t.next_char()
    if char in LETTERS:
        t.begin(DraftPart.START_TAG)
        return t.reconsume(tag_name)
    match char:
        case "/":
            return end_tag_open
        case "!":
            return markup_declaration_open
        case "?":
            return instruction_open
    t.error(Error.EOF_BEFORE_TAG_NAME if char == EOF else Error.INVALID_FIRST_CHARACTER_OF_TAG_NAME)
    return t.reconsume_after_text(t.data)


@state("end tag open")
def end_tag_open(t: Tokenizer) -> Next:
    """After `</` a letter begins an end tag; `</>` is dropped, and anything else becomes a comment."""
    char = t.next_char()
    if char in LETTERS:
        t.begin(DraftPart.END_TAG)
        return t.reconsume(tag_name)
    if char == ">":
        t.error(Error.MISSING_END_TAG_NAME)
        t.discard()
        return t.data
    if char == EOF:
        t.error(Error.EOF_BEFORE_TAG_NAME)
        return t.reconsume_after_text(t.data)
    t.error(Error.INVALID_FIRST_CHARACTER_OF_TAG_NAME)
    t.begin(DraftPart.COMMENT)
    return t.reconsume(bogus_comment)


@state("tag name")
def tag_name(t: Tokenizer) -> Next:
    """The name is put in lower case and runs up to a space, a `/` or the `>` that ends the tag."""
    t.draft.append(ascii_lower(t.take(_NAME)))
    char = t.next_char()
    if char == "\0":
        t.draft.append(t.replace_null())
        return tag_name
    return after_name(t, char)


@state("markup declaration open")
def markup_declaration_open(t: Tokenizer) -> Next:
    """`<!` can go on with `--`, `DOCTYPE` or, in SVG and MathML, `[CDATA[`; all else becomes a comment."""
    match t.take(_DECLARATION):
        case "--":
            t.begin(DraftPart.COMMENT)
            return comment_start
        case "[CDATA[" if t.cdata_allowed():
            t.discard()
            return cdata_section
        case "[CDATA[":
            t.error(Error.CDATA_IN_HTML_CONTENT)
            t.begin(DraftPart.COMMENT, "[CDATA[")
            return bogus_comment
        case "":
            t.error(Error.INCORRECTLY_OPENED_COMMENT, ahead=True)
            t.begin(DraftPart.COMMENT)
            return bogus_comment
    t.begin(DraftPart.DOCTYPE)
    return doctype
