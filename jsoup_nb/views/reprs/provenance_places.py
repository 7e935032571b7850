"""Lines of source with the places that an explanation speaks of marked and labelled."""

from collections.abc import Iterable
from textwrap import fill

from markupsafe import Markup

from jsoup_nb.explain.provenance.wording import Place
from jsoup_nb.strings import shown
from jsoup_nb.views import markup as m
from jsoup_nb.views.excerpts import Excerpt, excerpt_at

_MOST_MARKED = 60
_AFTER = 30
_ROW = Markup('<div class="jnb-place">{} {} <i class="jnb-role">← {}</i></div>')


def wrapped(text: str, indent: str = "") -> str:
    return fill(text, 100, initial_indent=indent, subsequent_indent=indent, break_on_hyphens=False)


def _excerpt(source: str, place: Place) -> Excerpt:
    """The place is marked as far as its first line goes, not counting a line break that it begins with."""
    start, length = place.range.start, place.range.end.offset - place.range.start.offset
    offset, line, column = start.offset, start.line, start.column
    written = source[offset : offset + length]
    if blank := written[: len(written) - len(written.lstrip() or written)]:
        *ended, indent = blank.replace("\r\n", "\n").replace("\r", "\n").split("\n")
        offset, length, line = offset + len(blank), length - len(blank), line + len(ended)
        column = len(indent) + (1 if ended else column)
    rest = source[offset : offset + _MOST_MARKED + _AFTER + 2].partition("\n")[0].partition("\r")[0]
    marked = min(length, _MOST_MARKED)
    tail = rest[marked:]
    after = shown(tail) if len(tail) <= _AFTER + 1 else shown(tail[:_AFTER]) + "…"  # never for one character
    is_line_break = length > 0 and not rest and offset < len(source)
    before = excerpt_at(source, offset, line, column).before
    return Excerpt(line, before, "↵" if is_line_break else shown(rest[:marked]), after)


def _in_order(source: str, places: Iterable[Place]) -> list[tuple[Excerpt, str]]:
    return [(_excerpt(source, place), place.label) for place in sorted(places, key=lambda each: each.range.start)]


def places_html(source: str, places: Iterable[Place]) -> Markup:
    excerpts = _in_order(source, places)
    if not excerpts:
        return m.NOTHING
    digits = len(str(excerpts[-1][0].line))
    rows = [
        _ROW.format(
            m.span("faint", f"{excerpt.line:>{digits}} │"),
            m.joined([excerpt.before, Markup('<b class="jnb-here">{}</b>').format(excerpt.marked), excerpt.after]),
            label,
        )
        for excerpt, label in excerpts
    ]
    return m.block("places", m.code_block(*rows))


def places_text(source: str, places: Iterable[Place]) -> list[str]:
    return [f"{excerpt.text()} {label}" for excerpt, label in _in_order(source, places)]
