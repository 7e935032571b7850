"""Guesses that do not answer the question, and so are not judged."""

import re

from jsoup_nb.dom.element_names import KNOWN
from jsoup_nb.strings import squeezed
from jsoup_nb.teaching.exercises.lines import END_TAG, QUOTES, REFERENCE, AnswerLine

_PAGE_SKELETON = re.compile(r"<!doctype[^<>]*+>|</?(?:html|body)>|<head></head>")


def is_pasted(guess: str, lines: list[AnswerLine], source: str) -> bool:
    """Is it the markup, with nothing done to it that shows how it is read?"""
    copied, written = (squeezed(text).casefold() for text in (guess, source))
    inner = _PAGE_SKELETON.sub("", copied)
    if copied != written and (not inner or inner != _PAGE_SKELETON.sub("", written)):
        return False
    nodes = sum(1 for line in lines if line.kind != "text" or line.data.strip())
    rows = sum(1 for row in guess.splitlines() if row.strip())
    return nodes > rows or bool(END_TAG.search(guess) or REFERENCE.search(guess))


def is_prose(guess: str, lines: list[AnswerLine], source: str) -> bool:
    """A number or some words, with no name of an element and no quoted text."""
    if guess.lstrip()[:1] in ("<", "|", *QUOTES):
        return False
    lower = source.lower()
    return all(
        line.kind == "text" or (line.kind == "element" and line.data not in KNOWN and f"<{line.data}" not in lower)
        for line in lines
    )
