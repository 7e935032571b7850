"""Comments, and where one that lacks its `-->` was meant to end."""

import re

from jsoup_nb.checking.written.nodes import WrittenNode
from jsoup_nb.checking.written.reading import Reading
from jsoup_nb.checking.written.typos import TypoKind
from jsoup_nb.names import VOID_ELEMENTS

_END = re.compile(r"--!?>")
_NESTED = re.compile(r"<!--(?!-?>)")
_END_OR_START = re.compile(r"-->|<!--")
_BROKEN_END = re.compile(r"(?:-+!?[\t ]*>|[–—]-?>|(?<=\s)>|--!?)(?=[\t ]*(?:\n|<|\Z))|(?<=\s)(?:-|--[\t ]|[–—])>")
_SURELY_BROKEN_END = re.compile(r"[^<>\n]*\s(?:-|--[\t ]+|[–—])>[\t ]*\n\s*<[a-zA-Z/]")
_BROKEN_START = re.compile(r"(<\s*!\s*[-–—]*|<--+)(?:(?!<!--|-->).){0,5000}-->", re.DOTALL)
_SHIFTED_SLASH = re.compile(r"<\?([a-zA-Z]\w*)>")  # an end tag typed with Shift held down
_BOGUS = re.compile(r"<[!?][^>]*>?|</>")
_TAG = re.compile(r"<(/?)([a-zA-Z][-\w]*)[^<>]*?(/?)>")
_SPACE = re.compile(r"\s*")
_REACH = 20_000  # how far to look for the place where a comment should end


class Comments:
    def __init__(self, reading: Reading) -> None:
        self._reading, self._text = reading, reading.text
        self._end = _END.search(self._text)  # kept, as many unclosed comments may share it

    def read(self, start: int) -> WrittenNode | None:
        text, comment = self._text, self._reading.node("comment", start, start)
        if text.startswith("<!--", start):
            comment.end = self._end_of(comment)
        elif not text.startswith("<![", start) and (broken := _BROKEN_START.match(text, start)):
            self._reading.note(TypoKind.COMMENT_OPENER, start, start + len(broken[1].rstrip()), "<!--", comment)
            comment.end = broken.end()
        elif (shifted := _SHIFTED_SLASH.match(text, start)) and self._reading.open_names[shifted[1].lower()] > 0:
            return None
        elif bogus := _BOGUS.match(text, start):
            comment.end = bogus.end()
        else:
            return None
        return comment

    def _end_of(self, comment: WrittenNode) -> int:
        text, inside = self._text, comment.start + 4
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
            if outer_end := self._outer_end(comment):
                return outer_end
        start, end = _meant_end(text, inside, min(nested.start() if nested else limit, comment.start + _REACH))
        self._reading.note(TypoKind.UNCLOSED_COMMENT, start, end, "-->" if end > start else " -->", comment)
        return end

    def _outer_end(self, comment: WrittenNode) -> int | None:
        """If the author has commented out markup that holds comments, the `-->` that was meant to end it all."""
        depth = 0
        marks: list[re.Match[str]] = []
        for mark in _END_OR_START.finditer(self._text, comment.start, comment.start + _REACH):
            depth += 1 if mark[0] == "<!--" else -1
            if depth == 0:
                for inner in marks[1:]:
                    self._reading.note(TypoKind.COMMENT_IN_COMMENT, *inner.span(), "", comment)
                return mark.end()
            marks.append(mark)
            if depth > 2:
                break
        return None


def _meant_end(text: str, inside: int, limit: int) -> tuple[int, int]:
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
        return inside + broken.start(), inside + broken.end()
    end = inside + len(body[:end].rstrip())
    return end, end
