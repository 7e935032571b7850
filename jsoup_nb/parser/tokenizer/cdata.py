"""`<![CDATA[ ... ]]>`, which only SVG and MathML content has."""

from jsoup_nb.parser.tokenizer.codes import Error
from jsoup_nb.parser.tokenizer.machine import Next, Tokenizer, run_until, state

_TEXT = run_until("]\0")


@state("CDATA section")
def cdata_section(t: Tokenizer) -> Next:
    """Everything in a CDATA section is text, until a `]` may begin its `]]>`."""
    if t.emit_run(_TEXT):
        return cdata_section
    match t.next_char():
        case "]":
            return cdata_section_bracket
        case "\0":
            t.emit_text("\0")
            return cdata_section
    return t.end_of_file(Error.EOF_IN_CDATA)


@state("CDATA section bracket")
def cdata_section_bracket(t: Tokenizer) -> Next:
    """One `]` is held back: with a second it may end the section, and alone it is text."""
    return cdata_section_end if t.next_char() == "]" else t.reconsume_after_text(cdata_section)


@state("CDATA section end")
def cdata_section_end(t: Tokenizer) -> Next:
    """After `]]`, a `>` ends the section; otherwise the brackets are text."""
    match t.next_char():
        case ">":
            t.discard()
            return t.data
        case "]":
            t.pos -= 2  # the first of the three is text, and the last two are still held back
            t.emit_read()
            t.pos += 2
            return cdata_section_end
    return t.reconsume_after_text(cdata_section)
