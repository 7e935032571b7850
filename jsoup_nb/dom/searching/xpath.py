"""XPath: the tree is mirrored in lxml, and what lxml finds is mapped back to our nodes.

As in jsoup, a name needs no namespace: `//svg/title` works, and `//dc:title` goes by the prefix as written.
"""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any, cast

from jsoup_nb.dom.caches.mirrors import mirror_of
from jsoup_nb.exceptions import InputError, optional_library, require_str

if TYPE_CHECKING:
    from jsoup_nb.dom.element import Element
    from jsoup_nb.dom.node import Node

# lxml refuses what XML 1.0 does, so in the mirror such characters become U+FFFD, and in names "_".
_NOT_IN_TEXT = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_LETTERS = "a-zA-Z_\xc0-\xd6\xd8-\xf6\xf8-\u02ff\u0370-\u037d\u037f-\u1fff\u3001-\ud7ff"
# These two are slow to compile, so that is left until they are used.
_NOT_IN_NAME = f"^[^{_LETTERS}]|[^-.0-9{_LETTERS}]|^$"
_PREFIX_IN_QUERY = rf"(?<![-.\w])([{_LETTERS}][-.\w]*+):(?!:)"


def evaluate(context: Element, expression: str) -> Any:
    require_str(expression, "An XPath expression")
    etree = optional_library("lxml.etree", "select_xpath()", "compare")
    mirror = mirror_of(cast("Element", context.root), lambda top: _Mirror(etree, top))
    prefixes = {prefix: mirror.uri(prefix) for prefix in re.findall(_PREFIX_IN_QUERY, expression)}
    try:
        found = mirror.twins[context].xpath(expression, namespaces=prefixes)
    except (etree.XPathError, ValueError) as error:
        raise InputError(f"{expression!r} is not an XPath 1.0 expression that can be run: {error}.") from None
    if isinstance(found, list):
        return [ours for each in found for ours in mirror.originals_of(each)]
    return str(found) if isinstance(found, str) else found


class _Mirror:
    def __init__(self, etree: Any, top: Element) -> None:
        self._etree = etree
        self._uris = {"xml": "http://www.w3.org/XML/1998/namespace"}
        self._texts: dict[tuple[Any, bool], list[Node]] = {}  # by lxml element, and whether they are its tail
        self.twins: dict[Node, Any] = {}
        # lxml needs one root element. A fragment, or XML with several, gets a stand-in for it.
        only = top.first_element_child if top.node_name == "#document" and len(top.children) == 1 else None
        for node in (only or top)._nodes():
            self._add(node, self.twins.get(node._parent) if node._parent else None)
        self._originals = {twin: node for node, twin in self.twins.items()}
        for (twin, is_tail), nodes in self._texts.items():
            setattr(twin, "tail" if is_tail else "text", _text("".join(node.node_value for node in nodes)))
        if only:
            self._add_comments_around(only)
            self.twins[top] = self.twins[only].getroottree()

    def uri(self, prefix: str) -> str:
        return self._uris.setdefault(prefix, f"urn:prefix:{len(self._uris)}")

    def originals_of(self, found: Any) -> list[Node] | list[str]:
        if isinstance(found, tuple):  # from the namespace axis
            return [str(found[1])]
        if not isinstance(found, str):
            node = self._originals[found]
            return [] if node._is_root else [node]  # the stand-in is no element of the user's
        result: Any = found
        return [str(found)] if result.is_attribute else self._texts[result.getparent(), result.is_tail]

    def _add(self, node: Node, parent: Any) -> None:
        if node._is_element:
            element = cast("Element", node)
            prefixes: dict[str, str] = {}
            name = self._name(element._name, prefixes)
            attributes = {self._name(key, prefixes): _text(value) for key, value in element._attributes.items()}
            make = self._etree.Element if parent is None else self._etree.SubElement
            self.twins[node] = make(*([parent] if parent is not None else []), name, attributes, prefixes)
        elif node.node_name in ("#text", "#cdata", "#data"):
            last = next(parent.iterchildren(reversed=True), None)
            self._texts.setdefault((parent, False) if last is None else (last, True), []).append(node)
        elif (twin := self._leaf(node)) is not None:
            self.twins[node] = twin
            parent.append(twin)

    def _leaf(self, node: Node) -> Any:
        if node.node_name == "#comment":
            twin = self._etree.Comment()
        elif node.node_name == "#processing-instruction":
            target = re.sub(_NOT_IN_NAME, "_", getattr(node, "target", ""))
            twin = self._etree.PI("_xml" if target.lower() == "xml" else target)
        else:
            return None
        twin.text = _text(node.node_value)
        return twin

    def _add_comments_around(self, root: Element) -> None:
        index, siblings = root.sibling_index, root.sibling_nodes
        twin = self.twins[root]
        for nodes, place in ((siblings[:index], twin.addprevious), (siblings[index:][::-1], twin.addnext)):
            for node in nodes:
                if (leaf := self._leaf(node)) is not None:
                    place(leaf)
                    self._originals[leaf] = node

    def _name(self, name: str, prefixes: dict[str, str]) -> str:
        prefix, colon, local = name.partition(":")
        if not colon or re.search(_NOT_IN_NAME, prefix) or prefix == "xmlns":
            return re.sub(_NOT_IN_NAME, "_", name)
        if prefix != "xml":
            prefixes[prefix] = self.uri(prefix)
        return f"{{{self.uri(prefix)}}}{re.sub(_NOT_IN_NAME, '_', local)}"


def _text(text: str) -> str:
    return _NOT_IN_TEXT.sub("\ufffd", text)
