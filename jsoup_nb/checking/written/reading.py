"""What the parts of the scanner share while they read."""

import re
from collections import Counter

from jsoup_nb.checking.templates.template import Template
from jsoup_nb.checking.written.layout import layout_of
from jsoup_nb.checking.written.nodes import WrittenNode
from jsoup_nb.checking.written.tag_index import TagIndex
from jsoup_nb.checking.written.typos import Typo, TypoKind
from jsoup_nb.checking.written.vocabulary import SHOWS_CODE
from jsoup_nb.positions import Source

_ESCAPED_BRACKET = re.compile(r"(&lt|&#0*60|&#x0*3c)|&gt|&#0*62|&#x0*3e", re.IGNORECASE)
_LOOK_BACK = 300


class Reading:
    def __init__(self, source: Source, template: Template) -> None:
        self.template, self.layout = template, layout_of(source)
        self.source, self.text = source.stream, template.masked
        self.index = TagIndex(self.text)
        self.nodes: list[WrittenNode] = []
        self.typos: list[Typo] = []
        self.irregular_tags: list[WrittenNode] = []
        self.open_names: Counter[str] = Counter()

    def node(self, kind: str, start: int, end: int, name: str = "") -> WrittenNode:
        return WrittenNode(kind, start, end, self.template.branch_at(start), name)  # type: ignore[arg-type]

    def note(self, kind: TypoKind, start: int, end: int, meant: str, node: WrittenNode | None = None) -> None:
        self.typos.append(Typo(kind, start, end, meant, node or self.node("text", start, end)))

    def take_for_end_tag(self, tag: WrittenNode) -> None:
        tag.kind, tag.self_closed = "end", False
        self.note(TypoKind.START_FOR_END_TAG, tag.start, tag.end, f"</{tag.name}>", tag)

    def tag_before(self, at: int) -> WrittenNode | None:
        """The tag that ends just there."""
        last = self.nodes[-1] if self.nodes else None
        return last if last and last.name and last.end == at else None

    def is_all_of_an_element(self, start: int, end: int) -> bool:
        """As the arrow is in `<a>></a>`."""
        tag = self.tag_before(start)
        following = self.text[end : end + 200].lstrip().lower()
        is_followed = self.template.codes_in(end, self.text.find("<", end, end + 200))
        return bool(tag and tag.kind == "start" and following.startswith(f"</{tag.name}") and not is_followed)

    @property
    def shows_code(self) -> bool:
        return any(self.open_names[name] > 0 for name in SHOWS_CODE)

    def is_in_escaped_tag(self, at: int) -> bool:
        """People who show markup often escape only its `<`."""
        brackets = _ESCAPED_BRACKET.findall(self.text, max(at - _LOOK_BACK, 0), at)
        return bool(brackets and brackets[-1])
