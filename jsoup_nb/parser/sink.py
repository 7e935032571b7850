"""The interface through which the tree builder changes a tree."""

from collections.abc import Mapping
from typing import Any, Literal, Protocol

from jsoup_nb.parser.tokens import (
    CDataToken,
    Characters,
    CommentToken,
    Doctype,
    ProcessingInstructionToken,
    StartTag,
)

# The parser only passes nodes back to the sink that made them.
Handle = Any

# "moved" is a written node that the parser put somewhere else than it was written.
Origin = Literal["written", "moved", "implied", "reopened", "cloned", "edited"]
QuirksMode = Literal["no-quirks", "limited-quirks", "quirks"]
LeafToken = CDataToken | CommentToken | ProcessingInstructionToken | Doctype


class Sink(Protocol):
    @property
    def root(self) -> Handle:
        """The document or fragment being built."""

    def create_element(self, tag: StartTag, namespace: str, origin: Origin) -> Handle: ...

    def create_leaf(self, token: LeafToken) -> Handle: ...

    def create_content(self, template: Handle) -> Handle:
        """The fragment that holds what is written inside a template."""

    def create_shadow_root(self, host: Handle, template: StartTag) -> Handle:
        """Attach the root that the tag declares, to hold what is written inside that template."""

    def has_shadow_root(self, element: Handle) -> bool: ...

    def parent_of(self, node: Handle) -> Handle | None: ...

    def insert(self, parent: Handle, node: Handle, before: Handle | None) -> None:
        """Insert a new node; with no `before`, as the last child."""

    def insert_text(self, parent: Handle, text: Characters, before: Handle | None) -> None:
        """Insert text, joining it to a text node directly before that place."""

    def move(self, parent: Handle, node: Handle, before: Handle | None) -> None:
        """Insert a node that may already have a parent."""

    def move_children(self, old_parent: Handle, new_parent: Handle) -> None: ...

    def copy_children(self, original: Handle | None, target: Handle) -> None:
        """Replace the children of `target` with deep copies of those of `original`."""

    def detach(self, node: Handle) -> None: ...

    def add_attributes(self, element: Handle, attributes: Mapping[str, str]) -> None:
        """Add those that the element does not have yet."""

    def extend_form(self, form: Handle) -> None:
        """The controls made since this form belong to it, although it was closed around them."""

    def set_quirks_mode(self, mode: QuirksMode) -> None: ...
