"""What a reader comes to a page for: its headline, paragraphs, headings and tables. Reprs and drawings ask here."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain, islice

from jsoup_nb.dom.caches.memo import until_edited
from jsoup_nb.dom.element import Element
from jsoup_nb.dom.leaves import TextNode
from jsoup_nb.dom.node import Node
from jsoup_nb.dom.tag import BLOCKS
from jsoup_nb.names import CELLS, HTML, names
from jsoup_nb.strings import normalised, width
from jsoup_nb.views.outline import TreeOutline, first_shown, next_shown

# What readers do not come for. Landmarks are worth a box, though not what is in them.
LANDMARKS = names("head header nav aside footer form svg dialog select figcaption")
_LANDMARK_NAMES = re.compile(
    r"(?:^|[ _-])(?:nav|navigation|navbar|menu|sidebar|footer|share|ads?|references|toc|related|comments?)(?: |$)"
    r"|cookie|consent"
)
_NOT_DISPLAYED = re.compile(r"display\s*:\s*none")
_MACHINERY = names("script style link meta noscript iframe noframes template br")
_BLOCKS = BLOCKS[HTML] | names("option textarea")
_HEADINGS = names("h1 h2 h3 h4")
_LONG, _VERY_LONG = 80, 200  # in letters
_LONGEST = 500  # so that one huge text does not outweigh a page
_FIRST_PARAGRAPHS = 5
_MOST_OF_A_KIND = 30
_LINE_BREAK = TextNode(" ")


@dataclass(eq=False)
class Passage:
    """Text that a reader sees as one piece: a paragraph, a heading, a table's row, or lines up to a <br>."""

    block: Node
    texts: list[TextNode] = field(default_factory=list)
    letters: int = 0  # without those of links
    length: int = 0  # the same, but an ideograph counts twice
    is_whole: bool = True  # is it all the text of its block?

    @property
    def start(self) -> str:
        if self.block.node_name == "tr" and isinstance(self.block, Element):
            cells = (cell.text[:_VERY_LONG] for cell in islice(self.block.children, 12))
            words = " | ".join(filter(None, cells))
        else:
            words = "".join(text.data[: _LONGEST * 4] for text in self.texts[:_VERY_LONG])
        return normalised(words.replace("\ufeff", "")).strip()

    def first_texts(self, letters: int) -> Iterator[TextNode]:
        """The few text nodes that hold its first letters."""
        for text in islice((each for each in self.texts if each.data.strip()), 4):
            yield text
            if (letters := letters - len(text.data.strip())) <= 0:
                return


@until_edited
def highlights_of(root: Node) -> list[Passage]:
    """A notebook asks for a tree as HTML and as text, and often more than once."""
    return Content(root).highlights


