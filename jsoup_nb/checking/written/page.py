"""A page as its author wrote it, and the questions that rules ask of it."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from copy import copy
from dataclasses import replace
from functools import cached_property
from itertools import groupby

from jsoup_nb.checking.templates.paths import Test
from jsoup_nb.checking.templates.template import Template
from jsoup_nb.checking.written.conventions import Conventions
from jsoup_nb.checking.written.edges import Edges
from jsoup_nb.checking.written.nesting import Nesting
from jsoup_nb.checking.written.nodes import WrittenNode
from jsoup_nb.checking.written.pairing import pair_tags
from jsoup_nb.checking.written.reading import Reading
from jsoup_nb.checking.written.references import Reference, odd_references
from jsoup_nb.checking.written.rereading import remove_paragraphs_around_tags, reread_repeated_tags
from jsoup_nb.checking.written.scanning import Scanner
from jsoup_nb.checking.written.typos import Typo, TypoKind
from jsoup_nb.checking.written.vocabulary import ODD_SPACES, ZERO_WIDTH
from jsoup_nb.dom.element_names import SKELETON
from jsoup_nb.explain.facts.record import ParseRecord
from jsoup_nb.parser.engine import Job
from jsoup_nb.parser.tag_parts import WrittenAttribute
from jsoup_nb.parser.tree.categories import TABLE_FRAME, TABLE_PARTS
from jsoup_nb.parser.tree.fragments import Context
from jsoup_nb.positions import Source

Names = frozenset[str]

_ONLY_INVISIBLE = re.compile(f"[\t\n\f \0-\x1f\x7f-\x9f{ODD_SPACES}{ZERO_WIDTH}]+")


class WrittenPage:
    """`source` is the stream as it is, and `text` the same with a template's code masked."""

    def __init__(self, parse: ParseRecord, template: Template, is_html: bool = True, is_file: bool = False) -> None:
        """Other input than HTML has no tags to read."""
        self.parse, self.job, self.template = parse, parse.job, template
        reading = Reading(self.job.source, template)
        self.source, self.text, self.layout, self.nodes = (
            reading.source,
            reading.text,
            reading.layout,
            reading.nodes,
        )
        if is_html:
            Scanner(reading, self.job).run()
        remove_paragraphs_around_tags(reading)
        reread_repeated_tags(reading)
        conventions = Conventions(self.nodes, self.layout, self.text)
        self.pairing = pair_tags(reading, conventions, Edges(reading, is_file))
        self.root = Nesting(reading, conventions, self.job.context).build()
        # A file of plain HTML whose tags go on in another is a part of some template.
        self.is_template = template.is_template or self.pairing.goes_on
        self.irregular_tags = [tag for tag in reading.irregular_tags if tag.name]
        self._typos = [
            typo for typo in reading.typos if typo.node.kind != "text" or typo.kind is TypoKind.BARE_LESS_THAN
        ]
        self._nearest: dict[tuple[Names, Names], dict[WrittenNode, WrittenNode | None]] = {}

    # The real parse

    @cached_property
    def record(self) -> ParseRecord:
        """What the parser does with the page. For a template, that is with all its branches in a row."""
        if not self.is_template:
            return self.parse
        text = list(self.text)
        for node in self.nodes:
            if node.kind == "code":
                text[node.start : node.end] = " " * (node.end - node.start)
        return ParseRecord(self.job_for("".join(text), as_part=True))

    def on_path(self, outcomes: Mapping[Test, bool]) -> "WrittenPage":
        """The same page, with the record of what the parser does when the tests come out so."""
        page = copy(self)
        page.record = ParseRecord(self.job_for(self.template.text_on(outcomes), as_part=True))
        return page

    def job_for(self, text: str, *, as_part: bool = False) -> Job:
        """The same parse of other text. With `as_part`, rows and cells need no table around them."""
        context = Context("template") if as_part and self.first_table_part else self.job.context
        # The few tags that a fix adds must not push the page past a limit.
        limits = replace(self.job.limits, depth=self.job.limits.depth * 3 + 9, nodes=self.job.limits.nodes * 3 + 9)
        return replace(self.job, source=Source(text), context=context, limits=limits)

    @cached_property
    def as_utf_8(self) -> str | None:
        """The stream that the page's bytes give as UTF-8, if they are that."""
        data = self.job.source.data
        try:
            return self.source if data is None else Source(data.decode("utf-8-sig")).stream
        except UnicodeDecodeError:
            return None

    @cached_property
    def is_misdecoded(self) -> bool:
        return self.as_utf_8 not in (None, self.source)

    # Finding nodes

    @cached_property
    def _by_name(self) -> dict[str, list[WrittenNode]]:
        found: dict[str, list[WrittenNode]] = defaultdict(list)
        for node in self.nodes:
            if node.kind != "end":
                found[node.name or f"#{node.kind}"].append(node)
        return found

    def elements(self, *names: str) -> list[WrittenNode]:
        """The start tags of those names, in source order."""
        found = [node for name in names for node in self._by_name.get(name, ())]
        return sorted(found, key=lambda node: node.start) if len(names) > 1 else found

    def of_kind(self, kind: str) -> list[WrittenNode]:
        """The texts, the comments or the doctypes."""
        return self._by_name.get(f"#{kind}", [])

    @property
    def names(self) -> list[str]:
        return [name for name in self._by_name if name[0] != "#"]

    @cached_property
    def with_attributes(self) -> list[WrittenNode]:
        return [node for node in self.nodes if node.attribute_text and node.kind == "start"]

    @cached_property
    def references(self) -> list[Reference]:
        """Those that are not well formed. One that code goes on with may be."""
        found = odd_references(self.text, self.node_at)
        return [each for each in found if not self.has_code(each.start, each.end + 1)]

    @cached_property
    def unpaired(self) -> list[WrittenNode]:
        """The tags that could have a partner, and have none here nor, it seems, in another file."""
        return [
            node
            for node in self.nodes
            if node.partner is None
            and (node.wants_partner or node.kind == "end")
            and node.paths
            and not node.may_pair_unseen
        ]

    @cached_property
    def skeleton(self) -> list[WrittenNode]:
        """The doctypes, and the start and end tags of html, head and body."""
        return [node for node in self.nodes if node.name in SKELETON or node.kind == "doctype"]

    @cached_property
    def first_table_part(self) -> WrittenNode | None:
        """The row or cell that a snippet begins with, if it does."""
        first = next((node for node in self.nodes if node.kind in ("start", "text")), None)
        is_snippet = not self.skeleton and self.job.context is None
        return first if first and first.name in TABLE_PARTS and is_snippet else None

    def node_at(self, offset: int) -> WrittenNode | None:
        found = bisect_right(self.nodes, offset, key=lambda node: node.start)
        return self.nodes[found - 1] if found and offset <= self.nodes[found - 1].end else None

    def node_after(self, offset: int) -> WrittenNode | None:
        at = bisect_left(self.nodes, offset, key=lambda node: node.start)
        return self.nodes[at] if at < len(self.nodes) else None

    def nodes_in(self, element: WrittenNode) -> list[WrittenNode]:
        return self.nodes_between(element.end, element.stop)

    def nodes_between(self, start: int, end: int, most: int | None = None) -> list[WrittenNode]:
        first, last = (bisect_left(self.nodes, at, key=lambda node: node.start) for at in (start, end))
        return self.nodes[first : last if most is None else min(last, first + most)]

    def ancestors(self, node: WrittenNode, most: int = 50) -> list[WrittenNode]:
        """The nearest first."""
        found: list[WrittenNode] = []
        while node.parent and node.parent is not self.root and len(found) < most:
            found.append(node := node.parent)
        return found

    def siblings_before(self, node: WrittenNode, most: int = 200) -> list[WrittenNode]:
        """The nearest first."""
        siblings = (node.parent or self.root).children
        at = bisect_left(siblings, node.start, key=lambda each: each.start)
        return siblings[max(at - most, 0) : at][::-1]

    def near(self, node: WrittenNode, count: int) -> list[WrittenNode]:
        """That many of the nodes after it; for a negative count, those before it, the nearest first."""
        at = bisect_right(self.nodes, node.start, key=lambda each: each.start)
        return self.nodes[at : at + count] if count > 0 else self.nodes[max(at - 1 + count, 0) : at - 1][::-1]

    def typos(self, *kinds: TypoKind) -> list[Typo]:
        return [typo for typo in self._typos if typo.kind in kinds]

    def typos_by_node(self, kind: TypoKind) -> Iterator[list[Typo]]:
        return (list(typos) for _, typos in groupby(self.typos(kind), lambda typo: typo.node))

    # Their places

    def nearest(self, node: WrittenNode, names: Names, walls: Names) -> WrittenNode | None:
        """The innermost HTML element of those names that the node is known to be in, with no wall between them."""
        known, path, found = self._nearest.setdefault((names, walls), {}), [], None
        inner = node
        while inner.is_placed and (outer := inner.parent) and outer.parent:
            if outer in known or (outer.name in names and not outer.foreign) or outer.name in walls:
                found = known.get(outer, None if outer.name in walls else outer)
                break
            path.append(inner := outer)
        known.update(dict.fromkeys(path, found))
        return found if found and self.can_both_appear(found, node) else None

    def can_both_appear(self, one: WrittenNode, other: WrittenNode) -> bool:
        """They cannot if they are in two branches of a template that exclude each other."""
        return bool(one.paths & other.paths)

    def comes_with(self, one: WrittenNode | WrittenAttribute, other: WrittenNode | WrittenAttribute) -> bool:
        """Is one of them shown whenever the other is? Two separate conditions may well exclude each other."""
        first, second = (self.template.branch_at(each.start).paths for each in (one, other))
        return bool(first & second) and first & second in (first, second)

    def frame_of(self, element: WrittenNode) -> WrittenNode | None:
        """The table, section or row whose children this holds: itself, or one that it wrongly wraps them in."""
        for _ in range(4):
            if element.name in TABLE_FRAME or element.name == "colgroup":
                return None if element.foreign else element
            if (
                element.name in TABLE_PARTS
                or element.name == "template"
                or not element.parent
                or not element.is_placed
            ):
                break
            if not self._wraps_table_parts(element):
                break
            element = element.parent
        return None

    def _wraps_table_parts(self, element: WrittenNode) -> bool:
        return any(child.kind == "start" and child.name in TABLE_PARTS for child in element.children[:50])

    def is_invisible(self, node: WrittenNode) -> bool:
        return node.kind == "text" and bool(_ONLY_INVISIBLE.fullmatch(self.text, node.start, node.end))

    def has_code(self, start: int, end: int) -> bool:
        return bool(self.template.codes_in(start, end))

    def where(self, offset: int) -> str:
        return self.job.source.where(offset)

    def written_name(self, tag: WrittenNode) -> str:
        """In the author's own case."""
        at = tag.start + 1 + (tag.kind == "end")
        written = self.text[at : at + len(tag.name)]
        return written if written.lower() == tag.name else tag.name


def runs(
    children: Iterable[WrittenNode], belongs: Callable[[WrittenNode], bool], *, in_one_branch: bool = True
) -> Iterator[list[WrittenNode]]:
    """Each stretch of neighbours that pass the test, and are known to be where they seem."""

    def key(child: WrittenNode) -> object:
        return child.kind != "code" and child.is_placed and belongs(child) and (not in_one_branch or child.branch)

    content = (child for child in children if child.kind not in ("comment", "remains"))
    return (list(run) for passes, run in groupby(content, key) if passes)
