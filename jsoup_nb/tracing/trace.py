"""`trace()` and what it returns."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from operator import index as as_index
from typing import TYPE_CHECKING, Any, Unpack, overload

from jsoup_nb.display import Displayable
from jsoup_nb.dom.document import Root
from jsoup_nb.dom.element import Element
from jsoup_nb.dom.parse_options import ParseOptions, takes_options
from jsoup_nb.dom.parsing import Parser, parser_like
from jsoup_nb.exceptions import optional_library
from jsoup_nb.parser import engine
from jsoup_nb.parser.engine import Job, OnMeta
from jsoup_nb.parser.reading import Markup
from jsoup_nb.parser.tree.builder import TreeBuilder
from jsoup_nb.strings import counted
from jsoup_nb.tracing.catalogue import MODE_NAMES, STATE_NUMBERS
from jsoup_nb.tracing.changes import ChangeKind
from jsoup_nb.tracing.log import Log
from jsoup_nb.tracing.recorder import Recorder
from jsoup_nb.tracing.replay import ParserState, state_after
from jsoup_nb.tracing.settings import parse_watched
from jsoup_nb.tracing.step import Step, step_at
from jsoup_nb.tracing.table import table_of
from jsoup_nb.tracing.traced_tokenizer import TracedTokenizer
from jsoup_nb.tracing.traced_tree import (
    TracedActiveFormatting,
    TracedBuilder,
    TracedOpenElements,
    TracedSink,
    traced_tables,
)
from jsoup_nb.tracing.traced_xml import TracedXmlBuilder

if TYPE_CHECKING:
    import pandas


class AnnotatedSource(Displayable, str):
    """A `str` that shows as lines of source in a notebook, with its marks standing out."""

    _pieces: list[str]  # source and marks, in turn
    _has_modes: bool


class Trace(Displayable, Sequence[Step]):
    """Everything that the parser did, as a sequence of steps. Get one from `trace()`."""

    def __init__(self, document: Root, log: Log) -> None:
        self._document = document
        self._log = log

    @property
    def document(self) -> Root:
        """The Document, or the Fragment, that this parse built."""
        return self._document

    def __len__(self) -> int:
        return len(self._log)

    @overload
    def __getitem__(self, index: int) -> Step: ...

    @overload
    def __getitem__(self, index: slice) -> list[Step]: ...

    def __getitem__(self, index: int | slice) -> Step | list[Step]:
        if isinstance(index, slice):
            return [step_at(self._log, each) for each in range(len(self))[index]]
        return step_at(self._log, self._checked(index))

    def at(self, index: int) -> ParserState:
        """The parser after that step, with a copy of the tree as it then stood."""
        return state_after(self._log, self._checked(index), self._document.encoding)

    def annotated(self) -> str:
        """The source with each change of insertion mode marked, as in `<tr><!-- State: in row -->`.

        The mark follows the token that made the change, or precedes it if the new mode then handles it.
        XML has no modes, so its source gets no marks.
        """
        log, source = self._log, self._log.job.source
        pieces: list[str] = []
        written = 0
        for step in range(len(log)):
            if log.mode[step] != log.mode[step + 1]:
                again = any(change[0] == ChangeKind.REPROCESS for change in log.changes_in(step, step))
                offset = max(written, source.position(log.start[step] if again else log.end[step]).offset)
                pieces += source.text[written:offset], f"<!-- State: {MODE_NAMES[log.mode[step + 1]]} -->"
                written = offset
        pieces.append(source.text[written:])
        annotated = AnnotatedSource("".join(pieces))
        annotated._pieces, annotated._has_modes = pieces, not log.job.xml
        return annotated

    def to_dataframe(self) -> pandas.DataFrame:
        """A table with a row for each step."""
        frame: pandas.DataFrame = optional_library("pandas", "to_dataframe()", "lab").DataFrame(table_of(self._log))
        return frame.rename_axis("step")

    def __reduce__(self) -> tuple[Any, ...]:
        # A log's numbers mean something to one release only; the parse can be traced again by any.
        return trace, (self._document,)

    def __repr__(self) -> str:
        return f"<Trace of {counted(len(self), 'step')}, {counted(len(self._log.errors), 'error')}>"

    def _checked(self, index: int) -> int:
        index = as_index(index)
        if not -len(self) <= index < len(self):
            raise IndexError(f"There is no step {index}: this trace has steps 0 to {len(self) - 1}.")
        return index % len(self)


@takes_options(inherited=True)
def trace(
    markup: Markup | Root,
    *,
    context: str | Element | None = None,
    parser: Parser | None = None,
    **options: Unpack[ParseOptions],
) -> Trace:
    """Parse the markup and record every step of the tokenizer and the tree builder.

    `markup` is a `str` (always markup, never a file name), bytes, a path or an open file. Given a Document or
    Fragment, this traces the parse that made it, whatever was edited since. `context` is an Element, or a name such
    as "tr", to parse the markup inside. `parser` is a `Parser`, such as `Parser.xml()` for XML. These overrule its
    settings, or the document's:

    >>> steps = trace("<table><td>Tea")
    >>> [element.tag_name for element in steps.at(-1).document.select("table *")]
    ['tbody', 'tr', 'td']
    >>> steps[0].tokenizer_state
    'data'
    """
    return Trace(*parse_watched(markup, _record, context, parser, **options))


def _record(job: Job, on_meta: OnMeta) -> tuple[Root, Log]:
    recorder = Recorder(Log(job))
    sink = TracedSink(recorder)
    builder = TracedXmlBuilder(recorder, sink) if job.xml else _html_builder(recorder, sink, on_meta)
    recorder.state = STATE_NUMBERS[builder.tokenizer.state]
    sink.root._errors = engine.run(job, builder)
    return sink.finish(), recorder.finish()


def _html_builder(recorder: Recorder, sink: TracedSink, on_meta: OnMeta) -> TreeBuilder:
    job = recorder.log.job
    stack, active = TracedOpenElements(sink.root, job.limits.depth), TracedActiveFormatting()
    stack.change = active.change = recorder.change
    builder = TracedBuilder(
        TracedTokenizer(recorder), sink, stack, active, traced_tables(), job.scripting, on_meta, job.shadow_roots
    )
    builder.recorder = recorder
    return builder


def settings_of(trace: Trace) -> dict[str, Any]:
    """Those that the stepper can change."""
    job = trace._log.job
    return {
        "source": job.source.text,
        "context": job.context and job.context.key,
        "scripting": job.scripting,
        "shadow_roots": job.shadow_roots,
    }


def trace_again(earlier: Trace, changes: dict[str, Any]) -> Trace:
    """The same parse with some of `settings_of` changed. A context of the same name keeps its attributes."""
    job, new = earlier._log.job, settings_of(earlier) | changes
    parser = replace(parser_like(job, xml=job.xml), scripting=new["scripting"], shadow_roots=new["shadow_roots"])
    around = job.context
    if new["context"] != (around and around.key):
        around = parser._context(new["context"]) if new["context"] else None
    source = job.source if job.source.origins and new["source"] == settings_of(earlier)["source"] else new["source"]
    return Trace(*parser._run(source, around, _record, traced=True))
