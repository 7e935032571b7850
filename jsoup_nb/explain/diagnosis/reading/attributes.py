"""Reads the attributes of a tag that is not well formed, noting each flaw and going on as if it were mended."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from jsoup_nb.explain.diagnosis.mistakes import Change, Code, Label, insert
from jsoup_nb.explain.diagnosis.vocabulary import BOOLEAN_ATTRIBUTES, ODD_SPACES, ZERO_WIDTH
from jsoup_nb.strings import excerpt

_NAME = r"[-\w:.@#]+"
_SPACE = re.compile(f"[\t\n\f {ODD_SPACES}]*")
_WORD = re.compile(f"""[^\t\n\f {ODD_SPACES}/<>="']+""")
_LIKE_A_NAME = re.compile(rf"[-\w:.@#*()\[\]{ZERO_WIDTH}]+")
_EQUALS = re.compile(r"[\t\n\f ]*=[\t\n\f ]*")
_TAG_END = re.compile(r"/?>")
_NO_MORE_ATTRIBUTES = re.compile(r"(?![^<>=]*[=>])")
_UNQUOTED = re.compile(r"[^\t\n\f <>]*")
_CURLY = re.compile(r"""[“”„‘’]([^“”„"<>\n]*?)[“”‘’"](?=[\s/>])""")
_UNOPENED = re.compile(rf"""(?:(?!\s{_NAME}=)[^"<>]){{0,2000}}?(["'])(?=\s*/?>|\s+{_NAME}[\s=/>])""")
_FORGOTTEN_EQUALS = re.compile(r"""([\t ]*|[-:])(?="[^"<>=]*"[\s/>]|'[^'<>=]*'[\s/>])""")
# What may follow a value that really ends at its quote.
_CLEAN_SEQUEL = re.compile(rf"(?:\s+{_NAME}){{0,8}}?(?:\s+[^\s\"'<>=/]+\s*=|\s*/?>|\s*/?\s*(?:<|\Z))")
_LATER_QUOTE = {
    quote: re.compile(rf"(?:(?!\s{_NAME}={quote})[^>]){{0,2000}}?{quote}(?=\s*/?>|\s+{_NAME}(?:=|\s*/?>))")
    for quote in "\"'"
}
_UP_TO_TAG_END = re.compile(r"(?:<[^<>]*>|=>|[^<>])*?(?=\s*/?>)")
_NEXT_ATTRIBUTE = re.compile(rf"""\s+{_NAME}=(?:\Z|["'])""")
_ENDS_IN_A_TAG = re.compile(r"<[a-zA-Z][^<>]*\Z")
_FLAGS = BOOLEAN_ATTRIBUTES - {"compact", "default", "download", "hidden", "loop", "open", "popover"}
_TAKE_WORDS = ("class", "alt", "title", "placeholder", "content", "aria-label")
_ESCAPED = {'"': "&quot;", "'": "&#39;"}


class Flaw(NamedTuple):
    code: Code
    cause: Label
    message: str
    advice: str
    changes: list[Change]
    attribute: str


def runs_over(tag: str, attribute: str, value: str) -> bool:
    """Does a value that the parser accepts hold the end of its own tag, and markup after that?"""
    before, found, after = value.partition(">")
    if not found or "<" in before or before.endswith("=") or attribute.lower().startswith("on"):
        return False
    if after.endswith(">") and "\n" not in after and after.count("<") == 1:
        return False  # the quote follows at once, where no text would begin with one
    return f"</{tag.lower()}>" in after.lower() or (
        "<" in after and bool(_ENDS_IN_A_TAG.match(after, after.rfind("<")))
    )


