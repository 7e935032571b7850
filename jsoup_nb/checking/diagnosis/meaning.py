"""What a fix must keep: words and the breaks between them, where links and forms lead, conditions, and code.

A broken page has two readings, its author's and the parser's. A fix may choose between them, but whatever the two
agree on must still be there after it.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from jsoup_nb.checking.written.nodes import WrittenNode
from jsoup_nb.checking.written.page import WrittenPage
from jsoup_nb.checking.written.vocabulary import CONTROLS, RAW_TEXT
from jsoup_nb.dom.element import Element
from jsoup_nb.dom.element_names import HTML_ELEMENTS, INLINE
from jsoup_nb.dom.node import Node

_WORD = re.compile(r"\w+")
_WITH_A_REFERENCE = re.compile(r"(?<![\w&])\w*+(?:&#?\w*+;?\w*+)+")
_REFERENCE = re.compile(r"&#?\w+;?")
_CONDITION = re.compile(r"<!(?:--)?\[if[^\]<>]*\]>|<!\[endif\]", re.IGNORECASE)
_BREAKS_WORDS = HTML_ELEMENTS - INLINE


class _Surroundings(NamedTuple):
    is_shown: bool = True
    link: str | None = None
    form: str | None = None

    def inside(self, name: str, href: str | None, action: str | None) -> "_Surroundings":
        if name == "a" or name == "form":
            return self._replace(link=href) if name == "a" else self._replace(form=action)
        return self._replace(is_shown=False) if name in RAW_TEXT else self


_Content = Iterator[
    tuple[str, _Surroundings]
]  # text, a line break where words part, or a word for a control or a picture


class Meaning:
    def __init__(self, page: WrittenPage) -> None:
        self._page = page
        self._agreed = _words(_as_written(page)) & _words(_as_built(page.record.root))

    def is_kept_in(self, after: WrittenPage, *, is_recoded: bool = False) -> bool:
        """A fix of the encoding changes every word that is not ASCII, in code too."""
        before = self._page
        return is_recoded or (
            _code(before) == _code(after)
            and _conditions(before) <= _conditions(after)
            and _targets(before) <= _targets(after)
            and self._agreed <= _words(_as_built(after.record.root))
        )


def _code(page: WrittenPage) -> list[str]:
    return [page.source[code.start : code.end] for code in page.template.as_found]


def _conditions(page: WrittenPage) -> Counter[str]:
    return Counter(_CONDITION.findall(page.source))


def _targets(page: WrittenPage) -> set[str]:
    """Their letters, as a fix may repair their quotes and references."""
    found = [tag.attribute("href") for tag in page.elements("a")] + [
        tag.attribute("action") for tag in page.elements("form")
    ]
    values = (
        page.source[each.value_start : each.value_start + len(each.value)] for each in found if each and each.value
    )
    return {"".join(_WORD.findall(_REFERENCE.sub("", value.replace("&amp;", "&")))) for value in values}


def _words(content: _Content) -> Counter[object]:
    parts = list(content)
    words: Counter[object] = Counter()
    for is_shown, run in groupby(parts, lambda part: part[1].is_shown):
        found = _WORD.findall("".join(text for text, _ in run))
        words.update(found if is_shown else ((word,) for word in found))
    for link, run in groupby(parts, lambda part: part[1].link):
        words.update((link, word) for word in (_WORD.findall("".join(text for text, _ in run)) if link else ()))
    return words


def _mark(name: str, key: str | None, place: _Surroundings) -> str:
    """A word that stands for a picture, or for a control together with where it is sent."""
    if name != "img" and name not in CONTROLS:
        return "\n"
    return "\n" + "_".join(_WORD.findall(f"{name} {key} {place.form if name in CONTROLS else ''}")) + "\n"


def _as_written(page: WrittenPage) -> _Content:
    places: dict[WrittenNode | None, _Surroundings] = {page.root: _Surroundings()}
    end, stops = 0, set()
    for node in page.nodes:
        place = places.get(node.parent, places[page.root])
        if node.start > end or end in stops:
            yield " ", place
        end = node.end
        if node.kind == "text":  # a fix may be meant to change a reference
            text = page.text[node.start : node.end]
            yield _WITH_A_REFERENCE.sub(" ", text) if "&" in text else text, place
        elif node.kind == "start":
            places[node] = place.inside(node.name, node.value("href"), node.value("action"))
            if node.name in _BREAKS_WORDS:
                stops.add(node.stop)
                yield _mark(node.name, node.value("name") or node.value("src"), place), place
        elif node.name in _BREAKS_WORDS or node.kind == "code":
            yield "\n", place


def _as_built(root: Node) -> _Content:
    around: list[tuple[str, _Surroundings]] = []
    for node, depth in root._everything():
        while len(around) > depth:
            name, place = around.pop()
            if name in _BREAKS_WORDS:
                yield "\n", place
        place = around[-1][1] if around else _Surroundings()
        if isinstance(node, Element):
            name, values = node._name, node._attributes
            around.append((name, place.inside(name, values.get("href"), values.get("action"))))
            if name in _BREAKS_WORDS:
                yield _mark(name, values.get("name") or values.get("src"), place), place
        elif node.node_name in ("#text", "#data"):
            yield node.node_value, place
