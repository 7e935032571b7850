"""The public ways to parse: `parse`, `parse_fragment`, `parse_xml`, `tokenize` and `Parser`."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any, ClassVar, TypeVar, Unpack, cast

from jsoup_nb.dom.document import Document, Fragment, Root
from jsoup_nb.dom.element import Element
from jsoup_nb.dom.parse_options import HTML_ONLY, ParseOptions, ParseSettings, takes_options
from jsoup_nb.dom.sink import DomSink
from jsoup_nb.exceptions import InputError, InputTypeError, LimitError, warn
from jsoup_nb.names import HTML, KEY_PREFIXES
from jsoup_nb.parser import encoding as encodings
from jsoup_nb.parser import engine
from jsoup_nb.parser.engine import Job, OnMeta
from jsoup_nb.parser.formats import warn_if_another_format
from jsoup_nb.parser.reading import Markup, read, warn_if_not_markup
from jsoup_nb.parser.tokens import Characters, EndOfFile, StartTag, Token, Tokens
from jsoup_nb.parser.tree.fragments import Context
from jsoup_nb.parser.xml.codes import is_name
from jsoup_nb.parser.xml.entities import Entities
from jsoup_nb.parser.xml.namespaces import declaration_of, declared_prefix, prefix_of
from jsoup_nb.pickles import stored
from jsoup_nb.positions import Source
from jsoup_nb.strings import excerpt

Extra = TypeVar("Extra")
# Only the rules for these two tags ask about an enclosing form, or about quirks mode.
_HEEDS_ANCESTORS = re.compile("</?(?:form|table)", re.IGNORECASE)


@stored
@dataclass(frozen=True)
class Parser(ParseSettings):
    """Settings to parse with again and again. They are those of `parse`, and threads can share one."""

    _reads_xml: ClassVar[bool] = False

    @classmethod
    @takes_options()
    def html(cls, **options: Unpack[ParseOptions]) -> Parser:
        """A parser that follows the HTML Standard, also for a file that `parse` would read as XML."""
        return HtmlParser(**options)

    @classmethod
    @takes_options(without=HTML_ONLY)
    def xml(cls, **options: Unpack[ParseOptions]) -> Parser:
        """A parser that follows the forgiving rules of `parse_xml`."""
        return XmlParser(**options)

    def parse(self, markup: Markup) -> Document:
        """Parse a whole document with these settings. `markup` is a `str`, bytes, a path or an open file."""
        document = cast(Document, self._run(markup, None, _build)[0])
        _warn_if_entity_is_text(document)
        return document

    def parse_fragment(self, markup: Markup, context: str | Element = "body") -> Fragment:
        """Parse markup as the content of `context`, an Element or a tag name, with these settings.

        In XML, all that a context gives is its namespaces, so only an Element makes a difference.
        """
        return cast(Fragment, self._run(markup, self._context(context), _build)[0])

    def _overruled(self, options: Mapping[str, Any]) -> Parser:
        """With each of the options that is not None."""
        return replace(self, **{name: value for name, value in options.items() if value is not None})

    def _context(self, context: str | Element) -> Context:
        return _xml_context_of(context) if self._reads_xml else context_of(context)

    def _load(self, markup: Markup, *, traced: bool) -> str | bytes:
        return read(markup, self.limits, traced=traced, encoding=self.encoding)

    def _fitted(self, content: str | bytes) -> Parser:
        """With the syntax and the URL that came with the content, where the caller has chosen none."""
        if not isinstance(content, encodings.LabelledBytes):
            return self
        base_uri = self.base_uri or content.location
        if content.is_xml and not isinstance(self, HtmlParser):
            return replace(XmlParser(**vars(self)), base_uri=base_uri, scripting=False, shadow_roots=False)
        return replace(self, base_uri=base_uri)

    def _run(
        self,
        markup: Markup | Source,
        context: Context | None,
        build: Callable[[Job, OnMeta], tuple[Root, Extra]],
        *,
        traced: bool = False,
        default: encodings.Encoding = encodings.UTF_8_BY_DEFAULT,
    ) -> tuple[Root, Extra]:
        """Read and decode the markup and `build` it; twice, if a late `<meta>` names another encoding."""
        content = self._load(markup.text if isinstance(markup, Source) else markup, traced=traced)
        if context is None:
            warn_if_not_markup(markup)
        if isinstance(content, str):
            if context is None and not isinstance(markup, Source):
                warn_if_another_format(content)
            source = markup if isinstance(markup, Source) else _source(content)
            return build(self._job(source, context), encodings.MetaWatcher(None))
        parser = self._fitted(content)
        encoding = encodings.sniff(content, self.encoding, default, xml=parser._reads_xml)
        while True:
            text = encodings.decode(content, encoding)
            source, watcher = _source(text), encodings.MetaWatcher(encoding)
            if not content.isascii() and (encoding.codec != "utf-8" or "\ufffd" in text):
                source.data = bytes(content)  # without its labels, which must not be pickled
            try:
                root, extra = build(parser._job(source, context), watcher)
            except encodings.EncodingChanged as change:
                encoding = change.encoding
                continue
            if not warn_if_another_format(text):
                encodings.warn_if_damaged(content, text, watcher.encoding or encoding)
            root._encoding, root._came_from = encoding.name, getattr(content, "came_from", None)
            return root, extra

    def _encoding_of(self, content: bytes) -> encodings.Encoding:
        """What `parse` would read it as, a late `<meta>` included."""
        guess = encodings.sniff(content, self.encoding, xml=self._reads_xml)
        watcher = encodings.MetaWatcher(guess)
        with suppress(encodings.EncodingChanged, LimitError):
            _build(self._job(_source(encodings.decode(content, guess)), None), watcher)
        return watcher.encoding or guess

    def _job(self, source: Source, context: Context | None) -> Job:
        return Job(
            source,
            context,
            self.base_uri,
            self.scripting,
            self.max_errors,
            self.limits,
            self._reads_xml,
            self.shadow_roots,
        )


class HtmlParser(Parser):
    """What `Parser.html` returns."""


class XmlParser(Parser):
    """What `Parser.xml` returns."""

    _reads_xml = True


def require_parser(parser: object) -> Parser | None:
    if parser is not None and not isinstance(parser, Parser):
        raise InputTypeError(
            f"parser must be a Parser, such as Parser.html() or Parser.xml(), not {type(parser).__name__}."
        )
    return parser


def parser_like(job: Job | None, *, xml: bool, scripting: bool | None = None) -> Parser:
    """A parser with the settings of an earlier parse, if there was one."""
    kind = XmlParser if xml else HtmlParser
    if job is None:
        return kind()
    return kind(
        base_uri=job.base_uri,
        scripting=job.scripting if scripting is None else scripting,
        max_errors=job.max_errors,
        limits=job.limits,
        shadow_roots=job.shadow_roots,
    )


@takes_options()
def parse(markup: Markup, **options: Unpack[ParseOptions]) -> Document:
    """Build the tree that a browser builds. Bad markup never raises: see the document's `errors`.

    `markup` is a `str` (always markup, never a file name), bytes, a path (also `.gz`) or an open file. A path that
    ends in `.xhtml`, `.xht`, `.xml` or `.svg` is read as XML, and `.eml`, `.mhtml` or `.mht` as a message.

    >>> doc = parse("<title>Tea</title><p>Green<p>Black")
    >>> doc.title
    'Tea'
    >>> doc.select("p").each_text
    ['Green', 'Black']
    """
    return Parser(**options).parse(markup)


@takes_options()
def parse_fragment(markup: Markup, context: str | Element = "body", **options: Unpack[ParseOptions]) -> Fragment:
    """Parse part of a page, as a browser's `innerHTML` does, with no `<html>` or `<body>` put around it.

    `markup` is a `str` (always markup, never a file name), bytes, a path or an open file. `context` is the element
    that it is the content of: an Element, or a name such as "td" or "svg path".

    >>> parse_fragment("<td>Tea", "tr").html
    '<td>Tea</td>'
    >>> parse_fragment("<td>Tea").html  # a cell means nothing in the body
    'Tea'
    """
    return Parser(**options).parse_fragment(markup, context)


@takes_options(without=HTML_ONLY)
def parse_xml(markup: Markup, *, expand_entities: bool = False, **options: Unpack[ParseOptions]) -> Document:
    """Build the tree of an XML document. What is not well-formed is forgiven, and listed in its `errors`.

    An end tag for an outer element also closes those inside it, and one that matches nothing is ignored. A bare `&`
    or `<` is text, and a second root stays where it is. A prefix with no binding has the namespace "". Of repeated
    attributes the first counts. A tag that is cut off by the end of the input is dropped.

    `markup` is a `str` (always markup, never a file name), bytes, a path or an open file. No DTD or other file is
    ever loaded. An entity that the doctype declares stays as text, with a warning. `expand_entities` writes its
    value in its place; the document's `source` and positions are then those of the expanded text.

    >>> parse_xml("<feed><link>/tea</link><Entry/></feed>").select_first("link").text
    '/tea'
    """
    parser = XmlParser(**options)
    if not expand_entities:
        return parser.parse(markup)
    written = cast(Document, parser._run(markup, None, _build)[0])
    entities, prolog, content = _entities_of(written)
    if not content:
        return written
    expanded = prolog + entities.expanded(content, parser.limits, len(written.source))
    document = replace(parser, base_uri=written.location).parse(expanded)
    document._encoding, document._came_from = written._encoding, written._came_from
    return document


def _entities_of(document: Document) -> tuple[Entities, str, str]:
    """And the source up to the end of an XML doctype, and after it. With no such doctype, both are empty."""
    entities, job = Entities(), cast(Job, document._job)
    if not (job.xml and (doctype := document.document_type)):
        return entities, "", ""
    entities.declare(doctype.internal_subset, has_dtd=bool(doctype.system_id))
    return entities, job.source.stream[: doctype._end], job.source.stream[doctype._end :]


def _warn_if_entity_is_text(document: Document) -> None:
    entities, _, content = _entities_of(document)
    if name := entities.kept_as_text(content):
        advice = (
            "To get its value, use parse_xml(..., expand_entities=True)."
            if entities.has_value(name)
            else "Its value is in another file, which is never loaded."
        )
        warn(f"The entity &{excerpt(name)}; is kept as text, so saving writes its & as &amp;. {advice}")


@takes_options(without=("base_uri", "max_errors", "shadow_roots"))
def tokenize(markup: Markup, **options: Unpack[ParseOptions]) -> list[Token]:
    """The tokens that the tree builder receives, with adjacent text joined and the end of the input left out.

    `markup` is a `str` (always markup, never a file name), bytes, a path or an open file. The tree is built all the
    same, since it decides how the content of `<script>` or `<svg>` is read.

    >>> tokenize("<p id=a>Tea &amp; cake</p>")  # doctest: +NORMALIZE_WHITESPACE
    [StartTag(name='p', attributes={'id': 'a'}, self_closing=False),
     Characters(data='Tea & cake'),
     EndTag(name='p')]
    """
    options["max_errors"] = 0
    root, received = Parser(**options)._run(markup, None, _build_and_listen)
    tokens = Tokens()
    for is_text, group in groupby(received, key=lambda token: isinstance(token, Characters)):
        if is_text:
            run = cast("list[Characters]", list(group))
            tokens.append(Characters("".join(text.data for text in run), run[0]._start, run[-1]._end))
        else:
            tokens.extend(token for token in group if not isinstance(token, EndOfFile))
    for token in tokens:
        token._source = cast(Job, root._job).source
    return tokens


def parse_for_edit(markup: str, context: Element) -> Root:
    """Markup given to an edit, parsed as content of `context` with the settings of the parse that made it."""
    parser = parser_like(context._job, xml=context._xml)
    around: Context | None = None
    if context._xml:
        around = _xml_context_of(context) if "<" in markup else Context(context._name, context._namespace)
    elif not isinstance(context, Document):
        around = context_of(context, climb=_HEEDS_ANCESTORS.search(markup) is not None)
    return parser._run(Source(markup), around, _build)[0]


def context_of(context: str | Element, *, climb: bool = True) -> Context:
    """Without `climb`, a form around the element and the document's quirks mode are not looked for."""
    if isinstance(context, str):
        return Context.named(context)
    _require_element(context)
    if context._namespace not in KEY_PREFIXES:  # an XML element, which HTML has no rules for
        return Context("body")
    top, in_form = context, False
    while True:
        in_form = in_form or (top._name == "form" and top._namespace == HTML)
        if top._parent is None or not climb:
            break
        top = top._parent
    quirks_mode = top._quirks_mode if isinstance(top, Root) else "no-quirks"
    name = context._name
    if isinstance(context, Root):
        name = "template" if context._host and not context._is_shadow_root else "body"
    return Context(name, context._namespace, dict(context._attributes), in_form, quirks_mode)


