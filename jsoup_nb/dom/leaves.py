"""The nodes that have no children."""

from typing import ClassVar

from jsoup_nb.dom.escaping import escape_text, holds_raw_text
from jsoup_nb.dom.node import Node
from jsoup_nb.strings import excerpt


class Leaf(Node):
    """A node that is a piece of text, its `data`."""

    __slots__ = ("data",)
    _VALUES: ClassVar[tuple[str, ...]] = ("data",)

    def __init__(self, data: str) -> None:
        super().__init__()
        self.data = data

    def __repr__(self) -> str:
        return f'<{type(self).__name__} "{excerpt(self.data)}">'


class TextNode(Leaf):
    """Text that a reader sees. Its `data` has character references decoded and whitespace as written."""

    __slots__ = ()
    _NAME = "#text"

    def _opening(self) -> str:
        return self.data if holds_raw_text(self._parent) else escape_text(self.data)

    def _dump_lines(self) -> list[str]:
        return [f'"{self.data}"']


class DataNode(Leaf):
    """The content of a `<script>`, `<style>` or other element that is not text for a reader."""

    __slots__ = ()
    _NAME = "#data"

    def _opening(self) -> str:
        parent = self._parent
        return self.data if parent is None or holds_raw_text(parent, "noscript") else escape_text(self.data)

    def _dump_lines(self) -> list[str]:
        return [f'"{self.data}"']


class Comment(Leaf):
    __slots__ = ()
    _NAME = "#comment"

    def _opening(self) -> str:
        return f"<!--{self.data}-->"

    def _dump_lines(self) -> list[str]:
        return [f"<!-- {self.data} -->"]


class ProcessingInstruction(Leaf):
    """`<?target data?>`."""

    __slots__ = ("target",)
    _NAME = "#processing-instruction"
    _VALUES = ("target", "data")

    def __init__(self, target: str, data: str = "") -> None:
        super().__init__(data)
        self.target = target

    def __repr__(self) -> str:
        return f'<ProcessingInstruction {excerpt(self.target)} "{excerpt(self.data)}">'

    def _opening(self) -> str:
        return f"<?{self.target} {self.data}?>"

    def _dump_lines(self) -> list[str]:
        return [self._opening()]


class DocumentType(Node):
    __slots__ = ("name", "public_id", "system_id")
    _NAME = "#doctype"
    _VALUES = ("name", "public_id", "system_id")

    def __init__(self, name: str = "html", public_id: str = "", system_id: str = "") -> None:
        super().__init__()
        self.name = name
        self.public_id = public_id
        self.system_id = system_id

    def __repr__(self) -> str:
        return f"<DocumentType {excerpt(self.name)}>"

    def _opening(self) -> str:
        return f"<!DOCTYPE {self.name}>"

    def _dump_lines(self) -> list[str]:
        identifiers = f' "{self.public_id}" "{self.system_id}"' if self.public_id or self.system_id else ""
        return [f"<!DOCTYPE {self.name}{identifiers}>"]
