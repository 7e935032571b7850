"""`as_written()`: makes ordinary nodes of the page as written."""

import re
from functools import lru_cache
from typing import NamedTuple, Unpack

from jsoup_nb.checking.diagnosis.findings import file_name_of, read_for_diagnosis
from jsoup_nb.checking.templates.dialects import read_template
from jsoup_nb.checking.written.nodes import WrittenNode
from jsoup_nb.checking.written.page import WrittenPage
from jsoup_nb.checking.written.vocabulary import HOLDS_HTML, RAW_TEXT
from jsoup_nb.dom.document import Document, Root
from jsoup_nb.dom.element import Element
from jsoup_nb.dom.element_names import SKELETON
from jsoup_nb.dom.node import AS_WRITTEN
from jsoup_nb.dom.parse_options import ParseOptions, takes_options
from jsoup_nb.dom.parsing import Parser, tokenize
from jsoup_nb.dom.sink import DomSink
from jsoup_nb.exceptions import InputError
from jsoup_nb.garbage_collection import full_collections_deferred
from jsoup_nb.names import HTML, MATHML, SVG
from jsoup_nb.parser.reading import Markup
from jsoup_nb.parser.tokens import Characters, CommentToken, Doctype, ProcessingInstructionToken, StartTag
from jsoup_nb.parser.tree.foreign import with_case_restored
from jsoup_nb.strings import WHITESPACE

_UNDECODED = RAW_TEXT - {"title", "textarea"} | {"plaintext"}
_DROP_A_LINE_BREAK = ("pre", "listing", "textarea")
_REFERENCE = re.compile(r"&#?[a-zA-Z0-9]+[;=]?")


@takes_options(without=("max_errors", "shadow_roots"), inherited=True)
def as_written(
    markup: Markup | Root,
    *,
    dialect: str = "auto",
    context: str | Element | None = None,
    parser: Parser | None = None,
    **options: Unpack[ParseOptions],
) -> Root:
    """The tree that the author's tags describe: nested as they say, with nothing implied, moved or copied.

    `diff(as_written(markup), parse(markup))` shows what the parser changed, and why. A tag with a typo in it is
    read as `diagnose` would repair it. A template's code is kept as text.

    `markup` is a `str` (always markup, never a file name), bytes, a path or an open file; or a Document or
    Fragment, whose source is read.

    `dialect` is the template language: "html" for none, "jinja" (also Django, Twig, Nunjucks and Liquid), "erb"
    (also EJS), "handlebars" (also Mustache and Go), "php" or "markdown". "auto" goes by the file's name, and then
    by the delimiters in it.

    `context` is an Element, or a name such as "tr", to parse the markup inside. `parser` is a `Parser` with the
    settings to start from, which these overrule:

    >>> markup = "<p><div>Tea</div></p>"
    >>> as_written(markup).select_first("div").parent
    <Element p>
    >>> parse(markup).select_first("div").parent
    <Element body>
    """
    with full_collections_deferred():
        parse, chosen, _ = read_for_diagnosis(markup, file_name_of(markup), dialect, context, parser, **options)
        if parse.job.xml:
            raise InputError("as_written() is for HTML. The XML parser implies nothing and moves nothing.")
        return _Builder(WrittenPage(parse, read_template(parse.job.source.stream, chosen))).build()


@lru_cache(maxsize=1024)
def _decoded_in_text(reference: str) -> str:
    """Not `html.unescape`, which drops control characters."""
    return "".join(token.data for token in tokenize(reference) if isinstance(token, Characters))


@lru_cache(maxsize=1024)
def _decoded_in_value(reference: str) -> str:
    """There `&copy=1` stays as it is."""
    (tag,) = tokenize(f'<a value="{reference}">')
    assert isinstance(tag, StartTag)
    return tag.attributes["value"]


class _OpenElement(NamedTuple):
    tag: WrittenNode
    element: Element


