"""What a `<` turns out to begin, and the names of tags."""

import re

from jsoup_nb.parser.drafts import DraftPart
from jsoup_nb.parser.tokenizer.machine import EOF, Next, run_until
from jsoup_nb.parser.xml.codes import Error, is_name
from jsoup_nb.parser.xml.machine import XmlTokenizer, state
from jsoup_nb.parser.xml.states.attributes import after_name
from jsoup_nb.parser.xml.states.doctypes import begin_doctype
from jsoup_nb.parser.xml.states.sections import bogus_comment, cdata_section, comment, instruction_target

_NAME = run_until("\t\n\f />")
_KEYWORD = re.compile(r"--|(?ai:DOCTYPE)|\[CDATA\[")


@state("tag open", "sec-starttags")
def tag_open(t: XmlTokenizer) -> Next:
    """The character after `<` decides: a letter of any script, `_` or `:` begins a start tag, `/` an end tag,
    `!` a comment, CDATA section or doctype, and `?` a processing instruction."""
    match char := t.next_char():
        case "/":
            return end_tag_open
        case "!":
            return markup_declaration_open
        case "?":
            return instruction_target
    if is_name(char):
        t.begin(DraftPart.START_TAG)
        return t.reconsume(tag_name)
    t.error(Error.BARE_LESS_THAN_SIGN, at=t.mark)
    return t.reconsume_after_text(t.data)


@state("end tag open", "NT-ETag")
def end_tag_open(t: XmlTokenizer) -> Next:
    """A name must follow `</` at once; `</>` is dropped, and anything else becomes a comment."""
    char = t.next_char()
    if is_name(char):
        t.begin(DraftPart.END_TAG)
        return t.reconsume(tag_name)
    if char == ">":
        t.error(Error.MISSING_END_TAG_NAME, outcome="the tag is ignored")
        t.discard()
        return t.data
    if char == EOF:
        t.error(Error.MISSING_END_TAG_NAME, outcome="it is kept as text")
        return t.reconsume_after_text(t.data)
    t.error(Error.MISSING_END_TAG_NAME, outcome="all up to the next > is a comment")
    t.begin(DraftPart.COMMENT)
    return t.reconsume(bogus_comment)


@state("tag name", "NT-Name")
def tag_name(t: XmlTokenizer) -> Next:
    """The name keeps its case and its prefix, and runs up to a space, a `/` or the `>` that ends the tag."""
    t.draft.append(t.take_name(_NAME))
    return after_name(t, t.next_char())


@state("markup declaration open", "dt-markup")
def markup_declaration_open(t: XmlTokenizer) -> Next:
    """`<!` can go on with `--`, `[CDATA[` or `DOCTYPE`; all else becomes a comment."""
    match keyword := t.take(_KEYWORD):
        case "--":
            t.begin(DraftPart.COMMENT)
            return comment
        case "[CDATA[":
            t.begin(DraftPart.CDATA)
            return cdata_section
        case "":
            t.error(Error.INCORRECTLY_OPENED_COMMENT, ahead=True)
            t.begin(DraftPart.COMMENT)
            return bogus_comment
    return begin_doctype(t, keyword)
