"""Reads a guess as students type one: an indented outline, a pasted tree, or markup."""

import re
from contextlib import suppress
from functools import partial

from jsoup_nb.explain.exercises.lines import (
    END_TAG,
    NAME,
    OTHER_TAG,
    START_TAG,
    Line,
    UnreadableError,
    attributes_in,
    code,
    other_line,
)
from jsoup_nb.explain.exercises.literal import read_markup
from jsoup_nb.explain.written.vocabulary import KNOWN
from jsoup_nb.names import VOID_ELEMENTS
from jsoup_nb.strings import ascii_lower, excerpt

_QUOTES = {'"': '"”“', "“": '”“"', "”": '”"', "„": '“”"', "'": "'’", "‘": "’‘'", "’": "’'"}
_MARGIN = re.compile(r"(?:[\s\ufeff\u200b|+*•`\\\u2500-\u257f-])*+")  # indentation, bullets and branches
_REMARK = re.compile(r'(?<=[>"])(?: SVG| MathML)?(?: \(?(?:implied|moved|reopened|cloned)\)?)?$')  # in our reprs
_QUOTED = re.compile(r"""<!--.*?(?:-->|$)|["“”'‘’].*["“”'‘’]""")
_HEADING = re.compile(r"#document(?:-fragment)?|#fragment|document|(?:Document|Fragment)[,:] .*", re.IGNORECASE)
_BARE = re.compile(rf"({NAME})(\s.*|)", re.DOTALL)
_WITH_TEXT = re.compile(rf"({NAME})\s++([\"'“‘].*)", re.DOTALL)
_ATTRIBUTE_LINE = re.compile(r"([^\s=<\"'“‘][^\s=]*+)=\"(.*)\"", re.DOTALL)
_DUMP = re.compile(r'\s*+(?:#document\s++)?\| [<"]')
# A slip in the markup can put nearly any character in a name, and a dump prints names as they are.
_DUMPED_ELEMENT = re.compile(r"<(?:svg |math )?([A-Za-z][^ />]*+)>")
_DUMPED_ATTRIBUTE = re.compile(r'((?:xlink |xml |xmlns )?[^ ][^ =]*+)="(.*)"', re.DOTALL)
_DUMPED_DOCTYPE = re.compile(r"<!DOCTYPE ([^ ]*)(?: .*)?>", re.DOTALL)
_PREFIXED = re.compile(r"(?:svg|math) ([^\s=]++)")


def read_guess(guess: str, source: str) -> list[Line]:
    """`source` is the exercise's markup, which tells a word of text from the name of an element."""
    guess = guess.replace("\r\n", "\n").replace("\r", "\n").removeprefix("\ufeff")
    outline, unquoted = _Outline(guess, source), _QUOTED.sub("", guess).strip()
    is_one_line = "\n" not in guess.strip()
    opens_with_tag = guess.lstrip().startswith("<")
    if outline.is_dump or not (END_TAG.search(unquoted) or (is_one_line and START_TAG.search(unquoted, 1))):
        return outline.read()
    # An outline may have lines such as <li>Tea</li>, so both readings are tried. The likelier one complains.
    readings = [partial(read_markup, guess), partial(outline.read)]
    likelier, other = readings if opens_with_tag or is_one_line else reversed(readings)
    try:
        return likelier()
    except UnreadableError:
        with suppress(UnreadableError):
            return other()
        raise


