"""`:lang` and `:dir`, which an element inherits from its ancestors."""

import unicodedata

from jsoup_nb.css.protocol import ElementLike, Test
from jsoup_nb.css.walks import UP, nearest, search
from jsoup_nb.names import HTML

_DIRECTIONS = {"L": "ltr", "R": "rtl", "AL": "rtl"}
_SETS_DIRECTION = ("ltr", "rtl", "auto")


def language_test(ranges: tuple[str, ...]) -> Test:
    wanted = [words.lower().split("-") for words in ranges]

    def answer(node: ElementLike) -> bool | None:
        language = _declared_language(node)
        return (
            None if language is None else any(_covers(subtags, language.lower().split("-")) for subtags in wanted)
        )

    look = nearest(UP, answer, "" in ranges)
    return lambda node: not node._is_root and look(node)


def direction_test(wanted: str) -> Test:
    look = nearest(UP, _declared_direction, "ltr")
    return lambda node: not node._is_root and look(node) == wanted


def _declared_language(node: ElementLike) -> str | None:
    if node._is_root:
        pragmas = [meta._attributes.get("content", "").strip() for meta in search(node, _is_language_pragma)]
        return next((language for language in reversed(pragmas) if language and "," not in language), None)
    attributes = node._attributes
    if node._namespace == HTML:  # where xml:lang is an attribute like any other
        return attributes.get("lang")
    return attributes.get("xml:lang", attributes.get("lang"))


def _is_language_pragma(node: ElementLike) -> bool:
    return node._name == "meta" and node._attributes.get("http-equiv", "").lower() == "content-language"


def _covers(wanted: list[str], subtags: list[str]) -> bool:
    """RFC 4647's extended filtering: de-DE covers de-Latn-DE, but nothing is sought past a one-letter subtag."""
    if wanted[0] != subtags[0] and not (wanted[0] == "*" and subtags[0]):
        return False
    rest = iter(subtags[1:])
    return all(
        word == "*" or next((subtag for subtag in rest if subtag == word or len(subtag) == 1), None) == word
        for word in wanted[1:]
    )


def _declared_direction(node: ElementLike) -> str | None:
    """(dom.html#the-directionality)"""
    if node._namespace != HTML:
        return None
    declared = node._attributes.get("dir", "").lower()
    if declared in ("ltr", "rtl"):
        return declared
    if declared == "auto" or node._name == "bdi":
        found = (
            _direction_of(node._attributes.get("value", "")) if node._name == "input" else _direction_within(node)
        )
        return found or "ltr"
    return "ltr" if node._name == "input" and node._attributes.get("type", "").lower() == "tel" else None


def _direction_within(top: ElementLike) -> str | None:
    pending = [top._first]
    while pending:
        if (node := pending.pop()) is None:
            continue
        pending.append(node._next)
        if not node._is_element:
            if node.node_name == "#text" and (direction := _direction_of(node.node_value)):
                return direction
        elif (
            node._name not in ("bdi", "textarea") and node._attributes.get("dir", "").lower() not in _SETS_DIRECTION
        ):
            pending.append(node._first)
    return None


def _direction_of(text: str) -> str | None:
    return next(filter(None, map(_DIRECTIONS.get, map(unicodedata.bidirectional, text))), None)
