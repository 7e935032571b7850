"""The parts that all HTML reprs are made of. Whatever is not a `Markup` is escaped on the way in.

An untrusted notebook drops the style sheet, so what a repr needs to be readable is styled inline.
"""

import re
from collections.abc import Iterable, Sequence
from textwrap import fill

from markupsafe import Markup, escape

from jsoup_nb.views.assets import styles
from jsoup_nb.views.labels import REPAIRS, Piece

# Dollar signs in a page are not mathematics; these classes keep MathJax away.
_CARD = Markup(
    '<style>{css}</style><div class="jnb jnb-card tex2jax_ignore mathjax_ignore">'
    '<div class="jnb-head"><b>{title}</b> <span class="jnb-faint">{facts}</span></div>{body}</div>'
)
_CODE = Markup(
    '<div class="jnb-code" style="font-family:monospace;white-space:pre-wrap;overflow-wrap:break-word">{}</div>'
)
_CELL = Markup('<td style="text-align:left">{}</td>')
_NUMBERED = Markup(
    '<div style="display:flex"><span class="jnb-faint" style="white-space:pre">{}</span>'
    '<div style="min-width:0">{}</div></div>'
)
_WRAPPING_ROW = Markup(
    '<div class="jnb-entry" style="display:flex;'
    'padding:4px 0 4px 12px;border-top:1px solid rgba(128,128,128,.3)">'
    '<div class="jnb-number" style="flex-shrink:0;width:{}em">{}</div>'
    '<div style="display:flex;flex-wrap:wrap;flex-grow:1;min-width:0;overflow-wrap:break-word">{}</div></div>'
)
_WRAPPING_CELL = Markup('<div style="flex-grow:{0};width:{0}em;min-width:0;margin-right:12px">{1}</div>')
_TAGS = re.compile(r"(</?[^<>\s]+>)")

NOTHING = Markup()


def joined(parts: Iterable[object], separator: str = "") -> Markup:
    return escape(separator).join(parts)  # type: ignore[arg-type]


def card(title: str, facts: Iterable[str], *body: Markup, sheets: Iterable[str] = ()) -> str:
    css = Markup(styles("kit/palette.css", *(f"reprs/{name}" for name in ("cards.css", *sheets))))
    return str(_CARD.format(css=css, title=title, facts=" · ".join(filter(None, facts)), body=joined(body)))


def span(style: str, content: object) -> Markup:
    return Markup(f'<span class="jnb-{escape(style)}">{escape(content)}</span>')  # `Markup.format` is slow


def block(style: str, *content: object) -> Markup:
    return Markup(f'<div class="jnb-{escape(style)}">{joined(content)}</div>')


def code_block(*content: object) -> Markup:
    return _CODE.format(joined(content))


def numbered_line(gutter: str, line: Markup) -> Markup:
    """A line of a code block, which wraps clear of its gutter."""
    return _NUMBERED.format(gutter, line)


def wrapped(text: str) -> str:
    return fill(text, 100, break_on_hyphens=False)


def note(text: str) -> Markup:
    return Markup('<div class="jnb-note"><i>{}</i></div>').format(text) if text else NOTHING


def folder(summary: object, *content: Markup, is_open: bool = True) -> Markup:
    return Markup('<details class="jnb-folder"{}><summary>{}</summary>{}</details>').format(
        " open" if is_open else "", summary, joined(content)
    )


def styled(pieces: Iterable[Piece]) -> Markup:
    return joined(_piece(style, text) for style, text in pieces)


def _piece(style: str, text: str) -> object:
    if style == "mark":
        return Markup('<i class="jnb-mark jnb-{0}" title="{1}">{0}</i>').format(text, REPAIRS.get(text, ""))
    return text if style == "text" else span(style, text)


def prose(sentence: str) -> Markup:
    """One of our own sentences, with what is between backticks set as code."""
    return alternating(sentence.split("`"))


def message(text: str) -> Markup:
    """A sentence that may quote a page, with the tags in it set as code."""
    return alternating(_TAGS.split(text))


def alternating(parts: list[str]) -> Markup:
    """Prose and code in turn."""
    return joined(span("literal", part) if odd % 2 else part for odd, part in enumerate(parts))


def row(*cells: object) -> Markup:
    return Markup("<tr>{}</tr>").format(joined(map(_CELL.format, cells)))


def table(headings: Sequence[str], rows: Iterable[Markup]) -> Markup:
    head = joined(Markup('<th style="text-align:left">{}</th>').format(heading) for heading in headings)
    head = head and Markup("<thead><tr>{}</tr></thead>").format(head)
    return block("scroll", Markup("<table>{}<tbody>{}</tbody></table>").format(head, joined(rows)))


class StackingTable:
    """A table whose cells go under one another where they have no room, even without the style sheet.

    Each column is a heading and the width that it wants, in ems. The first, a number, stays at the side.
    """

    def __init__(self, *columns: tuple[str, int]) -> None:
        self._headings, self._widths = zip(*columns, strict=True)

    def row(self, number: object, *cells: object) -> Markup:
        sized = joined(map(_WRAPPING_CELL.format, self._widths[1:], cells), " ")
        return _WRAPPING_ROW.format(self._widths[0], number, sized)

    def table(self, rows: Iterable[Markup]) -> Markup:
        headings = self.row(*map(Markup("<b>{}</b>").format, self._headings))
        return block("scroll", block("headings", headings), *rows)


def size_of(markup: str) -> int:
    return len(markup.encode())


def fitting(parts: Iterable[Markup], budget: int, most: int) -> list[Markup]:
    """The first parts, at most `most` of them, that together take no more than `budget` bytes."""
    kept: list[Markup] = []
    for part in parts:
        budget -= size_of(part)
        if budget < 0 or len(kept) == most:
            break
        kept.append(part)
    return kept
