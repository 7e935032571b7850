"""The mode "in body": void and embedded elements, ruby, and the way into SVG and MathML."""

from jsoup_nb.names import MATHML, SVG
from jsoup_nb.parser.tokenizer.raw_text import rawtext
from jsoup_nb.parser.tokens import EndTag, StartTag
from jsoup_nb.parser.tree.builder import TreeBuilder, implied_tag
from jsoup_nb.parser.tree.categories import OPTIONAL_END
from jsoup_nb.parser.tree.codes import Error
from jsoup_nb.parser.tree.modes import IN_BODY, Again
from jsoup_nb.parser.tree.rules.body import ordinary_start
from jsoup_nb.parser.tree.rules.foreign_content import insert_foreign


@IN_BODY.start_tag("area", "br", "embed", "img", "keygen", "wbr")
def void_start(b: TreeBuilder, tag: StartTag) -> None:
    """This element is void: it has no content and no end tag."""
    b.reopen_formatting()
    b.insert_void(tag)
    b.frameset_ok = False


@IN_BODY.start_tag("param", "source", "track")
def media_part_start(b: TreeBuilder, tag: StartTag) -> None:
    """This element is void and shows nothing, so no formatting is reopened for it."""
    b.insert_void(tag)


@IN_BODY.end_tag("br")
def line_break_end(b: TreeBuilder, tag: EndTag) -> None:
    """`</br>` is a mistake so common that it makes a line break too."""
    b.error(Error.END_TAG_FOR_LINE_BREAK)
    b.reopen_formatting()
    b.insert_void(implied_tag("br"), "implied")
    b.frameset_ok = False


@IN_BODY.start_tag("image")
def image_start(b: TreeBuilder, tag: StartTag) -> Again:
    """`<image>` is an old misspelling, and is read as `<img>`."""
    b.error(Error.IMAGE_START_TAG)
    return b.reprocess(StartTag("img", tag.attributes, tag.self_closing, tag._start, tag._end))


@IN_BODY.start_tag("applet", "marquee", "object")
def object_start(b: TreeBuilder, tag: StartTag) -> None:
    """This element sets a marker, so that formatting begun inside it cannot leak out."""
    ordinary_start(b, tag)
    b.active.push_marker()
    b.frameset_ok = False


@IN_BODY.end_tag("applet", "marquee", "object")
def object_end(b: TreeBuilder, tag: EndTag) -> None:
    """The element closes, and the formatting begun inside it is forgotten."""
    if element := b.open.in_scope(tag.name):
        b.close(element)
        b.active.clear_to_marker()
    else:
        b.ignore_end_tag(tag.name)


@IN_BODY.start_tag("iframe", "noembed")
def fallback_start(b: TreeBuilder, tag: StartTag) -> None:
    """What is written inside this element is never shown, and is read as raw text."""
    if tag.name == "iframe":
        b.frameset_ok = False
    b.insert_raw_text_element(tag, rawtext)


@IN_BODY.start_tag("noscript")
def noscript_start(b: TreeBuilder, tag: StartTag) -> None:
    """With scripting on, `<noscript>` holds raw text; with it off, it is an ordinary element."""
    if b.scripting:
        b.insert_raw_text_element(tag, rawtext)
    else:
        ordinary_start(b, tag)


@IN_BODY.start_tag("rb", "rtc", "rp", "rt")
def ruby_part_start(b: TreeBuilder, tag: StartTag) -> None:
    """A part of a ruby annotation closes the part before it, though `<rtc>` can hold `<rp>` and `<rt>`."""
    container = "rtc" if tag.name in ("rp", "rt") else "ruby"
    if b.open.in_scope("ruby"):
        b.open.pop_while(OPTIONAL_END, but_not=container)
    if b.open.current.key not in ("ruby", container):
        b.error(Error.MISPLACED_RUBY_PART)
    b.insert_element(tag)


@IN_BODY.start_tag("svg", "math")
def foreign_start(b: TreeBuilder, tag: StartTag) -> None:
    """Here SVG or MathML begins, where names have capitals and `/>` really closes an element."""
    b.reopen_formatting()
    insert_foreign(b, tag, SVG if tag.name == "svg" else MATHML)
