"""The real tokenizer, run one state at a time with each run recorded."""

from collections.abc import Callable

from jsoup_nb.parser.drafts import Part
from jsoup_nb.parser.errors import ErrorCode, ErrorLog
from jsoup_nb.parser.tokenizer.data import data
from jsoup_nb.parser.tokenizer.machine import State, Tokenizer
from jsoup_nb.parser.tokens import Characters, EndOfFile, Token
from jsoup_nb.tracing.catalogue import STATE_NUMBERS
from jsoup_nb.tracing.changes import NONE, Change
from jsoup_nb.tracing.recorder import Recorder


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
        self._next_forbidden = next(self._forbidden, None)

    def run(self) -> None:
        # Tokens wait until the state has returned, so that its step is whole before the tree's steps begin.
        process = self.emit
        emitted: list[Token] = []
        self.emit = emitted.append
        while self._step(emitted):
            self._deliver(emitted, process)
        self._deliver(emitted, process)

    def begin(self, *draft: Part | str) -> None:
        super().begin(*draft)
        self._draft_number = self._recorder.add_draft(self.draft, self.mark)

    def switch_to(self, next_state: State) -> None:
        super().switch_to(next_state)
        self._recorder.change(Change.SWITCH_STATE, STATE_NUMBERS[next_state])
        self._recorder.state = STATE_NUMBERS[next_state]

    def _step(self, emitted: list[Token]) -> bool:
        recorder, log = self._recorder, self._recorder.log
        state, start, size = self.state, self.pos, len(self.stream)
        recorder.begin_step(recorder.state, min(start, size), 0, NONE)
        following = state(self)
        # A step that consumed nothing is shown on the character that it looked at.
        log.end[-1] = min(max(self.pos, start + 1), size)
        while self._next_forbidden is not None and self._next_forbidden < self.pos:
            recorder.error(self.errors.describe_character(self._next_forbidden))
            self._next_forbidden = next(self._forbidden, None)

        shown = self._draft_number
        for token in emitted:
            if not isinstance(token, Characters | EndOfFile):
                recorder.token_numbers[token] = self._draft_number
            recorder.change(Change.EMIT, recorder.number_of(token))
        if emitted:
            shown, self._draft_number = recorder.number_of(emitted[0]), NONE
        if shown != NONE:
            log.token[-1], log.token_length[-1] = shown, len(log.drafts[shown])

        if following is not None and following is not state:
            self.switch_to(following)
        else:
            self.state = state
        return following is not None

    def _deliver(self, emitted: list[Token], process: Callable[[Token], None]) -> None:
        if emitted:
            for token in emitted:
                process(token)
            emitted.clear()
            self._recorder.token_numbers.clear()
