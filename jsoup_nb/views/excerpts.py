"""A line of source with a caret under one place in it."""

import re
from typing import NamedTuple

from markupsafe import Markup

from jsoup_nb.strings import shown, width
from jsoup_nb.views.markup import code_block, span

_BEFORE, _AFTER = 48, 40
_LINE = re.compile(r"[^\r\n]*")
_TAG = re.compile(r"</?[a-zA-Z][^<>\r\n]{0,30}>")
_CARETS = Markup('<span style="visibility:hidden">{}</span><b class="jnb-error">{}</b>')


class Excerpt(NamedTuple):
    line: int
    before: str
    marked: str
    after: str

    @property
    def carets(self) -> str:
        return "^" * max(width(self.marked), 1)

    def text(self) -> str:
        gutter = f"{self.line:>5} | "
        under = f"{'|':>{len(gutter) - 1}} {' ' * width(self.before)}{self.carets}"
        return f"{gutter}{self.before}{self.marked}{self.after}\n{under}"

    def html(self) -> Markup:
        gutter = f"{self.line} │ "
        line = span("faint", gutter) + self.before + span("spot", self.marked) + self.after
        return code_block(span("line", line + "\n" + _CARETS.format(gutter + self.before, self.carets)))


def excerpt_at(source: str, offset: int, line: int, column: int) -> Excerpt:
    """The character at that place is marked, or the whole of a short tag that begins there."""
    before = source[offset - min(column - 1, _BEFORE) : offset]
    rest = _LINE.findall(source[offset : offset + _AFTER + 1])[0]
    marked = tag[0] if (tag := _TAG.match(rest)) else rest[:1]
    return Excerpt(
        line,
        "…" * (column - 1 > _BEFORE) + shown(before).lstrip(" "),
        shown(marked),
        shown(rest[len(marked) : _AFTER]) + "…" * (len(rest) > _AFTER),
    )
