"""When Python's collector runs: not again and again while a tree is built, but soon after many are dropped."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_NEVER = 2**31 - 1
_HEADROOM = 1.4


@contextmanager
def full_collections_deferred() -> Iterator[None]:
    """Young objects are collected as usual. A full pass that falls due runs afterwards, once."""
    young, middle, old = gc.get_threshold()
    if old == _NEVER:  # an outer call, or another thread, will put it back
        yield
        return
    try:
        gc.set_threshold(young, middle, _NEVER)
        yield
    finally:
        gc.set_threshold(*gc.get_threshold()[:2], old)


class TreeCollector:
    """For work on one file after another. A tree is full of circles, so nothing else would free it soon."""

    def __init__(self) -> None:
        self._at_rest = self._at_last_call = sys.getallocatedblocks()
        self._last_size = 0
        self._most_for_a_file, self._blocks_per_byte = 0, 0.0

    def collect_if_due(self, next_size: int = 0) -> None:
        """Collecting is slow, so it waits until the next file would take memory well past one file's need."""
        blocks = sys.getallocatedblocks()
        if (added := blocks - self._at_last_call) > self._most_for_a_file and self._last_size:
            self._most_for_a_file, self._blocks_per_byte = added, added / self._last_size
        if blocks + next_size * self._blocks_per_byte >= (self._at_rest + self._most_for_a_file) * _HEADROOM:
            gc.collect()
            self._at_rest = blocks = sys.getallocatedblocks()
        self._at_last_call, self._last_size = blocks, next_size
