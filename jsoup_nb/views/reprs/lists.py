"""Lists of elements, nodes and tokens, and attributes, each as a table."""

from collections.abc import Callable, Iterable, Sequence, Sized
from itertools import islice

from markupsafe import Markup

from jsoup_nb.display import html_view, text_view
from jsoup_nb.dom.attributes import Attributes
from jsoup_nb.dom.element import Element
from jsoup_nb.dom.elements import Elements, Nodes
from jsoup_nb.dom.node import Node
from jsoup_nb.parser.tokens import Token, Tokens
from jsoup_nb.strings import counted, excerpt, normalised
from jsoup_nb.views import markup as m
from jsoup_nb.views.labels import node_pieces, plain, token_pieces

_MOST_ROWS = 100
_MOST_LINES = 20
_BUDGET = 90_000
_TOKENS = m.StackingTable(("", 2), ("Kind", 6), ("Token", 11), ("At", 3))


def _left_out(items: Sized, shown: int) -> str:
    if len(items) == shown:
        return ""
    how = f"slice it to see them, as in [{shown}:{shown * 2}]" if isinstance(items, Sequence) else "dict() has all"
    return f"{len(items) - shown:,} more not shown; {how}."


def listing(
    items: Sized, table: Callable[[list[Markup]], Markup], rows: Iterable[Markup], budget: int = _BUDGET
) -> Markup:
    shown = m.fitting(rows, budget, _MOST_ROWS)
    return table(shown) + m.note(_left_out(items, len(shown))) if shown else m.NOTHING


def pairs_table(rows: list[Markup]) -> Markup:
    return m.table(["Name", "Value"], rows)


def _lines(heading: str, items: Sized, lines: Iterable[str]) -> str:
    shown = list(islice(lines, _MOST_LINES))
    return "\n".join([heading, *shown, _left_out(items, len(shown))]).rstrip()


def _place(item: Node | Token) -> str:
    return str(item.source_range.start) if item.source_range else ""


def _text(node: Node, length: int) -> str:
    """For a script or a style, which has no text, its data."""
    if not isinstance(node, Element):
        return ""
    return excerpt(node.text or normalised("".join(data.data for data in node.data_nodes)).strip(), length)


def _node_row(columns: m.StackingTable, index: int, node: Node) -> Markup:
    label = m.span("literal", m.styled(node_pieces(node)))
    return columns.row(index, label, _text(node, 120), m.span("number", _place(node)))


def _kinds(nodes: Sequence[Node]) -> str:
    names = list(dict.fromkeys(node.node_name for node in nodes))
    return ", ".join([excerpt(name, 20) for name in names[:6]] + (["…"] if len(names) > 6 else []))


def _count(nodes: Elements | Nodes) -> str:
    noun = "element" if isinstance(nodes, Elements) else "node"
    return counted(len(nodes), noun) if nodes else f"No {noun}s"


@html_view.register
def _nodes_as_html(nodes: Elements | Nodes) -> str:
    columns = m.StackingTable(
        ("", 2), ("Element" if isinstance(nodes, Elements) else "Node", 14), ("Text", 13), ("At", 4)
    )
    rows = (_node_row(columns, *each) for each in enumerate(nodes))
    return m.card(_count(nodes), [_kinds(nodes)], listing(nodes, columns.table, rows))


@text_view.register
def _nodes_as_text(nodes: Elements | Nodes) -> str:
    lines = (
        f"{index:>3}  {plain(node_pieces(node))}  {_text(node, 50)}".rstrip() for index, node in enumerate(nodes)
    )
    return _lines(_count(nodes), nodes, lines)


@html_view.register
def _tokens_as_html(tokens: Tokens) -> str:
    rows = (
        _TOKENS.row(
            index,
            m.span("number", type(token).__name__),
            m.span("literal", m.styled(token_pieces(token))),
            m.span("number", _place(token)),
        )
        for index, token in enumerate(tokens)
    )
    return m.card(counted(len(tokens), "token"), [], listing(tokens, _TOKENS.table, rows))


@text_view.register
def _tokens_as_text(tokens: Tokens) -> str:
    lines = (f"{_place(token):>7}  {type(token).__name__:<12}  {plain(token_pieces(token))}" for token in tokens)
    return _lines(counted(len(tokens), "token"), tokens, lines)


def pair_row(name: str, value: str) -> Markup:
    shown = m.span("value", excerpt(value, 400)) if value else m.span("faint", '""')
    return m.row(m.span("literal jnb-name jnb-line", excerpt(name)), m.span("literal jnb-long", shown))


def _attribute_count(attributes: Attributes) -> str:
    return counted(len(attributes), f"{attributes._prefix}attribute")


@html_view.register
def _attributes_as_html(attributes: Attributes) -> str:
    rows = (pair_row(*pair) for pair in attributes.items())
    owner = f"of <{excerpt(attributes._element._name)}>"
    return m.card(_attribute_count(attributes), [owner], listing(attributes, pairs_table, rows))


@text_view.register
def _attributes_as_text(attributes: Attributes) -> str:
    lines = (f'  {excerpt(name)}="{excerpt(value, 100)}"' for name, value in attributes.items())
    return _lines(f"{_attribute_count(attributes)} of <{excerpt(attributes._element._name)}>", attributes, lines)
