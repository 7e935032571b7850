"""From the tree of pieces to the origin of each character of the page."""

import re

from jsoup_nb.adapters.recording.matching import Whole
from jsoup_nb.adapters.recording.output import Piece, Placed, Role, Site
from jsoup_nb.origins import Origin, OriginMap, Span
from jsoup_nb.parser.tag_parts import TAG_OPENING

_WORD = re.compile(r"\w+")
_COMMAND = re.compile(r"\{%[-+\s]*(\w+)")


def origins_of(page: Piece) -> OriginMap:
    origins = OriginMap()
    _add(origins, page, None, ())
    return origins


def _add(origins: OriginMap, piece: Piece, around: Site | None, through: tuple[Span, ...]) -> None:
    """`around` is the nearest tag that the piece was written in, and `through` is what included that tag."""
    site, text, children = piece
    if not text:
        return
    if site:
        if around and (
            around.role is Role.CALL or (around.role is Role.TAG and around.span.file is not site.span.file)
        ):
            through = (around.span, *through)
        around = site
    if isinstance(children, list) and children:
        for child in children:
            _add(origins, child, around, through)
    elif site and site.role is Role.TEXT:
        _add_text(origins, text, Origin(site.span, True, through))
    elif not children:
        _add_printed(origins, text, around, through)
    else:
        _add_placed(origins, text, tuple(children), around, through)


def _add_placed(
    origins: OriginMap, text: str, children: tuple[Placed, ...], around: Site | None, through: tuple[Span, ...]
) -> None:
    copies = []
    for child, runs in children:
        _add(inner := OriginMap(), child, around, through)
        copies += [(run, inner) for run in runs]
    done = 0
    for (at, start, length), inner in sorted(copies, key=lambda copy: copy[0]):
        _add_printed(origins, text[done:at], around, through)
        origins.copy(inner, start, start + length)
        done = at + length
    _add_printed(origins, text[done:], around, through)


def _add_text(origins: OriginMap, text: str, origin: Origin) -> None:
    """It differs from the file's by a byte order mark, or in its line ends."""
    file, start, end = origin.span
    written, done = file.stream[start:end], 0
    for at, in_file, length in [(0, 0, len(text))] if written == text else Whole(text).place(written):
        origins.add(at - done, None)
        origins.add(length, origin.part(in_file, in_file + length))
        done = at + length
    origins.add(len(text) - done, None)


def _add_printed(origins: OriginMap, text: str, site: Site | None, through: tuple[Span, ...]) -> None:
    if site is None or site.role is Role.LAYOUT:
        origins.add(len(text), None)
        return
    printed, done, file = Origin(site.span, False, through), 0, site.span.file
    for tag, written in _spelt_out(text, site.span):
        # The tag is the template's as far as the two agree.
        start, length = written.start(), len(tag[0])
        for one, other in zip(
            text[tag.end() : tag.end() + 500], file.stream[written.end() : written.end() + 500], strict=False
        ):
            if one != other or one == "<":
                break
            length += 1
        origins.add(tag.start() - done, printed)
        origins.add(length, Origin(Span(file, start, start + length), True, through))
        done = tag.start() + length
    origins.add(len(text) - done, printed)


def _spelt_out(text: str, span: Span) -> list[tuple[re.Match[str], re.Match[str]]]:
    """The tags of a text to translate, or of a string, each with its place in the template.

    There are none unless the template has just these tags there; for a plural, in one of its two forms.
    """
    if not (tags := list(TAG_OPENING.finditer(text))):
        return []
    stream, start, end = span.file.stream, span.start, span.end
    if command := _COMMAND.match(stream, start):
        closer = re.compile(rf"\{{%[-+\s]*end{command[1]}\b").search(stream, end)
        end = closer.start() if closer else end
    plural = re.compile(r"\{%[-+\s]*plural").search(stream, start, end)
    forms, words = (
        [(start, plural.start()), (plural.end(), end)] if plural else [(start, end)],
        set(_WORD.findall(text)),
    )
    for first, last in sorted(forms, key=lambda form: -len(words.intersection(_WORD.findall(stream, *form)))):
        written = list(TAG_OPENING.finditer(stream, first, last))
        if [tag[0] for tag in written] == [tag[0] for tag in tags]:
            return list(zip(tags, written, strict=True))
    return []
