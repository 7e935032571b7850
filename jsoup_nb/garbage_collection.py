"""When Python's collector runs: not again and again while a tree is built, but soon after many are dropped."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_NEVER = 2**31 - 1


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
        self._blocks = sys.getallocatedblocks()

    def collect_if_due(self) -> None:
        """Only once memory has grown by half, since collecting is slow in a full kernel."""
        if sys.getallocatedblocks() >= self._blocks * 1.5:
            gc.collect()
            self._blocks = sys.getallocatedblocks()
