"""The rules inside SVG and MathML."""

from jsoup_nb.names import HTML, names
from jsoup_nb.parser.tokenizer.machine import REPLACEMENT
from jsoup_nb.parser.tokens import NULL, TEXT, Characters, EndTag, StartTag, Token
from jsoup_nb.parser.tree.builder import TreeBuilder
from jsoup_nb.parser.tree.categories import HEADINGS, MATHML_TEXT_POINTS
from jsoup_nb.parser.tree.codes import Error
from jsoup_nb.parser.tree.foreign import SVG_TAG_NAMES, holds_html, with_case_restored
from jsoup_nb.parser.tree.modes import FOREIGN_CONTENT, OTHER_END_TAG, OTHER_START_TAG, Again, phase
from jsoup_nb.strings import WHITESPACE

_XLINK = "http://www.w3.org/1999/xlink"
_SURELY_HTML = HEADINGS | names(
    """b big blockquote body br center code dd div dl dt em embed head hr i img li listing menu meta nobr ol
    p pre ruby s small span strong strike sub sup table tt u ul var"""
)


def insert_foreign(b: TreeBuilder, tag: StartTag, namespace: str) -> None:
    declared = tag.attributes.get
    if declared("xmlns", namespace) != namespace or declared("xmlns:xlink", _XLINK) != _XLINK:
        b.error(Error.WRONG_NAMESPACE_DECLARATION)
    if tag.self_closing:
        b.insert_void(with_case_restored(tag, namespace), namespace=namespace)
        b.acknowledged = tag
    else:
        b.insert_element(with_case_restored(tag, namespace), namespace=namespace)


@FOREIGN_CONTENT.on(TEXT)
def characters(b: TreeBuilder, text: Characters) -> None:
    """Text goes into the current element; no formatting is reopened in SVG or MathML."""
    b.insert_text(text)
    if b.frameset_ok and text.data.strip(WHITESPACE):
        b.frameset_ok = False


@FOREIGN_CONTENT.on(NULL)
def null_character(b: TreeBuilder, text: Characters) -> None:
    """A NUL character becomes U+FFFD."""
    b.error(Error.NULL_CHARACTER_IN_TEXT)
    b.insert_text(Characters(REPLACEMENT, text._start, text._end))


@FOREIGN_CONTENT.on(OTHER_START_TAG)
def element_start(b: TreeBuilder, tag: StartTag) -> None:
    """The element takes the namespace of the one around it, and `/>` really closes it."""
    insert_foreign(b, tag, b.adjusted_current().namespace)


@FOREIGN_CONTENT.start_tag(*_SURELY_HTML)
@FOREIGN_CONTENT.end_tag("br", "p")
@phase("leaving foreign content", FOREIGN_CONTENT.anchor)
def break_out(b: TreeBuilder, tag: Token) -> Again:
    """This tag can only be HTML, so the SVG or MathML around it is taken to have ended."""
    b.error(Error.HTML_IN_FOREIGN_CONTENT)
    while not (
        (current := b.open.current).namespace == HTML or current.key in MATHML_TEXT_POINTS or holds_html(current)
    ):
        b.open.pop()
    return b.use_rules(b.mode, tag)


@FOREIGN_CONTENT.start_tag("font")
def font_start(b: TreeBuilder, tag: StartTag) -> Again:
    """SVG has a `<font>` too, but one with a color, face or size must be HTML's."""
    if tag.attributes.keys() & {"color", "face", "size"}:
        return b.run(break_out, tag)
    element_start(b, tag)
    return None


@FOREIGN_CONTENT.on(OTHER_END_TAG)
def element_end(b: TreeBuilder, tag: EndTag) -> Again:
    """The end tag closes the nearest SVG or MathML element of its name; failing that, HTML's rules get it."""
    element = b.open.innermost_of((f"svg {SVG_TAG_NAMES.get(tag.name, tag.name)}", f"math {tag.name}"))
    if b.open.current is b.open.html:  # a fragment, whose context cannot be closed
        b.ignore(Error.UNEXPECTED_END_TAG)
        return None
    if element is not b.open.current:
        b.error(Error.MISMATCHED_FOREIGN_END_TAG)
    if element and b.open.only_foreign_inside(element):
        b.open.pop_through(element)
        return None
    return b.use_rules(b.mode, tag)
