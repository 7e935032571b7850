"""Reasons why an element is in the tree, but not where the source seems to put it."""

from collections.abc import Callable, Iterator
from functools import cached_property

from jsoup_nb.css import escape_tag_name
from jsoup_nb.dom.node import Node
from jsoup_nb.explain.facts.closing import ClosedBy
from jsoup_nb.explain.provenance.history import History
from jsoup_nb.explain.provenance.story import SLASH_RULE, Story
from jsoup_nb.explain.selectors.funnel import backward, onward
from jsoup_nb.explain.selectors.miss import Miss, MissReason
from jsoup_nb.explain.selectors.wording import code, described, places_of
from jsoup_nb.parser.tokens import EndTag
from jsoup_nb.parser.tree.categories import MAY_STAY_OPEN
from jsoup_nb.strings import capitalised, listed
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


def in_the_way(miss: Miss, only_errors: bool = False) -> MissReason | None:
    """An element that the parser made stands between the two sides of a `>` or a `+`."""
    found = [(target, between) for target in miss.targets[:_MOST_TARGETS] if (between := _between(miss, target))]
    if only_errors:  # valid markup implies elements too
        found = [(target, between) for target, between in found if between[0]._origin != "implied"]
    if not found:
        return None
    target, between = found[0]
    names = [escape_tag_name(node.node_name) for node in between]
    tags = listed([described(node) for node in between[:4]], len(between))
    message = f"{capitalised(tags)} {'is' if len(between) == 1 else 'are'} in the way of {described(target)}."
    if miss.symbol == ">" and miss.index:
        message = f"{capitalised(described(target))} is inside {tags}, so it is no child of {code(miss.left_text)}."
    places = places_of([target], "the target", miss.tree)
    if miss.tree.parsed(between[0]) and miss.tree.history:
        story = Story(miss.tree.history, between[0]._number)
        message, places = f"{message} {' '.join(story.making().sentences())}", story.words.places
    if miss.symbol == ">":
        links = [f" > {' > '.join(names)} > ", " "]
    elif between[0] is target.previous_element_sibling:
        links = [f" + {' + '.join(names)} + ", " ~ "]
    else:
        links = [f" {miss.symbol} {' > '.join(names)} > "]
    alike = [node for node, others in found if others[0].node_name == between[0].node_name]
    return MissReason("implied", message, places, list(map(miss.joined_by, links)), alike)


def _between(miss: Miss, target: Node) -> list[Node]:
    if miss.symbol == " ":
        return []
    wrappers: list[Node] = []
    for above in _lineage(target._parent):
        if above._origin not in _MADE_UP or (miss.symbol == ">" and above in miss.left):
            break
        wrappers.insert(0, above)
        if miss.symbol != ">" and above.previous_element_sibling in miss.left:
            return wrappers
    if miss.symbol == ">":
        return wrappers if wrappers and wrappers[0]._parent in miss.left else []
    before = target.previous_element_sibling
    is_gap = miss.symbol == "+" and before is not None and before._origin in _MADE_UP
    return [before] if before and is_gap and before.previous_element_sibling in miss.left else []


