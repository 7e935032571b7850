"""The mode "in body": paragraphs, headings, lists and other blocks."""

from jsoup_nb.names import names
from jsoup_nb.parser.tokenizer.raw_text import plaintext, rawtext
from jsoup_nb.parser.tokens import EndTag, StartTag
from jsoup_nb.parser.tree.builder import TreeBuilder
from jsoup_nb.parser.tree.categories import HEADINGS, OPTIONAL_END, Scope
from jsoup_nb.parser.tree.codes import Error
from jsoup_nb.parser.tree.modes import IN_BODY, IN_TABLE

_BLOCKS = names(
    """address article aside blockquote center details dialog dir div dl fieldset figcaption figure footer
    header hgroup main menu nav ol search section summary ul"""
)


@IN_BODY.start_tag(*_BLOCKS, "p")
def block_start(b: TreeBuilder, tag: StartTag) -> None:
    """A block opens here; a paragraph cannot contain one, so any open `<p>` is closed first."""
    b.close_paragraph()
    b.insert_element(tag)


@IN_BODY.end_tag(*_BLOCKS, "button", "listing", "pre", "select", "dd", "dt")
def block_end(b: TreeBuilder, tag: EndTag) -> None:
    """The end tag closes its element, together with anything still open inside it."""
    if element := b.open.in_scope(tag.name):
        b.close(element)
    else:
        b.ignore_end_tag(tag.name)


@IN_BODY.end_tag("p")
def paragraph_end(b: TreeBuilder, tag: EndTag) -> None:
    """`</p>` closes the open paragraph; if there is none, it makes an empty one to close."""
    paragraph = b.open.in_scope("p", Scope.BUTTON)
    if paragraph is None:
        b.error(Error.END_TAG_WITHOUT_PARAGRAPH)
        paragraph = b.insert_implied("p")
    b.close(paragraph)


@IN_BODY.start_tag(*HEADINGS)
def heading_start(b: TreeBuilder, tag: StartTag) -> None:
    """A heading ends an open paragraph, and ends another heading that it would sit directly inside."""
    b.close_paragraph()
    if b.open.current.key in HEADINGS:
        b.error(Error.NESTED_HEADING)
        b.open.pop()
    b.insert_element(tag)


@IN_BODY.end_tag(*HEADINGS)
def heading_end(b: TreeBuilder, tag: EndTag) -> None:
    """Any heading's end tag closes the open heading, even one of another level."""
    heading = b.open.innermost_of(HEADINGS)
    if heading is None or not b.open.reaches(heading):
        b.ignore_end_tag(tag.name)
        return
    b.open.pop_while(OPTIONAL_END)
    if b.open.current is heading and heading.key != tag.name:
        b.error(Error.MISMATCHED_HEADING, heading)
    b.close(heading)


@IN_BODY.start_tag("li", "dd", "dt")
def item_start(b: TreeBuilder, tag: StartTag) -> None:
    """A list item closes the item before it, unless a nested list or a like element lies between them."""
    b.frameset_ok = False
    nearest = b.open.boundary(Scope.SIBLING_ITEM)
    if nearest.key in (("li",) if tag.name == "li" else ("dd", "dt")):
        b.close(nearest)
    b.close_paragraph()
    b.insert_element(tag)


@IN_BODY.end_tag("li")
def list_item_end(b: TreeBuilder, tag: EndTag) -> None:
    """`</li>` closes the open item of the innermost list."""
    if item := b.open.in_scope("li", Scope.LIST_ITEM):
        b.close(item)
    else:
        b.ignore_end_tag("li", Scope.LIST_ITEM)


@IN_BODY.start_tag("pre", "listing")
def preformatted_start(b: TreeBuilder, tag: StartTag) -> None:
    """Preformatted text is a block, and a newline straight after its start tag will be dropped."""
    block_start(b, tag)
    b.drops_next_newline = True
    b.frameset_ok = False


@IN_BODY.start_tag("xmp")
def xmp_start(b: TreeBuilder, tag: StartTag) -> None:
    """`<xmp>` is a block whose content is raw text."""
    b.close_paragraph()
    b.reopen_formatting()
    b.frameset_ok = False
    b.insert_raw_text_element(tag, rawtext)


@IN_BODY.start_tag("plaintext")
def plaintext_start(b: TreeBuilder, tag: StartTag) -> None:
    """`<plaintext>` is a block that turns all the rest of the input into text."""
    block_start(b, tag)
    b.tokenizer.switch_to(plaintext)


@IN_BODY.start_tag("table")
def table_start(b: TreeBuilder, tag: StartTag) -> None:
    """A table brings its own rules, and closes an open paragraph except in quirks mode."""
    if not b.quirks:
        b.close_paragraph()
    b.insert_element(tag)
    b.frameset_ok = False
    b.switch_to(IN_TABLE)
