"""Tree walks. None recurses, and those that compute a value cache it for each node on the way."""

from collections.abc import Callable, Container, Iterator
from operator import attrgetter
from typing import TypeVar

from jsoup_nb.css.protocol import ElementLike, Test

T = TypeVar("T")
Move = Callable[[ElementLike], ElementLike | None]

UP: Move = attrgetter("_parent")
BACK: Move = attrgetter("_previous")
FORWARD: Move = attrgetter("_next")


def search(
    root: ElementLike, test: Test | None = None, leaves: bool = False, names: Container[str] | None = None
) -> Iterator[ElementLike]:
    """`root` and the elements below it that pass, in document order; with `leaves`, the other nodes too.

    If only elements with certain `names` can pass, saying so saves testing the others. They are in lower case.
    """
    node = root
    while True:
        if node._is_element:
            if (names is None or node._name.lower() in names) and (test is None or test(node)):
                yield node
            if (following := node._first) is not None:
                node = following
                continue
        elif leaves and (test is None or test(node)):
            yield node
        following = None
        while following is None:
            if node is root:
                return
            following = node._next
            if following is None:
                parent = node._parent
                if parent is None:
                    return
                node = parent
        node = following


def children(parent: ElementLike) -> Iterator[ElementLike]:
    child = parent._first
    while child is not None:
        if child._is_element:
            yield child
        child = child._next


def nearest(move: Move, answer: Callable[[ElementLike], T | None], default: T) -> Callable[[ElementLike | None], T]:
    """The first answer other than None, asking a node and then each one that `move` leads to."""
    known: dict[ElementLike, T] = {}

    def look(node: ElementLike | None) -> T:
        passed = []
        while node is not None:
            found = known.get(node)
            if found is not None:
                break
            passed.append(node)
            found = answer(node)
            if found is not None:
                break
            node = move(node)
        else:
            found = default
        for node in passed:
            known[node] = found
        return found

    return look


def inherited_value(derive: Callable[[ElementLike, T], T], initial: T) -> Callable[[ElementLike | None], T]:
    """A value that each node derives from its parent's. `initial` stands for the value of the root's parent."""
    known: dict[ElementLike | None, T] = {None: initial}

    def look(node: ElementLike | None) -> T:
        unknown = []
        while node is not None and node not in known:
            unknown.append(node)
            node = node._parent
        value = known[node]
        for node in reversed(unknown):
            value = known[node] = derive(node, value)
        return value

    return look


def remembered(answer: Callable[[ElementLike], T]) -> Callable[[ElementLike], T]:
    known: dict[ElementLike, T] = {}

    def look(node: ElementLike) -> T:
        if node not in known:
            known[node] = answer(node)
        return known[node]

    return look
