"""The place in a selector at which it misses its targets, and a reason for that."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property

from jsoup_nb.css import syntax
from jsoup_nb.css.errors import SelectorError
from jsoup_nb.css.parsing import parse
from jsoup_nb.dom.node import Node
from jsoup_nb.explain.provenance.wording import Place
from jsoup_nb.explain.selectors.funnel import Funnel
from jsoup_nb.explain.selectors.tree import SearchedTree

_MOST_LEFT_OUT = 4
_NAMES = (syntax.IdSelector, syntax.ClassSelector, syntax.AttributeSelector, syntax.TextPseudo, syntax.RegexPseudo)


@dataclass
class MissReason:
    """It becomes a `SelectorReason` and a suggestion once its rewrites have been checked."""

    kind: str
    message: str
    places: list[Place] = field(default_factory=list)
    rewrites: list[str] = field(default_factory=list)  # whole queries, the best first, and not yet checked
    targets: list[Node] = field(default_factory=list)  # what the query probably meant, at this compound


@dataclass
class Miss:
    """One compound of a selector, and the combinator in front of it."""

    tree: SearchedTree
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
        return set(self.funnel.before(self.index) or [self.tree.root])

    @property
    def part(self) -> syntax.Part | None:
        """The part that left nothing."""
        return None if self.stage is None else self.funnel.stages[self.stage].part

    @property
    def survivors(self) -> list[Node]:
        """What was left just before that part."""
        if self.stage:
            return self.funnel.stages[self.stage - 1].nodes
        return self.funnel.start or self.tree.elements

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

    def ways_to(self, target: Node, *, beside: bool = True) -> list[str]:
        """Queries that lead to where the target really is. Without `beside`, none looks among siblings."""
        ways = [self.led_by("")]
        if self.index:
            selector = self.funnel.selector
            shorter = selector.compounds[: self.index - 1][::-1][:_MOST_LEFT_OUT]
            ways = [
                *map(self.joined_by, (" ", " + ", " > ") if beside else (" ", " > ")),
                *(self.led_by(f"{self.query[selector.start : compound.end]} ") for compound in shorter),
                *ways,
                *map(self.joined_by, (" ~ ", " ~ * ") if beside else ()),
            ]
        if target._parent is not None and (path := target._parent.css_selector):
            ways.append(self.led_by(f"{path} > "))
        return ways

    def keeps_its_names(self, rewrite: str) -> bool:
        """Does it still say what is wanted? With no repair to go by, a looser query finds only strangers.

        Every id, class, attribute and text stays. So do the first and the last tag name, unless the target
        has an id or a class to go by.
        """
        try:
            kept = Counter(
                rewrite[part.start : part.end]
                for compound in _compounds_in(parse(rewrite))
                for part in compound.parts
            )
        except SelectorError:
            return False
        compounds = self.funnel.selector.compounds
        needed: list[syntax.Part] = [part for each in compounds for part in each.parts if isinstance(part, _NAMES)]
        if not has_id_or_class(compounds[-1]):
            ends = [compounds[-1], *compounds[:-1][: not needed]]
            needed += (part for each in ends for part in each.parts if isinstance(part, syntax.TypeSelector))
        return Counter(map(self.text_of, needed)) <= kept


def _compounds_in(selectors: syntax.SelectorList) -> list[syntax.Compound]:
    """With those in the arguments of `:has` and its kin."""
    compounds = [compound for selector in selectors.selectors for compound in selector.compounds]
    for compound in compounds:
        lists = (part.selectors for part in compound.parts if isinstance(part, syntax.ListPseudo))
        compounds += [inner for each in lists for selector in each.selectors for inner in selector.compounds]
    return compounds


def has_id_or_class(compound: syntax.Compound) -> bool:
    return any(isinstance(part, syntax.IdSelector | syntax.ClassSelector) for part in compound.parts)


def naming_parts(compound: syntax.Compound) -> list[syntax.Simple]:
    """The parts that a start tag alone decides."""
    return [part for part in compound.parts if not isinstance(part, syntax.Pseudo | syntax.NodeSelector)]


def is_positional(part: syntax.Part | None) -> bool:
    return isinstance(part, syntax.IndexPseudo) or (
        isinstance(part, syntax.Pseudo) and part.name.endswith(("-child", "-of-type"))
    )
