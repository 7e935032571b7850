"""The lines and the indentation of the source, which tell what its author meant to belong together."""

import re
from bisect import bisect_right

from jsoup_nb.checking.written.nodes import WrittenNode
from jsoup_nb.origins import OriginMap
from jsoup_nb.positions import Source

_INDENT = re.compile("[\t ]*")
_REST_OF_LINE = re.compile(r"[\t ]*(?:\n|\Z)")


class Layout:
    def __init__(self, source: Source) -> None:
        self._text, self._line_starts = source.stream, source._stream_lines
        self._margins: dict[int, str] = {}

    def line(self, offset: int) -> int:
        return bisect_right(self._line_starts, offset) - 1

    def margin(self, offset: int) -> str:
        """The indentation of the line that holds the offset."""
        line = self.line(offset)
        if line not in self._margins:
            self._margins[line] = _INDENT.match(self._text, self._line_starts[line])[0]  # type: ignore[index]
        return self._margins[line]

    def indent(self, offset: int) -> int:
        margin = self.margin(offset)
        return len(margin.expandtabs(4)) if "\t" in margin else len(margin)

    def begins_line(self, offset: int) -> bool:
        return self._line_starts[self.line(offset)] + len(self.margin(offset)) == offset

    def ends_line(self, offset: int) -> bool:
        return bool(_REST_OF_LINE.match(self._text, offset))

    def is_outdented(self, node: WrittenNode, element: WrittenNode) -> bool:
        """Does the node begin a line that is indented no further than the element's?"""
        return self.begins_line(node.start) and self.indent(node.start) <= self.indent(element.start)

    def misfit(self, start: WrittenNode, end: WrittenNode) -> float:
        """From 0, if the two are laid out as a pair, to 1."""
        if self.line(end.start) <= self.line(start.end):
            return 0
        outer, inner = self.indent(start.start), self.indent(end.start)
        if self.begins_line(end.start):
            return 1 if inner != outer else 0.05 if self.begins_line(start.start) else 0.25
        return 1 if inner < outer else 0.4 if inner == outer else 0.5


class ComposedLayout(Layout):
    """Of a page from several templates, each of which is indented in its own way."""

    _ACROSS_TEMPLATES = 1.5  # worse than any layout

    def __init__(self, source: Source, origins: OriginMap) -> None:
        super().__init__(source)
        self._origins = origins

    def misfit(self, start: WrittenNode, end: WrittenNode) -> float:
        one, other = self._origins.at(start.start), self._origins.at(end.start)
        return self._ACROSS_TEMPLATES if one and other and not one.is_beside(other) else super().misfit(start, end)


def layout_of(source: Source) -> Layout:
    return ComposedLayout(source, source.origins) if source.origins else Layout(source)
