"""Finds the stretches between a language's delimiters."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

STRING = r""""(?:[^"\\\n]|\\.){0,2000}+"|'(?:[^'\\\n]|\\.){0,2000}+'"""
_STRING = re.compile(STRING)
_LONGEST_EXPRESSION = 20_000
_compiled = lru_cache(re.compile)  # several times as quick as the cache in `re`


class Delimiter(NamedTuple):
    """All but the kind are patterns."""

    kind: str
    opener: str
    closer: str
    strings: str = ""  # if given, these and pairs of braces can hide the closer
    is_one_line: bool = False


class Stretch(NamedTuple):
    kind: str
    start: int
    end: int
    inside: str
    is_whole: bool  # it has all of its closer, and has not run on into the next stretch


class Stretches:
    """Where two delimiters could begin at one place, the earlier in the list does."""

    def __init__(self, source: str, at: int, *delimiters: Delimiter) -> None:
        self.at = at  # a reader may move this on, to pass over something
        self._source, self._found = source, dict[str, re.Match[str] | None]()
        self.use(*delimiters)

    def use(self, *delimiters: Delimiter) -> None:
        """From here on, as a template may choose other delimiters."""
        self._delimiters = [(re.compile(each.opener), each) for each in delimiters]
        self._openers = re.compile("|".join(each.opener for each in delimiters))

    def find(self, pattern: str) -> re.Match[str] | None:
        """The next match. It is remembered, so that many openers with no closer cost one search."""
        if pattern not in self._found or ((last := self._found[pattern]) and last.start() < self.at):
            self._found[pattern] = _compiled(pattern).search(self._source, self.at)
        return self._found[pattern]

    def __iter__(self) -> Iterator[Stretch]:
        source = self._source
        while found := self._openers.search(source, self.at):
            delimiter = next(each for opener, each in self._delimiters if opener.match(source, found.start()))
            self.at = found.end()
            closer = self.find(delimiter.closer)
            line_end = delimiter.is_one_line and self.find("\n")
            if not closer or (line_end and line_end.start() < closer.start()):
                self.at = found.start() + 1
                continue
            is_whole, inside = True, source[self.at : closer.start()]
            if delimiter.strings and any(map(inside.__contains__, "\"'`{}")):
                closer = self._past_strings(delimiter) or closer
                is_whole, inside = closer.lastgroup != "brace", source[self.at : closer.start()]
            self.at = closer.end()
            is_whole &= delimiter.kind == "comment" or found[0][:2] not in _STRING.sub("", inside)
            yield Stretch(delimiter.kind, found.start(), self.at, inside, is_whole)

    def _past_strings(self, delimiter: Delimiter) -> re.Match[str] | None:
        marks = _compiled(rf"{delimiter.strings}|(?P<opener>{delimiter.opener})|%\}}|(?P<brace>[{{}}])")
        closer, depth = _compiled(delimiter.closer), 0
        for found in marks.finditer(self._source, self.at, self.at + _LONGEST_EXPRESSION):
            if depth == 0 and (end := closer.match(self._source, found.start())):
                return end
            if found["opener"]:
                break
            depth += (found[0] == "{") - (found[0] == "}")
            if depth < 0:  # a mistake such as `{{ a }`, which must not hide the markup after it
                return found
        return None
