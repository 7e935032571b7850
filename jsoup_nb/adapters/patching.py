"""Replaces members of other programs' classes for a while."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager


@contextmanager
def patched(patches: Iterable[tuple[type, str, object]]) -> Iterator[None]:
    """Each patch is a class, a name and what it is to be."""
    with ExitStack() as undoing:
        for kind, name, value in patches:
            if name in vars(kind):
                undoing.callback(setattr, kind, name, vars(kind)[name])
            else:
                undoing.callback(delattr, kind, name)
            setattr(kind, name, value)
        yield
