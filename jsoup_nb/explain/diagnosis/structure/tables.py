"""Content outside a table's cells, and parts of a table outside their table."""

from bisect import bisect_left
from itertools import pairwise

from jsoup_nb.explain.diagnosis import effects
from jsoup_nb.explain.diagnosis.mistakes import Change, Code, Label, insert
from jsoup_nb.explain.diagnosis.page import Page, Piece
from jsoup_nb.explain.diagnosis.reading import invisibles
from jsoup_nb.explain.diagnosis.structure.nesting import runs
from jsoup_nb.explain.diagnosis.vocabulary import INLINE
from jsoup_nb.names import names
from jsoup_nb.parser.tree.categories import CELLS, TABLE_FRAME, TABLE_PARTS, TABLE_SECTIONS

_UNSEEN = names("script style template")
_TEMPLATE_LOGIC = ("{%", "{{#", "{{/", "{#", "{/", "<%")


class Tables:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._frames: dict[Piece, Piece] = {}  # for an element that wraps rows or cells, the part that it is in
        self.explained: set[Piece] = set()

    def check(self, parent: Piece) -> None:
        frame = self._frames.get(parent, parent)
        if parent.foreign or parent.name == "template":
            return
        if frame.name not in TABLE_FRAME and frame.name != "colgroup":
            if any(child.name in TABLE_PARTS for child in parent.children):
                self._check_parts(parent, TABLE_PARTS)
            return
        if frame.name != "tr":
            self._check_parts(parent, CELLS)
        for run in runs(parent, lambda child: child.kind != "end" and child.name not in TABLE_PARTS | _UNSEEN):
            wrappers = [each for each in run if each.name != "table" and _holds_parts(each)]
            for wrapper in wrappers:
                self._frames[wrapper] = frame
                self._wrapper(frame, wrapper)
            if not wrappers:
                self._outside_cells(frame, run)

    def _check_parts(self, parent: Piece, kinds: frozenset[str]) -> None:
        following = dict(pairwise(child for child in parent.children if child.kind != "comment"))
        for run in runs(parent, lambda child: child.kind == "start" and child.name in kinds):
            around = ["tr"] if kinds is CELLS else ["table"]
            if kinds is not CELLS and all(part.name in CELLS for part in run):
                around = ["table", "tbody", "tr"]
            elif kinds is not CELLS and all(part.name == "tr" for part in run):
                around = ["table", "tbody"]
            self._without_parent(run, around, following)

    def _wrapped(self, run: list[Piece], around: list[str], following: dict[Piece, Piece]) -> list[Change]:
        """End tags that are already there, having lost their start tags, are put to use."""
        first, last = run[0], run[-1]
        changes = [insert(first.start, "".join(f"<{name}>" for name in around), first.start)]
        for name in reversed(around):
            spare = following.get(last)
            if spare and spare.kind == "end" and spare.name == name:
                self.explained.add(last := spare)
            else:
                changes.append(insert(last.stop, f"</{name}>", 0.5 - first.start))
        return changes

    def _without_parent(self, run: list[Piece], around: list[str], following: dict[Piece, Piece]) -> None:
        page, first = self._page, run[0]
        effect = "The parser makes a <tr> for it."
        if page.observed.node(first.start) is None:
            effect = (
                f"The parser drops the {first} and every other row and cell tag here, and keeps only their content."
            )
        elif around[0] == "table":
            effect = f"It closes the cell that it is in, and {effects.landing(page, first)}."
        page.report(
            Code.MISPLACED_TABLE_PART,
            first.label(f"this needs a <{around[0]}> around it"),
            f"{first} is not in a {'row' if around[0] == 'tr' else 'table of its own'}.",
            effect,
            f"Put it in a <{around[0]}>.",
            self._wrapped(run, around, following),
            reach=following[run[-1]].end if run[-1] in following else run[-1].stop,
            token=first.start,
        )

    def _outside_cells(self, frame: Piece, run: list[Piece]) -> None:
        page, first, table = self._page, run[0], _table_of(frame)
        if len(run) == 1 and invisibles.is_invisible(page, first):
            self.explained.add(first)
            effect = "It counts as text, which the parser moves in front of the table."
            invisibles.report_text(page, first, "between the parts of a table", effect).reach = first.end + 1
            return
        node = page.observed.node(first.start)
        effect = f"The parser moves it out in front of {page.placed(table) if table.end else 'the table'}."
        if first.name == "table":
            effect = "The outer table closes here, so this one follows it and the rows after it are dropped."
        elif first.kind == "start" and (node is None or node._origin != "moved"):
            effect = f"It {effects.landing(page, first)}{', with its content left outside' * bool(first.children)}."
        around = ["td"] if frame.name == "tr" else ["tr", "td"]
        changes = self._wrapped(run, around, self._spare_end_tags(run[-1]))
        advice = f"Put it in a cell, as in {''.join(f'<{name}>' for name in around)}, or move it out of the table."
        if frame.name == "colgroup":
            changes, advice = page.move(first.start, run[-1].stop, table.stop), "Move it out of the table."
        if page.text.startswith(_TEMPLATE_LOGIC, first.start):  # a row around it would break the template
            changes, advice = [], "If this is a template, diagnose the page that it renders."
        page.report(
            Code.MISPLACED_IN_TABLE,
            Label(first.start, first.end, "this is outside any cell"),
            f"{page.named(first)} cannot be directly inside {frame}.",
            effect,
            advice,
            changes,
            [table.label("it ends up in front of this") if table.end and "in front" in effect else None],
            reach=table.stop if first.name == "table" else run[-1].stop + 1,
            token=first.start if first.kind == "start" else None,
        )

    def _spare_end_tags(self, last: Piece) -> dict[Piece, Piece]:
        assert last.parent is not None
        siblings = last.parent.children
        at = bisect_left(siblings, last.start, key=lambda piece: piece.start)
        return dict(pairwise(siblings[at : at + 3]))

    def _wrapper(self, frame: Piece, wrapper: Piece) -> None:
        page, table, end = self._page, _table_of(frame), wrapper.partner
        tags = [tag for tag in (wrapper, end) if tag]
        changes, advice = (
            [page.cut(tag.start, tag.end) for tag in tags],
            f"Remove the {wrapper}, and keep its content.",
        )
        effect = f"The parser moves the {wrapper} in front of the table and leaves its content behind."
        if wrapper.name == "form":
            effect = "The parser closes the <form> at once, so it is empty, though the controls still belong to it."
            advice = "Put the <form> around the whole table."
            opening = insert(table.start, page.text[wrapper.start : wrapper.end], table.start)
            changes = [*changes, opening, insert(table.stop, "</form>", 0.5 - table.start)]
        elif wrapper.name in INLINE:
            advice = f"Put the {wrapper} inside each cell instead."
            for cell in _cells_of(wrapper):
                changes.append(insert(cell.end, page.text[wrapper.start : wrapper.end], wrapper.start))
                changes.append(insert(cell.children[-1].stop, f"</{page.written_name(wrapper)}>", -wrapper.start))
        elif frame.name == "table" and not any(child.name in TABLE_SECTIONS for child in wrapper.children):
            changes, advice = [tag.renaming("tbody") for tag in tags], "Make it a <tbody>."
        page.report(
            Code.MISPLACED_IN_TABLE,
            wrapper.label("this cannot wrap rows or cells"),
            f"{wrapper} cannot be directly inside {frame}.",
            effect,
            advice,
            changes,
            [end.label("this then closes nothing") if end else None],
            token=wrapper.start,
        )


def _holds_parts(element: Piece) -> bool:
    return any(child.kind == "start" and child.name in TABLE_PARTS for child in element.children)


def _cells_of(wrapper: Piece) -> list[Piece]:
    """Those that have content, through any sections and rows."""
    cells, pending = [], list(wrapper.children)
    while pending:
        part = pending.pop()
        if part.name in CELLS and part.children:
            cells.append(part)
        elif part.name in TABLE_PARTS:
            pending += part.children
    return cells


def _table_of(part: Piece) -> Piece:
    for _ in range(8):
        if part.name == "table" or part.parent is None:
            break
        part = part.parent
    return part
