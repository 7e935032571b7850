"""A trace's log sorted by node, in one pass, so that any number of questions can be asked of it."""

from array import array
from collections import defaultdict
from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple, cast
from weakref import WeakKeyDictionary

from jsoup_nb.dom.document import Document, Fragment, Root
from jsoup_nb.dom.element import Element
from jsoup_nb.dom.node import Node
from jsoup_nb.dom.shadow_root import ShadowRoot
from jsoup_nb.explain.facts.closing import Closing
from jsoup_nb.explain.facts.patches import TemplatePatch, patch_name, patches_in
from jsoup_nb.explain.facts.record import ParseRecord
from jsoup_nb.explain.provenance.pieces import Piece, pieces_in
from jsoup_nb.garbage_collection import full_collections_deferred
from jsoup_nb.parser.drafts import token_from
from jsoup_nb.parser.engine import Job
from jsoup_nb.parser.tokens import EndTag, StartTag, Token
from jsoup_nb.parser.tree.builder import drop_newline
from jsoup_nb.parser.tree.categories import TABLE_FRAME
from jsoup_nb.parser.tree.shadow_hosts import shadow_root_mode
from jsoup_nb.tracing.catalogue import MODE_NAMES, PHASE_NUMBERS
from jsoup_nb.tracing.changes import NONE, ChangeKind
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
    """Nodes are known by their numbers. The trace's document is never read, as it may have been edited."""

    def __init__(self, log: Log) -> None:
        self.log = log
        self.source = log.job.source
        self.parents = array("i", [NONE]) * len(log.nodes)  # when the parse ended; of a root, its template or host
        self.made: dict[int, Event] = {}
        self.later: defaultdict[int, list[Event]] = defaultdict(list)
        self.closing_steps: dict[int, int] = {}
        self.copied_from: dict[int, int] = {}
        self.moved: set[int] = set()
        self.late_end_tags: dict[int, int] = {}  # the step of an end tag that was meant for it, but found it closed
        self.page_ends: dict[str, int] = {}  # the steps of </body> and </html>, which close nothing
        self.dropped: dict[int, int] = {}  # from the offset of a start tag that made no element to its step
        self.lost_line_breaks: dict[int, int] = {}  # from a <pre> or the like, and its first text, to that element
        self.ignoring_steps: list[int] = []
        self.fostered_additions: dict[int, Event] = {}  # by the text's number, and as if it had been inserted
        with full_collections_deferred():
            _LogReader(self).read()

    def token(self, step: int) -> Token:
        """What a step of the tree builder was given."""
        log = self.log
        token = token_from(log.drafts[log.token[step]], log.start[step], log.end[step])
        token._source = self.source
        return token

    @cached_property
    def record(self) -> ParseRecord:
        """It tells what swallowed some source. It costs a parse, so most stories do without it."""
        return ParseRecord(self.log.job, shadow_roots=self.log.job.shadow_roots)

    def closing(self, number: int) -> Closing | None:
        if number not in self.closing_steps:
            return None
        node, made = self.log.nodes[number], self.made[number].step
        tag = self.token(made) if node._origin == "written" else None
        return Closing(node, self.token(self.closing_steps[number]), isinstance(tag, StartTag) and tag.self_closing)

    def events(self, number: int, *kinds: ChangeKind) -> list[Event]:
        """All that concern the node, or only those of some kinds."""
        events = [self.made[number], *self.later.get(number, ())] if number in self.made else []
        return [event for event in events if event.change in kinds] if kinds else events

    @cached_property
    def pieces(self) -> dict[int, list[Piece]]:
        return pieces_in(self.log)

    @cached_property
    def moved_ancestors(self) -> dict[int, int]:
        """For each node inside one that was moved, the nearest such."""
        return self._nearest(self.moved)

    @cached_property
    def roots(self) -> dict[int, int]:
        """For each node in a template's content or in a shadow root, the nearest such."""
        return self._nearest({node._number for node in self.log.nodes[1:] if node._is_root})

    @cached_property
    def first_shadow_templates(self) -> dict[int, int]:
        """For each element, the first template written directly in it that asks for a shadow root."""
        first: dict[int, int] = {}
        for number, made in self.made.items():
            node = self.log.nodes[number]
            if node._is_root and number and self.log.nodes[number - 1]._origin == "written":
                template = self.log.nodes[number - 1]  # a root is made straight after its template
                if shadow_root_mode(cast(Element, template)._attributes):
                    first.setdefault(
                        made.a if isinstance(node, ShadowRoot) else self.made[number - 1].b, number - 1
                    )
        return first

    @cached_property
    def patches(self) -> dict[int, TemplatePatch]:
        return patches_in(self.record.root) if any(map(patch_name, self.log.nodes)) else {}

    @cached_property
    def replacing_patches(self) -> dict[int, int]:
        """For each node that a browser would take out, the `<template for>` that would replace it."""
        return {node._number: template for template, patch in self.patches.items() for node in patch.replaced}

    def _nearest(self, holders: set[int]) -> dict[int, int]:
        known = {NONE: NONE}
        for number in range(len(self.parents) if holders else 0):
            path = []
            while number not in known:
                path.append(number)
                number = self.parents[number]
            for inner in reversed(path):
                known[inner] = number if number in holders else known[number]
                number = inner
        return {number: holder for number, holder in known.items() if holder != NONE}


