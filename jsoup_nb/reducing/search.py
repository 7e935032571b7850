"""Delta debugging: take away runs of parts, each round half as long, for as long as the test still passes."""

from array import array
from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from typing import NamedTuple

from jsoup_nb.reducing.cuts import Removable

Cut = Callable[[str], list[Removable]]

_SHORT_RUN = 4  # runs up to this long are tried at every place, as `a=b` can only go in one piece


class Candidate(NamedTuple):
    text: str
    origins: "array[int]"  # for each character, its offset in the markup that was given

    def without(self, parts: Iterable[Removable]) -> "Candidate":
        pieces, origins, kept_from = [], array("i"), 0
        for start, end in chain(sorted(part[:2] for part in parts), [(len(self.text), 0)]):
            if start > kept_from:
                pieces.append(self.text[kept_from:start])
                origins += self.origins[kept_from:start]
            kept_from = max(kept_from, end)
        return Candidate("".join(pieces), origins)


class Search:
    """`best` always passes the test, so the search can be stopped at any moment by a test that raises."""

    def __init__(self, text: str, test: Callable[[Candidate], bool]) -> None:
        self.best = Candidate(text, array("i", range(len(text))))
        self._test = test
        self._failed: set[int] = set()

    def narrow_to(self, offset: int, cut: Cut) -> None:
        """Keep only what is near the offset. Small markup is quick to test, so this widens from nothing."""
        base, parts = self.best, cut(self.best.text)
        middle = next((at for at, part in enumerate(parts) if part.end > offset), len(parts))
        reach = 1
        while reach < len(parts):
            far = {at for at in range(len(parts)) if abs(at - middle) > reach}
            if self._try(base, parts, far):
                return
            reach *= 8

    def run(self, cuts: Sequence[Cut]) -> None:
        """One cut can make room for another, so all are repeated until none takes anything."""
        length = None
        while length != len(self.best.text):
            length = len(self.best.text)
            for cut in cuts:
                self._remove_runs(cut(self.best.text))

    def _remove_runs(self, parts: list[Removable]) -> None:
        base, left, gone = self.best, list(range(len(parts))), set[int]()
        size = len(left)
        while size:
            at = 0
            while at < len(left):
                run = set(left[at : at + size])
                run = {each for each in run if parts[each].partner is None or parts[each].partner in run}
                if run and self._try(base, parts, gone | run):
                    gone |= run
                    left[at : at + size] = (each for each in left[at : at + size] if each not in run)
                    at += size - len(run) if size > _SHORT_RUN else 0
                else:
                    at += size if size > _SHORT_RUN else 1
            size = min(size // 2 if size > 2 * _SHORT_RUN else min(size - 1, _SHORT_RUN), len(left))

    def _try(self, base: Candidate, parts: list[Removable], chosen: set[int]) -> bool:
        candidate = base.without(
            parts[at] for at in chosen if parts[at].partner is None or parts[at].partner in chosen
        )
        key = hash(candidate.origins.tobytes())
        if len(candidate.text) == len(self.best.text) or key in self._failed:
            return False
        if not self._test(candidate):
            self._failed.add(key)
            return False
        self.best = candidate
        return True
