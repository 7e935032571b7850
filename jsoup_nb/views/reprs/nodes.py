"""Documents, fragments and single nodes."""

from jsoup_nb.display import html_view, text_view
from jsoup_nb.dom.caches.memo import until_edited
from jsoup_nb.dom.document import Document, Root
from jsoup_nb.dom.element import Element
from jsoup_nb.dom.forms import FormElement
from jsoup_nb.dom.leaves import Leaf
from jsoup_nb.dom.node import Node
from jsoup_nb.dom.shadow_root import ShadowRoot
from jsoup_nb.strings import counted, excerpt, visible
from jsoup_nb.views.labels import node_pieces, plain
from jsoup_nb.views.markup import NOTHING, block, card, code_block, folder, note, span
from jsoup_nb.views.reprs.errors import error_count, errors_html, errors_text
from jsoup_nb.views.reprs.lists import listing, pair_row, pairs_table
from jsoup_nb.views.reprs.tree import is_small, tree_html, tree_text

_MOST_CHARACTERS = 4000


@until_edited
def _node_count(root: Node) -> int:
    return sum(not node._is_root for node, _ in root._everything())


def _root_facts(root: Root) -> list[str]:
    facts = [counted(_node_count(root), "node"), root.encoding]
    if isinstance(root, ShadowRoot):
        place = None if root.host is None else f"attached to {root.host._label()}"
        return list(filter(None, [root.mode, place, *facts]))
    if isinstance(root, Document):
        title = root.title
        mode = root.quirks_mode
        facts = [title and f"“{excerpt(title, 60)}”", *facts, None if mode == "no-quirks" else f"{mode} mode"]
    elif root._job and root._job.context and not root._above:
        facts.append(f"parsed inside <{excerpt(root._job.context.name)}>")
    return [*filter(None, ["XML" if root._xml else "", *facts]), error_count(root.errors)]


def _place(node: Node) -> str:
    return f"at {node.source_range.start}" if node.source_range else ""


@html_view.register
def _root_as_html(root: Root) -> str:
    errors = NOTHING
    if root.errors:
        title = span("error", error_count(root.errors).capitalize())
        is_notable = len(root.errors) <= 5 and is_small(root)  # nearly every real page has a few
        errors = folder(title, errors_html(root.errors, 20_000, 20), is_open=is_notable)
    return card(type(root).__name__, _root_facts(root), tree_html(root), errors)


@text_view.register
def _root_as_text(root: Root) -> str:
    heading = f"{type(root).__name__}: {', '.join(_root_facts(root))}"
    errors = errors_text(root.errors, 5) if is_small(root) else ["The parse errors are in .errors."]
    return "\n".join([heading, *tree_text(root), *(["", *errors] if root.errors else [])])


@html_view.register
def _node_as_html(node: Node) -> str:
    facts = [node._label() if isinstance(node, Element) else "", _place(node)]
    return card(type(node).__name__, facts, tree_html(node))


@html_view.register
def _form_as_html(form: FormElement) -> str:
    data = form.form_data()
    submits = listing(data, pairs_table, (pair_row(*pair) for pair in data), 25_000)
    folded = folder(f"form_data(): {counted(len(data), 'field')}", submits, is_open=len(data) <= 10)
    return card("FormElement", [form._label(), _place(form)], tree_html(form), folded)


@text_view.register
def _element_as_text(element: Element) -> str:
    return "\n".join([plain(node_pieces(element)), *tree_text(element)])


@html_view.register
def _leaf_as_html(leaf: Leaf) -> str:
    text = leaf.data if leaf.node_name in ("#text", "#data", "#cdata") else leaf.outer_html
    lines = "\n".join(map(visible, text[:_MOST_CHARACTERS].replace("\t", "    ").split("\n")))
    rest = len(text) - _MOST_CHARACTERS
    return card(
        type(leaf).__name__,
        [counted(len(leaf.data), "character"), _place(leaf)],
        block("scroll", code_block(lines if lines.strip() else f'"{excerpt(text)}"')),
        note(f"{counted(rest, 'more character')} in .data." if rest > 0 else ""),
    )
