"""`<!DOCTYPE name PUBLIC "public id" "system id">`. Most mistakes in one force quirks mode."""

import re
from typing import NamedTuple

from jsoup_nb.parser.drafts import DraftPart
from jsoup_nb.parser.tokenizer.codes import Error
from jsoup_nb.parser.tokenizer.machine import EOF, SPACE, Next, State, Tokenizer, run_until, state
from jsoup_nb.strings import ascii_lower

_NAME = run_until("\t\n\f >\0")
_KEYWORD = re.compile("(?ai:PUBLIC|SYSTEM)")
_DOUBLE_QUOTED = run_until('">\0')
_SINGLE_QUOTED = run_until("'>\0")
_BOGUS = run_until(">\0")
_QUOTES = ('"', "'")


class _Identifier(NamedTuple):
    """The public and the system identifier are read alike, under other names."""

    part: DraftPart
    double_quoted: State
    single_quoted: State
    after: State
    missing: Error
    unquoted: Error
    cut_short: Error


def _unclosed(t: Tokenizer) -> Next:
    t.draft.append(DraftPart.FORCE_QUIRKS)
    return t.end_of_file(Error.EOF_IN_DOCTYPE, keep_draft=True)


def _force_quirks(t: Tokenizer, error: Error) -> None:
    t.error(error)
    t.draft.append(DraftPart.FORCE_QUIRKS)


@state("DOCTYPE")
def doctype(t: Tokenizer) -> Next:
    """A space should follow `<!DOCTYPE`."""
    char = t.next_char()
    if char in SPACE:
        return before_name
    if char == EOF:
        return _unclosed(t)
    if char != ">":
        t.error(Error.MISSING_WHITESPACE_BEFORE_DOCTYPE_NAME)
    return t.reconsume(before_name)


@state("before DOCTYPE name")
def before_name(t: Tokenizer) -> Next:
    """Spaces are skipped until the doctype's name begins; having none forces quirks mode."""
    char = t.next_nonspace()
    if char == ">":
        _force_quirks(t, Error.MISSING_DOCTYPE_NAME)
        return t.emit_draft()
    if char == EOF:
        return _unclosed(t)
    t.draft.append(DraftPart.NAME)
    return t.reconsume(name)  # Differs: the standard keeps this character; the next state treats it alike


@state("DOCTYPE name")
def name(t: Tokenizer) -> Next:
    """The name, which should be `html`, is put in lower case and runs up to a space or `>`."""
    t.draft.append(ascii_lower(t.take(_NAME)))
    match char := t.next_char():
        case ">":
            return t.emit_draft()
        case "\0":
            t.draft.append(t.replace_null())
            return name
    return _unclosed(t) if char == EOF else after_name


@state("after DOCTYPE name")
def after_name(t: Tokenizer) -> Next:
    """The doctype may end here, or go on with `PUBLIC` or `SYSTEM` as old ones do."""
    char = t.next_nonspace()
    if char == ">":
        return t.emit_draft()
    if char == EOF:
        return _unclosed(t)
    t.reconsume(bogus_doctype)
    if keyword := t.take(_KEYWORD):
        return after_public_keyword if keyword.upper() == "PUBLIC" else after_system_keyword
    t.error(Error.INVALID_CHARACTER_SEQUENCE_AFTER_DOCTYPE_NAME, ahead=True)
    t.draft.append(DraftPart.FORCE_QUIRKS)
    return bogus_doctype


def _open_identifier(t: Tokenizer, char: str, identifier: _Identifier) -> Next:
    if char in _QUOTES:
        t.draft.append(identifier.part)
        return identifier.double_quoted if char == '"' else identifier.single_quoted
    if char == ">":
        _force_quirks(t, identifier.missing)
        return t.emit_draft()
    if char == EOF:
        return _unclosed(t)
    _force_quirks(t, identifier.unquoted)
    return t.reconsume(bogus_doctype)


def _read_identifier(t: Tokenizer, run: re.Pattern[str], identifier: _Identifier) -> Next:
    t.draft.append(t.take(run))
    match t.next_char():
        case '"' | "'":
            return identifier.after
        case "\0":
            t.draft.append(t.replace_null())
            return identifier.double_quoted if run is _DOUBLE_QUOTED else identifier.single_quoted
        case ">":
            _force_quirks(t, identifier.cut_short)
            return t.emit_draft()
    return _unclosed(t)


@state("after DOCTYPE public keyword")
def after_public_keyword(t: Tokenizer) -> Next:
    """A space should follow `PUBLIC`."""
    char = t.next_char()
    if char in _QUOTES:
        t.error(Error.MISSING_WHITESPACE_AFTER_DOCTYPE_PUBLIC_KEYWORD)
    return before_public_identifier if char in SPACE else _open_identifier(t, char, _PUBLIC)


