"""How this page's author lays elements out and what they put in them, as evidence of where one was meant to end."""

import re
from collections import Counter
from functools import cached_property

from jsoup_nb.checking.written.layout import Layout
from jsoup_nb.checking.written.nodes import WrittenNode
from jsoup_nb.parser.tree.categories import HEADINGS

Look = tuple[str, str]

_CLASS = re.compile(r"""\bclass=["']?([-\w]+)""")
_WORD_END = re.compile(r"(?<=\w)(?![-\w'’]|[.:/]\w)")
_SENTENCE_END = re.compile(r"(?<=[a-z]{2})[.!?]\s+[A-Z]")
_FEWEST_EXAMPLES = 4
_LONGEST_TERM = 80


def look_of(tag: WrittenNode) -> Look:
    """Elements look alike if they have the same name and the same first class."""
    found = _CLASS.search(tag.attribute_text)
    return tag.name, found[1] if found else ""


class Conventions:
    def __init__(self, nodes: list[WrittenNode], layout: Layout, text: str) -> None:
        self._nodes, self._layout, self._text = nodes, layout, text
        self._usual_sizes: dict[WrittenNode, int] = {}
        self._next_peers: dict[WrittenNode, WrittenNode] = {}

    def learn(self) -> None:
        """From the tags as their names alone have paired them."""
        self._usual_sizes, self._next_peers = self._find_usual_sizes(), self._find_next_peers()

    def doubts(self, start: WrittenNode, end: WrittenNode, neighbours: list[WrittenNode]) -> bool:
        """Might either belong with another tag? It might with an unpaired neighbour at the same depth."""
        indent = self._layout.indent
        return self.misfit(start, end) > 0.1 or any(
            tag.name == start.name
            and (tag.kind == "start") == (tag.start < start.start)
            and indent(tag.start) == indent(start.start)
            for tag in neighbours
        )

    def misfit_as_end_tag(self, tag: WrittenNode) -> float:
        """For a start tag that may lack its slash. One that leads into text or deeper lines is what it seems."""
        text, layout = self._text, self._layout
        leads_text = text[tag.end : tag.end + 1].isalnum() and not text[tag.start - 1].isalnum()
        leads_text |= (
            layout.begins_line(tag.start) and not layout.ends_line(tag.end) and not text.startswith("</", tag.end)
        )
        return 3 * (leads_text or (layout.begins_line(tag.start) and self._is_deeper_after(tag)))

    def _is_deeper_after(self, end: WrittenNode) -> bool:
        """After a real end tag, the next line is seldom indented further."""
        layout = self._layout
        return self._text.startswith("\n", end.end) and layout.indent(end.end + 1) > layout.indent(end.start)

    def misfit(self, start: WrittenNode, end: WrittenNode) -> float:
        layout = self._layout
        cost = layout.misfit(start, end)
        if start.is_unseen or end.is_unseen:
            return 0
        outdented = self._first_outdented.get(start)
        if outdented and outdented.start < end.start:
            is_next = self._places[outdented][0] == self._places[start][0] + 1
            if is_next and outdented.kind != "end" and layout.indent(outdented.start) < layout.indent(start.start):
                cost = min(cost, 0.3)  # deeper than its own content, so that says nothing
            elif layout.indent(start.start):
                cost += 0.15
        cost += 0.4 * self._is_deeper_after(end) + 0.4 * (
            start.end == end.start and start.value("href") is not None
        )
        usual, peer = self._usual_sizes.get(start), self._next_peers.get(start)
        cost += 0.5 * (peer is not None and peer.start < end.start)
        return cost + 0.6 * (usual is not None and self._size(start, end) > usual)

    def peer_of(self, section: WrittenNode) -> WrittenNode | None:
        """For an element that begins with a heading, the next of its name that begins with the same heading."""
        return self._next_peers.get(section)

    def usual_end(self, tag: WrittenNode, text: WrittenNode) -> int | None:
        """Where, in the text after it, an unclosed inline element ends if it is like the others."""
        contents, words_only = self._contents.get(look_of(tag), (set[str](), False))
        limit = min(text.end, text.start + _LONGEST_TERM)
        ends = [found.end() for found in _WORD_END.finditer(self._text, text.start, limit)]
        known = [end for end in ends if self._text[text.start : end] in contents]
        if known or (ends and words_only):
            return known[-1] if known else ends[0]
        sentence_end = _SENTENCE_END.search(self._text, text.start + 1, text.end)
        return sentence_end.start() if sentence_end and tag.name in ("a", "abbr", "code") else None

    @cached_property
    def _contents(self) -> dict[Look, tuple[set[str], bool]]:
        """For each look, the texts that such elements hold, and whether nearly all hold a single word."""
        texts: dict[Look, list[str]] = {}
        for tag in self._nodes:
            if tag.kind == "start" and tag.partner:
                is_short = tag.partner.start - tag.end <= _LONGEST_TERM
                texts.setdefault(look_of(tag), []).append(
                    self._text[tag.end : tag.partner.start] if is_short else " "
                )
        return {
            look: (set(held), len(held) >= _FEWEST_EXAMPLES and sum(" " in each for each in held) * 8 <= len(held))
            for look, held in texts.items()
        }

    @cached_property
    def _places(self) -> dict[WrittenNode, tuple[int, int]]:
        """Each node's number among all, and among those of its name."""
        seen: Counter[str] = Counter()
        places = {}
        for number, node in enumerate(self._nodes):
            seen[node.name] += 1
            places[node] = number, seen[node.name]
        return places

    def _size(self, start: WrittenNode, end: WrittenNode) -> int:
        return self._places[end][1] - self._places[start][1]

    @cached_property
    def _first_outdented(self) -> dict[WrittenNode, WrittenNode]:
        """For a start tag, the next node that begins a line and is indented no further."""
        layout, found = self._layout, {}
        waiting: list[WrittenNode] = []
        for node in self._nodes:
            if layout.begins_line(node.start):
                while waiting and layout.is_outdented(node, waiting[-1]):
                    found[waiting.pop()] = node
            if node.kind == "start":
                waiting.append(node)
        return found

    def _find_next_peers(self) -> dict[WrittenNode, WrittenNode]:
        last: dict[tuple[str, str], WrittenNode] = {}
        peers = {}
        for tag, first in zip(self._nodes, self._nodes[1:], strict=False):
            if first.name in HEADINGS and tag.name in ("section", "article") and tag.kind == first.kind == "start":
                if (tag.name, first.name) in last:
                    peers[last[tag.name, first.name]] = tag
                last[tag.name, first.name] = tag
        # Some authors give every section the same heading, however deep it is.
        nested = sum(tag.partner is not None and peer.start < tag.partner.start for tag, peer in peers.items())
        return peers if nested <= 2 + len(peers) // 20 else {}

    def _find_usual_sizes(self) -> dict[WrittenNode, int]:
        """For a start tag whose look-alikes all hold equally many tags of their name, that number."""
        groups: dict[Look, list[WrittenNode]] = {}
        for tag in self._nodes:
            if tag.kind == "start" and (look := look_of(tag))[1]:
                groups.setdefault(look, []).append(tag)
        usual = {}
        for group in groups.values():
            sizes = {tag: self._size(tag, tag.partner) for tag in group if tag.partner}
            if len(group) > 1 and sizes:
                counts = Counter(sizes.values())
                smallest = min(counts)
                if counts[smallest] >= len(group) - 1:
                    usual.update(dict.fromkeys(group, smallest))
        return usual
