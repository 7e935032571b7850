"""The nodes that have no children."""

import re
from typing import ClassVar, Self

from jsoup_nb.dom.caches.mirrors import drop_mirrors
from jsoup_nb.dom.node import Node
from jsoup_nb.dom.serialising.escaping import escape_text, holds_raw_text
from jsoup_nb.exceptions import InputError, require_str
from jsoup_nb.strings import WHITESPACE, excerpt, normalised

_DECLARED = re.compile(r"""\b(\w++)\s*+=\s*+(["'])(.*?)\2""")


class Leaf(Node):
    """A node that is a piece of text, its `data`."""

    __slots__ = ("_data",)
    _VALUES: ClassVar[tuple[str, ...]] = ("_data",)

    def __init__(self, data: str) -> None:
        super().__init__()
        self._data = require_str(data, "A node's data")

    @property
    def data(self) -> str:
        """The node's content, with no escaping and none of the markup around it. It can be assigned."""
        return self._data

    @data.setter
    def data(self, data: str) -> None:
        self._data = data
        drop_mirrors(self)

    @property
    def node_value(self) -> str:
        """The node's content, the same as `data`."""
        return self._data

    def __repr__(self) -> str:
        return f'<{type(self).__name__} "{excerpt(self._data)}">'


class TextNode(Leaf):
    """Text that a reader sees. Its `data` has character references decoded and whitespace as written."""

    __slots__ = ()
    _NAME = "#text"
    _is_text = True

    @property
    def text(self) -> str:
        """The text, with each run of white space as one space. It can be assigned."""
        return normalised(self._data)

    @text.setter
    def text(self, text: str) -> None:
        self.data = require_str(text, "Text")

    @property
    def whole_text(self) -> str:
        """The text with its white space as written."""
        return self._data

    @property
    def is_blank(self) -> bool:
        """Whether the text is empty or only white space. A no-break space is not blank."""
        return not self._data.strip(WHITESPACE)

    def split_text(self, offset: int) -> Self:
        """Keep the text before `offset`, and give a new next sibling with the rest."""
        if not 0 <= offset <= len(self._data):
            raise InputError(f"This text can be split from 0 to {len(self._data)}, not at {offset}.")
        rest = type(self)(self._data[offset:])
        rest._job, self.data = self._job, self._data[:offset]
        if self._parent is not None:
            self.after(rest)
        return rest

    def _opening(self, xml: bool) -> str:
        return self._data if holds_raw_text(self._parent) and not xml else escape_text(self._data, xml)

    def _dump_lines(self) -> list[str]:
        return [f'"{self._data}"']


class CDataNode(TextNode):
    """`<![CDATA[text]]>` in XML."""

    __slots__ = ()
    _NAME = "#cdata"

    @property
    def text(self) -> str:
        """The section's content. Unlike other text, it keeps its white space."""
        return self._data

    @text.setter
    def text(self, text: str) -> None:
        self.data = require_str(text, "Text")

    def _opening(self, xml: bool) -> str:
        if not xml and self._parent is not None:  # HTML would read the section as a comment
            return super()._opening(xml)
        return f"<![CDATA[{self._data.replace(']]>', ']]]]><![CDATA[>')}]]>"

    def _dump_lines(self) -> list[str]:
        return [f"<![CDATA[{self._data}]]>"]


class DataNode(Leaf):
    """The content of a `<script>`, `<style>` or other element that is not text for a reader."""

    __slots__ = ()
    _NAME = "#data"

    @property
    def whole_data(self) -> str:
        """The script, style sheet or other content, with its white space. It can be assigned."""
        return self._data

    @whole_data.setter
    def whole_data(self, data: str) -> None:
        self.data = require_str(data, "Data")

    def _opening(self, xml: bool) -> str:
        is_raw = self._parent is None or (holds_raw_text(self._parent, "noscript") and not xml)
        return self._data if is_raw else escape_text(self._data, xml)

    def _dump_lines(self) -> list[str]:
        return [f'"{self._data}"']


class Comment(Leaf):
    """`<!--data-->` in the tree. Its `data` is what stands between the dashes."""

    __slots__ = ()
    _NAME = "#comment"

    def _opening(self, xml: bool) -> str:
        return f"<!--{self._data}-->"

    def _dump_lines(self) -> list[str]:
        return [f"<!-- {self._data} -->"]


class ProcessingInstruction(Leaf):
    """`<?target data?>`."""

    __slots__ = ("_target",)
    _NAME = "#processing-instruction"
    _VALUES = ("_target", "_data")

    def __init__(self, target: str, data: str = "") -> None:
        super().__init__(data)
        self._target = require_str(target, "A target")

    @property
    def target(self) -> str:
        """The name straight after `<?`, such as "xml-stylesheet". It can be assigned."""
        return self._target

    @target.setter
    def target(self, target: str) -> None:
        self._target = target
        drop_mirrors(self)

    def __repr__(self) -> str:
        return f'<{type(self).__name__} {excerpt(self.target)} "{excerpt(self._data)}">'

    def _opening(self, xml: bool) -> str:
        return f"<?{self.target}?>" if xml and not self._data else f"<?{self.target} {self._data}?>"

    def _dump_lines(self) -> list[str]:
        return [self._opening(False)]


class XmlDeclaration(ProcessingInstruction):
    """`<?xml version="1.0"?>`."""

    __slots__ = ()
    _NAME = "#declaration"

    def __init__(self, data: str = 'version="1.0"') -> None:
        super().__init__("xml", data)

    def attr(self, name: str) -> str:
        """The "version", "encoding" or "standalone" that it declares, or ""."""
        return next((value for key, _, value in _DECLARED.findall(self._data) if key == name), "")


class DocumentType(Node):
    """`<!DOCTYPE name>` in the tree, with its `public_id` and `system_id`, which are "" if not given.

    In XML, `internal_subset` is what stands between the doctype's brackets. It is kept as written.
    """

    __slots__ = ("internal_subset", "name", "public_id", "system_id")
    _NAME = "#doctype"
    _VALUES = ("name", "public_id", "system_id", "internal_subset")

    def __init__(
        self, name: str = "html", public_id: str = "", system_id: str = "", internal_subset: str = ""
    ) -> None:
        super().__init__()
        self.name = name
        self.public_id = public_id
        self.system_id = system_id
        self.internal_subset = internal_subset

    def __repr__(self) -> str:
        return f"<DocumentType {excerpt(self.name)}>"

    def _opening(self, xml: bool) -> str:
        subset = f" [{self.internal_subset}]" if self.internal_subset else ""
        return self._with_identifiers(subset) if xml else f"<!DOCTYPE {self.name}>"

    def _with_identifiers(self, subset: str = "") -> str:
        keyword = " PUBLIC" if self.public_id else " SYSTEM" if self.system_id else ""
        identifiers = [
            f" '{each}'" if '"' in each else f' "{each}"' for each in (self.public_id, self.system_id) if each
        ]
        return f"<!DOCTYPE {self.name}{keyword}{''.join(identifiers)}{subset}>"

    def _dump_lines(self) -> list[str]:
        identifiers = f' "{self.public_id}" "{self.system_id}"' if self.public_id or self.system_id else ""
        return [f"<!DOCTYPE {self.name}{identifiers}>"]
