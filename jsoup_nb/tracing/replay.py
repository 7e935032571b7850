"""Rebuilds the parser's state from a log, without the parser. The stepper's `replay.js` does the same."""

from dataclasses import dataclass
from typing import Any

from jsoup_nb.display import Displayable
from jsoup_nb.dom.building import copy_of, give_content
from jsoup_nb.dom.document import Root
from jsoup_nb.dom.element import Element
from jsoup_nb.dom.sink import DomSink
from jsoup_nb.parser.errors import ErrorLog
from jsoup_nb.parser.tokens import Characters
from jsoup_nb.tracing.catalogue import MODE_NAMES, STATE_NAMES
from jsoup_nb.tracing.changes import NONE, ChangeKind
from jsoup_nb.tracing.log import Log


@dataclass(frozen=True, eq=False)
class ParserState(Displayable):
    """The parser after a step. Both lists run from outermost to innermost and hold nodes of `document`.

    In `active_formatting`, None is a marker. In XML that list is empty, and `insertion_mode` is None.
    `detached` is the top of the subtree that the adoption agency holds outside the document, if there is one.
    """

    index: int
    tokenizer_state: str
    insertion_mode: str | None
    open_elements: list[Element]
    active_formatting: list[Element | None]
    document: Root
    detached: Element | None = None


class _NodeCopies(dict[int, Any]):
    """Fresh copies of the log's nodes, made as they are first needed."""

    def __init__(self, log: Log) -> None:
        super().__init__({NONE: None})
        self._log = log

    def __missing__(self, number: int) -> Any:
        node = self[number] = copy_of(self._log.nodes[number])
        return node


class Replay:
    """Goes forward only. `nodes`, `stack` and `active` go by the nodes' numbers."""

    def __init__(self, log: Log) -> None:
        self._log, self._step = log, -1
        self._sink = DomSink(log.job)
        self.nodes = _NodeCopies(log)
        self.nodes[0] = self._sink.root
        self.stack: list[int] = []
        self.active: list[int] = []
        self.detached = NONE
        self.errors = ErrorLog(log.job.source, log.job.max_errors)

    def go_to(self, step: int) -> None:
        for change, a, b, c in self._log.changes_in(self._step + 1, step):
            if change == ChangeKind.ERROR:
                self.errors.add(self._log.errors[a])
            elif change <= ChangeKind.SET_QUIRKS_MODE:
                _change_tree(self._log, self._sink, self.nodes, change, (a, b, c))
                if change == ChangeKind.MOVE:
                    self.detached = b if b and self.nodes[b]._above is None else NONE
            elif change <= ChangeKind.MOVE_ACTIVE:
                _change_list(self.stack if change <= ChangeKind.MOVE_OPEN else self.active, change, a, b)
        self._step = step

    def document(self) -> Root:
        """Until this is asked for, a text lacks what was added to it."""
        return self._sink.finish()


def state_after(log: Log, step: int, encoding: str | None) -> ParserState:
    replay = Replay(log)
    replay.go_to(step)
    document, nodes = replay.document(), replay.nodes
    document._errors, document._encoding = replay.errors.so_far(), encoding
    return ParserState(
        step,
        STATE_NAMES[log.state[step + 1]],
        MODE_NAMES[log.mode[step + 1]],
        [nodes[number] for number in replay.stack],
        [nodes[number] for number in replay.active],
        document,
        nodes[replay.detached],
    )


def _change_tree(log: Log, sink: DomSink, nodes: _NodeCopies, change: int, numbers: tuple[int, int, int]) -> None:
    a, b, c = numbers
    match change:
        case ChangeKind.INSERT:
            sink.insert(nodes[b], nodes[a], nodes[c])
        case ChangeKind.MOVE:
            sink.move(nodes[b], nodes[a], nodes[c])
        case ChangeKind.FOSTER_TEXT:
            sink.foster_text(nodes[a], nodes[b], NONE)
        case ChangeKind.EXTEND_TEXT:
            sink.extend_text(nodes[a], Characters(log.texts[b], NONE, c))
        case ChangeKind.SET_CONTENT:
            give_content(nodes[a], nodes[b])
        case ChangeKind.ATTACH_SHADOW_ROOT:
            sink.attach_shadow_root(nodes[a], nodes[b])
        case ChangeKind.MOVE_CHILDREN:
            sink.move_children(nodes[a], nodes[b])
        case ChangeKind.DETACH:
            sink.detach(nodes[a])
        case ChangeKind.ADD_ATTRIBUTE:
            sink.add_attributes(nodes[a], {log.texts[b]: log.texts[c]})
        case ChangeKind.SET_QUIRKS_MODE:
            sink.set_quirks_mode(log.texts[a])  # type: ignore[arg-type]


def _change_list(entries: list[int], change: int, a: int, b: int) -> None:
    match change:
        case ChangeKind.PUSH | ChangeKind.PUSH_ACTIVE | ChangeKind.PUSH_MARKER:
            entries.append(a)
        case ChangeKind.POP | ChangeKind.REMOVE_OPEN | ChangeKind.REMOVE_ACTIVE:
            del entries[_last_index(entries, a)]
        case ChangeKind.REPLACE_OPEN | ChangeKind.REPLACE_ACTIVE:
            entries[_last_index(entries, a)] = b
        case ChangeKind.MOVE_OPEN | ChangeKind.MOVE_ACTIVE:
            del entries[_last_index(entries, a)]
            entries.insert(_last_index(entries, b) + 1, a)
        case ChangeKind.CLEAR_TO_MARKER:
            while entries and entries.pop() != NONE:
                pass


def _last_index(entries: list[int], number: int) -> int:
    """Nearly every change is close to the end, so the search widens from there."""
    reach = 4
    while True:
        try:
            return entries.index(number, max(len(entries) - reach, 0))
        except ValueError:
            if reach >= len(entries):
                raise
            reach *= 8
