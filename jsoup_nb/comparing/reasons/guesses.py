"""Chooses the step that explains a difference: the one at which the parser did what the guess did not expect."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Protocol

from jsoup_nb.comparing.differences.changes import Change, Difference
from jsoup_nb.comparing.reasons.misreadings import Misreadings
from jsoup_nb.dom.element import Element
from jsoup_nb.dom.node import Node
from jsoup_nb.explain.provenance.history import History
from jsoup_nb.explain.steps import ExplainedStep, StepExplainer
from jsoup_nb.strings import capitalised, common_length, excerpt, squeezed
from jsoup_nb.tracing.changes import NONE

_MOST_CANDIDATES = 20  # nodes that are examined, as each costs a search of the source or the trace
_IN_FULL = "So this tree must be written in full, from <html> down."


class GuessAndParse(Protocol):
    needs_skeleton: bool  # the guess leaves out a head that is not empty

    @property
    def guess(self) -> Node: ...

    @property
    def originals(self) -> dict[Node, Node]:
        """For each node of the right tree, the one that the parse made."""


class GuessExplainer:
    """Guessed nodes are nodes, and real ones are numbers."""

    def __init__(self, history: History, trees: GuessAndParse, difference: Difference) -> None:
        self.history, self.trees, self.steps = history, trees, StepExplainer(history)
        self.nodes, self.words = history.log.nodes, self.steps.words
        left, right = difference._a, difference._b
        self.partners = {
            node: trees.originals[right.nodes[j]]._number
            for node, j in zip(left.nodes, left.partners, strict=True)
            if j > 0
        }
        self.guessed = {number: node for node, number in self.partners.items()}
        self.real = {node._number: copy for copy, node in trees.originals.items()}

    @cached_property
    def misreadings(self) -> Misreadings:
        return Misreadings(self.steps)

    @cached_property
    def source_ranges(self) -> dict[Node, tuple[int, int]]:
        """Where each guessed node would have been written: between the nearest nodes that both trees have."""
        nodes = [node for node, _ in self.trees.guess._everything()]
        starts, start = [], 0
        for node in nodes:
            starts.append(start)
            if node in self.partners and not self.is_implied_skeleton(self.partners[node]):
                start = self.steps.span(self.partners[node])[0]
        source_ranges, end = {}, len(self.steps.stream)
        for node, start in zip(reversed(nodes), reversed(starts), strict=True):
            source_ranges[node] = (start, end) if start < end else (start, len(self.steps.stream))
            if node in self.partners:
                end = self.steps.span(self.partners[node])[1]
        return source_ranges

    @cached_property
    def unmatched(self) -> list[Element]:
        nodes = (node for node, depth in self.trees.guess._everything() if depth and node not in self.partners)
        return [node for node in nodes if isinstance(node, Element)][:_MOST_CANDIDATES]

    def explain(self, change: Change) -> ExplainedStep | None:
        if self.trees.needs_skeleton:
            return self.filled_head()
        if change.right is None:
            assert change.left is not None
            return self.only_guessed(change.left)
        number = self.trees.originals[change.right]._number
        if change.left is None:
            return self.only_real(number)
        if change.kind == "moved":
            return self.in_raw_text(change.left) or self.misplaced(change.left, number)
        if isinstance(change.left, Element):
            return self.other_attributes(change.left, number)
        return self.other_text(change.left, number)

    def filled_head(self) -> ExplainedStep:
        """The guess took the head for empty."""
        inside = (
            number
            for number, node in self.real.items()
            if node._parent and node._parent._name in ("head", "frameset")
        )
        step, sentences = self.steps.making(next(inside, next(iter(self.real))))
        return ExplainedStep(step, [*sentences, _IN_FULL])

    def only_real(self, number: int) -> ExplainedStep:
        steps, node = self.steps, self.nodes[number]
        if node._origin != "written":
            return steps.making(number)
        if explained := self.taken_for_a_tag(number) or steps.moving(number):
            return explained
        if node.node_name in ("#text", "#data"):
            text = squeezed(self.real[number].node_value)
            for guessed, _ in self.trees.guess._everything():
                if (
                    guessed.node_name == "#text"
                    and text in squeezed(guessed.node_value)
                    and self.guessed_wrongly(guessed)
                ):
                    misread = self.misreadings.text(*steps.span(number), guessed.node_value, text)
                    return misread or self.misplaced(guessed, number)
        if node.node_name == "#comment" and not steps.stream.startswith("<!--", node._start):
            step = steps.reading(node._end - 1)
            return steps.with_rule(step, f"What is written at {steps.place(node._start)} was read as a comment.")
        return steps.making(number)

    def taken_for_a_tag(self, number: int) -> ExplainedStep | None:
        """The guess has an element for what is only a part of this text or comment."""
        value = self.real[number].node_value.lower() if not self.nodes[number]._is_element else ""
        holder = self.guessed.get(self.history.parents[number])
        in_its_place = holder.children[:_MOST_CANDIDATES] if isinstance(holder, Element) and "<" in value else []
        candidates = [*filter(self.in_raw_text, in_its_place), *self.unmatched]
        names = (node._name for node in candidates if f"<{node._name.lower()}" in value)
        return next(filter(None, (self.misreadings.tag(name, *self.steps.span(number)) for name in names)), None)

    def in_raw_text(self, guessed: Node) -> ExplainedStep | None:
        """An element that is guessed where tags are only text may be paired with a real one from elsewhere."""
        if not isinstance(guessed, Element) or guessed._parent not in self.partners:
            return None
        inside = self.history.record.swallowing(self.steps.span(self.partners[guessed._parent])[1])
        return (
            self.misreadings.tag(guessed._name, inside.start, inside.end) if inside and inside.is_raw_text else None
        )

    def guessed_wrongly(self, text: Node) -> bool:
        return text not in self.partners or self.real[self.partners[text]].node_value != text.node_value

    def misplaced(self, guessed: Node, number: int) -> ExplainedStep:
        """The node is not in the element that the guess has it in, or not at that place in it."""
        steps, history = self.steps, self.history
        if moved := steps.moving(number):
            return moved
        made = steps.made_at(number)
        expected = next((self.partners[above] for above in _ancestors(guessed) if above in self.partners), NONE)
        around = list(self.around(number, expected))
        if expected != NONE and (not around or around[-1] != expected):
            if steps.made_at(expected) < made and history.closing_steps.get(expected, 0) <= made:
                return steps.closing(expected)
            return next(filter(None, map(steps.moving, [*around, expected])), None) or steps.making(number)
        unexpected = [above for above in around if above != expected and above in self.real]
        for above in unexpected[::-1][:_MOST_CANDIDATES]:
            if self.nodes[above]._origin in ("reopened", "cloned"):
                return steps.making(above)
            if explained := steps.staying_open(above, made):
                return explained
        # An implied <html> or <body> holds everything, so a guess cannot have expected a tag to close it.
        holders = [above for above in unexpected if not self.is_implied_skeleton(above)]
        if holders:
            holder, token = capitalised(self.words.node(holders[-1])), self.words.token_of(made)
            return steps.with_rule(made, f"{holder} was still open when {token} came, and that did not close it.")
        siblings = (each for each in self.real if history.parents[each] == history.parents[number])
        return next(filter(None, map(steps.moving, siblings)), None) or steps.making(number)

    def is_implied_skeleton(self, number: int) -> bool:
        node = self.nodes[number]
        return node._origin == "implied" and node.node_name in ("html", "body")

    def around(self, number: int, last: int) -> Iterator[int]:
        """The node's ancestors, from its parent up to `last`, if that is one."""
        while number != last and (number := self.history.parents[number]) > 0:
            yield number

    def only_guessed(self, guessed: Node) -> ExplainedStep | None:
        """Its tag was ignored, or one within it was; or else the parser was expected to make it, and did not."""
        below = [node for node, _ in guessed._everything()]
        for node in [node for node in below if node not in self.partners][:_MOST_CANDIDATES]:
            if explained := self.lost(node):
                return explained
        for node in below[:_MOST_CANDIDATES]:
            number = self.partners.get(node) or self.overlapping_text(node)
            if number is not None:
                return self.not_wrapped(guessed, node, number)
        return self.stray_end_tag(guessed.node_name)

    def lost(self, guessed: Node) -> ExplainedStep | None:
        if isinstance(guessed, Element):
            misread = self.in_raw_text(guessed) or self.misreadings.tag(guessed._name, *self.source_ranges[guessed])
            return misread or self.steps.lost_tag(guessed._name)
        if guessed.node_name == "#comment":
            return self.lost_comment()
        if explained := self.misread_text(guessed):
            return explained
        return self.lost_text(guessed.node_value) if self.overlapping_text(guessed) is None else None

    def misread_text(self, guessed: Node) -> ExplainedStep | None:
        """The same element has a real text that the guess lacks, which may be this one read in another way."""
        for number in self.texts_left_out.get(self.partners.get(guessed._parent or guessed, NONE), [])[
            :_MOST_CANDIDATES
        ]:
            texts = guessed.node_value, self.real[number].node_value
            if explained := self.misreadings.text(*self.steps.span(number), *texts):
                return explained
        return None

    @cached_property
    def texts_left_out(self) -> dict[int, list[int]]:
        """By their parent."""
        found: dict[int, list[int]] = {}
        for number, node in self.real.items():
            if node.node_name == "#text" and number not in self.guessed:
                found.setdefault(self.history.parents[number], []).append(number)
        return found

    def lost_comment(self) -> ExplainedStep | None:
        for found in re.finditer("<!--", self.steps.stream):
            if explained := self.steps.swallowing(found.start(), "<!--"):
                return explained
        for number, node in enumerate(self.nodes):
            if node.node_name == "#comment" and number not in self.real:
                step, sentences = self.steps.making(number)
                return ExplainedStep(step, [*sentences, "That is outside the body.", _IN_FULL])
        return None

    def lost_text(self, text: str) -> ExplainedStep | None:
        found = re.search(rf"(?<![\w</]){re.escape(text)}(?!\w)", self.steps.stream) if text else None
        return found and self.steps.swallowing(found.start(), f'text "{excerpt(text, 24)}"', is_tag=False)

    def overlapping_text(self, guessed: Node) -> int | None:
        """The real text that a guessed one is part of, or that is part of it."""
        if guessed.node_name != "#text":
            return None
        text = squeezed(guessed.node_value)
        texts = (
            (number, squeezed(node.node_value)) for number, node in self.real.items() if node.node_name == "#text"
        )
        unclaimed = (
            (number, real)
            for number, real in texts
            if number not in self.guessed or self.guessed_wrongly(self.guessed[number])
        )
        return next((number for number, real in unclaimed if text in real or real in text), None)

    def not_wrapped(self, wrapper: Node, inner: Node, number: int) -> ExplainedStep:
        """The guess has one more element of a name than the parser made, around a node that both have."""
        steps, made = self.steps, self.steps.made_at(number)
        if wrapper is inner:
            return self.misplaced(inner, number)
        if moved := steps.moving(number):
            return moved
        same_name = [each for each in self.real if self.nodes[each].node_name == wrapper.node_name]
        closed = [each for each in same_name if self.history.closing_steps.get(each, made + 1) <= made]
        if closed:
            attributes = getattr(wrapper, "_attributes", None)
            closed = [
                each for each in closed if getattr(self.real[each], "_attributes", None) == attributes
            ] or closed
            return steps.closing(max(closed, key=self.history.closing_steps.__getitem__))
        step, sentences = steps.making(number)
        return ExplainedStep(
            step, [f"No <{excerpt(wrapper.node_name)}> is written there, and the parser adds none.", *sentences]
        )

    def stray_end_tag(self, name: str) -> ExplainedStep | None:
        for step in self.steps.ignored(0, len(self.history.log)):
            if getattr(self.history.token(step), "name", "") == name:
                return self.steps.ignoring(step)
        return None

    def other_attributes(self, guessed: Element, number: int) -> ExplainedStep:
        steps, node, real = self.steps, self.nodes[number], self.real[number]
        assert isinstance(real, Element)
        wrong = [
            (guessed._attributes.get(name, ""), value)
            for name, value in real._attributes.items()
            if guessed._attributes.get(name, value) != value
        ]
        for ours, value in wrong:
            if explained := self.misreadings.value_in(node._start, node._end, ours, value):
                return explained
        return steps.attributes(number) or steps.making(number)

    def other_text(self, guessed: Node, number: int) -> ExplainedStep:
        steps = self.steps
        misread = self.misreadings.text(*steps.span(number), guessed.node_value, self.real[number].node_value)
        if misread := misread or self.taken_for_a_tag(number):
            return misread
        if guessed.node_name != "#text":
            return steps.with_rule(steps.reading(self.nodes[number]._end - 1))
        ours, real = squeezed(guessed.node_value), squeezed(self.real[number].node_value)
        alike = common_length(ours, real)
        if alike == len(real):
            return self.cut_short(guessed, number, ours[alike:])
        missing = next((word for word in guessed.node_value.split() if word not in real), "")
        return steps.text_at(number, alike) or self.lost_text(missing) or steps.making(number)

    def cut_short(self, guessed: Node, number: int, rest: str) -> ExplainedStep:
        """The guessed text goes on where the real one ends."""
        steps, last = self.steps, self.history.events(number)[-1].step
        later = [each for each in self.real if each > 0 and steps.made_at(each) > last]
        following = next((each for each in later if self.real[each].node_name == "#text"), None)
        if following is not None and rest.startswith(squeezed(self.real[following].node_value)[:8]):
            return self.misplaced(guessed, following)
        parent = self.history.parents[number]
        closed = self.history.closing_steps.get(parent)
        if closed is not None and all(closed <= steps.made_at(each) for each in later):
            return steps.closing(parent)
        return steps.making(min(later, key=steps.made_at, default=number))


def _ancestors(node: Node) -> Iterator[Node]:
    while node._parent is not None:
        node = node._parent
        yield node
