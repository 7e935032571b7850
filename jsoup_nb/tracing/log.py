"""The record of one parse: columns of numbers, and the tables that they point into."""

from array import array
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from itertools import compress, count
from typing import Literal

from jsoup_nb.dom.node import Node
from jsoup_nb.parser.citation import Citation
from jsoup_nb.parser.drafts import DraftPart
from jsoup_nb.parser.engine import Job
from jsoup_nb.parser.errors import ParseError
from jsoup_nb.tracing.changes import ChangeKind


@dataclass(frozen=True)
class Action:
    """A tokenizer state, a rule or a phase: something that a step can be a run of."""

    kind: Literal["tokenizer", "tree"]
    citation: Citation
    rules_of: str | None = None  # the mode in whose table the rule is


class Log:
    def __init__(self, job: Job) -> None:
        self.job = job

        # One entry for each step. The last three have one more, for how things stand at the end.
        self.action = array("i")
        self.start = array("i")
        self.end = array("i")
        self.token = array("i")
        self.token_length = array("i")  # how much of that draft had been written
        self.state = array("i")
        self.mode = array("i")
        self.first_change = array("i")

        self.changes = array("i")  # four numbers each: the kind of change, a, b and c

        self.drafts: list[Sequence[DraftPart | str]] = []  # equal ones may be one tuple
        self.draft_start = array("i")
        self.nodes: list[Node] = []  # by number: a copy of each node as it was when made
        self.texts: list[str] = []
        self.errors: list[ParseError] = []
        # For each text that was added to a node: the node's number, the text's, and where the text starts and ends.
        self.additions: list[tuple[int, int, int, int]] = []

    def __len__(self) -> int:
        return len(self.action)

    def columns(self) -> "tuple[array[int], ...]":
        """In the order of a step's row."""
        return (
            self.action,
            self.start,
            self.end,
            self.token,
            self.token_length,
            self.state,
            self.mode,
            self.first_change,
        )

    def changes_in(self, first_step: int, last_step: int) -> Iterator[tuple[int, int, int, int]]:
        numbers = iter(self.changes[self.first_change[first_step] : self.first_change[last_step + 1]])
        return zip(numbers, numbers, numbers, numbers, strict=True)

    def changes_of(self, kinds: Container[int]) -> Iterator[tuple[int, int, int, int, int]]:
        """Those of some kinds, each after the number of its step."""
        changes, first_change, step = self.changes, self.first_change, 0
        for at in compress(count(0, 4), map(kinds.__contains__, changes[::4])):
            while first_change[step + 1] <= at:
                step += 1
            yield step, changes[at], changes[at + 1], changes[at + 2], changes[at + 3]

    def add_text(self, text: str) -> int:
        self.texts.append(text)
        return len(self.texts) - 1

    def errors_in(self, step: int) -> list[ParseError]:
        return [self.errors[a] for change, a, _, _ in self.changes_in(step, step) if change == ChangeKind.ERROR]
