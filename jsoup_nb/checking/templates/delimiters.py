"""Finds the stretches between a language's delimiters."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

STRING = r""""(?:[^"\\\n]|\\.){0,2000}+"|'(?:[^'\\\n]|\\.){0,2000}+'"""
_STRING = re.compile(STRING)
_IN_BRACES = re.compile(rf"{STRING}|`[^`\n]{{0,2000}}`|%\}}|[{{}}]")
_LONGEST_EXPRESSION = 20_000


class Delimited(NamedTuple):
    start: int
    end: int
    opener: str
    inside: str
    is_whole: bool  # it has all of its closer, and has not run on into the next stretch


class Delimiters:
    """`closers` has the closer of each opener. In `expressions`, strings and braces can hide it."""

    def __init__(self, source: str, closers: Mapping[str, str], expressions: tuple[str, ...] = ()) -> None:
        self.at = 0  # a reader may move this on, to pass over something
        self._source, self._expressions = source, set(expressions)
        self._never_closed: set[str] = set()
        self.use(closers)

    def use(self, closers: Mapping[str, str]) -> None:
        """From here on, as a template may choose other delimiters."""
        self._closers = closers
        self._openers = re.compile("|".join(map(re.escape, sorted(closers, key=len, reverse=True))))

    def __iter__(self) -> Iterator[Delimited]:
        while found := self._openers.search(self._source, self.at):
            opener, closer, self.at = found[0], self._closers[found[0]], found.end()
            close = -1 if closer in self._never_closed else self._source.find(closer, self.at)
            if close < 0:
                self._never_closed.add(closer)
                continue
            end = close + len(closer)
            if opener in self._expressions:
                close, end = self._past_strings(opener, closer) or (close, end)
            self.at = end
            inside = self._source[found.end() : close]
            is_whole = end - close == len(closer) and opener[:2] not in _STRING.sub("", inside)
            yield Delimited(found.start(), end, opener, inside, is_whole)

    def _past_strings(self, opener: str, closer: str) -> tuple[int, int] | None:
        depth, half_closer = 0, None
        for found in _IN_BRACES.finditer(self._source, self.at, self.at + _LONGEST_EXPRESSION):
            if depth <= 0 and self._source.startswith(closer, found.start()):
                return found.start(), found.start() + len(closer)
            if self._source.startswith(opener, found.start()):
                break
            depth += (found[0] == "{") - (found[0] == "}")
            if depth < 0:  # a slip such as `{{ a }`, which must not hide the markup after it
                half_closer = found.span()
                break
        return half_closer


def blanked(code: str, ignored: re.Pattern[str]) -> str:
    """The code with its comments made spaces and its strings made quotes, so that only its structure is left."""
    return ignored.sub(lambda found: (" " if found[0][0] in "#/" else '"') * len(found[0]), code)
