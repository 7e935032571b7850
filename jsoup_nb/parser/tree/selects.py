"""Keeps each `<selectedcontent>` a copy of its `<select>`'s chosen option, as the options arrive.

The standard puts this with those elements (form-elements.html#the-selectedcontent-element), not the parser.
"""

import re
from bisect import insort
from dataclasses import dataclass, field

from jsoup_nb.parser.sink import Sink
from jsoup_nb.parser.tree.open_elements import OpenElement, OpenElements

_SEVERAL_ROWS = re.compile(r"[\t\n\f\r ]*\+?0*(?:[2-9]|1[0-9])")


@dataclass
class _Select:
    is_nested: bool  # in another select, an option or a selectedcontent; its displays are then left alone
    is_connected: bool  # in the document, and not in a fragment or a template's content
    chosen: OpenElement | None = None
    displays: list[OpenElement] = field(default_factory=list)
    removed: OpenElement | None = None  # a child that a display lost while the child was open


class Selects:
    def __init__(self, open_elements: OpenElements, sink: Sink) -> None:
        self._open = open_elements
        self._sink = sink
        self._selects: dict[OpenElement, _Select] = {}
        self._chosen_in: dict[OpenElement, _Select] = {}
        self._nested_groups: set[OpenElement] = set()
        self._connected_displays: list[tuple[OpenElement, _Select]] = []
        self._held: dict[OpenElement, tuple[OpenElement, list[OpenElement]]] = {}  # an option's select and displays
        self._left: list[tuple[OpenElement, list[OpenElement]]] = []  # those of options that a block is leaving
        open_elements.on_close["option"] = self._option_closed

    def select_opened(self, select: OpenElement, outside: OpenElement | None, is_connected: bool) -> None:
        """`outside` is the nearest select, option, selectedcontent or template around the select."""
        self._selects[select] = _Select(outside is not None and outside.key != "template", is_connected)

    def group_opened(self, group: OpenElement, outside: OpenElement | None) -> None:
        """`outside` is the nearest select or optgroup around the group."""
        if outside is not None and outside.key == "optgroup":
            self._nested_groups.add(group)

    def option_opened(self, option: OpenElement, outside: OpenElement | None) -> None:
        """`outside` is the nearest select, option, datalist or template around the option."""
        if outside is None or outside.key != "select":
            return
        self._held[option] = outside, []
        if self._open.innermost_of(("select", "optgroup")) in self._nested_groups:
            return  # within two groups, an option belongs to no select
        select = self._selects[outside]
        if select.removed and select.removed.is_open:
            return
        if "selected" in option.tag.attributes or (
            select.chosen is None and self._chosen_by_default(option, outside)
        ):
            select.chosen = option
            self._chosen_in[option] = select

    def display_opened(self, display: OpenElement, outside: OpenElement | None) -> None:
        """`outside` is the nearest select, option, selectedcontent or template around the display."""
        if outside in self._held:
            self._held[outside][1].append(display)
        elif outside and (select := self._enable(display, outside)) and select.is_connected and select.chosen:
            self._sink.copy_children(select.chosen.node, display.node)

    def block_moved(self, block: OpenElement) -> None:
        """The displays in an open block that has moved were inserted anew, so they are filled anew."""
        while self._left:
            outside, displays = self._left.pop()
            for display in displays:
                if outside.is_open and display.tag._start >= block.tag._start:
                    self._enable(display, outside)
        for display, select in reversed(self._connected_displays):
            if display.tag._start < block.tag._start:
                break
            self._sink.copy_children(select.chosen.node if select.chosen else None, display.node)
            if display.is_open:
                select.removed = self._open_child_of(display)

    def _enable(self, display: OpenElement, outside: OpenElement) -> _Select | None:
        if outside.key != "select" or "multiple" in outside.tag.attributes or self._selects[outside].is_nested:
            return None
        select = self._selects[outside]
        select.displays.append(display)
        if select.is_connected:
            insort(self._connected_displays, (display, select), key=lambda pair: pair[0].tag._start)
        return select

    def _chosen_by_default(self, option: OpenElement, select: OpenElement) -> bool:
        group = self._open.innermost("optgroup")
        return not (
            "disabled" in option.tag.attributes
            or (group and group.rank > select.rank and "disabled" in group.tag.attributes)
            or _SEVERAL_ROWS.match(select.tag.attributes.get("size", ""))
        )

    def _option_closed(self, option: OpenElement) -> None:
        held = self._held.pop(option, None)
        if held and self._open.current.rank > option.rank:  # the adoption agency took it from under a block
            self._left.append(held)
        select = self._chosen_in.pop(option, None)
        if select is None or select.chosen is not option:
            return
        if select.displays and select.displays[-1].is_open:
            select.chosen = None  # the option is inside the display, so the copying removes it
            select.removed = self._open_child_of(select.displays[-1])
        # Differs: in a document that happens as the option is inserted, while it has nothing to copy.
        original = None if select.chosen is None and select.is_connected else option.node
        for display in select.displays:
            self._sink.copy_children(original, display.node)

    def _open_child_of(self, display: OpenElement) -> OpenElement | None:
        child, element = None, self._open.current
        while element is not display:
            child, element = element, self._open.outside(element)
        return child
