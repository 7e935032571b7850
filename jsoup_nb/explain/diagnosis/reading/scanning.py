"""The main loop: what each `<` was meant to begin."""

import re
from collections import Counter

from jsoup_nb.explain.diagnosis.mistakes import Change, Code, Label, insert
from jsoup_nb.explain.diagnosis.page import Page, Piece
from jsoup_nb.explain.diagnosis.reading import prose, tags
from jsoup_nb.explain.diagnosis.reading.attributes import runs_over
from jsoup_nb.explain.diagnosis.reading.census import Census
from jsoup_nb.explain.diagnosis.reading.comments import Comments
from jsoup_nb.explain.diagnosis.reading.invisibles import check_values
from jsoup_nb.explain.diagnosis.reading.raw_text import RawText
from jsoup_nb.explain.diagnosis.vocabulary import HTML_ONLY, RAW_TEXT
from jsoup_nb.names import HTML
from jsoup_nb.strings import WHITESPACE

_CLEAN_TAG = re.compile(
    r"""</([a-z][-\w:.]*+)[\t\n\f ]*+>
    | <([a-z][-\w:.]*+)
      ((?: [\t\n\f ]++ [-\w:.@#*()\[\]]++
           (?: [\t\n\f ]*+ = [\t\n\f ]*+ (?: "[^"]*+" | '[^']*+' | [^\t\n\f "'<>=`“”„‘’]++ ) )?+
      )*+) [\t\n\f ]*+ (/?)>""",
    re.VERBOSE | re.ASCII | re.IGNORECASE,
)
_VALUE = re.compile(r"""([^\s=]+)\s*=\s*(?:"([^"]*)"|'([^']*)')""")
_DOCTYPE = re.compile(r"<!doctype[^<>]*(>?)", re.IGNORECASE)
_MISSPELT_DOCTYPE = re.compile(r"<(?!!doctype)[!?]?\s*d[octype]{4,7}\s+html\b[^<>]*>", re.IGNORECASE)
_HTML_FONT = re.compile(r"(?:^|\s)(?:color|face|size)\b(?!-)", re.IGNORECASE)
_DOCTYPE_WITHIN = 2000


class Scanner:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.census = Census(page.text)
        self.open_names: Counter[str] = Counter()
        self._comments = Comments(page)
        self._raw_text = RawText(page, self.census)
        self._raw_names = RAW_TEXT | {"noscript"} if page.job.scripting else RAW_TEXT
        self._text_from = 0
        self._in_html_font = False
        context = page.job.context
        # Up to here we are in SVG or MathML. None: that has no end tag, and lasts until the first HTML tag.
        self._foreign_until: int | None = len(page.text) if context and context.namespace != HTML else 0

    def run(self) -> None:
        text, context = self.page.text, self.page.job.context
        at = len(text) if context and context.key in self._raw_names | {"plaintext"} else 0
        while (at := text.find("<", at)) >= 0:
            piece = self._piece_at(at)
            at = self._add(piece) if piece else at + 1
        self._add_text(len(text))
        prose.check_references(self.page)

    def _piece_at(self, at: int) -> Piece | None:
        page, text = self.page, self.page.text
        if at < _DOCTYPE_WITHIN and (misspelt := _MISSPELT_DOCTYPE.match(text, at)):
            return self._misspelt_doctype(misspelt)
        if clean := _CLEAN_TAG.match(text, at):
            end_name, name, attributes, slash = clean.groups()
            if end_name:
                return Piece("end", at, clean.end(), end_name.lower())
            if not attributes and not slash and prose.is_mention(text, self.census, clean, name.lower()):
                tags.report_bare_less_than(page, at)
                return None
            values = _VALUE.findall(attributes) if ">" in attributes else ()
            if not any(runs_over(name, attribute, double or single) for attribute, double, single in values):
                return Piece("start", at, clean.end(), name.lower(), attributes, slash == "/")
        if doctype := _DOCTYPE.match(text, at):
            return self._doctype(doctype)
        if text.startswith("<![CDATA[", at) and self._in_foreign(at):
            return Piece("text", at, len(text) if (end := text.find("]]>", at)) < 0 else end + 3)
        return self._comments.read(at) or tags.read_irregular(page, self.census, self.open_names, at)

    def _doctype(self, doctype: re.Match[str]) -> Piece:
        start, end = doctype.span()
        if not doctype[1]:
            end = start + len(doctype[0].rstrip(WHITESPACE))
            self.page.report(
                Code.UNFINISHED_TAG,
                Label(start, end, "this needs a > at its end"),
                "The doctype has no closing >.",
                "The next tag is read as part of the doctype, and the page is in quirks mode.",
                "Add the >.",
                [insert(end, ">")],
                reach=self.page.observed.token_end(start) or 0,
            )
        return Piece("doctype", start, end)

    def _misspelt_doctype(self, written: re.Match[str]) -> Piece:
        doctype = Piece("doctype", *written.span())
        self.page.report(
            Code.QUIRKS_MODE,
            doctype.label("this should be <!DOCTYPE html>"),
            "The doctype is misspelt.",
            "The parser does not take it for a doctype, so the page is in quirks mode.",
            "Write <!DOCTYPE html>.",
            [Change(doctype.start, doctype.end, "<!DOCTYPE html>")],
            reach=len(self.page.text),
        )
        return doctype

    def _add(self, piece: Piece) -> int:
        """Returns the offset from which to go on."""
        self._add_text(piece.start)
        self.page.pieces.append(piece)
        self._text_from = piece.end
        if piece.name:
            self._track_foreign(piece)
            self.open_names[piece.name] += 1 if piece.kind == "start" else -1
        if piece.kind == "start":
            if not piece.attributes.isascii():
                check_values(self.page, piece)
            if piece.name == "plaintext":
                return len(self.page.text)
            if piece.name in self._raw_names and not (
                piece.foreign and (piece.self_closed or piece.name == "title")
            ):
                end, end_tag = self._raw_text.read(piece)
                return self._add(end_tag) if end_tag else end
        return piece.end

    def _add_text(self, end: int) -> None:
        run = self.page.text[self._text_from : end]
        if words := run.strip(WHITESPACE):
            start = self._text_from + run.index(words[0])
            self.page.pieces.append(Piece("text", start, start + len(words)))

    def _in_foreign(self, at: int) -> bool:
        return self._foreign_until is None or at < self._foreign_until

    def _is_html_font(self, tag: Piece) -> bool:
        """SVG has a `<font>` too, but not with a color, face or size."""
        if tag.name == "font" and tag.kind == "start":
            self._in_html_font = bool(_HTML_FONT.search(tag.attributes))
        return tag.name == "font" and self._in_html_font

    def _track_foreign(self, tag: Piece) -> None:
        if self._in_foreign(tag.start):
            tag.foreign = tag.name not in HTML_ONLY and not self._is_html_font(tag)
            if self._foreign_until is None and not tag.foreign:
                self._foreign_until = 0
        elif tag.name in ("svg", "math"):
            tag.foreign = True
            if tag.kind == "start" and not tag.self_closed:
                self._foreign_until = self.census.spare_end_tag(tag.name, tag.start)
