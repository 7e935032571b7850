"""Reads a guess as students type one: an indented outline, a pasted tree, or markup."""

import re
from contextlib import suppress
from functools import partial
from html import unescape

from jsoup_nb.dom.element_names import KNOWN
from jsoup_nb.names import VOID_ELEMENTS
from jsoup_nb.strings import ascii_lower, excerpt
from jsoup_nb.teaching.exercises.lines import (
    END_TAG,
    NAME,
    OTHER_TAG,
    QUOTES,
    START_TAG,
    VALUE,
    AnswerLine,
    UnreadableError,
    attributes_in,
    code,
    is_quoted,
    named_kind,
    other_line,
    spelled_out,
)
from jsoup_nb.teaching.exercises.literal import read_markup

HOW_TO_WRITE = 'Write the tree: one node a line, as in `p` or `"Tea"`, with children indented.'

_IMPLIED = {"html", "head", "body", "tbody", "tr", "colgroup"}
_MARGIN = re.compile(r"(?:[\s\ufeff\u200b|+*•`\\\u2500-\u257f-])*+")  # indentation, bullets and branches
_REPR_SUFFIX = re.compile(
    r'(?<=[>"])(?: SVG| MathML)?(?: \(?(?:implied|moved|reopened|cloned)\)?)?$'
)  # in our reprs
_QUOTED = re.compile(r"""<!--.*?(?:-->|$)|["“”'‘’].*["“”'‘’]""")
_HEADING = re.compile(r"#document(?:-fragment)?|#fragment|document|(?:Document|Fragment)[,:] .*", re.IGNORECASE)
_BARE = re.compile(rf"({NAME})(\s.*|)", re.DOTALL)
_NAME_FIRST = re.compile(r"([A-Za-z][^\s<>/=:\"'“”‘’]*+)(?::\s*+|\s++(?:[-=]?>\s++)?)(\S.*)", re.DOTALL)
_LEADING_ATTRIBUTES = re.compile(rf"(?:[^\s=\"'“‘]++\s*+=\s*+(?:{VALUE}|\S++)\s*+)*+")
_ELEMENT_ANNOTATION = re.compile(
    r"^element:? (?=[<A-Za-z])|(?<=[\w>]) \((?:implied|empty|moved|reopened|cloned?)\)$"
)
_ATTRIBUTE_LINE = re.compile(r"([^\s=<\"'“‘][^\s=]*+)=\"(.*)\"", re.DOTALL)
_DUMP = re.compile(r'\s*+(?:#document\s++)?\| [<"]')
# A mistake in the markup can put nearly any character in a name, and a dump prints names as they are.
_DUMPED_ELEMENT = re.compile(r"<(?:svg |math )?([A-Za-z][^ />]*+)>")
_DUMPED_ATTRIBUTE = re.compile(r'((?:xlink |xml |xmlns )?[^ ][^ =]*+)="(.*)"', re.DOTALL)
_DUMPED_DOCTYPE = re.compile(r"<!DOCTYPE ([^ ]*)(?: .*)?>", re.DOTALL)
_PREFIXED = re.compile(r"(?:svg|math) ([^\s=]++)")


def read_guess(guess: str, source: str) -> list[AnswerLine]:
    """`source` is the exercise's markup, which tells a word of text from the name of an element."""
    guess = guess.replace("\r\n", "\n").replace("\r", "\n").removeprefix("\ufeff")
    outline, unquoted = _OutlineReader(guess, source), _QUOTED.sub("", guess).strip()
    is_one_line = "\n" not in guess.strip()
    opens_with_tag = guess.lstrip().startswith("<")
    if outline.is_dump or not (END_TAG.search(unquoted) or (is_one_line and START_TAG.search(unquoted, 1))):
        return outline.read()
    # An outline may have lines such as <li>Tea</li>, so both readings are tried.
    # If both fail, the likelier one's error is raised.
    readings = [partial(read_markup, guess), partial(outline.read)]
    likelier, other = readings if opens_with_tag or is_one_line else reversed(readings)
    try:
        return likelier()
    except UnreadableError:
        with suppress(UnreadableError):
            return other()
        raise


