"""Checks fixes by making them and diagnosing the result."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import NamedTuple

from jsoup_nb.explain.diagnosis.analysis import Analysis, analyse
from jsoup_nb.explain.diagnosis.meaning import Meaning
from jsoup_nb.explain.diagnosis.mistake import Mistake
from jsoup_nb.explain.diagnosis.patch import Patch
from jsoup_nb.explain.diagnosis.rules.page.wrong_charset import wrong_charset
from jsoup_nb.explain.facts.record import ParseRecord
from jsoup_nb.explain.written.page import WrittenPage

_MOST_ROUNDS = 5
_EFFORT = 1_000_000  # characters to diagnose in search of the fixes that fail
_FEWEST_TRIES = 12


class Mended(NamedTuple):
    analysis: Analysis
    patches: tuple[Patch, ...]  # how it came from the original


class Checker:
    def __init__(self, analysis: Analysis) -> None:
        self.analysis, self._page = analysis, analysis.page

    @cached_property
    def _meaning(self) -> Meaning:
        return Meaning(self._page)

    def can_fix(self, mistake: Mistake) -> bool:
        """Has it edits, and do they keep clear of a template's code? Only `mended` tells if they work."""
        touches_code = (
            self._page.has_code(edit.start, edit.end)
            for edit in mistake.edits
            if edit.text or edit.end > edit.start
        )
        return bool(mistake.edits) and (mistake.code == wrong_charset.code or not any(touches_code))

    def mended(self, mistakes: list[Mistake]) -> Mended | None:
        """The page with these fixed, if that makes them go, brings no other and keeps the meaning."""
        page = self._page
        patch = Patch(page.job.source, filter(self.can_fix, mistakes))
        if not patch.applied:
            return None
        after = analyse(ParseRecord(page.job_for(patch.result())), page.template.dialect, self.analysis.file_name)
        fixed = {(mistake.code, mistake.cause.start) for mistake in patch.applied}
        # Mended text has no bytes, so there the control characters of mojibake would seem new.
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
        return Mended(after, (patch,)) if self._meaning.is_kept_in(after.page, is_recoded=is_recoded) else None

    def most_that_pass(self, mistakes: list[Mistake], tries: Iterator[int]) -> Mended | None:
        """Halves any group that fails, for as long as there are tries left."""
        fixable = list(filter(self.can_fix, mistakes))
        groups, best = [fixable] if fixable else [], None
        accepted: list[Mistake] = []
        while groups and next(tries, None) is not None:
            group = groups.pop()
            if result := self.mended(accepted + group):
                accepted, best = accepted + group, result
            elif len(group) > 1:
                groups += group[len(group) // 2 :], group[: len(group) // 2]
        return best

    def fully_mended(self, wanted_in: Callable[[WrittenPage], Callable[[Mistake], bool]] | None = None) -> Mended:
        """All the fixes that pass together. Those that clash with another wait for the next round."""
        tries = iter(range(max(_FEWEST_TRIES, _EFFORT // (len(self._page.text) + 5000))))
        checker, patches = self, tuple[Patch, ...]()
        for _ in range(_MOST_ROUNDS):
            mistakes = list(filter(wanted_in and wanted_in(checker._page), checker.analysis.mistakes))
            recodings = [each for each in mistakes if each.code == wrong_charset.code and each.edits]
            best = checker.most_that_pass(recodings or mistakes, tries)
            if best is None:
                break
            checker, patches = Checker(best.analysis), patches + best.patches
        return Mended(checker.analysis, patches)
