"""The `Stepper` widget."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import traitlets

from jsoup_nb.checking.diagnosis.findings import Finding, file_name_of
from jsoup_nb.comparing.differences.changes import Change
from jsoup_nb.display import as_html, as_text
from jsoup_nb.dom.document import Root
from jsoup_nb.dom.element import Element
from jsoup_nb.dom.parsing import Parser
from jsoup_nb.exceptions import InputError
from jsoup_nb.explain.provenance.result import Provenance
from jsoup_nb.limits import Limits
from jsoup_nb.parser.reading import Markup
from jsoup_nb.tracing.breakpoints import standard_form, steps_at
from jsoup_nb.tracing.step import Step
from jsoup_nb.tracing.trace import Trace, trace, trace_again
from jsoup_nb.views.assets import script, styles
from jsoup_nb.views.payload import payload
from jsoup_nb.views.puzzles import PUZZLES
from jsoup_nb.views.standalone import STEPPER_SHEETS, save_page, traits_without_kernel
from jsoup_nb.views.stepping import comment_on
from jsoup_nb.views.template_paths import at_finding, literal_of, settings_shown, to_step_through
from jsoup_nb.views.widgets.playing import PlayingWidget

_MOST_STORED_NODES = 1000
_TABS = (("drawing", "page"), ("states", "modes"))  # by pane


class Stepper(PlayingWidget):
    """Steps through the parse of some markup, a Document or a Trace. The options are those of `trace`.

    Given `why(node)`, it opens at the step that made the node; given one of the changes in
    `diff(as_written(markup), parse(markup))`, at the step that made the change; given a Finding, at its cause.

    Of a template it shows one path, which it names: that of the Finding, or else one with its errors. `dialect` is
    as for `diagnose`; "html" shows the text as it stands, as a Trace always does.

    `index` is the step on show, and follows the controls; a negative one counts from the end. Setting
    `source`, `context`, `scripting` or `shadow_roots` parses again. Each of the `breakpoints` is a mode
    ("in table"), a state ("tag open"), a tag ("<b>"), an error code or a line number. `simple` shows only
    the source, what happens and the tree, with a button for the rest. `tabs` are those that are open: "drawing"
    or "page" in place of the tree, and "states" or "modes" in place of what happens.
    """

    _esm = script("stepper/stepper.js")
    _stored_esm = script("stepper/stored-copy.js")
    _css = styles(*STEPPER_SHEETS)

    # These four are not synced: the browser has them in the log.
    source = traitlets.Unicode()
    context = traitlets.Unicode(None, allow_none=True)
    scripting = traitlets.Bool()
    shadow_roots = traitlets.Bool()
    simple = traitlets.Bool().tag(sync=True)
    tabs = traitlets.Any(()).tag(sync=True)
    breakpoints = traitlets.Any(()).tag(sync=True)
    _puzzles = traitlets.Any(PUZZLES).tag(sync=True)
    _is_edited = traitlets.Bool().tag(sync=True)  # in the browser, so that no cell has the markup
    _log = traitlets.Bytes().tag(sync=True)

    def __init__(
        self,
        source: Markup | Root | Trace | Provenance | Change | Finding = "",
        *,
        index: int | None = None,
        breakpoints: Iterable[str | int] | str | int = (),
        context: str | Element | None = None,
        parser: Parser | None = None,
        encoding: str | None = None,
        scripting: bool | None = None,
        limits: Limits | None = None,
        shadow_roots: bool | None = None,
        dialect: str = "auto",
        simple: bool = False,
        tabs: Iterable[str] | str = (),
        **widget_options: Any,
    ) -> None:
        options: dict[str, Any] = {
            "context": context,
            "parser": parser,
            "encoding": encoding,
            "scripting": scripting,
            "limits": limits,
            "shadow_roots": shadow_roots,
        }
        if isinstance(source, Provenance):
            if source.trace is None:
                raise InputError(f"There is no parse to step through. {source}")
            index = next(iter(source._step_numbers), 0) if index is None else index
            source = source.trace
        elif isinstance(source, Change):
            if (reason := source._reason) is None:
                raise InputError("Only a change in diff(as_written(markup), parse(markup)) has a step.")
            source, index = reason.trace, reason.step_number if index is None else index
        elif isinstance(source, Finding):
            dialect = source._diagnosis._page.template.language.name
            source, step = at_finding(source)
            index = step if index is None else index
        self._dialect, self._file_name = dialect, file_name_of(source)
        if not isinstance(source, Trace):
            source = to_step_through(trace(source, **options), dialect, self._file_name)
        elif any(option is not None for option in options.values()):
            raise InputError("A Trace is already parsed; give the options to trace(), or pass its .document.")
        self._trace = source
        self._given: str = settings_shown(source)["source"]  # by Python
        traits = settings_shown(source) | {
            "index": index or 0,
            "breakpoints": breakpoints,
            "simple": simple,
            "tabs": tabs,
        }
        super().__init__(**traits, _log=payload(source, has_kernel=True, dialect=self._dialect), **widget_options)

    @property
    def trace(self) -> Trace:
        """The parse on show, so that `stepper.trace[stepper.index]` is the current step."""
        return self._trace

    def resume(self) -> Step:
        """Go on to the next breakpoint, or to the end if there is none, and return that step."""
        stops = (step for each in self.breakpoints for step in steps_at(self._trace._log, each))
        self.index = min((step for step in stops if step > self.index), default=-1)
        return self._trace[self.index]

    def save_html(self, path: str | os.PathLike[str], *, title: str = "") -> Path:
        """Write one file that steps with no kernel and no network. It keeps the step and the breakpoints."""
        return save_page(self._trace, path, title=title, **self._place())

    def _place(self) -> dict[str, Any]:
        return {
            "index": self.index,
            "breakpoints": list(self.breakpoints),
            "simple": self.simple,
            "tabs": list(self.tabs),
        }

    def _step_count(self) -> int:
        return len(self._trace)

    @traitlets.validate("breakpoints")
    def _in_standard_form(self, proposal: Any) -> tuple[str, ...]:
        given = [proposal.value] if isinstance(proposal.value, str | int) else proposal.value
        return tuple(dict.fromkeys(map(standard_form, given or ())))

    @traitlets.validate("tabs")
    def _one_for_each_pane(self, proposal: Any) -> tuple[str, ...]:
        given = (proposal.value,) if isinstance(proposal.value, str) else tuple(proposal.value or ())
        if len(given) != sum(any(name in pane for name in given) for pane in _TABS):
            raise InputError(f'tabs takes "drawing" or "page", and "states" or "modes", not {proposal.value!r}.')
        return given

    @traitlets.validate("source", "context", "scripting", "shadow_roots")
    def _parse_with_new_setting(self, proposal: Any) -> Any:
        """Parsing here, and not in an observer, leaves the widget as it was if the setting is refused."""
        name = proposal.trait.name
        if proposal.value != settings_shown(self._trace)[name]:
            self._parse({name: proposal.value}, index=0)
            if name == "source":
                self._given, self._is_edited = proposal.value, False
        return settings_shown(self._trace)[name]

    @traitlets.observe("context")
    def _parse_as_a_document(self, change: Any) -> None:
        if change.new is None and settings_shown(self._trace)["context"]:  # no validator is ever shown None
            self._parse({"context": None}, index=0)

    def _parse(self, changes: dict[str, Any], index: int) -> None:
        new = to_step_through(trace_again(literal_of(self._trace), changes), self._dialect, self._file_name)
        log = payload(new, has_kernel=True, dialect=self._dialect)
        self._trace = new
        with self.hold_sync():
            self._log = log
            self.index = index

    def _reply(self, question: dict[str, Any]) -> dict[str, Any]:
        if question["ask"] != "parse":
            return comment_on(self._trace, question, self._dialect)
        self._parse(question, question["index"])
        for name, value in settings_shown(self._trace).items():
            setattr(self, name, value)
        self._is_edited = self.source not in (self._given, *(puzzle.markup for puzzle in PUZZLES))
        return {}

    def __repr__(self) -> str:
        return f"<Stepper at step {self.index} of {len(self._trace) - 1}>"

    def _still(self) -> dict[str, str]:
        return {"text/html": as_html(self._trace) or "", "text/plain": as_text(self._trace)}

    def _without_kernel(self) -> dict[str, Any] | None:
        if len(self._trace._log.nodes) > _MOST_STORED_NODES or len(self._log) > 200_000:
            return None
        title = "This markup was typed or pasted here." if self._is_edited else "Run this cell to edit the markup."
        return traits_without_kernel(
            self._trace, self._log, title=title, _is_edited=self._is_edited, **self._place()
        )
