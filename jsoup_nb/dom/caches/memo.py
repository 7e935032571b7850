"""Facts about a whole tree, remembered on its root so that asking for each node in turn stays linear."""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, Generic, TypeVar, cast

if TYPE_CHECKING:
    from jsoup_nb.dom.document import Root
    from jsoup_nb.dom.node import Node

Fact = TypeVar("Fact")


class Memo(Generic[Fact]):
    def __init__(self, work_out: Callable[[Node], Fact]) -> None:
        self._work_out = work_out
        self._era = object()

    def forget(self) -> None:
        """For every tree at once, since an edit would have to climb to find its own."""
        self._era = object()

    def of(self, top: Node) -> Fact:
        if not top._is_root:
            return self._work_out(top)
        memos = cast("Root", top)._memos
        era = self._era
        if self not in memos or memos[self][0] is not era:
            memos[self] = era, self._work_out(top)
        return cast(Fact, memos[self][1])


ANY_FACTS = Memo[dict[object, object]](lambda top: {})  # to be forgotten at any edit


def until_edited(work_out: Callable[[Node], Fact]) -> Callable[[Node], Fact]:
    """Remembers the function's result for each root, until any node is edited."""

    @wraps(work_out)
    def remembered(top: Node) -> Fact:
        facts = ANY_FACTS.of(top)
        if work_out not in facts:
            facts[work_out] = work_out(top)
        return cast(Fact, facts[work_out])

    return remembered
