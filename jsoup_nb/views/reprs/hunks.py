"""The lines that a patch changes, before and after."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from markupsafe import Markup

from jsoup_nb.checking.diagnosis.edits import Replacement
from jsoup_nb.explain.excerpts import LEAD, WINDOW
from jsoup_nb.positions import Source
from jsoup_nb.strings import shown
from jsoup_nb.views.markup import block, joined, numbered_line

_MOST_HUNK_LINES = 8


def hunks_html(source: Source, changes: Sequence[Replacement]) -> Iterator[Markup]:
    """For each cluster of changes, its lines before and after."""
    text, cluster, reach = source.stream, 0, -1

    def cluster_of(change: Replacement) -> int:
        nonlocal cluster, reach
        cluster += reach < 0 or change.start - reach > WINDOW or "\n" in text[reach : change.start]
        reach = max(change.start, change.end - 1)  # so that a removed line end separates two clusters too
        return cluster

    for _, group in groupby(changes, cluster_of):
        near = list(group)[:20]
        at = source.position(near[0].start)
        is_far = at.column > WINDOW
        start = near[0].start - (LEAD if is_far else at.column - 1)
        ends_line = near[-1].end > near[-1].start and text[near[-1].end - 1] == "\n"
        tail = "" if ends_line else text[near[-1].end : near[-1].end + WINDOW + 1].partition("\n")[0]
        old: list[str] = []
        new: list[str] = []
        for change in near:
            kept = ("…" if is_far and not old else "") + text[start : change.start]
            old += kept, text[change.start : change.end]
            new += kept, change.text
            start = change.end
        yield joined([*_side(at.line, "−", "del", [*old, tail]), *_side(at.line, "+", "ins", [*new, tail])])


def _side(number: int, sign: str, tag: str, pieces: list[str]) -> Iterator[Markup]:
    """The pieces are kept and changed text, in turn."""
    lines: list[list[object]] = [[]]
    for changed, piece in enumerate(pieces):
        for further, part in enumerate(piece.split("\n", _MOST_HUNK_LINES)):
            lines += [[]] if further else []
            part = shown(part[:WINDOW]) + ("…" if len(part) > WINDOW else "")
            if part:
                lines[-1].append(Markup(f"<{tag}>{{}}</{tag}>").format(part) if changed % 2 else part)
    for offset, line in enumerate(lines[: _MOST_HUNK_LINES + 1]):
        if line:
            yield block(tag, numbered_line(f"{number + offset:>4} {sign} ", joined(line)))
