"""What a cleaner lets through."""

from __future__ import annotations

import re
from copy import deepcopy
from typing import Self

from jsoup_nb.display import Displayable
from jsoup_nb.exceptions import InputError, InputTypeError
from jsoup_nb.strings import ascii_lower, counted, excerpt

ALL = ":all"

# Names that read back as themselves when they are written in a tag.
TAG_NAME = re.compile(r"[a-z][^\0-\x20/<>=\"',]*")
ATTRIBUTE_NAME = re.compile(r"[^\0-\x20/<>=\"',]+")
_PROTOCOL = re.compile(r"#|[a-z][a-z0-9+.-]*")

# The parser puts these around a table's parts whether they are written or not.
_IMPLIED = {"td": ("tr", "tbody"), "th": ("tr", "tbody"), "tr": ("tbody",), "col": ("colgroup",)}


class Safelist(Displayable):
    """The tags, attributes and URL protocols that cleaning keeps. Names ignore case.

    `Safelist()` allows only text, and `Safelist(other)` is a copy. Each method that changes the list returns it.
    """

    def __init__(self, other: Safelist | None = None) -> None:
        if other is not None and not isinstance(other, Safelist):
            raise InputTypeError(f"Safelist() copies a Safelist, not {type(other).__name__}; use add_tags().")
        self._tags: set[str] = set(other._tags) if other else set()
        self._attributes: dict[str, set[str]] = deepcopy(other._attributes) if other else {}
        self._enforced: dict[str, dict[str, str]] = deepcopy(other._enforced) if other else {}
        self._protocols: dict[str, dict[str, set[str]]] = deepcopy(other._protocols) if other else {}
        self._preserves_relative_links: bool = other._preserves_relative_links if other else False

    @classmethod
    def none(cls) -> Self:
        """Only text. The result is still HTML, so `<` and `&` are escaped in it."""
        return cls()

    @classmethod
    def simple_text(cls) -> Self:
        """Bold, italics and underlining."""
        return cls().add_tags("b", "em", "i", "strong", "u")

    @classmethod
    def basic(cls) -> Self:
        """Paragraphs, lists, quotations, code and links. Links to other hosts get `rel="nofollow"`."""
        return (
            cls.simple_text()
            .add_tags("br", "cite", "code", "dd", "dl", "dt", "li", "ol", "p", "pre")
            .add_tags("small", "span", "strike", "sub", "sup", "ul")
            ._add_url("a", "href", "ftp", "http", "https", "mailto")
            ._add_url("blockquote", "cite", "http", "https")
            ._add_url("q", "cite", "http", "https")
            .add_enforced_attribute("a", "rel", "nofollow")
        )

    @classmethod
    def basic_with_images(cls) -> Self:
        """`basic`, and images from http and https addresses."""
        return (
            cls.basic()
            .add_attributes("img", "align", "alt", "height", "title", "width")
            ._add_url("img", "src", "http", "https")
        )

    @classmethod
    def relaxed(cls) -> Self:
        """`basic_with_images`, and headings, tables and `<div>`. Links get no `rel="nofollow"`."""
        return (
            cls.basic_with_images()
            .remove_enforced_attribute("a", "rel")
            .add_tags("caption", "div", "h1", "h2", "h3", "h4", "h5", "h6", "tbody", "tfoot", "thead", "tr")
            .add_attributes("a", "title")
            .add_attributes("col", "span", "width")
            .add_attributes("colgroup", "span", "width")
            .add_attributes("ol", "start", "type")
            .add_attributes("ul", "type")
            .add_attributes("table", "summary", "width")
            .add_attributes("td", "abbr", "axis", "colspan", "rowspan", "width")
            .add_attributes("th", "abbr", "axis", "colspan", "rowspan", "scope", "width")
        )

    def add_tags(self, *tags: str) -> Self:
        """Allow these tags. A table's cells, rows and columns bring the tags that a parser puts around them."""
        for tag in [_tag(tag) for tag in tags]:
            self._tags.update((tag, *_IMPLIED.get(tag, ())))
        return self

    def remove_tags(self, *tags: str) -> Self:
        """Disallow these tags, and forget their attributes and protocols."""
        for tag in [_tag(tag) for tag in tags]:
            self._tags.discard(tag)
            for rules in (self._attributes, self._enforced, self._protocols):
                rules.pop(tag, None)
        return self

    def add_attributes(self, tag: str, *attributes: str) -> Self:
        """Allow the tag with these attributes. The tag `":all"` stands for every tag that is allowed."""
        tag, names = _tag_or_all(tag), _attributes(attributes)
        self._attributes.setdefault(tag, set()).update(names)
        return self if tag == ALL else self.add_tags(tag)

    def remove_attributes(self, tag: str, *attributes: str) -> Self:
        """Disallow these attributes on the tag, or with `":all"` on every tag."""
        tag, names = _tag_or_all(tag), _attributes(attributes)
        for owner, allowed in self._attributes.items():
            if tag in (owner, ALL):
                allowed -= names
        return self

    def add_enforced_attribute(self, tag: str, attribute: str, value: str) -> Self:
        """Allow the tag, and give each such element this attribute, in place of any value that it had."""
        tag, attribute = _tag(tag), _attribute(attribute)
        if not isinstance(value, str):
            raise InputTypeError(f"An attribute's value is a str, not {type(value).__name__}.")
        self._enforced.setdefault(tag, {})[attribute] = value.replace("\0", "\N{REPLACEMENT CHARACTER}")
        return self.add_tags(tag)

    def remove_enforced_attribute(self, tag: str, attribute: str) -> Self:
        """Stop giving this attribute to each such element, which undoes `add_enforced_attribute`."""
        self._enforced.get(_tag(tag), {}).pop(_attribute(attribute), None)
        return self

    def add_protocols(self, tag: str, attribute: str, *protocols: str) -> Self:
        """Make the attribute's URL absolute, and keep it only with a named protocol. `"#"` allows `#anchor`."""
        tag, attribute, names = _tag_or_all(tag), _attribute(attribute), _protocols(protocols)
        self._protocols.setdefault(tag, {}).setdefault(attribute, set()).update(names)
        return self

    def remove_protocols(self, tag: str, attribute: str, *protocols: str) -> Self:
        """Disallow these protocols. With none left, the attribute is checked as if none had been named."""
        tag, attribute, names = _tag_or_all(tag), _attribute(attribute), _protocols(protocols)
        named = self._protocols.get(tag, {}).get(attribute)
        if not named:
            raise InputError(f"No protocols were named for {attribute} on {tag}, so none can be removed.")
        named -= names
        return self

    def preserve_relative_links(self, preserve: bool = True) -> Self:
        """Leave URLs as they are written. What they resolve to must still have an allowed protocol."""
        self._preserves_relative_links = bool(preserve)
        return self

    def is_safe_tag(self, tag: str) -> bool:
        """Is the tag allowed? A subclass may override this."""
        return _lower(tag, "A tag name") in self._tags

    def is_safe_attribute(self, tag: str, attribute: str) -> bool:
        """Is an attribute of this name allowed on the tag? A subclass may override this; URLs are checked after."""
        attribute = _lower(attribute, "An attribute name")
        return any(attribute in self._attributes.get(owner, ()) for owner in (_lower(tag, "A tag name"), ALL))

    def get_enforced_attributes(self, tag: str) -> dict[str, str]:
        """A new dict of the attributes that each such element is given."""
        return dict(self._enforced.get(_lower(tag, "A tag name"), {}))

    def __copy__(self) -> Self:
        return deepcopy(self)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {counted(len(self._tags), 'tag')}>"

    def _add_url(self, tag: str, attribute: str, *protocols: str) -> Self:
        return self.add_attributes(tag, attribute).add_protocols(tag, attribute, *protocols)

    def _named_protocols(self, tag: str, attribute: str) -> set[str]:
        own, shared = self._protocols.get(tag, {}), self._protocols.get(ALL, {})
        return own.get(attribute) or shared.get(attribute) or set()


