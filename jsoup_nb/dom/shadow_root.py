"""Shadow roots."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Literal, Self

from jsoup_nb.dom import editing
from jsoup_nb.dom.document import Fragment
from jsoup_nb.dom.element import Element
from jsoup_nb.strings import ascii_lower, counted

# The attributes of a template that its root keeps, in the order in which a browser writes them.
_KEPT = [
    f"shadowroot{name}"
    for name in (
        "mode",
        "delegatesfocus",
        "serializable",
        "slotassignment",
        "clonable",
        "referencetarget",
        "customelementregistry",
    )
]


class ShadowRoot(Fragment):
    """An element's own hidden tree, from a `<template shadowrootmode>`. Get one from `Element.shadow_root`.

    The host's `outer_html` writes it as that template; the host's own `html` and `empty()` leave it alone.
    `clone()`, `pickle` and `diff` include it, even if it is closed. A `Cleaner` treats it as the template.
    """

    __slots__ = ("_declaration",)
    _VALUES = (*Fragment._VALUES, "_declaration")
    _NAME = "#shadow-root"
    _is_shadow_root = True

    _declaration: dict[str, str]  # the attributes of the template that it is written as

    def _clear(self) -> None:
        super()._clear()
        self._declaration = {"shadowrootmode": "open"}

    @property
    def host(self) -> Element | None:
        """The element that it is attached to. None for a copy of the root alone, or after `remove()`."""
        return self._host

    @property
    def mode(self) -> Literal["open", "closed"]:
        """A browser hides a closed root from the page's scripts. Here both kinds can be reached."""
        return "open" if self._declaration["shadowrootmode"] == "open" else "closed"

    @property
    def delegates_focus(self) -> bool:
        """Whether its template had `shadowrootdelegatesfocus`, so that a browser passes focus into it."""
        return "shadowrootdelegatesfocus" in self._declaration

    @property
    def clonable(self) -> bool:
        """Would a browser copy it with its host? `clone()` always does."""
        return "shadowrootclonable" in self._declaration

    @property
    def serializable(self) -> bool:
        """Would a browser's `getHTML()` write it? `outer_html` always does."""
        return "shadowrootserializable" in self._declaration

    def remove(self) -> Self:
        """Take the root off its host."""
        if self._host is not None:
            self._host._shadow = None
            self._host = None
        editing.remove(self)
        return self

    def __repr__(self) -> str:
        return f"<ShadowRoot ({self.mode}) of {counted(len(self.child_nodes), 'node')}>"

    # For the rest of the package

    @classmethod
    def _declared_by(cls, attributes: Mapping[str, str]) -> Self:
        root = cls._blank()
        for name in filter(attributes.__contains__, _KEPT):
            value = attributes[name]
            if name == "shadowrootreferencetarget":
                root._declaration[name] = value
            elif name not in ("shadowrootmode", "shadowrootslotassignment"):
                root._declaration[name] = ""
            elif name == "shadowrootmode" or ascii_lower(value) == "manual":
                root._declaration[name] = ascii_lower(value)
        return root

    def _as_template(self) -> Element:
        """The `<template>` that it is written as: a stand-in that is in no tree, with this for its content."""
        template = Element._blank()
        template._name, template._attributes, template._content = "template", self._declaration, self
        template._job, template._start, template._end = self._job, self._start, self._end
        return template

    def _label(self) -> str:
        """Such as `#shadow-root (open, clonable)`."""
        settings = [
            value if name == "shadowrootmode" else name.removeprefix("shadowroot") + (value and f"={value}")
            for name, value in self._declaration.items()
        ]
        return f"{self._NAME} ({', '.join(settings)})"

    def _opening(self, xml: bool) -> str:
        return self._as_template()._opening(xml)

    def _closing(self, xml: bool) -> str:
        return "</template>"

    def _dump_lines(self) -> list[str]:
        return [self._label()]
