"""Carries the edits that repair a page over to the template that wrote it."""

from collections.abc import Iterator, Sequence

from jsoup_nb.checking.diagnosis.edits import Replacement
from jsoup_nb.origins import Origin, OriginMap, TemplateFile

_MOST_SPACE = 2000


def in_template(
    page: str, origins: OriginMap, cause: int, edits: Sequence[Replacement]
) -> Iterator[tuple[TemplateFile, list[Replacement]]]:
    """The ways to make the edits in one template, the likeliest first. None if data or two files have a part.

    What is inserted between two tags of the page may go anywhere in the space and the code between them.
    """
    removed = [_removed(page, origins, edit) for edit in edits if edit.end > edit.start]
    home = removed[0] if removed else origins.at(cause)
    if (
        home is None
        or not home.is_copy
        or any(not each or each.span.file is not home.span.file for each in removed)
    ):
        return
    made = [
        edit._replace(start=each.span.start, end=each.span.end, moved_from=None)
        for edit, each in zip((edit for edit in edits if edit.end > edit.start), filter(None, removed), strict=True)
    ]
    inserted = [(edit, _places(page, origins, edit.start, home)) for edit in edits if edit.end == edit.start]
    if all(places for _, places in inserted):
        for turn in range(max((len(places) for _, places in inserted), default=1)):
            at = [(edit, places[min(turn, len(places) - 1)]) for edit, places in inserted]
            moved = [edit._replace(start=place, end=place, moved_from=None) for edit, place in at]
            yield home.span.file, sorted(made + moved, key=lambda edit: (edit.start, edit.end, edit.rank))


def _removed(page: str, origins: OriginMap, edit: Replacement) -> Origin | None:
    """White space around what goes may be another template's, and then stays."""
    written = page[edit.start : edit.end]
    first = edit.start + len(written) - len(written.lstrip())
    for start, end in (edit.start, edit.end), (first, first + len(written.strip())):
        origin = origins.at(start, end)
        if origin and origin.is_copy and origin.span.end - origin.span.start == end - start:
            return origin
    return None


def _places(page: str, origins: OriginMap, at: int, home: Origin) -> list[int]:
    """Offsets in `home`'s file that come to the same as `at`, but for white space."""
    before, after = page[max(at - _MOST_SPACE, 0) : at], page[at : at + _MOST_SPACE]
    first, last = at - len(before) + len(before.rstrip()), at + len(after) - len(after.lstrip())
    edges = [at, *origins.starts_in(first, last)]
    places = [
        origin.span.start
        for edge in edges
        for origin in (origins.after(edge), origins.at(edge))
        if origin and origin.is_copy and origin.is_beside(home)
    ]
    # Between two values or includes there may be no text of the template at all.
    tags = [
        next((span for span in (origin.span, *origin.through) if span.file is home.span.file), None)
        if origin
        else None
        for origin in (origins.at(max(first - 1, 0)), origins.at(last))
    ]
    if not places and tags[0] != tags[1]:
        places = [offset for offset in (tags[0] and tags[0].end, tags[1] and tags[1].start) if offset is not None]
    return list(dict.fromkeys(places))[:8]
