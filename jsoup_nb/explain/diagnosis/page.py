"""The page as its author meant it, and the mistakes found in it so far."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from jsoup_nb.explain.diagnosis.mistakes import Change, Code, Label, Mistake
from jsoup_nb.explain.diagnosis.observed import Observed
from jsoup_nb.parser.tree.foreign import SVG_TAG_NAMES
from jsoup_nb.strings import excerpt

HIDDEN = "Nothing yet: an earlier mistake hides this place from the parser."
_INDENT = re.compile("[\t ]*")


@dataclass(eq=False, slots=True)
class Piece:
    """A tag, a comment, a doctype, or text without the whitespace around it."""

    kind: Literal["start", "end", "text", "comment", "doctype"]
    start: int
    end: int
    name: str = ""
    attributes: str = ""  # as written
    self_closed: bool = False
    foreign: bool = False
    partner: Piece | None = None
    misspelt: str = ""  # the name as written, where `name` is the one that was meant
    # In the author's tree. An end tag that closes nothing is a child, like text.
    parent: Piece | None = None
    children: list[Piece] = field(default_factory=list)
    stop: int = 0  # where the whole element ends

    def __str__(self) -> str:
        if self.kind in ("start", "end"):
            name = SVG_TAG_NAMES.get(self.name, self.name) if self.foreign else self.name
            return f"<{'/' * (self.kind == 'end')}{excerpt(name)}>"
        return f"the {self.kind}"

    def label(self, text: str) -> Label:
        return Label(self.start, self.end, text)

    def removal(self) -> Change:
        return Change(self.start, self.end, "")

    def renaming(self, name: str) -> Change:
        at = self.start + 1 + (self.kind == "end")
        return Change(at, at + len(self.misspelt or self.name), name)


class Page:
    def __init__(self, observed: Observed) -> None:
        self.observed = observed
        self.job = observed.job
        self.text = self.job.source.stream
        self.pieces: list[Piece] = []
        self.mistakes: list[Mistake] = []
        self._line_starts = self.job.source._stream_lines
        self._indents: dict[int, str] = {}

    def report(
        self,
        code: Code,
        cause: Label,
        message: str,
        effect: str,
        advice: str,
        changes: Iterable[Change] = (),
        symptoms: Iterable[Label | None] = (),
        *,
        reach: int = 0,
        token: int | None = None,
    ) -> Mistake:
        """`token` is where the tag or comment concerned begins; the effect holds only if the parser saw it."""
        labels = [label for label in symptoms if label and label.start != cause.start]
        if token is not None and self.observed.token_end(token) is None:
            effect = HIDDEN
        reach = max(reach, cause.end, *(label.end for label in labels))
        message, effect = (sentence[0].upper() + sentence[1:] for sentence in (message, effect))
        mistake = Mistake(code.code, cause, message, effect, advice, list(changes), labels, reach)
        self.mistakes.append(mistake)
        return mistake

    @cached_property
    def first_start_tags(self) -> dict[str, Piece]:
        return {piece.name: piece for piece in reversed(self.pieces) if piece.kind == "start"}

    @cached_property
    def end_tag_names(self) -> set[str]:
        return {piece.name for piece in self.pieces if piece.kind == "end"}

    @cached_property
    def _starts_by_name(self) -> dict[str, list[int]]:
        starts: dict[str, list[int]] = {}
        for piece in self.pieces:
            if piece.kind == "start":
                starts.setdefault(piece.name, []).append(piece.start)
        return starts

    def holds(self, element: Piece, name: str) -> bool:
        """Is there a start tag of that name between the element's own two tags?"""
        starts = self._starts_by_name.get(name, [])
        at = bisect_right(starts, element.start)
        return element.partner is not None and at < len(starts) and starts[at] < element.partner.start

    def piece_at(self, offset: int) -> Piece | None:
        found = bisect_right(self.pieces, offset, key=lambda piece: piece.start)
        return self.pieces[found - 1] if found and offset <= self.pieces[found - 1].end else None

    def where(self, offset: int) -> str:
        return str(self.job.source.position(offset))

    def placed(self, piece: Piece) -> str:
        return f"{self.named(piece)} at {self.where(piece.start)}"

    def named(self, piece: Piece) -> str:
        if piece.kind == "text":
            return f'the text "{excerpt(self.text[piece.start : min(piece.end, piece.start + 30)], 24)}"'
        return str(piece)

    def written_name(self, tag: Piece) -> str:
        """In the author's own case."""
        at = tag.start + 1 + (tag.kind == "end")
        written = self.text[at : at + len(tag.name)]
        return written if written.lower() == tag.name else tag.name

    # Layout

    def line(self, offset: int) -> int:
        return bisect_right(self._line_starts, offset) - 1

    def margin(self, offset: int) -> str:
        """The indentation of the line that holds the offset."""
        line = self.line(offset)
        if line not in self._indents:
            self._indents[line] = _INDENT.match(self.text, self._line_starts[line])[0]  # type: ignore[index]
        return self._indents[line]

    def indent(self, offset: int) -> int:
        margin = self.margin(offset)
        return len(margin.expandtabs(4)) if "\t" in margin else len(margin)

    def begins_line(self, offset: int) -> bool:
        return self._line_starts[self.line(offset)] + len(self.margin(offset)) == offset

    def cut(self, start: int, end: int) -> Change:
        """Remove that source, and its line if nothing else is on it."""
        if self.begins_line(start) and self.text.startswith("\n", end):
            return Change(start - len(self.margin(start)), end + 1, "")
        return Change(start, end, "")

    def move(self, start: int, end: int, after: int) -> list[Change]:
        """Move that source to just after an offset; a whole line stays a line."""
        cut = self.cut(start, end)
        lead = "\n" + self.margin(start) if cut.end > end else ""
        return [cut, Change(after, after, lead + self.text[start:end], start, start - len(lead))]
