"""Items that have no element of their own, such as a `<dt>` with its `<dd>`s."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from jsoup_nb import css

if TYPE_CHECKING:
    from jsoup_nb.dom.element import Element


def sibling_runs(starts: Iterable[Element], siblings: str) -> Iterator[list[Element]]:
    """Each start, with the siblings after it for as long as they match that query and are no start."""
    if not siblings:
        yield from ([start] for start in starts)
        return
    every, matches = dict.fromkeys(starts), css.matcher(siblings)
    for start in every:
        run = [start]
        while (after := run[-1].next_element_sibling) and after not in every and matches(after):
            run.append(after)
        yield run
