"""The main loop of the reading: what each `<` was meant to begin."""

import re
from sys import intern

from jsoup_nb.checking.written import tags
from jsoup_nb.checking.written.attributes import runs_over
from jsoup_nb.checking.written.comments import Comments
from jsoup_nb.checking.written.half_tags import read_half_tags
from jsoup_nb.checking.written.nodes import WrittenNode
from jsoup_nb.checking.written.raw_text import RawText
from jsoup_nb.checking.written.reading import Reading
from jsoup_nb.checking.written.typos import TypoKind
from jsoup_nb.checking.written.vocabulary import HTML_ONLY, RAW_TEXT
from jsoup_nb.names import HTML
from jsoup_nb.parser.engine import Job
from jsoup_nb.strings import WHITESPACE

_CLEAN_TAG = re.compile(
    r"""</([a-zA-Z][-\w:.]*+)[\t\n\f ]*+>
    | <([a-zA-Z][-\w:.]*+)
      ((?: [\t\n\f ]++ [-\w:.@#*()\[\]]++
           (?: [\t\n\f ]*+ = [\t\n\f ]*+ (?: "[^"]*+" | '[^']*+' | [^\t\n\f "'<>=`“”„‘’]++ ) )?+
      )*+) [\t\n\f ]*+ (/?)>""",
    re.VERBOSE | re.ASCII,
)
_WORDS_THEN_CLEAN_TAG = re.compile(rf"[\t\n\f ]*+ ([^<>]*+) ({_CLEAN_TAG.pattern})", _CLEAN_TAG.flags)
_DOCTYPE = re.compile(r"<!doctype[^<>]*(>?)", re.IGNORECASE)
_MISSPELT_DOCTYPE = re.compile(r"<(?!!doctype)[!?]?\s*d[octype]{4,7}\s+html\b[^<>]*>", re.IGNORECASE)
_DOCTYPE_WITHIN = 2000


