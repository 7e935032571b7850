"""Reasons why something that is in the source is not in the tree: dropped, swallowed, or in a template."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from html import unescape
from itertools import islice
from typing import NamedTuple

from jsoup_nb.css import syntax
from jsoup_nb.dom.element import Element
from jsoup_nb.dom.node import Node
from jsoup_nb.dom.parsing import Parser, tokenize
from jsoup_nb.explain.provenance.history import History
from jsoup_nb.explain.provenance.wording import Wording, capitalised
from jsoup_nb.explain.selectors.case import Case, Cause, Page, code, described, naming_parts, places_of
from jsoup_nb.explain.selectors.funnel import backward, onward
from jsoup_nb.parser.drafts import Part
from jsoup_nb.parser.tokens import EndOfFile, StartTag
from jsoup_nb.strings import excerpt
from jsoup_nb.tracing.catalogue import STATE_NAMES

_LOOKS_LIKE_A_TAG = re.compile(r"<([^\W\d][^\s<>/]{0,200})[^<>]{0,4000}>?")
_ANY_TAG = re.compile(r"<[^<>]*>")
_MOST_CONTENT = 5000
_MOST_READ = 2000
_MOST_KEPT = 200


class Cover(NamedTuple):
    """The token in which some stretch of the source was read."""

    kind: Part
    start: int
    end: int
    step: int  # the one that emitted it
    host: int  # the element that was open


def cover_of(history: History, offset: int) -> Cover:
    log, index = history.log, history.token_index(offset)
    starts = log.draft_start
    if history.errors_between(len(history.source.stream), len(history.source.stream) + 1):
        # A tag that the input ends in is never emitted, and its draft is the last but for that of the end.
        unfinished = len(starts) - 2
        if unfinished >= 0 and unfinished not in history.token_drafts[-2:] and starts[unfinished] <= offset:
            return Cover(
                Part.END_OF_FILE, starts[unfinished], len(history.source.stream), 0, history.token_hosts[-1]
            )
    index = max(index, 0)
    draft, following = history.token_drafts[index], min(index + 1, len(history.token_drafts) - 1)
    kind = log.drafts[draft][0]
    assert isinstance(kind, Part)
    end = starts[history.token_drafts[following]]
    return Cover(kind, starts[draft], end, history.token_steps[index], history.token_hosts[index])


class Swallower:
    """Says what read a stretch of the source as something else, and whether that looks like a mistake."""

    def __init__(self, page: Page, history: History) -> None:
        self.page, self.history, self.stream = page, history, history.source.stream
        self._broken: dict[tuple[Part, int], bool] = {}

    def is_mistake(self, cover: Cover) -> bool:
        key = cover.kind, cover.host if cover.kind is Part.CHARACTERS else cover.start
        if key not in self._broken:
            if cover.kind is Part.CHARACTERS:
                self._broken[key] = bool(self._why_unclosed(cover.host))
            else:
                # The end of the input counts as inside a comment that reaches it.
                errors = self.history.errors_between(cover.start + 1, cover.end + (cover.end == len(self.stream)))
                self._broken[key] = any(error.code != "eof-in-element" for error in errors)
        return self._broken[key]

    def tell(self, words: Wording, subject: str, offset: int, cover: Cover) -> str:
        match cover.kind:
            case Part.CHARACTERS:
                return self._in_text(words, subject, cover.host)
            case Part.START_TAG | Part.END_TAG:
                return self._in_tag(words, subject, offset, cover)
            case Part.END_OF_FILE:
                where = words.point(cover.start, cover.end, "never ends")
                return (
                    f"{subject} was lost with the tag at {where}, which lacks a closing quote or > and never ends."
                )
            case Part.COMMENT:
                told = f"{subject} is inside the comment at {words.point(cover.start, cover.end, 'a comment')}"
                codes = [error.code for error in self.history.errors_between(cover.start, cover.end + 1)]
                if "eof-in-comment" in codes:
                    return f"{told}, which has no --> and so runs to the end of the input."
                if "nested-comment" in codes:
                    return f"{told}, which has no --> of its own and runs to that of a later comment."
                return f"{told}."
        what = {Part.CDATA: "CDATA section", Part.DOCTYPE: "doctype"}.get(cover.kind, "processing instruction")
        return f"{subject} is inside the {what} at {words.point(cover.start, cover.end, 'holds it')}."

    def _in_text(self, words: Wording, subject: str, host: int) -> str:
        told = f"{subject} was read as text, inside {words.node(host, 'holds only text')}."
        if self.history.log.nodes[host].node_name == "noscript" and self.history.log.job.scripting:
            return f"{told} With scripting=True a <noscript> holds only text; parse without it to get elements."
        return f"{told} {self._why_unclosed(host)}".rstrip()

    def _why_unclosed(self, host: int) -> str:
        history = self.history
        element = history.log.nodes[host]
        if host not in history.closed or element._start < 0 or history.log.job.xml:
            return ""
        name, closer = excerpt(element.node_name), history.token(history.closed[host])
        until = (
            "the end of the input" if isinstance(closer, EndOfFile) else f"{closer} at {closer.source_range.start}"
        )
        if history.has_slash(host):
            return f"The / in that tag closes nothing, so all is text up to {until}."
        if isinstance(closer, EndOfFile) and name != "plaintext":
            return f"It has no </{name}>, so all is text up to {until}."
        another = re.compile(rf"\n[ \t]*<{re.escape(element.node_name)}[\s>]", re.IGNORECASE)
        if another.search(self.stream, element._end, closer._start):
            return f"It has no </{name}> of its own, so all is text up to {until}."
        return ""

    def _in_tag(self, words: Wording, subject: str, offset: int, cover: Cover) -> str:
        log = self.history.log
        name = _LOOKS_LIKE_A_TAG.match(
            self.stream[cover.start : cover.start + 200].replace("/", "", cover.kind is Part.END_TAG)
        )
        shown = f"<{'/' * (cover.kind is Part.END_TAG)}{excerpt(name[1] if name else '')}>"
        tag = f"the {shown} tag at {words.point(cover.start, min(cover.end, offset), 'runs on')}"
        step = cover.step
        while step and log.start[step] > offset:
            step -= 1
        if "-quoted)" not in STATE_NAMES[log.state[step]]:
            cause = "That tag lacks its >, or its < was meant as text and should be &lt;."
            if any("quot" in error.message for error in self.history.errors_between(cover.start, offset)):
                cause = "A quote or the > is missing from that tag."
            return f"{subject} was read as attributes of {tag}. {cause}"
        cause = " Its closing quote seems to be missing." * self.is_mistake(cover)
        return f"{subject} was read as part of an attribute value in {tag}.{cause}"


class Ghost(NamedTuple):
    """Something in the source that looks like a start tag which would match, but is no element of the tree."""

    start: int
    end: int
    name: str


def _needles(parts: list[syntax.Simple]) -> list[str]:
    return [name.lower() for part in parts if (name := getattr(part, "name", None))]


def _ghosts(case: Case) -> Iterator[Ghost]:
    page, parts = case.page, naming_parts(case.compound)
    needles = _needles(parts)
    if page.job is None or not needles:
        return
    name = parts[0].name if isinstance(parts[0], syntax.TypeSelector) else None
    made = {node._start for node in page.by_number.values() if node._is_element}
    suspects = (
        tag
        for tag in _LOOKS_LIKE_A_TAG.finditer(page.job.source.stream)
        if tag.start() not in made
        and (name is None or tag[1].lower().endswith(name.lower()))
        and all(needle in tag[0].lower() for needle in needles)
    )
    for tag in islice(suspects, _MOST_READ):
        element = _element_from(tag[0].replace("\\", "").removesuffix(">") + ">", page.job.xml)  # as in a script
        if element and page.passing([element], parts) and _leads_to_the_texts(case, tag):
            yield Ghost(*tag.span(), element._name)


def _leads_to_the_texts(case: Case, tag: re.Match[str]) -> bool:
    """Is all that the compound's `:contains` ask for written between the tag and the next end tag of its name?"""
    following = tag.string[tag.end() : tag.end() + _MOST_CONTENT].lower().partition(f"</{tag[1].lower()}")[0]
    content = " ".join(unescape(_ANY_TAG.sub("", following)).split()) if _texts(case) else ""
    return all(" ".join(text.lower().split()) in content for text in _texts(case))


