from bisect import bisect_left
from collections.abc import Iterator

from jsoup_nb.checking.diagnosis import edits, effects
from jsoup_nb.checking.diagnosis.mistake import Mistake, label
from jsoup_nb.checking.diagnosis.rule import rule
from jsoup_nb.checking.written.nodes import WrittenNode
from jsoup_nb.checking.written.page import WrittenPage, runs
from jsoup_nb.checking.written.vocabulary import UNSEEN
from jsoup_nb.dom.element_names import INLINE
from jsoup_nb.names import CELLS, TABLE_SECTIONS
from jsoup_nb.parser.tree.categories import TABLE_FRAME, TABLE_PARTS


@rule("misplaced-in-table")
def misplaced_in_table(page: WrittenPage) -> Iterator[Mistake]:
    """Content is in a table but outside its cells. The parser moves it out, in front of the table.

    A hidden `<input>` stays where it is, and gets only a note.

    Wrong: <table><tbody><tr>Tea<td>3</td></tr></tbody></table>
    Right: <table><tbody><tr><td>Tea</td><td>3</td></tr></tbody></table>
    """
    pending = [page.root, *page.elements(*TABLE_FRAME, "colgroup")]
    while pending:
        parent = pending.pop()
        frame = page.frame_of(parent)
        for run in runs(parent.children, lambda child: _is_content(page, child)) if frame else ():
            assert frame is not None
            wrappers = [each for each in run if page.frame_of(each) is frame]
            pending += wrappers
            yield from (_wrapper(page, frame, wrapper) for wrapper in wrappers)
            if all(each.name == "input" and (each.value("type") or "").lower() == "hidden" for each in run):
                yield _hidden_inputs(frame, run)
            elif not wrappers:
                yield _outside_cells(page, frame, run)


def _is_content(page: WrittenPage, child: WrittenNode) -> bool:
    return (
        child.kind in ("start", "text") and child.name not in TABLE_PARTS | UNSEEN and not page.is_invisible(child)
    )


def _hidden_inputs(frame: WrittenNode, run: list[WrittenNode]) -> Mistake:
    return Mistake(
        label(run[0], "this is outside any cell"),
        f"A hidden <input> is not allowed directly inside {frame}.",
        "The parser leaves it where it is written.",
        "Put it in a cell, or move it out of the table.",
        severity="note",
        reach=run[-1].end - 1,
        error_codes=("control-in-table",),
    )


def _outside_cells(page: WrittenPage, frame: WrittenNode, run: list[WrittenNode]) -> Mistake:
    first, table, node = run[0], _table_of(frame), page.record.node(run[0].start)
    is_moved = first.name != "table" and (first.kind == "text" or (node is not None and node._origin == "moved"))
    effect = f"The parser moves it out in front of {effects.written_at(page, table) if table.end else 'the table'}."
    if first.name == "table":
        effect = "The outer table closes here, so this one follows it and the rows after it are dropped."
    elif not is_moved:
        effect = f"It {effects.landing(page, first)}{', with its content left outside' if first.children else ''}."
    parents = ["td"] if frame.name == "tr" else ["tr", "td"]
    fix, end_tags = edits.wrap(page, first.start, run[-1].stop, parents)
    advice = f"Put it in a cell, as in {''.join(f'<{name}>' for name in parents)}, or move it out of the table."
    if frame.name == "colgroup":
        advice, fix = "Move it out of the table.", edits.move(page, first.start, run[-1].stop, table.stop)
    return Mistake(
        label(first, "this is outside any cell"),
        f"{effects.named(page, first)} cannot be directly inside {frame}.",
        effect,
        advice,
        fix,
        [label(table, "it ends up in front of this") if table.end and is_moved else None],
        reach=table.stop if first.name == "table" else run[-1].stop + 1,
        token=first.start if first.kind == "start" else None,
        accounts_for=end_tags,
    )


def _wrapper(page: WrittenPage, frame: WrittenNode, wrapper: WrittenNode) -> Mistake:
    table, end, opening = _table_of(frame), wrapper.partner, page.source[wrapper.start : wrapper.end]
    advice, fix = (
        f"Remove the {wrapper}, and keep its content.",
        [edits.remove(page, tag) for tag in (wrapper, end) if tag],
    )
    effect = f"The parser moves the {wrapper} in front of the table and leaves its content behind."
    if wrapper.name == "form":
        effect = "The parser closes the <form> at once, so it is empty, though the controls still belong to it."
        advice = "Put the <form> around the whole table."
        fix += (
            edits.insert(table.start, opening, table.start),
            edits.insert(table.stop, "</form>", 0.5 - table.start),
        )
        if wrapper.branch.loop is not table.branch.loop or _shares_table(page, wrapper, table):  # forms cannot nest
            advice, fix = "Put the <form> in one cell, and tie the other controls to it with form=.", []
    elif wrapper.name in INLINE:
        advice = f"Put the {wrapper} inside each cell instead."
        for cell in _cells_of(wrapper):
            fix.append(edits.insert(cell.end, opening, wrapper.start))
            fix.append(edits.insert(cell.children[-1].stop, f"</{page.written_name(wrapper)}>", -wrapper.start))
    elif frame.name == "table" and not any(child.name in TABLE_SECTIONS for child in wrapper.children):
        advice, fix = "Make it a <tbody>.", edits.rename(wrapper, "tbody")
    return Mistake(
        label(wrapper, "this cannot wrap rows or cells"),
        f"{wrapper} cannot be directly inside {frame}.",
        effect,
        advice,
        fix,
        [label(end, "this then closes nothing")],
        token=wrapper.start,
    )


def _shares_table(page: WrittenPage, form: WrittenNode, table: WrittenNode) -> bool:
    forms = page.elements("form")
    at = bisect_left(forms, form.start, key=lambda each: each.start)
    return any(
        each is not form and table.start < each.start < table.stop for each in forms[max(at - 1, 0) : at + 2]
    )


def _cells_of(wrapper: WrittenNode) -> list[WrittenNode]:
    """Those that have content, through any sections and rows."""
    cells, pending = [], list(wrapper.children)
    while pending:
        part = pending.pop()
        if part.name in CELLS and part.children:
            cells.append(part)
        elif part.name in TABLE_PARTS:
            pending += part.children
    return cells


def _table_of(part: WrittenNode) -> WrittenNode:
    for _ in range(8):
        if part.name == "table" or part.parent is None:
            break
        part = part.parent
    return part
