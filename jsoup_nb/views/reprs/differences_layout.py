"""Chooses which rows of a difference to show, how far to indent them, and what to fold."""

from collections.abc import Iterator
from itertools import groupby, islice
from typing import NamedTuple

from jsoup_nb.comparing.differences.changes import Difference
from jsoup_nb.comparing.differences.matching import Cell, State
from jsoup_nb.comparing.differences.sides import Side, Value
from jsoup_nb.comparing.differences.wording import _NAMESPACES, differing_attributes, excerpts_at_difference
from jsoup_nb.strings import counted, excerpt
from jsoup_nb.views.labels import Piece, node_pieces, start_tag_pieces

_SHOWN_WHOLE = 24  # rows
_CONTEXT = 3  # equal rows on each side of a change
_LONGEST_RUN = 12  # of rows that all say the same, such as a subtree that only one side has
_SHORTEST_FOLD = 3
_DEEPEST_INDENT = 12
_MOST_ATTRIBUTES = 3


class LineHalf(NamedTuple):
    state: State
    indent: int
    pieces: list[Piece]


class DiffLine(NamedTuple):
    left: LineHalf | None
    right: LineHalf | None
    rows: list[int]


class Fold(NamedTuple):
    text: str
    rows: list[int]


class DiffLayout:
    def __init__(self, difference: Difference) -> None:
        self._difference, self._sides = difference, (difference._a, difference._b)
        first = difference.first
        shows_spacing = first is not None and first.whitespace_only
        changes = difference._by_row
        self._marked = {row for row, change in changes.items() if shows_spacing or not change.whitespace_only}
        self._unmarked = {change for row, change in changes.items() if row not in self._marked}
        self._rows = [row for row in range(len(difference._rows)) if row in self._marked or not self._is_blank(row)]

    def lines(self, length: int) -> Iterator[DiffLine | Fold]:
        """`length` is that of the longest text in a line."""
        stretches = self._stretches()
        for number, (is_shown, rows) in enumerate(stretches):
            if is_shown:
                yield from self._lines(rows, length)
            else:
                yield self._fold(rows, stretches[number + 1][1] if number + 1 < len(stretches) else [])

    def left_out(self, shown: list[DiffLine | Fold]) -> str:
        last = shown[-1].rows[-1] if shown else -1
        later = {self._difference._by_row[row] for row in self._marked if row > last}
        later -= {self._difference._by_row[row] for row in self._marked if row <= last}
        rows = sum(row > last for row in self._rows)
        parts = [f"{counted(rows, 'more row')}, with {counted(len(later), 'change')}"] if rows else []
        parts += [f"{counted(len(self._unmarked), 'change')} in white space alone"] if self._unmarked else []
        return f"Not shown: {'; '.join(parts)}." if parts else ""

    def _cells(self, row: int) -> Iterator[tuple[Side, Cell]]:
        return ((side, cell) for side, cell in zip(self._sides, self._difference._rows[row], strict=True) if cell)

    def _is_blank(self, row: int) -> bool:
        side, cell = next(self._cells(row))
        return side.blank[cell.place]

    def _state(self, row: int) -> State:
        state = next(self._cells(row))[1].state
        return state if row in self._marked or state == "carried" else "same"

    def _stretches(self) -> list[tuple[bool, list[int]]]:
        """The rows, in turn shown and folded."""
        if len(self._rows) <= _SHOWN_WHOLE:
            return [(True, self._rows)]
        runs = [(state, list(rows)) for state, rows in groupby(self._rows, self._state)]
        stretches: list[tuple[bool, list[int]]] = [(True, [])]
        for number, (state, rows) in enumerate(runs):
            if state == "same" and len(runs) > 1:
                head, tail = (_CONTEXT if number > 0 else 0), (_CONTEXT if number < len(runs) - 1 else 0)
            else:
                head, tail = len(rows) if state in ("changed", "moved") else _LONGEST_RUN, 0
            if len(rows) - head - tail < _SHORTEST_FOLD:
                stretches[-1][1].extend(rows)
            else:
                stretches[-1][1].extend(rows[:head])
                stretches += [(False, rows[head : len(rows) - tail]), (True, rows[len(rows) - tail :])]
        return [stretch for stretch in stretches if stretch[1]]

    def _fold(self, rows: list[int], following: list[int]) -> Fold:
        state = self._state(rows[0])
        text = counted(len(rows), "equal node" if state == "same" else "more node")
        text += {"removed": " only on the left", "added": " only on the right", "carried": " within it"}.get(
            state, ""
        )
        if following:
            side, cell = next(self._cells(following[0]))
            path = side.path(side.parents[cell.place])
            text += f", then in {path}" if path else ""
        return Fold(text, rows)

    def _lines(self, rows: list[int], length: int) -> Iterator[DiffLine]:
        depths = [side.depths[cell.place] for row in rows[:100] for side, cell in self._cells(row)]
        margin = min(depths) if max(depths, default=0) > _DEEPEST_INDENT else 0
        for row in rows:
            left, right = self._difference._rows[row]
            a, b = self._sides
            state = self._state(row)
            yield DiffLine(
                left and _entry(a, left.place, b, state, margin, length),
                right and _entry(b, right.place, a, state, margin, length),
                [row],
            )


def _entry(side: Side, place: int, other: Side, state: State, margin: int, length: int) -> LineHalf:
    value, partner = side.values[place], side.partners[place]
    pieces = list(node_pieces(side.nodes[place], length))
    if state in ("changed", "moved") and value != other.values[partner]:
        pieces = _contrasted(value, other.values[partner], length) or pieces
    depth = side.depths[place]
    if depth - margin > _DEEPEST_INDENT or depth < margin:
        pieces.insert(0, ("faint", f"[depth {depth:,}] "))
    return LineHalf(state, max(0, min(depth - margin, _DEEPEST_INDENT)), pieces)


def _contrasted(value: Value, other: Value, length: int) -> list[Piece]:
    """A label in which the difference shows, however late it comes; empty if the usual label will do."""
    if value.name in ("#text", "#comment"):
        text = excerpts_at_difference(value.data, other.data, length)[0]
        return [("text", f'"{text}"') if value.name == "#text" else ("faint", f"<!--{text}-->")]
    if value.namespace is None:  # such as a doctype, whose usual label leaves its identifiers out
        return [("faint", excerpts_at_difference(value.data, other.data, length)[0])]
    if value.namespace != other.namespace:
        namespace = _NAMESPACES.get(value.namespace) or excerpt(value.namespace, length)
        return [*start_tag_pieces(value.name, dict(value.attributes)), ("faint", f" {namespace}")]
    if not (differing := differing_attributes(value, other)):
        return []
    ours, theirs = dict(value.attributes), dict(other.attributes)
    shown = list(islice((name for name in differing if name in ours), _MOST_ATTRIBUTES))
    pieces: list[Piece] = [("tag", f"<{excerpt(value.name)}")]
    for name in shown:
        text = excerpts_at_difference(ours[name], theirs.get(name, ""), min(length, 48))[0]
        pieces.append(("name", f" {excerpt(name, 30)}"))
        pieces.append(("value", f'="{text}"'))
    if len(ours) > len(shown):
        pieces.append(("faint", f" +{len(ours) - len(shown):,}"))
    return [*pieces, ("tag", ">")]