class Scanner:
    """Fills a reading's list of nodes."""

    def __init__(self, reading: Reading, job: Job) -> None:
        self._reading, self._text, self._context = reading, reading.text, job.context
        self._comments, self._raw_text = Comments(reading), RawText(reading)
        self._raw_names = RAW_TEXT | {"noscript"} if job.scripting else RAW_TEXT
        self._special_names = self._raw_names | {"plaintext", "svg", "math"}
        self._branch_at = reading.template.branch_at
        self._codes = reading.template.codes[::-1]  # those not yet passed
        self._text_from = 0
        self._in_html_font = False
        # Up to here we are in SVG or MathML. None: that has no end tag, and lasts until the first HTML tag.
        self._foreign_until: int | None = len(self._text) if job.context and job.context.namespace != HTML else 0

    def run(self) -> None:
        text, reading = self._text, self._reading
        at = 0
        if self._context and self._context.key in self._raw_names | {"plaintext"}:
            at = self._add_text(len(text))
        while True:
            if at == self._text_from >= _DOCTYPE_WITHIN and not self._codes and not self._in_foreign(at):
                at = self._text_from = self._add_plain_run(at)
            found = text.find("<", at)
            if text.find(">", at, len(text) if found < 0 else found) >= 0:
                for half in read_half_tags(reading, self._text_from, at, len(text) if found < 0 else found):
                    self._add(half)
            if found < 0:
                break
            node = self._node_at(found)
            at = self._add(node) if node else found + 1
        self._add_text(len(text))

    def _add_plain_run(self, at: int) -> int:
        """A shortcut for most of a page: text with no bracket in it, and clean tags that change no state."""
        reading, text, branch = self._reading, self._text, self._branch_at(at)
        add, open_names, special = reading.nodes.append, reading.open_names, self._special_names
        while found := _WORDS_THEN_CLEAN_TAG.match(text, at):
            words, _, end_name, name, attributes, slash = found.groups()
            start, end = found.span(2)
            name = intern((name or end_name).lower())
            if name in special:
                break
            if end_name:
                tag = WrittenNode("end", start, end, branch, name)
            else:
                tag = WrittenNode("start", start, end, branch, name, attributes, slash == "/")
                if ">" in attributes or (not attributes and tags.is_only_mentioned(reading, tag)):
                    break
            if words:
                first = start - len(words)
                add(WrittenNode("text", first, first + len(words.rstrip(WHITESPACE)), branch))
            add(tag)
            open_names[name] += -1 if end_name else not slash
            at = end
        return at

    def _node_at(self, at: int) -> WrittenNode | None:
        reading, text = self._reading, self._text
        if at < _DOCTYPE_WITHIN and (misspelt := _MISSPELT_DOCTYPE.match(text, at)):
            doctype = reading.node("doctype", *misspelt.span())
            reading.note(TypoKind.MISSPELT_DOCTYPE, *misspelt.span(), "<!DOCTYPE html>", doctype)
            return doctype
        if clean := _CLEAN_TAG.match(text, at):
            end_name, name, attributes, slash = clean.groups()
            if end_name:
                return WrittenNode("end", at, clean.end(), self._branch_at(at), end_name.lower())
            tag = WrittenNode("start", at, clean.end(), self._branch_at(at), name.lower(), attributes, slash == "/")
            if not attributes and not slash and tags.is_only_mentioned(reading, tag):
                reading.note(TypoKind.BARE_LESS_THAN, at, at + 1, "&lt;")
                return None
            if ">" not in attributes or not any(
                runs_over(name, each.name, each.value or "") for each in tag.attributes
            ):
                return tag
        if found := _DOCTYPE.match(text, at):
            doctype = reading.node(
                "doctype", at, found.end() if found[1] else at + len(found[0].rstrip(WHITESPACE))
            )
            if not found[1]:
                reading.note(TypoKind.NO_CLOSING_BRACKET, doctype.end, doctype.end, ">", doctype)
            return doctype
        if text.startswith("<![CDATA[", at) and self._in_foreign(at):
            return reading.node("text", at, len(text) if (end := text.find("]]>", at)) < 0 else end + 3)
        return self._comments.read(at) or tags.read_irregular(reading, at)

    def _add(self, node: WrittenNode) -> int:
        """Returns the offset from which to go on."""
        if node.start > self._text_from:
            self._add_text(node.start)
        self._reading.nodes.append(node)
        self._text_from = node.end
        if not node.name:
            return node.end
        self._track_foreign(node)
        self._reading.open_names[node.name] += -1 if node.kind == "end" else not node.self_closed
        if node.kind == "start" and node.name == "plaintext":
            return self._add_text(len(self._text))
        holds_markup = node.foreign and (node.self_closed or node.name == "title")
        if node.kind == "start" and node.name in self._raw_names and not holds_markup:
            end, end_tag = self._raw_text.read(node)
            return self._add(end_tag) if end_tag else self._add_text(end)
        return node.end

    def _add_text(self, end: int) -> int:
        """A template's code parts the text, so that each node is in one branch."""
        while self._codes and self._codes[-1].start < end:
            code = self._codes.pop()
            if code.start >= self._text_from:
                self._add_words(code.start)
                self._text_from = code.end
                if code.prints or code.unpaired or code.includes:
                    self._reading.nodes.append(node := self._reading.node("code", code.start, code.end))
                    node.hides_tags_until = len(self._text) if code.unpaired else 0
        self._add_words(end)
        return end

    def _add_words(self, end: int) -> None:
        run = self._text[self._text_from : end]
        if words := run.strip(WHITESPACE):
            start = self._text_from + run.index(words[0])
            self._reading.nodes.append(WrittenNode("text", start, start + len(words), self._branch_at(start)))
        self._text_from = max(end, self._text_from)

    def _in_foreign(self, at: int) -> bool:
        return self._foreign_until is None or at < self._foreign_until

    def _is_html_font(self, tag: WrittenNode) -> bool:
        """SVG has a `<font>` too, but not with a color, face or size."""
        if tag.name == "font" and tag.kind == "start":
            self._in_html_font = any(each.name in ("color", "face", "size") for each in tag.attributes)
        return tag.name == "font" and self._in_html_font

    def _track_foreign(self, tag: WrittenNode) -> None:
        if self._in_foreign(tag.start):
            tag.foreign = tag.name not in HTML_ONLY and not self._is_html_font(tag)
            if self._foreign_until is None and not tag.foreign:
                self._foreign_until = 0
        elif tag.name in ("svg", "math"):
            tag.foreign = True
            if tag.kind == "start" and not tag.self_closed:
                self._foreign_until = self._reading.index.spare_end_tag(tag.name, tag.start)
