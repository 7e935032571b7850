"""Follows the second parse through the markup, piece by piece, until it departs from the first tree.

Everything before that piece came back as it was, so what the parser did there is a cause and not a symptom.
"""

from collections.abc import Iterable

from jsoup_nb.comparing.round_trips.departure import Cause, Departure
from jsoup_nb.comparing.round_trips.saving import SavedPiece
from jsoup_nb.comparing.round_trips.second_parse import SecondParse
from jsoup_nb.comparing.round_trips.values import (
    changed_character,
    changed_value,
    is_same,
    unreadable_name,
)
from jsoup_nb.dom.element import Element
from jsoup_nb.dom.node import Node
from jsoup_nb.dom.serialising.template_contents import TemplateContents
from jsoup_nb.dom.shadow_root import ShadowRoot
from jsoup_nb.strings import common_length
from jsoup_nb.tracing.changes import NONE, ChangeKind

_TEXT = ("#text", "#data")


class _UnexplainedError(Exception):
    """The parse departs here for no reason that we know, and anything later may be only a symptom."""


def first_departure(pieces: Iterable[SavedPiece], second: SecondParse, changed: Iterable[Node]) -> Departure | None:
    """`changed` are the nodes of the second tree that the first lacks, or has in another form."""
    follower = _Follower(second)
    try:
        found = next(filter(None, map(follower.check, pieces)), None)
    except _UnexplainedError:
        return None
    unwritten = (node._number for node in changed if second.log.nodes[node._number]._origin != "written")
    return found or next((Departure(Cause.ADDED, None, second.made_at(each), each) for each in unwritten), None)