@dataclass
class Attributes:
    text: str
    tag: str
    at: int
    flaws: list[Flaw] = field(default_factory=list)
    values: list[tuple[int, int]] = field(default_factory=list)
    finished: bool = False  # a > was found
    has_junk: bool = False

    def __post_init__(self) -> None:
        self.credible_end = self.at  # what follows may be text that a missing > has let in
        self._attribute = ""

    def read(self) -> None:
        text = self.text
        while True:
            gap, self.at = self.at, self._skip(_SPACE)
            if end := _TAG_END.match(text, self.at):
                self.at, self.finished = end.end(), True
                return
            if text[self.at : self.at + 1] in ("<", ""):
                return
            if word := _WORD.match(text, self.at):
                self._attribute_at(word, gap)
            else:
                self._stray(self.at, self.at + 1)

    def _skip(self, pattern: re.Pattern[str]) -> int:
        found = pattern.match(self.text, self.at)
        return found.end() if found else self.at

    def _flaw(self, code: Code, cause: Label, message: str, advice: str, *changes: Change) -> None:
        self.flaws.append(Flaw(code, cause, message, advice, list(changes), self._attribute))

    def _stray(self, start: int, end: int) -> None:
        stray = self.text[start:end]
        if stray == "/" and not self.text[self.credible_end : start].strip():
            self.credible_end = self.at = end
            if _NO_MORE_ATTRIBUTES.match(self.text, end):
                return  # it is what is left of a />
        self.at, self.has_junk = end, True
        message = f"A stray {excerpt(stray)} stands among the attributes of <{excerpt(self.tag)}>."
        is_only_gap = self.text[start - 1] in "\"'" and self.text[end : end + 1].isalpha()
        change = Change(start, end, " " * is_only_gap)
        self._flaw(Code.MALFORMED_TAG, Label(start, end, "stray"), message, "Remove it.", change)

    def _attribute_at(self, word: re.Match[str], gap: int) -> None:
        if word[0] in (",", ";"):
            return self._stray(*word.span())
        follows_credible, self.at = gap == self.credible_end, word.end()
        self._attribute = word[0].lower()
        name, plausible = excerpt(word[0]), bool(_LIKE_A_NAME.fullmatch(word[0]))
        self.has_junk |= not plausible
        if plausible and gap == word.start() and self.values and self.values[-1][1] == gap:
            cause = Label(*word.span(), "this needs a space before it")
            self._flaw(Code.MALFORMED_TAG, cause, f"No space comes before {name}.", "Add one.", insert(gap, " "))
        if equals := _EQUALS.match(self.text, self.at):
            self.at = equals.end()
            if self.text.startswith(('="', "='"), self.at):
                self._stray(self.at, self.at + 1)
        elif (follows_credible and plausible) and (missing := _FORGOTTEN_EQUALS.match(self.text, self.at)):
            cause, self.at = Label(*word.span(), "this needs an = after it"), missing.end()
            message = f"No = stands between {name} and its value."
            self._flaw(Code.MALFORMED_TAG, cause, message, "Add the =.", Change(*missing.span(), "="))
        else:
            if follows_credible and (self._attribute in BOOLEAN_ATTRIBUTES or self._attribute.startswith("data-")):
                self.credible_end = self.at
            return None
        start = self.at
        quoted = self.text[start : start + 1] in ('"', "'")
        (self._quoted if quoted else self._unquoted)(word.start(), name)
        self.values.append((start, self.at))
        if plausible and (follows_credible or (quoted and not self.has_junk)):
            self.credible_end = self.at

    def _unquoted(self, name_start: int, name: str) -> None:
        start = self.at
        if curly := _CURLY.match(self.text, start):
            self.at = end = curly.end()
            cause, message = Label(start, end, "not quotes, to HTML"), f"The value of {name} is in curly quotes."
            changes = Change(start, start + 1, '"'), Change(end - 1, end, '"')
            self._flaw(Code.CURLY_QUOTES, cause, message, "Use straight quotes.", *changes)
        elif unopened := _UNOPENED.match(self.text, start):
            self.at = unopened.end()
            cause = Label(name_start, self.at, "this value has only a closing quote")
            message, advice = f"The value of {name} has no opening quote.", f"Add {unopened[1]} after the =."
            self._flaw(Code.UNOPENED_QUOTE, cause, message, advice, insert(start, unopened[1]))
        else:
            self.at = self._skip(_UNQUOTED)
            value = self.text[start : self.at]
            if not value or set(value) & set("\"'=`"):
                message = f"The value of {name} needs quotes." if value else f"{name} has an = but no value."
                quoted = Change(start, self.at, '"' + value.replace('"', "&quot;") + '"')
                cause = Label(name_start, self.at, "no quotes")
                self._flaw(Code.MALFORMED_TAG, cause, message, "Put the value in quotes.", quoted)

    def _quoted(self, name_start: int, name: str) -> None:
        text, start = self.text, self.at + 1
        quote = text[self.at]
        close = text.find(quote, start)
        value = text[start:close] if close >= 0 else text[start : start + 2000]
        self.at = close + 1
        over = close < 0 or runs_over(self.tag, name, value)
        if not over and _CLEAN_SEQUEL.match(text, self.at):
            return
        later = _LATER_QUOTE[quote].match(text, self.at)
        compares = later and not over and " > " in value and not set(value) & set("<\n") and value[-1] != "="
        length = None if compares else _meant_length(value, over, name.lower() not in _TAKE_WORDS)
        if length is not None:
            self.at = end = start + length
            change = insert(end, quote)
            if length and text[end - 1] in "\"'”’" and value.count(text[end - 1], 0, length) % 2:
                change = Change(end - 1, end, quote)
            cause = Label(name_start, end, "this value is never closed")
            message = f"The value of {name} has no closing {quote}."
            self._flaw(Code.UNCLOSED_QUOTE, cause, message, f"End the value with {quote}.", change)
        elif later and later[0] != quote:
            if re.fullmatch(rf"{_NAME}={quote}[^{quote}]*{quote}", later[0].lstrip(f",; {quote}")):
                return  # the next attribute, with no space before it
            if value[-1:].strip() and re.fullmatch(rf"\s+{_NAME}{quote}[^{quote}]*{quote}", later[0]):
                return  # the next attribute, with no =
            self.at = later.end()
            if not value and later[0].count(quote) == 1:
                message = f"The value of {name} begins with two quotes."
                cause = Label(close, close + 1, "this ends the value")
                self._flaw(Code.QUOTE_IN_VALUE, cause, message, "Remove one.", Change(close, close + 1, ""))
                return
            inner = [at for at in range(close, self.at - 1) if text[at] == quote]
            changes = [Change(at - (text[at - 1] == "\\"), at + 1, _ESCAPED[quote]) for at in inner]
            cause = Label(close, close + 1, "this ends the value")
            message = f"The value of {name} contains {quote}, the quote that it is written in."
            self._flaw(Code.QUOTE_IN_VALUE, cause, message, f"Write it as {_ESCAPED[quote]}.", *changes)


def _without_flags(value: str) -> int:
    """The length up to any words at the end that are attributes of their own, such as `required`."""
    words = value.split(" ")
    while len(words) > 1 and words[-1] in _FLAGS:
        words.pop()
    return len(" ".join(words))


def _meant_length(value: str, surely_over: bool, has_flags: bool) -> int | None:
    """How much of what the parser takes for the value is the value, if its closing quote seems to be missing."""
    to_tag_end = _UP_TO_TAG_END.match(value[:4000])
    inside = to_tag_end[0] if to_tag_end else value[:4000]
    following = next(_NEXT_ATTRIBUTE.finditer(inside), None)
    if following and (not to_tag_end or not following[0].endswith("=")):
        return _without_flags(inside[: following.start()]) if has_flags else following.start()
    if to_tag_end:
        return _without_flags(inside) if has_flags else len(inside)
    return len(re.split("[\n<]", inside)[0].rstrip()) if surely_over else None