class _LogReader:
    """Follows the stack of open elements and each node's children, which the log gives only as changes."""

    def __init__(self, history: History) -> None:
        self.history, self.log = history, history.log
        self.stack: list[int] = []
        self.children: defaultdict[int, list[int]] = defaultdict(list)
        self.closed_in: defaultdict[tuple[int, str], list[int]] = defaultdict(list)
        self.written_parents: dict[int, int] = {}  # for a reopened or cloned element, what stands around it
        self.lost_line_break = NONE  # the element that has just lost one, until something is written in it

    def read(self) -> None:
        handlers: dict[int, Callable[[Event], None]] = {
            ChangeKind.INSERT: self.insert,
            ChangeKind.CLONE: self.clone,
            ChangeKind.SET_CONTENT: self.set_content,
            ChangeKind.ATTACH_SHADOW_ROOT: self.set_content,
            ChangeKind.EXTEND_TEXT: self.extend_text,
            ChangeKind.MOVE: self.move,
            ChangeKind.MOVE_CHILDREN: self.move_children,
            ChangeKind.DETACH: self.detach,
            ChangeKind.ADD_ATTRIBUTE: self.note,
            ChangeKind.SET_QUIRKS_MODE: self.set_quirks_mode,
            ChangeKind.PUSH: self.push,
            ChangeKind.POP: self.close,
            ChangeKind.REMOVE_OPEN: self.close,
            ChangeKind.REPLACE_OPEN: self.close,
            ChangeKind.MOVE_OPEN: self.move_open,
            ChangeKind.REPLACE_ACTIVE: self.copy,
            ChangeKind.SWITCH_MODE: self.switch_mode,
            ChangeKind.IGNORE: self.ignore,
            ChangeKind.ERROR: self.error,
        }
        for step, change, a, b, c in self.log.changes_of(handlers):
            handlers[change](Event(step, change, a, b, c))

    @property
    def current(self) -> int:
        return self.stack[-1] if self.stack else 0

    def note(self, event: Event) -> None:
        self.history.later[event.a].append(event)

    def place(self, number: int, parent: int) -> None:
        self.history.parents[number] = parent
        self.children[parent].append(number)
        if self.log.nodes[number]._origin in ("reopened", "cloned"):
            self.written_parents[number] = self.written_parents.get(parent, parent)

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
        if (
            event.b in history.closing_steps and event.b == self.current
        ):  # the head, opened again for this one element
            history.moved.add(event.a)
            event = event._replace(origin=history.parents[event.b])
        if history.made.setdefault(event.a, event) is not event:
            self.note(event)
        self.place(event.a, event.b)
        if self.lost_line_break != NONE and (node := self.log.nodes[event.a])._origin == "written":
            if node._is_text and self.lost_line_break not in history.closing_steps:
                history.lost_line_breaks[event.a] = self.lost_line_break
            self.lost_line_break = NONE

    def clone(self, event: Event) -> None:
        self.history.made[event.a] = event

    def copy(self, event: Event) -> None:
        self.history.copied_from[event.b] = event.a

    def set_content(self, event: Event) -> None:
        self.history.made[event.b] = event
        self.history.parents[event.b] = event.a

    def extend_text(self, event: Event) -> None:
        parent = self.history.parents[event.a]
        event = self.with_fostering(event, parent)
        self.note(event)
        if event.origin != NONE:
            self.history.fostered_additions[event.b] = event._replace(b=parent, c=self.current_table())

    def current_table(self) -> int:
        """The table that the current node is a part of. In a template or a fragment there may be none."""
        for number in reversed(self.stack):
            name = self.log.nodes[number].node_name
            if name == "table" or name not in TABLE_FRAME:
                return number if name == "table" else NONE
        return NONE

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
        if self.history.closing_steps.setdefault(event.a, event.step) == event.step:
            holder = self.stack[-1] if self.stack else 0
            self.closed_in[self.key(holder, node.node_name)].append(event.a)

    def key(self, holder: int, name: str) -> tuple[int, str]:
        return 0 if name == "head" else self.written_parents.get(holder, holder), name

    def switch_mode(self, event: Event) -> None:
        name = _ENDED_IN.get(MODE_NAMES[event.a] or "")
        if name and getattr(self.history.token(event.step), "name", "") == name:
            self.history.page_ends.setdefault(name, event.step)

    def error(self, event: Event) -> None:
        if self.log.errors[event.a].code in _AS_IF_IGNORED:
            self.ignore(event)

    def ignore(self, event: Event) -> None:
        token = self.history.token(event.step)
        if event.change == ChangeKind.IGNORE:
            self.history.ignoring_steps.append(event.step)
        if self.log.action[event.step] == PHASE_NUMBERS[drop_newline]:
            self.lost_line_break = self.history.lost_line_breaks[self.current] = self.current
        elif isinstance(token, StartTag):
            self.history.dropped[token._start] = event.step
        elif isinstance(token, EndTag) and (owner := self.owner_of(token)) is not None:
            self.history.late_end_tags[owner] = event.step

    def owner_of(self, stray: EndTag) -> int | None:
        """The closed element that an end tag with nothing to close was most likely written for."""
        history, log = self.history, self.log
        siblings = self.closed_in.get(self.key(self.current, stray.name), [])[-_LOOK_BACK:]
        unclaimed = [number for number in reversed(siblings) if number not in history.late_end_tags]
        closers = {number: closing.token for number in unclaimed if (closing := history.closing(number))}
        for number in unclaimed:
            if not isinstance(closers[number], EndTag):
                return number
        position = history.source.position
        for number in unclaimed:
            start, end = log.nodes[number]._start, closers[number]._start
            if start < 0 or position(start).line == position(end).line:
                continue
            if position(start).column == position(stray._start).column != position(end).column:
                return number
        return unclaimed[0] if unclaimed and stray.name in _ENDED_BY_AN_INNER_END_TAG else None


# A trace has a Job of its own, and a History holds only what came of that Job, so no value keeps its key alive.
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
            stand_in._encoding = top.encoding
        _TRACES[job] = trace(stand_in)
    return _TRACES[job]


def history_of(traced: Trace) -> History:
    if traced not in _HISTORIES:
        _HISTORIES[traced] = History(traced._log)
    return _HISTORIES[traced]
