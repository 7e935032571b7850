"""A list with indexes, on which the stack of open elements and the active formatting elements are built.

Each entry has a rank, which grows along the list, and is also filed in some indexes: shorter lists in the
same order, such as "every open <p>". Comparing the ranks of their last entries then answers what the
standard answers by walking the list.
"""

from bisect import bisect_left
from operator import attrgetter
from typing import Generic, Self, TypeVar

_RANK = attrgetter("rank")


class Ranked:
    __slots__ = ("indexes", "rank")

    rank: int
    indexes: tuple[list[Self], ...]  # the whole list first


Entry = TypeVar("Entry", bound=Ranked)


def position(entries: list[Entry], entry: Entry) -> int:
    """Where `entry` is in the list or index, or where it would be."""
    return bisect_left(entries, entry.rank, key=_RANK)


class RankedList(Generic[Entry]):
    __slots__ = ("entries",)

    def __init__(self) -> None:
        self.entries: list[Entry] = []

    def _delete(self, entry: Entry) -> None:
        for index in entry.indexes:
            del index[-1 if index[-1] is entry else position(index, entry)]

    def _insert(self, entry: Entry) -> None:
        for index in entry.indexes:
            index.insert(position(index, entry), entry)

    def _move_after(self, entry: Entry, anchor: Entry) -> None:
        """Move an entry towards the end. Those it passes each take the rank before, so no other changes."""
        passed = self.entries[position(self.entries, entry) + 1 : position(self.entries, anchor) + 1]
        self._delete(entry)
        for other in passed:
            other.rank, entry.rank = entry.rank, other.rank
        self._insert(entry)
