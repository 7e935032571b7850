"""Reads the attributes of a tag that is not well formed, noting each typo and going on as if it were repaired."""

import re

from jsoup_nb.checking.written.nodes import WrittenNode
from jsoup_nb.checking.written.reading import Reading
from jsoup_nb.checking.written.typos import Typo, TypoKind
from jsoup_nb.checking.written.vocabulary import BOOLEAN_ATTRIBUTES, ODD_SPACES, TAKE_SEVERAL_WORDS, ZERO_WIDTH
from jsoup_nb.dom.element_names import HTML_ELEMENTS
from jsoup_nb.names import VOID_ELEMENTS
from jsoup_nb.parser.tag_parts import WrittenAttribute

_NAME = r"[-\w:.@#]+"
_SPACE = re.compile(f"[\t\n\f {ODD_SPACES}]*")
_WORD = re.compile(f"""[^\t\n\f {ODD_SPACES}/\\\\<>="']+""")
_LIKE_A_NAME = re.compile(rf"[-\w:.@#*()\[\]{ZERO_WIDTH}]+")
_EQUALS = re.compile(r"[\t\n\f ]*=[\t\n\f ]*")
_PUNCTUATION = re.compile(r"[,;.:|`´)}\]]+")
_TAG_END = re.compile(r"/?>")
_NO_MORE_ATTRIBUTES = re.compile(r"(?![^<>=]*[=>])")
_UNQUOTED = re.compile(r"[^\t\n\f <>]*")
_CURLY = re.compile(r"""[“”„‘’]([^“”„"<>\n]*?)[“”‘’"](?=[\s/>])""")
_ESCAPED_QUOTES = re.compile(r'\\"[^"<>]*\\"')
_UNOPENED = re.compile(rf"""(?:(?!\s{_NAME}=)[^"<>]){{0,2000}}?(["'])(?=\s*/?>|\s+{_NAME}[\s=/>])""")
_FORGOTTEN_EQUALS = re.compile(r"""[\t ]*(?="(?:[^"<>=]|=(?!"))*+"[\s/>]|'[^'<>=]*'[\s/>])""")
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
_ESCAPED = {'"': "&quot;", "'": "&#39;"}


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


