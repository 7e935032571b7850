"""Two trees side by side. A card that holds `difference_html` needs the style sheets in `SHEETS`."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

from markupsafe import Markup

from jsoup_nb.comparing.differences.changes import Difference
from jsoup_nb.display import html_view, text_view
from jsoup_nb.strings import counted, width
from jsoup_nb.views.labels import plain
from jsoup_nb.views.markup import NOTHING, block, card, fitting, joined, note, prose, size_of, span, styled
from jsoup_nb.views.reprs.difference_reasons import reasons_html, reasons_text
from jsoup_nb.views.reprs.differences_layout import DiffLayout, DiffLine, Fold, LineHalf

SHEETS = ["differences.css"]
_SIGNS = {"removed": "−", "added": "+", "changed": "≠", "moved": "→", "carried": "·"}
_TEXT_SIGNS = {"removed": "-", "added": "+", "changed": "~", "moved": ">", "carried": ":"}
_MOST_ROWS, _MOST_LINES = 300, 60
_WIDEST_COLUMN = 56
_BYTES_AROUND_THE_ROWS = 1200

_TABLE = Markup(
    '<div class="jnb-scroll jnb-diff"><table style="font-family:monospace"><thead><tr>'
    '<th style="text-align:left">{}</th><th style="text-align:left">{}</th></tr></thead>'
    "<tbody>{}</tbody></table></div>"
)
_CELL = Markup(
    '<td class="jnb-is-{}" style="text-align:left;white-space:pre-wrap">'
    "<div><b>{} </b><span>{}</span><span>{}</span></div></td>"
)
_GAP = Markup('<td class="jnb-is-absent"></td>')
_FOLD = Markup('<tr><td class="jnb-is-fold" colspan="2" style="text-align:left">⋯ {}</td></tr>')


def difference_html(difference: Difference, labels: tuple[str, str], budget: int, *, says: bool = True) -> Markup:
    """The sentence, the rows and their legend, in at most about `budget` bytes.

    The labels head the columns and stand in the sentence, as in "only the fixed tree has <p>".
    Without `says`, the sentence is left to the caller.
    """
    layout = DiffLayout(difference)
    said = block("text", prose(_summary(difference, labels))) if says else NOTHING
    lines = list(islice(layout.lines(80), _MOST_ROWS))
    rows = fitting(map(_row, lines), budget - size_of(said) - _BYTES_AROUND_THE_ROWS, _MOST_ROWS)
    lines = lines[: len(rows)]
    legend = joined(
        span("key", Markup('<b class="jnb-is-{}">{}</b> {} ').format(state, _SIGNS[state], meaning))
        for state, meaning in _legend(lines, labels)
    )
    table = _TABLE.format(*labels, joined(rows)) if rows else NOTHING
    return said + table + (legend and block("note", legend)) + note(layout.left_out(lines))


def difference_text(difference: Difference, labels: tuple[str, str], *, says: bool = True) -> list[str]:
    layout = DiffLayout(difference)
    lines = list(islice(layout.lines(36), _MOST_LINES))
    pairs = [labels, *((_text(line.left), _text(line.right)) for line in lines if isinstance(line, DiffLine))]
    cells = min(max(width(left) for left, _ in pairs), _WIDEST_COLUMN)
    columns = (f"{_fitted(left, cells)} │ {_fitted(right, _WIDEST_COLUMN)}".rstrip() for left, right in pairs)
    table = [
        next(columns),
        f"{'─' * cells}─┼─{'─' * min(max(width(right) for _, right in pairs), _WIDEST_COLUMN)}",
    ]
    table += [f"  ⋯ {line.text}" if isinstance(line, Fold) else next(columns) for line in lines]
    legend = "   ".join(f"{_TEXT_SIGNS[state]} {meaning}" for state, meaning in _legend(lines, labels))
    said = _summary(difference, labels).replace("`", "") if says else ""
    return list(filter(None, [said, *(table if lines else []), legend, layout.left_out(lines)]))


def _summary(difference: Difference, labels: tuple[str, str]) -> str:
    first = difference.first
    if first is None:
        return f"The trees are equal{', white space aside' if difference._ignores_whitespace else ''}."
    said = first._sentence(labels)
    opening = "Only white space differs. First" if first.whitespace_only else "First difference"
    return f"{opening}: {said[0].lower()}{said[1:]}"


def _legend(lines: list[DiffLine | Fold], labels: tuple[str, str]) -> Iterator[tuple[str, str]]:
    used = {
        entry.state for line in lines if isinstance(line, DiffLine) for entry in (line.left, line.right) if entry
    }
    meanings = {
        "removed": f"only in {labels[0]}",
        "added": f"only in {labels[1]}",
        "changed": "changed",
        "moved": "in another place",
        "carried": "goes with its parent",
    }
    return ((state, meaning) for state, meaning in meanings.items() if state in used)


def _row(line: DiffLine | Fold) -> Markup:
    if isinstance(line, Fold):
        return _FOLD.format(line.text)
    return Markup("<tr>{}{}</tr>").format(_cell(line.left), _cell(line.right))


def _cell(entry: LineHalf | None) -> Markup:
    if entry is None:
        return _GAP
    return _CELL.format(entry.state, _SIGNS.get(entry.state, " "), "  " * entry.indent, styled(entry.pieces))


def _text(entry: LineHalf | None) -> str:
    return f"{_TEXT_SIGNS.get(entry.state, ' ')} {'  ' * entry.indent}{plain(iter(entry.pieces))}" if entry else ""


def _fitted(text: str, cells: int) -> str:
    if width(text) > cells:
        text = text[:cells]
        while width(text) >= cells:
            text = text[:-1]
        text += "…"
    return text + " " * (cells - width(text))


def _facts(difference: Difference) -> list[str]:
    kinds = Counter("in white space" if change.whitespace_only else change.kind for change in difference)
    counts = [f"{kinds[kind]:,} {kind}" for kind in (*_SIGNS, "in white space") if kinds[kind]]
    return [f"{counted(len(difference), 'change')}: {', '.join(counts)}" if counts else "no changes"]


@html_view.register
def _difference_as_html(difference: Difference) -> str:
    reasons = reasons_html(difference)
    trees = difference_html(difference, difference._labels, 85_000 - size_of(reasons), says=not reasons)
    return card(
        "Difference", _facts(difference), reasons, trees, sheets=[*SHEETS, *(["reasons.css"] if reasons else [])]
    )


@text_view.register
def _difference_as_text(difference: Difference) -> str:
    reasons = reasons_text(difference)
    trees = difference_text(difference, difference._labels, says=not reasons)
    return "\n".join([f"Difference, {_facts(difference)[0]}", *reasons, *trees])
