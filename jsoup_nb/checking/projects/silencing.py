"""Comments that silence findings: `jsoup-nb: ignore` for one line, and `jsoup-nb: ignore-file`."""

import re

from jsoup_nb.checking.diagnosis.mistake import Mistake
from jsoup_nb.checking.projects.codes import checked_codes
from jsoup_nb.checking.written.page import WrittenPage
from jsoup_nb.exceptions import InputError
from jsoup_nb.strings import did_you_mean, excerpt

# After the opener of a comment in HTML or in a template language
_DIRECTIVE = re.compile(
    r"""(?: <!-- | \{\#-? | <%\# | \{\{~?!(?:--)? | (?:\{\{-?|<\?php)\s*/\* | \{%-?\s*\# )
    \s* jsoup-nb: [ ]* (?P<what>[-\w]*\w) (?P<codes>(?:[\s,:=\[("']+\w(?:[-\w]*\w)?)*)""",
    re.VERBOSE,
)
_CODE = re.compile(r"\w[-\w]*")
_WORDS = ("ignore", "ignore-file")
_NOT_A_SPACE = re.compile(r"\S|\Z")
_WHOLE_FILE = -1


class Silenced:
    def __init__(self, page: WrittenPage) -> None:
        self._page = page
        self._codes: dict[int, list[frozenset[str]]] = {}  # by line; an empty set stands for all codes
        for found in _DIRECTIVE.finditer(page.source) if "jsoup-nb:" in page.source else ():
            end = self._end_of_comment(found.start())
            if end is None:
                continue  # it is only shown, or is in a script
            where = f"The comment at {page.where(found.start())}"
            if found["what"] not in _WORDS:
                hint = did_you_mean(found["what"], _WORDS) or " Write ignore or ignore-file."
                raise InputError(f"{where}: There is no instruction '{excerpt(found['what'])}'.{hint}")
            line = _WHOLE_FILE if found["what"] == "ignore-file" else self._line_meant(found.start(), end)
            self._codes.setdefault(line, []).append(checked_codes(_CODE.findall(found["codes"]), where))

    def __contains__(self, mistake: Mistake) -> bool:
        if not self._codes:
            return False
        node = self._page.node_at(mistake.cause.start)  # no comment can stand inside a tag of several lines
        starts = [mistake.cause.start, *([node.start] if node and node.name else [])]
        lines = [_WHOLE_FILE, *map(self._page.layout.line, starts)]
        return any(not codes or mistake.code in codes for line in lines for codes in self._codes.get(line, ()))

    def _end_of_comment(self, start: int) -> int | None:
        page = self._page
        codes = [code for code in page.template.as_found_at(start) if not code.prints]
        node = page.node_at(start)
        if codes:
            return codes[0].end
        if node and node.kind == "comment" and node.start == start:
            return node.end
        return page.parse.token_end(start) if page.job.xml else None

    def _line_meant(self, start: int, end: int) -> int:
        """Its own, or for a comment that is alone on its line, the next that has anything."""
        layout = self._page.layout
        if layout.begins_line(start) and layout.ends_line(end):
            start = _NOT_A_SPACE.search(self._page.source, end).start()  # type: ignore[union-attr]
        return layout.line(start)
