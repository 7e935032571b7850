"""Reasons why an element is in the tree, but not where the source seems to put it."""

from collections.abc import Callable, Iterator
from functools import cached_property

from jsoup_nb.css import escape_tag_name
from jsoup_nb.dom.node import Node
from jsoup_nb.explain.provenance.history import History
from jsoup_nb.explain.provenance.story import Story, listed
from jsoup_nb.explain.provenance.wording import capitalised
from jsoup_nb.explain.selectors.case import Case, Cause, code, described, places_of
from jsoup_nb.explain.selectors.funnel import backward, onward
from jsoup_nb.parser.drafts import Part
from jsoup_nb.parser.tree.categories import MAY_STAY_OPEN, OPTIONAL_END_IN_TEMPLATE
from jsoup_nb.tracing.changes import NONE

_MADE_UP = ("implied", "reopened", "cloned")
_MOST_TARGETS = 2000
_MOST_ANCESTORS = 200


def _lineage(node: Node | None) -> Iterator[Node]:
    for _ in range(_MOST_ANCESTORS):
        if node is None or node._is_root:
            return
        yield node
        node = node._parent


def in_the_way(case: Case, only_errors: bool = False) -> Cause | None:
    """An element that the parser made stands between the two sides of a `>` or a `+`."""
    found = [(target, between) for target in case.targets[:_MOST_TARGETS] if (between := _between(case, target))]
    if only_errors:  # valid markup implies elements too
        found = [(target, between) for target, between in found if between[0]._origin != "implied"]
    if not found:
        return None
    target, between = found[0]
    names = [escape_tag_name(node.node_name) for node in between]
    tags = listed([described(node) for node in between[:4]], len(between))
    message = f"{capitalised(tags)} {'is' if len(between) == 1 else 'are'} in the way of {described(target)}."
    if case.symbol == ">" and case.index:
        message = f"{capitalised(described(target))} is inside {tags}, so it is no child of {code(case.left_text)}."
    places = places_of([target], "the target", case.page)
    if case.page.parsed(between[0]) and case.page.history:
        story = Story(case.page.history, between[0]._number)
        message, places = f"{message} {' '.join(story.making())}", story.words.places
    if case.symbol == ">":
        links = [f" > {' > '.join(names)} > ", " "]
    elif between[0] is target.previous_element_sibling:
        links = [f" + {' + '.join(names)} + ", " ~ "]
    else:
        links = [f" {case.symbol} {' > '.join(names)} > "]
    alike = [node for node, others in found if others[0].node_name == between[0].node_name]
    return Cause("implied", message, places, list(map(case.joined_by, links)), alike)


def _between(case: Case, target: Node) -> list[Node]:
    if case.symbol == " ":
        return []
    wrappers: list[Node] = []
    for above in _lineage(target._parent):
        if above._origin not in _MADE_UP or (case.symbol == ">" and above in case.left):
            break
        wrappers.insert(0, above)
        if case.symbol != ">" and above.previous_element_sibling in case.left:
            return wrappers
    if case.symbol == ">":
        return wrappers if wrappers and wrappers[0]._parent in case.left else []
    before = target.previous_element_sibling
    is_gap = case.symbol == "+" and before is not None and before._origin in _MADE_UP
    return [before] if before and is_gap and before.previous_element_sibling in case.left else []


