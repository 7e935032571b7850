"""The ways to run a query."""

from collections.abc import Callable, Iterator
from typing import Any, cast

from jsoup_nb.css.matching import Matching
from jsoup_nb.css.naming import required_names
from jsoup_nb.css.parsing import parse
from jsoup_nb.css.protocol import ElementLike, NodeLike
from jsoup_nb.css.walks import search


def select(root: NodeLike, query: str, elements: list[Any] | None = None) -> Iterator[Any]:
    """The elements that match, lazily and in document order. `root` itself may be one.

    `elements` are the root and all those below it, if they have been listed.
    """
    top, selectors = cast(ElementLike, root), parse(query)
    test, names = Matching(top).any_of(selectors), required_names(selectors)
    if elements is None:
        return search(top, test, names=names)
    return filter(test, elements if names is None else [each for each in elements if each._name.lower() in names])


def select_nodes(root: NodeLike, query: str) -> Iterator[Any]:
    """The same, with the text, comments and other nodes that node selectors match."""
    top, selectors = cast(ElementLike, root), parse(query)
    leaves = selectors.selects_leaves
    return search(top, Matching(top).any_of(selectors, leaves), leaves)


def matcher(query: str, root: NodeLike | None = None) -> Callable[[Any], bool]:
    """A test for nodes of any kind. It remembers what it sees, so make a new one after an edit."""
    return Matching(cast(ElementLike | None, root)).any_of(parse(query), leaves=True)
