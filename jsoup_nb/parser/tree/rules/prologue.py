"""The modes "initial", "before html" and "before head": the doctype, and how `<html>` and `<head>` come to be."""

from jsoup_nb.parser.sink import QuirksMode
from jsoup_nb.parser.tokens import DOCTYPE, Doctype, StartTag, Token
from jsoup_nb.parser.tree.builder import TreeBuilder
from jsoup_nb.parser.tree.codes import Error
from jsoup_nb.parser.tree.modes import ANYTHING_ELSE, BEFORE_HEAD, BEFORE_HTML, IN_HEAD, INITIAL, Again
from jsoup_nb.parser.tree.quirks import quirks_mode_of


@INITIAL.on(DOCTYPE)
def doctype(b: TreeBuilder, token: Doctype) -> None:
    """The doctype's one job is to decide whether the page is in quirks mode."""
    if token.name != "html" or token.public_id is not None or token.system_id not in (None, "about:legacy-compat"):
        b.error(Error.OBSOLETE_DOCTYPE)
    b.append_leaf(b.sink.root, token)
    _begin_document(b, quirks_mode_of(token))


@INITIAL.on(ANYTHING_ELSE)
def no_doctype(b: TreeBuilder, token: Token) -> Again:
    """A page that does not begin with a doctype is taken for an old one and put in quirks mode."""
    b.error(Error.MISSING_DOCTYPE)
    _begin_document(b, "quirks")
    return b.reprocess(token)


def _begin_document(b: TreeBuilder, mode: QuirksMode) -> None:
    b.quirks = mode == "quirks"
    b.sink.set_quirks_mode(mode)
    b.switch_to(BEFORE_HTML)


@BEFORE_HTML.start_tag("html")
def html_start(b: TreeBuilder, tag: StartTag) -> None:
    """`<html>` becomes the root element."""
    b.insert_element(tag)
    b.switch_to(BEFORE_HEAD)


@BEFORE_HTML.end_tag("head", "body", "html", "br")
@BEFORE_HTML.on(ANYTHING_ELSE)
def imply_html(b: TreeBuilder, token: Token) -> Again:
    """Every document has an `<html>` element, whether or not it is written."""
    b.insert_implied("html")
    b.switch_to(BEFORE_HEAD)
    return b.reprocess(token)


@BEFORE_HEAD.start_tag("head")
def head_start(b: TreeBuilder, tag: StartTag) -> None:
    """`<head>` opens, and is remembered in case more of its content turns up after it."""
    b.head = b.insert_element(tag)
    b.switch_to(IN_HEAD)


@BEFORE_HEAD.end_tag("head", "body", "html", "br")
@BEFORE_HEAD.on(ANYTHING_ELSE)
def imply_head(b: TreeBuilder, token: Token) -> Again:
    """Every document has a `<head>`, whether or not it is written."""
    b.head = b.insert_implied("head")
    b.switch_to(IN_HEAD)
    return b.reprocess(token)
