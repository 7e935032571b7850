"""Checks fixes by making them and diagnosing the result."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import filterfalse
from typing import NamedTuple

from jsoup_nb.checking.diagnosis.analysis import Analysis, analyse
from jsoup_nb.checking.diagnosis.doubts.evidence import Doubt, FixEvidence
from jsoup_nb.checking.diagnosis.doubts.shown import Shown, shown_by
from jsoup_nb.checking.diagnosis.meaning import Meaning
from jsoup_nb.checking.diagnosis.mistake import Mistake
from jsoup_nb.checking.diagnosis.patch import Patch
from jsoup_nb.checking.diagnosis.rules.page.wrong_charset import wrong_charset
from jsoup_nb.checking.written.page import WrittenPage
from jsoup_nb.exceptions import warn
from jsoup_nb.explain.facts.record import ParseRecord

_MOST_ROUNDS = 5
_EFFORT = 1_000_000  # characters to diagnose in search of the fixes that fail
_FEWEST_TRIES = 12


class Repaired(NamedTuple):
    analysis: Analysis
    patches: tuple[Patch, ...]  # how it came from the original


class Guess(NamedTuple):
    mistake: Mistake
    doubt: Doubt
    start: int  # in the source before any fix


class Checker:
    def __init__(self, analysis: Analysis) -> None:
        self.analysis, self._page = analysis, analysis.page
        self._evidence = FixEvidence(analysis.page, analysis.errors, analysis.file_name)

    @cached_property
    def _shown(self) -> Shown:
        return shown_by(self._page)

    @cached_property
    def _meaning(self) -> Meaning:
        return Meaning(self._page)

    def can_fix(self, mistake: Mistake) -> bool:
        """Has it edits, and do they keep clear of a template's code? Only `repaired` tells if they work."""
        touches_code = (
            self._page.has_code(edit.start, edit.end)
            for edit in mistake.edits
            if edit.text or edit.end > edit.start
        )
        return bool(mistake.edits) and (mistake.code == wrong_charset.code or not any(touches_code))

    def repaired(self, mistakes: list[Mistake]) -> Repaired | None:
        """The page with these fixed, if that makes them go, brings no other and keeps the meaning."""
        page = self._page
        patch = Patch(page.job.source, filter(self.can_fix, mistakes))
        if not patch.applied:
            return None
        after = analyse(ParseRecord(page.job_for(patch.result())), page.template.language, self.analysis.file_name)
        if not after.page.pairing.broken.is_within(page.pairing.broken):
            return None
        fixed = {(mistake.code, mistake.cause.start) for mistake in patch.applied}
        # Repaired text has no bytes, so there the control characters of mojibake would seem new.
        found = [
            each
            for each in after.errors
            if not (page.is_misdecoded and "\x80" <= after.page.text[each.cause.start : each.cause.end] <= "\x9f")
        ]
        if any((mistake.code, patch.origin(mistake.cause.start)) in fixed for mistake in found):
            return None
        allowed = Counter(each.code for each in self.analysis.errors) - Counter(each.code for each in patch.applied)
        if Counter(mistake.code for mistake in found) - allowed:
            return None
        is_recoded = any(mistake.code == wrong_charset.code for mistake in patch.applied)
        return Repaired(after, (patch,)) if self._meaning.is_kept_in(after.page, is_recoded=is_recoded) else None

    def doubt_about(self, mistake: Mistake, repaired: Repaired) -> Doubt | None:
        """`repaired` is the page with that fix made. With no doubt, the fix is safe."""
        return self._evidence.doubt_about(mistake) or (None if self._shows_same(repaired) else Doubt.CHANGES_PAGE)

    def _shows_same(self, repaired: Repaired) -> bool:
        return shown_by(repaired.analysis.page) == self._shown

    def most_that_pass(self, mistakes: list[Mistake], tries: Iterator[int], only_safe: bool) -> Repaired | None:
        """Splits any group that fails, for as long as there are tries left."""
        fixable = self._fixable(mistakes, only_safe)
        groups, best = deque([fixable] if fixable else []), None
        accepted: list[Mistake] = []
        while groups and next(tries, None) is not None:
            group = groups.popleft()
            if (result := self.repaired(accepted + group)) and (not only_safe or self._shows_same(result)):
                accepted, best = accepted + group, result
            elif len(group) > 1:
                groups += _split(group)
        return best

    def _fixable(self, mistakes: list[Mistake], only_safe: bool) -> list[Mistake]:
        return [
            each for each in mistakes if self.can_fix(each) and not (only_safe and self._evidence.doubt_about(each))
        ]

    def safe_among(self, mistakes: list[Mistake], fewest_tries: int = _FEWEST_TRIES) -> set[Mistake]:
        best = self.most_that_pass(mistakes, self._tries(fewest_tries), only_safe=True)
        return set(best.patches[0].applied) if best else set()

    def guesses_in(self, repaired: Repaired) -> Iterator[Guess]:
        """The fixes that led to it and are not safe. Those of a later round rest on an earlier fix."""
        for number, patch in enumerate(repaired.patches):
            safe = set() if number else self.safe_among(patch.applied)
            for mistake in filterfalse(safe.__contains__, patch.applied):
                start = mistake.cause.start
                for earlier in reversed(repaired.patches[:number]):
                    start = earlier.origin(start) or min(start, len(earlier.source.stream))
                doubt = Doubt.OTHER_MISTAKE if number else self._evidence.doubt_about(mistake)
                yield Guess(mistake, doubt or Doubt.CHANGES_PAGE, start)

    def fully_repaired(
        self, wanted_in: Callable[[WrittenPage], Callable[[Mistake], bool]] | None = None, only_safe: bool = False
    ) -> Repaired:
        """All the fixes that pass together. Those that clash with another wait for the next round."""
        checker, patches, tries = self, tuple[Patch, ...](), self._tries(_FEWEST_TRIES)
        while True:
            mistakes = list(filter(wanted_in and wanted_in(checker._page), checker.analysis.mistakes))
            if len(patches) == _MOST_ROUNDS:
                break
            recodings = [each for each in mistakes if each.code == wrong_charset.code and each.edits]
            best = checker.most_that_pass(mistakes if only_safe else recodings or mistakes, tries, only_safe)
            if best is None:
                break
            checker, patches = Checker(best.analysis), patches + best.patches
        is_spent = len(patches) == _MOST_ROUNDS or next(tries, None) is None
        if is_spent and checker._fixable(mistakes, only_safe):
            warn("There were too many fixes to check them all, so some that would pass may not have been made.")
        return Repaired(checker.analysis, patches)

    def _tries(self, fewest: int) -> Iterator[int]:
        return iter(range(max(fewest, _EFFORT // (len(self._page.text) + 5000))))


def _split(group: list[Mistake]) -> list[list[Mistake]]:
    """Many fixes that fail are mostly of one kind. Among a few, neighbours stay together, as they may need to."""
    by_code = defaultdict(list)
    for mistake in group:
        by_code[mistake.code].append(mistake)
    if len(group) > _FEWEST_TRIES and len(by_code) > 1:
        return list(by_code.values())
    return [group[: len(group) // 2], group[len(group) // 2 :]]
