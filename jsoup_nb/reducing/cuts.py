"""The ways to cut markup down, from the coarsest to the finest. Each lists the parts that could go."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from jsoup_nb.dom.parsing import tokenize
from jsoup_nb.parser.tag_parts import TAG_OPENING, attributes_of_tag
from jsoup_nb.parser.tokens import EndTag, StartTag

Span = tuple[int, int]

_WORD = re.compile(r"\s+|\w+|.", re.DOTALL)


class Removable(NamedTuple):
    """A stretch of the markup. It goes only with `partner`, the index of the part that holds its other tag."""

    start: int
    end: int
    partner: int | None = None
    is_tag: bool = False


def subtrees(markup: str) -> list[Removable]:
    """Tags and the text between them. A run of these loses its whole subtrees, and keeps the tags around them."""
    parts: list[Removable] = []
    unclosed: dict[str, list[int]] = {}
    for token in tokenize(markup.replace("\r", " ")):  # with no CR LF, the tokens' offsets are the text's
        partner = None
        if isinstance(token, StartTag):
            unclosed.setdefault(token.name, []).append(len(parts))
        elif isinstance(token, EndTag) and unclosed.get(token.name):
            partner = unclosed[token.name].pop()
            parts[partner] = parts[partner]._replace(partner=len(parts))
        parts.append(Removable(token._start, token._end, partner, isinstance(token, StartTag | EndTag)))
    return parts


def wrappers(markup: str) -> list[Removable]:
    """The two tags of each element side by side, so that they go and what is between them stays."""
    parts = subtrees(markup)
    pairs = [(part, parts[part.partner]) for at, part in enumerate(parts) if part.partner and part.partner > at]
    return [
        Removable(tag.start, tag.end, 2 * at + 1 - side)
        for at, pair in enumerate(pairs)
        for side, tag in enumerate(pair)
    ]


def tokens(markup: str) -> list[Removable]:
    return [Removable(part.start, part.end) for part in subtrees(markup)]


def attributes(markup: str) -> list[Removable]:
    """Each goes with the white space before it."""
    parts = []
    for name in _tag_names(markup):
        ends = [name.end(), *(each.end for each in attributes_of_tag(markup, name.start(), name.endpos))]
        parts += [Removable(start, end) for start, end in pairwise(ends)]
    return parts


def words(markup: str) -> list[Removable]:
    """Each word and each sign, other than the opening of a tag."""
    return [
        Removable(*word.span())
        for start, end in _between_names(markup)
        for word in _WORD.finditer(markup, start, end)
    ]


def characters_outside_names(markup: str) -> list[Removable]:
    return [Removable(at, at + 1) for start, end in _between_names(markup) for at in range(start, end)]


def characters(markup: str) -> list[Removable]:
    return [Removable(at, at + 1) for at in range(len(markup))]


def _tag_names(markup: str) -> Iterator[re.Match[str]]:
    return filter(
        None, (TAG_OPENING.match(markup, part.start, part.end) for part in subtrees(markup) if part.is_tag)
    )


def _between_names(markup: str) -> Iterator[Span]:
    names = [(0, 0), *(name.span() for name in _tag_names(markup)), (len(markup), len(markup))]
    return ((before[1], after[0]) for before, after in pairwise(names))
