"""Sentences on what became of some source in the real tree, made from the facts of the parse."""

import re
from typing import NamedTuple

from jsoup_nb.checking.diagnosis.mistake import Label
from jsoup_nb.checking.templates.masking import COMPUTED_NAME, FILLER
from jsoup_nb.checking.written.nodes import WrittenNode
from jsoup_nb.checking.written.page import WrittenPage
from jsoup_nb.dom.element import Element
from jsoup_nb.dom.leaves import Leaf
from jsoup_nb.dom.node import Node
from jsoup_nb.explain.facts.closing import ClosedBy, Closing
from jsoup_nb.explain.facts.swallowing import ReadAs
from jsoup_nb.parser.tag_parts import ANY_TAG, TAG_OPENING
from jsoup_nb.parser.tokens import CommentToken, StartTag
from jsoup_nb.strings import WHITESPACE, counted, excerpt, listed

HIDDEN = "Nothing yet: an earlier mistake hides this place from the parser."
QUIRKS = "The page is in quirks mode, where browsers lay out boxes and tables as they did in the 1990s."

_NO_CONTENT = re.compile(r"(?:\s|</[^<>]*>){0,500}+")
_FILLED = re.compile(f"{FILLER}+")
_DEEPEST_GAIN = 6


class Consequence(NamedTuple):
    sentence: str
    symptoms: list[Label | None]


def quoted(text: str, length: int = 24) -> str:
    """Some of the masked text, with an ellipsis for a template's code."""
    return excerpt(_FILLED.sub("…", text[: length * 40]), length)


def named(page: WrittenPage, node: WrittenNode) -> str:
    return (
        f'the text "{quoted(page.text[node.start : min(node.end, node.start + 30)])}"'
        if node.kind == "text"
        else str(node)
    )


def written_at(page: WrittenPage, node: WrittenNode) -> str:
    return f"{named(page, node)} at {page.where(node.start)}"


def built_at(page: WrittenPage, node: Node) -> str:
    if node._is_root:
        return "the fragment" if node.node_name == "#fragment" else "the document"
    if isinstance(node, Leaf):
        name = "a comment" if node.node_name == "#comment" else f'the text "{quoted(node.data.strip())}"'
    else:
        name = f"<{excerpt(node.node_name)}>"
    return f"an implied {name}" if node._start < 0 else f"{name} at {page.where(node._start)}"


def several(page: WrittenPage, nodes: list[Node]) -> str:
    return built_at(page, nodes[0]) + (f" and {counted(len(nodes) - 1, 'more node')}" if len(nodes) > 1 else "")


def closing_of(page: WrittenPage, start: int) -> Closing | None:
    """What really closed the element whose start tag is there, unless the end of the input did."""
    closing = page.record.closing(page.record.node(start))
    return closing if closing and closing.by is not ClosedBy.END_OF_INPUT else None


def is_closed_by(page: WrittenPage, element: WrittenNode, tag: WrittenNode) -> bool:
    closing = closing_of(page, element.start)
    return closing is not None and closing.token._start == tag.start


def closer(page: WrittenPage, start: int) -> str:
    closing = closing_of(page, start)
    if closing is None:
        return "the end of the input"
    token, written = closing.token, page.node_at(closing.token._start)
    return f"{written if str(written).lower() == str(token) else token} at {page.where(token._start)}"


def stays_open(
    page: WrittenPage, element: WrittenNode, meant_end: int, subject: str = "It", start: int | None = None
) -> Consequence:
    """Of an element that does not end where it should. `start` is that of its tag, if the reading has another."""
    start = element.start if start is None else start
    if start not in page.record.nodes:
        return Consequence(f"The parser drops this {element}.", [])
    (node, *copies), closing = page.record.nodes[start], closing_of(page, start)
    labels = [closing and Label(closing.token._start, closing.token._end, f"the parser ends the {element} here")]
    effect = f"{subject} stays open until {closer(page, start)}"
    if gained := _shown_with(page, element, _gained(node, meant_end)):
        effect += f", so {several(page, gained)} {'end' if len(gained) > 1 else 'ends'} up inside it"
        labels.append(Label(gained[0]._start, gained[0]._end, f"this ends up inside the {element}"))
    if copies:
        inside = _shown_with(page, element, [child for copy in copies for child in _children_from(copy, meant_end)])
        effect += f". The parser then opens it again, as {f'{len(copies):,} copies' if copies[1:] else 'a copy'}"
        if inside:
            effect += f", around {several(page, inside)}"
            labels.append(Label(inside[0]._start, inside[0]._end, f"this gets a copy of the {element}"))
    closed_at = closing.token._start if closing else -1
    robbed = page.node_at(closed_at) if closed_at >= meant_end else None
    if robbed and robbed.kind == "end" and robbed.partner and robbed.name == element.name:
        effect += f". That end tag was meant for {written_at(page, robbed.partner)}"
    elif not gained and not copies and closing and _NO_CONTENT.fullmatch(page.source, meant_end, closed_at):
        effect += "; nothing else ends up inside it"
    return Consequence(effect + ".", labels)