class Content:
    """`highlights` are the passages to show, the most telling first."""

    def __init__(self, root: Node) -> None:
        self._root = root
        self._passages, elements = self._read()
        self._holders = elements  # parents before children; from here on, only those that hold a passage
        self._held = self._totals(self._passages, by_length=False)
        self._holders = [node for node in elements if node in self._held]
        for passage in self._passages:
            passage.is_whole = self._held[passage.block] == 1 and passage.block is not root
        self._long = [each for each in self._passages if each.length >= _LONG]
        self._bulk = self._totals(self._long)
        self._titled = self._totals(
            [each for each in self._passages if each.block.node_name == "h1"], by_length=False
        )
        self._aside = self._with_holders_below(set(filter(self.is_landmark, self._holders)))
        self.highlights = list(dict.fromkeys(self._highlights()))

    def prose(self, outline: TreeOutline) -> dict[Node, float]:
        """The weight of the text below each node."""
        prose: dict[Node, float] = {}
        for node in reversed(outline.nodes):
            below = sum(prose[child] for child in outline.children(node))
            prose[node] = (_own_prose(node) + below) * self._worth(node)
        return prose

    def is_landmark(self, node: Node) -> bool:
        if node is self._root or not (name := _landmark_name(node)):
            return False
        # A <form> or a "with-sidebar" around most of the text is the page itself. Comments never are,
        # but "with-comments" around the headline is.
        return not self._titled[node] if "comment" in name else self._bulk[node] <= 0.6 * self._bulk[self._root]

    def _with_holders_below(self, nodes: set[Node]) -> set[Node]:
        for node in self._holders:
            if node._above in nodes:
                nodes.add(node)
        return nodes

    def _worth(self, node: Node) -> float:
        if self.is_landmark(node) or node.node_name in _MACHINERY:
            return 0.05
        return 0.2 if node.node_name == "a" else 1

    def _read(self) -> tuple[list[Passage], list[Node]]:
        """And the elements that were entered, in document order."""
        root, elements = self._root, list[Node]()
        is_xml = root._xml
        passages: list[Passage] = []
        current: Passage | None = None
        pending: list[tuple[Node | None, Node, bool]] = [(first_shown(root), root, False)]
        while pending:
            node, block, is_link = pending.pop()
            if node is None:
                continue
            if (following := next_shown(node)) is not None:
                pending.append((following, block, is_link))
            if isinstance(node, TextNode):
                words = node.data.strip()
                if current is not None and current.block is not block:
                    current = None
                if current is None and words:
                    passages.append(current := Passage(block))
                if current is not None:
                    current.texts.append(node)
                    if words and not is_link:
                        own = normalised(words[:_LONGEST])
                        current.letters += len(own)
                        current.length += width(own)
            elif (name := node.node_name) == "br":
                if current is not None and current.length >= _LONG:
                    current = None
                elif current is not None:  # short lines, as of a poem, make one passage
                    current.texts.append(_LINE_BREAK)
            elif node._is_element and (is_xml or name not in _MACHINERY):
                if is_block := is_xml or name in _BLOCKS:
                    current = None
                elements.append(node)
                pending.append((first_shown(node), node if is_block else block, is_link or name == "a"))
        return passages, elements

    def _totals(self, passages: list[Passage], by_length: bool = True) -> Counter[Node]:
        """For each node, how much of the passages is in it."""
        totals: Counter[Node] = Counter()
        for passage in passages:
            totals[passage.block] += min(passage.length, _LONGEST) if by_length else 1
        for node in filter(totals.__contains__, reversed(self._holders)):
            if node._above is not None:
                totals[node._above] += totals[node]
        return totals

    def _highlights(self) -> Iterator[Passage]:
        headline = self._headline()
        at = self._passages.index(headline) if headline else 0
        onward = self._passages[at:] + self._passages[:at]
        wanted = [each for each in onward if each.block not in self._aside] or onward
        main = self._main_part([each for each in wanted if each.length >= _LONG])
        opening = self._opening(
            [each for each in wanted if each.length >= _LONG and each.block.node_name not in _HEADINGS]
        )
        wanted.sort(key=lambda each: each.block not in main)
        long = [each for each in wanted if each.length >= _LONG and each.block.node_name not in _HEADINGS]

        def rank(passage: Passage) -> tuple[bool, bool]:
            return passage.block not in main, passage.block.node_name != "p"

        paragraphs = sorted(long, key=rank)
        longest = sorted(long, key=lambda each: (rank(each), -min(each.letters, _VERY_LONG)))
        headings = [each for each in wanted if each.block.node_name in _HEADINGS and each.block in main]

        yield from filter(None, [headline])
        yield from list(dict.fromkeys([*opening, *paragraphs]))[: max(_FIRST_PARAGRAPHS, len(opening))]
        yield from longest[:_FIRST_PARAGRAPHS]
        yield from islice((each for each in self._passages if each.block.node_name == "h1"), 2)
        yield from self._first_rows(wanted)
        yield from chain(headings[:4], paragraphs[:10])
        if len(long) < _FIRST_PARAGRAPHS:  # a listing, or an index
            entries = (each for each in wanted if each.is_whole or len(each.texts[0].data.strip()) > 1)
            yield from islice((each for each in entries if not _row_of(each)), 12)

    def _opening(self, long: list[Passage]) -> list[Passage]:
        """The first paragraphs after the headline that stand together, however much text comes later.

        A comment or a caption has a box of its own, which it shares with a name, a date or a credit.
        """
        runs: dict[Node, list[Passage]] = {}
        for passage in long:
            home = passage.block
            while self._held[home] == 1 and home._above is not None and home is not self._root:
                home = home._above
            runs.setdefault(home, []).append(passage)
        # Where a gallery's captions stand together too, real paragraphs come first.
        together = sorted(
            (run for run in runs.values() if len(run) > 1), key=lambda run: run[0].block.node_name != "p"
        )
        alone = [each for each in long[:1] if each.block.node_name == "p"]
        return list(dict.fromkeys([*alone, *(together[0][:_FIRST_PARAGRAPHS] if together else [])]))

    def _headline(self) -> Passage | None:
        """The heading that the title repeats most of; a site's name is often an <h1> too."""
        titles = (each.start for each in self._passages if each.block.node_name == "title")
        title = next(titles, "").casefold()

        def score(passage: Passage) -> float:
            text, is_top = passage.start.casefold().rstrip("¶# "), passage.block.node_name == "h1"
            repeated = len(text) / len(title) if title and text in title else 0
            return 3 * repeated + is_top + 0.5 * (passage.block not in self._aside)

        def first(kind: str) -> Iterator[Passage]:
            return islice((each for each in self._passages if each.block.node_name == kind), _MOST_OF_A_KIND)

        # Older pages set their headline in a <font> or a <div>.
        plain = (
            each
            for each in self._passages
            if title and each.block.node_name != "title" and len(title) / 3 < each.length <= 2 * len(title)
            if each.start.casefold() in title
        )
        best = max(chain(first("h1"), first("h2"), first("h3")), key=score, default=None)
        return best if best and score(best) >= 1 else next(plain, best)

    def _main_part(self, long: list[Passage]) -> set[Node]:
        """The holders in the smallest element that holds most of the long passages, and several of them."""
        totals, counts = self._totals(long), self._totals(long, by_length=False)
        main = root = self._root
        for node in self._holders:
            if node in totals and totals[node] > 0.75 * totals[root] and counts[node] >= _FIRST_PARAGRAPHS:
                main = node
        return self._with_holders_below({main})

    def _first_rows(self, passages: list[Passage]) -> list[Passage]:
        """Of the table with the most rows of data, the first few."""
        tables: dict[Node | None, dict[Node, Passage]] = {}
        for passage in passages:
            if (row := _row_of(passage)) and row._parent is not None:
                rows = tables.setdefault(row._parent._parent, {})
                rows.setdefault(row, Passage(row)).texts += passage.texts
        largest = max(tables.values(), key=len, default={})
        return list(islice(largest.values(), 4 if len(self._long) >= _FIRST_PARAGRAPHS else 10))


