"""Writes a log: the traced parts of the parser tell it when a step begins and what changes."""

from array import array
from struct import Struct

from jsoup_nb.parser.drafts import Draft, Part
from jsoup_nb.parser.errors import ParseError
from jsoup_nb.parser.tokens import Characters, StartTag, Token
from jsoup_nb.tracing.changes import NONE, ChangeKind
from jsoup_nb.tracing.log import Log

_ROW, _CHANGE = Struct("8i").pack, Struct("4i").pack


class Recorder:
    def __init__(self, log: Log) -> None:
        self.log = log
        self.state = self.mode = 0
        self.token_numbers: dict[Token, int] = {}  # of the tokens that are being processed
        self._running: list[tuple[int, Token | None]] = []
        self._interrupted = False
        self._rows = array("i")  # one write for a step is much quicker than one to each column

    def add_step(self, action: int, start: int, end: int, token: int, first_change: int) -> None:
        length = 0 if token == NONE else len(self.log.drafts[token])
        self._rows.frombytes(_ROW(action, start, end, token, length, self.state, self.mode, first_change))

    def finish(self) -> Log:
        log = self.log
        columns = log.action, log.start, log.end, log.token, log.token_length, log.state, log.mode, log.first_change
        for at, column in enumerate(columns):
            values = self._rows[at :: len(columns)]
            column.extend(values if values.typecode == column.typecode else iter(values))
        del self._rows[:]
        log.state.append(self.state)
        log.mode.append(self.mode)
        log.first_change.append(len(log.changes))
        return log

    def enter_rule(self, action: int, token: Token | None) -> None:
        self._running.append((action, token))
        self._begin_rule_step(action, token)

    def leave_rule(self) -> None:
        self._running.pop()
        self._interrupted = bool(self._running)

    def change(self, change: ChangeKind, a: int = NONE, b: int = NONE, c: int = NONE) -> None:
        if self._interrupted:  # a rule goes on after another that it called, so it gets a further step
            self._begin_rule_step(*self._running[-1])
        self.log.changes.frombytes(_CHANGE(change, a, b, c))

    def error(self, error: ParseError) -> None:
        self.change(ChangeKind.ERROR, len(self.log.errors))
        self.log.errors.append(error)

    def add_draft(self, draft: Draft, start: int) -> int:
        self.log.drafts.append(draft)
        self.log.draft_start.append(start)
        return len(self.log.drafts) - 1

    def number_of(self, token: Token) -> int:
        number = self.token_numbers.get(token)
        if number is None:
            number = self.token_numbers[token] = self.add_draft(_draft_of(token), token._start)
        return number

    def _begin_rule_step(self, action: int, token: Token | None) -> None:
        self._interrupted = False
        if token is None:
            self.add_step(action, 0, 0, NONE, len(self.log.changes))
        else:
            self.add_step(action, token._start, token._end, self.number_of(token), len(self.log.changes))


def _draft_of(token: Token) -> Draft:
    """For the tokens that were not built from a draft: text, the end, and a tag that a rule renamed."""
    if isinstance(token, Characters):
        return [Part.CHARACTERS, token.data]
    if isinstance(token, StartTag):
        draft: Draft = [Part.START_TAG, token.name]
        for name, value in token.attributes.items():
            draft += Part.ATTRIBUTE, name, Part.VALUE, value
        return [*draft, Part.SELF_CLOSING] if token.self_closing else draft
    return [Part.END_OF_FILE]
