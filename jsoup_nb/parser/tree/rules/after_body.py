"""The modes "after body" and "after after body": what follows `</body>` and `</html>`."""

from jsoup_nb.parser.tokens import COMMENT, END_OF_FILE, INSTRUCTION, CommentToken, EndTag, Token
from jsoup_nb.parser.tree.builder import TreeBuilder
from jsoup_nb.parser.tree.codes import Error
from jsoup_nb.parser.tree.modes import (
    AFTER_AFTER_BODY,
    AFTER_AFTER_FRAMESET,
    AFTER_BODY,
    AFTER_FRAMESET,
    ANYTHING_ELSE,
    IN_BODY,
    Again,
    on,
)


@AFTER_BODY.on(COMMENT, INSTRUCTION)
def comment(b: TreeBuilder, token: CommentToken) -> None:
    """After `</body>`, a comment or processing instruction is a child of `<html>`."""
    b.append_leaf(b.open.html.container, token)


@AFTER_BODY.end_tag("html")
def html_end(b: TreeBuilder, tag: EndTag) -> None:
    """After `</html>` only comments and whitespace should follow; a fragment has no `<html>` to end."""
    if b.context:
        b.ignore(Error.UNEXPECTED_END_TAG)
    else:
        b.switch_to(AFTER_AFTER_BODY)


@on(END_OF_FILE, AFTER_BODY, AFTER_AFTER_BODY, AFTER_FRAMESET, AFTER_AFTER_FRAMESET)
def end_of_file(b: TreeBuilder, token: Token) -> None:
    """The input ends where it should, and the tree is complete."""
    b.stop()


@on(ANYTHING_ELSE, AFTER_BODY, AFTER_AFTER_BODY)
def more_content(b: TreeBuilder, token: Token) -> Again:
    """The body was never really closed, so content that comes after its end tag goes on inside it."""
    b.error(Error.CONTENT_AFTER_BODY)
    b.switch_to(IN_BODY)
    return b.reprocess(token)
