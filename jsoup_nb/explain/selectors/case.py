"""What the search for reasons has to go on, and what it comes back with."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from jsoup_nb.css import escape_identifier, escape_tag_name, syntax
from jsoup_nb.dom.element import Element
from jsoup_nb.dom.node import Node
from jsoup_nb.exceptions import LimitError
from jsoup_nb.explain.provenance.history import History, history_of, trace_of
from jsoup_nb.explain.provenance.wording import Place, Wording
from jsoup_nb.explain.selectors.funnel import Funnel, Searcher
from jsoup_nb.strings import excerpt
from jsoup_nb.tracing.step import _label

# It stands on both sides of a selector in a sentence. Users' text cannot hold one once it is made visible.
CODE = "\0"
_MOST_LEFT_OUT = 4


def code(selector: str) -> str:
    return f"{CODE}{excerpt(selector, 100)}{CODE}"


@dataclass
class Cause:
    kind: str
    message: str
    places: list[Place] = field(default_factory=list)
    rewrites: list[str] = field(default_factory=list)  # whole queries, the best first, and not yet checked
    targets: list[Node] = field(default_factory=list)  # what the query probably meant, at this compound


class Page(Searcher):
    """The tree that is searched, and the parse behind it, which is traced only if a question needs it."""

    def __init__(self, root: Element) -> None:
        super().__init__(root)
        self.top = root.root
        self.job = self.top._job or root._job
        self.refusal = ""  # why there is no history, if a limit is the reason

    @cached_property
    def history(self) -> History | None:
        if self.job is None:
            return None
        try:
            return history_of(trace_of(self.top if self.top._job else self.root))
        except LimitError as error:
            self.refusal = str(error)
            return None

    @cached_property
    def all_nodes(self) -> list[Node]:
        """Those outside the root too."""
        return self.nodes if self.top is self.root else list(self.top._nodes())

    @cached_property
    def all_elements(self) -> list[Node]:
        return [node for node in self.all_nodes if node._is_element and not node._is_root]

    @cached_property
    def by_number(self) -> dict[int, Node]:
        return {node._number: node for node, _ in self.top._everything() if self.parsed(node)}

    def parsed(self, node: Node) -> bool:
        """Is it one of the nodes that `history` tells of?"""
        return self.job is not None and node._job is self.job and node._number >= 0

    def wording(self) -> Wording:
        assert self.history is not None
        return Wording(self.history)


@dataclass
class Case:
    """One compound of a selector, and the combinator in front of it."""

    page: Page
    query: str
    funnel: Funnel
    index: int
    targets: list[Node]  # wherever they are, the nodes that the compound asks for and the query does not reach
    stage: int | None = None  # where the matches ran out, if that was at this compound

    @property
    def compound(self) -> syntax.Compound:
        return self.funnel.selector.compounds[self.index]

    @property
    def symbol(self) -> str:
        return self.funnel.symbol_before(self.index)

    @cached_property
    def left(self) -> set[Node]:
        """The nodes that the combinator sets out from; with none, the root."""
        return set(self.funnel.before(self.index) or [self.page.root])

    @property
    def part(self) -> syntax.Part | None:
        """The part that left nothing."""
        return None if self.stage is None else self.funnel.stages[self.stage].part

    @property
    def survivors(self) -> list[Node]:
        """What was left just before that part."""
        if self.stage:
            return self.funnel.stages[self.stage - 1].nodes
        return self.funnel.start or self.page.elements

    def text_of(self, part: syntax.Part) -> str:
        return self.query[part.start : part.end]

    def replacing(self, part: syntax.Part, text: str) -> str:
        return self.query[: part.start] + text + self.query[part.end :]

    @property
    def left_text(self) -> str:
        selector = self.funnel.selector
        return self.query[selector.start : selector.compounds[self.index - 1].end] if self.index else ""

    def joined_by(self, link: str) -> str:
        """The query with something else in place of the combinator."""
        return self.led_by(f"{self.left_text}{link}".lstrip())

    def led_by(self, text: str) -> str:
        """The query with something else in place of all that leads to the compound."""
        return self.replacing(syntax.Part(self.funnel.selector.start, self.compound.start), text)

    def without_compound(self) -> list[str]:
        """The query with this compound and the combinator after it left out, unless it is the last."""
        following = self.funnel.selector.compounds[self.index + 1 : self.index + 2]
        return [self.replacing(syntax.Part(self.compound.start, each.start), "") for each in following]

    def ways_to(self, target: Node) -> list[str]:
        """Queries that lead to where the target really is."""
        ways = [self.led_by("")]
        if self.index:
            selector = self.funnel.selector
            shorter = selector.compounds[: self.index - 1][::-1][:_MOST_LEFT_OUT]
            ways = [
                *map(self.joined_by, (" ", " + ", " > ")),
                *(self.led_by(f"{self.query[selector.start : compound.end]} ") for compound in shorter),
                *ways,
                *map(self.joined_by, (" ~ ", " ~ * ")),
            ]
        if target._parent is not None and (path := target._parent.css_selector):
            ways.append(self.led_by(f"{path} > "))
        return ways


def naming_parts(compound: syntax.Compound) -> list[syntax.Simple]:
    """The parts that a start tag alone decides."""
    return [part for part in compound.parts if not isinstance(part, syntax.Pseudo | syntax.NodeSelector)]


def is_positional(part: syntax.Part | None) -> bool:
    return isinstance(part, syntax.IndexPseudo) or (
        isinstance(part, syntax.Pseudo) and part.name.endswith(("-child", "-of-type"))
    )


def described(node: Node) -> str:
    """`the <p> at 3:1`, with no need of a trace."""
    if node._is_root:
        return _label(node)
    name = _label(node).removeprefix("the ").removeprefix("a ")
    if node._origin in ("implied", "reopened", "cloned"):
        return f"the {node._origin} {name}"
    return f"the {name} at {node.source_range.start}" if node.source_range else f"the {name}"


def places_of(nodes: Iterable[Node], label: str, page: Page) -> list[Place]:
    return [Place(node.source_range, label) for node in nodes if page.parsed(node) and node.source_range]


def short_selector(element: Node) -> str:
    assert isinstance(element, Element)
    if identity := element._attributes.get("id"):
        return f"#{escape_identifier(identity)}"
    return escape_tag_name(element._name) + "".join(
        f".{escape_identifier(name)}" for name in element.class_names[:1]
    )