def _texts(case: Case) -> list[str]:
    return [part.text for part in case.compound.parts if isinstance(part, syntax.TextPseudo)]


def _element_from(tag: str, xml: bool) -> Element | None:
    if xml:
        return Parser.xml().parse_fragment(tag).first_element_child
    for token in tokenize(tag)[:1]:
        if isinstance(token, StartTag):
            element = Element._blank()
            element._name, element._attributes = token.name, token.attributes
            return element
    return None


class Losses:
    def __init__(self, case: Case) -> None:
        self.case, self.page = case, case.page

    @cached_property
    def _reach(self) -> set[Node]:
        """The elements in which a loss is to the point."""
        near = self.case.left | (backward(self.case.left, ">") if self.case.symbol in "+~" else set())
        return near.union(onward(near, " ", None))

    @cached_property
    def _elements(self) -> list[Node]:
        return sorted(filter(self.page.parsed, self.page.all_elements), key=lambda node: node._start)

    def _is_near(self, cover: Cover) -> bool:
        host = self.page.by_number.get(cover.host)
        if host in self._reach:
            return True
        if host is not None and host._parent is not None and host._parent.node_name == "head":
            # What runs on from the head swallows the <body> tag too, and another body is implied.
            return any(node.node_name == "body" and node._origin == "implied" for node in self.case.left)
        at = bisect_right(self._elements, cover.start, key=lambda node: node._start) - 1
        return at >= 0 and self._elements[at]._start == cover.start and self._elements[at] in self._reach

    def cause(self, only_errors: bool = False) -> Cause | None:
        """With `only_errors`, markup that is in a comment or a script on purpose is passed over."""
        ghosts = list(islice(_ghosts(self.case), _MOST_KEPT))
        history = self.page.history if ghosts else None
        if history is None:
            return None
        swallower = Swallower(self.page, history)
        ranked = []
        for ghost in ghosts:
            cover = cover_of(history, ghost.start)
            is_tag = cover.kind is Part.START_TAG and cover.start == ghost.start
            is_mistake = ghost.start in history.dropped if is_tag else swallower.is_mistake(cover)
            is_near = self._is_near(cover)
            # What is swallowed may include the start tag of the very element that it was to be in.
            if (is_near or not (self.case.targets or only_errors)) and (is_mistake or not only_errors):
                ranked.append((not is_near, not is_mistake, ghost, cover, is_tag))
        if not ranked:
            return None
        *best, ghost, cover, is_tag = min(ranked)
        words = self.page.wording()
        label = "no element" if is_tag else "not read as a tag"
        subject = f"The <{excerpt(ghost.name)}> at {words.point(ghost.start, ghost.end, label)}"
        if is_tag:
            kind, message = self._tell_dropped(history, words, subject, cover)
        else:
            kind, message = "swallowed", swallower.tell(words, subject, ghost.start, cover)
        if others := sum(list(each[:2]) == best for each in ranked) - 1:
            count = f"{'At least ' * (len(ghosts) == _MOST_KEPT)}{others:,} more"
            message += f" {count} such {'tag' if others == 1 else 'tags'} made no element either."
        return Cause(kind, message, words.places)

    def _tell_dropped(self, history: History, words: Wording, subject: str, cover: Cover) -> tuple[str, str]:
        if cover.start not in history.dropped:
            return "removed", f"{subject} is in the source, but was taken out of this tree, or is outside it."
        told = f"{subject} was dropped. {words.rule(history.dropped[cover.start])}"
        host = self.page.by_number.get(cover.host)
        if isinstance(host, Element) and not host._is_root and host._content is None:
            told += f" What follows the tag went into {code(host.css_selector)}."
        return "dropped", told


def in_template(case: Case) -> Cause | None:
    page, parts = case.page, case.compound.parts
    templates = [node for node in case.left.union(onward(case.left, " ", None)) if node._content is not None]
    for template in sorted(templates, key=lambda node: node._start):
        assert template._content is not None
        inside = (node for node, _ in template._content._everything() if node._is_element and not node._is_root)
        for target in page.passing(inside, parts)[:1]:
            holder = target.root._above or template
            message = (
                f"{capitalised(described(target))} is in the content of {described(holder)}, which selectors do "
                f"not enter. Select the template, then use {code(f'.content.select({case.compound.text!r})')}."
            )
            places = places_of([holder], "the template", page) + places_of([target], "in its content", page)
            return Cause("template", message, places)
    return None
