"""Files each parse error under the mistake that caused it.

The source is parsed again with every fix made. An error that is still there has a cause that no rule knows, and
becomes a finding of its own. Any other belongs to the mistake that points at it, or to the last that reaches it.
"""

import sys
from bisect import bisect_right

from jsoup_nb.checking.diagnosis.effects import HIDDEN
from jsoup_nb.checking.diagnosis.mistake import Label, Mistake
from jsoup_nb.checking.diagnosis.patch import Patch
from jsoup_nb.checking.diagnosis.plain_errors import mistake_for
from jsoup_nb.checking.diagnosis.rules.nesting.misplaced_table_part import misplaced_table_part
from jsoup_nb.checking.diagnosis.rules.pairing.missing_end_tag import missing_end_tag
from jsoup_nb.checking.diagnosis.rules.pairing.mistyped_tag import mistyped_tag
from jsoup_nb.checking.diagnosis.rules.pairing.self_closed_element import self_closed_element
from jsoup_nb.checking.written.page import WrittenPage
from jsoup_nb.dom.sink import DomSink
from jsoup_nb.parser import engine
from jsoup_nb.parser.errors import ParseError
from jsoup_nb.positions import Source

Placed = list[tuple[int, ParseError]]  # errors with their offsets in the stream

_STILL_OPEN = ("unclosed-element", "eof-in-element")
_LEAVE_OPEN = (missing_end_tag.code, self_closed_element.code, mistyped_tag.code)


def file_errors(page: WrittenPage, mistakes: list[Mistake]) -> list[Mistake]:
    """Returns the mistakes made for the errors that none of these explains."""
    suspects = [each for each in mistakes if each.severity == "error"]
    claims = _Claims(mistakes, len(page.text))
    original, patch = _placed(page.job.source, page.parse.errors), Patch(page.job.source, suspects)
    applied = set(patch.applied)
    remaining = _errors_after(page, patch) if original and (applied or page.first_table_part) else original
    remaining = [(offset, error) for offset, error in remaining if not claims.on(offset, error)]
    added: list[Mistake] = []
    owners = _owners(page, remaining, [each for each in suspects if each not in applied], added)
    culprits, left_open = _Culprits(suspects), _Culprits([each for each in suspects if each.code in _LEAVE_OPEN])
    for offset, error in original:
        owner = claims.on(offset, error) or owners.get((offset, error.code))
        owner = owner or (left_open.around(offset) if error.code in _STILL_OPEN else None)
        owner = owner or culprits.around(offset) or claims.of_whole_page or culprits.nearest()
        if owner is None:
            added.append(owner := mistake_for(page, error, offset))
        owner.errors.append(error)
        if not owner.labels and owner.severity == "error" and owner.cause.end + 1 < offset < len(page.text):
            owner.symptoms = [
                Label(offset, page.parse.token_end(offset) or offset + 1, "the parser complains here")
            ]
    for mistake in added:
        mistake.effect = mistake.effect if mistake.errors else HIDDEN
    return added


def _placed(source: Source, errors: list[ParseError]) -> Placed:
    return [(source.stream_offset(error.line, error.column), error) for error in errors]


def _errors_after(page: WrittenPage, patch: Patch) -> Placed:
    job = page.job_for(patch.result(), as_part=True)
    errors = engine.run(job, engine.assemble(job, DomSink(job), lambda attributes: None, sys.maxsize))
    placed = [(patch.origin(offset), error) for offset, error in _placed(job.source, errors)]
    return sorted(((offset, error) for offset, error in placed if offset is not None), key=lambda each: each[0])


def _owners(
    page: WrittenPage, errors: Placed, unrepaired: list[Mistake], added: list[Mistake]
) -> dict[tuple[int, str], Mistake]:
    owners: dict[tuple[int, str], Mistake] = {}
    culprits = _Culprits(unrepaired)
    for offset, error in errors:
        owner = culprits.around(offset)
        if owner is None:
            last = added[-1] if added else None
            # Errors at one tag, or all through one doctype, are one mistake.
            is_same = (
                last
                and offset < last.reach
                and (offset == last.cause.start or "doctype" in error.code or last.code == error.code)
            )
            if not is_same:
                added.append(mistake_for(page, error, offset))
            owner = added[-1]
        owners[offset, error.code] = owner
    return owners


class _Claims:
    """Finds the mistake that names an error's code as its own, if there is one there."""

    def __init__(self, mistakes: list[Mistake], length: int) -> None:
        self._length, self._by_code = length, dict[str, list[Mistake]]()
        for mistake in sorted(mistakes, key=lambda mistake: mistake.cause.start):
            for code in mistake.error_codes:
                self._by_code.setdefault(code, []).append(mistake)
        # In a snippet that begins with a cell, nearly every tag is an error for want of a table.
        self.of_whole_page = next(
            (each for each in mistakes if each.code == misplaced_table_part.code and each.error_codes), None
        )

    def on(self, offset: int, error: ParseError) -> Mistake | None:
        claims = self._by_code.get(error.code, [])
        begun = bisect_right(claims, offset, key=lambda mistake: mistake.cause.start)
        if begun and offset <= claims[begun - 1].reach:
            return claims[begun - 1]
        return claims[0] if claims and claims[0].reach >= self._length else None


class _Culprits:
    """Finds the mistake for each of a rising series of offsets."""

    def __init__(self, mistakes: list[Mistake]) -> None:
        self._waiting = sorted(mistakes, key=lambda mistake: -mistake.cause.start)
        self._begun: list[Mistake] = []
        self._last: Mistake | None = None
        self._marked = {label.start: mistake for mistake in mistakes for label in mistake.labels}
        for mistake in mistakes:
            # A start tag raises no error by being left open, but may by meeting an earlier one that was.
            if mistake.code != missing_end_tag.code or mistake.cause.start not in self._marked:
                self._marked[mistake.cause.start] = mistake

    def around(self, offset: int) -> Mistake | None:
        """The one that points at the offset, or else the latest that reaches it."""
        while self._waiting and self._waiting[-1].cause.start <= offset:
            self._last = self._waiting.pop()
            self._begun.append(self._last)
        while self._begun and self._begun[-1].reach < offset:
            self._begun.pop()
        return self._marked.get(offset) or (self._begun[-1] if self._begun else None)

    def nearest(self) -> Mistake | None:
        return self._last or (self._waiting[-1] if self._waiting else None)
