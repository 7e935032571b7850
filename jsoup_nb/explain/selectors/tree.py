"""The tree that a selector searches."""

from functools import cached_property

from jsoup_nb.dom.element import Element
from jsoup_nb.dom.node import Node
from jsoup_nb.exceptions import LimitError
from jsoup_nb.explain.provenance.history import History, history_of, trace_of
from jsoup_nb.explain.provenance.wording import Wording
from jsoup_nb.explain.selectors.funnel import Searcher


class SearchedTree(Searcher):
    """The tree that is searched, and the parse behind it, which is traced only if a question needs it."""

    def __init__(self, root: Element) -> None:
        super().__init__(root)
        self.top = root.root
        self.job = self.top._job or root._job
        self.refusal = ""  # why there is no history, if a limit is the reason

    @cached_property
    def history(self) -> History | None:
        if self.job is None:
            return None
        try:
            return history_of(trace_of(self.top if self.top._job else self.root))
        except LimitError as error:
            self.refusal = str(error)
            return None

    @cached_property
    def all_nodes(self) -> list[Node]:
        """Those outside the root too."""
        return self.nodes if self.top is self.root else list(self.top._nodes())

    @cached_property
    def all_elements(self) -> list[Node]:
        return [node for node in self.all_nodes if node._is_element and not node._is_root]

    @cached_property
    def by_number(self) -> dict[int, Node]:
        return {node._number: node for node, _ in self.top._everything() if self.parsed(node)}

    def parsed(self, node: Node) -> bool:
        """Is it one of the nodes that `history` tells of?"""
        return self.job is not None and node._job is self.job and node._number >= 0

    def wording(self) -> Wording:
        assert self.history is not None
        return Wording(self.history)
