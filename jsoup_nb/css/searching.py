"""The ways to run a query."""

from collections.abc import Callable, Iterator
from typing import Any, cast

from jsoup_nb.css.matching import Matching
from jsoup_nb.css.naming import required_names
from jsoup_nb.css.parsing import parse
from jsoup_nb.css.protocol import ElementLike, NodeLike
from jsoup_nb.css.walks import search


def select(root: NodeLike, query: str) -> Iterator[Any]:
    """The elements that match, lazily and in document order. `root` itself may be one."""
    top, selectors = cast(ElementLike, root), parse(query)
    return search(top, Matching(top).any_of(selectors), names=required_names(selectors))


def select_nodes(root: NodeLike, query: str) -> Iterator[Any]:
    """The same, with the text, comments and other nodes that node selectors match."""
    top, selectors = cast(ElementLike, root), parse(query)
    leaves = selectors.selects_leaves
    return search(top, Matching(top).any_of(selectors, leaves), leaves)


def matcher(query: str, root: NodeLike | None = None) -> Callable[[Any], bool]:
    """A test for nodes of any kind. It remembers what it sees, so make a new one after an edit."""
    return Matching(cast(ElementLike | None, root)).any_of(parse(query), leaves=True)
