"""`explain_selector()` and what it returns."""

from __future__ import annotations

from dataclasses import dataclass, field

from jsoup_nb.css import syntax
from jsoup_nb.css.errors import SelectorError
from jsoup_nb.css.parsing import parse
from jsoup_nb.display import Displayable
from jsoup_nb.dom.element import Element
from jsoup_nb.dom.elements import Elements
from jsoup_nb.dom.node import Node
from jsoup_nb.exceptions import InputTypeError
from jsoup_nb.explain.provenance.wording import Place
from jsoup_nb.explain.selectors import other_libraries, reasons
from jsoup_nb.explain.selectors.miss import MissReason
from jsoup_nb.explain.selectors.since import EarlierPage
from jsoup_nb.explain.selectors.tree import SearchedTree
from jsoup_nb.explain.selectors.wording import CODE, code
from jsoup_nb.pickles import stored
from jsoup_nb.strings import counted, excerpt

_MOST_EXPLAINED = 10  # selectors of one list that are given a reason


@stored
@dataclass(frozen=True)
class SelectorStage:
    """How many nodes are left after one simple selector or combinator."""

    selector: str  # up to and including the part
    part: str  # a descendant combinator is " "
    count: int


@stored
@dataclass(frozen=True)
class SelectorReason:
    """Why a selector matches nothing, or less than the source promises. `code` is a word such as "moved"."""

    selector: str
    code: str
    message: str
    _marked: str = field(repr=False, compare=False)  # the message, with its selectors set off
    _places: tuple[Place, ...] = field(repr=False, compare=False)

    def __str__(self) -> str:
        return self.message


@stored
@dataclass(frozen=True)
class Branch:
    """One selector of the list."""

    text: str
    parts: list[tuple[syntax.Part, int]]
    reason: SelectorReason | None

    @property
    def is_near_miss(self) -> bool:
        """Does it match, but less than it would without a mistake in the markup?"""
        return bool(self.parts[-1][1] and self.reason and self.reason.code not in ("scripting", "changed"))

    def stages(self) -> list[SelectorStage]:
        return [
            SelectorStage(self.text[: part.end], _written(self.text, part), count) for part, count in self.parts
        ]


def _written(text: str, part: syntax.Part) -> str:
    return part.symbol if isinstance(part, syntax.Combinator) else text[part.start : part.end]


