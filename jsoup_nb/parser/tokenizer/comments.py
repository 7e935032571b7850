"""Comments, both real ones and the "bogus" ones that other broken markup falls back to."""

from jsoup_nb.parser.tokenizer.codes import Error
from jsoup_nb.parser.tokenizer.machine import EOF, Next, State, Tokenizer, run_until, state

_BOGUS = run_until(">\0")
_COMMENT = run_until("<-\0")


def _unclosed(t: Tokenizer) -> Next:
    return t.end_of_file(Error.EOF_IN_COMMENT, keep_draft=True)


def _not_the_end(t: Tokenizer, char: str, held_back: str) -> Next:
    """The characters that looked like the comment's end are part of its text after all."""
    if char == EOF:
        return _unclosed(t)
    t.draft.append(held_back)
    return t.reconsume(comment)


def _closed_abruptly(t: Tokenizer) -> State:
    t.error(Error.ABRUPT_CLOSING_OF_EMPTY_COMMENT)
    return t.emit_draft()


@state("bogus comment")
def bogus_comment(t: Tokenizer) -> Next:
    """Markup that is neither a tag nor a proper comment is kept as a comment, up to the first `>`."""
    t.draft.append(t.take(_BOGUS))
    match t.next_char():
        case ">":
            return t.emit_draft()
        case "\0":
            t.draft.append(t.replace_null())
            return bogus_comment
    return t.end_of_file(keep_draft=True)


@state("comment start")
def comment_start(t: Tokenizer) -> Next:
    """A comment has begun; a `>` straight after `<!--` would end it at once."""
    match t.next_char():
        case "-":
            return comment_start_dash
        case ">":
            return _closed_abruptly(t)
    return t.reconsume(comment)


@state("comment start dash")
def comment_start_dash(t: Tokenizer) -> Next:
    """After `<!---`, a `>` ends the comment early and another dash may end it properly."""
    match char := t.next_char():
        case "-":
            return comment_end
        case ">":
            return _closed_abruptly(t)
    return _not_the_end(t, char, "-")


@state("comment")
def comment(t: Tokenizer) -> Next:
    """Everything belongs to the comment, tags too, until a dash may begin its `-->`."""
    t.draft.append(t.take(_COMMENT))
    match t.next_char():
        case "-":
            return comment_end_dash
        case "<":
            t.draft.append("<")
            return less_than_sign
        case "\0":
            t.draft.append(t.replace_null())
            return comment
    return _unclosed(t)


@state("comment less-than sign")
def less_than_sign(t: Tokenizer) -> Next:
    """A `<` in a comment is text; it is watched only to notice a nested `<!--`."""
    char = t.next_char()
    if char in ("!", "<"):
        t.draft.append(char)
        return less_than_sign_bang if char == "!" else less_than_sign
    return t.reconsume(comment)


@state("comment less-than sign bang")
def less_than_sign_bang(t: Tokenizer) -> Next:
    """After `<!` in a comment, a dash may be the first of a nested `<!--`."""
    return less_than_sign_bang_dash if t.next_char() == "-" else t.reconsume(comment)


@state("comment less-than sign bang dash")
def less_than_sign_bang_dash(t: Tokenizer) -> Next:
    """After `<!-` in a comment, a second dash would complete a nested `<!--`."""
    return less_than_sign_bang_dash_dash if t.next_char() == "-" else t.reconsume(comment_end_dash)


@state("comment less-than sign bang dash dash")
def less_than_sign_bang_dash_dash(t: Tokenizer) -> Next:
    """Comments do not nest, so this `<!--` is an error unless its dashes are those of the closing `-->`."""
    if t.next_char() not in (">", EOF):
        t.error(Error.NESTED_COMMENT)
    return t.reconsume(comment_end)


@state("comment end dash")
def comment_end_dash(t: Tokenizer) -> Next:
    """One dash is held back: with a second it may end the comment, and alone it is text."""
    char = t.next_char()
    return comment_end if char == "-" else _not_the_end(t, char, "-")


@state("comment end")
def comment_end(t: Tokenizer) -> Next:
    """After two dashes, a `>` ends the comment; otherwise they are text."""
    match char := t.next_char():
        case ">":
            return t.emit_draft()
        case "!":
            return comment_end_bang
        case "-":
            t.draft.append("-")
            return comment_end
    return _not_the_end(t, char, "--")


@state("comment end bang")
def comment_end_bang(t: Tokenizer) -> Next:
    """`--!>` is a mistake, but it ends the comment all the same."""
    match char := t.next_char():
        case ">":
            t.error(Error.INCORRECTLY_CLOSED_COMMENT)
            return t.emit_draft()
        case "-":
            t.draft.append("--!")
            return comment_end_dash
    return _not_the_end(t, char, "--!")
