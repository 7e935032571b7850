"""What a safe fix leaves exactly as it is, in the tree that a browser builds."""

from typing import NamedTuple

from jsoup_nb.checking.templates.masking import FILLER
from jsoup_nb.checking.written.page import WrittenPage
from jsoup_nb.dom.element import Element
from jsoup_nb.dom.text.inner_text import shown_text_of
from jsoup_nb.explain.facts.record import ParseRecord


class Shown(NamedTuple):
    words: list[str]
    characters: str  # of all text, since a style sheet or a script may show what is hidden
    links: list[tuple[str, list[str]]]
    comments_and_scripts: list[str]


def shown_by(page: WrittenPage) -> Shown:
    root = _with_values(page) if page.is_template or page.first_table_part else page.parse.root
    texts, links, unseen = [], [], []
    for node, _ in root._everything():
        if isinstance(node, Element):
            if node._name in ("a", "area") and "href" in node._attributes:
                links.append((node._attributes["href"], shown_text_of(node).split()))
        elif node._is_text:
            texts += node.node_value.split()
        elif node.node_name != "#doctype":
            unseen.append(node.node_value)
    return Shown(shown_text_of(root).split(), "".join(texts), links, unseen)


def _with_values(page: WrittenPage) -> Element:
    """The tree with a word in the place of whatever code prints."""
    text = list(page.text)
    for node in page.nodes:
        if node.kind == "code":
            text[node.start : node.end] = FILLER * (node.end - node.start)
    return ParseRecord(page.job_for("".join(text), as_part=True)).root
