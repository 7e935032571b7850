"""The real tokenizer, run one state at a time with each run recorded."""

import sys

from jsoup_nb.parser.drafts import DraftPart
from jsoup_nb.parser.errors import ErrorCode, ErrorLog
from jsoup_nb.parser.tokenizer.data import data
from jsoup_nb.parser.tokenizer.machine import Next, State, Tokenizer
from jsoup_nb.parser.tokens import Characters, EndOfFile, Token
from jsoup_nb.tracing.catalogue import STATE_NUMBERS
from jsoup_nb.tracing.changes import NONE, ChangeKind
from jsoup_nb.tracing.recorder import Recorder

_EMIT = ChangeKind.EMIT  # looking a member up is slow, and every token needs this one
_WITHOUT_DRAFT = Characters, EndOfFile


class TracedErrors(ErrorLog):
    """Records every error, however few the document keeps."""

    def __init__(self, recorder: Recorder) -> None:
        job = recorder.log.job
        super().__init__(job.source, job.max_errors)
        self._recorder = recorder

    def report(self, code: ErrorCode, offset: int, **details: object) -> None:
        super().report(code, offset, **details)
        self._recorder.error(self.describe(code, offset, details))


class TracedTokenizer(Tokenizer):
    def __init__(self, recorder: Recorder, data: State = data, errors: type[TracedErrors] = TracedErrors) -> None:
        super().__init__(errors(recorder), data)
        self._recorder = recorder
        self._draft_number = NONE
        self._forbidden = self.errors.forbidden_characters()
        self._next_forbidden = next(self._forbidden, sys.maxsize)

    def run(self) -> None:
        # Tokens wait until the state has returned, so that its step is whole before the tree's steps begin.
        process = self.emit
        emitted: list[Token] = []
        self.emit = emitted.append
        recorder, changes, size = self._recorder, self._recorder.log.changes, len(self.stream)
        following: Next = self.state
        while following is not None:
            state, start, first_change = self.state, self.pos, len(changes)
            following = state(self)
            end = self.pos
            if end > self._next_forbidden:
                self._report_forbidden()
            if end <= start:  # a step that consumed nothing is shown on the character that it looked at
                end = start + 1
            if end > size:
                start, end = min(start, size), size
            shown = self._note_emitted(emitted) if emitted else self._draft_number
            self.state = following or state
            recorder.add_state_step(start, end, shown, first_change, STATE_NUMBERS[self.state])
            if emitted:
                for token in emitted:
                    process(token)
                emitted.clear()
                recorder.token_numbers.clear()

    def begin(self, *draft: DraftPart | str) -> None:
        super().begin(*draft)
        self._draft_number = self._recorder.add_draft(self.draft, self.mark)

    def switch_to(self, next_state: State) -> None:
        self.state, number = next_state, STATE_NUMBERS[next_state]
        self._recorder.change(ChangeKind.SWITCH_STATE, number)
        self._recorder.state = number

    def _report_forbidden(self) -> None:
        while self._next_forbidden < self.pos:
            self._recorder.error(self.errors.describe_character(self._next_forbidden))
            self._next_forbidden = next(self._forbidden, sys.maxsize)

    def _note_emitted(self, emitted: list[Token]) -> int:
        """Returns the number of the token that the step shows."""
        recorder = self._recorder
        for token in emitted:
            if isinstance(token, _WITHOUT_DRAFT):
                number = recorder.add_token(token)
            else:
                number = recorder.finish_draft(self._draft_number, token)
            recorder.change(_EMIT, number)
        self._draft_number = NONE
        return recorder.token_numbers[emitted[0]]
