"""A list of elements, with jsoup's methods for all of them at once."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Self, cast, overload

from jsoup_nb import css
from jsoup_nb.display import Displayable
from jsoup_nb.dom import editing, pickling, traversal
from jsoup_nb.dom.leaves import Comment, DataNode, TextNode
from jsoup_nb.dom.node import Node
from jsoup_nb.dom.searching.nesting import outermost, worth_searching
from jsoup_nb.dom.tables import dataframes
from jsoup_nb.exceptions import InputTypeError, NoMatchError
from jsoup_nb.strings import counted

if TYPE_CHECKING:
    import pandas

    from jsoup_nb.dom.attributes import Value
    from jsoup_nb.dom.editing import Content
    from jsoup_nb.dom.element import Element
    from jsoup_nb.dom.forms import FormElement

_PARENT, _NEXT, _PREVIOUS = map(attrgetter, ("_parent", "next_element_sibling", "previous_element_sibling"))


def no_match(query: str, searched: object) -> NoMatchError:
    return NoMatchError(f"Nothing in {searched!r} matches {query!r}.")


class Nodes(Displayable, list[Node]):
    """A list of nodes of any kind, which shows as a table."""


class Elements(Displayable, Sequence["Element"]):
    """What `select` returns. It is a snapshot: edits change the tree, and never which elements are listed."""

    __slots__ = ("_items",)

    def __init__(self, elements: Iterable[Element] = ()) -> None:
        self._items = list(elements)
        for element in self._items:
            if not isinstance(element, Node) or not element._is_element:
                raise InputTypeError(f"Elements holds only elements, not {type(element).__name__}.")

    @classmethod
    def _of(cls, elements: Iterable[Any]) -> Elements:
        made = cls()
        made._items.extend(elements)
        return made

    # As a sequence

    def __len__(self) -> int:
        return len(self._items)

    def __iter__(self) -> Iterator[Element]:
        return iter(self._items)

    @overload
    def __getitem__(self, index: int) -> Element: ...

    @overload
    def __getitem__(self, index: slice) -> Elements: ...

    def __getitem__(self, index: int | slice) -> Element | Elements:
        if isinstance(index, slice):
            return self._of(self._items[index])
        if isinstance(index, str):
            raise InputTypeError(f"Elements is indexed by number; use .attr({index!r}) or .each_attr({index!r}).")
        if not -len(self) <= index < len(self):
            raise IndexError(f"There is no element {index} in a list of {counted(len(self), 'element')}.")
        return self._items[index]

    def __eq__(self, other: object) -> bool:
        return self._items == list(other) if isinstance(other, Elements | list) else NotImplemented

    def __add__(self, other: Iterable[Element]) -> Elements:
        return Elements([*self, *other])

    def __repr__(self) -> str:
        labels = [element._label() for element in self._items[:5]] + (["…"] if len(self) > 5 else [])
        return f"<Elements of {len(self):,}{': ' if labels else ''}{', '.join(labels)}>"

    def __str__(self) -> str:
        return self.outer_html

    def __reduce__(self) -> tuple[Any, ...]:
        return restore_elements, pickling.reduce_many(self)

    @property
    def size(self) -> int:
        """The number of elements, as `len()` gives it."""
        return len(self._items)

    @property
    def is_empty(self) -> bool:
        """Whether the list has no elements, as when a selector matched nothing."""
        return not self._items

    def get(self, index: int) -> Element:
        """The element at `index`, as `elements[index]` gives it. Past the end, this raises `IndexError`."""
        return self[index]

    @property
    def first(self) -> Element | None:
        """The first element, or None if the list is empty."""
        return self._items[0] if self._items else None

    @property
    def last(self) -> Element | None:
        """The last element, or None if the list is empty."""
        return self._items[-1] if self._items else None

    def eq(self, index: int) -> Elements:
        """Only the element at that index, or none."""
        return self[index : index + 1 or None]

    def clone(self) -> Elements:
        """A new list with a copy of each element and its descendants. The copies have no parents."""
        return self._of(element.clone() for element in self)

    # Finding

    def select(self, query: str) -> Elements:
        """The matches in or under any of the elements, each once."""
        return self._of(dict.fromkeys(self._search(query)))

    def select_first(self, query: str) -> Element | None:
        """The first match for a CSS selector in or under any of the elements, or None."""
        return next(self._search(query), None)

    def expect_first(self, query: str) -> Element:
        """Like `select_first`, but finding nothing raises `NoMatchError`."""
        found = self.select_first(query)
        if found is None:
            raise no_match(query, self)
        return found

    def is_(self, query: str) -> bool:
        """Whether any of the elements matches a CSS selector."""
        return any(map(css.matcher(query), self))

    def not_(self, query: str) -> Elements:
        """The elements that do not match a CSS selector."""
        matches = css.matcher(query)
        return self._of(element for element in self if not matches(element))

    def next(self, query: str | None = None) -> Elements:
        """The next element sibling of each; with a `query`, only those that match it."""
        return self._matching(filter(None, map(_NEXT, self)), query)

    def prev(self, query: str | None = None) -> Elements:
        """The previous element sibling of each; with a `query`, only those that match it."""
        return self._matching(filter(None, map(_PREVIOUS, self)), query)

    def next_all(self, query: str | None = None) -> Elements:
        """All the later element siblings of each, listed once; with a `query`, only those that match it."""
        return self._matching(self._chains(_NEXT), query)

    def prev_all(self, query: str | None = None) -> Elements:
        """All the earlier element siblings of each, listed once; with a `query`, only those that match it."""
        return self._matching(self._chains(_PREVIOUS), query)

    @property
    def parents(self) -> Elements:
        """All their ancestors, each once."""
        return self._of(self._chains(_PARENT))

    @property
    def forms(self) -> list[FormElement]:
        """Those of the elements that are themselves a `<form>`."""
        return [cast("FormElement", each) for each in self if (each._KIND, each._name) == ("FormElement", "form")]

    @property
    def comments(self) -> list[Comment]:
        """The comments that are direct children of the elements."""
        return [child for element in self for child in element.child_nodes if isinstance(child, Comment)]

    @property
    def text_nodes(self) -> list[TextNode]:
        """The text nodes that are direct children of the elements."""
        return [node for element in self for node in element.text_nodes]

    @property
    def data_nodes(self) -> list[DataNode]:
        """The direct children of the elements that hold the content of a script, style sheet or the like."""
        return [node for element in self for node in element.data_nodes]

    def _search(self, query: str) -> Iterator[Element]:
        css.matcher(query)  # a bad query is refused even if there is nothing to search
        for element in worth_searching(self, query):
            yield from css.select(element, query)

    def _matching(self, elements: Iterable[Element], query: str | None) -> Elements:
        return self._of(elements if query is None else filter(css.matcher(query), elements))

    def _chains(self, step: Callable[[Element], Element | None]) -> Iterable[Element]:
        found: dict[Element, None] = {}
        for element in self:
            reached = step(element)
            while reached is not None and not reached._is_root and reached not in found:
                found[reached] = None
                reached = step(reached)
        return found

    def traverse(self, head: traversal.Visitor | None, tail: traversal.Visitor | None = None) -> Self:
        """In each element's tree, call `head(node, depth)` on reaching a node and `tail` on leaving it."""
        return self._each(lambda element: element.traverse(head, tail))

    def filter(self, head: traversal.Filter | None, tail: traversal.Filter | None = None) -> Self:
        """As `Node.filter` on each, until a callback says STOP."""
        all(traversal.run_filter(element, head, tail) for element in self)
        return self

    # Reading and setting

    @overload
    def attr(self, name: str) -> str: ...

    @overload
    def attr(self, name: str, value: Value) -> Self: ...

    def attr(self, name: str, value: Value | None = None) -> str | Self:
        """The value on the first element that has it, or "". With a value, sets it on all."""
        if value is None:
            return next((element[name] for element in self if name in element), "")
        return self._each(lambda element: element.attr(name, value))

    def each_attr(self, name: str) -> list[str]:
        """The value on each element that has it."""
        return [value for element in self if (value := element._read(name)) is not None]

    def has_attr(self, name: str) -> bool:
        """Whether any of the elements has this attribute."""
        return any(name in element for element in self)

    def has_class(self, name: str) -> bool:
        """Whether any of the elements has this class, ignoring case."""
        return any(element.has_class(name) for element in self)

    @property
    def text(self) -> str:
        """The text of all the elements, with spaces between. Assigning sets the text of each."""
        return " ".join(filter(None, (element.text for element in self)))

    @text.setter
    def text(self, text: str) -> None:
        self._set("text", text)

    @property
    def inner_text(self) -> str:
        """The `inner_text` of each element that has any, with a line break between them."""
        return "\n".join(filter(None, (element.inner_text for element in self)))

    @property
    def each_text(self) -> list[str]:
        """The text of each element that has any."""
        return [element.text for element in self if element.has_text]

    @property
    def has_text(self) -> bool:
        """Whether any of the elements has text other than white space in it."""
        return any(element.has_text for element in outermost(self))

    @property
    def html(self) -> str:
        """The markup inside each element, with line breaks between. Assigning replaces the content of all."""
        return "\n".join(element.html for element in self)

    @html.setter
    def html(self, markup: str) -> None:
        self._set("html", markup)

    @property
    def outer_html(self) -> str:
        """The markup of each element, its own tags included, with line breaks between."""
        return "\n".join(element.outer_html for element in self)

    def pretty(self, indent: int = 2) -> str:
        """The markup of each element with a line for each block, indented by `indent` spaces a level."""
        return "\n".join(element.pretty(indent) for element in self)

    @property
    def val(self) -> str:
        """The form value of the first element, or "" if the list is empty. Assigning sets it on all."""
        return self._items[0].val if self._items else ""

    @val.setter
    def val(self, value: str) -> None:
        self._set("val", value)

    @property
    def tag_name(self) -> str:
        """The tag name of the first element, or "" if the list is empty. Assigning renames all."""
        return self._items[0].tag_name if self._items else ""

    @tag_name.setter
    def tag_name(self, name: str) -> None:
        self._set("tag_name", name)

    def to_dataframe(self) -> pandas.DataFrame:
        """A row for each element: its `tag`, its `text`, and a column for each attribute."""
        return dataframes.elements_to_dataframe(self)

    # Editing

    def remove_attr(self, name: str) -> Self:
        """Remove the attribute from each element that has it, and return this list."""
        return self._each(lambda element: element.remove_attr(name))

    def add_class(self, name: str) -> Self:
        """Add a class to each element, and return this list."""
        return self._each(lambda element: element.add_class(name))

    def remove_class(self, name: str) -> Self:
        """Remove a class from each element, and return this list."""
        return self._each(lambda element: element.remove_class(name))

    def toggle_class(self, name: str) -> Self:
        """Remove the class from the elements that have it, and add it to the rest. Returns this list."""
        return self._each(lambda element: element.toggle_class(name))

    def append(self, content: Content) -> Self:
        """Add markup, or copies of nodes, after the last child of each element. Returns this list."""
        return self._give("append", content)

    def prepend(self, content: Content) -> Self:
        """Add markup, or copies of nodes, before the first child of each element. Returns this list."""
        return self._give("prepend", content)

    def before(self, content: Content) -> Self:
        """Insert markup, or copies of nodes, before each element. Returns this list."""
        return self._with_parents("before")._give("before", content)

    def after(self, content: Content) -> Self:
        """Insert markup, or copies of nodes, after each element. Returns this list."""
        return self._with_parents("after")._give("after", content)

    def replace_with(self, content: Content) -> Self:
        """Put markup, or copies of nodes, in place of each element. Returns this list of the old ones."""
        return self._with_parents("replace_with")._give("replace_with", content)

    def wrap(self, content: Content) -> Self:
        """Put each element inside its own copy of markup such as `<div></div>`. Returns this list."""
        return self._give("wrap", content)

    def unwrap(self) -> Self:
        """Put each element's children in its place, and return this list."""
        return self._with_parents("unwrap")._each(Node.unwrap)

    def empty(self) -> Self:
        """Remove the children of each element, and return this list. To test for no elements, use `is_empty`."""
        return self._each(lambda element: element.empty())

    def remove(self) -> Self:
        """Take them out of their trees."""
        return self._each(Node.remove)

    def _each(self, edit: Callable[[Element], object]) -> Self:
        for element in dict.fromkeys(self):
            edit(element)
        return self

    def _set(self, name: str, value: str) -> None:
        self._each(lambda element: setattr(element, name, value))

    def _with_parents(self, edit: str) -> Self:
        return self._each(lambda element: editing.parent_for(element, edit))

    def _give(self, edit: str, content: Content) -> Self:
        if isinstance(content, str):
            return self._each(lambda element: getattr(element, edit)(content))
        models = [node.clone() for node in editing.nodes_from(content, None)]  # the edits may change the nodes
        return self._each(lambda element: getattr(element, edit)([model.clone() for model in models]))


def restore_elements(tops: list[Node], places: list[tuple[int, int]]) -> Any:
    return pickling.follow_many(Elements, tops, places)
