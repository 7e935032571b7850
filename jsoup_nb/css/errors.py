"""What is raised for a query that cannot be used."""

import unicodedata

from jsoup_nb.exceptions import InputError, LimitError
from jsoup_nb.strings import visible

_CONTEXT = 50  # characters shown on each side of the caret


class SelectorError(InputError):
    """A selector is malformed, or needs a live page. `offset` is the place in `query`, counted from 0."""

    def __init__(self, reason: str, query: str = "", offset: int = 0) -> None:
        super().__init__(reason, query, offset)
        self._reason = reason
        self.query = query
        self.offset = offset

    def __str__(self) -> str:
        if not self.query:
            return self._reason
        start, end = max(self.offset - _CONTEXT, 0), self.offset + _CONTEXT
        before = ("…" if start else "") + visible(self.query[start : self.offset])
        after = visible(self.query[self.offset : end]) + ("…" if end < len(self.query) else "")
        return f"{self._reason}\n    {before}{after}\n    {' ' * sum(map(_columns, before))}^"


class SelectorLimitError(SelectorError, LimitError):
    """A selector is too long, or is nested or chained too far."""


def _columns(char: str) -> int:
    if unicodedata.combining(char):
        return 0
    return 2 if unicodedata.east_asian_width(char) in "WF" else 1
