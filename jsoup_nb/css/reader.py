"""A position in a query, and the small things that can be read there."""

import re

from jsoup_nb.css.errors import SelectorError
from jsoup_nb.css.escapes import IDENTIFIER, unescape
from jsoup_nb.strings import visible

COMMENT = r"/\*(?s:.*?)\*/"
STRING = re.compile(r""""(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'""", re.DOTALL)
SPACE = re.compile(rf"(?:[\t\n\f\r ]+|{COMMENT})*+")

_OPENER = {")": "(", "]": "["}
_IN_TEXT = re.compile(r"""\\.|[][()]|(?<!\w)["']""", re.DOTALL)  # the apostrophe of "it's" opens no string
_IN_REGEX = re.compile(r"\\Q.*?(?:\\E|\Z)|\\.|[][()]", re.DOTALL)


class Reader:
    def __init__(self, query: str) -> None:
        self.query = query
        self.at = 0

    def peek(self) -> str:
        """The next character, or "" at the end."""
        return self.query[self.at : self.at + 1]

    def take(self, text: str) -> bool:
        found = self.query.startswith(text, self.at)
        if found:
            self.at += len(text)
        return found

    def match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        found = pattern.match(self.query, self.at)
        if found:
            self.at = found.end()
        return found

    def skip_space(self) -> None:
        """Pass whitespace and comments."""
        self.match(SPACE)
        if self.query.startswith("/*", self.at):
            raise self.error("This comment is never closed.")

    def identifier(self, wanted: str) -> str:
        found = self.match(IDENTIFIER)
        if not found:
            raise self.expected(wanted)
        return unescape(found[0])

    def close(self, closer: str, opened: int) -> None:
        self.skip_space()
        if not self.take(closer):
            raise self.expected(f'"{closer}"') if self.peek() else self._unclosed(opened)

    def text_up_to(self, closer: str, opened: int) -> str:
        """Free text as far as the bracket that balances the one at `opened`. Quotes and backslashes hide one."""
        depth, at, unpaired = 0, self.at, ""
        while found := _IN_TEXT.search(self.query, at):
            mark, at = found[0], found.end()
            if mark in "\"'" and mark not in unpaired:
                if string := STRING.match(self.query, found.start()):
                    at = string.end()
                else:
                    unpaired += mark
            depth += (mark == _OPENER[closer]) - (mark == closer)
            if depth < 0:
                return self._finish(at)
        raise self._unclosed(opened)

    def regex_up_to(self, closer: str, opened: int) -> str:
        """The same for a regex, where it is a character class that hides a parenthesis."""
        groups = 0
        classes: list[int] = []
        for found in _IN_REGEX.finditer(self.query, self.at):
            mark = found[0]
            if mark == "[" and (not classes or closer == "]"):
                classes.append(found.start())
            elif classes:
                if mark == "]":
                    classes.pop()
            elif mark == closer and (closer == "]" or groups == 0):
                return self._finish(found.end())
            else:
                groups += (mark == "(") - (mark == ")")
        raise self._unclosed(classes[0] if classes else opened)

    def error(self, reason: str, at: int | None = None) -> SelectorError:
        return SelectorError(reason, self.query, self.at if at is None else at)

    def expected(self, wanted: str) -> SelectorError:
        found = f'found "{visible(self.peek())}"' if self.peek() else "the query ends"
        return self.error(f"Expected {wanted}, but {found}.")

    def _finish(self, end: int) -> str:
        text, self.at = self.query[self.at : end - 1], end
        return text

    def _unclosed(self, opened: int) -> SelectorError:
        return self.error(f'This "{self.query[opened]}" is never closed.', opened)