@state("before DOCTYPE public identifier")
def before_public_identifier(t: Tokenizer) -> Next:
    """A quote must open the public identifier."""
    return _open_identifier(t, t.next_nonspace(), _PUBLIC)


@state("DOCTYPE public identifier (double-quoted)")
def double_quoted_public_identifier(t: Tokenizer) -> Next:
    """The public identifier runs to the next `"`, unless a `>` cuts the doctype short."""
    return _read_identifier(t, _DOUBLE_QUOTED, _PUBLIC)


@state("DOCTYPE public identifier (single-quoted)")
def single_quoted_public_identifier(t: Tokenizer) -> Next:
    """The public identifier runs to the next `'`, unless a `>` cuts the doctype short."""
    return _read_identifier(t, _SINGLE_QUOTED, _PUBLIC)


@state("after DOCTYPE public identifier")
def after_public_identifier(t: Tokenizer) -> Next:
    """The doctype may end here, or a space may lead to a system identifier."""
    char = t.next_char()
    if char == ">":
        return t.emit_draft()
    if char in _QUOTES:
        t.error(Error.MISSING_WHITESPACE_BETWEEN_DOCTYPE_PUBLIC_AND_SYSTEM_IDENTIFIERS)
    return between_identifiers if char in SPACE else _open_identifier(t, char, _SYSTEM)


@state("between DOCTYPE public and system identifiers")
def between_identifiers(t: Tokenizer) -> Next:
    """A quote opens the system identifier, or a `>` ends the doctype without one."""
    char = t.next_nonspace()
    return t.emit_draft() if char == ">" else _open_identifier(t, char, _SYSTEM)


@state("after DOCTYPE system keyword")
def after_system_keyword(t: Tokenizer) -> Next:
    """A space should follow `SYSTEM`."""
    char = t.next_char()
    if char in _QUOTES:
        t.error(Error.MISSING_WHITESPACE_AFTER_DOCTYPE_SYSTEM_KEYWORD)
    return before_system_identifier if char in SPACE else _open_identifier(t, char, _SYSTEM)


@state("before DOCTYPE system identifier")
def before_system_identifier(t: Tokenizer) -> Next:
    """A quote must open the system identifier."""
    return _open_identifier(t, t.next_nonspace(), _SYSTEM)


@state("DOCTYPE system identifier (double-quoted)")
def double_quoted_system_identifier(t: Tokenizer) -> Next:
    """The system identifier runs to the next `"`, unless a `>` cuts the doctype short."""
    return _read_identifier(t, _DOUBLE_QUOTED, _SYSTEM)


@state("DOCTYPE system identifier (single-quoted)")
def single_quoted_system_identifier(t: Tokenizer) -> Next:
    """The system identifier runs to the next `'`, unless a `>` cuts the doctype short."""
    return _read_identifier(t, _SINGLE_QUOTED, _SYSTEM)


@state("after DOCTYPE system identifier")
def after_system_identifier(t: Tokenizer) -> Next:
    """Only the `>` should be left; anything else is skipped, without forcing quirks mode."""
    char = t.next_nonspace()
    if char == ">":
        return t.emit_draft()
    if char == EOF:
        return _unclosed(t)
    t.error(Error.UNEXPECTED_CHARACTER_AFTER_DOCTYPE_SYSTEM_IDENTIFIER)
    return t.reconsume(bogus_doctype)


@state("bogus DOCTYPE")
def bogus_doctype(t: Tokenizer) -> Next:
    """The rest of a broken doctype is skipped, up to its `>`."""
    t.take(_BOGUS)
    match t.next_char():
        case ">":
            return t.emit_draft()
        case "\0":
            t.error(Error.UNEXPECTED_NULL_CHARACTER)
            return bogus_doctype
    return t.end_of_file(keep_draft=True)


_PUBLIC = _Identifier(
    DraftPart.PUBLIC_ID,
    double_quoted_public_identifier,
    single_quoted_public_identifier,
    after_public_identifier,
    missing=Error.MISSING_DOCTYPE_PUBLIC_IDENTIFIER,
    unquoted=Error.MISSING_QUOTE_BEFORE_DOCTYPE_PUBLIC_IDENTIFIER,
    cut_short=Error.ABRUPT_DOCTYPE_PUBLIC_IDENTIFIER,
)
_SYSTEM = _Identifier(
    DraftPart.SYSTEM_ID,
    double_quoted_system_identifier,
    single_quoted_system_identifier,
    after_system_identifier,
    missing=Error.MISSING_DOCTYPE_SYSTEM_IDENTIFIER,
    unquoted=Error.MISSING_QUOTE_BEFORE_DOCTYPE_SYSTEM_IDENTIFIER,
    cut_short=Error.ABRUPT_DOCTYPE_SYSTEM_IDENTIFIER,
)
