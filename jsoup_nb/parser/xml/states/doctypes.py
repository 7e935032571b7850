"""`<!DOCTYPE name PUBLIC "public id" "system id" [internal subset]>`."""

import re

from jsoup_nb.parser.drafts import DraftPart
from jsoup_nb.parser.tokenizer.machine import EOF, SPACES, Next, State, run_until
from jsoup_nb.parser.xml.codes import Error
from jsoup_nb.parser.xml.entities import OPAQUE
from jsoup_nb.parser.xml.machine import XmlTokenizer, state
from jsoup_nb.strings import excerpt

_NAME = run_until("\t\n\f [>")
_KEYWORD = re.compile("(?ai:PUBLIC|SYSTEM)")
_LITERAL = re.compile(r""""[^"]*+"|'[^']*+'""")
_PUBLIC_ID = re.compile(r"[-\n a-zA-Z0-9'()+,./:=?;!*#@$_%]*")
_SUBSET = re.compile(rf"""(?: [^\]"'<]++ | {OPAQUE} | < )*+""", re.VERBOSE | re.DOTALL)
_BEFORE_SUBSET = run_until("[>")
_BEFORE_END = run_until(">")


def begin_doctype(t: XmlTokenizer, keyword: str) -> State:
    t.begin(DraftPart.DOCTYPE)
    _check_case(t, keyword)
    return doctype_name


def _malformed(t: XmlTokenizer, problem: str, at: int) -> None:
    t.error(Error.MALFORMED_DOCTYPE, at=at, problem=problem)


def _check_case(t: XmlTokenizer, keyword: str) -> None:
    if not keyword.isupper():
        _malformed(t, f"{keyword} must be written {keyword.upper()}", t.pos - len(keyword))


def _take_identifier(t: XmlTokenizer, part: DraftPart, called: str) -> str | None:
    start = t.pos
    spaces, literal = t.take(SPACES), t.take(_LITERAL)
    if not literal:
        _malformed(t, f"the {called} is missing or not in quotes", t.pos)
        return None
    if not spaces:
        _malformed(t, f"a space must come before the {called}", start)
    t.draft += part, literal[1:-1]
    return literal[1:-1]


def _skip_the_rest(t: XmlTokenizer, run: re.Pattern[str]) -> None:
    t.take(SPACES)
    start = t.pos
    if skipped := t.take(run):
        _malformed(t, f'"{excerpt(skipped)}" is out of place and is ignored', start)


def _end(t: XmlTokenizer, char: str) -> Next:
    return t.end_of_file(Error.EOF_IN_DOCTYPE, keep_draft=True) if char == EOF else t.emit_draft()


@state("DOCTYPE name", "NT-doctypedecl")
def doctype_name(t: XmlTokenizer) -> Next:
    """After a space comes the name of the root element, in its own case."""
    start = t.pos
    spaces, name = t.take(SPACES), t.take_name(_NAME)
    if not spaces or not name:
        _malformed(t, "a space and the root element's name must come first", start)
    t.draft += DraftPart.NAME, name
    return after_doctype_name


@state("after DOCTYPE name", "NT-ExternalID")
def after_doctype_name(t: XmlTokenizer) -> Next:
    """`PUBLIC` or `SYSTEM` may follow, to name a DTD that is kept elsewhere."""
    t.take(SPACES)
    if not (keyword := t.take(_KEYWORD)):
        return before_internal_subset
    _check_case(t, keyword)
    return public_identifier if keyword.upper() == "PUBLIC" else system_identifier


@state("DOCTYPE public identifier", "NT-PubidLiteral")
def public_identifier(t: XmlTokenizer) -> Next:
    """The DTD's public name is in quotes, and its address must follow."""
    identifier = _take_identifier(t, DraftPart.PUBLIC_ID, "public identifier")
    if identifier is None:
        return before_internal_subset
    if not _PUBLIC_ID.fullmatch(identifier):
        _malformed(t, "the public identifier has a character that it may not", t.pos - len(identifier) - 1)
    return system_identifier


@state("DOCTYPE system identifier", "NT-SystemLiteral")
def system_identifier(t: XmlTokenizer) -> Next:
    """The DTD's address is in quotes. It is only recorded: nothing is ever fetched from it."""
    _take_identifier(t, DraftPart.SYSTEM_ID, "system identifier")
    return before_internal_subset


@state("before internal subset", "NT-doctypedecl")
def before_internal_subset(t: XmlTokenizer) -> Next:
    """A `>` ends the doctype, or a `[` begins declarations of the document's own."""
    _skip_the_rest(t, _BEFORE_SUBSET)
    char = t.next_char()
    return internal_subset if char == "[" else _end(t, char)


@state("internal subset", "NT-intSubset")
def internal_subset(t: XmlTokenizer) -> Next:
    """The declarations are kept as written and not acted on. They end at a `]` outside quotes and comments."""
    t.draft += DraftPart.INTERNAL_SUBSET, t.take(_SUBSET)
    return after_internal_subset if t.next_char() == "]" else _end(t, EOF)


@state("after internal subset", "NT-doctypedecl")
def after_internal_subset(t: XmlTokenizer) -> Next:
    """Only the doctype's `>` should be left."""
    _skip_the_rest(t, _BEFORE_END)
    return _end(t, t.next_char())