def _xml_context_of(context: str | Element) -> Context:
    """Its attributes are the namespace declarations in force."""
    if isinstance(context, str):
        if not is_name(context):
            raise InputError(f"In XML a context is an Element or an element's name, not {context!r}.")
        return Context(context, "")
    _require_element(context)
    declared: dict[str, str] = {}
    used: dict[str, str] = {}  # an element taken out of its tree still has its namespace
    element: Element | None = context
    while element is not None and not element._is_root:
        for name, value in element._attributes.items():
            if declared_prefix(name) is not None:
                declared.setdefault(name, value)
        if element._namespace and element._job and element._job.xml:
            used.setdefault(declaration_of(prefix_of(element._name)), element._namespace)
        element = element._parent
    return Context(context._name, context._namespace, used | declared)


def _require_element(context: object) -> None:
    if not isinstance(context, Element):
        raise InputTypeError(f"A context is an Element or a tag name, not {type(context).__name__}.")


def _source(text: str) -> Source:
    return Source(text.removeprefix("\ufeff"))


def _build(job: Job, on_meta: OnMeta) -> tuple[Root, None]:
    sink = DomSink(job)
    sink.root._errors = engine.run(job, engine.assemble(job, sink, on_meta))
    return sink.finish(), None


def _build_and_listen(job: Job, on_meta: OnMeta) -> tuple[Root, list[Token]]:
    sink = DomSink(job)
    builder = engine.assemble(job, sink, on_meta)
    received: list[Token] = []

    def listen(token: Token) -> None:
        received.append(token)
        if isinstance(token, StartTag):  # the element takes this dict over, and may add to it
            token = StartTag(token.name, dict(token.attributes), token.self_closing, token._start, token._end)
        builder.process(token)

    builder.tokenizer.emit = listen
    engine.run(job, builder)
    return sink.root, received
