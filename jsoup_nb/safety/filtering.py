"""One pass of cleaning: copies what a safelist allows of a tree, and notes the rest."""

from functools import cache

from jsoup_nb.dom.building import give_content, new_element, new_text
from jsoup_nb.dom.document import Fragment
from jsoup_nb.dom.element import Element
from jsoup_nb.dom.leaves import Comment, DataNode, Leaf, TextNode
from jsoup_nb.dom.node import Node
from jsoup_nb.dom.parsing import parse_fragment
from jsoup_nb.limits import Limits
from jsoup_nb.names import HTML, SVG, VOID_ELEMENTS
from jsoup_nb.parser.tree.foreign import SVG_TAG_NAMES
from jsoup_nb.safety.destination import Destination
from jsoup_nb.safety.links import Links, Refusal, url_pattern
from jsoup_nb.safety.removals import Loss, Reason
from jsoup_nb.safety.safelist import ATTRIBUTE_NAME, TAG_NAME, Safelist
from jsoup_nb.safety.spacing import Edge, Spacing
from jsoup_nb.safety.stray_cells import CELL_EDGE
from jsoup_nb.safety.writing import RAW_TEXT
from jsoup_nb.strings import ascii_lower


class SafelistFilter:
    def __init__(self, safelist: Safelist, links: Links) -> None:
        self.kept = Fragment._blank()
        self.losses: list[Loss] = []
        self._safelist = safelist
        self._spacing = Spacing()
        # Names repeat, and so do whole URLs, each time that the parser reopens a link.
        self._lowered = cache(ascii_lower)
        self._allows_tag = cache(lambda tag: bool(TAG_NAME.fullmatch(tag)) and safelist.is_safe_tag(tag))
        self._allows_attribute = cache(
            lambda tag, name: bool(ATTRIBUTE_NAME.fullmatch(name)) and safelist.is_safe_attribute(tag, name)
        )
        self._enforced = cache(safelist.get_enforced_attributes)
        self._protocols = cache(lambda tag, name: frozenset(safelist._named_protocols(tag, name)))
        self._checked = cache(links.checked)
        self._is_internal = cache(links.is_internal)

    def copy_allowed(self, root: Element) -> None:
        """Copy what is allowed below `root` into `kept`."""
        above: list[tuple[Element, Destination, Edge | None]] = []
        node, place = _first_written_in(root), Destination(self.kept)
        while node is not None or above:
            if node is None:
                element, place, edge = above.pop()
                if edge:
                    edge(place.parent)
                node = element._next
            elif isinstance(node, Element):
                tag = self._lowered(node._name)
                copy = self._copy(node, tag, place)
                if edge := self._spacing.edge_for(node, tag, copy, place.parent):
                    edge(place.parent)
                above.append((node, place, edge))
                if inside := self._enter(node, tag, copy, place):
                    node, place = _first_written_in(node), inside
                else:
                    node = None
            else:
                self._leaf(node, place)
                node = node._next

    def _copy(self, element: Element, tag: str, place: Destination) -> Element | None:
        """What is kept of the element itself, if anything."""
        reason: Reason
        if not self._allows_tag(tag):
            reason, message = "not-allowed", "The tag is not on the safelist."
        elif message := place.objection(tag, element._namespace, self._allows_tag):
            reason = "misplaced"
        else:
            namespace = place.namespace_for(tag)
            name = SVG_TAG_NAMES.get(tag, tag) if namespace == SVG else tag
            return new_element(name, self._attributes(element, tag), namespace)
        self._lose(
            element, reason, f"{message} Its content goes with it." if _holds_code(element, tag) else message
        )
        return None

    def _enter(self, element: Element, tag: str, copy: Element | None, place: Destination) -> Destination | None:
        """Put the copy in its place, and say where the children go; None if they are dealt with."""
        if copy is None:
            return None if _holds_code(element, tag) else place
        _keep(copy, element, place.parent)
        if copy._namespace == HTML:
            if tag in VOID_ELEMENTS:
                return place
            if tag in RAW_TEXT:
                self._raw_text(element, copy, place)
                return None
            if tag == "selectedcontent":
                for child in element.child_nodes:
                    if child._origin != "cloned":
                        self._lose(child, "misplaced", "A browser fills <selectedcontent> from the chosen option.")
                return None
            if tag == "template":
                give_content(copy)
        return place.inside(copy)

    def _leaf(self, node: Node, place: Destination) -> None:
        if isinstance(node, TextNode):
            if text := node.data:
                _keep(new_text(self._spacing.spaced(text)), node, place.parent)
        elif not isinstance(node, DataNode):
            if isinstance(node, Comment) and node.data == CELL_EDGE:
                self._spacing.lost_edge(place.parent)
            what = "Comments" if isinstance(node, Comment) else "Declarations and processing instructions"
            self._lose(node, "not-allowed", f"{what} are never kept.")
        elif place.parent._name == "script":  # SVG's, which is written escaped
            _keep(DataNode(node.data), node, place.parent)
        else:
            self._lose(node, "not-allowed", "Raw text is kept only in an allowed <style>, <script> or the like.")

    def _raw_text(self, element: Element, copy: Element, place: Destination) -> None:
        """Raw text cannot be escaped, so one with a `<` is kept only where no parser can take it for markup."""
        pieces: list[Leaf] = []
        for child in element.child_nodes:
            if isinstance(child, TextNode | DataNode):
                pieces.append(child)
            else:
                self._lose(child, "misplaced", f"<{copy._name}> holds only text.")
        text = "".join(piece.data for piece in pieces)
        if "<" in text and place.disputed_in:
            self._lose(pieces[0], "ambiguous", f"Inside <{place.disputed_in}>, a browser may read it as markup.")
        elif "<" in text and not _ends_where_written(copy._name, text):
            self._lose(pieces[0], "ambiguous", f"It would change where the <{copy._name}> ends.")
        elif text:
            _keep(DataNode(text), pieces[0], copy)

    def _attributes(self, element: Element, tag: str) -> dict[str, str]:
        enforced = self._enforced(tag)
        if not element._attributes:
            return dict(enforced)
        lowered = {self._lowered(name): value for name, value in element._attributes.items()} | enforced
        kept: dict[str, str] = {}
        for written, value in element._attributes.items():
            name = self._lowered(written)
            verdict = value if enforced.get(name) == value else self._verdict(tag, name, value, lowered)
            if isinstance(verdict, Refusal):
                self.losses.append(Loss(element, written, *verdict))
            else:
                kept[written] = verdict
        for name, value in enforced.items():
            if (
                (tag, name, value) == ("a", "rel", "nofollow")
                and "href" in kept
                and self._is_internal(kept["href"])
            ):
                continue
            kept = {written: old for written, old in kept.items() if ascii_lower(written) != name}
            kept[name] = value
        return kept

    def _verdict(self, tag: str, name: str, value: str, attributes: dict[str, str]) -> str | Refusal:
        if not self._allows_attribute(tag, name):
            if name in self._enforced(tag):
                return Refusal("not-allowed", "The safelist enforces another value.")
            return Refusal("not-allowed", "The attribute is not on the safelist.")
        pattern, protocols = url_pattern(tag, name, attributes), self._protocols(tag, name)
        return self._checked(value, pattern, protocols) if pattern or protocols else value

    def _lose(self, node: Node, reason: Reason, message: str) -> None:
        self.losses.append(Loss(node, None, reason, message))


def _first_written_in(element: Element) -> Node | None:
    """A shadow root is cleaned as the `<template>` that it is written as, ahead of its host's children."""
    if element._shadow is None:
        return (element._content or element)._first
    template = element._shadow._as_template()
    template._next = element._first
    return template


def _holds_code(element: Element, tag: str) -> bool:
    """Is all its content raw text? In XML, that of a script or a style is parsed as ordinary text."""
    if isinstance(element._first, DataNode):
        return element._first is element.last_child
    return tag in ("script", "style") and element._first is not None and element._xml


def _keep(copy: Node, original: Node, parent: Element) -> None:
    copy._job, copy._number, copy._origin = original._job, original._number, original._origin
    copy._start, copy._end = original._start, original._end
    copy._attach(parent)


def _ends_where_written(tag: str, text: str) -> bool:
    """An edit can put `</style>` in a style, and after `<!--<script>` a script's end tag does not end it."""
    markup = f"<{tag}>{text}</{tag}>"
    limits = Limits(size=len(markup), depth=len(markup), nodes=len(markup))
    element = parse_fragment(markup, max_errors=0, limits=limits)._first
    read = element._first if element else None
    return isinstance(read, Leaf) and len(read.data) == len(text.replace("\r\n", "\n"))
