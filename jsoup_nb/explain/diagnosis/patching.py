"""Applies the changes of several mistakes at once, and maps places in the result back to the source."""

from bisect import bisect_right
from collections.abc import Iterable

from jsoup_nb.explain.diagnosis.mistakes import Change, Mistake
from jsoup_nb.positions import Source


class Patch:
    """A mistake whose changes would clash with an earlier one's is left out of `applied`."""

    def __init__(self, source: Source, mistakes: Iterable[Mistake]) -> None:
        self.source = source
        self.applied: list[Mistake] = []
        size = len(source.stream) + 1
        replaced, sealed, touched = bytearray(size), bytearray(size), bytearray(size)
        for mistake in mistakes:
            # Nothing may be inserted inside what is replaced, nor at the edge of what is moved away.
            edge = any(change.moved_from is not None for change in mistake.changes)
            spans = [
                (start, end, start + (not edge), end + edge) for start, end, *_ in mistake.changes if end > start
            ]
            points = [change.start for change in mistake.changes if change.start == change.end]
            clashes = any(sealed[point] for point in points) or any(
                replaced.find(1, start, end) >= 0 or touched.find(1, low, high) >= 0
                for start, end, low, high in spans
            )
            if mistake.changes and not clashes:
                self.applied.append(mistake)
                for start, end, low, high in spans:
                    replaced[start:end], sealed[low:high] = b"\1" * (end - start), b"\1" * (high - low)
                for point in points:
                    touched[point] = 1
        changes = [change for mistake in self.applied for change in mistake.changes]
        self.changes = sorted(changes, key=lambda change: (change.start, change.end, change.rank))
        self._starts: list[int] = []  # where each change's text begins in the result
        growth = 0
        for change in self.changes:
            self._starts.append(change.start + growth)
            growth += len(change.text) - (change.end - change.start)

    def result(self) -> str:
        """The user's text, with its own line ends, after the changes."""
        source, at = self.source, 0
        pieces: list[str] = []
        for change in self.changes:
            pieces += source.text[at : source.position(change.start).offset], written(source, change)
            at = max(at, source.position(change.end).offset)
        return "".join([*pieces, source.text[at:]])

    def origin(self, offset: int) -> int | None:
        """Where a place in the result was in the source; None if a change wrote it."""
        found = bisect_right(self._starts, offset) - 1
        if found < 0:
            return offset
        change, into = self.changes[found], offset - self._starts[found]
        if into >= len(change.text):
            return change.end + into - len(change.text)
        return None if change.moved_from is None else change.moved_from + into


def written(source: Source, change: Change) -> str:
    """A change's text with the line ends that the file uses."""
    if "\n" not in change.text or source.text is source.stream:
        return change.text
    return change.text.replace("\n", "\r" if len(source.text) == len(source.stream) else "\r\n")
