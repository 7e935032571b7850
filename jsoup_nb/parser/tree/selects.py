"""Keeps each `<selectedcontent>` a copy of its `<select>`'s chosen option, as the options arrive.

The standard puts this with those elements (form-elements.html#the-selectedcontent-element), not the parser.
"""

import re
from dataclasses import dataclass, field

from jsoup_nb.parser.sink import Sink
from jsoup_nb.parser.tree.open_elements import OpenElement, OpenElements

_SEVERAL_ROWS = re.compile(r"[\t\n\f\r ]*\+?0*(?:[2-9]|1[0-9])")


@dataclass
class _Select:
    chosen: OpenElement | None = None
    displays: list[OpenElement] = field(default_factory=list)


class Selects:
    def __init__(self, open_elements: OpenElements, sink: Sink) -> None:
        self._open = open_elements
        self._sink = sink
        self._selects: dict[OpenElement, _Select] = {}
        self._chosen_in: dict[OpenElement, _Select] = {}
        open_elements.on_close["option"] = self._option_closed

    def option_opened(self, option: OpenElement, outside: OpenElement | None) -> None:
        """`outside` is the nearest select, option, datalist or template around the option."""
        if outside is None or outside.key != "select":
            return
        select = self._selects.setdefault(outside, _Select())
        if "selected" in option.tag.attributes or (
            select.chosen is None and self._chosen_by_default(option, outside)
        ):
            select.chosen = option
            self._chosen_in[option] = select

    def display_opened(self, display: OpenElement, outside: OpenElement | None) -> None:
        """`outside` is the nearest select, option, selectedcontent or template around the display."""
        if outside is None or outside.key != "select" or "multiple" in outside.tag.attributes:
            return
        select = self._selects.setdefault(outside, _Select())
        select.displays.append(display)
        if select.chosen:
            self._sink.copy_children(select.chosen.node, display.node)

    def _chosen_by_default(self, option: OpenElement, select: OpenElement) -> bool:
        group = self._open.innermost("optgroup")
        return not (
            "disabled" in option.tag.attributes
            or (group and group.rank > select.rank and "disabled" in group.tag.attributes)
            or _SEVERAL_ROWS.match(select.tag.attributes.get("size", ""))
        )

    def _option_closed(self, option: OpenElement) -> None:
        select = self._chosen_in.pop(option, None)
        if select is None or select.chosen is not option:
            return
        if select.displays and select.displays[-1].is_open:
            select.chosen = None  # the option is inside the display, so the copying removes it
        for display in select.displays:
            self._sink.copy_children(option.node if select.chosen else None, display.node)
