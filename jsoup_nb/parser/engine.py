"""Puts the tokenizer and the tree builder together for one parse."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from jsoup_nb.garbage_collection import full_collections_deferred
from jsoup_nb.limits import Limits
from jsoup_nb.parser.errors import ErrorLog, ParseErrors
from jsoup_nb.parser.sink import Sink
from jsoup_nb.parser.tokenizer.data import data_with_whole_tags
from jsoup_nb.parser.tokenizer.machine import Tokenizer
from jsoup_nb.parser.tree.active_formatting import ActiveFormatting
from jsoup_nb.parser.tree.builder import TreeBuilder
from jsoup_nb.parser.tree.dispatch import TABLES
from jsoup_nb.parser.tree.fragments import Context, begin_fragment
from jsoup_nb.parser.tree.open_elements import OpenElements
from jsoup_nb.parser.xml import rules as xml_rules
from jsoup_nb.parser.xml.builder import XmlTreeBuilder
from jsoup_nb.parser.xml.codes import XmlErrorLog
from jsoup_nb.parser.xml.machine import XmlTokenizer
from jsoup_nb.parser.xml.states import data as xml_data
from jsoup_nb.positions import Source

OnMeta = Callable[[Mapping[str, str]], None]


@dataclass(frozen=True, eq=False)
class Job:
    """All that decides the outcome of a parse. Every node keeps it, so the parse can be done again."""

    source: Source
    context: Context | None
    base_uri: str
    scripting: bool
    max_errors: int
    limits: Limits
    xml: bool = False
    shadow_roots: bool = False


def assemble(job: Job, sink: Sink, on_meta: OnMeta, max_errors: int | None = None) -> TreeBuilder | XmlTreeBuilder:
    max_errors = job.max_errors if max_errors is None else max_errors
    if job.xml:
        xml_tokenizer = XmlTokenizer(XmlErrorLog(job.source, max_errors), xml_data.data_with_whole_tags)
        return XmlTreeBuilder(xml_tokenizer, sink, xml_rules.rule_for, job.limits.depth)
    tokenizer = Tokenizer(ErrorLog(job.source, max_errors), data_with_whole_tags)
    open_elements = OpenElements(sink.root, job.limits.depth)
    return TreeBuilder(
        tokenizer, sink, open_elements, ActiveFormatting(), TABLES, job.scripting, on_meta, job.shadow_roots
    )


def run(job: Job, builder: TreeBuilder | XmlTreeBuilder) -> ParseErrors:
    if job.context:
        if isinstance(builder, XmlTreeBuilder):
            builder.run(xml_rules.begin_fragment, job.context)
        else:
            builder.run(begin_fragment, job.context)
    with full_collections_deferred():
        builder.tokenizer.run()
    return builder.tokenizer.errors.finish()
