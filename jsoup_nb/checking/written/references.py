"""The character references that are not written as they should be, and what each was meant to be."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from enum import Enum, auto
from functools import lru_cache
from html.entities import html5 as characters_by_name

from jsoup_nb.checking.written.nodes import WrittenNode
from jsoup_nb.checking.written.vocabulary import RAW_TEXT
from jsoup_nb.names import names
from jsoup_nb.parser.errors import is_noncharacter

_REFERENCE = re.compile(r"&(?!(?:amp|lt|gt|quot|nbsp);)(?:#([xX][0-9a-fA-F]*|[0-9]*)|([a-zA-Z0-9]+))(;?)")
_NEED_NO_SEMICOLON = [name for name in characters_by_name if name[-1] != ";"]
_OLD_NAME = re.compile("|".join(sorted(_NEED_NO_SEMICOLON, key=len, reverse=True)))
_COMMON_NAMES = [*_NEED_NO_SEMICOLON, "mdash", "ndash", "hellip", "euro", "apos"]
# Without its ; a newer name raises no parse error. These are the ones that nobody writes as words.
_NO_WORDS = names("mdash ndash hellip lsquo rsquo ldquo rdquo larr rarr uarr darr emsp ensp thinsp euro")
_QUERY = re.compile(r"""\?[-\w]+=[^\s"'<>]*\Z""")
_SEQUEL = re.compile(r"\w{0,40}=?")
_UNDECODED = RAW_TEXT - {"title", "textarea"} | {"plaintext"}


class ReferenceKind(Enum):
    NOT_MEANT = auto()  # the & is text
    NO_SEMICOLON = auto()
    MISSPELT = auto()
    IMPOSSIBLE_NUMBER = auto()


@dataclass(slots=True)
class Reference:
    kind: ReferenceKind
    start: int
    end: int
    character: str = ""  # what the parser makes of it, if anything
    meant: str = ""
    sequel: str = ""  # the rest of the word that it is in


def odd_references(text: str, node_at: Callable[[int], WrittenNode | None]) -> Iterator[Reference]:
    for found in _REFERENCE.finditer(text):
        reference = _named(found) if found[2] else _numbered(found)
        node = reference and node_at(found.start())
        if not reference or not node or found.start() >= node.end:
            continue
        if node.kind == "start":
            # In a value, the parser leaves alone a name that has no ; and goes on, as in a URL's query.
            is_left_alone = not reference.character or (found[2] and reference.sequel[:1] not in ("", "_"))
            if (found[3] and not reference.character) or not found[2] or not is_left_alone:
                yield reference
        elif node.kind == "text" and not _is_undecoded(text, node):
            yield reference


def _is_undecoded(text: str, node: WrittenNode) -> bool:
    parent = node.parent
    return text.startswith("<![CDATA[", node.start) or bool(
        parent and parent.name in _UNDECODED and not parent.foreign
    )


def _named(found: re.Match[str]) -> Reference | None:
    text, start, name = found.string, found.start(), found[2]
    if found[3] and f"{name};" in characters_by_name:
        return None
    if old := _OLD_NAME.match(name):
        end, character = start + 1 + old.end(), characters_by_name[old[0]]
        sequel = _SEQUEL.match(text, end)[0]  # type: ignore[index]
        is_spelling = old[0] in ("nbsp", "amp", "lt", "gt", "quot") or character.isalpha() or sequel.isdigit()
        in_query = old[0] != "amp" and _QUERY.search(text, max(start - 300, 0), start)
        is_text = in_query or sequel.endswith("=") or (sequel and not is_spelling)
        kind = ReferenceKind.NOT_MEANT if is_text else ReferenceKind.NO_SEMICOLON
        return Reference(kind, start, end, character, f"&{old[0]};", sequel)
    if found[3]:
        meant = _nearest_name(name[:32])
        return Reference(
            ReferenceKind.MISSPELT if meant else ReferenceKind.NOT_MEANT, *found.span(), meant=f"&{meant};"
        )
    is_word = text.startswith(("=", "_"), found.end()) or (name == "euro" and text[start - 1 : start].isalpha())
    return (
        Reference(ReferenceKind.NO_SEMICOLON, *found.span(), meant=f"&{name};")
        if name in _NO_WORDS and not is_word
        else None
    )


@lru_cache(maxsize=256)
def _nearest_name(name: str) -> str | None:
    if f"{name.lower()};" in characters_by_name:
        return name.lower()
    return next(iter(get_close_matches(name, _COMMON_NAMES, n=1, cutoff=0.75)), None)


def _numbered(found: re.Match[str]) -> Reference | None:
    digits = found[1].lower()
    if digits in ("", "x"):
        return Reference(ReferenceKind.NOT_MEANT, found.start(), found.end(1))
    number = int(digits.lstrip("x0")[:8] or "0", 16 if digits[0] == "x" else 10)
    is_control = (number < 0x20 and number not in (0x9, 0xA, 0xC)) or 0x7F <= number <= 0x9F
    if is_control or number > 0x10FFFF or 0xD800 <= number <= 0xDFFF or is_noncharacter(number):
        character = bytes([number]).decode("cp1252", "ignore") if 0x80 <= number <= 0x9F else ""
        return Reference(
            ReferenceKind.IMPOSSIBLE_NUMBER, *found.span(), character, character and f"&#{ord(character)};"
        )
    return None if found[3] else Reference(ReferenceKind.NO_SEMICOLON, *found.span(), chr(number), f"{found[0]};")
