"""Python's regular expressions, with the Java spellings that jsoup's users type."""

import re
import sys
import unicodedata
from functools import cache
from itertools import groupby

from jsoup_nb.css.errors import SelectorError
from jsoup_nb.strings import excerpt

_Ranges = list[tuple[int, int]]

_ESCAPES = r"\\Q(?P<quoted>.*?)(?:\\E|\Z)|\\[pP](?P<property>\{[^{}]*\}|[A-Z])|\\x\{(?P<code>[0-9a-fA-F]{1,6})\}"
_OUTSIDE_CLASS = re.compile(
    _ESCAPES + r"|\\k<(?P<reference>\w+)>|\\.|\[\^?\]?|\(\?(?P<flags>(?=[^)])[imsxduU]*(?:-[imsxduU]+)?)\)"
    r"|\(\?<(?=[A-Za-z])|.",
    re.DOTALL,
)
_INSIDE_CLASS = re.compile(_ESCAPES + r"|\\.|&&|\[[^][]+\]\]|(?<=-)-|.", re.DOTALL)

_HORIZONTAL = r" \t\xa0\u1680\u180e\u2000-\u200a\u202f\u205f\u3000"
_SPELLINGS = {
    r"\e": r"\x1b",
    r"\h": f"[{_HORIZONTAL}]",
    r"\H": f"[^{_HORIZONTAL}]",
    r"\R": r"(?:\r\n|[\n-\r\x85\u2028\u2029])",
    r"\z": r"\Z",
    "(?<": "(?P<",
}
# The last four are escaped because Python warns of them when they are doubled.
_SPELLINGS_IN_CLASS = {r"\e": r"\x1b", r"\h": _HORIZONTAL, "[": r"\[", "&": r"\&", "|": r"\|", "~": r"\~"}

# Each two characters are the ends of a range.
_NAMED_RANGES = {
    "Alnum": "09AZaz",
    "Alpha": "AZaz",
    "ASCII": "\0\x7f",
    "Blank": "\t\t  ",
    "Cntrl": "\0\x1f\x7f\x7f",
    "Digit": "09",
    "Graph": "!~",
    "Han": "\u2e80\u2fd5\u3005\u3005\u3007\u3007\u3400\u4dbf\u4e00\u9fff\uf900\ufad9\U00020000\U000323af",
    "Lower": "az",
    "Print": " ~",
    "Punct": "!/:@[`{~",
    "Space": "\t\r  ",
    "Upper": "AZ",
    "XDigit": "09AFaf",
}
_CATEGORY = re.compile("L[ultmo]?|M[nce]?|N[dlo]?|P[cdseifo]?|S[mcko]?|Z[slp]?|C[cfson]?")


def compile_regex(source: str, query: str, offset: int) -> re.Pattern[str]:
    """`source` stands at `offset` in `query`."""
    try:
        return re.compile(_translate(source))
    except re.error as error:
        placed = error.pattern == source and error.pos is not None
        reason, place = excerpt(error.msg, 150), (error.pos or 0) if placed else 0
    except RecursionError:
        reason, place = "it is nested too deeply", 0
    except (OverflowError, ValueError) as error:
        reason, place = excerpt(str(error), 60), 0
    raise SelectorError(f"The regular expression cannot be used: {reason}.", query, offset + place)


def _translate(source: str) -> str:
    written: list[str] = []
    # Java's (?i) lasts to the end of its group, so it becomes (?i:...), opened again in each alternative.
    scopes: list[list[str]] = [[]]
    at, in_class = 0, False
    while token := (_INSIDE_CLASS if in_class else _OUTSIDE_CLASS).match(source, at):
        text, kind, at = token[0], token.lastgroup, token.end()
        if kind == "quoted":
            text = re.escape(token[kind])
        elif kind == "code":
            text = f"\\U{int(token[kind], 16):08x}"
        elif kind == "reference":
            text = f"(?P={token[kind]})"
        elif kind == "property":
            text = _property(token) if in_class else f"[{_property(token)}]"
        elif kind == "flags":
            flags = re.sub("[duU]", "", token[kind]).rstrip("-")  # Python's str patterns are Unicode already
            if flags and token.start() == 0 and "-" not in flags:
                text = f"(?{flags})"
            else:
                text = f"(?{flags}:"
                scopes[-1].append(text)
        elif in_class:
            in_class = text != "]"
            text = _class_member(token)
        else:
            in_class = text[0] == "["
            if text[0] == "(":
                scopes.append([])
            elif text == ")" and len(scopes) > 1:
                text = ")" * len(scopes.pop()) + text
            elif text == "|":
                text = ")" * len(scopes[-1]) + text + "".join(scopes[-1])
            text = _SPELLINGS.get(text, text)
        if len(scopes[-1]) > 50:
            raise re.error("it changes its flags too often", source, token.start())
        written.append(text)
    return "".join(written) + ")" * len(scopes[0])


def _class_member(token: re.Match[str]) -> str:
    text = token[0]
    if text == "&&" or text.endswith("]]"):
        raise re.error("Python's character classes do not nest or intersect", token.string, token.start())
    if text == "-" and token.string[token.start() - 1] == "-":
        return r"\-"
    return _SPELLINGS_IN_CLASS.get(text, text)


def _property(token: re.Match[str]) -> str:
    """What goes between square brackets for `\\p{...}` or its opposite, `\\P{...}`."""
    name = token["property"].strip("{}").removeprefix("Is")
    if name in _NAMED_RANGES:
        ends = [ord(char) for char in _NAMED_RANGES[name]]
        ranges = list(zip(ends[::2], ends[1::2], strict=True))
    elif _CATEGORY.fullmatch(name):
        ranges = [(low, high) for category, low, high in _categories() if category.startswith(name)]
    else:
        reason = f"{token[0][:30]} is not known; use a category such as \\p{{Lu}}, a POSIX name or a range"
        raise re.error(reason, token.string, token.start())
    if token[0][1] == "P":
        ranges = _complement(ranges)
    return "".join(f"\\U{low:08x}-\\U{high:08x}" for low, high in ranges)


def _complement(ranges: _Ranges) -> _Ranges:
    starts = [0, *(high + 1 for _, high in ranges)]
    ends = [*(low - 1 for low, _ in ranges), sys.maxunicode]
    return [(low, high) for low, high in zip(starts, ends, strict=True) if low <= high]


@cache
def _categories() -> list[tuple[str, int, int]]:
    """All of Unicode, as runs of one general category."""
    runs, start = [], 0
    for category, run in groupby(map(unicodedata.category, map(chr, range(sys.maxunicode + 1)))):
        end = start + sum(1 for _ in run)
        runs.append((category, start, end - 1))
        start = end
    return runs
