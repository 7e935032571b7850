"""Chooses the step that explains a difference: the one at which the parser did what the guess did not expect."""

import re
from collections.abc import Iterator
from itertools import takewhile

from jsoup_nb.dom.element import Element
from jsoup_nb.dom.node import Node
from jsoup_nb.explain.differences.changes import Change, Difference
from jsoup_nb.explain.exercises.causes import Cause, Causes
from jsoup_nb.explain.exercises.trees import Trees, squeezed
from jsoup_nb.explain.provenance.history import History
from jsoup_nb.explain.provenance.wording import capitalised
from jsoup_nb.strings import excerpt
from jsoup_nb.tracing.changes import NONE

_MOST_LEADS = 20  # nodes that are followed up, as each costs a search of the source or the trace
_IN_FULL = "So this tree must be written in full, from <html> down."


class Inquiry:
    """Guessed nodes are nodes, and real ones are numbers."""

    def __init__(self, history: History, trees: Trees, difference: Difference) -> None:
        self.history, self.trees, self.causes = history, trees, Causes(history)
        self.nodes, self.words = history.log.nodes, self.causes.words
        left, right = difference._a, difference._b
        self.partners = {
            node: trees.originals[right.nodes[j]]._number
            for node, j in zip(left.nodes, left.partners, strict=True)
            if j > 0
        }
        self.guessed = {number: node for node, number in self.partners.items()}
        self.real = {node._number: copy for copy, node in trees.originals.items()}

    def cause(self, change: Change) -> Cause | None:
        if self.trees.needs_skeleton:
            return self.filled_head()
        if change.right is None:
            assert change.left is not None
            return self.only_guessed(change.left)
        number = self.trees.originals[change.right]._number
        if change.left is None:
            return self.only_real(number)
        if change.kind == "moved":
            return self.misplaced(change.left, number)
        if isinstance(change.left, Element):
            return self.other_attributes(change.left, number)
        return self.other_text(change.left, number)

    def filled_head(self) -> Cause:
        """The guess took the head for empty."""
        inside = (
            number
            for number, node in self.real.items()
            if node._parent and node._parent._name in ("head", "frameset")
        )
        step, sentences = self.causes.making(next(inside, next(iter(self.real))))
        return Cause(step, [*sentences, _IN_FULL])

    def only_real(self, number: int) -> Cause:
        causes, node = self.causes, self.nodes[number]
        if node._origin != "written":
            return causes.making(number)
        if moved := causes.moving(number):
            return moved
        if node.node_name in ("#text", "#data"):
            text = squeezed(self.real[number].node_value)
            for guessed, _ in self.trees.guess._everything():
                if (
                    guessed.node_name == "#text"
                    and text in squeezed(guessed.node_value)
                    and self.guessed_wrongly(guessed)
                ):
                    return self.misplaced(guessed, number)
        if node.node_name == "#comment" and not causes.stream.startswith("<!--", node._start):
            step = causes.reading(node._end - 1)
            return Cause(
                step,
                [f"What is written at {causes.place(node._start)} was read as a comment.", self.words.rule(step)],
            )
        return causes.making(number)

    def guessed_wrongly(self, text: Node) -> bool:
        return text not in self.partners or self.real[self.partners[text]].node_value != text.node_value

    def misplaced(self, guessed: Node, number: int) -> Cause:
        """The node is not in the element that the guess has it in, or not at that place in it."""
        causes, history = self.causes, self.history
        if moved := causes.moving(number):
            return moved
        made = causes.made_at(number)
        expected = next((self.partners[above] for above in _ancestors(guessed) if above in self.partners), NONE)
        around = list(self.around(number, expected))
        if expected != NONE and (not around or around[-1] != expected):
            if causes.made_at(expected) < made and history.closed.get(expected, 0) <= made:
                return causes.closing(expected)
            return next(filter(None, map(causes.moving, [*around, expected])), None) or causes.making(number)
        unexpected = [above for above in around if above != expected and above in self.real]
        for above in unexpected[::-1][:_MOST_LEADS]:
            if self.nodes[above]._origin in ("reopened", "cloned"):
                return causes.making(above)
            if cause := causes.staying_open(above, made):
                return cause
        if unexpected:
            still_open = f"{capitalised(self.words.node(unexpected[-1]))} was still open"
            return Cause(
                made,
                [
                    f"{still_open} when {self.words.token(made)} came, and that did not close it.",
                    self.words.rule(made),
                ],
            )
        siblings = (each for each in self.real if history.parents[each] == history.parents[number])
        return next(filter(None, map(causes.moving, siblings)), None) or causes.making(number)

    def around(self, number: int, last: int) -> Iterator[int]:
        """The node's ancestors, from its parent up to `last`, if that is one."""
        while number != last and (number := self.history.parents[number]) > 0:
            yield number

    def only_guessed(self, guessed: Node) -> Cause | None:
        """Its tag was lost, or one within it was; or else the parser was expected to make it, and did not."""
        below = [node for node, _ in guessed._everything()]
        for node in [node for node in below if node not in self.partners][:_MOST_LEADS]:
            if cause := self.lost(node):
                return cause
        for node in below[:_MOST_LEADS]:
            number = self.partners.get(node) or self.holding(node)
            if number is not None:
                return self.not_wrapped(guessed, node, number)
        return self.stray_end_tag(guessed.node_name)

    def lost(self, guessed: Node) -> Cause | None:
        causes = self.causes
        if isinstance(guessed, Element):
            return causes.lost_tag(guessed._name)
        if guessed.node_name == "#comment":
            return self.lost_comment()
        return self.lost_text(guessed.node_value) if self.holding(guessed) is None else None

    def lost_comment(self) -> Cause | None:
        for found in re.finditer("<!--", self.causes.stream):
            if cause := self.causes.swallowing(found.start(), "<!--"):
                return cause
        for number, node in enumerate(self.nodes):
            if node.node_name == "#comment" and number not in self.real:
                step, sentences = self.causes.making(number)
                return Cause(step, [*sentences, "That is outside the body.", _IN_FULL])
        return None

    def lost_text(self, text: str) -> Cause | None:
        found = re.search(rf"(?<![\w</]){re.escape(text)}(?!\w)", self.causes.stream) if text else None
        return found and self.causes.swallowing(found.start(), f'text "{excerpt(text, 24)}"')

    def holding(self, guessed: Node) -> int | None:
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

    def not_wrapped(self, wrapper: Node, inner: Node, number: int) -> Cause:
        """The guess has one more element of a name than the parser made, around a node that both have."""
        causes, made = self.causes, self.causes.made_at(number)
        if wrapper is inner:
            return self.misplaced(inner, number)
        if moved := causes.moving(number):
            return moved
        namesakes = [each for each in self.real if self.nodes[each].node_name == wrapper.node_name]
        closed = [each for each in namesakes if self.history.closed.get(each, made + 1) <= made]
        if closed:
            attributes = getattr(wrapper, "_attributes", None)
            closed = [
                each for each in closed if getattr(self.real[each], "_attributes", None) == attributes
            ] or closed
            return causes.closing(max(closed, key=self.history.closed.__getitem__))
        step, sentences = causes.making(number)
        return Cause(
            step, [f"No <{excerpt(wrapper.node_name)}> is written there, and the parser adds none.", *sentences]
        )

    def stray_end_tag(self, name: str) -> Cause | None:
        steps = self.causes.ignored(0, len(self.history.log))
        return next(
            (self.causes.ignoring(step) for step in steps if getattr(self.history.token(step), "name", "") == name),
            None,
        )

    def other_attributes(self, guessed: Element, number: int) -> Cause:
        causes, node, real = self.causes, self.nodes[number], self.real[number]
        assert isinstance(real, Element)
        wrong = [
            (guessed._attributes.get(name, ""), value)
            for name, value in real._attributes.items()
            if guessed._attributes.get(name, value) != value
        ]
        for ours, value in wrong:
            if "&" in ours + value and (
                cause := causes.reference(node._start, node._end, is_kept=value.count("&") > ours.count("&"))
            ):
                return cause
            start = causes.stream.find(value, max(node._start, 0), node._end)
            if value.startswith(ours) and start >= 0:
                step = causes.reading(start + len(ours))
                return Cause(
                    step,
                    [f"The value that begins at {causes.place(start)} goes on further.", self.words.rule(step)],
                )
        return causes.attributes(number) or causes.making(number)

    def other_text(self, guessed: Node, number: int) -> Cause:
        causes = self.causes
        if guessed.node_name != "#text":
            step = causes.reading(self.nodes[number]._end - 1)
            return Cause(step, [self.words.rule(step)])
        ours, real = squeezed(guessed.node_value), squeezed(self.real[number].node_value)
        alike = sum(1 for _ in takewhile(bool, map(str.__eq__, ours, real)))
        if alike == len(real):
            return self.cut_short(guessed, number, ours[alike:])
        missing = next((word for word in guessed.node_value.split() if word not in real), "")
        return causes.text_at(number, alike) or self.lost_text(missing) or causes.making(number)

    def cut_short(self, guessed: Node, number: int, rest: str) -> Cause:
        """The guessed text goes on where the real one ends."""
        causes, last = self.causes, self.history.events(number)[-1].step
        later = [each for each in self.real if causes.made_at(each) > last]
        following = next((each for each in later if self.real[each].node_name == "#text"), None)
        if following is not None and rest.startswith(squeezed(self.real[following].node_value)[:8]):
            return self.misplaced(guessed, following)
        parent = self.history.parents[number]
        if (
            self.history.closed.get(parent, NONE) <= min(map(causes.made_at, later), default=len(self.history.log))
            and parent in self.history.closed
        ):
            return causes.closing(parent)
        return causes.making(min(later, key=causes.made_at, default=number))


def _ancestors(node: Node) -> Iterator[Node]:
    while node._parent is not None:
        node = node._parent
        yield node
