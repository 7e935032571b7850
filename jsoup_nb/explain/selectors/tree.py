"""The tree that a selector searches."""

from functools import cached_property

from jsoup_nb.dom.document import Document
from jsoup_nb.dom.element import Element
from jsoup_nb.dom.node import Node
from jsoup_nb.exceptions import LimitError
from jsoup_nb.explain.facts.reparsing import parsed_again
from jsoup_nb.explain.provenance.history import History, history_of, trace_of
from jsoup_nb.explain.provenance.wording import Wording
from jsoup_nb.explain.selectors.funnel import Searcher


def identity(node: Node) -> tuple[str, int]:
    """The same for a node in two parses of one source."""
    return node.node_name, -1 if node._origin == "implied" else node._start


class SearchedTree(Searcher):
    """The tree that is searched, and the parse behind it, which is traced only if a question needs it."""

    def __init__(self, root: Element) -> None:
        super().__init__(root)
        self.top = root.root
        self.job = self.top._job or root._job
        self.refusal = ""  # why there is no history, if a limit is the reason
        self._parsed_again: dict[bool, Element | None] = {}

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

    @cached_property
    def has_noscript(self) -> bool:
        return any(node.node_name == "noscript" for node in self.all_elements)

    def root_parsed_again(self, *, scripting: bool) -> Element | None:
        """The root's twin in a fresh parse of the document, which has none of the edits made since."""
        if not isinstance(self.top, Document) or self.job is None:
            return None
        if scripting not in self._parsed_again:
            top = parsed_again(self.job, scripting=scripting)
            twins = (each for each in top.get_all_elements() if identity(each) == identity(self.root))
            self._parsed_again[scripting] = top if self.root is self.top else next(twins, None)
        return self._parsed_again[scripting]

    def parsed(self, node: Node) -> bool:
        """Is it one of the nodes that `history` tells of?"""
        return self.job is not None and node._job is self.job and node._number >= 0

    def wording(self) -> Wording:
        assert self.history is not None
        return Wording(self.history)
