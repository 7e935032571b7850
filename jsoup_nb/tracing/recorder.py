"""Writes a log: the traced parts of the parser tell it when a step begins and what changes."""

from array import array
from collections.abc import Sequence
from struct import Struct

from jsoup_nb.parser.drafts import Draft, DraftPart
from jsoup_nb.parser.errors import ParseError
from jsoup_nb.parser.tokens import Characters, StartTag, Token
from jsoup_nb.tracing.catalogue import STATE_NAMES
from jsoup_nb.tracing.changes import NONE, ChangeKind
from jsoup_nb.tracing.log import Log
from jsoup_nb.tracing.tag_steps import TagSteps

_Finished = tuple[DraftPart | str, ...]  # a draft that will grow no more

_ROW, _CHANGE = Struct("8i").pack, Struct("4i").pack
_EMIT, _CHARACTERS = ChangeKind.EMIT, DraftPart.CHARACTERS  # looking a member up is slow
# Most changes are one of these.
_SWITCHES = [_CHANGE(ChangeKind.SWITCH_STATE, state, NONE, NONE) for state in range(len(STATE_NAMES))]


class Recorder:
    def __init__(self, log: Log) -> None:
        self.log = log
        self.state = self.mode = 0
        self.token_numbers: dict[Token, int] = {}  # of the tokens that are being processed
        self._running: list[tuple[int, int, int, int, int]] = []  # for each rule, how its steps' rows begin
        self._interrupted = False
        self._finished: dict[_Finished, _Finished] = {}
        self._rows = array("i")  # one write for a step is much quicker than one to each column

    def add_state_step(self, start: int, end: int, token: int, first_change: int, next_state: int) -> None:
        """A run of the tokenizer's state, which ends by switching to the next unless that is the same."""
        state, length = self.state, 0 if token == NONE else len(self.log.drafts[token])
        self._rows.frombytes(_ROW(state, start, end, token, length, state, self.mode, first_change))
        if next_state != state:
            self.log.changes.frombytes(_SWITCHES[next_state])
            self.state = next_state

    def add_tag_steps(self, steps: TagSteps, tag: Token, values: list[str]) -> None:
        """All the steps from the `<` of a tag to its `>`."""
        changes, draft = self.log.changes, steps.draft_with(values)
        number = self.token_numbers[tag] = self.add_draft(self._finished.setdefault(draft, draft), tag._start)
        self._rows.frombytes(steps.rows(tag._start, number, self.mode, len(changes), values))
        changes.frombytes(steps.switches + _CHANGE(_EMIT, number, NONE, NONE) + steps.last_switch)

    def add_text_step(self, text: Characters) -> None:
        """The one step in which the data state reads a run of text."""
        changes, draft, state = self.log.changes, (_CHARACTERS, text.data), self.state
        number = self.token_numbers[text] = self.add_draft(self._finished.setdefault(draft, draft), text._start)
        self._rows.frombytes(_ROW(state, text._start, text._end, number, 2, state, self.mode, len(changes)))
        changes.frombytes(_CHANGE(_EMIT, number, NONE, NONE))

    def finish(self) -> Log:
        log = self.log
        columns = log.columns()
        for at, column in enumerate(columns):
            column.extend(self._rows[at :: len(columns)])
        del self._rows[:]
        self._finished.clear()
        log.state.append(self.state)
        log.mode.append(self.mode)
        log.first_change.append(len(log.changes))
        return log

    def enter_rule(self, action: int, token: Token | None) -> None:
        if token is None:
            start, end, number, length = 0, 0, NONE, 0
        else:
            number = self.token_numbers[token] if token in self.token_numbers else self.add_token(token)
            start, end, length = token._start, token._end, len(self.log.drafts[number])
        self._running.append((action, start, end, number, length))
        self._interrupted = False
        self._rows.frombytes(_ROW(action, start, end, number, length, self.state, self.mode, len(self.log.changes)))

    def leave_rule(self) -> None:
        self._running.pop()
        self._interrupted = bool(self._running)

    def change(self, change: ChangeKind, a: int = NONE, b: int = NONE, c: int = NONE) -> None:
        if self._interrupted:  # a rule goes on after another that it called, so it gets a further step
            self._interrupted = False
            self._rows.frombytes(_ROW(*self._running[-1], self.state, self.mode, len(self.log.changes)))
        self.log.changes.frombytes(_CHANGE(change, a, b, c))

    def error(self, error: ParseError) -> None:
        self.change(ChangeKind.ERROR, len(self.log.errors))
        self.log.errors.append(error)

    def add_draft(self, draft: Sequence[DraftPart | str], start: int) -> int:
        self.log.drafts.append(draft)
        self.log.draft_start.append(start)
        return len(self.log.drafts) - 1

    def finish_draft(self, number: int, token: Token) -> int:
        """Pages repeat their tags and texts. Keeping each once saves memory, and the collector's time."""
        draft = tuple(self.log.drafts[number])
        self.log.drafts[number] = self._finished.setdefault(draft, draft)
        self.token_numbers[token] = number
        return number

    def add_token(self, token: Token) -> int:
        """For the tokens that were not built from a draft: text, the end, and a tag that a rule renamed."""
        draft = _draft_of(token)
        number = self.token_numbers[token] = self.add_draft(self._finished.setdefault(draft, draft), token._start)
        return number


def _draft_of(token: Token) -> _Finished:
    if isinstance(token, Characters):
        return DraftPart.CHARACTERS, token.data
    if isinstance(token, StartTag):
        draft: Draft = [DraftPart.START_TAG, token.name]
        for name, value in token.attributes.items():
            draft += DraftPart.ATTRIBUTE, name, DraftPart.VALUE, value
        return (*draft, DraftPart.SELF_CLOSING) if token.self_closing else tuple(draft)
    return (DraftPart.END_OF_FILE,)
