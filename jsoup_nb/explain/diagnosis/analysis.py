"""Runs the rules over a page, and files each parse error under the mistake that caused it."""

import sys
from dataclasses import replace

from jsoup_nb.dom.sink import DomSink
from jsoup_nb.explain.diagnosis.charsets import check_charset, report_if_not_text
from jsoup_nb.explain.diagnosis.leftovers import mistake_for
from jsoup_nb.explain.diagnosis.mistakes import Code, Label, Mistake
from jsoup_nb.explain.diagnosis.notes import add_notes
from jsoup_nb.explain.diagnosis.observed import Observed
from jsoup_nb.explain.diagnosis.page import HIDDEN, Page
from jsoup_nb.explain.diagnosis.patching import Patch
from jsoup_nb.explain.diagnosis.reading.scanning import Scanner
from jsoup_nb.explain.diagnosis.structure.blame import blame_by_layout
from jsoup_nb.explain.diagnosis.structure.nesting import nest
from jsoup_nb.explain.diagnosis.structure.pairing import pair_tags
from jsoup_nb.explain.diagnosis.structure.placement import Placement
from jsoup_nb.explain.diagnosis.structure.skeleton import check_skeleton
from jsoup_nb.explain.diagnosis.structure.unpaired import Unpaired
from jsoup_nb.limits import Limits
from jsoup_nb.parser import engine
from jsoup_nb.parser.engine import Job
from jsoup_nb.parser.errors import ParseError
from jsoup_nb.positions import Source

Placed = list[tuple[int, ParseError]]  # errors with their offsets in the stream
_STILL_OPEN = ("unclosed-element", "eof-in-element")
_LEAVE_OPEN = (Code.MISSING_END_TAG.code, Code.SELF_CLOSED_ELEMENT.code, Code.MISTYPED_TAG.code)


def analyse(observed: Observed, read_as: str | None = None) -> Page:
    page = Page(observed)
    if not report_if_not_text(page) and not page.job.xml:
        _read(page, read_as)
    original = _placed(page.job.source, observed.errors)
    suspects = list(page.mistakes)
    patch = Patch(page.job.source, page.mistakes)
    unmended = set(page.mistakes) - set(patch.applied)
    remaining = _errors_after(page.job, patch) if patch.applied else original
    owners = _explain_remaining(page, remaining, [each for each in page.mistakes if each in unmended])
    culprits = _Culprits(suspects)
    left_open = _Culprits([each for each in suspects if each.code in _LEAVE_OPEN])
    recoding = next((each for each in patch.applied if each.code == Code.WRONG_CHARSET.code), None)
    for offset, error in original:
        owner = owners.get((offset, error.code)) or (
            left_open.around(offset) if error.code in _STILL_OPEN else None
        )
        if not owner and error.code == "control-character-in-input-stream":
            owner = culprits.marking(offset) or recoding  # mojibake has them, whatever other mistake is near
        owner = owner or culprits.around(offset) or culprits.nearest() or mistake_for(page, error, offset)
        owner.errors.append(error)
        if not owner.symptoms and offset > owner.cause.end + 1 and offset < len(page.text):
            end = page.observed.tokens[offset]._end if offset in page.observed.tokens else offset + 1
            owner.symptoms.append(Label(offset, end, "the parser complains here"))
    for mistake in owners.values():
        if not mistake.errors and mistake not in unmended:
            mistake.effect = HIDDEN
    if not page.job.xml:
        add_notes(page)
    page.mistakes.sort(key=lambda mistake: mistake.cause.start)
    return page


def job_for(job: Job, text: str) -> Job:
    """The same parse of mended text, which the few tags that were added must not push past a limit."""
    limits = Limits(depth=job.limits.depth * 3 + 9, nodes=job.limits.nodes * 3 + 9)
    return replace(job, source=Source(text), max_errors=sys.maxsize, limits=limits)


def _read(page: Page, read_as: str | None) -> None:
    Scanner(page).run()
    check_charset(page, read_as)
    pairing = pair_tags(page)
    blame_by_layout(page, pairing)
    root = nest(page)
    read = len(page.mistakes)
    placement = Placement(page)
    placement.report(root)
    if page.job.context is None:
        check_skeleton(page, root)
    # Content is moved only once its own tags are right, so those mistakes go first.
    misplaced = page.mistakes[read:]
    del page.mistakes[read:]
    Unpaired(page, pairing).report(placement.explained)
    page.mistakes += misplaced


def _placed(source: Source, errors: list[ParseError]) -> Placed:
    return [(source.stream_offset(error.line, error.column), error) for error in errors]


def _errors_after(job: Job, patch: Patch) -> Placed:
    mended = job_for(job, patch.result())
    errors = engine.run(mended, engine.assemble(mended, DomSink(mended), lambda attributes: None))
    placed = [(_origin(patch, offset, error), error) for offset, error in _placed(mended.source, errors)]
    return sorted(((offset, error) for offset, error in placed if offset is not None), key=lambda each: each[0])


def _origin(patch: Patch, offset: int, error: ParseError) -> int | None:
    """An error in a character reference is reported just after it, where a change may begin."""
    back = "character-reference" in error.code
    origin = patch.origin(offset - back)
    return None if origin is None else origin + back


def _explain_remaining(page: Page, errors: Placed, unmended: list[Mistake]) -> dict[tuple[int, str], Mistake]:
    owners: dict[tuple[int, str], Mistake] = {}
    culprits = _Culprits(unmended)
    at_cause = {mistake.cause.start: mistake for mistake in page.mistakes}
    last = None
    for offset, error in errors:
        owner = culprits.around(offset) or at_cause.get(offset)
        if owner is None:
            # Errors at one tag, or all through one doctype, are one mistake.
            same = (
                last
                and offset < last.reach
                and (
                    offset == last.cause.start
                    or "doctype" in error.code
                    or last.code == error.code != "duplicate-attribute"
                )
            )
            owner = last = last if last and same else mistake_for(page, error, offset)
        owners[offset, error.code] = owner
    return owners


class _Culprits:
    """Finds the mistake for each of a rising series of offsets."""

    def __init__(self, mistakes: list[Mistake]) -> None:
        self._waiting = sorted(mistakes, key=lambda mistake: -mistake.cause.start)
        self._begun: list[Mistake] = []
        self._last: Mistake | None = None
        self._marked = {label.start: mistake for mistake in mistakes for label in mistake.symptoms}
        for mistake in mistakes:
            # A start tag raises no error by being left open, but may by meeting an earlier one that was.
            if mistake.code != Code.MISSING_END_TAG.code or mistake.cause.start not in self._marked:
                self._marked[mistake.cause.start] = mistake

    def around(self, offset: int) -> Mistake | None:
        """The one that points at the offset, or else the latest that reaches it."""
        while self._waiting and self._waiting[-1].cause.start <= offset:
            self._last = self._waiting.pop()
            self._begun.append(self._last)
        while self._begun and self._begun[-1].reach < offset:
            self._begun.pop()
        return self._marked.get(offset) or (self._begun[-1] if self._begun else None)

    def marking(self, offset: int) -> Mistake | None:
        return self._marked.get(offset)

    def nearest(self) -> Mistake | None:
        return self._last or (self._waiting[-1] if self._waiting else None)
