"""The sentences on text that the parser joined to an earlier text node."""

from bisect import bisect_left
from collections.abc import Iterator
from heapq import nsmallest

from jsoup_nb.explain.provenance.history import Event
from jsoup_nb.explain.provenance.pieces import Piece
from jsoup_nb.explain.provenance.wording import FOSTERING, MOST_LISTED, Wording
from jsoup_nb.strings import WHITESPACE, capitalised, counted, excerpt
from jsoup_nb.tracing.changes import NONE


class Joins:
    """Pieces are known by their place among the node's. The first made the node."""

    def __init__(self, words: Wording, number: int) -> None:
        self.words, self.history = words, words.history
        self.pieces = self.history.pieces.get(number, [])

    def of_all(self) -> Iterator[str]:
        """Of many pieces, those that were moved are told first, and white space last."""
        later = range(1, len(self.pieces))
        told = sorted(nsmallest(MOST_LISTED, later, key=lambda at: (not self._move(at), not self._words(at))))
        for at in told:
            piece = capitalised(self.named(at, "joined to it"))
            if move := self._move(at):
                yield f"{piece} {self.words.fostering(move)}, and joined to the text there."
            else:
                yield f"{piece} was joined to it, as {self._reason(at)}."
        moved = {at for at in later if self._move(at)}
        if rest := len(later) - len(told):
            also_moved = len(moved.difference(told))
            among = f", with {also_moved:,} moved out of a table" if also_moved else ""
            yield f"The parser joined {counted(rest, 'more piece')} to it{among}."
        if moved:
            yield FOSTERING

    def of_one(self, at: int) -> Iterator[str]:
        """The whole story of a piece other than the first."""
        yield f"{capitalised(self.name(at))} is written at {self.point(at, 'written here')}."
        earlier = self.named(at - 1, "joined to this")
        if move := self._move(at):
            yield f"It {self.words.fostering(move)}."
            yield FOSTERING
            yield f"There it was joined to {earlier}, so the two are one node."
        else:
            yield f"It was joined to {earlier}, as {self._reason(at)}."

    def name(self, at: int) -> str:
        words = self._words(at)
        return f'the text "{excerpt(words, 24)}"' if words else "the white space"

    def point(self, at: int, label: str) -> str:
        return self.words.point_at_text(self.pieces[at].start, self.pieces[at].end, label)

    def named(self, at: int, label: str) -> str:
        return f"{self.name(at)} at {self.point(at, label)}"

    def _words(self, at: int) -> str:
        return "".join(self.pieces[at].texts).strip(WHITESPACE)

    def _move(self, at: int) -> Event | None:
        return self.history.fostered_additions.get(self.pieces[at].addition)

    def _reason(self, at: int) -> str:
        """Why a piece that stayed where it is written has no node of its own."""
        gap = self.pieces[at - 1], self.pieces[at]
        if (step := self._first_between(sorted(self.history.page_ends.values()), *gap)) != NONE:
            return f"{self.words.token_of(step, 'closes nothing')} closes nothing"
        if (step := self._first_between(self.history.ignoring_steps, *gap)) != NONE:
            return f"{self.words.token_of(step, 'ignored')} was ignored and no node came between them"
        return "no node came between them"

    def _first_between(self, steps: list[int], earlier: Piece, later: Piece) -> int:
        log = self.history.log
        at = bisect_left(steps, earlier.end, key=log.start.__getitem__)
        return steps[at] if at < len(steps) and log.end[steps[at]] <= later.start else NONE
