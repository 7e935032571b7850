"""Elements whose content is text, such as `<script>`: one typo there swallows or spills a whole stretch."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

from jsoup_nb.checking.written.nodes import WrittenNode
from jsoup_nb.checking.written.reading import Reading
from jsoup_nb.checking.written.typos import TypoKind
from jsoup_nb.dom.element_names import KNOWN
from jsoup_nb.strings import WHITESPACE

_MARKUP = r"(?P<markup></[a-zA-Z][-\w]*|<(?P<name>[a-zA-Z][-\w]*)(?=>|/>|\s+[-\w:]+[=>\s])|<!--(?=.*-->))"
_QUOTED = (
    r"""(?P<quoted>"(?:[^"\\\n]|\\[\s\S])*+(?:"|\\?\Z)|'(?:[^'\\\n]|\\[\s\S])*+(?:'|\\?\Z)|/\*[\s\S]*?(?:\*/|\Z)"""
)
# Just enough of each language to tell code from strings and comments.
_LANGUAGES = {
    "script": re.compile(
        rf"""{_QUOTED}|`(?:[^`\\]|\\[\s\S])*+(?:`|\Z)|//(?:(?!</?script\b).)*)
        |[(,=:!&|?][ ]?/(?![/*])(?:[^/\\\n\[]|\\.|\[(?:[^\]\\\n]|\\.){{0,99}}\]){{1,200}}+/|{_MARKUP}""",
        re.VERBOSE,
    ),
    "style": re.compile(rf"{_QUOTED}|url\([^)\n]{{0,5000}}\))|{_MARKUP}"),
}
_ANY_MARKUP = re.compile(_MARKUP)
_SCRIPT_MARKS = re.compile(r"<!--(?!-*>)|-->|</?script(?=[\t\n\f />])", re.IGNORECASE)
_CODE_TYPE = re.compile(r"script|json|module|importmap|css", re.IGNORECASE)
_BARE_TAG = re.compile(r"<(/?)([a-zA-Z]+[1-6]?)/?>")


