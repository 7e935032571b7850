"""A tree as nested folders, and as lines for a terminal. A small one shows whole, and a large one as a digest."""

from collections import deque
from collections.abc import Callable
from itertools import islice

from markupsafe import Markup

from jsoup_nb.dom.element import Element
from jsoup_nb.dom.node import Node
from jsoup_nb.strings import counted
from jsoup_nb.views.expressions import variable_for
from jsoup_nb.views.labels import node_pieces, plain
from jsoup_nb.views.markup import block, code_block, joined, note, size_of, span, styled
from jsoup_nb.views.outline import Item, TreeOutline, is_indentation
from jsoup_nb.views.reprs.digest import Digest

_BRANCH = Markup('<details{}><summary>{}</summary><div style="margin-left:1em">{}</div></details>')
# As wide as a branch's arrow, and inline: without it, an untrusted notebook sets a leaf level with its parent.
_LEAF = Markup('<div class="jnb-leaf" style="padding-left:14px">{}</div>')
_BYTES_AROUND_A_LABEL = 210  # with an expression after it
_MOST_NODES_WHOLE = 80
_DEEPEST = 40
_ROWS_OPEN_AT_FIRST = 20  # at the least
_PASSAGES_IN_HTML, _PASSAGES_IN_TEXT = 24, 12


def is_small(root: Node) -> bool:
    """Can it be shown node for node?"""
    depths = (depth for node, depth in root._everything() if not is_indentation(node))
    first = list(islice(depths, _MOST_NODES_WHOLE + 1))
    return len(first) <= _MOST_NODES_WHOLE and max(first, default=0) <= _DEEPEST


def _whole(root: Node) -> Item:
    outline = TreeOutline(root)
    return outline.showing(set(outline.nodes))


def tree_html(root: Node, budget: int = 60_000) -> Markup:
    if is_small(root):
        top = _whole(root)
        rows = _folders(top, {item: styled(node_pieces(item.nodes[0])) for item in top.everything()})
        if size_of(rows) <= budget or not isinstance(root, Element):
            blank = sum(is_indentation(node) for node, depth in root._everything() if depth)
            said = f"Not shown: {counted(blank, 'text node')} with only indentation. dump() gives them all."
            return block("tree jnb-scroll", code_block(rows)) + note(said if blank else "")
    assert isinstance(root, Element)
    return _digest_html(root, budget)


def _digest_html(root: Element, budget: int) -> Markup:
    for most in (_PASSAGES_IN_HTML, _PASSAGES_IN_TEXT, 6, 1, 0):  # fewer only where labels are huge
        digest = Digest(root, most)
        labels = {item: styled(digest.pieces(item)) for item in digest.top.everything()}
        if _weight(labels) <= budget:
            break
    budget -= _weight(labels)
    closed: set[Item] = set()
    rows_in_sight = len(labels)
    # What is left of the budget fills the folds, level by level, so that they can be opened.
    waiting = deque((item, 0, True) for item in labels if not item.children)
    while waiting:
        item, depth, is_in_sight = waiting.popleft()
        is_rest = item.folded and depth
        inside = [] if is_rest or depth > _DEEPEST // 4 else digest.inside(item)
        more = {row: styled(digest.pieces(row)) for row in inside}
        if not more or _weight(more) > budget:
            if expression := digest.expression(item):
                labels[item] += " " + span("expression", expression)
            continue
        budget -= _weight(more)
        labels |= more
        item.children = inside
        if is_in_sight := is_in_sight and rows_in_sight < _ROWS_OPEN_AT_FIRST and not digest.has_content:
            rows_in_sight += len(inside)
        else:
            closed.add(item)
        waiting += ((row, depth + 1, is_in_sight) for row in inside)
    rows = _folders(digest.top, labels, closed)
    return block("tree jnb-scroll jnb-digest", code_block(rows)) + note(_how_to_see_all(root))


def _weight(labels: dict[Item, Markup]) -> int:
    return sum(size_of(label) + _BYTES_AROUND_A_LABEL for label in labels.values())


def _folders(top: Item, labels: dict[Item, Markup], closed: set[Item] | None = None) -> Markup:
    drawn: dict[Item, Markup] = {}
    for item in reversed(top.everything()):
        below = joined(drawn.pop(child) for child in item.children)
        if item is top and top.nodes[0]._is_root:
            return below
        is_open = item not in (closed or ())
        drawn[item] = (
            _BRANCH.format(" open" if is_open else "", labels[item], below) if below else _LEAF.format(labels[item])
        )
    return drawn[top]


def tree_text(root: Node) -> list[str]:
    if is_small(root) or not isinstance(root, Element):
        return _lines(_whole(root), lambda item: plain(node_pieces(item.nodes[0], 60)))
    digest = Digest(root, _PASSAGES_IN_TEXT)
    top = digest.top
    top.children = top.children or digest.inside(top)
    if top.nodes[1:]:  # the caller writes the root's own line
        del top.nodes[0]
        top = Item([root], 0, children=[top])
    return [*_lines(top, lambda item: plain(digest.pieces(item, 80))), _how_to_see_all(root)]


def _lines(top: Item, label: Callable[[Item], str]) -> list[str]:
    lines = []
    pending = [(child, "", child is top.children[-1]) for child in reversed(top.children)]
    while pending:
        item, indent, is_last = pending.pop()
        lines.append(f"{indent}{'└─' if is_last else '├─'} {label(item)}")
        indent += "   " if is_last else "│  "
        pending += ((child, indent, child is item.children[-1]) for child in reversed(item.children))
    return lines


def _how_to_see_all(root: Node) -> str:
    return f"Much of this tree is folded. explore({variable_for(root)}) shows every node."