class _Follower:
    def __init__(self, second: SecondParse) -> None:
        self.second, self.history, self.nodes = second, second.history, second.log.nodes
        self.open = [0]  # the nodes of the second parse that stand for the piece's ancestors
        self.ended: dict[int, SavedPiece] = {}  # the end tags so far, by the element that each was written for
        self.previous: SavedPiece | None = None

    def check(self, piece: SavedPiece) -> Departure | None:
        if piece.is_end_tag:
            found = self.end_tag(piece)
        else:
            check = self.text if piece.node.node_name in _TEXT else self.node
            found = self.filled(piece, self.open[-1]) or check(piece)
        self.previous = piece
        return found

    def end_tag(self, piece: SavedPiece) -> Departure | None:
        second, number = self.second, self.open.pop()
        self.ended[number] = piece
        name = second.html_name(number)
        if name == "plaintext":
            return Departure(Cause.PLAINTEXT, piece, second.made_at(number), number)
        if name == "script" and piece.start not in self.history.record.tokens:
            return Departure(Cause.UNENDED_SCRIPT, piece, second.reading(piece.start + 2), number)
        return None

    def node(self, piece: SavedPiece) -> Departure | None:
        second, node, parent = self.second, piece.node, self.open[-1]
        if node.node_name == "#cdata" and not second.log.job.xml:
            return Departure(Cause.CDATA_IN_HTML, piece, second.reading(piece.start))
        number = second.written_at.get(piece.start)
        if number is None:
            if second.holds_only_text(parent):
                return Departure(Cause.MARKUP_IN_RAW_TEXT, piece, second.made_at(parent) if parent else 0, parent)
            if piece.start not in self.history.record.tokens and (found := unreadable_name(piece, second)):
                return found
            return self.dropped(piece)
        for move in second.changes_on(piece, ChangeKind.MOVE):  # only <a> and <nobr> call the adoption agency
            return Departure(Cause.UNNESTED, piece, move.step, move.a)
        made = self.history.made[number]
        is_attached = made.change == ChangeKind.ATTACH_SHADOW_ROOT
        if is_attached != isinstance(node, ShadowRoot):
            cause = Cause.TEMPLATE_AS_SHADOW_ROOT if is_attached else Cause.SHADOW_ROOT_AS_TEMPLATE
            return Departure(cause, piece, made.step, number)
        if found := self.misplaced(piece, made.a if is_attached else made.b, made.step, made.origin):
            return found
        if not is_same(node, self.nodes[number]):
            if found := changed_value(piece, number, second):
                return found
            raise _UnexplainedError
        if isinstance(node, Element):
            if node._closing(second.log.job.xml) is not None:
                self.open.append(number)
            elif node._first is not None:
                return Departure(Cause.VOID_WITH_CHILDREN, piece, made.step, number)
        return None

    def text(self, piece: SavedPiece) -> Departure | None:
        second, data, parent, before = self.second, piece.node.node_value, self.open[-1], self.previous
        if not data:
            return Departure(Cause.EMPTY_TEXT, piece)
        runs = second.runs_in(piece)
        if before and before.node.node_name in _TEXT:
            return Departure(Cause.ADJACENT_TEXT, piece, runs[0].event.step if runs else NONE)
        if data[0] == "\n" and parent in self.history.lost_line_breaks and piece.node.previous_sibling is None:
            return Departure(Cause.LEADING_NEWLINE, piece, second.steps_on(piece)[0], parent)
        misplaced_runs = [
            run for run in runs if second.element_of(run.parent) != parent or run.event.origin != NONE
        ]
        kept = "".join(run.data for run in runs[: runs.index(misplaced_runs[0]) if misplaced_runs else None])
        is_undecoded = second.is_undecoded(parent)
        if is_undecoded and piece.markup != data:
            is_inert = TemplateContents().is_inert_noscript_text(piece.node)
            cause = Cause.NOSCRIPT_IN_TEMPLATE if is_inert else Cause.ESCAPED_IN_RAW_TEXT
            return Departure(cause, piece, second.reading(piece.start), parent)
        if kept.startswith(data):  # what more there is belongs to the next piece
            return None
        same = data[: common_length(kept, data)]
        lost = data[len(same)]
        if found := changed_character(piece, lost, second):
            return found
        if is_undecoded and lost == "<":
            return Departure(Cause.END_TAG_IN_RAW_TEXT, piece, self.history.closing_steps[parent], parent)
        if not is_undecoded and piece.markup == data and (lost in "&<" or same.endswith("&")):
            return Departure(Cause.RAW_TEXT_AS_MARKUP, piece, second.reading(piece.start + len(same)), parent)
        for run in misplaced_runs[:1]:
            return self.misplaced(piece, run.parent, run.event.step, run.event.origin)
        return self.dropped(piece)

    def misplaced(self, piece: SavedPiece, holder: int, step: int, kept_out_of: int) -> Departure | None:
        """What was made of the piece went into `holder` at that step."""
        second, parent = self.second, self.open[-1]
        holder = second.element_of(holder)
        if holder == parent and kept_out_of == NONE:
            return None
        closed = self.history.closing_steps.get(parent, step + 1)
        if closed <= step:
            return Departure(Cause.CLOSED_EARLY, piece, closed, parent)
        if kept_out_of != NONE:
            if second.html_name(holder) == "head":
                return Departure(Cause.BACK_IN_HEAD, piece, step, holder)
            return Departure(Cause.FOSTERED, piece, step, kept_out_of)
        if holder in self.ended:
            # Of several that were left open, the outermost is the one whose end tag came last.
            while (outer := self.history.parents[holder]) in self.ended:
                holder = outer
            end_tag = self.ended[holder]
            if not (steps := second.steps_on(end_tag)):
                raise _UnexplainedError
            return Departure(Cause.LEFT_OPEN, end_tag, steps[-1], holder)
        if holder > 0 and self.nodes[holder]._origin != "written":
            return Departure(Cause.ADDED, piece, second.made_at(holder), holder)
        raise _UnexplainedError

    def dropped(self, piece: SavedPiece) -> Departure:
        for event in self.second.changes_on(piece, ChangeKind.IGNORE):
            return Departure(Cause.IGNORED, piece, event.step)
        if piece.start in self.history.dropped:  # a second <html> or <body>
            return Departure(Cause.IGNORED, piece, self.history.dropped[piece.start])
        raise _UnexplainedError

    def filled(self, piece: SavedPiece, number: int) -> Departure | None:
        """A `<selectedcontent>` that got a copy of the option, and then what was written in it as well."""
        if self.second.html_name(number) != "selectedcontent":
            return None
        copy = number + 1
        if copy < len(self.nodes) and self.nodes[copy]._origin == "cloned" and self.history.parents[copy] == number:
            return Departure(Cause.SELECTED_CONTENT, piece, self.second.made_at(copy), number)
        return None
