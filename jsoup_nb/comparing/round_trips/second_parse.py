"""What the second parse made of each stretch of the markup."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from jsoup_nb.comparing.round_trips.saving import SavedPiece
from jsoup_nb.dom.element import DATA_ELEMENTS, Element
from jsoup_nb.dom.leaves import DataNode, TextNode
from jsoup_nb.dom.shadow_root import ShadowRoot
from jsoup_nb.explain.provenance.history import Event, History
from jsoup_nb.explain.steps import StepExplainer
from jsoup_nb.names import HTML
from jsoup_nb.tracing.catalogue import ACTIONS
from jsoup_nb.tracing.changes import NONE, ChangeKind

_UNDECODED = DATA_ELEMENTS | {"plaintext"}


class TextRun(NamedTuple):
    """Characters that went into a text node at one step."""

    start: int
    end: int
    data: str
    event: Event
    parent: int


class SecondParse(StepExplainer):
    def __init__(self, history: History) -> None:
        super().__init__(history)
        self.written_at: dict[int, int] = {}  # from an offset to the node, other than text, that begins there
        runs = []
        for number, node in enumerate(self.log.nodes):
            if isinstance(node, TextNode | DataNode) and node.node_name != "#cdata":
                made, *later = history.events(number, ChangeKind.INSERT, ChangeKind.EXTEND_TEXT)
                if node._origin == "written":
                    runs.append(TextRun(node._start, node._end, node.data, made, made.b))
                for event in later:
                    data = self.log.texts[event.b]
                    runs.append(TextRun(event.c - len(data), event.c, data, event, made.b))
            elif node._origin == "written":
                self.written_at[node._start] = number
        self._runs = sorted(runs, key=lambda run: run.end)
        self._tree_steps = sorted(
            (start, step)
            for step, start in enumerate(self.log.start)
            if ACTIONS[self.log.action[step]].kind == "tree"
        )

    def runs_in(self, piece: SavedPiece) -> list[TextRun]:
        first = bisect_right(self._runs, piece.start, key=lambda run: run.end)
        last = bisect_left(self._runs, piece.end, key=lambda run: run.end)
        return [run for run in self._runs[first : last + 1] if run.start < piece.end]

    def steps_on(self, piece: SavedPiece) -> list[int]:
        """Those of the tree builder, on the tokens that begin in the piece."""
        first, last = (bisect_left(self._tree_steps, (offset, 0)) for offset in (piece.start, piece.end))
        return sorted(step for _, step in self._tree_steps[first:last])

    def changes_on(self, piece: SavedPiece, *kinds: ChangeKind) -> Iterator[Event]:
        for step in self.steps_on(piece):
            yield from (Event(step, *change) for change in self.log.changes_in(step, step) if change[0] in kinds)

    def element_of(self, holder: int) -> int:
        """The template, for its content."""
        node = self.log.nodes[holder]
        is_content = holder and node._is_root and not isinstance(node, ShadowRoot)
        return self.history.parents[holder] if is_content else holder

    def html_name(self, number: int) -> str:
        """Empty for what is not an HTML element. A fragment goes by its context."""
        job = self.log.job
        if job.xml or number == NONE:
            return ""
        if number == 0:
            return job.context.name if job.context and job.context.namespace == HTML else ""
        node = self.log.nodes[number]
        return node._name if isinstance(node, Element) and node._namespace == HTML else ""

    def is_undecoded(self, number: int) -> bool:
        """Is its content text in which even `&amp;` stays as it is?"""
        name = self.html_name(number)
        return name in _UNDECODED or (name == "noscript" and self.log.job.scripting)

    def holds_only_text(self, number: int) -> bool:
        return self.is_undecoded(number) or self.html_name(number) in ("title", "textarea")