class RawText:
    def __init__(self, reading: Reading) -> None:
        self._reading, self._text = reading, reading.text
        self._end_tags: dict[str, int] = {}  # the last found, as many unclosed elements may share one

    def read(self, tag: WrittenNode) -> tuple[int, WrittenNode | None]:
        """Where the content ends, and the end tag if the source has none there that can be read as usual."""
        text, end = self._text, self._end_tag_after(tag.name, tag.end)
        again = None
        for found in re.compile(rf"<{tag.name}(?=[\s/>])", re.IGNORECASE).finditer(text, tag.end, end):
            paths = self._reading.template.branch_at(found.start()).paths
            if paths & tag.paths:
                again = found
                break
            tag.twins_paths |= paths  # the same tag in a template's other branch
        if tag.self_closed:
            is_ended = end < len(text) and not again and not _ANY_MARKUP.search(text, tag.end, end)
            return (end if is_ended else tag.end), None
        in_head = tag.name == "title" and re.compile(r"</head>|<body", re.IGNORECASE).search(text, tag.end, end)
        if end == len(text) or again or in_head or text.find(f"</{tag.name}<", tag.end, end) >= 0:
            meant = self._first_markup(tag, end, again)
            if meant is not None or end == len(text):
                return self._unclosed(tag, end if meant is None else meant)
        if tag.name == "script" and text.find("<!--", tag.end, end) >= 0:
            if (real_end := self._end_of_escaped_script(tag.end)) == len(text):
                self._note_comment_in_script(tag)
                return end, None
            end = real_end
        return self._past_quoted_end_tags(tag, end), None

    def _end_tag_after(self, name: str, at: int) -> int:
        if self._end_tags.get(name, -1) < at:
            found = re.compile(rf"</{name}[\t\n\f />]", re.IGNORECASE).search(self._text, at)
            self._end_tags[name] = found.start() if found else len(self._text)
        return self._end_tags[name]

    def _end_of_escaped_script(self, at: int) -> int:
        """Between `<!--` and `-->`, the parser lets a script hold a whole `<script>` element."""
        escaped = nested = False
        for mark in _SCRIPT_MARKS.finditer(self._text, at):
            match mark[0].lower():
                case "<!--":
                    escaped = True
                case "-->":
                    escaped = nested = False
                case "<script":
                    nested = escaped
                case _ if nested:
                    nested = False
                case _:
                    return mark.start()
        return len(self._text)

    def _note_comment_in_script(self, tag: WrittenNode) -> None:
        start = self._text.find("<!--", tag.end)
        if not self._text[tag.end : start].strip():
            self._reading.note(TypoKind.COMMENT_IN_SCRIPT, start, start + 4, "//", tag)
        else:
            escaped = "\\u003C" if "json" in (tag.value("type") or "").lower() else "\\x3C"
            self._reading.note(TypoKind.COMMENT_IN_SCRIPT, start, start + 1, escaped, tag)

    def _language(self, tag: WrittenNode) -> re.Pattern[str] | None:
        written = tag.value("type")
        return _LANGUAGES.get(tag.name) if not written or _CODE_TYPE.search(written) else None

    def _first_markup(self, tag: WrittenNode, end: int, again: re.Match[str] | None) -> int | None:
        """Where markup begins that cannot be part of the element's content."""
        language = self._language(tag)
        if tag.name in _LANGUAGES and not language:  # a template, which is full of markup
            if again and self._text.find("<\\/script", again.end(), end) >= 0:
                return None
            return next(self._dedented(tag, end), again and again.start())
        for found in (language or _ANY_MARKUP).finditer(self._text, tag.end, end):
            name = (found["name"] or "").lower()
            if found["markup"] and (not name or name in KNOWN or "-" in name):
                before = self._text[max(tag.end, found.start() - 200) : found.start()].rstrip("\t ")
                if not (language and name) or not before or before[-1] in "\n;})>/":
                    return found.start()
        return None

    def _dedented(self, tag: WrittenNode, end: int) -> Iterator[int]:
        layout = self._reading.layout
        for found in _ANY_MARKUP.finditer(self._text, tag.end, end):
            if layout.begins_line(found.start()) and layout.indent(found.start()) <= layout.indent(tag.start):
                yield found.start()

    def _unclosed(self, tag: WrittenNode, meant: int) -> tuple[int, WrittenNode | None]:
        reading, text = self._reading, self._text
        if text[meant : meant + len(tag.name) + 2].lower() == f"</{tag.name}" and not _BARE_TAG.match(text, meant):
            return meant, None  # it only lacks its >
        near = _BARE_TAG.match(text, meant)
        if near and _is_meant_for(tag.name, near):
            start, end = near.span()
        else:
            start = end = tag.end + len(reading.source[tag.end : meant].rstrip(WHITESPACE))
        reading.note(TypoKind.UNCLOSED_RAW_TEXT, start, end, f"</{tag.name}>", tag)
        return end, reading.node("end", start, end, tag.name)

    def _past_quoted_end_tags(self, tag: WrittenNode, end: int) -> int:
        """An end tag in a string is a mistake only if another, which nothing else needs, comes later."""
        language, first_end = self._language(tag), end
        at = tag.end
        while language and (spare := self._reading.index.spare_end_tag(tag.name, end, within=24)):
            quoted = None
            for quoted in language.finditer(self._text, at, end + 1):  # noqa: B007 - the last one is wanted
                pass
            if not quoted or not quoted["quoted"] or quoted.end() <= end:
                break
            at, end = quoted.start(), spare
            if end - at > 100_000:
                break
        for found in re.compile(f"</{tag.name}", re.IGNORECASE).finditer(self._text, first_end, end):
            self._reading.note(TypoKind.END_TAG_IN_STRING, found.start() + 1, found.start() + 1, "\\", tag)
        return end


def _is_meant_for(name: str, near: re.Match[str]) -> bool:
    written = near[2].lower()
    if near[1]:
        ends_a_title = name == "title" and written != "head" and not near.string[near.start() - 1].isspace()
        is_other_code = {name, written} == _LANGUAGES.keys()
        return (
            ends_a_title
            or is_other_code
            or (written not in KNOWN and SequenceMatcher(None, written, name).ratio() > 0.6)
        )
    # A second start tag is a typo for the end tag if no content of its own follows.
    return written == name and bool(
        re.compile(r"\s*(?:<(?!!--\n|/" + name + r")|\Z)").match(near.string, near.end())
    )
