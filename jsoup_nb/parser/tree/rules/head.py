"""The modes "in head", "in head noscript" and "after head", and "text", which their elements lead to."""

from jsoup_nb.parser.tokenizer.raw_text import rawtext, rcdata
from jsoup_nb.parser.tokenizer.scripts import script_data
from jsoup_nb.parser.tokens import END_OF_FILE, TEXT, Characters, StartTag, Token
from jsoup_nb.parser.tree.builder import TreeBuilder
from jsoup_nb.parser.tree.categories import HEAD_CONTENT
from jsoup_nb.parser.tree.codes import Error
from jsoup_nb.parser.tree.modes import (
    AFTER_HEAD,
    ANYTHING_ELSE,
    IN_BODY,
    IN_FRAMESET,
    IN_HEAD,
    IN_HEAD_NOSCRIPT,
    IN_TEXT,
    OTHER_END_TAG,
    Again,
    on,
)


@IN_HEAD.start_tag("base", "basefont", "bgsound", "link")
def void_start(b: TreeBuilder, tag: StartTag) -> None:
    """This element is void: it has no content and no end tag."""
    b.insert_void(tag)


@IN_HEAD.start_tag("meta")
def meta_start(b: TreeBuilder, tag: StartTag) -> None:
    """`<meta>` is void, and may name the encoding in which the page's bytes are to be read."""
    b.insert_void(tag)
    b.on_meta(tag.attributes)


@IN_HEAD.start_tag("title")
def title_start(b: TreeBuilder, tag: StartTag) -> None:
    """Up to `</title>` everything is text, though character references still work."""
    b.insert_raw_text_element(tag, rcdata)


@IN_HEAD.start_tag("style", "noframes")
def raw_text_start(b: TreeBuilder, tag: StartTag) -> None:
    """Up to this element's own end tag everything is raw text."""
    b.insert_raw_text_element(tag, rawtext)


@IN_HEAD.start_tag("script")
def script_start(b: TreeBuilder, tag: StartTag) -> None:
    """Up to `</script>` everything is the script's text; we never run it."""
    b.insert_raw_text_element(tag, script_data)


@IN_HEAD.start_tag("noscript")
def noscript_start(b: TreeBuilder, tag: StartTag) -> None:
    """With scripting on, `<noscript>` holds raw text; with it off, a few of the head's elements."""
    if b.scripting:
        b.insert_raw_text_element(tag, rawtext)
    else:
        b.insert_element(tag)
        b.switch_to(IN_HEAD_NOSCRIPT)


@IN_HEAD.end_tag("head")
def head_end(b: TreeBuilder, tag: Token) -> None:
    """`</head>` closes the head."""
    b.open.pop()
    b.switch_to(AFTER_HEAD)


@on("head", IN_HEAD, IN_HEAD_NOSCRIPT, AFTER_HEAD, IN_BODY)
def another_head(b: TreeBuilder, tag: StartTag) -> None:
    """A document has only one `<head>`, and it has already begun."""
    b.ignore(Error.UNEXPECTED_START_TAG)


@IN_HEAD.end_tag("body", "html", "br")
@IN_HEAD.on(ANYTHING_ELSE)
def leave_head(b: TreeBuilder, token: Token) -> Again:
    """The first thing that does not belong in the head closes it; `</head>` is optional."""
    head_end(b, token)
    return b.reprocess(token)


@IN_HEAD_NOSCRIPT.end_tag("noscript")
def noscript_end(b: TreeBuilder, tag: Token) -> None:
    """`</noscript>` leads back to the head."""
    b.open.pop()
    b.switch_to(IN_HEAD)


@IN_HEAD_NOSCRIPT.start_tag("basefont", "bgsound", "link", "meta", "noframes", "style")
def allowed_in_noscript(b: TreeBuilder, tag: StartTag) -> Again:
    """This is one of the few elements that a `<noscript>` in the head may hold."""
    return b.use_rules(IN_HEAD, tag)


@IN_HEAD_NOSCRIPT.start_tag("noscript")
def nested_noscript(b: TreeBuilder, tag: StartTag) -> None:
    """In the head, one `<noscript>` cannot hold another."""
    b.ignore(Error.UNEXPECTED_START_TAG)


@IN_HEAD_NOSCRIPT.end_tag("br")
@IN_HEAD_NOSCRIPT.on(ANYTHING_ELSE)
def leave_noscript(b: TreeBuilder, token: Token) -> Again:
    """A `<noscript>` in the head may hold only links, styles and metadata, so anything else closes it."""
    b.error(Error.MISPLACED_IN_HEAD_NOSCRIPT)
    noscript_end(b, token)
    return b.reprocess(token)


@AFTER_HEAD.start_tag("body")
def body_start(b: TreeBuilder, tag: StartTag) -> None:
    """`<body>` opens, and the page's content begins."""
    b.insert_element(tag)
    b.frameset_ok = False
    b.switch_to(IN_BODY)


@AFTER_HEAD.start_tag("frameset")
def frameset_start(b: TreeBuilder, tag: StartTag) -> None:
    """This page has a `<frameset>` in place of a body."""
    b.insert_element(tag)
    b.switch_to(IN_FRAMESET)


@AFTER_HEAD.start_tag(*HEAD_CONTENT)
def late_head_content(b: TreeBuilder, tag: StartTag) -> None:
    """The body has not begun, so the head is opened again for this one element."""
    assert b.head is not None
    b.error(Error.HEAD_CONTENT_AFTER_HEAD)
    b.open.push(b.head)
    b.use_rules(IN_HEAD, tag)
    b.open.remove(b.head)


@AFTER_HEAD.end_tag("body", "html", "br")
@AFTER_HEAD.on(ANYTHING_ELSE)
def imply_body(b: TreeBuilder, token: Token) -> Again:
    """Content needs a `<body>`, whether or not one is written."""
    b.insert_implied("body")
    b.frameset_ok = True
    b.switch_to(IN_BODY)
    return b.reprocess(token)


@IN_TEXT.on(TEXT)
def raw_text(b: TreeBuilder, text: Characters) -> None:
    """The text goes into the element just as it is."""
    b.insert_text(text)


@IN_TEXT.on(OTHER_END_TAG)
def raw_text_end(b: TreeBuilder, tag: Token) -> None:
    """The element's own end tag is the only one that the tokenizer lets through, and it closes the element."""
    b.open.pop()
    b.switch_to(b.original_mode)


@IN_TEXT.on(END_OF_FILE)
def unclosed_raw_text(b: TreeBuilder, token: Token) -> Again:
    """The end tag never came, so the element has swallowed the rest of the input as text."""
    b.error(Error.EOF_IN_ELEMENT, b.open.current)
    raw_text_end(b, token)
    return b.reprocess(token)
