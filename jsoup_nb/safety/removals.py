"""The record of what cleaning removed."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, overload

from jsoup_nb.display import Displayable
from jsoup_nb.dom.element import Element
from jsoup_nb.dom.leaves import Comment, DataNode, Leaf, TextNode
from jsoup_nb.dom.node import Node
from jsoup_nb.parser.errors import ParseErrors
from jsoup_nb.parser.tag_parts import attributes_of_tag
from jsoup_nb.pickles import stored
from jsoup_nb.positions import Source, SourceRange
from jsoup_nb.strings import ascii_lower, counted, excerpt

Kind = Literal["element", "attribute", "text", "comment", "other"]
Reason = Literal["not-allowed", "protocol", "url", "misplaced", "ambiguous", "outside-body", "unstable"]


@stored
@dataclass(frozen=True, slots=True)
class Removal:
    """One thing that cleaning removed.

    `tag` is the element's name, or that of the element which held the thing. `value` is the attribute's value,
    or the text that was lost. `source_range` is None for what is not in the source.
    """

    kind: Kind
    tag: str
    attribute: str | None
    value: str
    reason: Reason
    message: str
    source_range: SourceRange | None

    def __str__(self) -> str:
        place = f"{self.source_range.start} " if self.source_range else ""
        return f"{place}{self._subject}: {self.message}"

    @property
    def _subject(self) -> str:
        if self.kind == "element":
            return f"<{excerpt(self.tag)}>"
        if self.attribute is not None:
            return f"{excerpt(self.attribute)} on <{excerpt(self.tag)}>"
        return "markup" if self.kind == "other" else self.kind


class CleaningReport(Displayable, Sequence[Removal]):
    """What cleaning removed, in source order, with the cleaned `html`."""

    def __init__(self, removals: Iterable[Removal], html: str, errors: ParseErrors) -> None:
        self._removals = list(removals)
        self._html = html
        self._errors = errors

    @property
    def html(self) -> str:
        """The cleaned HTML, as `clean` gives it."""
        return self._html

    @property
    def errors(self) -> ParseErrors:
        """The input's parse errors. A tag that the parser ignored never reached the cleaner, and is found here."""
        return self._errors

    def __len__(self) -> int:
        return len(self._removals)

    @overload
    def __getitem__(self, index: int) -> Removal: ...
    @overload
    def __getitem__(self, index: slice) -> list[Removal]: ...
    def __getitem__(self, index: int | slice) -> Removal | list[Removal]:
        return self._removals[index]

    def __repr__(self) -> str:
        return f"<CleaningReport of {counted(len(self), 'removal')}>"


class Loss(NamedTuple):
    """A removal as it is noted on the way, before anyone has asked for lines and columns."""

    node: Node
    attribute: str | None
    reason: Reason
    message: str


def describe(losses: Iterable[Loss], source: Source | None) -> list[Removal]:
    """The losses in source order. A tag that the parser copied is told once."""
    placed: dict[tuple[int, int], Removal] = {}
    unplaced = []
    attribute_spans: dict[int, dict[str, tuple[int, int]]] = {}
    for loss in losses:
        node = loss.node
        if source is None or node._job is None or node._job.source is not source or node._start < 0:
            unplaced.append(_removal(loss, None))
            continue
        span: tuple[int, int] | None = node._start, node._end
        if loss.attribute is not None:
            if node._start not in attribute_spans:
                written = attributes_of_tag(source.stream, node._start, node._end)
                # Of two with one name, the first counts.
                attribute_spans[node._start] = {each.name: (each.start, each.end) for each in reversed(written)}
            span = attribute_spans[node._start].get(ascii_lower(loss.attribute))
        if span is None:
            unplaced.append(_removal(loss, None))
        elif span not in placed:
            placed[span] = _removal(loss, source.range(*span))
    return [placed[span] for span in sorted(placed)] + unplaced


def _removal(loss: Loss, where: SourceRange | None) -> Removal:
    node, attribute, reason, message = loss
    if isinstance(node, Element):
        if attribute is not None:
            return Removal("attribute", node._name, attribute, node._attributes[attribute], reason, message, where)
        data = "".join(child.data for child in node.child_nodes if isinstance(child, DataNode))
        return Removal("element", node._name, None, data, reason, message, where)
    holder = node._parent._name if node._parent and not node._parent._is_root else ""
    kind: Kind = "text" if isinstance(node, TextNode | DataNode) else "other"
    if isinstance(node, Comment):
        kind = "comment"
    value = node.data if isinstance(node, Leaf) and kind != "other" else node.outer_html
    return Removal(kind, holder, None, value, reason, message, where)
