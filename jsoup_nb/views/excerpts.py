"""An excerpt as HTML. The marks are on the text itself, so they hold however it wraps and whatever its font."""

from markupsafe import Markup

from jsoup_nb.explain.excerpts import Line, Underline, gutter_width, heading_of
from jsoup_nb.views.markup import NOTHING, block, code_block, numbered_line, span

_MARKED = Markup('<span class="jnb-marked" style="{}">{}</span>')
_STYLES = {
    "cause": "background-color:rgba(245,56,78,0.18);border-bottom:2px solid #f5384e",
    "symptom": "border-bottom:2px dotted #2b7fff",
    "place": "background-color:rgba(43,127,255,0.18);border-bottom:2px solid #2b7fff",
    "removed": "background-color:rgba(245,56,78,0.18);text-decoration:line-through",
}
_HEADING = Markup('<div class="jnb-faint" style="padding-top:3px;font-size:12px">{}</div>')
_LABEL = Markup(' <i class="jnb-says jnb-of-{}" style="display:inline-block">← {}</i>')


def excerpt_html(lines: tuple[Line, ...]) -> Markup:
    """A line is shown once for each of its marks, with that one's label after it."""
    digits = gutter_width(lines)
    rows = []
    for index, line in enumerate(lines):
        rows += [_HEADING.format(heading)] if (heading := heading_of(lines, index)) else []
        rows += [
            numbered_line(f"{line.number:>{digits}} │ ", _labelled(line.text, each)) for each in line.underlines
        ]
    return block("excerpt", code_block(*rows)) if rows else NOTHING


def _labelled(text: str, underline: Underline) -> Markup:
    start, end, role, label, is_line_break = underline
    marked = _MARKED.format(_STYLES[role], text[start:end] or ("↵" if is_line_break else "\N{NO-BREAK SPACE}"))
    return span("written", text[:start] + marked + text[end:]) + (label and _LABEL.format(role, label))
