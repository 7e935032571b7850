"""The real tokenizer, run one state at a time with each run recorded."""

import sys
from collections.abc import Callable
from dataclasses import replace

from jsoup_nb.parser.drafts import DraftPart
from jsoup_nb.parser.errors import ErrorCode, ErrorLog
from jsoup_nb.parser.tokenizer.data import TEXT_THEN_MARKUP, data
from jsoup_nb.parser.tokenizer.machine import Next, State, Tokenizer
from jsoup_nb.parser.tokens import Characters, EndOfFile, EndTag, StartTag, Token
from jsoup_nb.positions import Source
from jsoup_nb.tracing.catalogue import STATE_NUMBERS
from jsoup_nb.tracing.changes import NONE, ChangeKind
from jsoup_nb.tracing.log import Log
from jsoup_nb.tracing.recorder import Recorder
from jsoup_nb.tracing.tag_steps import TagSteps

_EMIT = ChangeKind.EMIT  # looking a member up is slow, and every token needs this one
_WITHOUT_DRAFT = Characters, EndOfFile
_MEETINGS = 3  # keeping a tag's steps costs as much as taking them this often
_LONGEST_KEPT = 300  # characters of an emptied tag; the steps' memory grows with the square of its attributes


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
        self._meetings: dict[str, int] = {}
        self._kept: dict[str, TagSteps | None] = {}

    def run(self) -> None:
        # Tokens wait until the state has returned, so that its step is whole before the tree's steps begin.
        process = self.emit
        emitted: list[Token] = []
        self.emit = emitted.append
        recorder, changes, size = self._recorder, self._recorder.log.changes, len(self.stream)
        following: Next = self.state
        while following is not None:
            if self.state is data:
                self._repeat_kept_steps(process)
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

    def _repeat_kept_steps(self, process: Callable[[Token], None]) -> None:
        """Goes on through plain text, and tags like those met before, and logs what the states would have."""
        recorder, pos = self._recorder, self.pos
        for match in TEXT_THEN_MARKUP.finditer(self.stream, pos):
            text, written = match.groups()
            if match.end() > self._next_forbidden:
                break
            if text:
                start, pos = pos, pos + len(text)
                recorder.add_text_step(characters := Characters(text, start, pos))
                process(characters)
            if not written or "&" in written or "\0" in written:
                break
            parts = written.split('"')
            emptied, values = '""'.join(parts[::2]), parts[1::2]
            # With a quote left open, the `>` is in a value.
            if len(parts) == len(values) * 2 or not (steps := self._kept.get(emptied) or self._meet(emptied)):
                break
            start, pos = pos, pos + len(written)
            recorder.add_tag_steps(steps, tag := steps.token_with(values, start, pos), values)
            if type(tag) is StartTag:
                self.last_start_tag = tag.name
            process(tag)
            recorder.token_numbers.clear()
            if self.state is not data:
                break
        self.pos = self.mark = pos

    def _meet(self, emptied: str) -> TagSteps | None:
        if len(emptied) > _LONGEST_KEPT or emptied.count("<") > 1 or emptied[1] in "!?":
            return None
        self._meetings[emptied] = count = self._meetings.get(emptied, 0) + 1
        if count == _MEETINGS:
            self._kept[emptied] = self._steps_through(emptied)
        return self._kept.get(emptied)

    def _steps_through(self, emptied: str) -> TagSteps | None:
        """None unless it is one tag, with no error, in which each pair of quotes is a value's."""
        recorder = Recorder(Log(replace(self._recorder.log.job, source=Source(emptied))))
        recorder.state = self._recorder.state
        tokens: list[Token] = []
        alone = TracedTokenizer(recorder)
        alone.emit = tokens.append
        alone.run()
        log, tag = recorder.finish(), tokens[0]
        if log.errors or not isinstance(tag, StartTag | EndTag):
            return None
        steps = TagSteps(log, tag)
        return steps if len(steps.value_places) * 2 == emptied.count('"') else None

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
