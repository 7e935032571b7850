"""The sentences that tell what the parser did with one node."""

from collections.abc import Iterator

from jsoup_nb.dom.element import Element
from jsoup_nb.explain.provenance.history import Event, History
from jsoup_nb.explain.provenance.wording import Wording, capitalised
from jsoup_nb.names import HTML
from jsoup_nb.parser.tokens import Characters, EndOfFile
from jsoup_nb.parser.tree.categories import HEADINGS, OPTIONAL_END_IN_TEMPLATE, TABLE_FRAME
from jsoup_nb.strings import counted, excerpt
from jsoup_nb.tracing.catalogue import ACTIONS
from jsoup_nb.tracing.changes import NONE, Change

_MOST_TOLD = 3  # of events of one kind
_MOST_LEVELS = 200
_FOSTERING = "Outside its cells a table holds only its own parts (foster parenting)."
_ADOPTION = "That is how the adoption agency untangles formatting that overlaps a block."
_REOPENING = "Formatting stays active until its own end tag, and is reopened wherever content follows."


def listed(items: list[str], total: int) -> str:
    items = [*items, f"{total - len(items):,} more"] if total > len(items) else items
    return items[0] if len(items) == 1 else f"{', '.join(items[:-1])} and {items[-1]}"


class Story:
    def __init__(self, history: History, number: int) -> None:
        self.history, self.log, self.number = history, history.log, number
        self.node = self.log.nodes[number]
        self.events = history.events(number)
        self.words = Wording(history)
        self.subject = capitalised(self.words.name(number))

    def sentences(self) -> list[str]:
        if self.node._is_root:
            return list(self._of_root())
        *opening, made, rule = self._making()
        middle = [*self._placing(), *self._joining(), *self._merging(), *self._moving()]
        closing, *afterwards = self._closing()
        if closing and not middle:
            made_by = made[0].lower() + made[1:]
            if closing.endswith(" closed it") and made_by.startswith(closer := closing.removesuffix("closed it")):
                closing = f"also {closing.removeprefix(closer)}"
            told = [*opening, f"{made}, and {closing}.", rule]
        else:
            told = [*opening, f"{made}.", rule, *middle, closing and f"{capitalised(closing)}."]
        return list(dict.fromkeys(filter(None, [*told, *afterwards, *self._carrying()])))

    def making(self) -> list[str]:
        """Only the sentences on what made the node."""
        *opening, made, rule = self._making()
        return list(filter(None, [*opening, f"{made}.", rule]))

    def moves(self) -> list[str]:
        """Only those on what moved it."""
        return [*self._placing(), *self._joining(), *self._moving()]

    def _of_root(self) -> Iterator[str]:
        context = self.log.job.context
        if self.number:
            template = self.words.node(self.history.parents[self.number], "its template")
            yield f"This fragment is not in the source. It is the content of {template}."
            yield "What is written inside a template is kept apart from the page, so selectors do not find it."
        elif context:
            yield f"The fragment is not in the source. It holds what was parsed inside a <{excerpt(context.name)}>."
        else:
            yield "The document is not in the source. Every parse begins with one, to hold the rest."
            for event in self.events:
                mode, token = self.log.texts[event.a], self.words.token(event.step, "chose the mode")
                if token.startswith("<!DOCTYPE>"):
                    yield f"The {token} put it in {mode} mode."
                else:
                    yield f"No doctype comes before {token}, so it is in {mode} mode."

    def _making(self) -> list[str]:
        """Any whole sentences that come first, a clause on what made the node, and the rule for that."""
        words, step, origin = self.words, self.events[0].step, self.node._origin
        if origin == "written":
            where = words.point(self.node._start, self.node._end, "written here")
            if self.node.node_name == "img" and self.log.job.source.stream[self.node._start + 3] in "aA":
                return [f"{self.subject} is written as <image> at {where}", ""]
            return [f"{self.subject} is written at {where}", ""]
        absent = f"{self.subject} is not in the source."
        if self.events[0].change == Change.PUSH:
            return [absent, "It stands in for the element around the fragment", ""]
        if origin == "implied":
            return [absent, f"{capitalised(words.token(step, 'implied it'))} implied it", words.rule(step)]
        if self.number not in self.history.copied_from:
            copy = f"{self.subject} is a copy of part of the chosen <option>."
            if self.node._start >= 0:
                words.point(self.node._start, self.node._end, "the original")
            return [copy, f"{capitalised(words.token(step, 'copied it'))} had it put in the <selectedcontent>", ""]
        original = (
            f"the {words.name(self.number)} at {words.point(self.node._start, self.node._end, 'the original')}"
        )
        if origin == "cloned":
            made = f"{capitalised(words.token(step, 'cloned it'))} made it to carry that formatting on"
            return [f"This {self.subject} is a clone of {original}.", made, _ADOPTION]
        earlier = self.history.copied_from[self.number]
        which = "that one" if self.log.nodes[earlier]._origin == "written" else "an earlier copy"
        closer = capitalised(words.token(self.history.closed[earlier], f"closed {which}"))
        return [
            f"This {self.subject} is a copy of {original}.",
            f"{closer} closed {which} before its end tag came.",
            f"{capitalised(words.token(step, 'reopened it'))} reopened it",
            _REOPENING,
        ]

    def _placing(self) -> Iterator[str]:
        history, words, made = self.history, self.words, self.events[0]
        if made.origin != NONE and self.log.nodes[made.origin].node_name == "html":
            closer = words.token(history.closed[made.b], "closed the head")
            yield f"It comes after {closer}, but belongs in the head, so it was moved back there."
        elif made.origin != NONE:
            inside = words.node(made.origin, "cannot hold it")
            if made.c == NONE:
                to = f"out, into {words.node(made.b)}"
            elif made.c == made.origin:
                to = "in front of that table"
            else:
                to = f"in front of {words.node(made.c, 'put in front of this')}"
            yield f"It could not stay in {inside}, so it was moved {to}."
            yield _FOSTERING
        end = min(history.page_ends.values(), default=None)
        is_in_page = made.change == Change.INSERT and made.b and self.log.nodes[made.b].node_name != "html"
        if end is not None and is_in_page and history.made[made.b].step < end < made.step:
            after = words.token(end, "closes nothing")
            yield f"It comes after {after}, which closes nothing, so it is inside {words.node(made.b)}."
        if self.number in history.closed and history.has_slash(self.number):
            yield "The / in its start tag closes nothing: only void, SVG and MathML elements can close themselves."

    def _joining(self) -> Iterator[str]:
        """Text comes in many tokens, but only a gap between two of them is news."""
        apart: list[tuple[int, Event]] = []
        end = self.node._end
        for event in self._of_kind(Change.EXTEND_TEXT):
            is_own = isinstance(self.history.token(event.step), Characters)  # held text is released by a tag
            start = self.log.start[event.step] if is_own else event.c - len(self.log.texts[event.b])
            if start > end:
                apart.append((start, event))
            end = event.c
        if not apart:
            return
        places = [self.words.point(start, event.c, "joined to it") for start, event in apart[:_MOST_TOLD]]
        yield f"The text at {listed(places, len(apart))} was joined to it, as no node came between them."
        if fostered := [(start, event) for start, event in apart if event.origin != NONE]:
            start, event = fostered[0]
            where, inside = self.words.point(start, event.c, "joined to it"), self.words.node(event.origin)
            yield f"The part at {where} was moved out of {inside}."
            yield _FOSTERING

    def _merging(self) -> Iterator[str]:
        names: dict[int, list[str]] = {}
        for event in self._of_kind(Change.ADD_ATTRIBUTE):
            names.setdefault(event.step, []).append(f'"{excerpt(self.log.texts[event.b])}"')
        for step, added in list(names.items())[:_MOST_TOLD]:
            tag = capitalised(self.words.token(step, "gave it attributes"))
            noun = "attribute" if len(added) == 1 else "attributes"
            yield f"{tag} made no element, but gave this one the {noun} {listed(added[:5], len(added))}."
        if len(names) > _MOST_TOLD:
            yield f"{counted(len(names) - _MOST_TOLD, 'more tag')} did the same."

    def _moving(self) -> Iterator[str]:
        words = self.words
        moves = [event for event in self._of_kind(Change.MOVE) if event.origin != NONE]
        for move in moves[:_MOST_TOLD]:
            to = f"in front of {words.node(move.c)}" if move.c != NONE else f"into {words.node(move.b)}"
            mover = capitalised(words.token(move.step, "moved it"))
            origin = words.node(move.origin, "was in this")
            yield f"{mover} came while it was open, and moved it out of {origin}, {to}."
        if len(moves) > _MOST_TOLD:
            yield f"It was moved {counted(len(moves) - _MOST_TOLD, 'more time')}."
        wraps = self._of_kind(Change.MOVE_CHILDREN)
        for wrap in wraps[:1]:
            wrapper = capitalised(words.token(wrap.step, "wrapped it"))
            yield f"{wrapper} wrapped it in a clone of {words.name(wrap.b)}."
        if moves or wraps:
            yield _ADOPTION
        for removal in self._of_kind(Change.DETACH):
            yield f"{capitalised(words.token(removal.step, 'removed it'))} took it out of the tree."

    def _closing(self) -> list[str]:
        """A clause on what closed the node, then any whole sentences."""
        history, words, node = self.history, self.words, self.node
        if not isinstance(node, Element):
            return [""]
        if self.number not in history.closed:
            if node._origin == "cloned":
                return [""]
            if node._namespace == HTML and not self.log.job.xml:
                return ["", "It is void: it has no content and no end tag."]
            return ["it closes itself with />"]
        step = history.closed[self.number]
        if isinstance(history.token(step), EndOfFile):
            return self._closing_at_the_end(node, step)
        closer = words.token(step, "closed it")
        late = []
        if self.number in history.late_end_tags:
            tag = words.token(history.late_end_tags[self.number], "comes too late")
            late = [f"{tag} seems meant for it, but comes too late."]
        if history.closed_itself(self.number):
            return [
                f"its end tag {closer} closed it" if node._origin == "written" else f"{closer} closed it",
                *late,
            ]
        if {node._name, getattr(history.token(step), "name", "")} <= HEADINGS and not self.log.job.xml:
            return [f"{closer} closed it", words.rule(step), *late]
        is_plain = node._origin != "written" or (words.is_end_tag(step) and self._end_is_optional(node))
        return [f"{closer} closed it", "" if is_plain else self._closing_rule(node, step), *late]

    def _closing_at_the_end(self, node: Element, step: int) -> list[str]:
        clause = "the end of the input closed it"
        is_outline = node._namespace == HTML and not self.log.job.xml and node._name in ("html", "body")
        if is_outline and node._name in self.history.page_ends:
            tag = self.words.token(self.history.page_ends[node._name], "closes nothing")
            return [clause, f"{tag} leaves it open, in case more content follows."]
        if is_outline or node._origin != "written" or self._end_is_optional(node):
            return [clause]
        return [clause, "It needs an end tag, and none reached it."]

    def _closing_rule(self, node: Element, step: int) -> str:
        tag, action = self.history.token(step), ACTIONS[self.log.action[step]]
        if self.words.is_end_tag(step) and action.rules_of not in ("in head", "foreign content"):
            return f"It was still open inside the element that {tag} ends."
        if (outer := self._closed_along_with(node, step)) is not None:
            return f"It was still open inside {self.words.node(outer)}, which ends there."
        is_table_part = action.rules_of in ("in table", "in table body", "in row")
        if is_table_part and node._name not in TABLE_FRAME:
            return "A part of a table ends whatever stray element is still open in that table."
        if action.citation.name.startswith("adoption agency"):
            return f"One {tag} cannot be inside another, so the open one is ended first, with what is open in it."
        return self.words.rule(step)

    def _closed_along_with(self, node: Element, step: int) -> int | None:
        """The outermost element around it that the same step closed, unless it may end without an end tag."""
        history, outer, above = self.history, None, self.history.parents[self.number]
        if self._end_is_optional(node) or node._namespace != HTML:
            return None
        for _ in range(_MOST_LEVELS):
            if history.closed.get(above) != step:
                break
            outer, above = above, history.parents[above]
        return outer

    def _end_is_optional(self, node: Element) -> bool:
        return node._name in OPTIONAL_END_IN_TEMPLATE and not self.log.job.xml

    def _carrying(self) -> Iterator[str]:
        carrier = self.history.carriers.get(self.number)
        if carrier is None or self.number in self.history.moved:
            return
        made, *later = self.history.events(carrier)
        # What was put into a block after the adoption agency had moved it went nowhere.
        if made.origin != NONE or any(move.origin != NONE and move.step > self.events[0].step for move in later):
            yield f"It is inside {self.words.node(carrier, 'was moved')}, which was moved."

    def _of_kind(self, change: Change) -> list[Event]:
        return [event for event in self.events if event.change == change]
