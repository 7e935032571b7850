"""When Python's collector runs: not again and again while a tree is built, but soon after many are dropped."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_NEVER = 2**31 - 1
_HEADROOM = 1.4
# Python counts towards a full pass in young ones. At its own 700, two large trees make one due, and in a kernel
# that costs more than building them. At this many, a loop that drops its trees holds about ten of 1 MB.
_YOUNG_OBJECTS = 5000


@contextmanager
def full_collections_deferred() -> Iterator[None]:
    """Young objects are collected less often. A full pass that falls due runs afterwards, once."""
    young, middle, old = gc.get_threshold()
    if old == _NEVER:  # an outer call, or another thread, will put it back
        yield
        return
    try:
        gc.set_threshold(young and max(young, _YOUNG_OBJECTS), middle, _NEVER)
        yield
    finally:
        gc.set_threshold(young, middle, old)


class TreeCollector:
    """For work on one file after another. A tree has reference cycles, so nothing else would free it soon."""

    def __init__(self) -> None:
        self._blocks_in_use = sys.getallocatedblocks()

    def collect_if_due(self) -> None:
        """Collecting costs as much as all that is in use, so it waits until the garbage is a share of that."""
        if sys.getallocatedblocks() > self._blocks_in_use * _HEADROOM:
            gc.collect()
            self._blocks_in_use = sys.getallocatedblocks()
