"""The sentences that tell what the parser did with one node."""

from collections.abc import Iterator
from typing import NamedTuple

from jsoup_nb.dom.element import Element
from jsoup_nb.dom.shadow_root import ShadowRoot
from jsoup_nb.explain.facts.closing import ClosedBy, Closing
from jsoup_nb.explain.provenance import templates
from jsoup_nb.explain.provenance.history import History
from jsoup_nb.explain.provenance.joins import Joins
from jsoup_nb.explain.provenance.wording import FOSTERING, MOST_LISTED, Wording
from jsoup_nb.names import HTML
from jsoup_nb.parser.tokens import Doctype, EndTag
from jsoup_nb.parser.tree.categories import HEADINGS, TABLE_FRAME
from jsoup_nb.parser.tree.rules import adoption_agency
from jsoup_nb.strings import capitalised, counted, excerpt, listed
from jsoup_nb.tracing.catalogue import ACTIONS, PHASE_NUMBERS
from jsoup_nb.tracing.changes import NONE, ChangeKind

_MOST_LEVELS = 200
_ADOPTION = "That is how the adoption agency untangles formatting that overlaps a block."
_REOPENING = "Formatting stays active until its own end tag, and is reopened wherever content follows."
_ADOPTION_PHASES = {
    number for phase, number in PHASE_NUMBERS.items() if phase.__module__ == adoption_agency.__name__
}
SLASH_RULE = "only void, SVG and MathML elements can close themselves"


class Making(NamedTuple):
    """What made a node."""

    opening: list[str]  # whole sentences
    clause: str
    rule: str = ""
    by_token: bool = False  # is the clause's subject the token of the step that made it?

    def sentences(self, more: str = "") -> list[str]:
        """`more` goes on from the clause."""
        return list(filter(None, [*self.opening, f"{self.clause}{more and ', and '}{more}.", self.rule]))