class _OutlineReader:
    def __init__(self, guess: str, source: str) -> None:
        self.rows = guess.split("\n")
        self.is_dump = bool(_DUMP.match(guess))
        self.source, self.has_several_rows = source, "\n" in guess.strip()
        # Tags separate the texts, but what looks like one may be text too.
        texts = [*re.split("<[A-Za-z/!][^<>]*+>", source), re.sub("<[^<>]*+>", "", source)]
        self.words = " \0 ".join(" ".join(text.split()) for text in ("", *texts, *map(unescape, texts), ""))
        self.lower_words = self.words.casefold()
        self.tags = _IMPLIED | {ascii_lower(name) for name in re.findall(f"</?({NAME})", source)}
        self.names = KNOWN | self.tags
        self.attribute_names = {name for tag in START_TAG.finditer(source) for name in attributes_in(tag[2])}
        self.lines: list[AnswerLine] = []
        self.word_or_name: AnswerLine | None = None  # a text, unless the next line is its child
        self.number = 0  # of the row being read, from 1
        self.above: list[tuple[int, AnswerLine | None]] = []  # the column of each level, and its latest node

    def read(self) -> list[AnswerLine]:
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
        return len(row) - len(content), _REPR_SUFFIX.sub("", content, count=1)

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
        if parent and parent is self.word_or_name:
            parent.kind, parent.data = "element", ascii_lower(parent.data)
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
        nodes = self.nodes(content, parent.data if parent else "")
        for node in nodes:
            node.is_literal |= self.is_dump
            node.depth += parent.depth + 1 if parent else 0
        self.lines += nodes
        above.append((column, nodes[0]))

    def nodes(self, content: str, parent: str) -> list[AnswerLine]:
        if content[0] in QUOTES:
            is_text_itself = not is_quoted(content) and self.is_in_the_text(content)
            return [AnswerLine(0, "text", content if is_text_itself else self.unquoted(content))]
        content = content if self.is_in_the_text(content) else _ELEMENT_ANNOTATION.sub("", content)
        if self.is_dump and (dumped := _DUMPED_ELEMENT.fullmatch(content) or _DUMPED_DOCTYPE.fullmatch(content)):
            return [AnswerLine(0, "doctype" if content[1] == "!" else "element", ascii_lower(dumped[1]))]
        if other := OTHER_TAG.fullmatch(content):
            return [other_line(0, other)]
        if content.startswith("<!--"):
            return read_markup(content, self.number)[1:]
        if re.match(r"<[^\s\d=]", content):
            return self.tagged(content)
        return self.untagged(content, parent)

    def untagged(self, content: str, parent: str) -> list[AnswerLine]:
        """With no brackets and no quotes, the markup's own names and words tell what is meant."""
        name = ascii_lower(content.removesuffix(":"))
        if name in self.names:
            is_word = name not in self.tags or name == parent or (content != name and f" {content} " in self.words)
            if not (is_word and self.is_in_the_text(content)):
                return [AnswerLine(0, "element", name)]
            self.word_or_name = AnswerLine(0, "text", content)
            return [self.word_or_name]
        first = _NAME_FIRST.fullmatch(content)
        name = ascii_lower(first[1]) if first else ""
        if self.is_in_the_text(content):
            return [AnswerLine(0, "text", content)]
        if name not in self.tags and (named := named_kind(content)):
            return [named]
        if first and name in self.names and not _PREFIXED.fullmatch(content):
            return self.element_with_rest(name, first[2])
        bare = _BARE.fullmatch(content.removesuffix(":"))
        if not bare or content in self.words or "&" in bare[1]:
            return [AnswerLine(0, "text", content)]
        if bare[2] and "=" not in bare[2] and ascii_lower(bare[1]) not in self.names:
            raise self.problem(
                f"{code(excerpt(bare[1]))} is not an element that we know. If this is text, put it in quotes. "
                + HOW_TO_WRITE
            )
        return [self.element(bare[1], bare[2])]

    def element_with_rest(self, name: str, rest: str) -> list[AnswerLine]:
        """After an element's name may come its attributes, and then its text."""
        leading = _LEADING_ATTRIBUTES.match(rest)
        assert leading is not None
        attributes, text = leading[0], rest[leading.end() :]
        if self.is_in_the_text(rest) and not attributes_in(rest).keys() <= self.attribute_names:
            attributes, text = "", rest
        element = AnswerLine(0, "element", name, attributes_in(attributes))
        if text[:1] in QUOTES:
            return [element, AnswerLine(1, "text", self.unquoted(text))]
        if other := OTHER_TAG.fullmatch(text):
            return [element, other_line(1, other)]
        if attributes_in(text).keys() <= self.attribute_names:
            return [self.element(name, f" {rest}")]
        if self.is_in_the_text(text):
            return [element, AnswerLine(1, "text", text)]
        if "=" in rest:
            return [self.element(name, f" {rest}")]
        if self.has_several_rows:  # one alone is more likely a sentence
            return [element, AnswerLine(1, "text", text)]
        raise self.problem(
            f"{code(excerpt(text))} is neither an attribute nor a text of this markup. {HOW_TO_WRITE}"
        )

    def is_in_the_text(self, content: str) -> bool:
        spellings = (content, spelled_out(content, self.source))
        return any(f" {' '.join(each.split()).casefold()} " in self.lower_words for each in spellings)

    def tagged(self, content: str) -> list[AnswerLine]:
        if END_TAG.fullmatch(content):
            raise self.problem("an outline has no end tags. The indentation shows where an element ends.")
        tag = START_TAG.match(content)
        if not tag:
            raise self.problem(f"{code(excerpt(content))} is not a whole tag. If it is text, put it in quotes.")
        element, rest = self.element(tag[1], tag[2].removesuffix("/")), content[tag.end() :].strip()
        if not rest:
            return [element]
        if is_quoted(rest):
            return [element, AnswerLine(1, "text", self.unquoted(rest))]
        if "<" in rest or element.data in VOID_ELEMENTS:
            return read_markup(content, self.number)[1:]
        return [element, AnswerLine(1, "text", rest)]

    def element(self, name: str, rest: str) -> AnswerLine:
        name = ascii_lower(name)
        if prefixed := _PREFIXED.fullmatch(name + rest):
            return AnswerLine(0, "element", ascii_lower(prefixed[1]))
        return AnswerLine(0, "element", name, attributes_in(rest))

    def unquoted(self, content: str) -> str:
        if not is_quoted(content):
            raise self.problem('this text does not end with a quote. Write each text on one line, as in `"Tea"`.')
        return content[1:-1]
