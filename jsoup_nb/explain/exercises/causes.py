"""What the parser did at one step, told in sentences: the things that a wrong guess can have overlooked."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from jsoup_nb.dom.element import Element
from jsoup_nb.explain.exercises.trees import squeezed
from jsoup_nb.explain.provenance.history import History
from jsoup_nb.explain.provenance.story import Story
from jsoup_nb.explain.provenance.wording import Wording, capitalised
from jsoup_nb.parser.tokens import Characters, CommentToken, EndOfFile, EndTag, StartTag
from jsoup_nb.strings import excerpt
from jsoup_nb.tracing.catalogue import ACTIONS
from jsoup_nb.tracing.changes import NONE, Change

_TAG_LIKE = re.compile(r"<!--|</?[^\s<>/]+")


class Cause(NamedTuple):
    step: int
    sentences: list[str]


class Causes:
    """Nodes are known by their numbers, as in a History."""

    def __init__(self, history: History) -> None:
        self.history, self.log, self.words = history, history.log, Wording(history)
        self.stream = history.source.stream

    def made_at(self, number: int) -> int:
        return self.history.made[number].step

    def making(self, number: int) -> Cause:
        """A node that is simply where it was written is told with its parent."""
        sentences = Story(self.history, number).making()
        if self.log.nodes[number]._origin == "written":
            parent = self.words.node(self.history.made[number].b)
            sentences = [f"{sentences[0].removesuffix('.')}, and goes into {parent}."]
        return Cause(self.made_at(number), sentences)

    def moving(self, number: int) -> Cause | None:
        """Foster parenting, the adoption agency, or a return to the head."""
        for event in self.history.events(number):
            if event.origin != NONE or event.change in (Change.MOVE_CHILDREN, Change.DETACH):
                story = Story(self.history, number)
                return Cause(event.step, [*story.making()[:1], *story.moves()])
        return None

    def closing(self, number: int) -> Cause:
        story = Story(self.history, number)
        clause, *more = story._closing()
        subject = self.words.node(number)
        told = (
            f"{clause.removesuffix(' it').removeprefix('its end tag ')} {subject}"
            if clause.endswith("closed it")
            else f"{subject} ends at once{clause and ': '}{clause}"
        )
        return Cause(self.history.closed.get(number, self.made_at(number)), [f"{capitalised(told)}.", *more])

    def staying_open(self, number: int, until: int) -> Cause | None:
        """Something before the step `until` that looks as if it closed the element, and did not."""
        history, words, node = self.history, self.words, self.log.nodes[number]
        subject = words.node(number)
        if number in history.closed and history.has_slash(number):
            rule = "only void, SVG and MathML elements can close themselves"
            return Cause(self.made_at(number), [f"The / in {subject} closes nothing: {rule}."])
        if (end := history.page_ends.get(node.node_name, until)) < until:
            return Cause(end, [f"{words.token(end)} closes nothing, in case more content follows."])
        for step in self.ignored(self.made_at(number), until):
            token = history.token(step)
            if isinstance(token, EndTag) and token.name == node.node_name.lower():
                return Cause(
                    step, [f"{words.token(step)} was ignored, so {subject} stayed open.", words.rule(step)]
                )
        for start in self.written(f"</{node.node_name}"):
            if node._end <= start < self.log.start[until] and (
                cause := self.swallowing(start, f"</{node.node_name}>")
            ):
                return cause
        return None

    def ignored(self, first: int, last: int) -> Iterator[int]:
        """The steps between these two that dropped a tag."""
        for step in range(first, last):
            dropped = any(change[0] == Change.IGNORE for change in self.log.changes_in(step, step))
            if dropped and isinstance(self.history.token(step), StartTag | EndTag):
                yield step

    def ignoring(self, step: int) -> Cause:
        return Cause(step, [f"{capitalised(self.words.token(step))} was ignored.", self.words.rule(step)])

    def written(self, opening: str) -> list[int]:
        """Where the source has what looks like this tag."""
        pattern = re.escape(opening) + r"(?![^\s/>])"
        return [found.start() for found in re.finditer(pattern, self.stream, re.IGNORECASE)]

    def lost_tag(self, name: str) -> Cause | None:
        """The first start tag of that name that made no element, or one of another name."""
        starts = dict.fromkeys(self.written(f"<{name}"))
        for start in starts:
            if start in self.history.dropped:
                step = self.history.dropped[start]
                return Cause(
                    step, [f"{capitalised(self.words.token(step))} made no element.", self.words.rule(step)]
                )
            if cause := self.swallowing(start, f"<{name}>"):
                return cause
        renamed = (
            number
            for number, node in enumerate(self.log.nodes)
            if node._start in starts and node.node_name.lower() != name.lower()
        )
        return next(map(self.making, renamed), None)

    def swallowing(self, offset: int, what: str) -> Cause | None:
        """What looks like a tag or like text at this offset may have been read as part of something else."""
        history, is_tag = self.history, what.startswith("<")
        index = history.token_index(offset)
        handed = history.token_steps[max(index, 0)] + 1
        token = history.token(handed)
        step = self.reading(offset + is_tag)
        subject = f"The {excerpt(what)} at {self.place(offset)}"
        if isinstance(token, EndOfFile) or not token._start <= offset < token._end:
            return Cause(history.token_steps[-1], [f"{subject} is in a tag that never ends, so it is dropped."])
        if isinstance(token, Characters) and is_tag:
            # The state that read the < tells why tags are only text there, unless an end tag might have counted.
            step = self.reading(offset + 2 * what.startswith("</"))
            host = history.token_hosts[index]
            fate = f"is not a tag: it was read as text{f', in {self.words.node(host)}' * bool(host)}"
        elif isinstance(token, Characters) or token._start == offset:
            return None
        else:
            whole = "a comment" if isinstance(token, CommentToken) else self.words.token(handed)
            fate = f"was read as part of {whole}"
        return Cause(step, [f"{subject} {fate}.", self.words.rule(step)])

    def reading(self, offset: int) -> int:
        """The last tokenizer step to read the character at this offset."""
        steps = [step for step, action in enumerate(self.log.action) if ACTIONS[action].kind == "tokenizer"]
        return steps[max(bisect_left(steps, offset + 1, key=self.log.start.__getitem__) - 1, 0)]

    def reference(self, start: int, end: int, *, is_kept: bool = False) -> Cause | None:
        """The first character reference that the tokenizer looked at in this stretch of the source."""
        for step, action in enumerate(self.log.action):
            name = ACTIONS[action].citation.name
            if start <= self.log.start[step] < end and name in (
                "named character reference",
                "numeric character reference",
            ):
                at = self.stream.rfind("&", 0, self.log.start[step] + 1)
                written = re.match(r"&#?\w*;?", self.stream[at : at + 34])
                subject = f"The {written[0] if written else '&'} at {self.place(at)}"
                if is_kept:
                    return Cause(
                        step,
                        [
                            f"{subject} stays as it is.",
                            "In an attribute, a name with no ; does not count if =, a letter or a digit follows.",
                        ],
                    )
                return Cause(step, [f"{subject} was read as a character reference.", self.words.rule(step)])
        return None

    def text_at(self, number: int, count: int) -> Cause | None:
        """What is unusual about a text just after its first `count` characters, not counting white space."""
        history, log = self.history, self.log
        events = [event for event in history.events(number) if event.change in (Change.INSERT, Change.EXTEND_TEXT)]
        pieces = [log.nodes[number].node_value, *(log.texts[event.b] for event in events[1:])]
        lengths = list(accumulate(len(squeezed(piece)) for piece in pieces))
        before, at = (min(bisect_left(lengths, length), len(events) - 1) for length in (count, count + 1))
        first, step = events[before].step, events[at].step
        if cause := self.reference(log.start[first if "&" in pieces[before] else step], log.end[step]):
            return cause
        if events[at].origin != NONE:
            return Cause(step, Story(history, number).moves())
        for ignored in self.ignored(first, step):
            joined = "With no node between them, the texts on each side are one."
            return Cause(ignored, [*self.ignoring(ignored).sentences, joined])
        tag = _TAG_LIKE.match(self.stream, log.start[step]) if pieces[at].startswith("<") else None
        return tag and self.swallowing(tag.start(), tag[0] + ">" * (tag[0] != "<!--"))

    def attributes(self, number: int) -> Cause | None:
        """A slip in the element's tag, or another tag that added to it."""
        node = self.log.nodes[number]
        if not isinstance(node, Element):
            return None
        story = Story(self.history, number)
        for event in story._of_kind(Change.ADD_ATTRIBUTE):
            return Cause(event.step, list(story._merging()))
        for step in range(self.reading(node._start), self.made_at(number) if node._start >= 0 else 0):
            if ACTIONS[self.log.action[step]].kind == "tokenizer" and self.log.start[step] < node._end:
                for error in self.log.errors_in(step):
                    return Cause(step, [f"At {error.line}:{error.column}: {error.message}"])
        return None

    def place(self, offset: int) -> str:
        return str(self.history.source.position(offset))
