"""One step of a trace, built from the log when it is asked for."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Literal

from jsoup_nb.display import Displayable
from jsoup_nb.dom.element import Element
from jsoup_nb.parser.drafts import token_from
from jsoup_nb.parser.errors import ParseError
from jsoup_nb.parser.tokens import Token
from jsoup_nb.pickles import stored
from jsoup_nb.positions import SourceRange
from jsoup_nb.strings import excerpt
from jsoup_nb.tracing.catalogue import ACTIONS, MODE_NAMES, STATE_NAMES
from jsoup_nb.tracing.changes import NONE, SENTENCES, ChangeKind
from jsoup_nb.tracing.log import Log
from jsoup_nb.tracing.naming import name_of

_PLACEHOLDER = re.compile(r"\{([abc]):(\w+)\}")
_TEMPLATES: dict[int, list[tuple[str, list[tuple[int, str]]]]] = {
    change: [
        (
            _PLACEHOLDER.sub("{}", each),
            [("abc".index(slot), meaning) for slot, meaning in _PLACEHOLDER.findall(each)],
        )
        for each in sentences
    ]
    for change, sentences in SENTENCES.items()
}
_ORIGINS = {"implied": "an implied ", "reopened": "a reopened ", "cloned": "the cloned "}


@stored
@dataclass(frozen=True, slots=True)
class Effect:
    """One thing that a step did. `kind` is a word such as "insert", "pop" or "switch-mode"."""

    kind: str
    description: str

    def __str__(self) -> str:
        return self.description


@dataclass(frozen=True, slots=True, repr=False)
class Step(Displayable):
    """One run of a tokenizer state, or of one of the tree builder's rules."""

    index: int
    kind: Literal["tokenizer", "tree"]
    rule: str  # the name of the state, rule or phase that ran
    span: SourceRange  # the characters that a state read, or the token that a rule was given
    tokenizer_state: str
    insertion_mode: str | None  # None in XML
    rules_of: str | None  # the mode whose rule ran, which is another when the insertion mode borrows one
    # In a tokenizer step, as much of the token as has been built. Each lookup makes a new one.
    token: Token | None = field(compare=False)
    explanation: str
    spec_url: str
    effects: tuple[Effect, ...]
    errors: tuple[ParseError, ...]

    def __repr__(self) -> str:
        where = self.tokenizer_state if self.kind == "tokenizer" else self.rule
        if self.kind == "tree" and self.insertion_mode:
            where = f"{self.insertion_mode}, {where}"
        return f"<Step {self.index} at {self.span.start}: {self.kind}, {where}>"


def step_at(log: Log, index: int) -> Step:
    action = ACTIONS[log.action[index]]
    token = None
    if (number := log.token[index]) != NONE:
        draft = log.drafts[number][: log.token_length[index]]
        token = token_from(draft, log.draft_start[number], _token_end(log, index))
        token._source = log.job.source
    return Step(
        index,
        action.kind,
        action.citation.name,
        log.job.source.range(log.start[index], log.end[index]),
        STATE_NAMES[log.state[index]],
        MODE_NAMES[log.mode[index]],
        action.rules_of,
        token,
        action.citation.sentence,
        action.citation.url,
        tuple(_effect(log, *change) for change in log.changes_in(index, index) if change[0] != ChangeKind.ERROR),
        tuple(log.errors_in(index)),
    )


def _token_end(log: Log, index: int) -> int:
    """A state may look past the token that it emits; the tree's first step on that token does not."""
    emitted = index + 1 < len(log) and ACTIONS[log.action[index + 1]].kind == "tree"
    same_token = emitted and log.token[index + 1] == log.token[index]
    return log.end[index + 1] if same_token else log.end[index]


def _effect(log: Log, change: int, a: int, b: int, c: int) -> Effect:
    return Effect(ChangeKind(change).kind, describe(partial(spell, log), change, a, b, c))


def describe(spelling: Callable[[str, int], str], change: int, *numbers: int) -> str:
    """The sentence for a change. `spelling` is `spell` for its log."""
    for sentence, placeholders in _TEMPLATES[change]:
        words = [spelling(meaning, numbers[slot]) for slot, meaning in placeholders if numbers[slot] != NONE]
        if len(words) == len(placeholders):
            return sentence.format(*words)
    raise AssertionError("no sentence fits")


def spell(log: Log, meaning: str, number: int) -> str:
    match meaning:
        case "node":
            return str(name_of(log.nodes[number]))
        case "new":
            node = log.nodes[number]
            return (_ORIGINS.get(node._origin, "") if isinstance(node, Element) else "") + str(name_of(node))
        case "token":
            return str(token_from(log.drafts[number], 0, 0))
        case "state":
            return STATE_NAMES[number]
        case "mode":
            return str(MODE_NAMES[number])
        case "quoted":
            return f'"{excerpt(log.texts[number], 24)}"'
    return log.texts[number]
