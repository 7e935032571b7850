"""A trace's log sorted by node, in one pass, so that any number of questions can be asked of it."""

from array import array
from bisect import bisect_left, bisect_right
from collections import defaultdict
from functools import cached_property
from typing import NamedTuple
from weakref import WeakKeyDictionary

from jsoup_nb.dom.document import Document, Fragment, Root
from jsoup_nb.dom.node import Node
from jsoup_nb.parser.drafts import Part, token_from
from jsoup_nb.parser.engine import Job
from jsoup_nb.parser.errors import ParseError
from jsoup_nb.parser.tokens import EndTag, StartTag, Token
from jsoup_nb.parser.tree.categories import TABLE_FRAME
from jsoup_nb.strings import ascii_lower
from jsoup_nb.tracing.catalogue import MODE_NAMES
from jsoup_nb.tracing.changes import NONE, Change
from jsoup_nb.tracing.log import Log
from jsoup_nb.tracing.replay import _change_list
from jsoup_nb.tracing.trace import Trace, trace

_ENDED_IN = {"after body": "body", "after after body": "html", "after after frameset": "html"}
_AS_IF_IGNORED = ("end-tag-without-paragraph", "formatting-already-closed", "duplicate-start-tag")
_ENDED_BY_AN_INNER_END_TAG = ("form", "script")
_LOOK_BACK = 20


class Event(NamedTuple):
    """A change in the log, as it concerns one node."""

    step: int
    change: int
    a: int
    b: int
    c: int
    origin: int = NONE  # the element that it was taken out of, or kept out of


class History:
    """Nodes are known by their numbers. Only the log is read, as a trace's document may have been edited."""

    def __init__(self, log: Log) -> None:
        self.log = log
        self.source = log.job.source
        self.parents = array("i", [NONE]) * len(log.nodes)  # when the parse ended; of a content, its template
        self.made: dict[int, Event] = {}
        self.later: defaultdict[int, list[Event]] = defaultdict(list)
        self.closed: dict[int, int] = {}  # the step
        self.copied_from: dict[int, int] = {}
        self.moved: set[int] = set()
        self.late_end_tags: dict[int, int] = {}  # the step of an end tag that was meant for it, but found it closed
        self.page_ends: dict[str, int] = {}  # the steps of </body> and </html>, which close nothing
        self.dropped: dict[int, int] = {}  # from the offset of a start tag that made no element to its step
        # For each token: the step that emitted it, its draft, and the element that was then current.
        self.token_steps, self.token_drafts, self.token_hosts = array("i"), array("i"), array("i")
        _Reader(self).read()

    def token(self, step: int) -> Token:
        """What a step of the tree builder was given."""
        log = self.log
        token = token_from(log.drafts[log.token[step]], log.start[step], log.end[step])
        token._source = self.source
        return token

    def token_index(self, offset: int) -> int:
        """Which token is the last to begin at or before the offset."""
        return bisect_right(self.token_drafts, offset, key=self.log.draft_start.__getitem__) - 1

    def closed_itself(self, number: int) -> bool:
        """Was it closed by an end tag of its own name?"""
        token, name = self.token(self.closed[number]), self.log.nodes[number].node_name
        return isinstance(token, EndTag) and token.name == (name if self.log.job.xml else ascii_lower(name))

    def has_slash(self, number: int) -> bool:
        node = self.log.nodes[number]
        if node._origin != "written" or not self.source.stream.endswith("/>", 0, node._end):
            return False
        token = self.token(self.made[number].step)
        return isinstance(token, StartTag) and token.self_closing

    def events(self, number: int) -> list[Event]:
        return [self.made[number], *self.later.get(number, ())] if number in self.made else []

    def errors_between(self, start: int, end: int) -> list[ParseError]:
        errors, place = self._errors, self.source.range(start, end)
        first = bisect_left(errors, place.start.offset, key=lambda error: error.offset)
        return errors[first : bisect_left(errors, place.end.offset, key=lambda error: error.offset)]

    @cached_property
    def carriers(self) -> dict[int, int]:
        """For each node inside one that was moved, the nearest such."""
        known = {NONE: NONE}
        for number in range(len(self.parents) if self.moved else 0):
            path = []
            while number not in known:
                path.append(number)
                number = self.parents[number]
            for inner in reversed(path):
                known[inner] = number if number in self.moved else known[number]
                number = inner
        return {number: carrier for number, carrier in known.items() if carrier != NONE}

    @cached_property
    def _errors(self) -> list[ParseError]:
        return sorted(self.log.errors, key=lambda error: error.offset)


