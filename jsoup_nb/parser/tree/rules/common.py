"""Rules that many modes have in common."""

from jsoup_nb.parser.tokens import COMMENT, DOCTYPE, INSTRUCTION, Characters, CommentToken, StartTag, Token
from jsoup_nb.parser.tree import modes as m
from jsoup_nb.parser.tree.builder import TreeBuilder
from jsoup_nb.parser.tree.codes import Error
from jsoup_nb.parser.tree.modes import OTHER_END_TAG, WHITESPACE, Again, on

_TAKE_COMMENTS = (
    *(m.BEFORE_HEAD, m.IN_HEAD, m.IN_HEAD_NOSCRIPT, m.AFTER_HEAD, m.IN_BODY, m.IN_TABLE, m.IN_COLUMN_GROUP),
    *(m.IN_TEMPLATE, m.IN_FRAMESET, m.AFTER_FRAMESET, m.FOREIGN_CONTENT),
)
_OUTSIDE_HTML = (m.INITIAL, m.BEFORE_HTML, m.AFTER_AFTER_BODY, m.AFTER_AFTER_FRAMESET)
_AT_THE_END = (m.AFTER_BODY, m.AFTER_AFTER_BODY, m.AFTER_AFTER_FRAMESET)


@on(COMMENT, *_TAKE_COMMENTS)
@on(INSTRUCTION, *_TAKE_COMMENTS)
def comment(b: TreeBuilder, token: CommentToken) -> None:
    """A comment or processing instruction stays just where it is written."""
    b.append_leaf(b.open.current.container, token)


@on(COMMENT, *_OUTSIDE_HTML)
@on(INSTRUCTION, *_OUTSIDE_HTML)
def comment_outside_html(b: TreeBuilder, token: CommentToken) -> None:
    """Outside `<html>`, a comment or processing instruction is a child of the document itself."""
    b.append_leaf(b.sink.root, token)


@on(DOCTYPE, m.BEFORE_HTML, *_TAKE_COMMENTS, *_AT_THE_END)
def late_doctype(b: TreeBuilder, token: Token) -> None:
    """A doctype means something only before everything else."""
    b.ignore(Error.MISPLACED_DOCTYPE)


@on(WHITESPACE, m.INITIAL, m.BEFORE_HTML, m.BEFORE_HEAD)
def leading_whitespace(b: TreeBuilder, text: Characters) -> None:
    """Whitespace before the head is dropped."""
    b.ignore()


@on(WHITESPACE, m.IN_HEAD, m.IN_HEAD_NOSCRIPT, m.AFTER_HEAD, m.IN_COLUMN_GROUP, m.IN_FRAMESET, m.AFTER_FRAMESET)
def whitespace(b: TreeBuilder, text: Characters) -> None:
    """Whitespace is the only text that can stand here, and it is kept."""
    b.insert_text(text)


@on(WHITESPACE, *_AT_THE_END)
def trailing_whitespace(b: TreeBuilder, text: Characters) -> Again:
    """Whitespace after the end of the page goes to the element that is still open."""
    return b.use_rules(m.IN_BODY, text)


@on("html", m.BEFORE_HEAD, m.IN_HEAD, m.IN_HEAD_NOSCRIPT, m.AFTER_HEAD, m.IN_COLUMN_GROUP)
@on("html", m.IN_FRAMESET, m.AFTER_FRAMESET, *_AT_THE_END)
def another_html(b: TreeBuilder, tag: StartTag) -> Again:
    """A further `<html>` is treated alike wherever it comes."""
    return b.use_rules(m.IN_BODY, tag)


@on(OTHER_END_TAG, m.BEFORE_HTML, m.BEFORE_HEAD, m.IN_HEAD, m.IN_HEAD_NOSCRIPT, m.AFTER_HEAD, m.IN_TEMPLATE)
def stray_end_tag(b: TreeBuilder, tag: Token) -> None:
    """Nothing that this end tag could close has been opened yet."""
    b.ignore(Error.UNEXPECTED_END_TAG)


def ignore_all_but_whitespace(b: TreeBuilder, token: Token, error: Error) -> Again:
    """The standard ignores one character at a time, so the whitespace among them survives."""
    b.ignore(error)
    if isinstance(token, Characters) and (spaces := "".join(filter("\t\n\f\r ".__contains__, token.data))):
        return b.reprocess(Characters(spaces, token._start, token._end))
    return None