def _shown_with(page: WrittenPage, element: WrittenNode, nodes: list[Node]) -> list[Node]:
    """The parse of a template has all its macros in a row."""
    branches = (page.template.branch_at(node._start) for node in nodes)
    return [node for node, each in zip(nodes, branches, strict=True) if each.wrapper is element.branch.wrapper]


def _gained(node: Node, offset: int) -> list[Node]:
    """What came too late to belong in the node, which may be in a descendant that was left open with it."""
    gained: list[Node] = []
    for _ in range(_DEEPEST_GAIN):
        node = (node.content or node) if isinstance(node, Element) else node
        gained = _children_from(node, offset) + gained
        earlier = [child for child in node.child_nodes if child._is_element and child._start < offset]
        if not earlier:
            break
        node = earlier[-1]
    return gained


def _children_from(parent: Node, offset: int) -> list[Node]:
    return [
        child
        for child in parent.child_nodes
        if child._start >= offset and (child._is_element or (child._is_text and child.node_value.strip(WHITESPACE)))
    ]


def swallowed(page: WrittenPage, culprit: int, start: int) -> Consequence:
    """Of the source from `start` on, if the tag, comment or element that begins at `culprit` runs on over it."""
    fact = page.record.swallowing(start) if start < len(page.text) else None
    if fact is None or (fact.host._start if fact.is_raw_text else fact.start) != culprit:
        is_hidden = page.record.token_end(culprit) is None
        return Consequence(HIDDEN if is_hidden else "Nothing after it is affected.", [])
    if fact.is_raw_text:
        what, name = f"the text of a <{fact.host.node_name}>", f"<{fact.host.node_name}>"
    elif fact.read_as is ReadAs.TEXT:
        return Consequence("Nothing after it is affected.", [])
    else:
        name = "comment" if isinstance(fact.token, CommentToken) else "tag"
        what = f"part of the {name}"
    source = page.text[start : fact.end]
    if tags := [tag for tag in TAG_OPENING.finditer(source) if not tag[1]]:
        names = [f"<{excerpt(tag[2].lower().replace(COMPUTED_NAME, '…'))}>" for tag in tags[:3]]
        names[0] += f" at {page.where(start + tags[0].start())}"
        loss = f", so {listed(names, len(tags))} {'are' if len(tags) > 1 else 'is'} not in the tree"
    elif words := ANY_TAG.sub("", source).partition("<")[0].strip():
        loss = f', so the text "{quoted(words)}" is not shown'
    else:
        loss = f", so {quoted(source.strip(), 40)} has no effect" if source.strip() else ""
    if fact.end >= len(page.text):
        return Consequence(f"The rest of the input is read as {what}{loss}.", [])
    end = (fact.end, page.record.token_end(fact.end) or fact.end) if fact.is_raw_text else (fact.end - 1, fact.end)
    symptom = Label(*end, f"the {name} ends here instead")
    return Consequence(f"All up to {page.where(fact.end)} is read as {what}{loss}.", [symptom])


def attributes_read(page: WrittenPage, tag: WrittenNode, first: str = "") -> str:
    """How the parser read a tag's attributes, from the one whose name begins so."""
    token = page.record.tokens.get(tag.start)
    if not isinstance(token, StartTag):
        return "The parser loses the whole tag." if token is None else "The parser ignores that part of the tag."
    pairs = list(token.attributes.items())
    pairs = pairs[next((at for at, (name, _) in enumerate(pairs) if name.startswith(first)), 0) :]
    if not pairs:
        return f"The parser reads the tag as {token}, with no attributes."
    shown = [quoted(name) + (f'="{quoted(value, 32)}"' if value else "") for name, value in pairs[:4]]
    return f"The parser gives {token} the attribute{'s' * (len(pairs) > 1)} {listed(shown, len(pairs))}."


def landing(page: WrittenPage, written: WrittenNode) -> str:
    """Where a start tag or a text really is, as in "ends up in <body> at 7:1"."""
    node = page.record.node(written.start)
    if written.kind == "text" and node is None:
        return "is joined to the text before it"
    if node is None or node._parent is None:
        return "is dropped"
    return f"ends up in {built_at(page, node._parent)}"
