"""Tests of an element's name and attributes. As in jsoup, nearly all of them ignore case."""

import re
from collections.abc import Callable

from jsoup_nb.css import syntax
from jsoup_nb.css.protocol import ElementLike, Test
from jsoup_nb.names import HTML

_SPACES = re.compile("[\t\n\f\r ]+")


def type_test(selector: syntax.TypeSelector) -> Test:
    prefix = f"{selector.prefix}:".lower() if selector.prefix else ""
    if selector.name is None:
        return (lambda node: node._name.lower().startswith(prefix)) if prefix else lambda node: True
    name = prefix + selector.name.lower()
    if selector.prefix is None:
        return lambda node: f":{node._name.lower()}".endswith(f":{name}") and not node._is_root
    return lambda node: node._name.lower() == name


def required_names(selectors: syntax.SelectorList) -> set[str] | None:
    """The names of which a match must have one, or None if it could have any."""
    names = set()
    for selector in selectors.selectors:
        first = selector.compounds[-1].parts[0]
        if not isinstance(first, syntax.TypeSelector) or first.name is None or first.prefix != "":
            return None
        names.add(first.name.lower())
    return names


def id_test(selector: syntax.IdSelector) -> Test:
    name = selector.name
    return lambda node: name in node._attributes.values() and _value(node, "id") == name


def class_test(selector: syntax.ClassSelector) -> Test:
    name = selector.name.lower()

    def has_class(node: ElementLike) -> bool:
        classes = node._attributes.get("class") or _value(node, "class")
        return classes is not None and name in (classes := classes.lower()) and name in _SPACES.split(classes)

    return has_class


def attribute_prefix_test(selector: syntax.AttributePrefix) -> Test:
    prefix = selector.prefix.lower()
    return lambda node: any(name.lower().startswith(prefix) for name in node._attributes)


def attribute_test(selector: syntax.AttributeSelector) -> Test:
    name = selector.name.lower()
    accepts = _value_test(selector)
    if_missing = selector.operator == "!=" and accepts("")

    def has_attribute(node: ElementLike) -> bool:
        value = node._attributes.get(name) or _value(node, name)
        return if_missing if value is None else accepts(value)

    def has_qualified_attribute(node: ElementLike) -> bool:
        keys = [
            key
            for key in node._attributes
            if key.lower() == name or (selector.any_prefix and key.lower().endswith(f":{name}"))
        ]
        values = list(
            filter(None, map(node.abs_url, keys)) if selector.absolute else map(node._attributes.get, keys)
        )
        return any(accepts(value or "") for value in values) if values else if_missing

    if selector.absolute or selector.any_prefix:
        return has_qualified_attribute
    if name == "xmlns":  # in HTML's SVG and MathML it is in a namespace, so browsers need [*|xmlns]
        return lambda node: has_attribute(node) if node._namespace == HTML or node._xml else if_missing
    return has_attribute


def _value(node: ElementLike, name: str) -> str | None:
    attributes = node._attributes
    if name in attributes:
        return attributes[name]
    for key in attributes:  # SVG and XML keep the case of names
        if key.lower() == name:
            return attributes[key]
    return None


def _value_test(selector: syntax.AttributeSelector) -> Callable[[str], bool]:
    if pattern := selector.pattern:
        return lambda value: pattern.search(value) is not None
    fold: Callable[[str], str] = str if selector.keeps_case else str.lower
    # CSS and jsoup read a backslash or an outer space differently, and either reading is accepted.
    wanted = css, literal = fold(selector.value), fold(selector.literal)
    tests: dict[str, Callable[[str], bool]] = {
        "": lambda value: True,
        "=": lambda value: fold(value) in wanted,
        "!=": lambda value: fold(value) not in wanted,
        "^=": lambda value: fold(value).startswith(wanted),
        "$=": lambda value: fold(value).endswith(wanted),
        "*=": lambda value: css in (folded := fold(value)) or literal in folded,
        "|=": lambda value: f"{fold(value)}-".startswith((f"{css}-", f"{literal}-")),
        "~=": lambda value: css != "" and css in _SPACES.split(fold(value)),
    }
    return tests[selector.operator]
