"""An element's attributes: as mappings, and through the methods that read and set them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, MutableMapping
from typing import Self, overload

from jsoup_nb import urls
from jsoup_nb.display import Displayable
from jsoup_nb.dom import editing
from jsoup_nb.dom.node import Node
from jsoup_nb.exceptions import InputError, InputTypeError, require_str
from jsoup_nb.names import HTML
from jsoup_nb.strings import WHITESPACE, ascii_lower

Value = str | int | float | bool  # True makes a boolean attribute, and False removes it

_NAME = re.compile(f"[^{WHITESPACE}\0/=>]+")
_CLASS_NAME = re.compile(f"[^{WHITESPACE}]+")


class Attributed(Node):
    """The part of an Element that is about its attributes. In HTML their names ignore case."""

    __slots__ = ("_attributes", "_name", "_namespace")
    __iter__ = None  # or Python would iterate by calling __getitem__ with numbers

    _name: str
    _namespace: str
    _attributes: dict[str, str]

    @property
    def attributes(self) -> Attributes:
        """The attributes as a live mapping: changing it changes the element."""
        return Attributes(self)

    @property
    def dataset(self) -> Attributes:
        """The `data-` attributes, live, without that prefix."""
        return Attributes(self, "data-")

    @overload
    def attr(self, name: str) -> str: ...

    @overload
    def attr(self, name: str, value: Value) -> Self: ...

    def attr(self, name: str, value: Value | None = None) -> str | Self:
        """The value, or "" if there is none; `abs:href` gives an absolute URL. With a value, sets it."""
        if value is None:
            return self._read(name) or ""
        self[name] = value
        return self

    def has_attr(self, name: str) -> bool:
        """Whether the attribute is there, even if empty. For `abs:href`, whether it makes an absolute URL."""
        return self._read(name) is not None

    def remove_attr(self, name: str) -> Self:
        """Remove the attribute if it is there, and return this element."""
        self._attributes.pop(self._key(name), None)
        editing.note_change(self)
        return self

    def clear_attributes(self) -> Self:
        """Remove every attribute, and return this element."""
        self._attributes.clear()
        editing.note_change(self)
        return self

    def abs_url(self, name: str) -> str:
        """The attribute as an absolute URL, or "" if it is missing or cannot be made one."""
        value = self._attributes.get(self._key(name))
        return "" if value is None else urls.resolve(self.base_uri, value)

    def __getitem__(self, name: str) -> str:
        value = self._read(name)
        if value is None:
            raise KeyError(name)
        return value

    def __setitem__(self, name: str, value: Value) -> None:
        key = self._key(name)
        if key not in self._attributes and not _NAME.fullmatch(key):
            raise InputError(f"{name!r} cannot name an attribute: it is empty or has a space, /, = or > in it.")
        if not isinstance(value, str | int | float):
            raise InputTypeError(f"An attribute's value is a str, a number or a bool, not {type(value).__name__}.")
        if value is False:
            self._attributes.pop(key, None)
        else:
            self._attributes[key] = "" if value is True else str(value)
        editing.note_change(self)

    def __delitem__(self, name: str) -> None:
        del self._attributes[self._key(name)]
        editing.note_change(self)

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and self.has_attr(name)

    @property
    def id(self) -> str:
        """The `id` attribute, or "" if there is none. It can be assigned."""
        return self._attributes.get("id", "")

    @id.setter
    def id(self, value: str) -> None:
        self["id"] = value

    # Classes

    @property
    def class_name(self) -> str:
        """The whole `class` attribute, trimmed, or "" if there is none. It can be assigned."""
        return self._attributes.get("class", "").strip(WHITESPACE)

    @class_name.setter
    def class_name(self, names: str) -> None:
        self["class"] = names

    @property
    def class_names(self) -> list[str]:
        """A new list of the classes, in order, each once."""
        return list(dict.fromkeys(_CLASS_NAME.findall(self._attributes.get("class", ""))))

    @class_names.setter
    def class_names(self, names: Iterable[str]) -> None:
        written = names if isinstance(names, str) else " ".join(names)
        self["class"] = " ".join(dict.fromkeys(_CLASS_NAME.findall(written))) or False

    def has_class(self, name: str) -> bool:
        """Whether `name` is one of the element's classes. As in a selector, case is ignored."""
        return name.lower() in _CLASS_NAME.findall(self._attributes.get("class", "").lower())

    def add_class(self, name: str) -> Self:
        """Add a class, or several with spaces between them, and return this element."""
        self.class_names = [*self.class_names, *_class_names(name)]
        return self

    def remove_class(self, name: str) -> Self:
        """Remove a class, or several with spaces between them, and return this element."""
        removed = _class_names(name)
        self.class_names = [each for each in self.class_names if each not in removed]
        return self

    def toggle_class(self, name: str) -> Self:
        """Remove the class if the element has it, and add it if not. Returns this element."""
        for each in _class_names(name):
            (self.remove_class if each in self.class_names else self.add_class)(each)
        return self

    def _key(self, name: str) -> str:
        """The name under which the attribute is stored, or would be."""
        if require_str(name, "An attribute's name") in self._attributes or self._xml:
            return name
        lowered = ascii_lower(name)
        if self._namespace == HTML:
            return lowered
        return next((key for key in self._attributes if ascii_lower(key) == lowered), name)

    def _read(self, name: str) -> str | None:
        value = self._attributes.get(self._key(name))
        if value is None and name.startswith("abs:"):
            return self.abs_url(name.removeprefix("abs:")) or None
        return value


def _class_names(names: str) -> list[str]:
    return _CLASS_NAME.findall(require_str(names, "A class name"))


class Attributes(Displayable, MutableMapping[str, str]):
    """An element's attributes in source order, as `element.attributes` and `element.dataset` give them."""

    __slots__ = ("_element", "_prefix")

    def __init__(self, element: Attributed, prefix: str = "") -> None:
        self._element = element
        self._prefix = prefix

    def __getitem__(self, name: str) -> str:
        if (
            not isinstance(name, str)
            or (key := self._element._key(self._prefix + name)) not in self._element._attributes
        ):
            raise KeyError(name)
        return self._element._attributes[key]

    def __setitem__(self, name: str, value: Value) -> None:
        self._element[self._prefix + require_str(name, "An attribute's name")] = value

    def __delitem__(self, name: str) -> None:
        del self._element[self._prefix + name]

    def __iter__(self) -> Iterator[str]:
        names = list(self._element._attributes)  # so that a loop over them may delete some
        return (name[len(self._prefix) :] for name in names if name.startswith(self._prefix))

    def __len__(self) -> int:
        return sum(1 for _ in self) if self._prefix else len(self._element._attributes)

    @property
    def size(self) -> int:
        """The number of attributes, as `len()` gives it."""
        return len(self)

    def has_key(self, name: str) -> bool:
        """Whether there is an attribute of this name. The same as `name in attributes`."""
        return name in self

    def put(self, name: str, value: Value) -> Self:
        """Set an attribute, and return this mapping. True makes a boolean attribute, and False removes it."""
        self[name] = value
        return self

    def remove(self, name: str) -> None:
        """Remove an attribute. Unlike `del`, this raises no error if there is none of that name."""
        self.pop(name, None)

    def __repr__(self) -> str:
        return repr(dict(self))
