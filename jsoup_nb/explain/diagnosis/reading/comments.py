"""Comments, and where one that lacks its `-->` was meant to end."""

import re

from jsoup_nb.explain.diagnosis import effects
from jsoup_nb.explain.diagnosis.mistakes import Change, Code, Label, insert
from jsoup_nb.explain.diagnosis.page import Page, Piece
from jsoup_nb.names import VOID_ELEMENTS

_END = re.compile(r"--!?>")
_NESTED = re.compile(r"<!--(?!-?>)")
_END_OR_START = re.compile(r"-->|<!--")
_BROKEN_END = re.compile(r"(?:-+!?[\t ]*>|[–—]-?>|(?<=\s)>|--!?)(?=[\t ]*(?:\n|<|\Z))|(?<=\s)(?:-|--[\t ]|[–—])>")
_SURELY_BROKEN_END = re.compile(r"[^<>\n]*\s(?:-|--[\t ]+|[–—])>[\t ]*\n\s*<[a-zA-Z/]")
_BROKEN_START = re.compile(r"(<\s*!\s*[-–—]*|<--+)(?:(?!<!--|-->).){0,5000}-->", re.DOTALL)
_BOGUS = re.compile(r"<[!?][^>]*>?|</>")
_TAG = re.compile(r"<(/?)([a-zA-Z][-\w]*)[^<>]*?(/?)>")
_SPACE = re.compile(r"\s*")
_REACH = 20_000  # how far to look for the place where a comment should end


class Comments:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._end: re.Match[str] | None = _END.search(page.text)  # kept, as many unclosed comments may share it

    def read(self, start: int) -> Piece | None:
        text = self._page.text
        if text.startswith("<!--", start):
            return Piece("comment", start, self._end_of(start))
        if not text.startswith("<![", start) and (broken := _BROKEN_START.match(text, start)):
            self._report_broken_start(broken)
            return Piece("comment", start, broken.end())
        bogus = _BOGUS.match(text, start)
        return bogus and Piece("comment", start, bogus.end())

    def _end_of(self, start: int) -> int:
        text, inside = self._page.text, start + 4
        if text.startswith((">", "->"), inside):
            return text.index(">", inside) + 1
        if self._end and self._end.start() < inside:
            self._end = _END.search(text, inside)
        limit = self._end.start() if self._end else len(text)
        nested = _NESTED.search(text, inside, limit + 3)
        if self._end and not nested:
            if not _SURELY_BROKEN_END.match(text, inside, limit):
                return self._end.end()
        elif self._end and nested:
            if text.startswith("[if", inside) and nested.end() + 2 >= limit:
                return self._end.end()  # Internet Explorer's <!--[if !IE]><!-- -->
            if outer_end := self._outer_end(start, self._end.end()):
                return outer_end
        return self._report_unclosed(start, min(nested.start() if nested else limit, start + _REACH))

    def _outer_end(self, start: int, first_end: int) -> int | None:
        """If the author has commented out markup that holds comments, the `-->` that was meant to end it all."""
        depth = 0
        inner: list[re.Match[str]] = []
        for mark in _END_OR_START.finditer(self._page.text, start, start + _REACH):
            depth += 1 if mark[0] == "<!--" else -1
            if depth == 0:
                self._page.report(
                    Code.MALFORMED_COMMENT,
                    Label(*inner[1].span(), "this is already inside a comment"),
                    "Comments do not nest.",
                    f"The outer comment ends at {self._page.where(first_end - 3)}, so its rest is in the tree.",
                    "Take the marks off the inner comment.",
                    [Change(*each.span(), "") for each in inner[1:]],
                    [Label(first_end - 3, first_end, "this ends both"), Label(*mark.span(), "this is text")],
                    token=start,
                )
                return mark.end()
            inner.append(mark)
            if depth > 2:
                break
        return None

    def _report_unclosed(self, start: int, limit: int) -> int:
        page = self._page
        change = _closing(page.text, start + 4, limit)
        real_end = page.observed.token_end(start)
        written = page.text[change.start : change.end]
        page.report(
            Code.UNCLOSED_COMMENT,
            Label(start, start + 4, "this comment is never closed"),
            f"The comment ends in {written} instead of -->." if written else "The comment has no closing -->.",
            effects.swallowed(page, change.end, real_end, "part of the comment"),
            "End it with -->.",
            [change],
            [effects.end_label(page, real_end, "the comment ends here instead")],
            reach=len(page.text),
            token=start,
        )
        return change.end

    def _report_broken_start(self, broken: re.Match[str]) -> None:
        is_comment = broken.start() in self._page.observed.tokens
        self._page.report(
            Code.MALFORMED_COMMENT,
            Label(*broken.span(1), "this should be <!--"),
            "The comment does not begin with <!--.",
            "It ends at the first > in it." if is_comment else "The parser reads it as text, which is shown.",
            "Begin it with <!--.",
            [Change(broken.start(), broken.start() + len(broken[1].rstrip()), "<!--")],
            reach=broken.end(),
        )


def _closing(text: str, inside: int, limit: int) -> Change:
    """A comment of words ends before the first tag; one of markup, where that markup is complete."""
    body = text[inside:limit]
    first = _TAG.search(body)
    end = first.start() if first else len(body)
    if first and (not body[:end].strip() or body.startswith("[if")):
        depth = 0
        for tag in _TAG.finditer(body):
            step = -1 if tag[1] else 0 if tag[3] or tag[2].lower() in VOID_ELEMENTS else 1
            if depth + step < 0:
                break
            depth += step
            if depth == 0:
                end = tag.end()
                if not body[end : end + 80].lstrip("\t ").startswith("<"):
                    break
        if endif := re.compile(r"\s*<!\[endif\]").match(body, end):
            end = endif.end()
        broken = _BROKEN_END.match(body, _SPACE.match(body, end).end())  # type: ignore[union-attr]
    else:
        broken = _BROKEN_END.search(body, 0, end + 1)
        line = body.partition("\n")[0]
        if line.strip() and not broken:
            end = min(end, len(line))
    if broken:
        return Change(inside + broken.start(), inside + broken.end(), "-->")
    return insert(inside + len(body[:end].rstrip()), " -->")
