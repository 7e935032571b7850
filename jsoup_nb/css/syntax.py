"""A parsed query. Every part knows where it was written; names and values have their escapes decoded."""

from __future__ import annotations

import re
from dataclasses import dataclass

from jsoup_nb.pickles import stored


@stored
@dataclass(frozen=True, slots=True)
class Part:
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class TypeSelector(Part):
    """`p`, `*`, `dc|title`, `*|title`, `dc|*`. A name of None is any name, and a prefix of None any prefix."""

    name: str | None
    prefix: str | None = ""


@dataclass(frozen=True, slots=True)
class IdSelector(Part):
    name: str


@dataclass(frozen=True, slots=True)
class ClassSelector(Part):
    name: str


@dataclass(frozen=True, slots=True)
class AttributePrefix(Part):
    """`[^data-]`, or `[*]` with an empty prefix."""

    prefix: str


@dataclass(frozen=True, slots=True)
class AttributeSelector(Part):
    name: str
    absolute: bool = False  # `abs:href`
    any_prefix: bool = False  # `*|href`
    operator: str = ""  # "" tests for presence
    value: str = ""  # as CSS reads it
    literal: str = ""  # as jsoup reads it: untrimmed, with its backslashes
    keeps_case: bool = False
    pattern: re.Pattern[str] | None = None  # for `~=` with no quotes


@dataclass(frozen=True, slots=True)
class NodeSelector(Part):
    """`::text` and its kin."""

    name: str


@dataclass(frozen=True, slots=True)
class Pseudo(Part):
    """A pseudo-class, by its name in `vocabulary`. Those with an argument are subclasses."""

    name: str


@dataclass(frozen=True, slots=True)
class ListPseudo(Pseudo):
    """`:is`, `:where`, `:not`, `:has`."""

    selectors: SelectorList


@dataclass(frozen=True, slots=True)
class NthPseudo(Pseudo):
    """Positions `step * n + first`, counted among the siblings that match `of`."""

    step: int
    first: int
    of: SelectorList | None


@dataclass(frozen=True, slots=True)
class IndexPseudo(Pseudo):
    """`:lt`, `:gt`, `:eq`."""

    index: int


@dataclass(frozen=True, slots=True)
class TextPseudo(Pseudo):
    """`:contains` and its kin."""

    text: str


@dataclass(frozen=True, slots=True)
class RegexPseudo(Pseudo):
    """`:matches` and its kin."""

    pattern: re.Pattern[str]


@dataclass(frozen=True, slots=True)
class WordsPseudo(Pseudo):
    """`:lang`, `:dir`."""

    words: tuple[str, ...]


Simple = TypeSelector | IdSelector | ClassSelector | AttributePrefix | AttributeSelector | NodeSelector | Pseudo


@dataclass(frozen=True, slots=True)
class Compound(Part):
    """Simple selectors that one node must all match: `a.external[href]`."""

    parts: tuple[Simple, ...]
    text: str
    selects_leaves: bool  # it has a node selector, so text and comments are candidates too


@dataclass(frozen=True, slots=True)
class Combinator(Part):
    symbol: str  # " ", ">", "+" or "~"


@dataclass(frozen=True, slots=True)
class Complex(Part):
    """Compounds with a combinator between each two, and perhaps one in front: `> ul li`."""

    leading: Combinator | None
    compounds: tuple[Compound, ...]
    combinators: tuple[Combinator, ...]
    links: int  # the longest chain through it and its arguments, which is how deep matching recurses


@dataclass(frozen=True, slots=True)
class SelectorList(Part):
    selectors: tuple[Complex, ...]

    @property
    def selects_leaves(self) -> bool:
        return any(selector.compounds[-1].selects_leaves for selector in self.selectors)
