"""CSS's `text-transform`."""

import re
import unicodedata

_WORD = re.compile(r"\w[\w'’]*")


def transformed(text: str, transform: str, before: str) -> str:
    """`before` is the character before the text, which tells whether it begins a word."""
    match transform:
        case "uppercase":
            return text.upper()
        case "lowercase":
            return text.lower()
        case "capitalize":
            return _WORD.sub(lambda word: _capital(word[0][0]) + word[0][1:], before + text)[1:]
        case "math-auto" if len(text) == 1:
            return _italic(text)
    return text


def _capital(letter: str) -> str:
    return letter.title() if len(letter.title()) == 1 else letter


def _italic(letter: str) -> str:
    """MathML shows a variable of one letter as Unicode's italic letter of that name."""
    if letter == "h":
        return "\N{PLANCK CONSTANT}"
    name = re.sub("LATIN |GREEK |LETTER |LUNATE ", "", unicodedata.name(letter, ""))
    try:
        return unicodedata.lookup(f"MATHEMATICAL ITALIC {name}")
    except KeyError:
        return letter
