"""Combinators. Each turns a test of one node into a test of its relatives, linear over a whole search.

`leaves` says whether the test given is for nodes of every kind; if not, it is asked only about elements.
"""

from collections.abc import Sequence

from jsoup_nb.css.protocol import ElementLike, Test
from jsoup_nb.css.walks import BACK, FORWARD, UP, Move, inherited_value, nearest, remembered


def preceded(symbol: str, test: Test, leaves: bool, root: ElementLike | None) -> Test:
    """Is the node what `test`, then the combinator, leads to? The search root never is."""
    if symbol == ">":
        passes = remembered(test)
        return lambda node: node is not root and node._parent is not None and passes(node._parent)
    if symbol == " ":
        inside = nearest(UP, lambda node: test(node) or (False if node is root else None), False)
        return lambda node: node is not root and inside(node._parent)
    after = _sibling(BACK, symbol, test, leaves)
    return lambda node: node is not root and after(node)


def followed(symbol: str, test: Test, leaves: bool) -> Test:
    """Does the combinator lead from the node to one that passes? This is the direction of `:has`."""
    if symbol == ">":
        return remembered(lambda node: _has_child(node, test, leaves))
    if symbol == " ":
        return _has_descendant(test, leaves)
    return _sibling(FORWARD, symbol, test, leaves)


def up_to_next_element(test: Test, leaves: bool) -> Test:
    """Does the next element pass, or a leaf on the way to it?"""

    def answer(node: ElementLike) -> bool | None:
        return test(node) if node._is_element else (leaves and test(node)) or None

    look = nearest(FORWARD, answer, False)
    return lambda node: look(node._next)


def has_ancestors(tests: Sequence[Test], root: ElementLike | None) -> Test:
    """Do the node's nearest ancestors pass `tests`, the outermost first? This is a row of `>`.

    The path to a deep element is a very long row, so it is matched downwards: bit i of an element's number
    says that the row up to test i ends there. A test that stands in several places is asked once.
    """
    places: dict[Test, int] = {}
    for place, test in enumerate(tests):
        places[test] = places.get(test, 0) | 1 << place
    last = 1 << len(tests) - 1

    def advance(node: ElementLike, above: int) -> int:
        untried, reached = (above & last - 1) << 1 | 1, 0
        while untried:
            test = tests[untried.bit_length() - 1]
            same = untried & places[test]
            untried ^= same
            if test(node):
                reached |= same
        return reached

    reached_at = inherited_value(advance, 0)
    return lambda node: node is not root and reached_at(node._parent) >= last


def _sibling(move: Move, symbol: str, test: Test, leaves: bool) -> Test:
    def answer(node: ElementLike) -> bool | None:
        if leaves or node._is_element:
            return test(node) or (False if symbol == "+" else None)
        return None

    look = nearest(move, answer, False)
    return lambda node: look(move(node))


def _has_child(parent: ElementLike, test: Test, leaves: bool) -> bool:
    child = parent._first
    while child is not None:
        if (leaves or child._is_element) and test(child):
            return True
        child = child._next
    return False


def _has_descendant(test: Test, leaves: bool) -> Test:
    known: dict[ElementLike, bool] = {}

    def has_descendant(top: ElementLike) -> bool:
        if top in known:
            return known[top]
        entered, node = [top], top._first
        while entered:
            if node is None:
                finished = entered.pop()
                known[finished], node = False, finished._next
            elif (leaves or node._is_element) and (known.get(node) or test(node)):
                known.update(dict.fromkeys(entered, True))
                return True
            elif node._first is None or node in known:
                node = node._next
            else:
                entered.append(node)
                node = node._first
        return False

    return has_descendant
