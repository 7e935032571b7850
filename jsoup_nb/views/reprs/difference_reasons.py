"""For a tree as written beside its parse: each thing that the parser did, and the step at which it did it."""

from itertools import islice
from typing import NamedTuple

from markupsafe import Markup

from jsoup_nb.comparing.differences.changes import Difference, Reason
from jsoup_nb.dom.element_names import SKELETON
from jsoup_nb.strings import counted, visible
from jsoup_nb.views.markup import NOTHING, block, joined, message, note, prose, span

_MOST_REASONS, _MOST_ASKED = 12, 60  # each that is asked for may search the whole trace


class _ReasonRow(NamedTuple):
    number: int
    said: str
    reason: Reason | None
    alike: list[int]  # the later changes that the same step made


def _rows(difference: Difference) -> tuple[list[_ReasonRow], int]:
    """Also how many changes are left out. The html, head and body that any snippet gets come last."""
    changes = [each for each in enumerate(difference) if not each[1].whitespace_only] if difference._reasons else []
    changes.sort(key=lambda each: each[1].kind == "added" and getattr(each[1].right, "node_name", "") in SKELETON)
    rows: dict[object, _ReasonRow] = {}
    told = 0
    for index, change in islice(changes, _MOST_ASKED):
        reason = change._reason
        key = (reason.step_number, reason.sentences) if reason else change
        if key in rows:
            rows[key].alike.append(index)
        elif len(rows) < _MOST_REASONS:
            rows[key] = _ReasonRow(index, change._sentence(difference._labels), reason, [])
        told += key in rows
    return list(rows.values()), len(changes) - told


def _also(row: _ReasonRow) -> str:
    return f" The same goes for {counted(len(row.alike), 'more node')}." if row.alike else ""


def _whereabouts(row: _ReasonRow) -> str:
    return f"changes[{row.number}]" + (f", step {row.reason.step_number:,}" if row.reason else "")


def _left_out(count: int) -> str:
    return (
        f"{counted(count, 'more change')} {'is' if count == 1 else 'are'} not listed; each has its .reason."
        if count
        else ""
    )


def reasons_html(difference: Difference) -> Markup:
    rows, left_out = _rows(difference)
    listed = (
        block(
            "reason",
            span("faint", f"{place}. "),
            block(
                "said",
                Markup("<b>{}</b>").format(prose(row.said)),
                _also(row),
                block("because", message(visible(row.reason.sentences))) if row.reason else NOTHING,
            ),
            span("at-step", f" {_whereabouts(row)}"),
        )
        for place, row in enumerate(rows, 1)
    )
    hint = f"Stepper(changes[{rows[0].number}]) opens the parse at a change's step." if rows else ""
    return joined(listed) + note(f"{_left_out(left_out)} {hint}".strip())


def reasons_text(difference: Difference) -> list[str]:
    rows, left_out = _rows(difference)
    lines = []
    for place, row in enumerate(rows, 1):
        lines.append(f"{place}. {row.said.replace('`', '')}{_also(row)}")
        lines += [f"   {_whereabouts(row)}: {visible(row.reason.sentences)}"] if row.reason else []
    return lines + ([_left_out(left_out)] if left_out else [])
