"""A tree as nested folders, and as lines for a terminal."""

from markupsafe import Markup

from jsoup_nb.dom.node import Node
from jsoup_nb.strings import counted
from jsoup_nb.views.labels import node_pieces, plain
from jsoup_nb.views.markup import block, code_block, joined, note, size_of, span, styled
from jsoup_nb.views.outline import Branch, is_indentation, outline

_BRANCH = Markup('<details{}><summary>{}</summary><div style="margin-left:1em">{}</div></details>')
# As wide as a branch's arrow, and inline: without it, an untrusted notebook sets a leaf level with its parent.
_LEAF = Markup('<div class="jnb-leaf" style="padding-left:14px">{}</div>')
_BYTES_AROUND_A_LABEL = 150
_ROWS_OPEN_AT_FIRST = 40
_LINES_OF_TEXT = 40


def tree_html(root: Node, budget: int = 60_000) -> Markup:
    top = outline(root, budget, weigh=lambda node: size_of(styled(node_pieces(node))) + _BYTES_AROUND_A_LABEL)
    opened = _opened_at_first(top)

    def draw(branch: Branch) -> Markup:  # an outline's depth is bounded
        label = styled(node_pieces(branch.node))
        if not branch.children and not branch.folded:
            return _LEAF.format(label)
        return _BRANCH.format(" open" * (branch in opened), label, below(branch))

    def below(branch: Branch) -> Markup:
        more = [_LEAF.format(span("faint", f"+ {branch.folded:,} more"))] * bool(branch.folded)
        return joined([*map(draw, branch.children), *more])

    rows = below(top) if root._is_root else draw(top)
    return block("tree jnb-scroll", code_block(rows)) + note(_left_out(top))


def tree_text(root: Node) -> list[str]:
    top = outline(root, _LINES_OF_TEXT)
    lines = []

    def draw(branch: Branch, indent: str) -> None:
        for child in branch.children:
            last = child is branch.children[-1] and not branch.folded
            lines.append(f"{indent}{'└─' if last else '├─'} {plain(node_pieces(child.node, 60))}")
            draw(child, indent + ("   " if last else "│  "))
        if branch.folded:
            lines.append(f"{indent}└─ + {branch.folded:,} more")

    draw(top, "")
    return lines


def _opened_at_first(top: Branch) -> set[Branch]:
    """Level by level, the branches that can be open within a screenful."""
    opened = set()
    rows = 0
    for branch in sorted(top.everything(), key=lambda branch: branch.depth):
        if (
            branch.depth > 1
            and rows + len(branch.children) > _ROWS_OPEN_AT_FIRST
            and branch.node.node_name != "body"
        ):
            continue
        if branch.node.node_name != "head" or len(branch.children) <= 6:
            opened.add(branch)
            rows += len(branch.children)
    return opened


def _left_out(top: Branch) -> str:
    folded = sum(branch.folded for branch in top.everything())
    blank = sum(is_indentation(node) for node, depth in top.node._everything() if depth)
    parts = [f"{counted(folded, 'node')} further in"] * bool(folded)
    parts += [f"{counted(blank, 'text node')} of mere indentation"] * bool(blank)
    return f"Not shown: {' and '.join(parts)}. dump() gives them all." if parts else ""
