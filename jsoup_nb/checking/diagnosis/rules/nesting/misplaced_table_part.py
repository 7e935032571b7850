from collections.abc import Iterator

from jsoup_nb.checking.diagnosis import edits, effects
from jsoup_nb.checking.diagnosis.mistake import Mistake, label
from jsoup_nb.checking.diagnosis.rule import rule
from jsoup_nb.checking.written.nodes import WrittenNode
from jsoup_nb.checking.written.page import WrittenPage, runs
from jsoup_nb.names import CELLS
from jsoup_nb.parser.tree.categories import TABLE_PARTS


@rule("misplaced-table-part")
def misplaced_table_part(page: WrittenPage) -> Iterator[Mistake]:
    """A row or cell lacks the table or row around it. With no table, the parser drops its tags.

    A snippet that begins with one is taken for part of a table that is written elsewhere, and gets only a note.

    Wrong: <table><td>Tea</td></table>
    Right: <table><tr><td>Tea</td></tr></table>
    """
    if (first := page.first_table_part) and not page.is_template:
        context = "tr" if first.name in CELLS else {"tr": "tbody", "col": "colgroup"}.get(first.name, "table")
        yield Mistake(
            label(first, "this needs a table around it"),
            f"This snippet begins with {first}, so it is checked as part of a table.",
            "As a page of its own it loses its row and cell tags, and keeps only their content.",
            f'To get the tree that it has in a table, parse it with context="{context}".',
            severity="note",
            reach=len(page.text),
            error_codes=("table-part-outside-table",),
        )
    for parent in dict.fromkeys(part.parent for part in page.elements(*TABLE_PARTS)):
        is_supplied = parent is page.root and (first or (page.is_template and not page.skeleton))
        if parent is None or parent.foreign or parent.name == "template" or is_supplied:
            continue
        frame = page.frame_of(parent)
        if frame is None:
            for run in runs(parent.children, _is_part, in_one_branch=False):
                yield _mistake(page, run, _missing_parents(run))
        elif frame.name != "tr":
            for run in runs(parent.children, _is_cell, in_one_branch=False):
                yield _mistake(page, run, ["tr"])


def _is_part(node: WrittenNode) -> bool:
    return node.kind == "start" and node.name in TABLE_PARTS


def _is_cell(node: WrittenNode) -> bool:
    return node.kind == "start" and node.name in CELLS


def _missing_parents(run: list[WrittenNode]) -> list[str]:
    if all(part.name in CELLS for part in run):
        return ["table", "tbody", "tr"]
    return ["table", "tbody"] if all(part.name == "tr" for part in run) else ["table"]


def _mistake(page: WrittenPage, run: list[WrittenNode], parents: list[str]) -> Mistake:
    first, effect = run[0], "The parser makes a <tr> for it."
    if page.record.node(first.start) is None:
        effect = (
            f"The parser drops the {first} and every other row and cell tag here, and keeps only their content."
        )
    elif parents[0] == "table":
        effect = f"It closes the cell that it is in, and {effects.landing(page, first)}."
    inside, template = (first.parent or page.root).end, page.template
    start, stop = template.before_blocks(first.start, inside), template.past_blocks(run[-1].stop, inside)
    fix, end_tags = edits.wrap(page, start, stop, parents)
    following = page.node_after(run[-1].stop)
    return Mistake(
        label(first, f"this needs a <{parents[0]}> around it"),
        f"{first} is not in a {'row' if parents[0] == 'tr' else 'table of its own'}.",
        effect,
        f"Put it in a <{parents[0]}>.",
        fix,
        reach=following.end if following else run[-1].stop,
        token=first.start,
        accounts_for=end_tags,
    )