class Repairs:
    """Compares where each target is with where its tags were written."""

    def __init__(self, case: Case, history: History, only_errors: bool = False) -> None:
        """With `only_errors`, what valid markup also does, such as one <p> closing another, is passed over."""
        self.case, self.page, self.history, self.only_errors = case, case.page, history, only_errors

    def cause(self) -> Cause | None:
        checks: list[tuple[Callable[[Node], int | None], Callable[[Node, int], Cause]]] = [
            (self._moved, self._tell_moved),
            (self._closed_early, self._tell_closed_early),
            (self._left_open, self._tell_left_open),
        ]
        if not self.only_errors:
            checks.append((self._moved_out_of_its_table, self._tell_moved))
        targets = [node for node in self.case.targets if self.page.parsed(node)][:_MOST_TARGETS]
        for find, tell in checks:
            if found := [(target, culprit) for target in targets if (culprit := find(target)) is not None]:
                cause = tell(*found[0])
                cause.targets = [target for target, _ in found]
                cause.rewrites = self.case.ways_to(found[0][0])
                if len(found) > 1:
                    cause.message += f" The same goes for {len(found) - 1:,} more {code(self.case.compound.text)}."
                return cause
        return None

    @cached_property
    def _holders(self) -> set[int]:
        """The elements in which the combinator would have found the target."""
        case = self.case
        if case.symbol in "+~":
            nodes = backward(case.left, ">")
        else:
            nodes = case.left.union(onward(case.left, " ", None) if case.symbol == " " else ())
        return {node._number for node in nodes if node._is_element and self.page.parsed(node)}

    def _written_in(self, target: Node) -> list[Node]:
        """The target, and those of its ancestors that it can have gone along with."""
        lineage = [node for node in _lineage(target) if self.page.parsed(node)]
        if self.case.symbol == " " or not target._is_element:
            return lineage
        written = (at for at, node in enumerate(lineage) if at and node._origin not in _MADE_UP)
        return lineage[: next(written, None)]

    def _moved(self, target: Node) -> int | None:
        for node in self._written_in(target):
            for event in self.history.events(node._number) if node._number in self.history.moved else ():
                origin = event.origin
                # Whoever writes <table><tr></tr><div> does not know that the <div> is in a <tbody>.
                while origin > 0 and origin not in self._holders and self._is_made_up(origin):
                    origin = self.history.parents[origin]
                if origin != NONE and origin in self._holders:
                    return node._number
        return None

    def _moved_out_of_its_table(self, target: Node) -> int | None:
        """The query looks in a row or a cell, and the target was written in the same table, but in none."""
        for node in self._written_in(target):
            if node._number in self.history.moved and self.history.made[node._number].c in self._around_holders:
                return node._number
        return None

    @cached_property
    def _around_holders(self) -> set[int]:
        around = backward(self.case.left, " ")
        return {node._number for node in around if node.node_name == "table" and self.page.parsed(node)}

    def _is_made_up(self, number: int) -> bool:
        return self.history.log.nodes[number]._origin in _MADE_UP

    def _tell_moved(self, target: Node, number: int) -> Cause:
        story = Story(self.history, number)
        lead = f"{capitalised(story.words.node(number, 'moved'))} is not where it is written"
        if number != target._number:
            lead += f", and {story.words.node(target._number, 'went with it')} went with it"
        return Cause("moved", " ".join([f"{lead}.", *story.moves()]), story.words.places)

    @cached_property
    def _cut_short(self) -> tuple[dict[int, int], list[tuple[int, int, int]]]:
        """Holders by the offset of the token that closed them unasked; and the stretches up to late end tags."""
        history, log = self.history, self.history.log
        closers: dict[int, int] = {}
        stretches = []
        for number in sorted(self._holders & history.closed.keys()):
            step = history.closed[number]
            if number in history.late_end_tags:
                stretches.append((log.start[step], log.start[history.late_end_tags[number]], number))
            elif log.drafts[log.token[step]][0] in (Part.START_TAG, Part.CHARACTERS) and not self.only_errors:
                closers.setdefault(log.start[step], number)
        return closers, stretches[:_MOST_ANCESTORS]

    def _closed_early(self, target: Node) -> int | None:
        closers, stretches = self._cut_short
        if not closers and not stretches:
            return None
        lineage = self._written_in(target)
        ancestors = list(filter(self.page.parsed, _lineage(target)))
        for start, end, number in stretches:
            if not start <= target._start < end or any(node._number == number for node in ancestors):
                continue
            if self.case.symbol == " " or not target._is_element or self._is_outermost(lineage[-1], start):
                return number
        for node in lineage:
            if node._origin not in _MADE_UP and node._start in closers:
                number = closers[node._start]
                # In <li>a<li>b nobody means the second to be in the first, unless the query asks for just that.
                holder = self.page.by_number.get(number)
                if holder in self.case.left and (node is target or node.node_name != holder.node_name):
                    return number
        return None

    def _is_outermost(self, node: Node, start: int) -> bool:
        """Would it have been a child of the element that was closed at `start`, and not a deeper descendant?"""
        parent = node._parent
        return parent is None or parent._origin in _MADE_UP or parent._start < start

    def _tell_closed_early(self, target: Node, number: int) -> Cause:
        history, words = self.history, self.page.wording()
        step, holder = history.closed[number], words.node(number, "closed early")
        closer = capitalised(words.token(step, "closed it"))
        is_closer = history.log.start[step] == target._start
        outside = "it" if is_closer else words.node(target._number, "left outside")
        sentences = [f"{closer} closed {holder}, so {outside} comes after that element and not inside it."]
        if not words.is_end_tag(step):
            sentences.append(words.rule(step))
        if number in history.late_end_tags:
            late = words.token(history.late_end_tags[number], "comes too late")
            sentences.append(f"{late} seems meant for the {words.name(number)}, but comes too late.")
        inner = (at for at in history.dropped if history.log.nodes[number]._start < at < history.log.start[step])
        for at in inner if history.closed_itself(number) else ():
            if str(history.token(history.dropped[at])) == words.name(number):
                tag = words.token(history.dropped[at], "dropped")
                sentences.append(f"The first end tag was written for {tag}, which the parser dropped.")
                break
        return Cause("closed-early", " ".join(sentences), words.places)

    def _left_open(self, target: Node) -> int | None:
        """The target is too deep, and only elements that lack an end tag, or end with `/>`, make it so."""
        case = self.case
        if case.symbol == " ":
            return None
        around: list[Node] = []
        for above in _lineage(target._parent):
            if case.symbol == ">" and above in case.left:
                break
            around.append(above)
            if above in case.left:
                break
        else:
            return None
        if not all(map(self.page.parsed, around)):
            return None
        written = [node for node in around if node._origin not in _MADE_UP]
        suspects = list(map(self._lacking_end_tag, written))
        return suspects[0] if suspects and None not in suspects else None

    def _lacking_end_tag(self, element: Node) -> int | None:
        """An element that lacks its end tag takes that of the next one out with its name, and so on outwards."""
        history = self.history
        if element._number not in history.closed:
            return None
        if history.has_slash(element._number):
            return element._number
        for node in _lineage(element):
            if node.node_name != element.node_name or not self.page.parsed(node):
                break
            if not history.closed_itself(node._number):
                is_optional = node.node_name in OPTIONAL_END_IN_TEMPLATE | MAY_STAY_OPEN and not node._xml
                return None if is_optional else element._number
            if not self._ends_further_left(node):
                break
        return None

    def _ends_further_left(self, element: Node) -> bool:
        position = self.history.source.position
        end = self.history.log.start[self.history.closed[element._number]]
        return position(end).column < position(element._start).column

    def _tell_left_open(self, target: Node, number: int) -> Cause:
        history, words = self.history, self.page.wording()
        holder, inner = words.node(number, "left open"), words.node(target._number, "ends up inside it")
        closer = words.token(history.closed[number], "closed it")
        if history.has_slash(number):
            reason = (
                "The / in its start tag closes nothing: only void, SVG and MathML elements can close themselves."
            )
        elif history.closed_itself(number):
            reason = "It seems to lack an end tag, and to have taken that of an element around it."
        else:
            reason = "It has no end tag, or an element inside it lacks one and took this one's."
        message = f"{capitalised(inner)} is inside {holder}, which stays open until {closer}. {reason}"
        return Cause("left-open", message, words.places)


def repaired(case: Case, only_errors: bool = False) -> Cause | None:
    history = case.page.history if case.targets else None
    return Repairs(case, history, only_errors).cause() if history else None
