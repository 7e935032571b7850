import re
import unicodedata
from collections.abc import Iterator

from jsoup_nb.checking.diagnosis import effects
from jsoup_nb.checking.diagnosis.edits import Replacement
from jsoup_nb.checking.diagnosis.mistake import Label, Mistake
from jsoup_nb.checking.diagnosis.rule import rule
from jsoup_nb.checking.diagnosis.rules.page.wrong_charset import wrong_charset
from jsoup_nb.checking.written.outside_body import before_body, first_marks
from jsoup_nb.checking.written.page import WrittenPage
from jsoup_nb.checking.written.vocabulary import ODD_SPACES, RAW_TEXT, ZERO_WIDTH
from jsoup_nb.names import names
from jsoup_nb.parser.errors import ErrorLog
from jsoup_nb.parser.tree.categories import TABLE_FRAME

_INVISIBLE = re.compile(f"([{ODD_SPACES}])|[{ZERO_WIDTH}]")
_NOT_A_SPACE = re.compile("[^\t\n\f ]")
_NEVER_IN_A_NAME = re.compile("(\xa0)|[\u200b\u2060\ufeff]")
_NAMING = names("class id for name type rel")


@rule("invisible-character")
def invisible_character(page: WrittenPage) -> Iterator[Mistake]:
    r"""A character that cannot be seen stands where it changes the tree, or is one that HTML does not allow.

    They come with text that is pasted from a word processor, and with files that are joined. Here `\xa0` stands
    for a no-break space.

    Wrong: <p\xa0id="tea">Tea</p>
    Right: <p id="tea">Tea</p>
    """
    told: set[int] = set()
    for mistake in (*_in_tags(page), *_in_values(page), *_as_text(page)):
        told.update(edit.start for edit in mistake.edits)
        yield mistake
    is_label_blamed = page.is_misdecoded and any(wrong_charset.check(page))
    nulls = [found.start() for found in re.finditer("\0", page.text)]
    for at in sorted({*nulls, *ErrorLog(page.job.source, 0).forbidden_characters()} - told):
        if page.text[at] != page.source[at]:
            continue
        place, message = (
            Label(at, at + 1, "invisible"),
            f"An invisible {_name(page.text[at])} does not belong in HTML.",
        )
        if page.is_misdecoded and page.text[at] > "\x7f":  # part of a letter, so it must not be removed
            if not is_label_blamed:
                effect = f"The bytes are UTF-8, but were read as {page.parse.root.encoding}."
                yield Mistake(place, message, effect, "Read the page as UTF-8.")
            continue
        is_null = page.text[at] == "\0"
        effect = (
            "The parser drops it or makes it U+FFFD."
            if is_null
            else "It stays in the tree, where it cannot be seen."
        )
        yield Mistake(place, message, effect, "Remove it.", [Replacement(at, at + 1, "")])


def _in_tags(page: WrittenPage) -> Iterator[Mistake]:
    for tag in page.irregular_tags:
        values = [edge for each in tag.attributes if each.value for edge in (each.value_start, each.end)]
        edges = [tag.start, *(min(edge, tag.end) for edge in values), tag.end]
        gaps = zip(edges[::2], edges[1::2], strict=True)
        if found := [each for start, end in gaps for each in _INVISIBLE.finditer(page.text, start, end)]:
            token = page.record.tokens.get(tag.start)
            effect = f"The parser reads the tag as {token or 'text'}."
            if tag.kind == "start" and getattr(token, "name", "") == tag.name:
                effect = effects.attributes_read(page, tag)
            yield _mistake(found, f"inside {tag}", effect, len(page.text))


def _in_values(page: WrittenPage) -> Iterator[Mistake]:
    for tag in page.with_attributes:
        for attribute in tag.attributes if not tag.attribute_text.isascii() else ():
            name, start = attribute.name, attribute.value_start
            odd = _NEVER_IN_A_NAME.finditer(page.text, start, attribute.end) if name in _NAMING and start else ()
            if found := [each for each in odd if name == "class" or not each[1]]:
                effect = (
                    f"It is part of the {name}, which no selector or link that is typed as it looks will match."
                )
                yield _mistake(found, f"in the {name} of {tag}", effect)


def _as_text(page: WrittenPage) -> Iterator[Mistake]:
    """Text of nothing else is harmless where text may be, unless it is the byte order mark of a joined file."""
    odd = (text for text in page.of_kind("text") if not page.text[text.start].isprintable())
    invisible = [text for text in odd if page.is_invisible(text) and text.is_placed]
    marks = first_marks(page)
    body, body_end = before_body(marks), marks.get("</body>")
    for text in invisible:
        parent = text.parent or page.root
        if parent.name in TABLE_FRAME and not parent.foreign:
            place, effect = (
                "between the parts of a table",
                "It counts as text, which the parser moves in front of the table.",
            )
        elif parent is page.root and body and text.start < body.start:
            place, effect = "before the <body>", "It counts as text, so the parser begins the body there."
        elif parent is page.root and body_end and text.start > body_end.start:
            place, effect = "after </body>", "It counts as text, and is added to the body."
        elif page.text[text.start] == "\ufeff" and parent is not page.root and parent.name not in RAW_TEXT:
            place, effect = (
                f"in {parent}",
                "It is text, so it makes a node of its own and may show as an empty line.",
            )
        else:
            continue
        reach = max(body.end if body else 0, text.end + 1)
        yield _mistake(list(_NOT_A_SPACE.finditer(page.text, text.start, text.end)), place, effect, reach)


def _mistake(found: list[re.Match[str]], place: str, effect: str, reach: int = 0) -> Mistake:
    return Mistake(
        Label(*found[0].span(), "invisible"),
        f"An invisible {_name(found[0][0])} stands {place}.",
        effect,
        "Replace it with an ordinary space." if found[0].lastindex else "Remove it.",
        [Replacement(*each.span(), " " if each.lastindex else "") for each in found],
        reach=max(reach, found[-1].end()),
    )


def _name(char: str) -> str:
    name = "byte order mark" if char == "\ufeff" else unicodedata.name(char, "control character").lower()
    return f"U+{ord(char):04X} ({name})"
