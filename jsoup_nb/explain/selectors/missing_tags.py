"""Reasons why something that is in the source is not in the tree: dropped or swallowed."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cache, cached_property, partial
from html import unescape
from itertools import islice
from typing import NamedTuple

from jsoup_nb.css import syntax
from jsoup_nb.dom.building import new_element
from jsoup_nb.dom.element import Element
from jsoup_nb.dom.node import Node
from jsoup_nb.dom.parsing import Parser, tokenize
from jsoup_nb.explain.facts.overruns import overrun_of
from jsoup_nb.explain.facts.record import ParseRecord
from jsoup_nb.explain.provenance.history import History
from jsoup_nb.explain.provenance.wording import Wording
from jsoup_nb.explain.selectors.funnel import backward, onward
from jsoup_nb.explain.selectors.miss import Miss, MissReason, naming_parts
from jsoup_nb.explain.selectors.swallowed import tell_swallowed
from jsoup_nb.explain.selectors.wording import code
from jsoup_nb.parser.tag_parts import ANY_TAG
from jsoup_nb.parser.tokens import StartTag
from jsoup_nb.strings import excerpt

_LOOKS_LIKE_A_TAG = re.compile(r"<([^\W\d][^\s<>/]{0,200})[^<>]{0,4000}>?")
_MOST_CONTENT = 5000
_MOST_READ = 2000
_MOST_KEPT = 200


class MissingTag(NamedTuple):
    """Something in the source that looks like a start tag which would match, but is no element of the tree."""

    start: int
    end: int
    name: str


def _missing_tags(miss: Miss) -> Iterator[MissingTag]:
    tree, parts = miss.tree, naming_parts(miss.compound)
    needles = [needle.lower() for part in parts if (needle := getattr(part, "name", None))]
    if tree.job is None or not needles:
        return
    name = parts[0].name if isinstance(parts[0], syntax.TypeSelector) else None
    made = {node._start for node in tree.by_number.values() if node._is_element}
    suspects = (
        tag
        for tag in _LOOKS_LIKE_A_TAG.finditer(tree.job.source.stream)
        if tag.start() not in made
        and (name is None or tag[1].lower().endswith(name.lower()))
        and all(needle in tag[0].lower() for needle in needles)
    )
    for tag in islice(suspects, _MOST_READ):
        element = _element_from(tag[0].replace("\\", "").removesuffix(">") + ">", tree.job.xml)  # as in a script
        if element and tree.passing([element], parts) and _leads_to_the_texts(miss, tag):
            yield MissingTag(*tag.span(), element._name)


def _leads_to_the_texts(miss: Miss, tag: re.Match[str]) -> bool:
    """Is all that the compound's `:contains` ask for written between the tag and the next end tag of its name?"""
    texts = [part.text for part in miss.compound.parts if isinstance(part, syntax.TextPseudo)]
    following = tag.string[tag.end() : tag.end() + _MOST_CONTENT].lower().partition(f"</{tag[1].lower()}")[0]
    content = " ".join(unescape(ANY_TAG.sub("", following)).split()) if texts else ""
    return all(" ".join(text.lower().split()) in content for text in texts)


def _element_from(tag: str, xml: bool) -> Element | None:
    if xml:
        return Parser.xml().parse_fragment(tag).first_element_child
    for token in tokenize(tag)[:1]:
        if isinstance(token, StartTag):
            return new_element(token.name, token.attributes)
    return None


class MissingTags:
    """Finds the missing tag that a compound most likely asks for."""

    def __init__(self, miss: Miss) -> None:
        self.miss, self.tree = miss, miss.tree

    @cached_property
    def _reach(self) -> set[Node]:
        """The elements in which a missing tag is to the point."""
        near = self.miss.left | (backward(self.miss.left, ">") if self.miss.symbol in "+~" else set())
        return near.union(onward(near, " ", None))

    @cached_property
    def _elements(self) -> list[Node]:
        return sorted(filter(self.tree.parsed, self.tree.all_elements), key=lambda node: node._start)

    def _is_near(self, record: ParseRecord, start: int) -> bool:
        """`start` is that of the tag, or of the token that swallowed it."""
        host = self.tree.by_number.get(record.host(start)._number)
        if host in self._reach:
            return True
        if host is not None and host._parent is not None and host._parent.node_name == "head":
            # What runs on from the head swallows the <body> tag too, and another body is implied.
            return any(node.node_name == "body" and node._origin == "implied" for node in self.miss.left)
        at = bisect_right(self._elements, start, key=lambda node: node._start) - 1
        return at >= 0 and self._elements[at]._start == start and self._elements[at] in self._reach

    def reason(self, only_errors: bool = False) -> MissReason | None:
        """With `only_errors`, markup that is in a comment or a script on purpose is passed over."""
        tags = list(islice(_missing_tags(self.miss), _MOST_KEPT))
        history = self.tree.history if tags else None
        if history is None:
            return None
        record = history.record
        overrun = cache(partial(overrun_of, record))  # one long script can hold all the tags
        ranked = []
        for tag in tags:
            swallowing = record.swallowing(tag.start)
            is_mistake = bool(overrun(swallowing)) if swallowing else tag.start in history.dropped
            is_near = self._is_near(record, swallowing.start if swallowing else tag.start)
            # What is swallowed may include the start tag of the very element that it was to be in.
            if (is_near or not (self.miss.targets or only_errors)) and (is_mistake or not only_errors):
                ranked.append((not is_near, not is_mistake, tag))
        if not ranked:
            return None
        *best, tag = min(ranked)
        words, swallowing = self.tree.wording(), record.swallowing(tag.start)
        label = "not read as a tag" if swallowing else "no element"
        subject = f"The <{excerpt(tag.name)}> at {words.point(tag.start, tag.end, label)}"
        if swallowing:
            kind, message = "swallowed", tell_swallowed(words, subject, tag.start, swallowing)
        else:
            kind, message = self._tell_dropped(history, words, subject, tag.start)
        if others := sum(list(each[:2]) == best for each in ranked) - 1:
            count = f"{'At least ' * (len(tags) == _MOST_KEPT)}{others:,} more"
            message += f" {count} such {'tag' if others == 1 else 'tags'} made no element either."
        return MissReason(kind, message, words.places)

    def _tell_dropped(self, history: History, words: Wording, subject: str, start: int) -> tuple[str, str]:
        if start not in history.dropped:
            return "removed", f"{subject} is in the source, but was taken out of this tree, or is outside it."
        told = f"{subject} was dropped. {words.rule(history.dropped[start])}"
        host = self.tree.by_number.get(history.record.host(start)._number)
        if isinstance(host, Element) and not host._is_root and host.content is None:
            told += f" What follows the tag went into {code(host.css_selector)}."
        return "dropped", told
