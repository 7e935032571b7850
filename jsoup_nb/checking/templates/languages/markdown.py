"""Markdown, where only some of the source is HTML. markdown-it-py says which."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import accumulate
from typing import TYPE_CHECKING

from jsoup_nb.checking.templates.language import Language
from jsoup_nb.checking.templates.languages.jinja import DELIMITERS
from jsoup_nb.checking.templates.outline import Outline
from jsoup_nb.checking.templates.statements import read_statements

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline

Span = tuple[int, int]

_QUOTE_MARKS = re.compile(r"^(?:[ \t]*(?:[-+*] |\d+[.)] )?>)+", re.MULTILINE)
# Escapes, where links lead, and any & or < that cannot begin a tag: Markdown escapes those that need it.
_PROSE = re.compile(
    r"""\\[\\<>&] | (?<=\]\()[^(){\n]{0,500}<[^()\n]{0,500} | (?<=\])\[[^\]{\n]{0,500}\] | &
    | <(?! !--[\s\S]{0,5000}?--> | /[a-zA-Z][-\w]*+(?![/.])
         | [a-zA-Z][-\w]*(?: \s*/?> | \s+[-\w:]+= | (?:\s+[-\w:]+){1,9}\s*/?> ) )""",
    re.VERBOSE,
)
_HUGO_CODE = re.compile(r"\{\{<\s*highlight\b[\s\S]*?(?:/highlight\s*>\}\}|\Z)|\{\{<.{0,500}?>\}\}")
_MARK = re.compile("[`<>]")


def _read(outline: Outline) -> None:
    """A site generator's `{% %}` and `{{ }}` are set aside too, except where code only shows them."""
    source = outline.source
    shown = list(source)
    spans = _merged(sorted(_not_html(source, outline.start)))
    for start, end in spans:
        shown[start:end] = " " * (end - start)
    read_statements(outline, *DELIMITERS, source="".join(shown))
    outline.add_prose(spans)


def _not_html(source: str, body: int) -> Iterator[Span]:
    yield from (found.span() for found in _HUGO_CODE.finditer(source))
    lines = list(accumulate((len(line) + 1 for line in source[body:].split("\n")), initial=body))
    blocks, inline = _parsers()
    covered = body
    for token in blocks.parse(source[body:]):
        if token.map is None or token.nesting:
            continue
        start, end = lines[token.map[0]], min(lines[token.map[1]] - 1, len(source))
        yield from _trimmed(source, covered, start)  # such as the definitions of links
        covered = end
        if token.type not in ("inline", "html_block"):
            yield from _trimmed(source, start, end)
            continue
        quote_marks = [found.span() for found in _QUOTE_MARKS.finditer(source, start, end)] if token.level else []
        yield from quote_marks
        if token.type == "inline":
            yield from (found.span() for found in _PROSE.finditer(source, start, end))
            yield from _code_spans(inline, token.content, source, start, end)
    yield from _trimmed(source, covered, len(source))


def _trimmed(source: str, start: int, end: int) -> Iterator[Span]:
    if text := source[start:end].strip():
        start = source.index(text[0], start)
        yield start, start + len(text)


def _parsers() -> tuple[MarkdownIt, MarkdownIt]:
    """For blocks, and for inline tokens. Those have no positions, so those that hide tags note theirs."""
    from markdown_it import MarkdownIt  # slow to load
    from markdown_it.rules_inline import autolink, backtick, image

    parser = MarkdownIt("commonmark")
    for name, rule in ("backticks", backtick), ("autolink", autolink), ("image", image):

        def recording(state: StateInline, silent: bool, rule=rule) -> bool:  # type: ignore[no-untyped-def]
            start, count = state.pos, len(state.tokens)
            matched: bool = rule(state, silent)
            if len(state.tokens) > count and state.src is state.env["content"]:
                state.env["spans"].append((start, state.pos))
            return matched

        parser.inline.ruler.at(name, recording)
    return MarkdownIt("commonmark").disable("inline"), parser


def _code_spans(parser: MarkdownIt, content: str, source: str, start: int, end: int) -> Iterator[Span]:
    """The content lacks the marks of lists and quotes, but has every ` < and ! of its lines, in order."""
    spans: list[Span] = []
    if _MARK.search(content):
        parser.inline.parse(content, parser, {"content": content, "spans": spans}, [])
    marks = re.compile("[`<!]")
    pairs = zip(marks.finditer(content), marks.finditer(source, start, end), strict=False)
    places = {inner.start(): outer.start() for inner, outer in pairs} if spans else {}
    for first, last in spans:
        yield places[first], places[last - 1] + 1 if content[first] == "`" else places[first] + last - first


def _merged(spans: list[Span]) -> list[Span]:
    merged: list[Span] = []
    for start, end in spans:
        if merged and start <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        elif end > start:
            merged.append((start, end))
    return merged


LANGUAGE = Language("markdown", "markdown", "md markdown mdown mkd", _read, is_prose=True)