class MisplacedTargets:
    """Compares where each target is with where its tags were written."""

    def __init__(self, miss: Miss, history: History, only_errors: bool = False) -> None:
        """With `only_errors`, what valid markup also does, such as one <p> closing another, is passed over."""
        self.miss, self.tree, self.history, self.only_errors = miss, miss.tree, history, only_errors

    def reason(self) -> MissReason | None:
        checks: list[tuple[Callable[[Node], int | None], Callable[[Node, int], MissReason]]] = [
            (self._moved, self._tell_moved),
            (self._closed_early, self._tell_closed_early),
            (self._left_open, self._tell_left_open),
        ]
        if not self.only_errors:
            checks.append((self._moved_out_of_its_table, self._tell_moved))
        targets = [node for node in self.miss.targets if self.tree.parsed(node)][:_MOST_TARGETS]
        for find, tell in checks:
            if found := [(target, culprit) for target in targets if (culprit := find(target)) is not None]:
                reason = tell(*found[0])
                reason.targets = [target for target, _ in found]
                reason.rewrites = self.miss.ways_to(found[0][0])
                if len(found) > 1:
                    reason.message += f" The same goes for {len(found) - 1:,} more {code(self.miss.compound.text)}."
                return reason
        return None

    @cached_property
    def _holders(self) -> set[int]:
        """The elements in which the combinator would have found the target."""
        miss = self.miss
        if miss.symbol in "+~":
            nodes = backward(miss.left, ">")
        else:
            nodes = miss.left.union(onward(miss.left, " ", None) if miss.symbol == " " else ())
        return {node._number for node in nodes if node._is_element and self.tree.parsed(node)}

    def _written_in(self, target: Node) -> list[Node]:
        """The target, and those of its ancestors that it can have gone along with."""
        lineage = [node for node in _lineage(target) if self.tree.parsed(node)]
        if self.miss.symbol == " " or not target._is_element:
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
        around = backward(self.miss.left, " ")
        return {node._number for node in around if node.node_name == "table" and self.tree.parsed(node)}

    def _is_made_up(self, number: int) -> bool:
        return self.history.log.nodes[number]._origin in _MADE_UP

    def _tell_moved(self, target: Node, number: int) -> MissReason:
        story = Story(self.history, number)
        lead = f"{capitalised(story.words.node(number, 'moved'))} is not where it is written"
        if number != target._number:
            lead += f", and {story.words.node(target._number, 'went with it')} went with it"
        return MissReason("moved", " ".join([f"{lead}.", *story.moves()]), story.words.places)

    @cached_property
    def _cut_short(self) -> tuple[dict[int, int], list[tuple[int, int, int]]]:
        """Holders by the offset of the token that closed them unasked; and the stretches up to late end tags."""
        history, log = self.history, self.history.log
        closers: dict[int, int] = {}
        stretches = []
        for closing in filter(None, map(history.closing, sorted(self._holders))):
            number, start = closing.element._number, closing.token._start
            if number in history.late_end_tags:
                stretches.append((start, log.start[history.late_end_tags[number]], number))
            elif closing.by is ClosedBy.CONTENT and not self.only_errors:
                closers.setdefault(start, number)
        return closers, stretches[:_MOST_ANCESTORS]

    def _closed_early(self, target: Node) -> int | None:
        closers, stretches = self._cut_short
        if not closers and not stretches:
            return None
        lineage = self._written_in(target)
        ancestors = list(filter(self.tree.parsed, _lineage(target)))
        for start, end, number in stretches:
            if not start <= target._start < end or any(node._number == number for node in ancestors):
                continue
            if self.miss.symbol == " " or not target._is_element or self._is_outermost(lineage[-1], start):
                return number
        for node in lineage:
            if node._origin not in _MADE_UP and node._start in closers:
                number = closers[node._start]
                # In <li>a<li>b nobody means the second to be in the first, unless the query asks for just that.
                holder = self.tree.by_number.get(number)
                if holder in self.miss.left and (node is target or node.node_name != holder.node_name):
                    return number
        return None

    def _is_outermost(self, node: Node, start: int) -> bool:
        """Would it have been a child of the element that was closed at `start`, and not a deeper descendant?"""
        parent = node._parent
        return parent is None or parent._origin in _MADE_UP or parent._start < start

    def _tell_closed_early(self, target: Node, number: int) -> MissReason:
        history, words = self.history, self.tree.wording()
        closing, holder = history.closing(number), words.node(number, "closed early")
        assert closing is not None
        closer = capitalised(words.token(closing.token, "closed it"))
        is_closer = closing.token._start == target._start
        outside = "it" if is_closer else words.node(target._number, "left outside")
        sentences = [f"{closer} closed {holder}, so {outside} comes after that element and not inside it."]
        if not isinstance(closing.token, EndTag):
            sentences.append(words.rule(history.closing_steps[number]))
        if number in history.late_end_tags:
            late = words.token_of(history.late_end_tags[number], "comes too late")
            sentences.append(f"{late} seems meant for the {words.name(number)}, but comes too late.")
        inner = (at for at in history.dropped if closing.element._start < at < closing.token._start)
        for at in inner if closing.by is ClosedBy.OWN_END_TAG else ():
            if getattr(history.token(history.dropped[at]), "name", "") == closing.element.node_name:
                tag = words.token_of(history.dropped[at], "dropped")
                sentences.append(f"The first end tag was written for {tag}, which the parser dropped.")
                break
        return MissReason("closed-early", " ".join(sentences), words.places)

    def _left_open(self, target: Node) -> int | None:
        """The target is too deep, and only elements that lack an end tag, or end with `/>`, make it so."""
        miss = self.miss
        if miss.symbol == " ":
            return None
        around: list[Node] = []
        for above in _lineage(target._parent):
            if miss.symbol == ">" and above in miss.left:
                break
            around.append(above)
            if above in miss.left:
                break
        else:
            return None
        if not all(map(self.tree.parsed, around)):
            return None
        written = [node for node in around if node._origin not in _MADE_UP]
        suspects = list(map(self._lacking_end_tag, written))
        return suspects[0] if suspects and None not in suspects else None

    def _lacking_end_tag(self, element: Node) -> int | None:
        """An element that lacks its end tag takes that of the next one out with its name, and so on outwards."""
        position = self.history.source.position
        for node in _lineage(element):
            is_alike = node.node_name == element.node_name and self.tree.parsed(node)
            if not is_alike or (closing := self.history.closing(node._number)) is None:
                break
            if node is element and closing.slash_was_ignored:
                return element._number
            if closing.by is not ClosedBy.OWN_END_TAG:
                is_optional = closing.end_tag_is_optional or (node.node_name in MAY_STAY_OPEN and not node._xml)
                return None if is_optional else element._number
            if position(closing.token._start).column >= position(node._start).column:
                break
        return None

    def _tell_left_open(self, target: Node, number: int) -> MissReason:
        closing, words = self.history.closing(number), self.tree.wording()
        assert closing is not None
        holder, inner = words.node(number, "left open"), words.node(target._number, "ends up inside it")
        closer = words.token(closing.token, "closed it")
        if closing.slash_was_ignored:
            reason = f"The / in its start tag closes nothing: {SLASH_RULE}."
        elif closing.by is ClosedBy.OWN_END_TAG:
            reason = "It seems to lack an end tag, and to have taken that of an element around it."
        else:
            reason = "It has no end tag, or an element inside it lacks one and took this one's."
        message = f"{capitalised(inner)} is inside {holder}, which stays open until {closer}. {reason}"
        return MissReason("left-open", message, words.places)


def repaired(miss: Miss, only_errors: bool = False) -> MissReason | None:
    history = miss.tree.history if miss.targets else None
    return MisplacedTargets(miss, history, only_errors).reason() if history else None
