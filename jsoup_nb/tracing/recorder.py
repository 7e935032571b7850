"""Writes a log: the traced parts of the parser tell it when a step begins and what changes."""

from jsoup_nb.parser.drafts import Draft, Part
from jsoup_nb.parser.errors import ParseError
from jsoup_nb.parser.tokens import Characters, StartTag, Token
from jsoup_nb.tracing.changes import NONE, Change
from jsoup_nb.tracing.log import Log


class Recorder:
    def __init__(self, log: Log) -> None:
        self.log = log
        self.state = self.mode = 0
        self.token_numbers: dict[Token, int] = {}  # of the tokens that are being processed
        self._running: list[tuple[int, Token | None]] = []
        self._interrupted = False

    def begin_step(self, action: int, start: int, end: int, token: int) -> None:
        log = self.log
        log.action.append(action)
        log.start.append(start)
        log.end.append(end)
        log.token.append(token)
        log.token_length.append(0 if token == NONE else len(log.drafts[token]))
        self.note_state()

    def note_state(self) -> None:
        log = self.log
        log.state.append(self.state)
        log.mode.append(self.mode)
        log.first_change.append(len(log.changes))

    def enter_rule(self, action: int, token: Token | None) -> None:
        self._running.append((action, token))
        self._begin_rule_step(action, token)

    def leave_rule(self) -> None:
        self._running.pop()
        self._interrupted = bool(self._running)

    def change(self, change: Change, a: int = NONE, b: int = NONE, c: int = NONE) -> None:
        if self._interrupted:  # a rule goes on after another that it called, so it gets a further step
            self._begin_rule_step(*self._running[-1])
        self.log.changes.extend((change, a, b, c))

    def error(self, error: ParseError) -> None:
        self.change(Change.ERROR, len(self.log.errors))
        self.log.errors.append(error)

    def add_draft(self, draft: Draft, start: int) -> int:
        self.log.drafts.append(draft)
        self.log.draft_start.append(start)
        return len(self.log.drafts) - 1

    def number_of(self, token: Token) -> int:
        if token not in self.token_numbers:
            self.token_numbers[token] = self.add_draft(_draft_of(token), token._start)
        return self.token_numbers[token]

    def _begin_rule_step(self, action: int, token: Token | None) -> None:
        self._interrupted = False
        if token is None:
            self.begin_step(action, 0, 0, NONE)
        else:
            self.begin_step(action, token._start, token._end, self.number_of(token))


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
