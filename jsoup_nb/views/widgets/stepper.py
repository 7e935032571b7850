"""The `Stepper` widget."""

from typing import Any

import anywidget
import traitlets

from jsoup_nb.display import html_view, text_view
from jsoup_nb.dom.document import Root
from jsoup_nb.dom.element import Element
from jsoup_nb.dom.parsing import Parser
from jsoup_nb.exceptions import InputError
from jsoup_nb.explain.provenance.result import Provenance
from jsoup_nb.limits import Limits
from jsoup_nb.parser.reading import Markup
from jsoup_nb.tracing.trace import Trace, trace, trace_again
from jsoup_nb.views.assets import script, styles
from jsoup_nb.views.widgets.payload import payload


class Stepper(anywidget.AnyWidget):
    """Steps through the parse of some markup, a Document or a Trace. The options are those of `trace`.

    Given `why(node)`, it opens at the step that made the node.

    `index` is the step on show, and follows the controls; a negative one counts from the end. Setting
    `source` parses the new markup with the same settings.
    """

    _esm = script("stepper.js")
    _css = styles("palette.css", "stepper.css")

    source = traitlets.Unicode()  # not synced: the browser has it in the log
    index = traitlets.Int(0).tag(sync=True)
    _log = traitlets.Bytes().tag(sync=True)

    def __init__(
        self,
        source: Markup | Root | Trace | Provenance = "",
        *,
        index: int = 0,
        context: str | Element | None = None,
        parser: Parser | None = None,
        encoding: str | None = None,
        scripting: bool | None = None,
        limits: Limits | None = None,
        **widget_options: Any,
    ) -> None:
        options: dict[str, Any] = {
            "context": context,
            "parser": parser,
            "encoding": encoding,
            "scripting": scripting,
            "limits": limits,
        }
        if isinstance(source, Provenance):
            if source.trace is None:
                raise InputError("An edit made this node, so there is no parse to step through.")
            index = index or next(iter(source._step_numbers), 0)
            source = source.trace
        if not isinstance(source, Trace):
            source = trace(source, **options)
        elif any(option is not None for option in options.values()):
            raise InputError("A Trace is already parsed; give the options to trace(), or pass its .document.")
        self._trace = source
        super().__init__(source=source.document.source, index=index, _log=payload(source._log), **widget_options)

    @property
    def trace(self) -> Trace:
        """The parse on show, so that `stepper.trace[stepper.index]` is the current step."""
        return self._trace

    @traitlets.validate("index")
    def _within_the_trace(self, proposal: Any) -> int:
        index: int = proposal.value
        return max(len(self._trace) + index, 0) if index < 0 else min(index, len(self._trace) - 1)

    @traitlets.validate("source")
    def _parse_new_source(self, proposal: Any) -> str:
        """Parsing here, and not in an observer, leaves the widget as it was if the markup is refused."""
        if proposal.value != self._trace.document.source:
            self._show(trace_again(self._trace, proposal.value))
        return self._trace.document.source

    def _show(self, new: Trace) -> None:
        log = payload(new._log)
        self._trace = new
        with self.hold_sync():
            self._log = log
            self.index = 0

    def __repr__(self) -> str:
        return f"<Stepper at step {self.index} of {len(self._trace)}>"

    def _repr_mimebundle_(self, **options: Any) -> Any:
        """Where widgets do not run, the trace shows instead."""
        bundle = super()._repr_mimebundle_(**options)
        if bundle:
            bundle[0].update({"text/html": html_view(self._trace), "text/plain": text_view(self._trace)})
        return bundle