class _Reader:
    """Follows the stack of open elements and each node's children, which the log gives only as changes."""

    def __init__(self, history: History) -> None:
        self.history, self.log = history, history.log
        self.stack: list[int] = []
        self.children: defaultdict[int, list[int]] = defaultdict(list)
        self.closed_in: defaultdict[tuple[int, str], list[int]] = defaultdict(list)
        self.written_holders: dict[int, int] = {}  # for a reopened or cloned element, what stands around it

    def read(self) -> None:
        handlers = {
            Change.EMIT: self.emit,
            Change.INSERT: self.insert,
            Change.CLONE: self.clone,
            Change.SET_CONTENT: self.set_content,
            Change.EXTEND_TEXT: self.extend_text,
            Change.MOVE: self.move,
            Change.MOVE_CHILDREN: self.move_children,
            Change.DETACH: self.detach,
            Change.ADD_ATTRIBUTE: self.note,
            Change.SET_QUIRKS_MODE: self.set_quirks_mode,
            Change.PUSH: self.push,
            Change.POP: self.close,
            Change.REMOVE_OPEN: self.close,
            Change.REPLACE_OPEN: self.close,
            Change.MOVE_OPEN: self.move_open,
            Change.REPLACE_ACTIVE: self.copy,
            Change.SWITCH_MODE: self.switch_mode,
            Change.IGNORE: self.ignore,
            Change.ERROR: self.error,
        }
        log = self.log
        for index, kind in enumerate(log.changes[::4]):
            if handler := handlers.get(kind):  # type: ignore[call-overload]
                at = index * 4
                handler(Event(bisect_right(log.first_change, at) - 1, *log.changes[at : at + 4]))

    @property
    def current(self) -> int:
        return self.stack[-1] if self.stack else 0

    def emit(self, event: Event) -> None:
        self.history.token_steps.append(event.step)
        self.history.token_drafts.append(event.a)
        self.history.token_hosts.append(self.current)

    def note(self, event: Event) -> None:
        self.history.later[event.a].append(event)

    def place(self, number: int, parent: int) -> None:
        self.history.parents[number] = parent
        self.children[parent].append(number)
        if self.log.nodes[number]._origin in ("reopened", "cloned"):
            self.written_holders[number] = self.written_holders.get(parent, parent)

    def with_fostering(self, event: Event, parent: int) -> Event:
        """In a template or a fragment there may be no table to go in front of, so the stack must tell."""
        if parent == self.current or self.log.nodes[self.current].node_name not in TABLE_FRAME:
            return event
        self.history.moved.add(event.a)
        return event._replace(origin=self.current)

    def insert(self, event: Event) -> None:
        history = self.history
        if self.log.nodes[event.a]._origin != "cloned":
            event = self.with_fostering(event, event.b)
        if event.b in history.closed and event.b == self.current:  # the head, opened again for this one element
            history.moved.add(event.a)
            event = event._replace(origin=history.parents[event.b])
        if history.made.setdefault(event.a, event) is not event:
            self.note(event)
        self.place(event.a, event.b)

    def clone(self, event: Event) -> None:
        self.history.made[event.a] = event

    def copy(self, event: Event) -> None:
        self.history.copied_from[event.b] = event.a

    def set_content(self, event: Event) -> None:
        self.history.made[event.b] = event
        self.history.parents[event.b] = event.a

    def extend_text(self, event: Event) -> None:
        self.note(self.with_fostering(event, self.history.parents[event.a]))

    def move(self, event: Event) -> None:
        origin = self.history.parents[event.a]
        if origin != NONE:  # or it is a new clone, taking its first place
            self.history.moved.add(event.a)
        self.note(event._replace(origin=origin))
        self.place(event.a, event.b)

    def move_children(self, event: Event) -> None:
        for child in self.children.pop(event.a, ()):
            if self.history.parents[child] == event.a:
                self.history.later[child].append(event)
                self.place(child, event.b)

    def detach(self, event: Event) -> None:
        self.note(event)
        self.history.parents[event.a] = NONE

    def set_quirks_mode(self, event: Event) -> None:
        self.history.made[0] = event

    def push(self, event: Event) -> None:
        self.history.made.setdefault(event.a, event)  # a fragment's stand-in <html> is never inserted
        self.stack.append(event.a)

    def move_open(self, event: Event) -> None:
        _change_list(self.stack, event.change, event.a, event.b)

    def close(self, event: Event) -> None:
        _change_list(self.stack, event.change, event.a, event.b)
        node = self.log.nodes[event.a]
        if self.history.closed.setdefault(event.a, event.step) == event.step:
            holder = self.stack[-1] if self.stack else 0
            self.closed_in[self.key(holder, node.node_name)].append(event.a)

    def key(self, holder: int, name: str) -> tuple[int, str]:
        return 0 if name == "head" else self.written_holders.get(holder, holder), name

    def switch_mode(self, event: Event) -> None:
        name = _ENDED_IN.get(MODE_NAMES[event.a] or "")
        if name and getattr(self.history.token(event.step), "name", "") == name:
            self.history.page_ends.setdefault(name, event.step)

    def error(self, event: Event) -> None:
        if self.log.errors[event.a].code in _AS_IF_IGNORED:
            self.ignore(event)

    def ignore(self, event: Event) -> None:
        token = self.history.token(event.step)
        if isinstance(token, StartTag):
            self.history.dropped[token._start] = event.step
        elif isinstance(token, EndTag) and (owner := self.owner_of(token)) is not None:
            self.history.late_end_tags[owner] = event.step

    def owner_of(self, stray: EndTag) -> int | None:
        """The closed element that an end tag with nothing to close was most likely written for."""
        history, log = self.history, self.log
        siblings = self.closed_in.get(self.key(self.current, stray.name), [])[-_LOOK_BACK:]
        unclaimed = [number for number in reversed(siblings) if number not in history.late_end_tags]
        for number in unclaimed:
            if log.drafts[log.token[history.closed[number]]][0] is not Part.END_TAG:
                return number
        position = history.source.position
        for number in unclaimed:
            start, end = log.nodes[number]._start, log.start[history.closed[number]]
            if start < 0 or position(start).line == position(end).line:
                continue
            if position(start).column == position(stray._start).column != position(end).column:
                return number
        return unclaimed[0] if unclaimed and stray.name in _ENDED_BY_AN_INNER_END_TAG else None


# A trace has a Job of its own, and a History holds only the log, so no value keeps its key alive.
_TRACES: WeakKeyDictionary[Job, Trace] = WeakKeyDictionary()
_HISTORIES: WeakKeyDictionary[Trace, History] = WeakKeyDictionary()


def trace_of(node: Node) -> Trace:
    """The trace of the parse that made the node, kept for as long as any node of that parse lives."""
    job = node._job
    assert job is not None
    if job not in _TRACES:
        # The node may have outlived its document, and all that tracing needs of one is the job.
        stand_in = (Fragment if job.context else Document)._blank()
        stand_in._job, stand_in._number = job, 0
        if isinstance(top := node.root, Root) and top._job is job:
            stand_in._encoding = top._encoding
        _TRACES[job] = trace(stand_in)
    return _TRACES[job]


def history_of(traced: Trace) -> History:
    if traced not in _HISTORIES:
        _HISTORIES[traced] = History(traced._log)
    return _HISTORIES[traced]
