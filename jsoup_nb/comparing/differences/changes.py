"""How two trees differ."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple, overload

from jsoup_nb.comparing.differences.matching import Kind, Row, rows_of
from jsoup_nb.comparing.differences.sides import UNPAIRED, Side
from jsoup_nb.comparing.differences.wording import sentence
from jsoup_nb.display import Displayable
from jsoup_nb.dom.document import Document, Fragment
from jsoup_nb.dom.element_names import SKELETON
from jsoup_nb.dom.node import AS_WRITTEN, Node
from jsoup_nb.dom.parsing import _build, parse, parser_like
from jsoup_nb.parser.reading import Markup
from jsoup_nb.pickles import stored
from jsoup_nb.strings import counted
from jsoup_nb.tracing.step import Step
from jsoup_nb.tracing.trace import Trace

LABELS = ("the left tree", "the right tree")


class Reason(NamedTuple):
    sentences: str
    trace: Trace
    step_number: int


@stored
class Change:
    """One node that is not the same in both trees. As a `str` it is a sentence."""

    __slots__ = ("_a", "_b", "_i", "_j", "_kind", "_whole")
    _whole: Difference  # set only where the changes can be explained

    def __init__(self, kind: Kind, a: Side, i: int, b: Side, j: int) -> None:
        self._kind, self._a, self._i, self._b, self._j = kind, a, i, b, j

    @property
    def kind(self) -> Kind:
        """One of "removed" (only the left tree has it), "added" (only the right), "changed" and "moved"."""
        return self._kind

    @property
    def left(self) -> Node | None:
        """The node in the left tree; None if it was added."""
        return None if self._i == UNPAIRED else self._a.nodes[self._i]

    @property
    def right(self) -> Node | None:
        """The node in the right tree; None if it was removed."""
        return None if self._j == UNPAIRED else self._b.nodes[self._j]

    @property
    def path(self) -> str:
        """The way to the node's parent, such as "html > body > p": in the left tree, if the node is there."""
        side, place = self._either
        return side.path(side.parents[place])

    @property
    def whitespace_only(self) -> bool:
        """Whether the node is blank text, or differs between the trees in nothing but white space."""
        side, place = self._either
        if side.blank[place]:
            return True
        return self._kind == "changed" and self._a.labels[self._i] == self._b.labels[self._j]

    @property
    def reason(self) -> str | None:
        """Why the parser made this change, if the left tree is `as_written` and the right is its parse."""
        return found.sentences if (found := self._reason) else None

    @property
    def step(self) -> Step | None:
        """The step of the parse that made this change, if it has a `reason`. `Stepper(change)` opens there."""
        return found.trace[found.step_number] if (found := self._reason) else None

    @property
    def _reason(self) -> Reason | None:
        whole = getattr(self, "_whole", None)
        return whole._reasons(self) if whole is not None else None

    def __str__(self) -> str:
        return self._sentence(self._whole._labels if hasattr(self, "_whole") else LABELS).replace("`", "")

    def __repr__(self) -> str:
        return f"<Change: {self}>"

    @property
    def _either(self) -> tuple[Side, int]:
        return (self._b, self._j) if self._i == UNPAIRED else (self._a, self._i)

    def _sentence(self, labels: tuple[str, str]) -> str:
        return sentence(self._kind, self._a, self._i, self._b, self._j, labels)


class Difference(Displayable, Sequence[Change]):
    """The changes from one tree to another, in document order. Like a list, it is true if it has any."""

    _labels = LABELS
    _reasons: Callable[[Change], Reason | None] | None = None

    def __init__(
        self, left: Node, right: Node, *, ignore_whitespace: bool = False, namespaces: bool = True
    ) -> None:
        by_source = are_written_and_built(left, right) or are_written_and_built(right, left)
        self._a, self._b = Side(left, namespaces, by_source), Side(right, namespaces, by_source)
        self._rows = rows_of(self._a, self._b)
        self._ignores_whitespace = ignore_whitespace
        self._by_row = {
            number: change
            for number, change in _changes(self._rows, self._a, self._b)
            if not (ignore_whitespace and change.whitespace_only)
        }
        self._changes = list(dict.fromkeys(self._by_row.values()))

    def _explain_with(self, reasons: Callable[[Change], Reason | None], labels: tuple[str, str]) -> None:
        self._reasons, self._labels = reasons, labels
        for change in self._changes:
            change._whole = self

    @property
    def left(self) -> Node:
        """The top of the first tree that was compared, `a` in `diff(a, b)`."""
        return self._a.top

    @property
    def right(self) -> Node:
        """The top of the second tree that was compared, `b` in `diff(a, b)`."""
        return self._b.top

    @property
    def equal(self) -> bool:
        """Whether the two trees are the same, so that there are no changes."""
        return not self._changes

    @cached_property
    def first(self) -> Change | None:
        """The first change that is more than white space; failing that, the first; None if the trees are equal."""
        return next((change for change in self._changes if not change.whitespace_only), next(iter(self), None))

    def __len__(self) -> int:
        return len(self._changes)

    @overload
    def __getitem__(self, index: int) -> Change: ...
    @overload
    def __getitem__(self, index: slice) -> list[Change]: ...
    def __getitem__(self, index: int | slice) -> Change | list[Change]:
        return self._changes[index]

    def __repr__(self) -> str:
        return f"<Difference: {counted(len(self), 'change') if self else 'the trees are equal'}>"


def are_written_and_built(written: Node, built: Node) -> bool:
    if written._number != AS_WRITTEN or built._number < 0 or not written._job or not built._job:
        return False
    return written._job.source.stream == built._job.source.stream


def tree_like(given: Node | Markup, like: Node | Markup) -> Node:
    """Markup is parsed in the way that the node beside it was."""
    if isinstance(given, Node):
        return given
    if not isinstance(like, Node):
        return parse(given)
    parser = parser_like(like._job, xml=like._xml)
    if isinstance(like, Document):
        return parser.parse(given)
    if isinstance(like, Fragment):
        if like._job and like._job.context and not like._above:
            return parser._run(given, like._job.context, _build)[0]
        return parser.parse_fragment(given, like)
    if not like._xml and like.node_name in SKELETON:  # no fragment holds just one of these
        page = parser.parse(given)
        return page.select_first(like.node_name) or page
    return parser.parse_fragment(given, like.parent or "template")


def _changes(rows: list[Row], a: Side, b: Side) -> Iterator[tuple[int, Change]]:
    """By row. A node that is out of order has two rows, and one change."""
    seen: dict[int, Change] = {}
    for number, (left, right) in enumerate(rows):
        cell = left or right
        if cell is None or cell.state == "same" or cell.state == "carried":
            continue
        i, j = (cell.place, a.partners[cell.place]) if left else (b.partners[cell.place], cell.place)
        change = Change(cell.state, a, i, b, j)
        yield number, change if i == UNPAIRED else seen.setdefault(i, change)