def _row_of(passage: Passage) -> Node | None:
    return passage.block._parent if passage.is_whole and passage.block.node_name in CELLS else None


def _own_prose(node: Node) -> int:
    return min(len(node.data.strip()), _LONGEST) if isinstance(node, TextNode) else 1


def _landmark_name(node: Node) -> str:
    """The word that sets it apart from the text of the page, if any does."""
    if not isinstance(node, Element) or node._name in ("html", "body", "main", "article"):
        return ""
    attributes = node._attributes
    if attributes:
        get = attributes.get
        if found := _landmark_word(get("id", "")[:200], get("class", "")[:200], get("role", "")[:200]):
            return found
        if "hidden" in attributes or ("style" in attributes and _NOT_DISPLAYED.search(attributes["style"])):
            return "hidden"
    return node._name if node._name in LANDMARKS else ""


@lru_cache(1000)
def _landmark_word(*values: str) -> str:
    found = _LANDMARK_NAMES.search(" ".join(values).lower())
    return found[0] if found else ""


def is_filler(node: Node) -> bool:
    """Does it show a reader nothing?"""
    if isinstance(node, TextNode):
        return not node.data.strip()
    if isinstance(node, Element):
        is_empty = first_shown(node) is None and node._name in ("div", "span", "p", "a")
        return is_empty or (node._name in _MACHINERY and node._name != "template") or "hidden" in node._attributes
    return True
