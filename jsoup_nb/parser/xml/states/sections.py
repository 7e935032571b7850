"""Comments, CDATA sections and processing instructions: each is taken as written, up to its own ending."""

import re

from jsoup_nb.parser.drafts import DraftPart
from jsoup_nb.parser.tokenizer.machine import SPACES, Next
from jsoup_nb.parser.xml.codes import Error, is_name
from jsoup_nb.parser.xml.machine import XmlTokenizer, state
from jsoup_nb.strings import excerpt

_TARGET = re.compile(r"(?:[^\t\n\f ?>]++|\?(?!>))*+")


@state("comment", "sec-comments")
def comment(t: XmlTokenizer) -> Next:
    """Everything up to `-->` belongs to the comment, tags too; two dashes may not appear before that."""
    start = t.pos
    text, is_closed = t.take_through("-->")
    t.draft.append(text)
    if not is_closed:
        return t.end_of_file(Error.EOF_IN_COMMENT, keep_draft=True)
    if (dashes := (text + "-").find("--")) >= 0:
        t.error(Error.DOUBLE_HYPHEN_IN_COMMENT, at=start + dashes)
    return t.emit_draft()


@state("bogus comment", "dt-markup")
def bogus_comment(t: XmlTokenizer) -> Next:
    """Markup of no kind that XML knows is kept as a comment, up to the first `>`."""
    text, is_closed = t.take_through(">")
    t.draft.append(text)
    return t.emit_draft() if is_closed else t.end_of_file(keep_draft=True)


@state("CDATA section", "sec-cdata-sect")
def cdata_section(t: XmlTokenizer) -> Next:
    """Everything up to `]]>` is text, just as it is written: `<` and `&` mean nothing here."""
    text, is_closed = t.take_through("]]>")
    t.draft.append(text)
    return t.emit_draft() if is_closed else t.end_of_file(Error.EOF_IN_CDATA, keep_draft=True)


@state("processing instruction target", "NT-PITarget")
def instruction_target(t: XmlTokenizer) -> Next:
    """The name after `<?` says which program the instruction is for; `xml` makes it the XML declaration."""
    if not is_name(t.stream[t.pos : t.pos + 1]):
        t.error(Error.MISSING_PROCESSING_INSTRUCTION_TARGET, ahead=True)
        t.begin(DraftPart.COMMENT, "?")
        return bogus_comment
    t.begin(DraftPart.INSTRUCTION, t.take_name(_TARGET))
    t.take(SPACES)
    return instruction_data


@state("processing instruction data", "sec-pi")
def instruction_data(t: XmlTokenizer) -> Next:
    """The data is kept as written, up to `?>`. If that was forgotten, the first `>` ends it."""
    target = str(t.draft[1])
    # A declaration cannot hold a >, so there is no need to look further for its ending.
    if target != "xml" and t.pos <= t.last_instruction_end:
        t.draft += DraftPart.DATA, t.take_through("?>")[0]
        return t.emit_draft()
    text, is_closed = t.take_through(">")
    t.draft += DraftPart.DATA, text.removesuffix("?")
    if not (is_closed and text.endswith("?")):
        end = "this >" if is_closed else "the end of the input"
        t.error(Error.UNCLOSED_PROCESSING_INSTRUCTION, target=excerpt(target), end=end)
    return t.emit_draft() if is_closed else t.end_of_file(keep_draft=True)
