"""Settles what is to be parsed, and how, for the functions that take either markup or a parsed document."""

from collections.abc import Callable
from typing import Any, TypeVar

from jsoup_nb.dom.document import Root
from jsoup_nb.dom.element import Element
from jsoup_nb.dom.parsing import Parser, parser_like, require_parser
from jsoup_nb.exceptions import InputError
from jsoup_nb.parser.engine import Job, OnMeta
from jsoup_nb.parser.reading import Markup
from jsoup_nb.positions import Source

Record = TypeVar("Record")


def parse_watched(
    markup: Markup | Root,
    build: Callable[[Job, OnMeta], tuple[Root, Record]],
    context: str | Element | None,
    parser: Parser | None,
    **options: Any,
) -> tuple[Root, Record]:
    """Run `build` within `trace_size`. Options other than None overrule the parser's or the document's."""
    require_parser(parser)
    around = None
    source: Markup | Source
    if isinstance(markup, Root):
        job = markup._job
        if job is None or markup._number != 0:
            raise InputError(f"This {type(markup).__name__} was not returned by a parse, so it has none to trace.")
        parser = parser or parser_like(job, xml=job.xml)
        # A context means nothing in the other language.
        around = job.context if job.xml == parser._reads_xml else job.context and parser._context("body")
        source = job.source
    else:
        source = markup
    parser = (parser or Parser())._overruled(options)
    if context is not None:
        around = parser._context(context)
    document, record = parser._run(source, around, build, traced=True)
    if isinstance(markup, Root):
        document._encoding = markup.encoding
    return document, record
