"""An excerpt as HTML. The marks are on the text itself, so they hold however it wraps and whatever its font."""

from collections.abc import Iterator

from markupsafe import Markup

from jsoup_nb.explain.excerpts import Line, Underline, gutter_width
from jsoup_nb.views.markup import NOTHING, block, code_block, joined, numbered_line, span

_MARKED = Markup('<span class="jnb-marked" style="{}">{}</span>')
_STYLES = {
    "cause": "background-color:rgba(245,56,78,0.18);border-bottom:2px solid #f5384e",
    "symptom": "border-bottom:2px dotted #2b7fff",
    "place": "background-color:rgba(43,127,255,0.18);border-bottom:2px solid #2b7fff",
    "removed": "background-color:rgba(245,56,78,0.18);text-decoration:line-through",
}
_LABEL = Markup('<i class="jnb-says jnb-of-{}" style="display:inline-block">{}</i>')
_KEY = Markup('<sup class="jnb-of-{}"><b>{}</b></sup>')


def excerpt_html(lines: tuple[Line, ...]) -> Markup:
    digits = gutter_width(lines)
    rows = [
        numbered_line(f"{line.number:>{digits}} │ ", _labelled(line.text, underlines))
        for line in lines
        for underlines in _apart(line.underlines)
    ]
    return block("excerpt", code_block(*rows)) if rows else NOTHING


def _apart(underlines: tuple[Underline, ...]) -> Iterator[list[Underline]]:
    """Where two marks overlap, the line is shown again for the second."""
    group: list[Underline] = []
    for underline in underlines:
        if group and underline.start < group[-1].end:
            yield group
            group = []
        group.append(underline)
    yield group


def _labelled(text: str, underlines: list[Underline]) -> Markup:
    """One label follows its line. Several go under it, each with the number of its mark."""
    keys = [_KEY.format(each.role, number) for number, each in enumerate(underlines, 1)]
    labels = [
        _LABEL.format(each.role, (key if keys[1:] else "←") + f" {each.label}")
        for key, each in zip(keys, underlines, strict=True)
        if each.label
    ]
    if keys[1:]:
        return _marked(text, underlines, keys) + block("labels", joined(labels, "  "))
    return joined([_marked(text, underlines, [NOTHING]), *labels], " ")


def _marked(text: str, underlines: list[Underline], keys: list[Markup]) -> Markup:
    pieces: list[object] = []
    done = 0
    for (start, end, role, _, is_line_break), key in zip(underlines, keys, strict=True):
        marked = text[start:end] or ("↵" if is_line_break else "\N{NO-BREAK SPACE}")
        pieces += text[done:start], _MARKED.format(_STYLES[role], marked), key
        done = end
    return span("written", joined([*pieces, text[done:]]))
