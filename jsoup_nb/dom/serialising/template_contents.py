"""What is written differently because it is in a template's content."""

from __future__ import annotations

from typing import TYPE_CHECKING

from jsoup_nb.dom.serialising.escaping import escape_text

if TYPE_CHECKING:
    from jsoup_nb.dom.node import Node


class TemplateContents:
    """It remembers each climb, so use one only while the tree does not change."""

    def __init__(self) -> None:
        self._known: dict[Node, bool] = {}

    def opening(self, node: Node, xml: bool) -> str:
        return escape_text(node.node_value, xml) if self.is_inert_noscript_text(node) else node._opening(xml)

    def is_inert_noscript_text(self, node: Node) -> bool:
        """Such text is raw only where scripts run, and they never do in a template's content."""
        parent = node._parent
        return node.node_name == "#data" and parent is not None and parent._name == "noscript" and self._hold(node)

    def _hold(self, node: Node) -> bool:
        passed = []
        while node not in self._known and (above := node._above) is not None:
            if above._content is node:
                self._known[node] = True
            else:
                passed.append(node)
                node = above
        answer = self._known.get(node, False)
        self._known.update(dict.fromkeys(passed, answer))
        return answer
