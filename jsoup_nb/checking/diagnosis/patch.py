"""Applies the edits of several mistakes at once, and maps places in the result back to the source."""

from bisect import bisect_right
from collections.abc import Iterable

from jsoup_nb.checking.diagnosis.edits import Replacement
from jsoup_nb.checking.diagnosis.mistake import Mistake
from jsoup_nb.positions import Source


class Patch:
    """A mistake whose edits would clash with an earlier one's is left out of `applied`."""

    def __init__(self, source: Source, mistakes: Iterable[Mistake]) -> None:
        self.source = source
        self.applied: list[Mistake] = []
        size = len(source.stream) + 1
        replaced, sealed, touched = bytearray(size), bytearray(size), bytearray(size)
        for mistake in mistakes:
            # Nothing may be inserted inside what is replaced, nor at the edge of what is moved away.
            edge = any(edit.moved_from is not None for edit in mistake.edits)
            spans = [
                (start, end, start + (not edge), end + edge) for start, end, *_ in mistake.edits if end > start
            ]
            points = [edit.start for edit in mistake.edits if edit.start == edit.end]
            clashes = any(sealed[point] for point in points) or any(
                replaced.find(1, start, end) >= 0 or touched.find(1, low, high) >= 0
                for start, end, low, high in spans
            )
            if mistake.edits and not clashes:
                self.applied.append(mistake)
                for start, end, low, high in spans:
                    replaced[start:end], sealed[low:high] = b"\1" * (end - start), b"\1" * (high - low)
                for point in points:
                    touched[point] = 1
        edits = [edit for mistake in self.applied for edit in mistake.edits]
        self.edits = sorted(edits, key=lambda edit: (edit.start, edit.end, edit.rank))
        self._starts: list[int] = []  # where each edit's text begins in the result
        growth = 0
        for edit in self.edits:
            self._starts.append(edit.start + growth)
            growth += len(edit.text) - (edit.end - edit.start)

    def result(self) -> str:
        """The user's text, with its own line ends, after the edits."""
        source, at = self.source, 0
        pieces: list[str] = []
        for edit in self.edits:
            pieces += source.text[at : source.position(edit.start).offset], written(source, edit)
            at = max(at, source.position(edit.end).offset)
        return "".join([*pieces, source.text[at:]])

    def origin(self, offset: int) -> int | None:
        """Where a place in the result was in the source; None if an edit wrote it."""
        found = bisect_right(self._starts, offset) - 1
        if found < 0:
            return offset
        edit, into = self.edits[found], offset - self._starts[found]
        if into >= len(edit.text):
            return edit.end + into - len(edit.text)
        return None if edit.moved_from is None else edit.moved_from + into


def written(source: Source, edit: Replacement) -> str:
    """An edit's text with the line ends that the file uses."""
    if "\n" not in edit.text or source.text is source.stream:
        return edit.text
    return edit.text.replace("\n", "\r" if len(source.text) == len(source.stream) else "\r\n")