class _Builder:
    """White space around the head and the body goes where the parser puts it, or every page would differ."""

    def __init__(self, page: WrittenPage) -> None:
        self._page, self._sink = page, DomSink(page.job)
        self._stack = [_OpenElement(page.root, self._sink.root)]
        self._is_open = {page.root}
        self._irregular = set(page.irregular_tags)
        self._last: dict[str, Element] = {}  # the html, head and body so far
        # Where the parser has no complaint, what looks like a typo inside a <script> or a <textarea> is its text.
        self._is_sound = not page.has_code(0, len(page.source)) and all(
            error.code == "missing-doctype" for error in page.parse.errors
        )

    def build(self) -> Root:
        page, at, text_end = self._page, 0, 0
        for node in page.nodes:
            if node.start < text_end:
                continue
            if node.start > at:
                self._add_text(at, node.start)
            at = max(at, node.end)
            if node.kind == "end":
                self._close(node)
            elif node.kind != "remains" and not (
                node.kind == "code" and not page.has_code(node.start, node.start + 1)
            ):
                self._add(node)
                if self._is_sound and (end := self._take_raw_text(node)):
                    at = text_end = end
        self._add_text(at, len(page.source))
        if isinstance(page.parse.root, Document):
            self._sink.set_quirks_mode(page.parse.root.quirks_mode)
        root = self._sink.finish()
        for each, _ in root._everything():
            each._number, each._origin = AS_WRITTEN, "written"
        root._encoding = page.parse.root.encoding
        return root

    def _take_raw_text(self, tag: WrittenNode) -> int | None:
        """Fills an element whose content is text as the parser did, and returns the offset after its end tag."""
        top, source = self._stack[-1], self._page.source
        if top.tag is not tag or tag.name not in RAW_TEXT or top.element._namespace != HTML:
            return None
        end = tag.end
        while (end := source.find("</", end)) >= 0 and end not in self._page.parse.tokens:
            end += 2
        if end < 0:
            return None
        self._add_text(tag.end, end)
        self._pop()
        return self._page.parse.tokens[end]._end

    def _pop(self) -> WrittenNode:
        tag = self._stack.pop().tag
        self._is_open.remove(tag)
        return tag

    def _close(self, end: WrittenNode) -> None:
        start = end.partner
        if end.name in SKELETON:
            self._return_to(end.parent)
            start = next(
                (
                    each.tag
                    for each in reversed(self._stack[-3:])
                    if each.tag.name == end.name and each.tag.parent is end.parent
                ),
                None,
            )
        while start in self._is_open:
            self._pop()

    def _return_to(self, parent: WrittenNode | None) -> None:
        """The reading does not nest html, head and body, so one of them may stand in for the parent."""
        while parent in self._is_open and (top := self._stack[-1].tag) is not parent:
            if top.name in SKELETON and top.parent is parent:
                break
            self._pop()

    def _add(self, node: WrittenNode) -> None:
        self._return_to(node.parent)
        if node.kind in ("text", "code"):
            self._add_text(node.start, node.end)
            return
        if node.name in ("body", "frameset") and self._stack[-1].tag.name == "head":
            self._pop()
        parent = self._container
        if node.kind != "start":
            self._sink.insert(parent, self._sink.create_leaf(self._leaf_token(node)), None)
            return
        namespace = self._namespace_of(node)
        tag = StartTag(self._name_of(node), self._attributes_of(node), node.self_closed, node.start, node.end)
        element = self._sink.create_element(
            tag if namespace == HTML else with_case_restored(tag, namespace), namespace, "written"
        )
        self._sink.insert(parent, element, None)
        if (node.name, namespace) == ("template", HTML):
            self._sink.create_content(element)
        if node.name in SKELETON:
            self._last.setdefault(node.name, element)
        if node.partner or node.wants_partner or node.name in SKELETON:
            self._stack.append(_OpenElement(node, element))
            self._is_open.add(node)

    @property
    def _container(self) -> Element:
        element = self._stack[-1].element
        return element._content or element

    def _namespace_of(self, tag: WrittenNode) -> str:
        built = self._page.parse.node(tag.start)
        if isinstance(built, Element) and (built._namespace != HTML or self._is_sound):
            return built._namespace
        outer, context = self._stack[-1], self._page.job.context
        around = context.namespace if context and len(self._stack) == 1 else outer.element._namespace
        if around == HTML or outer.tag.name in HOLDS_HTML:
            return {"svg": SVG, "math": MATHML}.get(tag.name, HTML)
        return around if tag.foreign else HTML

    def _name_of(self, tag: WrittenNode) -> str:
        if not tag.is_computed:
            return tag.name
        code = self._page.template.codes_in(tag.start, tag.end)[0]
        return self._page.source[tag.start + 1 : code.end]

    def _attributes_of(self, tag: WrittenNode) -> dict[str, str]:
        page, token = self._page, self._page.parse.tokens.get(tag.start)
        if (
            isinstance(token, StartTag)
            and token._end == tag.end
            and tag not in self._irregular
            and not page.has_code(tag.start, tag.end)
        ):
            return dict(token.attributes)
        values: dict[str, str] = {}
        for each in tag.attributes:
            name = page.source[each.start : each.start + len(each.name)].lower()
            value = page.source[each.value_start : each.value_start + len(each.value or "")]
            values.setdefault(name, _REFERENCE.sub(lambda found: _decoded_in_value(found[0]), value))
        return values

    def _leaf_token(self, node: WrittenNode) -> CommentToken | Doctype | ProcessingInstructionToken:
        token = self._page.parse.tokens.get(node.start)
        if token is None or token._end != node.end:
            written = self._page.source[node.start : node.end]
            if node.kind == "comment":
                return CommentToken(
                    written.removeprefix("<!--").removesuffix(">").rstrip("-"), node.start, node.end
                )
            (token,) = tokenize("<!DOCTYPE html>")
            token._start, token._end = node.start, node.end
        assert isinstance(token, CommentToken | Doctype | ProcessingInstructionToken)
        return token

    def _add_text(self, start: int, end: int) -> None:
        (tag, element), text, parent = self._stack[-1], self._page.source[start:end], self._container
        is_html = element._namespace == HTML
        if tag.name in ("", "html") and not text.strip(WHITESPACE) and self._page.job.context is None:
            if "body" in self._last:
                parent = self._last["body"]
            elif not (
                parent.first_element_child or (not tag.name and parent.last_child and parent.last_child._is_text)
            ):
                return
            elif not tag.name and "html" in self._last:
                parent = self._last["html"]
        is_raw = is_html and (tag.name in _UNDECODED or (tag.name == "noscript" and self._page.job.scripting))
        if text.startswith("<![CDATA[") and not is_html:
            text = text[9:].removesuffix("]]>")
        elif not is_raw and "&" in text:
            text = _REFERENCE.sub(lambda found: _decoded_in_text(found[0]), text)
        if start == tag.end and tag.name in _DROP_A_LINE_BREAK and is_html and tag.end:
            text = text.removeprefix("\n")
        if text:
            self._sink.insert_text(parent, Characters(text, start, end), None)
