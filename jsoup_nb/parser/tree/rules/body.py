"""The mode "in body": text, ordinary elements, and the tags of the page's outline.

Its other rules are in `body_blocks`, `body_inline`, `body_formatting` and `body_forms`.
"""

from jsoup_nb.parser.tokens import END_OF_FILE, NULL, TEXT, Characters, EndTag, StartTag, Token
from jsoup_nb.parser.tree.builder import TreeBuilder
from jsoup_nb.parser.tree.categories import HEAD_CONTENT, TABLE_PARTS, Scope
from jsoup_nb.parser.tree.codes import Error
from jsoup_nb.parser.tree.modes import (
    AFTER_BODY,
    IN_BODY,
    IN_FRAMESET,
    IN_HEAD,
    IN_TABLE_TEXT,
    IN_TEMPLATE,
    OTHER_END_TAG,
    OTHER_START_TAG,
    Again,
    on,
)
from jsoup_nb.strings import WHITESPACE


@IN_BODY.on(TEXT)
def characters(b: TreeBuilder, text: Characters) -> None:
    """Text goes into the current element, once any formatting that was closed early has been reopened."""
    b.reopen_formatting()
    b.insert_text(text)
    if b.frameset_ok and text.data.strip(WHITESPACE):
        b.frameset_ok = False


@on(NULL, IN_BODY, IN_TABLE_TEXT)
def null_character(b: TreeBuilder, text: Characters) -> None:
    """A NUL character is dropped."""
    b.ignore(Error.NULL_CHARACTER_IN_TEXT)


@IN_BODY.on(OTHER_START_TAG)
def ordinary_start(b: TreeBuilder, tag: StartTag) -> None:
    """An element with no rule of its own, known or not, simply opens inside the current one."""
    b.reopen_formatting()
    b.insert_element(tag)


@IN_BODY.on(OTHER_END_TAG)
def ordinary_end(b: TreeBuilder, tag: EndTag | StartTag) -> None:
    """An ordinary end tag closes the nearest element of its name, but cannot reach past a block to do so."""
    if element := b.open.in_scope(tag.name, Scope.SPECIAL):
        b.close(element)
    else:
        b.ignore_end_tag(tag.name, Scope.SPECIAL)


@IN_BODY.start_tag(*HEAD_CONTENT)
@IN_TEMPLATE.start_tag(*HEAD_CONTENT)
def head_content(b: TreeBuilder, tag: StartTag) -> Again:
    """This element stays where it is written, but is handled just as it would be in the head."""
    return b.use_rules(IN_HEAD, tag)


@IN_BODY.start_tag(*TABLE_PARTS)
def table_part_outside_table(b: TreeBuilder, tag: StartTag) -> None:
    """Rows, cells and the other parts of a table mean nothing outside one; their content stays."""
    b.ignore(Error.TABLE_PART_OUTSIDE_TABLE)


@IN_BODY.start_tag("frame")
def frame_outside_frameset(b: TreeBuilder, tag: StartTag) -> None:
    """A `<frame>` means nothing outside a `<frameset>`."""
    b.ignore(Error.UNEXPECTED_START_TAG)


@IN_BODY.start_tag("html", "body")
def second_html_or_body(b: TreeBuilder, tag: StartTag) -> None:
    """A second `<html>` or `<body>` makes no element; it gives the first any attributes that it lacks."""
    first = b.open.html if tag.name == "html" else b.open.body
    if first is None or b.open.innermost("template"):
        b.ignore(Error.UNEXPECTED_START_TAG)
        return
    b.error(Error.DUPLICATE_START_TAG)
    b.sink.add_attributes(first.node, tag.attributes)
    if tag.name == "body":
        b.frameset_ok = False


@IN_BODY.start_tag("frameset")
def late_frameset(b: TreeBuilder, tag: StartTag) -> None:
    """A `<frameset>` takes the place of a body that is implied and shows nothing yet; else it is ignored."""
    body = b.open.body
    if body is None or not b.frameset_ok:
        b.ignore(Error.MISPLACED_FRAMESET)
        return
    b.error(Error.MISPLACED_FRAMESET)
    b.sink.detach(body.node)
    b.open.pop_through(body)
    b.insert_element(tag)
    b.switch_to(IN_FRAMESET)


@IN_BODY.end_tag("body", "html")
def body_end(b: TreeBuilder, tag: EndTag) -> Again:
    """`</body>` and `</html>` close nothing: all stays open, in case more content follows."""
    if not b.open.in_scope("body"):
        b.ignore_end_tag("body")
        return None
    if unclosed := b.open.innermost_needing_end_tag():
        b.error(Error.UNCLOSED_ELEMENT, unclosed)
    b.switch_to(AFTER_BODY)
    return b.reprocess(tag) if tag.name == "html" else None


@IN_BODY.on(END_OF_FILE)
def end_of_file(b: TreeBuilder, token: Token) -> Again:
    """The end of the input closes whatever is open, which is an error if any of it needed an end tag."""
    if b.template_modes:
        return b.use_rules(IN_TEMPLATE, token)
    if unclosed := b.open.innermost_needing_end_tag():
        b.error(Error.EOF_IN_ELEMENT, unclosed)
    b.stop()
    return None
