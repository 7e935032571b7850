"""HTML's ideas of case and whitespace, ways to quote users' text safely, and small parts of sentences."""

import re
import string
from collections.abc import Iterable, Sequence
from itertools import takewhile
from unicodedata import combining, east_asian_width

WHITESPACE = "\t\n\f\r "

_SPACES = re.compile("  +")
_ASCII_LOWER = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)


def ascii_lower(text: str) -> str:
    """Lower A to Z only: `str.lower` would also turn the Kelvin sign into a k."""
    return text.lower() if text.isascii() else text.translate(_ASCII_LOWER)


def normalised(text: str) -> str:
    """Each run of white space becomes one space; zero-width spaces and soft hyphens go."""
    # Several plain replacements are much quicker than one character class.
    text = text.replace("\u200b", "").replace("\xad", "").replace("\xa0", " ")
    return _SPACES.sub(" ", text.replace("\n", " ").replace("\t", " ").replace("\r", " ").replace("\f", " "))


def squeezed(text: str) -> str:
    """Without any white space."""
    return "".join(text.split())


def common_length(one: str, other: str) -> int:
    """How many characters the two have in common at their start."""
    return sum(takewhile(bool, map(str.__eq__, one, other)))


def visible(text: str) -> str:
    """Spell out, as Python would, each character that is invisible or that a terminal would obey."""
    if text.isprintable():
        return text
    hidden = [char for char in set(text) if not char.isprintable() and char != "\u3000"]
    return text.translate({ord(char): ascii(char)[1:-1] for char in hidden})


def shown(text: str) -> str:
    """Source as it is set above carets, where a tab must take one cell."""
    return visible(text.replace("\t", " "))


def width(text: str) -> int:
    """How many cells of a terminal the text takes."""
    if text.isascii():
        return len(text)
    return sum(0 if combining(char) else 2 if east_asian_width(char) in "WF" else 1 for char in text)


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence to add to a refusal, or nothing if no known word is near."""
    from difflib import get_close_matches  # slow to load

    return "".join(f" Did you mean '{near}'?" for near in get_close_matches(word[:60], sorted(known), 1))


def excerpt(text: str, length: int = 40) -> str:
    """The start of `text`, on one line, fit for a message or a label."""
    return visible(text) if len(text) <= length else visible(text[: length - 1]) + "…"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(items: Sequence[str], total: int = 0) -> str:
    """`a, b and c`, or `a, b and 3 more` if they are only the first of a `total`."""
    items = [*items, f"{total - len(items):,} more"] if total > len(items) else items
    return f"{', '.join(items[:-1])} and {items[-1]}" if len(items) > 1 else "".join(items)


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, this leaves the rest as it is."""
    return text[:1].upper() + text[1:]
