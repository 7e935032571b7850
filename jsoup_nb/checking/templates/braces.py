"""The blocks of JavaScript and PHP, which braces mark, or in PHP also a colon and a word such as `endif`."""

import re

from jsoup_nb.checking.templates.delimiters import STRING, blanked
from jsoup_nb.checking.templates.outline import Outline
from jsoup_nb.checking.templates.template import BlockKind

JAVASCRIPT = re.compile(rf"{STRING}|`[^`]*`|//.*|/\*[\s\S]*?(?:\*/|\Z)")

_MARK = re.compile(
    r"""[(){}:] | (?<![\w$>.]) (?: (?P<end>end(?:if|foreach|for|while|switch)) | (?P<stop>return|exit|die|continue)
    | case\b(?P<case>(?:::|[^:;]){1,200}): | (?P<default>default)\s*: ) (?!(?<=\w)\w)""",
    re.VERBOSE | re.IGNORECASE,
)
_LAST_WORDS = re.compile(r"(?:(else)\s*)?(\w*)\s*\Z")
_LOOPS = ("for", "foreach", "while")
_CALLS_FOR_EACH = ("foreach", "each", "map", "times")


class Braces:
    """Reads one stretch of code after another, as a bracket may stay open from one to the next."""

    def __init__(self, outline: Outline, ignored: re.Pattern[str]) -> None:
        self._outline, self._ignored = outline, ignored
        self._calls: list[tuple[str, int]] = []  # for each open (, the word before it and its place

    def read(self, code: str) -> None:
        outline, bare = self._outline, blanked(code, self._ignored)
        word, inside, after = "", "", -1  # of the last (…)
        for mark in _MARK.finditer(bare):
            at = mark.start()
            if mark[0] == "(":
                self._calls.append((_word_before(bare, at), mark.end()))
            elif mark[0] == ")" and self._calls:
                word, start = self._calls.pop()
                inside, after = code[start : min(at, start + 1000)].strip(), mark.end()
            elif mark[0] in "{:":
                follows_brackets = after >= 0 and not bare[after:at].strip()
                self._begin(word if follows_brackets else _word_before(bare, at), inside, mark[0])
                after = -1
            elif mark[0] == "}" or mark["end"]:
                outline.end(":" if mark["end"] else "{")
            elif mark["stop"]:
                outline.may_stop()
            elif mark["case"] or mark["default"]:
                outline.case(code[mark.start("case") : mark.end("case")].strip() if mark["case"] else "")

    def _begin(self, word: str, inside: str, sign: str) -> None:
        outline = self._outline
        if word in ("else", "elseif", "catch"):
            (outline.resume if sign == "{" else outline.otherwise)(inside if word == "elseif" else "")
        elif word == "if":
            outline.begin(sign, BlockKind.CHOICE, inside)
        elif word == "switch":
            outline.begin_switch(sign, inside)
        elif word in _LOOPS:
            outline.begin(sign, BlockKind.LOOP, f"{word} ({inside})")
        elif sign == "{" and self._calls and self._calls[-1][0] in _CALLS_FOR_EACH:
            outline.begin(sign, BlockKind.LOOP, f"{self._calls[-1][0]} ({inside})")
        elif sign == "{":
            outline.begin(sign, BlockKind.PLAIN if word in ("try", "do", "finally") else BlockKind.WRAPPER)


def _word_before(bare: str, at: int) -> str:
    """`else if` counts as one."""
    found = _LAST_WORDS.search(bare[max(at - 30, 0) : at].lower())
    return "".join(found.groups("")) if found else ""