class AttributeReader:
    """Reads from the end of the tag's name, and gives the tag its attributes."""

    def __init__(self, reading: Reading, tag: WrittenNode) -> None:
        self.text, self.tag, self.at = reading.text, tag, tag.end
        self.typos: list[Typo] = []
        self.is_finished = False  # a > was found
        self.has_junk = False
        self.credible_end = self.at  # what follows may be text that a missing > has let in
        self._template = reading.template
        tag.attributes = []

    def read(self) -> None:
        text = self.text
        while True:
            gap, self.at = self.at, self._skip(_SPACE)
            if end := _TAG_END.match(text, self.at):
                self.at, self.is_finished = end.end(), True
                return
            if text[self.at : self.at + 1] in ("<", ""):
                return
            word = _WORD.match(text, self.at)
            if word and not _PUNCTUATION.fullmatch(word[0]):
                self._attribute(word, gap)
            else:
                self._stray(self.at, word.end() if word else self.at + 1)

    def _skip(self, pattern: re.Pattern[str]) -> int:
        found = pattern.match(self.text, self.at)
        return found.end() if found else self.at

    def _note(self, kind: TypoKind, start: int, end: int, meant: str) -> None:
        self.typos.append(Typo(kind, start, end, meant, self.tag, self.tag.attributes[-1]))

    def _stray(self, start: int, end: int) -> None:
        if self.text[start:end] == "/" and not self.text[self.credible_end : start].strip():
            self.credible_end = self.at = end
            if _NO_MORE_ATTRIBUTES.match(self.text, end) or self._template.codes_in(end, self._skip(_SPACE)):
                return  # it is what is left of a />, or code parts it from its >
        self.at, self.has_junk = end, True
        is_only_gap = self.text[start - 1] in "\"'" and self.text[end : end + 1].isalpha()
        self.typos.append(Typo(TypoKind.STRAY_CHARACTER, start, end, " " if is_only_gap else "", self.tag))

    def _attribute(self, word: re.Match[str], gap: int) -> None:
        earlier = self.tag.attributes[-1] if self.tag.attributes else None
        attribute = WrittenAttribute(word[0].lower(), *word.span())
        self.tag.attributes.append(attribute)
        follows_credible, self.at = gap == self.credible_end, word.end()
        # Another key is easily hit in place of the =, as in rel-"stylesheet".
        missing = _FORGOTTEN_EQUALS.match(self.text, self.at)
        wrong_key = bool(missing) and word[0][-1] in "-:_+~" and len(word[0]) > 1
        plausible = bool(_LIKE_A_NAME.fullmatch(word[0][: -1 if wrong_key else None]))
        self.has_junk |= not plausible
        if plausible and earlier and earlier.value is not None and earlier.end == gap == word.start():
            self._note(TypoKind.NO_SPACE, gap, gap, " ")
        if equals := _EQUALS.match(self.text, self.at):
            self.at = equals.end()
            if self.text.startswith(('="', "='"), self.at):
                self._stray(self.at, self.at + 1)
        elif missing and plausible and follows_credible:
            attribute.name = attribute.name[: len(attribute.name) - wrong_key]
            self._note(TypoKind.NO_EQUALS, self.at - wrong_key, missing.end(), "=")
            self.at = missing.end()
        else:
            if follows_credible and (attribute.name in BOOLEAN_ATTRIBUTES or attribute.name.startswith("data-")):
                self.credible_end = self.at
            return
        is_quoted = self.text[self.at : self.at + 1] in ('"', "'")
        attribute.quote, attribute.value_start = self.text[self.at] if is_quoted else "", self.at + is_quoted
        value_end = self._quoted(attribute) if is_quoted else self._unquoted(attribute)
        attribute.value, attribute.end = self.text[attribute.value_start : value_end], self.at
        if plausible and (follows_credible or (is_quoted and not self.has_junk)):
            self.credible_end = self.at

    def _unquoted(self, attribute: WrittenAttribute) -> int:
        """Returns where the value ends."""
        start = self.at
        if curly := _CURLY.match(self.text, start):
            self.at, attribute.value_start = curly.end(), start + 1
            self._note(TypoKind.CURLY_QUOTE, start, start + 1, '"')
            self._note(TypoKind.CURLY_QUOTE, self.at - 1, self.at, '"')
            return self.at - 1
        if escaped := _ESCAPED_QUOTES.match(self.text, start):  # as copied from a string of code
            self.at, attribute.value_start = escaped.end(), start + 2
            self._note(TypoKind.STRAY_CHARACTER, start, start + 1, "")
            self._note(TypoKind.STRAY_CHARACTER, self.at - 2, self.at - 1, "")
            return self.at - 2
        if unopened := _UNOPENED.match(self.text, start):
            self.at = unopened.end()
            self._note(TypoKind.UNOPENED_QUOTE, start, start, unopened[1])
            return self.at - 1
        self.at = self._skip(_UNQUOTED)
        if start == self.at or set(self.text[start : self.at]) & set("\"'=`"):
            self._note(TypoKind.NEEDS_QUOTES, start, start, '"')
        return self.at

    def _quoted(self, attribute: WrittenAttribute) -> int:
        text, start, quote = self.text, attribute.value_start, attribute.quote
        close = text.find(quote, start)
        value = text[start:close] if close >= 0 else text[start : start + 2000]
        self.at = close + 1
        ends_in_text = ">" in value and "<" not in value and text.startswith("<", self.at)
        over = close < 0 or ends_in_text or runs_over(self.tag.name, attribute.name, value)
        if not over and _CLEAN_SEQUEL.match(text, self.at):
            return close
        later = _LATER_QUOTE[quote].match(text, self.at)
        compares = later and not over and " > " in value and not set(value) & set("<\n") and value[-1] != "="
        length = None if compares else _meant_length(value, over, attribute.name not in TAKE_SEVERAL_WORDS)
        if length is not None:
            is_path = text.startswith("/>", start + length) and self.tag.name in HTML_ELEMENTS - VOID_ELEMENTS
            self.at = end = start + length + is_path
            is_other_quote = length and text[end - 1] in "\"'”’" and value.count(text[end - 1], 0, length) % 2
            at = end if is_other_quote else self._template.in_branch_of(start, end)
            self._note(TypoKind.UNCLOSED_QUOTE, at - bool(is_other_quote), at, quote)
            return end - bool(is_other_quote)
        if not later or later[0] == quote:
            return close
        if re.fullmatch(rf"{_NAME}={quote}[^{quote}]*{quote}", later[0].lstrip(f",; {quote}")):
            return close  # the next attribute, with no space before it
        if value[-1:].strip() and re.fullmatch(rf"\s+{_NAME}[+~]?{quote}[^{quote}]*{quote}", later[0]):
            return close  # the next attribute, with no =
        self.at = later.end()
        if not value and later[0].count(quote) == 1:
            self._note(TypoKind.QUOTE_IN_VALUE, close, close + 1, "")
        else:
            for at in (at for at in range(close, self.at - 1) if text[at] == quote):
                self._note(TypoKind.QUOTE_IN_VALUE, at - (text[at - 1] == "\\"), at + 1, _ESCAPED[quote])
        return self.at - 1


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
