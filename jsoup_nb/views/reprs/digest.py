"""The rows of a tree that is too large to show whole: the way to its content, with all else in folds."""

from collections.abc import Iterator

from jsoup_nb.dom.element import Element
from jsoup_nb.dom.leaves import TextNode
from jsoup_nb.dom.node import Node
from jsoup_nb.strings import WHITESPACE, counted, normalised
from jsoup_nb.views.content import highlights_of
from jsoup_nb.views.expressions import Expressions
from jsoup_nb.views.labels import Piece, chain_pieces, kinds_of, node_pieces, quoted
from jsoup_nb.views.outline import Item, TreeOutline, with_ancestors

_LETTERS = 110
_DEEPEST = 12  # below this many rows, wrappers are joined even if they hold something else too
_MOST_SIBLINGS = 12


def _is_blank(node: Node) -> bool:
    return type(node) is TextNode and not node.data.strip(WHITESPACE)


class Digest:
    """`top` has the rows that show at first. `inside` gives those that come out when one of its ends is opened."""

    def __init__(self, root: Element, most_passages: int) -> None:
        self.outline = TreeOutline(root, _is_blank)
        self._expressions = Expressions(root)
        passages = highlights_of(root)[:most_passages]
        self.has_content = bool(passages)
        self._starts = {each.block: each.start for each in passages if each.is_whole}
        texts = [text for each in passages if not each.is_whole for text in each.first_texts(_LETTERS // 2)]
        self.top = self.outline.showing(with_ancestors([*self._starts, *texts]))
        self._on_the_way: set[Item] = set()
        pending = [(self.top, 0)]
        while pending:
            item, depth = pending.pop()
            self._on_the_way.add(item)
            item.join_wrappers()
            if depth >= _DEEPEST:
                self._skip_wrappers(item)
            if all(child.folded for child in item.children):
                item.children = []
            pending += ((child, depth + 1) for child in item.children if not child.folded)
            for child in item.children:
                if child.folded == 1 and child.nodes[0].node_name not in (
                    "#comment",
                    "#text",
                ):  # a lone node is as short as its fold
                    child.folded = 0

    def _skip_wrappers(self, item: Item) -> None:
        beside: list[Node] = []
        while len(shown := [child for child in item.children if not child.folded]) == 1:
            if not shown[0].nodes[0]._is_element:
                break
            beside += (node for child in item.children if child.folded for node in child.nodes)
            item.nodes += shown[0].nodes
            item.children = shown[0].children
        if beside and not all(child.folded for child in item.children):
            item.children.append(self.outline.fold(beside, item.depth + 1))

    def _below(self, item: Item) -> list[Node]:
        """The nodes that an end of the rows stands for, without showing them."""
        if item.folded:
            return item.nodes if len(item.nodes) > 1 else list(self.outline.children(item.nodes[0]))
        children = list(self.outline.children(item.nodes[-1]))
        return [] if len(children) == 1 and children[0]._is_text else children  # a lone text is in the row

    def inside(self, item: Item) -> list[Item]:
        nodes = self._below(item)
        rows = [Item([node], item.depth + 1) for node in nodes[:_MOST_SIBLINGS]]
        if rest := nodes[_MOST_SIBLINGS:]:
            rows.append(self.outline.fold(rest, item.depth + 1) if rest[1:] else Item(rest, item.depth + 1))
        return rows

    def expression(self, item: Item) -> str:
        """What gives the nodes that an end of the rows leaves out; empty if it leaves none."""
        if not item.folded and (item.nodes[-1] in self._starts or not self._below(item)):
            return ""
        return self._expressions.of_siblings(item.nodes if item.folded else item.nodes[-1:])

    def pieces(self, item: Item, letters: int = _LETTERS) -> Iterator[Piece]:
        last = item.nodes[-1]
        if item.folded:
            total = f" ({counted(item.folded, 'node')})" if item.folded > len(item.nodes) else ""
            yield "faint", f"+ {kinds_of(item.nodes)}{total}"
        elif isinstance(last, TextNode):
            yield "text", quoted(normalised(last.data).strip(), letters)
        elif item not in self._on_the_way:
            yield from node_pieces(last)
        else:
            yield from chain_pieces(item.nodes)
        if item.folded or item.children:
            return
        if last in self._starts:
            yield "text", f" {quoted(self._starts[last], letters)}"
        elif not self._below(item) and (text := next(self.outline.children(last), None)):
            yield "text", f" {quoted(text.node_value, 60)}"
