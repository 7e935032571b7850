"""Whether a tag, a comment or raw text swallowed something by mistake, and by which."""

import re
from enum import Enum, auto

from jsoup_nb.explain.facts.closing import ClosedBy
from jsoup_nb.explain.facts.record import ParseRecord
from jsoup_nb.explain.facts.swallowing import ReadAs, Swallowing
from jsoup_nb.parser.errors import ErrorLog
from jsoup_nb.parser.tokenizer import attributes, data
from jsoup_nb.parser.tokenizer.machine import Tokenizer
from jsoup_nb.parser.xml.machine import XmlTokenizer
from jsoup_nb.parser.xml.states import attributes as xml_attributes
from jsoup_nb.parser.xml.states import data as xml_data
from jsoup_nb.positions import Source

_CUT_OFF = {"eof-in-comment", "eof-in-cdata", "eof-in-doctype"}
_IN_QUOTES = {
    attributes.double_quoted_value,
    attributes.single_quoted_value,
    xml_attributes.double_quoted_value,
    xml_attributes.single_quoted_value,
}


class Overrun(Enum):
    NO_END = auto()  # it runs to the end of the input
    TOOK_A_LATER_END = auto()  # it runs to the end of the next one of its kind
    IGNORED_SLASH = auto()  # as in <script/>
    MALFORMED = auto()  # it has some other parse error


def overrun_of(record: ParseRecord, swallowing: Swallowing) -> Overrun | None:
    """None if it seems to be meant, as markup in a well-formed comment is."""
    if swallowing.read_as is ReadAs.UNFINISHED_TAG:
        return Overrun.NO_END
    if swallowing.read_as is ReadAs.TEXT:
        return _of_raw_text(record, swallowing) if swallowing.is_raw_text else None
    if _CUT_OFF & record.codes_between(swallowing.end, swallowing.end + 1):
        return Overrun.NO_END
    codes = record.codes_between(swallowing.start + 1, swallowing.end)
    return Overrun.TOOK_A_LATER_END if "nested-comment" in codes else Overrun.MALFORMED if codes else None


def _of_raw_text(record: ParseRecord, text: Swallowing) -> Overrun | None:
    closing, name = record.closing(text.host), text.host.node_name
    assert closing is not None
    if closing.slash_was_ignored:
        return Overrun.IGNORED_SLASH
    if closing.by is ClosedBy.END_OF_INPUT:
        return None if name == "plaintext" else Overrun.NO_END
    another = re.compile(rf"\n[ \t]*<{name}[\s>]", re.IGNORECASE)
    return Overrun.TOOK_A_LATER_END if another.search(record.job.source.stream, text.start, text.end) else None


def is_in_quoted_value(record: ParseRecord, tag: Swallowing, offset: int) -> bool:
    """The tag is read again as far as the offset, to see which state the tokenizer stops in."""
    errors = ErrorLog(Source(record.job.source.stream[tag.start : offset]), 0)
    tokenizer = XmlTokenizer(errors, xml_data.data) if record.job.xml else Tokenizer(errors, data.data)
    tokenizer.emit = lambda token: None
    state = tokenizer.state
    while following := state(tokenizer):
        state = following
    return state in _IN_QUOTES
