"""`why()` and what it returns."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator
from copy import deepcopy
from functools import cached_property
from typing import Any, Literal, cast

from jsoup_nb.display import Displayable
from jsoup_nb.dom.node import AS_WRITTEN, Node
from jsoup_nb.exceptions import InputTypeError
from jsoup_nb.explain.provenance.history import History, history_of, trace_of
from jsoup_nb.explain.provenance.joins import Joins
from jsoup_nb.explain.provenance.pieces import pieces_in
from jsoup_nb.explain.provenance.story import Story
from jsoup_nb.explain.provenance.wording import Place, Wording
from jsoup_nb.parser.tokens import Token
from jsoup_nb.strings import capitalised, excerpt
from jsoup_nb.tracing.changes import NONE
from jsoup_nb.tracing.naming import name_of
from jsoup_nb.tracing.step import Step
from jsoup_nb.tracing.trace import Trace

Origin = Literal["written", "implied", "reopened", "cloned", "edited"]


class Provenance(Displayable):
    """How a node came to be; `str()` tells it in sentences. Get one from `why()`."""

    def __init__(self, node: Node, trace: Trace | None) -> None:
        self._node, self._trace, self._number = node, trace, node._number
        self._places: list[Place] = []
        if self._number == AS_WRITTEN:
            self._sentences = [
                f"{capitalised(str(name_of(node)))} is in the tree as written, which no parser built.",
                "diff(as_written(markup), parse(markup)) says what the parser made of it.",
            ]
        elif trace is None:
            self._sentences = [
                f"{capitalised(str(name_of(node)))} is not from a parse of the source: an edit made it."
            ]
        else:
            story = Story(history_of(trace), self._number)
            self._sentences, self._places = story.sentences(), story.words.places

    @property
    def node(self) -> Node:
        """The node that `why` was asked about."""
        return self._node

    @property
    def trace(self) -> Trace | None:
        """The parse that made the node, or None if an edit did."""
        return self._trace

    @property
    def origin(self) -> Origin:
        """One of "written", "implied", "reopened", "cloned" (by the parser) and "edited" (made by an edit)."""
        if self._trace is None:
            return "written" if self._number == AS_WRITTEN else "edited"
        return cast(Origin, self._trace._log.nodes[self._number]._origin)

    @property
    def moved(self) -> bool:
        """Did the parser put it somewhere other than in the element that it was written in?"""
        return self._trace is not None and self._number in history_of(self._trace).moved

    @property
    def closed_by(self) -> Token | None:
        """The token that closed the element, perhaps `EndOfFile`. None for what was never open, such as `<br>`."""
        if self._trace is None or (closing := history_of(self._trace).closing(self._number)) is None:
            return None
        token = deepcopy(closing.token)
        token._source = self._trace._log.job.source
        return token

    @property
    def steps(self) -> list[Step]:
        """The steps of `trace` that made, added to, moved and closed the node, in that trace's order."""
        return [] if self._trace is None else [self._trace[index] for index in self._step_numbers]

    @cached_property
    def _step_numbers(self) -> list[int]:
        if self._trace is None:
            return []
        history = history_of(self._trace)
        steps = {event.step for event in history.events(self._number)}
        return sorted(steps | {history.closing_steps.get(self._number, NONE)} - {NONE})

    def __str__(self) -> str:
        return " ".join(self._sentences)

    def __repr__(self) -> str:
        return f"<Provenance of {name_of(self._node)}: {self.origin}{', moved' * self.moved}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return why, (self._node,)


def why(node: Node) -> Provenance:
    """Tell how the parser came to make a node, whether it moved it, and what closed it.

    `node` is any one node of a parsed tree, such as `doc.select_first(query)`. The parse is traced again when it is
    first asked about, which `Limits.trace_size` may refuse.

    A text node may be joined from several places in the source. The first piece and up to three more are named.

    >>> doc = parse("<table><b>Tea</b><tr><td></table>")
    >>> why(doc.select_first("tbody")).origin
    'implied'
    >>> why(doc.select_first("b")).moved
    True
    """
    if not isinstance(node, Node):
        hint = " Pick one, as in [0]." if isinstance(node, list) or hasattr(node, "select") else ""
        hint = " select_first() gives None when nothing matches: try explain_selector()." if node is None else hint
        raise InputTypeError(f"why() takes a node, not {type(node).__name__}.{hint}")
    if node._job is None or node._number < 0:
        return Provenance(node, None)
    trace = trace_of(node)
    provenance = Provenance(node, trace)
    provenance._sentences += _edits_since(node, history_of(trace))
    return provenance


def provenance_in(trace: Trace, number: int) -> Provenance:
    """The same for the node with that number in a trace, even one that the parser went on to remove."""
    return Provenance(trace._log.nodes[number], trace)


def story_of_text(trace: Trace, number: int, offset: int) -> str:
    """The story of just that piece of a text node which is written at an offset in the stream.

    An offset between two pieces counts for the earlier. A node that is not in pieces gets its whole story.
    """
    history = history_of(trace)
    joins = Joins(Wording(history), number)
    if (at := bisect_right(joins.pieces, offset, key=lambda piece: piece.start) - 1) > 0:
        return " ".join(joins.of_one(at))
    story = Story(history, number)
    return " ".join(story.of_first_piece() if story.is_joined else story.sentences())


def joined_pieces(trace: Trace) -> list[tuple[int, int, int]]:
    """The node, start and end of each piece of text that does not directly follow the rest of its node.

    They are in the order of the source, and the offsets are the stream's.
    """
    nodes = pieces_in(trace._log).items()
    later = [(number, piece.start, piece.end) for number, pieces in nodes for piece in pieces[1:]]
    return sorted(later, key=lambda piece: piece[1])


def _edits_since(node: Node, history: History) -> Iterator[str]:
    """`clone()` copies a node's number too, so a copy cannot be told from the node itself."""
    if node.node_name != history.log.nodes[node._number].node_name and node._is_element:
        yield f"An edit has since renamed it <{excerpt(node.node_name)}>."
    holder, parsed = node._above, history.parents[node._number]
    if holder is None and parsed != NONE:
        yield "It has no parent now: an edit removed it, or this is a copy."
    elif holder is not None and (holder._job is not node._job or holder._number != parsed):
        yield f"An edit has since put it, or this copy of it, in {name_of(holder)}."
