"""`diagnose()` and what it returns."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, overload

from jsoup_nb.collecting import full_collections_deferred
from jsoup_nb.display import Displayable
from jsoup_nb.dom.document import Root
from jsoup_nb.dom.element import Element
from jsoup_nb.dom.parsing import Parser
from jsoup_nb.explain.diagnosis import checking
from jsoup_nb.explain.diagnosis.analysis import analyse
from jsoup_nb.explain.diagnosis.mistakes import Mistake
from jsoup_nb.explain.diagnosis.observed import Observed
from jsoup_nb.explain.diagnosis.page import Page
from jsoup_nb.explain.diagnosis.patching import Patch, written
from jsoup_nb.limits import Limits
from jsoup_nb.parser.engine import Job, OnMeta
from jsoup_nb.parser.errors import ParseErrors
from jsoup_nb.parser.reading import Markup
from jsoup_nb.positions import SourceRange
from jsoup_nb.strings import counted
from jsoup_nb.tracing.settings import parse_watched


class FixedSource(Displayable, str):
    """A `str` that shows, in a notebook, how it and its tree differ from the original."""

    _before: Root
    _after: Root
    _patches: tuple[Patch, ...]

    def __reduce__(self) -> tuple[Any, ...]:
        return str, (str(self),)


def _fixed_source(before: Page, after: checking.Mended) -> FixedSource:
    fixed = FixedSource(after.page.job.source.text)
    fixed._before, fixed._after, fixed._patches = before.observed.root, after.page.observed.root, after.patches
    return fixed


@dataclass(frozen=True, slots=True)
class Edit:
    """Put `text` in place of that part of the source, which is empty for an insertion."""

    source_range: SourceRange
    text: str


@dataclass(frozen=True)
class Fix(Displayable):
    """Edits in source order that have been checked to mend one finding. `fixed` is the source after them."""

    description: str
    edits: tuple[Edit, ...]
    fixed: str = field(repr=False, compare=False)

    def __str__(self) -> str:
        return self.description


class Finding(Displayable):
    """One mistake, or one legal surprise, at the place where its author would have to edit."""

    def __init__(self, page: Page, mistake: Mistake) -> None:
        self._page, self._mistake = page, mistake
        self.severity: Literal["error", "note"] = mistake.severity
        self.code = mistake.code
        self.message = mistake.message
        self.effect = mistake.effect
        self.advice = mistake.advice
        self.errors = ParseErrors(mistake.errors, 0, page.job.source.text)
        self.source_range = page.job.source.range(mistake.cause.start, mistake.cause.end)
        start = self.source_range.start
        self.line, self.column, self.offset = start.line, start.column, start.offset

    @cached_property
    def fix(self) -> Fix | None:
        """Checked when first asked for: the finding goes, no other comes, and no text is lost."""
        after = checking.mended(self._page, [self._mistake])
        if after is None:
            return None
        source = self._page.job.source
        changes = after.patches[0].changes
        edits = tuple(Edit(source.range(change.start, change.end), written(source, change)) for change in changes)
        return Fix(self.advice, edits, _fixed_source(self._page, after))

    def __str__(self) -> str:
        return f"{self.line}:{self.column} {self.severity}[{self.code}]: {self.message}"

    def __repr__(self) -> str:
        return f"<Finding {self.code} at {self.line}:{self.column}>"


class Diagnosis(Displayable, Sequence[Finding]):
    """The findings in source order. Get one from `diagnose()`."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._findings = [Finding(page, mistake) for mistake in page.mistakes]

    @property
    def document(self) -> Root:
        """The Document, or the Fragment, that the findings are about."""
        return self._page.observed.root

    @property
    def errors(self) -> list[Finding]:
        return [finding for finding in self._findings if finding.severity == "error"]

    @property
    def notes(self) -> list[Finding]:
        return [finding for finding in self._findings if finding.severity == "note"]

    @cached_property
    def fixed(self) -> str:
        """The source with every fix applied that passes its check, and every other character as it was."""
        return _fixed_source(self._page, checking.fully_mended(self._page))

    def __len__(self) -> int:
        return len(self._findings)

    @overload
    def __getitem__(self, index: int) -> Finding: ...

    @overload
    def __getitem__(self, index: slice) -> list[Finding]: ...

    def __getitem__(self, index: int | slice) -> Finding | list[Finding]:
        return self._findings[index]

    def __reduce__(self) -> tuple[Any, ...]:
        return diagnose, (self.document,)

    def __repr__(self) -> str:
        return f"<Diagnosis: {counted(len(self.errors), 'error')}, {counted(len(self.notes), 'note')}>"


def diagnose(
    markup: Markup | Root,
    *,
    context: str | Element | None = None,
    parser: Parser | None = None,
    base_uri: str | None = None,
    encoding: str | None = None,
    scripting: bool | None = None,
    max_errors: int | None = None,
    limits: Limits | None = None,
) -> Diagnosis:
    """Find each mistake in the markup at its cause, with the parse errors that follow from it.

    The arguments are those of `trace`. Given a Document, this is about the parse that made it.
    """
    options = {"base_uri": base_uri, "encoding": encoding, "scripting": scripting, "max_errors": max_errors}
    with full_collections_deferred():
        root, observed = parse_watched(markup, _observe, context, parser, limits=limits, **options)
        return Diagnosis(analyse(observed, root._encoding))


def _observe(job: Job, on_meta: OnMeta) -> tuple[Root, Observed]:
    observed = Observed(job, on_meta)
    return observed.root, observed
