"""Puts the tokenizer and the tree builder together for one parse."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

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


def assemble(job: Job, sink: Sink, on_meta: OnMeta) -> TreeBuilder:
    tokenizer = Tokenizer(ErrorLog(job.source, job.max_errors), data_with_whole_tags)
    open_elements = OpenElements(sink.root, job.limits.depth)
    return TreeBuilder(tokenizer, sink, open_elements, ActiveFormatting(), TABLES, job.scripting, on_meta)


def run(job: Job, builder: TreeBuilder) -> ParseErrors:
    if job.context:
        builder.run(begin_fragment, job.context)
    builder.tokenizer.run()
    return builder.tokenizer.errors.finish()