def _lower(name: object, what: str) -> str:
    if not isinstance(name, str):
        hint = "; to pass several, put * before them" if isinstance(name, list | tuple | set | frozenset) else ""
        raise InputTypeError(f"{what} is a str, not {type(name).__name__}{hint}.")
    return ascii_lower(name)


def _checked(name: str, pattern: re.Pattern[str], what: str, example: str) -> str:
    lowered = _lower(name, what)
    if not pattern.fullmatch(lowered):
        raise InputError(f'{what} is one word such as "{example}", not "{excerpt(name)}".')
    return lowered


def _tag(name: str) -> str:
    return _checked(name, TAG_NAME, "A tag name", "p")


def _tag_or_all(name: str) -> str:
    return ALL if name == ALL else _tag(name)


def _attribute(name: str) -> str:
    return _checked(name, ATTRIBUTE_NAME, "An attribute name", "href")


def _attributes(names: tuple[str, ...]) -> set[str]:
    if not names:
        raise InputError("Name at least one attribute after the tag.")
    return {_attribute(name) for name in names}


def _protocols(names: tuple[str, ...]) -> set[str]:
    if not names:
        raise InputError("Name at least one protocol after the tag and the attribute.")
    return {_checked(name, _PROTOCOL, "A protocol", "https") for name in names}