class Story:
    def __init__(self, history: History, number: int) -> None:
        self.history, self.log, self.number = history, history.log, number
        self.node = self.log.nodes[number]
        self.events = history.events(number)
        self.closing = history.closing(number)
        self.words = Wording(history)
        self.joins = Joins(self.words, number)
        self.subject = capitalised(self.words.name(number))

    def sentences(self) -> list[str]:
        if isinstance(self.node, ShadowRoot):
            return list(templates.of_shadow_root(self.words, self.number))
        if self.node._is_root:
            return list(self._of_root())
        making = self.making()
        middle = [*self._placing(), *self.joins.of_all(), *self.merging(), *self._moving()]
        closed = self._closing_clause(making.by_token and not middle)
        if closed and middle:
            told = [*making.sentences(), *middle, f"{capitalised(closed)}."]
        else:
            told = [*making.sentences(closed), *middle]
        afterwards = [*self.closing_remarks(), *self._losing_line_break(), *self._moved_with_ancestor()]
        afterwards += templates.of_node(self.words, self.number)
        return list(dict.fromkeys(filter(None, [*told, *afterwards])))

    def of_first_piece(self) -> list[str]:
        """For a joined text, the sentences on only the piece that made the node."""
        first = f"{capitalised(self.joins.name(0))} is written at {self.joins.point(0, 'written here')}."
        following = self.joins.named(1, "joined to it")
        joined = f"Later {following} was joined to it, so the two are one node."
        return [first, *self._placing("It"), *self._losing_line_break(), joined]

    def moves(self) -> list[str]:
        """Only the sentences on what moved the node."""
        return [*self._placing(), *self.joins.of_all(), *self._moving()]

    @property
    def is_joined(self) -> bool:
        return len(self.joins.pieces) > 1 and self.node._origin == "written"

    def _of_root(self) -> Iterator[str]:
        context = self.log.job.context
        if self.number:
            template = self.words.node(self.history.parents[self.number], "its template")
            yield f"This fragment is not in the source. It is the content of {template}."
            yield "What is written inside a template is kept apart from the page, so selectors do not find it."
            yield from templates.in_a_browser(self.words, self.history.parents[self.number])
        elif context:
            yield f"The fragment is not in the source. It holds what was parsed inside a <{excerpt(context.name)}>."
        else:
            yield "The document is not in the source. Every parse begins with one, to hold the rest."
            for event in self.events:
                mode, token = self.log.texts[event.a], self.words.token_of(event.step, "chose the mode")
                if isinstance(self.history.token(event.step), Doctype):
                    yield f"The {token} put it in {mode} mode."
                else:
                    yield f"No doctype comes before {token}, so it is in {mode} mode."

    def making(self) -> Making:
        words, step, origin = self.words, self.events[0].step, self.node._origin
        if self.is_joined:
            pieces = f"{self.subject} is joined from {counted(len(self.joins.pieces), 'piece')} of the source"
            first = f"the first, {self.joins.name(0)}, is written at {self.joins.point(0, 'written here')}"
            return Making([], f"{pieces}; {first}")
        if origin == "written":
            point = words.point_at_text if self.node._is_text else words.point
            where = point(self.node._start, self.node._end, "written here")
            is_image = self.node.node_name == "img" and self.log.job.source.stream[self.node._start + 3] in "aA"
            return Making([], f"{self.subject} is written {'as <image> ' * is_image}at {where}")
        absent = [f"{self.subject} is not in the source."]
        if self.events[0].change == ChangeKind.PUSH:
            return Making(absent, "It stands in for the element around the fragment")
        if origin == "implied":
            return self._made_by_token(absent, "implied it", "implied it", words.rule(step))
        if self.number not in self.history.copied_from:
            copy = f"{self.subject} is a copy of part of the chosen <option>."
            if self.node._start >= 0:
                words.point(self.node._start, self.node._end, "the original")
            return self._made_by_token([copy], "had it put in the <selectedcontent>", "copied it")
        original = (
            f"the {words.name(self.number)} at {words.point(self.node._start, self.node._end, 'the original')}"
        )
        if origin == "cloned":
            clone = f"This {self.subject} is a clone of {original}."
            return self._made_by_token([clone], "made it to carry that formatting on", "cloned it", _ADOPTION)
        earlier = self.history.copied_from[self.number]
        which = "that one" if self.log.nodes[earlier]._origin == "written" else "an earlier copy"
        closer = capitalised(words.closer(earlier, f"closed {which}"))
        opening = [
            f"This {self.subject} is a copy of {original}.",
            f"{closer} closed {which} before its end tag came.",
        ]
        return self._made_by_token(opening, "reopened it", "reopened it", _REOPENING)

    def _made_by_token(self, opening: list[str], action: str, label: str, rule: str = "") -> Making:
        maker = capitalised(self.words.token_of(self.events[0].step, label))
        return Making(opening, f"{maker} {action}", rule, by_token=True)

    def _placing(self, it: str = "") -> Iterator[str]:
        history, words, made = self.history, self.words, self.events[0]
        it = it or ("The first piece" if self.is_joined else "It")
        if made.origin != NONE and self.log.nodes[made.origin].node_name == "html":
            closer = words.closer(made.b, "closed the head")
            yield f"It comes after {closer}, but belongs in the head, so it was moved back there."
        elif made.origin != NONE:
            yield f"{it} {words.fostering(made)}."
            yield FOSTERING
        end = min(history.page_ends.values(), default=None)
        is_in_page = made.change == ChangeKind.INSERT and made.b and self.log.nodes[made.b].node_name != "html"
        if end is not None and is_in_page and history.made[made.b].step < end < made.step:
            after = words.token_of(end, "closes nothing")
            yield f"{it} comes after {after}, which closes nothing, so it is inside {words.node(made.b)}."
        if self.closing and self.closing.slash_was_ignored:
            yield f"The / in its start tag closes nothing: {SLASH_RULE}."

    def merging(self) -> Iterator[str]:
        """Only the sentences on later tags that gave it attributes."""
        names: dict[int, list[str]] = {}
        for event in self.history.events(self.number, ChangeKind.ADD_ATTRIBUTE):
            names.setdefault(event.step, []).append(f'"{excerpt(self.log.texts[event.b])}"')
        for step, added in list(names.items())[:MOST_LISTED]:
            tag = capitalised(self.words.token_of(step, "gave it attributes"))
            noun = "attribute" if len(added) == 1 else "attributes"
            yield f"{tag} made no element, but gave this one the {noun} {listed(added[:5], len(added))}."
        if len(names) > MOST_LISTED:
            yield f"{counted(len(names) - MOST_LISTED, 'more tag')} did the same."

    def _moving(self) -> Iterator[str]:
        words = self.words
        moves = [event for event in self.history.events(self.number, ChangeKind.MOVE) if event.origin != NONE]
        for move in moves[:MOST_LISTED]:
            to = f"in front of {words.node(move.c)}" if move.c != NONE else f"into {words.node(move.b)}"
            mover = capitalised(words.token_of(move.step, "moved it"))
            origin = words.node(move.origin, "was in this")
            yield f"{mover} came while it was open, and moved it out of {origin}, {to}."
        if len(moves) > MOST_LISTED:
            yield f"It was moved {counted(len(moves) - MOST_LISTED, 'more time')}."
        wraps = self.history.events(self.number, ChangeKind.MOVE_CHILDREN)
        for wrap in wraps[:1]:
            wrapper = capitalised(words.token_of(wrap.step, "wrapped it"))
            yield f"{wrapper} wrapped it in a clone of {words.name(wrap.b)}."
        if moves or wraps:
            yield _ADOPTION
        for removal in self.history.events(self.number, ChangeKind.DETACH):
            yield f"{capitalised(words.token_of(removal.step, 'removed it'))} took it out of the tree."

    @property
    def closes_itself(self) -> bool:
        """Does a `/>` end it? In HTML an element that was never open is void instead."""
        return self._was_never_open and not self._is_html

    @property
    def _is_html(self) -> bool:
        return isinstance(self.node, Element) and self.node._namespace == HTML and not self.log.job.xml

    @property
    def _was_never_open(self) -> bool:
        return self.node._is_element and not self.closing and self.node._origin != "cloned"

    def _closing_clause(self, follows_making_clause: bool) -> str:
        if self.closing is None:
            return "it closes itself with />" * self.closes_itself
        token, made = self.closing.token, self.events[0].step
        if follows_making_clause and (token._start, token._end) == (self.log.start[made], self.log.end[made]):
            return "also closed it"
        is_own = self.closing.by is ClosedBy.OWN_END_TAG and self.node._origin == "written"
        return f"{'its end tag ' * is_own}{self.words.token(token, 'closed it')} closed it"

    def closing_remarks(self) -> Iterator[str]:
        """What is worth saying after the clause on what closed it."""
        closing, words = self.closing, self.words
        if closing is None:
            if self._was_never_open and not self.closes_itself:
                yield "It is void: it has no content and no end tag."
        elif closing.by is ClosedBy.END_OF_INPUT:
            yield from self._open_to_the_end(closing)
        else:
            if closing.by is not ClosedBy.OWN_END_TAG:
                yield self._closing_rule(closing)
            if (late := self.history.late_end_tags.get(self.number)) is not None:
                yield f"{words.token_of(late, 'comes too late')} seems meant for it, but comes too late."

    def _open_to_the_end(self, closing: Closing) -> Iterator[str]:
        name = self.node.node_name
        if name in ("html", "body") and self._is_html:
            if name in self.history.page_ends:
                tag = self.words.token_of(self.history.page_ends[name], "closes nothing")
                yield f"{tag} leaves it open, in case more content follows."
        elif self.node._origin == "written" and not closing.end_tag_is_optional:
            yield "It needs an end tag, and none reached it."

    def _closing_rule(self, closing: Closing) -> str:
        name, tag, step = self.node.node_name, closing.token, self.history.closing_steps[self.number]
        is_end_tag, rules_of = isinstance(tag, EndTag), ACTIONS[self.log.action[step]].rules_of
        if {name, getattr(tag, "name", "")} <= HEADINGS and not self.log.job.xml:
            return self.words.rule(step)
        if self.node._origin != "written" or (is_end_tag and closing.end_tag_is_optional):
            return ""
        if is_end_tag and rules_of not in ("in head", "foreign content"):
            return f"It was still open inside the element that {tag} ends."
        if self._is_html and not closing.end_tag_is_optional and (outer := self._outermost_closed_in(step)):
            return f"It was still open inside {self.words.node(outer)}, which ends there."
        if rules_of in ("in table", "in table body", "in row") and name not in TABLE_FRAME:
            return "A part of a table ends whatever stray element is still open in that table."
        if self.log.action[step] in _ADOPTION_PHASES:
            return f"One {tag} cannot be inside another, so the open one is ended first, with what is open in it."
        return self.words.rule(step)

    def _outermost_closed_in(self, step: int) -> int | None:
        """Of the elements around the node, the outermost that the same step closed."""
        history, outer, above = self.history, None, self.history.parents[self.number]
        for _ in range(_MOST_LEVELS):
            if history.closing_steps.get(above) != step:
                break
            outer, above = above, history.parents[above]
        return outer

    def _losing_line_break(self) -> Iterator[str]:
        element = self.history.lost_line_breaks.get(self.number)
        if element == self.number:
            yield "The line break straight after its start tag was dropped, so it is not part of its text."
        elif element is not None:
            tag = self.words.node(element, "drops the line break after it")
            yield f"The line break straight after {tag} was dropped, so it is not part of this text."

    def _moved_with_ancestor(self) -> Iterator[str]:
        moved_ancestor = self.history.moved_ancestors.get(self.number)
        if moved_ancestor is None or self.number in self.history.moved:
            return
        made, *later = self.history.events(moved_ancestor)
        # What was put into a block after the adoption agency had moved it went nowhere.
        if made.origin != NONE or any(move.origin != NONE and move.step > self.events[0].step for move in later):
            yield f"It is inside {self.words.node(moved_ancestor, 'was moved')}, which was moved."
