"""What the parser did at one step, told in sentences: the things that a wrong guess can have overlooked."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from jsoup_nb.dom.element import Element
from jsoup_nb.explain.facts.swallowing import ReadAs
from jsoup_nb.explain.provenance.history import History
from jsoup_nb.explain.provenance.story import SLASH_RULE, Story
from jsoup_nb.explain.provenance.wording import Wording
from jsoup_nb.parser.tokens import CommentToken, EndTag, StartTag
from jsoup_nb.strings import capitalised, excerpt, squeezed
from jsoup_nb.tracing.catalogue import ACTIONS
from jsoup_nb.tracing.changes import NONE, ChangeKind


class ExplainedStep(NamedTuple):
    step: int
    sentences: list[str]


class StepExplainer:
    """Nodes are known by their numbers, as in a History."""

    def __init__(self, history: History) -> None:
        self.history, self.log, self.words = history, history.log, Wording(history)
        self.stream = history.source.stream
        self._written: dict[str, list[int]] = {}
        self._swallowed: dict[str, list[int]] = {}

    def with_rule(self, step: int, *sentences: str) -> ExplainedStep:
        return ExplainedStep(step, [*sentences, self.words.rule(step)])

    def made_at(self, number: int) -> int:
        return self.history.made[number].step

    def making(self, number: int) -> ExplainedStep:
        """A node that is simply where it was written is told with its parent."""
        is_written = self.log.nodes[number]._origin == "written"
        more = f"goes into {self.words.node(self.history.made[number].b)}" if is_written else ""
        return ExplainedStep(self.made_at(number), Story(self.history, number).making().sentences(more))

    def moving(self, number: int) -> ExplainedStep | None:
        """Foster parenting, the adoption agency, or a return to the head."""
        for event in self.history.events(number):
            if event.origin != NONE or event.change in (ChangeKind.MOVE_CHILDREN, ChangeKind.DETACH):
                story = Story(self.history, number)
                return ExplainedStep(event.step, [*story.making().sentences()[:1], *story.moves()])
        return None

    def closing(self, number: int) -> ExplainedStep:
        story, subject = Story(self.history, number), self.words.node(number)
        if story.closing:
            told = f"{self.words.token(story.closing.token)} closed {subject}"
        else:
            told = f"{subject} ends at once{': it closes itself with />' if story.closes_itself else ''}"
        step = self.history.closing_steps.get(number, self.made_at(number))
        return ExplainedStep(step, [f"{capitalised(told)}.", *story.closing_remarks()])

    def staying_open(self, number: int, until: int) -> ExplainedStep | None:
        """Something before the step `until` that looks as if it closed the element, and did not."""
        history, words, node = self.history, self.words, self.log.nodes[number]
        subject = words.node(number)
        if (closing := history.closing(number)) and closing.slash_was_ignored:
            return ExplainedStep(self.made_at(number), [f"The / in {subject} closes nothing: {SLASH_RULE}."])
        if (end := history.page_ends.get(node.node_name, until)) < until:
            return ExplainedStep(end, [f"{words.token_of(end)} closes nothing, in case more content follows."])
        for step in self.ignored(self.made_at(number), until):
            token = history.token(step)
            if isinstance(token, EndTag) and token.name == node.node_name.lower():
                return self.with_rule(step, f"{words.token_of(step)} was ignored, so {subject} stayed open.")
        swallowed = _between(self._swallowed_end_tags(node.node_name), node._end, self.log.start[until])
        return next((self.swallowing(at, f"</{node.node_name}>") for at in swallowed), None)

    def _swallowed_end_tags(self, name: str) -> list[int]:
        if name not in self._swallowed:
            self._swallowed[name] = list(filter(self.history.record.swallowing, self.written(f"</{name}")))
        return self._swallowed[name]

    def ignored(self, first: int, last: int) -> Iterator[int]:
        """The steps between these two that dropped a tag."""
        return _between(self._ignoring_steps, first, last)

    @cached_property
    def _ignoring_steps(self) -> list[int]:
        steps = dict.fromkeys(self.history.ignoring_steps)
        return [step for step in steps if isinstance(self.history.token(step), StartTag | EndTag)]

    @cached_property
    def _tokenizer_steps(self) -> list[int]:
        return [step for step, action in enumerate(self.log.action) if ACTIONS[action].kind == "tokenizer"]

    def ignoring(self, step: int) -> ExplainedStep:
        return self.with_rule(step, f"{capitalised(self.words.token_of(step))} was ignored.")

    def written(self, opening: str) -> list[int]:
        """Where the source has what looks like this tag."""
        if opening not in self._written:
            pattern = re.escape(opening) + r"(?![^\s/>])"
            self._written[opening] = [found.start() for found in re.finditer(pattern, self.stream, re.IGNORECASE)]
        return self._written[opening]

    def lost_tag(self, name: str) -> ExplainedStep | None:
        """The first start tag of that name that was dropped, or that made an element of another name."""
        starts = dict.fromkeys(self.written(f"<{name}"))
        for start in starts:
            if (step := self.history.dropped.get(start)) is not None:
                return self.with_rule(step, f"{capitalised(self.words.token_of(step))} made no element.")
        renamed = (
            number
            for number, node in enumerate(self.log.nodes)
            if node._start in starts and node.node_name.lower() != name.lower()
        )
        return next(map(self.making, renamed), None)

    def swallowing(self, offset: int, what: str, *, is_tag: bool = True) -> ExplainedStep | None:
        """What looks like a tag or like text at this offset may have been read as part of something else."""
        swallowing, subject = self.history.record.swallowing(offset), f"The {excerpt(what)} at {self.place(offset)}"
        if swallowing is None or (swallowing.read_as is ReadAs.TEXT and not is_tag):
            return None
        if swallowing.read_as is ReadAs.UNFINISHED_TAG:
            told = f"{subject} is in a tag that never ends, so it is dropped."
            return ExplainedStep(self.reading(len(self.stream)), [told])
        if token := swallowing.token:
            step = self.reading(offset + is_tag)
            whole = "a comment" if isinstance(token, CommentToken) else self.words.token(token)
            outcome = f"was read as part of {whole}"
        else:
            # The state that read the < tells why tags are only text there, unless an end tag might have counted.
            step, host = self.reading(offset + 2 * self.stream.startswith("</", offset)), swallowing.host._number
            outcome = f"is not a tag: it was read as text{f', in {self.words.node(host)}' if host else ''}"
        return self.with_rule(step, f"{subject} {outcome}.")

    def reading(self, offset: int) -> int:
        """The last tokenizer step to read the character at this offset."""
        steps = self._tokenizer_steps
        return steps[max(bisect_left(steps, offset + 1, key=self.log.start.__getitem__) - 1, 0)]

    def span(self, number: int) -> tuple[int, int]:
        """Where a tag, a comment or all the pieces of a text were written."""
        node, log = self.log.nodes[number], self.log
        if node._is_element and node._origin == "written":
            return node._start, node._end
        events = self.history.events(number, ChangeKind.INSERT, ChangeKind.EXTEND_TEXT, ChangeKind.CLONE)
        return (log.start[events[0].step], log.end[events[-1].step]) if events else (0, 0)

    def text_at(self, number: int, count: int) -> ExplainedStep | None:
        """What is unusual about a text just after its first `count` characters, not counting white space."""
        history, log = self.history, self.log
        events = history.events(number, ChangeKind.INSERT, ChangeKind.EXTEND_TEXT)
        pieces = [log.nodes[number].node_value, *(log.texts[event.b] for event in events[1:])]
        lengths = list(accumulate(len(squeezed(piece)) for piece in pieces))
        before, at = (min(bisect_left(lengths, length), len(events) - 1) for length in (count, count + 1))
        first, step = events[before].step, events[at].step
        if events[at].origin != NONE:
            return ExplainedStep(step, Story(history, number).moves())
        for ignored in self.ignored(first, step):
            joined = "With no node between them, the texts on each side are one."
            return ExplainedStep(ignored, [*self.ignoring(ignored).sentences, joined])
        return None

    def attributes(self, number: int) -> ExplainedStep | None:
        """A parse error in the element's tag, or another tag that added to it."""
        node = self.log.nodes[number]
        if not isinstance(node, Element):
            return None
        for event in self.history.events(number, ChangeKind.ADD_ATTRIBUTE):
            return ExplainedStep(event.step, list(Story(self.history, number).merging()))
        return self.first_error_in_tag(node._start, node._end) if node._start >= 0 else None

    def first_error_in_tag(self, start: int, end: int) -> ExplainedStep | None:
        """The tokenizer's first error in the tag that is written there."""
        for step in _between(self._tokenizer_steps, self.reading(start), self.reading(end - 1) + 1):
            for error in self.log.errors_in(step):
                return ExplainedStep(step, [f"At {error.line}:{error.column}: {error.message}"])
        return None

    def place(self, offset: int) -> str:
        return str(self.history.source.position(offset))


def _between(ascending: list[int], first: int, last: int) -> Iterator[int]:
    return map(ascending.__getitem__, range(bisect_left(ascending, first), bisect_left(ascending, last)))
