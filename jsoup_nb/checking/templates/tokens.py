"""The tokens of Ruby, JavaScript and PHP, from Pygments' lexers, in the few kinds that tell the blocks."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

if TYPE_CHECKING:
    from pygments.lexer import Lexer

# The lexers join some marks and split others.
_MARK = re.compile(r"[-+*/.|&?]{0,2}=(?![=>~])|\+\+|--|->|=>|::|&&|\|\||[=!<>]=+|\S")


class CodeToken(NamedTuple):
    kind: Literal["keyword", "name", "mark", "line end", "value"]
    text: str  # empty for a value, such as a string
    start: int
    end: int


@cache
def _lexer_for(language: str) -> Lexer:
    from pygments.lexers import get_lexer_by_name  # slow to load

    return get_lexer_by_name(language)


@lru_cache(maxsize=2000)
def tokens_of(code: str, language: str) -> list[CodeToken]:
    return list(simplified(_lexer_for(language).get_tokens_unprocessed(code + "\n")))


def simplified(lexed: Iterable[tuple[int, Any, str]]) -> Iterator[CodeToken]:
    marks, marks_start, last = "", 0, ""
    for at, kind, text in lexed:
        if kind[0] in ("Operator", "Punctuation") and not text.isalpha():
            marks, marks_start = marks + text, marks_start if marks else at
            continue
        yield from _marks(marks, marks_start)
        last, marks, end = marks or last, "", at + len(text)
        if kind[0] in ("Keyword", "Operator", "Name"):
            is_name = kind[0] == "Name" or last.endswith((".", "->", "::"))
            yield CodeToken("name" if is_name else "keyword", text, at, end)
        elif kind[0] not in ("Text", "Comment") and kind[-1] != "Doc":
            yield CodeToken("value", "", at, end)
        else:
            yield from [CodeToken("line end", "\n", at, end)] * ("\n" in text)
            continue
        last = ""
    yield from _marks(marks, marks_start)


def _marks(marks: str, start: int) -> Iterator[CodeToken]:
    return (
        CodeToken("mark", found[0], start + found.start(), start + found.end()) for found in _MARK.finditer(marks)
    )


def assigned_in(tokens: list[CodeToken]) -> Iterator[str]:
    """The variables that these tokens give a value, or a field of which they do."""
    name = ""
    for before, token in zip([None, *tokens], tokens, strict=False):
        if token.kind == "name":
            is_field = before and before.text in (".", "->") and name != "this"
            name = name if is_field else token.text.lstrip("$")
            yield from [name] * bool(before and before.text in ("++", "--"))
        elif token.kind == "mark" and re.fullmatch(r"[-+*/.|&?]*=|\+\+|--", token.text):
            yield name
