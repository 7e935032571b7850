"""The modes "in frameset", "after frameset" and "after after frameset", for pages that have no body."""

from jsoup_nb.parser.tokens import END_OF_FILE, EndTag, StartTag, Token
from jsoup_nb.parser.tree.builder import TreeBuilder
from jsoup_nb.parser.tree.codes import Error
from jsoup_nb.parser.tree.modes import (
    AFTER_AFTER_FRAMESET,
    AFTER_FRAMESET,
    ANYTHING_ELSE,
    IN_FRAMESET,
    IN_HEAD,
    Again,
    on,
)
from jsoup_nb.parser.tree.rules.common import ignore_all_but_whitespace


@IN_FRAMESET.start_tag("frameset")
def frameset_start(b: TreeBuilder, tag: StartTag) -> None:
    """Framesets can nest."""
    b.insert_element(tag)


@IN_FRAMESET.end_tag("frameset")
def frameset_end(b: TreeBuilder, tag: EndTag) -> None:
    """The frameset closes, and with the outermost one the page is over."""
    if b.open.current is b.open.html:
        b.ignore(Error.UNEXPECTED_END_TAG)
        return
    b.open.pop()
    if b.context is None and b.open.current.key != "frameset":
        b.switch_to(AFTER_FRAMESET)


@IN_FRAMESET.start_tag("frame")
def frame_start(b: TreeBuilder, tag: StartTag) -> None:
    """`<frame>` is void: it has no content and no end tag."""
    b.insert_void(tag)


@IN_FRAMESET.on(END_OF_FILE)
def end_of_file(b: TreeBuilder, token: Token) -> None:
    """The end of the input closes any frameset that is still open."""
    if b.open.current is not b.open.html:
        b.error(Error.EOF_IN_ELEMENT, b.open.current)
    b.stop()


@AFTER_FRAMESET.end_tag("html")
def html_end(b: TreeBuilder, tag: EndTag) -> None:
    """After `</html>` only comments and whitespace should follow."""
    b.switch_to(AFTER_AFTER_FRAMESET)


@on("noframes", IN_FRAMESET, AFTER_FRAMESET, AFTER_AFTER_FRAMESET)
def noframes_start(b: TreeBuilder, tag: StartTag) -> Again:
    """`<noframes>` is the only content that a page of frames can have, and it is raw text."""
    return b.use_rules(IN_HEAD, tag)


@on(ANYTHING_ELSE, IN_FRAMESET, AFTER_FRAMESET, AFTER_AFTER_FRAMESET)
def other_content(b: TreeBuilder, token: Token) -> Again:
    """A page of frames has no body to put anything else in."""
    return ignore_all_but_whitespace(b, token, Error.MISPLACED_IN_FRAMESET)
