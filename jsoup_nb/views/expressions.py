"""Short Python expressions that give the nodes which a repr leaves out."""

import re
from collections import Counter, defaultdict
from functools import cached_property
from itertools import chain

from jsoup_nb.dom.element import Element
from jsoup_nb.dom.node import Node

_PLAIN_NAME = re.compile(r"[a-zA-Z][a-zA-Z0-9_-]{0,24}")


def variable_for(root: Node) -> str:
    """What the reader has probably called it."""
    return "doc" if root._is_root else "element"


class Expressions:
    """An expression is empty for what selectors do not reach, such as a template's content."""

    def __init__(self, root: Element) -> None:
        self._root = root
        self._places: dict[str, dict[Node, int]] = {}

    @cached_property
    def _by_name(self) -> defaultdict[str, list[Element]]:
        """What `select` gives for each name, from one walk."""
        by_name = defaultdict(list)
        for element in self._root.get_all_elements():
            by_name[element._name.lower()].append(element)
        return by_name

    @cached_property
    def _ids(self) -> Counter[str]:
        return Counter(each._attributes.get("id", "").lower() for each in chain(*self._by_name.values()))

    def of_element(self, element: Element) -> str:
        variable = variable_for(self._root)
        if element is self._root:
            return variable
        query = element._name if _PLAIN_NAME.fullmatch(element._name) else "*"
        if query not in self._places:
            found = self._root.select(query) if query == "*" else self._by_name[query.lower()]
            self._places[query] = {each: at for at, each in enumerate(found)}
        if (place := self._places[query].get(element)) is None:
            return ""
        identity = element._attributes.get("id", "")
        if _PLAIN_NAME.fullmatch(identity) and self._ids[identity.lower()] == 1:
            query, place = f"#{identity}", 0
        return f'{variable}.select("{query}")[{place}]'

    def of_siblings(self, nodes: list[Node]) -> str:
        """The elements among them if there are any, since those display as a table."""
        elements = [node for node in nodes if isinstance(node, Element)]
        if len(nodes) == len(elements) == 1:
            return self.of_element(elements[0])
        parent = nodes[0]._parent
        if parent is None or nodes[-1]._parent is not parent or not (start := self.of_element(parent)):
            return ""
        if elements:
            first = list(parent.children).index(elements[0])
            return f"{start}.children[{first}:{first + len(elements)}]"
        return f"{start}.child_nodes[{nodes[0].sibling_index}:{nodes[-1].sibling_index + 1}]"
