"""Says what read a stretch of the source as something else."""

from jsoup_nb.explain.facts.overruns import Overrun, is_in_quoted_value, overrun_of
from jsoup_nb.explain.facts.swallowing import ReadAs, Swallowing
from jsoup_nb.explain.provenance.wording import Wording
from jsoup_nb.parser.tokens import CDataToken, CommentToken, Doctype, EndTag, StartTag
from jsoup_nb.strings import excerpt

_MISPLACED_QUOTES = {
    "less-than-sign-in-attribute-value",
    "missing-whitespace-between-attributes",
    "unexpected-character-in-attribute-name",
    "unexpected-character-in-unquoted-attribute-value",
    "unquoted-attribute-value",
}
_OF_A_COMMENT: dict[Overrun | None, str] = {
    Overrun.NO_END: ", which has no --> and so runs to the end of the input",
    Overrun.TOOK_A_LATER_END: ", which has no --> of its own and runs to that of a later comment",
}


def tell_swallowed(words: Wording, subject: str, offset: int, swallowing: Swallowing) -> str:
    overrun, start, end = overrun_of(words.history.record, swallowing), swallowing.start, swallowing.end
    if swallowing.read_as is ReadAs.TEXT:
        return " ".join(filter(None, _in_text(words, subject, swallowing, overrun)))
    match swallowing.token:
        case None:
            where = words.point(start, end, "never ends")
            return f"{subject} was lost with the tag at {where}, which lacks a closing quote or > and never ends."
        case StartTag() | EndTag():
            return _in_tag(words, subject, offset, swallowing, overrun)
        case CommentToken():
            where = words.point(start, end, "a comment")
            return f"{subject} is inside the comment at {where}{_OF_A_COMMENT.get(overrun, '')}."
    what = {CDataToken: "CDATA section", Doctype: "doctype"}.get(type(swallowing.token), "processing instruction")
    return f"{subject} is inside the {what} at {words.point(start, end, 'holds it')}."


def _in_text(words: Wording, subject: str, text: Swallowing, overrun: Overrun | None) -> tuple[str, str]:
    host = words.node(text.host._number, "holds only text" if text.is_raw_text else "holds it")
    told, name = f"{subject} was read as text, inside {host}.", text.host.node_name
    if text.is_raw_text and name == "noscript":
        return told, "With scripting=True a <noscript> holds only text; parse without it to get elements."
    if overrun is None or (closing := words.history.closing(text.host._number)) is None:
        return told, ""
    fault = f"It has no </{name}>{' of its own' * (overrun is Overrun.TOOK_A_LATER_END)}"
    if overrun is Overrun.IGNORED_SLASH:
        fault = "The / in that tag closes nothing"
    return told, f"{fault}, so all is text up to {words.token(closing.token)}."


def _in_tag(words: Wording, subject: str, offset: int, tag: Swallowing, overrun: Overrun | None) -> str:
    record = words.history.record
    assert isinstance(tag.token, StartTag | EndTag)
    name = "/" * isinstance(tag.token, EndTag) + tag.token.name.partition("<")[0]  # it may run on into a tag
    named = f"the <{excerpt(name)}> tag at {words.point(tag.start, offset, 'runs on')}"
    if is_in_quoted_value(record, tag, offset):
        fault = " Its closing quote seems to be missing." if overrun else ""
        return f"{subject} was read as part of an attribute value in {named}.{fault}"
    fault = "That tag lacks its >, or its < was meant as text and should be &lt;."
    if _MISPLACED_QUOTES & record.codes_between(tag.start, offset):
        fault = "A quote or the > is missing from that tag."
    return f"{subject} was read as attributes of {named}. {fault}"
