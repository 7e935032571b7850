"""The nodes of the tree as written. Offsets are the stream's."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from jsoup_nb.checking.templates.masking import COMPUTED_NAME
from jsoup_nb.checking.templates.paths import NO_PATHS, Paths
from jsoup_nb.checking.templates.template import TemplateBranch
from jsoup_nb.dom.element_names import SKELETON
from jsoup_nb.names import VOID_ELEMENTS
from jsoup_nb.parser.tag_parts import WrittenAttribute, attributes_in
from jsoup_nb.parser.tree.foreign import SVG_TAG_NAMES
from jsoup_nb.strings import excerpt


@dataclass(eq=False, slots=True)
class WrittenNode:
    """A tag, a comment, a doctype, text without the white space around it, code, or the remains of a tag.

    A start tag stands for its element. An end tag is in the tree only if it closes nothing.
    """

    kind: Literal["start", "end", "text", "comment", "doctype", "code", "remains"]
    start: int
    end: int
    branch: TemplateBranch
    name: str = ""
    attribute_text: str = ""  # all that follows the name
    self_closed: bool = False
    foreign: bool = False
    partner: WrittenNode | None = None
    last_twin: WrittenNode | None = None  # of the same tag in other branches, which this one stands for
    twins_paths: Paths = NO_PATHS
    twin_of: WrittenNode | None = None  # the tag that stands for this one
    hides_tags_until: int = 0  # code may open or close elements that cannot be seen, for what follows it
    is_unseen: bool = False  # code may print it; it is in no list of nodes
    may_pair_unseen: bool = False  # its partner may come from a template's code or from another file
    # Set when the tree is built
    parent: WrittenNode | None = None
    children: list[WrittenNode] = field(default_factory=list)
    stop: int = 0  # where the whole element ends
    is_placed: bool = True  # False if a template may put it in some other element than its parent
    _attributes: list[WrittenAttribute] | None = None

    def __str__(self) -> str:
        if self.kind not in ("start", "end"):
            return f"the {self.kind}"
        name = SVG_TAG_NAMES.get(self.name, self.name) if self.foreign else self.name
        shown = excerpt(name.removesuffix(COMPUTED_NAME) + ("…" if self.is_computed else ""))
        return f"</{shown}>" if self.kind == "end" else f"<{shown}>"

    @property
    def attributes(self) -> list[WrittenAttribute]:
        """Those of a well-formed tag are read only when they are asked for."""
        if self._attributes is None:
            self._attributes = attributes_in(self.attribute_text, self.start + 1 + len(self.name))
        return self._attributes

    @attributes.setter
    def attributes(self, attributes: list[WrittenAttribute]) -> None:
        self._attributes = attributes

    def attribute(self, name: str) -> WrittenAttribute | None:
        if name not in self.attribute_text.lower():
            return None
        return next((each for each in self.attributes if each.name == name), None)

    def value(self, name: str) -> str | None:
        attribute = self.attribute(name)
        return (attribute.value or "") if attribute else None

    @property
    def paths(self) -> Paths:
        """The paths through the template on which it, or a twin, is shown."""
        return self.branch.paths if self.twins_paths is NO_PATHS else self.branch.paths | self.twins_paths

    @property
    def is_computed(self) -> bool:
        """Does a template's code give its name?"""
        return self.name.endswith(COMPUTED_NAME)

    @property
    def wants_partner(self) -> bool:
        """Is it a tag that opens or closes an element? The three that every page has anyway do not count."""
        if not self.name or self.name in SKELETON:
            return False
        return not self.self_closed and (self.foreign or self.name not in VOID_ELEMENTS)

    def pair_with(self, end: WrittenNode) -> None:
        self.partner, end.partner = end, self

    def set_aside(self, until: int) -> None:
        """Count this tag as code from now on."""
        self.kind, self.name, self.hides_tags_until = "code", "", until
