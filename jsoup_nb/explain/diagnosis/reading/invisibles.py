"""Characters that cannot be seen, in places where they matter."""

import re
import unicodedata
from collections.abc import Iterable

from jsoup_nb.explain.diagnosis import effects
from jsoup_nb.explain.diagnosis.mistakes import Change, Code, Label, Mistake
from jsoup_nb.explain.diagnosis.page import Page, Piece
from jsoup_nb.explain.diagnosis.vocabulary import ODD_SPACES, ZERO_WIDTH

_INVISIBLE = re.compile(f"([{ODD_SPACES}])|[{ZERO_WIDTH}]")
_ONLY_INVISIBLE = re.compile(f"[\t\n\f \0-\x1f\x7f-\x9f{ODD_SPACES}{ZERO_WIDTH}]+")
_NOT_A_SPACE = re.compile("[^\t\n\f ]")
_NAMING_VALUE = re.compile(r"""\s(class|id|for|name|type|rel)\s*=\s*("[^"]*"|'[^']*'|[^\s>]+)""", re.IGNORECASE)
_NEVER_IN_A_NAME = re.compile("(\xa0)|[\u200b\u2060\ufeff]")


def character_name(char: str) -> str:
    name = "byte order mark" if char == "\ufeff" else unicodedata.name(char, "control character").lower()
    return f"U+{ord(char):04X} ({name})"


def is_invisible(page: Page, piece: Piece) -> bool:
    return piece.kind == "text" and bool(_ONLY_INVISIBLE.fullmatch(page.text, piece.start, piece.end))


def check_tag(page: Page, tag: Piece, values: Iterable[tuple[int, int]]) -> None:
    """Look at a tag outside its values."""
    edges = [tag.start, *(min(edge, tag.end) for value in values for edge in value), tag.end]
    gaps = zip(edges[::2], edges[1::2], strict=True)
    if found := [each for start, end in gaps for each in _INVISIBLE.finditer(page.text, start, end)]:
        token = page.observed.tokens.get(tag.start)
        effect = f"The parser reads the tag as {token or 'text'}."
        if tag.kind == "start" and str(token) == str(tag):
            effect = effects.attributes_read(page, tag.start, "")
        _report(page, found, f"inside {tag}", effect).reach = len(page.text)


def check_values(page: Page, tag: Piece) -> None:
    for value in _NAMING_VALUE.finditer(page.text, tag.start, tag.end):
        name = value[1].lower()
        found = [
            each for each in _NEVER_IN_A_NAME.finditer(page.text, *value.span(2)) if name == "class" or not each[1]
        ]
        if found:
            effect = f"It is part of the {name}, which no selector or link that is typed as it looks will match."
            _report(page, found, f"in the {name} of {tag}", effect)


def report_text(page: Page, text: Piece, place: str, effect: str) -> Mistake:
    return _report(page, list(_NOT_A_SPACE.finditer(page.text, text.start, text.end)), place, effect)


def _report(page: Page, found: list[re.Match[str]], place: str, effect: str) -> Mistake:
    return page.report(
        Code.INVISIBLE_CHARACTER,
        Label(*found[0].span(), "invisible"),
        f"An invisible {character_name(found[0][0])} stands {place}.",
        effect,
        "Replace it with an ordinary space." if found[0].lastindex else "Remove it.",
        [Change(*each.span(), " " if each.lastindex else "") for each in found],
        reach=found[-1].end(),
    )
