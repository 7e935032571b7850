"""Avoids searching twice in an element of a list that lies inside another of the list."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from jsoup_nb.css import syntax
from jsoup_nb.css.parsing import parse

if TYPE_CHECKING:
    from jsoup_nb.dom.element import Element


def outermost(elements: Iterable[Element]) -> Iterator[Element]:
    """Leaves out elements that lie in an earlier one: all of them, if the list is in document order."""
    covered: dict[Element | None, bool] = {None: False}
    for element in elements:
        passed = []
        above: Element | None = element
        while above is not None and above not in covered:
            passed.append(above)
            above = above._parent
        is_covered = covered[above]
        covered.update(dict.fromkeys(passed, is_covered))
        covered[element] = True
        if not is_covered:
            yield element


def worth_searching(elements: Iterable[Element], query: str) -> Iterable[Element]:
    return outermost(elements) if _finds_no_less_from_above(parse(query)) else elements


def _finds_no_less_from_above(selectors: syntax.SelectorList, is_argument: bool = False) -> bool:
    """Not so for `> p`, `:scope` or `:not(div p)`, which ask where the search began."""
    for selector in selectors.selectors:
        if selector.leading or (is_argument and selector.combinators):
            return False
        for part in (part for compound in selector.compounds for part in compound.parts):
            if isinstance(part, syntax.Pseudo) and part.name in ("root", "scope"):
                return False
            inner = part.selectors if isinstance(part, syntax.ListPseudo) else getattr(part, "of", None)
            if inner and not _finds_no_less_from_above(inner, is_argument=True):
                return False
    return True
