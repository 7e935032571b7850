"""Counts a trace's moves from state to state, or from mode to mode, with what caused each."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import compress, count
from typing import NamedTuple

from jsoup_nb.parser.drafts import token_from
from jsoup_nb.parser.errors import ErrorLog
from jsoup_nb.parser.tokenizer.data import data
from jsoup_nb.parser.tokenizer.machine import Tokenizer
from jsoup_nb.parser.tokens import Characters, EndOfFile, EndTag, StartTag
from jsoup_nb.parser.xml.machine import XmlTokenizer
from jsoup_nb.parser.xml.states.data import data as xml_data
from jsoup_nb.strings import WHITESPACE, excerpt
from jsoup_nb.tracing.catalogue import ACTIONS, MODE_NAMES, STATE_NAMES, STATE_NUMBERS
from jsoup_nb.tracing.changes import NONE, ChangeKind
from jsoup_nb.tracing.log import Log

# A word in a tokenizer state's name, and the family that it puts the state in.
_FAMILIES = {
    name: name
    for name in ("script data", "RCDATA", "RAWTEXT", "DOCTYPE", "comment", "CDATA", "processing instruction")
} | {"reference": "character reference", "ampersand": "character reference", "attribute": "attribute"}


class Transition(NamedTuple):
    source: str
    target: str
    is_imposed: bool = False  # on the tokenizer, by the tree builder


@dataclass
class StateGraph:
    start: str
    end: str
    steps: Counter[str] = field(default_factory=Counter)
    errors: Counter[str] = field(default_factory=Counter)
    causes: dict[Transition, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    folded: dict[str, int] = field(default_factory=dict)  # how many states each family's name stands for

    def fold_to(self, most: int) -> None:
        """Make whole families into one state each, the largest first, until few enough are left."""
        families: dict[str, list[str]] = defaultdict(list)
        for state in self.steps:
            if family := next((name for word, name in _FAMILIES.items() if word in state), None):
                families[family].append(state)
        renamed: dict[str, str] = {}
        left = len(self.steps)
        # Attributes are what a reader most wants to follow, so they go last.
        for family, states in sorted(families.items(), key=lambda pair: (pair[0] == "attribute", -len(pair[1]))):
            if left > most and len(states) > 1:
                left -= len(states) - 1
                self.folded[family] = len(states)
                renamed |= dict.fromkeys(states, family)
        self.start, self.end = renamed.get(self.start, self.start), renamed.get(self.end, self.end)
        self.steps, self.errors = _merged(self.steps, renamed), _merged(self.errors, renamed)
        causes, self.causes = self.causes, defaultdict(Counter)
        for (source, target, is_imposed), counts in causes.items():
            move = Transition(renamed.get(source, source), renamed.get(target, target), is_imposed)
            if move.source != move.target:
                self.causes[move].update(counts)


def _merged(counts: Counter[str], renamed: dict[str, str]) -> Counter[str]:
    merged: Counter[str] = Counter()
    for state, times in counts.items():
        merged[renamed.get(state, state)] += times
    return merged


def state_graph_of(log: Log, machine: str) -> StateGraph:
    """The states or modes come in the order in which they were first reached."""
    is_tokenizer = machine == "tokenizer"
    names = STATE_NAMES if is_tokenizer else list(map(str, MODE_NAMES))
    column, switch = (log.state, ChangeKind.SWITCH_STATE) if is_tokenizer else (log.mode, ChangeKind.SWITCH_MODE)
    # A fragment's context chooses where each machine starts, before there is any token.
    first = next(step for step in range(len(log)) if ACTIONS[log.action[step]].kind == "tokenizer")
    graph = StateGraph(names[column[first]], names[column[-1]])
    graph.steps[graph.start] = 0
    is_own = [ACTIONS[action].kind == machine for action in log.action]
    readings = dict(zip(compress(count(), is_own), _readings(log), strict=True)) if is_tokenizer else {}
    moves: list[tuple[int, int, bool, str]] = []
    here = column[first]
    for step, change, there, _, _ in log.changes_of({switch, ChangeKind.ERROR}):
        if step < first:
            continue
        if change != switch:
            graph.errors.update([names[column[step]]] * is_own[step])
        elif there != here:
            moves.append(
                (here, there, not is_own[step], readings[step] if step in readings else _token_in(log, step))
            )
            here = there
    for (source, target, is_imposed, cause), times in Counter(moves).items():
        graph.causes[Transition(names[source], names[target], is_imposed)][cause] = times
        graph.steps[names[target]] = 0
    for number, times in Counter(compress(column[first:], is_own[first:])).items():
        graph.steps[names[number]] = times
    return graph


def _token_in(log: Log, step: int) -> str:
    if log.token[step] == NONE:
        return ""
    match token := token_from(log.drafts[log.token[step]], 0, 0):
        case StartTag() | EndTag():
            return f"<{'/' if isinstance(token, EndTag) else ''}{excerpt(token.name, 14)}>"
        case Characters():
            return "text" if token.data.strip(WHITESPACE) else "space"
        case EndOfFile():
            return "EOF"
    return str(token).removeprefix("a ")


class _Watched(Tokenizer):
    looked_at = -1

    def next_char(self) -> str:
        self.looked_at = self.pos
        return super().next_char()


class _WatchedXml(_Watched, XmlTokenizer):
    pass


def _readings(log: Log) -> Iterator[str]:
    """What settled each tokenizer step. The log omits a character that was put back, so the states run again."""
    errors = ErrorLog(log.job.source, 0)
    tokenizer = _WatchedXml(errors, xml_data) if log.job.xml else _Watched(errors, data)
    states = list(STATE_NUMBERS)
    tokenizer.emit = lambda token: None
    tokenizer.cdata_allowed = lambda: STATE_NAMES[log.state[step + 1]] == "CDATA section"
    for step in range(len(log)):
        if ACTIONS[log.action[step]].kind == "tokenizer":
            start, tokenizer.looked_at = tokenizer.pos, -1
            states[log.state[step]](tokenizer)
            if tokenizer.looked_at >= max(start, tokenizer.pos - 1):
                yield _character_class(tokenizer.stream[tokenizer.looked_at : tokenizer.looked_at + 1])
            else:
                yield excerpt(tokenizer.stream[start : tokenizer.pos], 10)


@lru_cache
def _character_class(char: str) -> str:
    if not char:
        return "EOF"
    if char in WHITESPACE:
        return "space"
    if char.isascii() and char.isalnum():
        return "a–z" if char.isalpha() else "0–9"
    return excerpt(char)
