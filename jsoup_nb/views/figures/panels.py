"""One step of a parse as a panel: its title, the source, the two stacks, the tree and a caption."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, groupby

from jsoup_nb.strings import capitalised, excerpt, visible
from jsoup_nb.tracing.catalogue import ACTIONS
from jsoup_nb.tracing.changes import NONE, ChangeKind
from jsoup_nb.tracing.replay import Replay
from jsoup_nb.tracing.step import Step
from jsoup_nb.tracing.trace import Trace
from jsoup_nb.views.drawings.boxes import CHARACTER, columns, wrapped
from jsoup_nb.views.drawings.palette import FAINT, HALO, INK, LINE, PAINTS, PALE, RED, WASH
from jsoup_nb.views.figures.layout import lay_out_parse
from jsoup_nb.views.figures.shapes import Frame, Lettering, Plate, Polyline, Shape, box_shapes, shifted

MARGIN = 16
_NARROWEST, _BESIDE_THE_TREE, _GAP = 250, 340, 10
_LINE, _CHIP_ROW = 15, 22
_LETTER = 5.5  # on average, in an 11-point proportional face
_MOST_SOURCE_LINES, _MOST_CHIPS, _CAPTION_LINES = 8, 12, 8
# Beyond ASCII a piece is longer, since letters may join or take marks.
_PIECE = re.compile(r"[!-~][!-;=-~]{0,4}(?![^\0-\x7f])|\S[^\s<]{0,13}")
_CHANGING = (
    *(ChangeKind.CLONE, ChangeKind.INSERT, ChangeKind.EXTEND_TEXT),
    *(ChangeKind.MOVE, ChangeKind.ADD_ATTRIBUTE, ChangeKind.FIND),
)

Caption = list[tuple[str, str, float]]  # lines, each with its colour and its indent


class Panels:
    """All the panels of one parse have their parts in the same places, whichever steps are drawn.

    A wide panel has the tree at its right, which suits a slide. In a tall one it is above the caption.
    """

    def __init__(self, trace: Trace, *, is_wide: bool) -> None:
        self._trace, self._log, self._is_wide = trace, trace._log, is_wide
        self._tree = tree = lay_out_parse(self._log)
        self._room = _BESIDE_THE_TREE if is_wide else max(_NARROWEST, tree.width)
        self._source = _SourceLines(self._log.job.source.stream, self._room)
        replay = Replay(self._log)
        self._stacks: list[tuple[tuple[int, ...], ...]] = []
        for step in range(len(self._log)):
            replay.go_to(step)
            self._stacks.append((tuple(replay.stack), tuple(replay.active))[: 1 if self._log.job.xml else 2])
        self._stacks_top = 42 + self._source.height + _GAP
        self._chip_rows = [
            max(self._chips(entries)[-1][1] + 1 for entries in set(stack))
            for stack in zip(*self._stacks, strict=True)
        ]
        below = self._stacks_top + sum(_LINE + _CHIP_ROW * rows + 2 for rows in self._chip_rows) + 4
        self._tree_corner = (self._room + 2 * MARGIN, 0.0) if is_wide else ((self._room - tree.width) / 2, below)
        self._caption_top = below if is_wide else below + tree.height + _GAP
        self.width = self._room + (2 * MARGIN + tree.width) * is_wide + 2 * MARGIN

    def height(self, captions: Sequence[Caption]) -> float:
        """A wide panel has room for any usual caption, so that slides come out the same size."""
        lines = max(_CAPTION_LINES * self._is_wide, *map(len, captions))
        return max(self._caption_top + lines * _LINE, self._tree.height) + 2 * MARGIN

    def caption(self, step: Step, words: str | None = None) -> Caption:
        """The step's rule and effects, unless other words are given."""
        width = self._room / _LETTER
        if words is not None:
            return [(line, INK, 0) for part in words.splitlines() for line in _lines(part, width) or [""]]
        lines: Caption = [(line, INK, 0) for line in _lines(step.explanation.replace("`", ""), width)]
        effects = [(f"Parse error: {error.code}", RED) for error in step.errors[:1]]
        effects += [(str(effect), FAINT) for effect in step.effects]
        for number, (effect, colour) in enumerate(effects):
            first, *rest = _lines(effect, width - 2)
            if len(lines) + len(rest) + 1 + (number < len(effects) - 1) > _CAPTION_LINES + 3 * (not self._is_wide):
                return [*lines, (f"+ {len(effects) - number:,} more", FAINT, 0)]
            lines += (f"• {first}", colour, 0), *((line, colour, 7) for line in rest)
        return lines

    def frame(self, step: Step, caption: Caption) -> Frame:
        still = [
            *self._title(step),
            *self._source.shapes(*self._reading(step.index), top=42),
            *self._stack_shapes(step.index),
        ]
        for number, (line, colour, indent) in enumerate(caption):
            y = self._caption_top + (number + 0.5) * _LINE
            still.append(Lettering(indent, y, line, 11, colour, room=self._room - indent))
        frame: Frame = {(type(shape), shape): shifted(shape, MARGIN, MARGIN) for shape in still}
        right, down = self._tree_corner
        return frame | {
            key: shifted(shape, right + MARGIN, down + MARGIN) for key, shape in self._boxes(step.index).items()
        }

    def _title(self, step: Step) -> Iterator[Shape]:
        what = capitalised(step.rule) if step.kind == "tree" else f"Tokenizer: {step.rule} state"
        mode = f" · insertion mode “{step.insertion_mode}”" if step.insertion_mode else ""
        yield Lettering(0, 8, excerpt(what, int(self._room / 7)), 14, room=self._room)
        yield Lettering(0, 26, f"Step {step.index:,}{mode}", 10, FAINT, room=self._room)

    def _reading(self, step: int) -> tuple[int, int]:
        return self._log.start[step], self._log.end[step]

    def _chips(self, entries: tuple[int, ...]) -> list[tuple[float, int, str, int | None]]:
        """The left edge, row, name and node of each. The node is None for words that are no entry."""
        names: list[tuple[str, int | None]] = [
            ("marker" if node == NONE else excerpt(self._log.nodes[node].node_name, 14), node)
            for node in entries[-_MOST_CHIPS:]
        ]
        if len(entries) > _MOST_CHIPS:
            names.insert(0, (f"{len(entries) - _MOST_CHIPS:,} more", None))
        chips, left, row = [], 0.0, 0
        for name, node in names or [("none", None)]:
            if left + _chip_width(name) > self._room:
                left, row = 0, row + 1
            chips.append((left, row, name, node))
            left += _chip_width(name) + 4
        return chips

    def _stack_shapes(self, step: int) -> Iterator[Shape]:
        top = self._stacks_top
        for which, entries in enumerate(self._stacks[step]):
            before = self._stacks[step - 1][which] if step else ()
            yield Lettering(0, top + 6, ("Open elements", "Active formatting")[which], 9, FAINT, room=self._room)
            for left, row, name, node in self._chips(entries):
                width, y = _chip_width(name), top + _LINE + _CHIP_ROW * row + 9
                if node is not None:
                    fill, border = PAINTS["element" if which else "open"]
                    yield Plate(
                        left + width / 2,
                        y,
                        width,
                        18,
                        fill if node in before else HALO,
                        border,
                        1,
                        True,
                        node == NONE,
                    )
                yield Lettering(left + width / 2, y, name, 11, FAINT if node in (None, NONE) else INK, is_code=True)
            top += _LINE + _CHIP_ROW * self._chip_rows[which] + 2

    def _boxes(self, step: int) -> Frame:
        changed = {a for change, a, _, _ in self._log.changes_in(step, step) if change in _CHANGING}
        spots = self._tree.at(step)
        frame: Frame = {(node, "branch"): Polyline(branch) for node, _, _, _, branch in spots if branch}
        for node, box, x, y, _ in spots:
            if node in changed:
                frame[node, "halo"] = Plate(x, y, box.width + 9, box.height + 9, HALO, is_round=True)
        for node, box, x, y, _ in spots:
            is_open = node in self._stacks[step][0]
            frame.update(box_shapes(node, replace(box, ring="open") if is_open else box, x, y))
        return frame


