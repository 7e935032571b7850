"""Keeps Python's collector from searching a tree again and again while that tree is being built."""

import gc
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