class _Outline:
    def __init__(self, guess: str, source: str) -> None:
        self.rows = guess.split("\n")
        self.is_dump = bool(_DUMP.match(guess))
        self.words = f" {' '.join(re.sub('<[^<>]*+>', ' ', source).split())} "
        self.names = KNOWN | {ascii_lower(name) for name in re.findall(f"</?({NAME})", source)}
        self.lines: list[Line] = []
        self.number = 0  # of the row being read, from 1
        self.above: list[tuple[int, Line | None]] = []  # the column of each level, and its latest node

    def read(self) -> list[Line]:
        while self.number < len(self.rows):
            column, content = self.next_in_a_dump() if self.is_dump else self.next_typed()
            if content and (self.lines or not _HEADING.fullmatch(content)):
                self.add(column, content)
        return self.lines

    def problem(self, problem: str) -> UnreadableError:
        return UnreadableError(self.number, problem)

    def next_typed(self) -> tuple[int, str]:
        """The column and the content of the next row."""
        row = self.rows[self.number].expandtabs(4).rstrip()
        self.number += 1
        content = _MARGIN.sub("", row, count=1)
        return len(row) - len(content), _REMARK.sub("", content, count=1)

    def next_in_a_dump(self) -> tuple[int, str]:
        """There a text, a comment or a value goes on in the rows that have no bar."""
        row = self.rows[self.number]
        parts = [row.lstrip().removeprefix("|").lstrip(" ")]
        self.number += 1
        while self.number < len(self.rows) and not self.rows[self.number].lstrip().startswith("| "):
            parts.append(self.rows[self.number])
            self.number += 1
        return len(row) - len(parts[0]), "\n".join(parts).rstrip()

    def add(self, column: int, content: str) -> None:
        above, deeper = self.above, None
        while above and above[-1][0] >= column:
            deeper = above.pop()[0]
        if deeper is not None and deeper != column:
            raise self.problem("its indentation lines up with no line above it, so its parent is unclear.")
        parent = above[-1][1] if above else None
        if above and (parent is None or parent.kind != "element"):
            raise self.problem(
                "it is indented under a line that is not an element, and only elements have children."
            )
        attribute = (_DUMPED_ATTRIBUTE if self.is_dump else _ATTRIBUTE_LINE).fullmatch(content)
        if parent and attribute and (content[0] != '"' or content.endswith('=""')):
            name, value = attribute.groups()
            in_a_dump = {ascii_lower(name).replace("xmlns xmlns", "xmlns").replace(" ", ":"): value}
            parent.attributes |= in_a_dump if self.is_dump else attributes_in(content)
            above.append((column, None))
            return
        if parent and parent.data == "template" and content in ("content", "#content"):
            above.append((column, parent))
            return
        nodes = self.nodes(content)
        for node in nodes:
            node.depth += parent.depth + 1 if parent else 0
        self.lines += nodes
        above.append((column, nodes[0]))

    def nodes(self, content: str) -> list[Line]:
        if content[0] in _QUOTES:
            return [Line(0, "text", self.unquoted(content))]
        if self.is_dump and (dumped := _DUMPED_ELEMENT.fullmatch(content) or _DUMPED_DOCTYPE.fullmatch(content)):
            return [Line(0, "doctype" if content[1] == "!" else "element", ascii_lower(dumped[1]))]
        if other := OTHER_TAG.fullmatch(content):
            return [other_line(0, other)]
        if content.startswith("<!--"):
            return read_markup(content, self.number)[1:]
        if content.startswith("<"):
            return self.tagged(content)
        if (both := _WITH_TEXT.fullmatch(content)) and ascii_lower(both[1]) in self.names:
            return [Line(0, "element", ascii_lower(both[1])), Line(1, "text", self.unquoted(both[2]))]
        bare = _BARE.fullmatch(content.removesuffix(":"))
        is_in_the_text = f" {content} " in self.words
        if bare and ascii_lower(bare[1]) in self.names and not (is_in_the_text and content not in self.names):
            return [self.element(bare[1], bare[2])]
        if content in self.words or not bare:
            return [Line(0, "text", content)]
        if bare[2] and "=" not in bare[2]:
            raise self.problem(
                f"{code(excerpt(bare[1]))} is not an element that we know. If this is text, put it in quotes."
            )
        return [self.element(bare[1], bare[2])]

    def tagged(self, content: str) -> list[Line]:
        if END_TAG.fullmatch(content):
            raise self.problem("an outline has no end tags. The indentation shows where an element ends.")
        tag = START_TAG.match(content)
        if not tag:
            raise self.problem(f"{code(excerpt(content))} is not a whole tag. If it is text, put it in quotes.")
        element, rest = self.element(tag[1], tag[2].removesuffix("/")), content[tag.end() :].strip()
        if not rest:
            return [element]
        if rest[0] in _QUOTES and rest[-1] in _QUOTES[rest[0]]:
            return [element, Line(1, "text", self.unquoted(rest))]
        if "<" in rest or element.data in VOID_ELEMENTS:
            return read_markup(content, self.number)[1:]
        return [element, Line(1, "text", rest)]

    def element(self, name: str, rest: str) -> Line:
        name = ascii_lower(name)
        if prefixed := _PREFIXED.fullmatch(name + rest):
            return Line(0, "element", ascii_lower(prefixed[1]))
        return Line(0, "element", name, attributes_in(rest))

    def unquoted(self, content: str) -> str:
        if len(content) < 2 or content[-1] not in _QUOTES[content[0]]:
            raise self.problem('this text does not end with a quote. Write each text on one line, as in `"Tea"`.')
        return content[1:-1]
