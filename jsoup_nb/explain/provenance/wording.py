"""How nodes, tokens and rules are named in a sentence, and the places that a sentence points to."""

from collections.abc import Iterable
from typing import NamedTuple

from jsoup_nb.explain.excerpts import Line, Mark, excerpt_as_written
from jsoup_nb.explain.provenance.history import Event, History
from jsoup_nb.parser.tokens import Characters, EndOfFile, StartTag, Token
from jsoup_nb.pickles import stored
from jsoup_nb.positions import Position, Source, SourceRange
from jsoup_nb.strings import WHITESPACE
from jsoup_nb.tracing.catalogue import ACTIONS
from jsoup_nb.tracing.changes import NONE, ChangeKind
from jsoup_nb.tracing.naming import NodeName, name_of

MOST_LISTED = 3  # of events of one kind
FOSTERING = "Outside its cells a table holds only its own parts (foster parenting)."


@stored
class Place(NamedTuple):
    """A stretch of the source, and a few words on its part in the story."""

    range: SourceRange
    label: str


def excerpt_of_places(source: str | Source, places: Iterable[Place]) -> tuple[Line, ...]:
    source = Source(source) if isinstance(source, str) else source
    return excerpt_as_written(source, (_mark(source.text, place) for place in places))


def _mark(source: str, place: Place) -> Mark:
    """White space that a place begins with is left unmarked, unless there is nothing else."""
    start, end = place.range.start, place.range.end.offset
    written = source[start.offset : end]
    blank = Source(written[: len(written) - len(written.lstrip() or written)])
    past = blank.position(len(blank.stream))
    column = past.column + start.column - 1 if past.line == 1 else past.column
    return Mark(Position(start.offset + past.offset, start.line + past.line - 1, column), end, "place", place.label)


class Wording:
    def __init__(self, history: History) -> None:
        self.history, self.log = history, history.log
        self.places: list[Place] = []

    def point(self, start: int, end: int, label: str) -> str:
        """Note a place to show, if it has a label, and give its line and column."""
        place = self.history.source.range(start, end)
        if label and all(place != noted.range for noted in self.places):
            self.places.append(Place(place, label))
        return self.history.source.where(start)

    def point_at_text(self, start: int, end: int, label: str) -> str:
        """Point at the words, not at the line break before them."""
        written = self.history.source.stream[start:end]
        return self.point(start + len(written) - len(written.lstrip(WHITESPACE) or written), end, label)

    def name(self, number: int) -> str:
        """`<p>`, `the text "…"` or `the comment`."""
        article, noun = self._name(number)
        return f"the {noun}" if article else noun

    def _name(self, number: int) -> NodeName:
        pieces = (event.b for event in self.history.events(number, ChangeKind.EXTEND_TEXT))
        return name_of(self.log.nodes[number], "".join(self.log.texts[piece] for piece in pieces))

    def node(self, number: int, label: str = "") -> str:
        """`the <p> at 3:1`, or `the implied <tbody>`."""
        node, noun = self.log.nodes[number], self._name(number).noun
        if node._is_root:
            return f"the {noun}"
        if node._origin != "written":
            return f"the {node._origin} {noun}"
        return f"the {noun} at {self.point(node._start, node._end, label)}"

    def closer(self, number: int, label: str = "") -> str:
        """The token that closed an element which was once open."""
        closing = self.history.closing(number)
        assert closing is not None
        return self.token(closing.token, label)

    def token_of(self, step: int, label: str = "") -> str:
        return self.token(self.history.token(step), label)

    def token(self, token: Token, label: str = "") -> str:
        """`the <tr> at 9:5`, `</table> at 11:3` or `the end of the input`."""
        if isinstance(token, EndOfFile):
            return str(token)
        name = f"the {token}" if isinstance(token, StartTag) else str(token)
        point = self.point_at_text if isinstance(token, Characters) else self.point
        return f"{name} at {point(token._start, token._end, label)}"

    def fostering(self, insertion: Event) -> str:
        """`could not stay in the <table> at 1:1, so it was moved in front of that table`."""
        inside = self.node(insertion.origin, "cannot hold it")
        if insertion.c == NONE:
            to = f"out, into {self.node(insertion.b)}"
        elif insertion.c == insertion.origin:
            to = "in front of that table"
        else:
            to = f"in front of {self.node(insertion.c, 'put in front of this')}"
        return f"could not stay in {inside}, so it was moved {to}"

    def rule(self, step: int) -> str:
        """The rule's own sentence, with its insertion mode unless that is the everyday one."""
        action = ACTIONS[self.log.action[step]]
        sentence = action.citation.sentence.replace("`", "")
        if action.rules_of in (None, "in body"):
            return sentence
        return f"By the rules for “{action.rules_of}”, {sentence[0].lower()}{sentence[1:]}"