def tree_steps(trace: Trace) -> list[int]:
    return [step for step, action in enumerate(trace._log.action) if ACTIONS[action].kind == "tree"]


def _lines(text: str, width: float) -> list[str]:
    longest = int(width / 1.7)  # or one word could stick out
    words = (word[at : at + longest] for word in visible(text).split() for at in range(0, len(word), longest))
    return wrapped(words, width)


def _chip_width(name: str) -> float:
    return round(columns(name) * CHARACTER + 12)


class _SourceLines:
    """The source on a grid of characters, of which the lines around the step are shown."""

    def __init__(self, source: str, room: float) -> None:
        self._source, self._room = source, room
        self._starts, used, most = [0], 0.0, (room - 16) / CHARACTER - 1
        after_tag = 0  # the best place to break the line
        for at, char in enumerate(source):
            used += columns(_shown(char))
            if used > most and char != "\n":
                self._starts.append(after_tag if after_tag > self._starts[-1] else at)
                used = sum(columns(_shown(each)) for each in source[self._starts[-1] : at + 1])
            if char == "\n":
                self._starts.append(at + 1)
                used = 0
            elif char in "> ":
                after_tag = at + 1
        self._count = min(len(self._starts), _MOST_SOURCE_LINES)
        self.height = self._count * _LINE + 10

    def shapes(self, start: int, end: int, top: float) -> Iterator[Shape]:
        yield Plate(self._room / 2, top + self.height / 2, self._room, self.height, WASH, PALE)
        current = bisect_right(self._starts, start) - 1
        first = min(max(current - self._count // 2, 0), len(self._starts) - self._count)
        bounds = [*self._starts[first : first + self._count + 1], len(self._source)]
        for row in range(self._count):
            offsets = range(bounds[row], bounds[row + 1])
            yield from self._line(offsets, top + 5 + (row + 0.5) * _LINE, range(start, end), first + row == current)

    def _line(self, offsets: range, y: float, reading: range, is_current: bool) -> Iterator[Shape]:
        shown = {at: _shown(self._source[at]) for at in offsets}
        lefts = dict(
            enumerate(accumulate((columns(char) * CHARACTER for char in shown.values()), initial=8), offsets.start)
        )
        first, stop = max(reading.start, offsets.start), min(reading.stop, offsets.stop)
        if first < stop or is_current:
            yield Plate((lefts[first] + lefts[stop]) / 2, y, lefts[stop] - lefts[first] + 2, _LINE, HALO)

        # Short pieces are placed one by one, so that another font cannot drift far from the highlight.
        cuts = [
            reading.start,
            *(piece.start() for piece in _PIECE.finditer(self._source, offsets.start, offsets.stop)),
        ]
        cuts.sort()

        def look_of(at: int) -> tuple[str, int]:
            colour = INK if at < reading.stop else LINE
            return "" if shown[at] == " " else colour, bisect_right(cuts, at)

        for (colour, _), run in groupby(offsets, look_of):
            if colour:
                piece = list(run)
                x = (lefts[piece[0]] + lefts[piece[-1] + 1]) / 2
                yield Lettering(x, y, "".join(map(shown.__getitem__, piece)), 11, colour, is_code=True)


def _shown(char: str) -> str:
    return " " if char in "\n\t" else visible(char)