class SelectorExplanation(Displayable):
    """What each part of a query leaves, and why; `str()` tells it in sentences. Get one from `explain_selector`."""

    def __init__(self, root: Element, query: str, was: Element | None = None) -> None:
        tree = SearchedTree(root)
        self._query, self._source = query, tree.job.source if tree.job else ""
        self._matches: list[Node] = Elements()  # type: ignore[assignment]
        self._noun = "element"
        self._branches: list[Branch] = []
        try:
            selectors = parse(query)
        except SelectorError as error:
            usage = other_libraries.parsel_attr(query, error.offset) or other_libraries.plain_text(
                tree, query, None
            )
            if usage is None:
                raise
        else:
            self._matches = root.select_nodes(query) if selectors.selects_leaves else root.select(query)  # type: ignore[assignment]
            self._noun = "node" if selectors.selects_leaves else "element"
            is_old = was is not None and was.select_nodes(query)  # it was a selector, whatever it looks like
            usage = None if self._matches or is_old else other_libraries.plain_text(tree, query, selectors)
        earlier = EarlierPage(was, tree) if was is not None and self._noun == "element" else None
        is_unmatched = earlier is not None and not usage and not earlier.matched(query)
        self._suggestion = (
            self._explain_whole(tree, usage) if usage else self._explain_each(tree, selectors, earlier)
        )
        self._suggested = len(root.select_nodes(self._suggestion)) if self._suggestion else 0
        self._note = tree.refusal and f"The parser's repairs were not looked into. {tree.refusal}"
        if is_unmatched:
            self._note = f"It matched nothing on the earlier page either. {self._note or ''}".strip()

    def _explain_whole(self, tree: SearchedTree, reason: MissReason) -> str | None:
        """For a query that is not one of our selectors, and so has no parts. Returns the suggestion."""
        query = self._query
        self._branches.append(Branch(query, [(syntax.Part(0, len(query)), 0)], _reason(query, reason)))
        better = reasons.corrected(tree, reason, 0 if reason.kind == "plain-text" else 1)
        return better if better and tree.root.select_nodes(better) else None

    def _explain_each(
        self, tree: SearchedTree, selectors: syntax.SelectorList, earlier: EarlierPage | None
    ) -> str | None:
        """Returns the suggestion."""
        root, query = tree.root, self._query
        proposed: list[str] = []
        is_corrected, explained = False, 0
        for selector in selectors.selectors:
            text = query[selector.start : selector.end]
            funnel = tree.funnel(parse(text).selectors[0])
            reason, better = None, None
            if explained < _MOST_EXPLAINED:
                explained += 1
                reason, better = reasons.explained(tree, text, funnel, earlier)
            is_corrected = is_corrected or bool(better and root.select_nodes(better))
            proposed.append(better or text)
            counts = [(stage.part, len(stage.nodes)) for stage in funnel.stages]
            self._branches.append(Branch(text, counts, _reason(text, reason) if reason else None))
        return ", ".join(proposed) if is_corrected else None

    @property
    def query(self) -> str:
        """The selector that is explained, as it was given."""
        return self._query

    @property
    def matches(self) -> list[Node]:
        """What `select` gives; for a query with a node selector, what `select_nodes` gives."""
        return self._matches

    @property
    def stages(self) -> list[SelectorStage]:
        """One for each simple selector and combinator, through each selector of a list in turn."""
        return [stage for branch in self._branches for stage in branch.stages()]

    @property
    def reasons(self) -> list[SelectorReason]:
        """At most one for each selector of a list."""
        return [branch.reason for branch in self._branches if branch.reason]

    @property
    def suggestion(self) -> str | None:
        """A corrected query that does match. None if the query is right, or what it meant is not there."""
        return self._suggestion

    def _verdict(self, branch: Branch) -> str:
        """With its selectors set off."""
        if count := branch.parts[-1][1]:
            but = ", but a mistake in the markup may keep it from matching more" if branch.is_near_miss else ""
            return f"{code(branch.text)} matches {counted(count, self._noun)}{but}."
        part = next(part for part, count in branch.parts if not count)
        if part is branch.parts[0][0]:
            return f"{code(branch.text)} matches nothing."
        at = "the space" if (written := _written(branch.text, part)) == " " else code(written)
        return f"{code(branch.text)} matches nothing: the matches run out at {at}."

    def _advice(self) -> str:
        if self._suggestion is None:
            return ""
        matches = counted(self._suggested, self._noun)
        return f"Try {CODE}{excerpt(self._suggestion, 1000)}{CODE}, which matches {matches}."

    def __str__(self) -> str:
        told = [str(each) for branch in self._branches for each in (self._verdict(branch), branch.reason) if each]
        return " ".join(filter(None, [*told, self._note, self._advice()])).replace(CODE, "`")

    def __repr__(self) -> str:
        return f"<SelectorExplanation of {excerpt(self._query)!r}: {counted(len(self._matches), self._noun)}>"


def _reason(selector: str, reason: MissReason) -> SelectorReason:
    return SelectorReason(
        selector, reason.kind, reason.message.replace(CODE, "`"), reason.message, tuple(reason.places)
    )


def explain_selector(root: Element, query: str, *, was: Element | None = None) -> SelectorExplanation:
    """Show how many matches each part of a selector leaves, where they ran out, and why.

    `root` is the Document or Element to search, and `query` the CSS selector, as in `root.select(query)`.
    `was` is an earlier version of the page, on which the query worked. With it, the reason says what has changed,
    and the suggestion finds the same things as the query did there.

    >>> explanation = explain_selector(parse("<table><tr><td>Tea</table>"), "table > tr")
    >>> len(explanation.matches)
    0
    >>> explanation.suggestion
    'table > tbody > tr'
    """
    for page in (root, root if was is None else was):
        if not isinstance(page, Element):
            hint = " Parse the markup first." if isinstance(page, str | bytes) else ""
            raise InputTypeError(
                f"explain_selector() takes a Document or an Element, not {type(page).__name__}.{hint}"
            )
    return SelectorExplanation(root, query, was)
