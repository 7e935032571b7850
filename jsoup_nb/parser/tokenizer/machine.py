"""The tokenizer's memory and its moves. The states decide which moves to make."""

import re
import string
from collections.abc import Callable
from typing import Optional

from jsoup_nb.parser.citation import Citation, cite
from jsoup_nb.parser.drafts import Draft, DraftPart, token_from
from jsoup_nb.parser.errors import ErrorCode, ErrorLog
from jsoup_nb.parser.tokenizer.codes import Error
from jsoup_nb.parser.tokens import Characters, EndOfFile, NullCharacter, StartTag, Token
from jsoup_nb.strings import excerpt

# A state reads some input and returns the next state, or None when the input has ended.
State = Callable[["Tokenizer"], Optional["State"]]
Next = State | None
KnownTag = tuple[str, dict[str, str] | None, bool]  # a name, attributes unless it is an end tag, and a final slash

EOF = ""
REPLACEMENT = "\N{REPLACEMENT CHARACTER}"
SPACE = frozenset("\t\n\f ")  # the stream holds no CR
LETTERS = frozenset(string.ascii_letters)
SPACES = re.compile("[\t\n\f ]*")

STATES: dict[State, Citation] = {}


def state(name: str) -> Callable[[State], State]:
    """File a function as the standard's state of that name; the name also gives its anchor."""

    def register(function: State) -> State:
        STATES[function] = cite(function, name, f"{name.lower().replace(' ', '-')}-state")
        return function

    return register


def run_until(stops: str) -> re.Pattern[str]:
    """A pattern for `Tokenizer.take`: all the characters before the next of `stops`."""
    return re.compile(f"[^{re.escape(stops)}]*")


class Tokenizer:
    __slots__ = (
        "attribute_name",
        "attribute_names",
        "cdata_allowed",
        "data",
        "draft",
        "emit",
        "errors",
        "has_null",
        "known_tags",
        "known_texts",
        "last_start_tag",
        "mark",
        "pos",
        "reference_in_attribute",
        "reference_number",
        "reference_start",
        "return_state",
        "state",
        "stream",
    )

    # Set by whoever receives the tokens.
    emit: Callable[[Token], None]
    cdata_allowed: Callable[[], bool]

    def __init__(self, errors: ErrorLog, data: State) -> None:
        self.errors = errors
        self.stream = errors.source.stream
        self.has_null = "\0" in self.stream
        self.data = data  # every family returns to the data state, so none could import it
        self.state = self.return_state = data
        self.pos = 0
        # Where the input not yet emitted begins. Differs: slices from here replace the temporary buffer.
        self.mark = 0
        self.draft: Draft = []
        self.last_start_tag = self.attribute_name = ""
        self.attribute_names: set[str] = set()
        self.known_tags: dict[str, KnownTag] = {}
        self.known_texts: dict[str, str] = {}
        self.reference_start = self.reference_number = 0
        self.reference_in_attribute = False

    def run(self) -> None:
        current: Next = self.state
        while current is not None:
            current = current(self)

    def switch_to(self, next_state: State) -> None:
        """The tree builder's way to say how the content of the tag just emitted is to be read."""
        self.state = next_state

    # Reading

    def next_char(self) -> str:
        pos = self.pos
        self.pos = pos + 1
        return self.stream[pos : pos + 1]

    def take(self, run: re.Pattern[str]) -> str:
        match = run.match(self.stream, self.pos)
        if match is None:
            return ""
        self.pos = match.end()
        return match[0]

    def next_nonspace(self) -> str:
        char = self.next_char()
        if char in SPACE:
            self.take(SPACES)
            return self.next_char()
        return char

    def reconsume(self, next_state: State) -> State:
        """Put the last character back, for the next state to read."""
        self.pos -= 1
        return next_state

    def discard(self) -> None:
        self.mark = self.pos

    # Emitting

    def emit_text(self, text: str) -> None:
        """Emit `text` in place of the input read since the last token."""
        start, self.mark = self.mark, self.pos
        self.emit(NullCharacter(text, start, self.pos) if text == "\0" else Characters(text, start, self.pos))

    def emit_read(self) -> None:
        """Emit the input read since the last token, as the text that it is."""
        self.emit_text(self.stream[self.mark : self.pos])

    def emit_run(self, run: re.Pattern[str]) -> bool:
        text = self.take(run)
        if text:
            self.emit_text(text)
        return bool(text)

    def reconsume_after_text(self, next_state: State) -> State:
        """What looked like markup was text: emit it, all but the last character, which is read again."""
        self.pos -= 1
        self.emit_read()
        return next_state

    def begin(self, *draft: DraftPart | str) -> None:
        self.draft = list(draft)
        self.attribute_names.clear()

    def emit_draft(self) -> State:
        """Emit the token being built and go on in the data state, unless the tree builder names another."""
        token = token_from(self.draft, self.mark, min(self.pos, len(self.stream)))
        if isinstance(token, StartTag):
            self.last_start_tag = token.name
        self.mark = self.pos
        self.state = self.data
        self.emit(token)
        return self.state

    def end_of_file(self, error: ErrorCode | None = None, *, keep_draft: bool = False) -> Next:
        if error:
            self.error(error)
        if keep_draft:
            self.emit_draft()
        self.pos = len(self.stream)
        self.emit(EndOfFile(self.pos, self.pos))
        return None

    # Errors

    def error(self, code: ErrorCode, *, ahead: bool = False, at: int | None = None, **details: str) -> None:
        """Report an error at the character just read, with `ahead` at the next one, or `at` an offset."""
        offset = at if at is not None else self.pos if ahead else self.pos - 1
        char = self.stream[offset : offset + 1]
        self.errors.report(
            code,
            offset,
            char="a space" if char in SPACE else "an apostrophe" if char == "'" else f"'{excerpt(char)}'",
            tag=self._tag_label(),
            attribute=excerpt(self.attribute_name),
            reference=excerpt(self.stream[self.reference_start : min(self.pos, self.reference_start + 41)]),
            **details,
        )

    def replace_null(self) -> str:
        self.error(Error.UNEXPECTED_NULL_CHARACTER)
        return REPLACEMENT

    def _tag_label(self) -> str:
        match self.draft[:2]:
            case [DraftPart.START_TAG, str(name)]:
                return f"<{excerpt(name)}>"
            case [DraftPart.END_TAG, str(name)]:
                return f"</{excerpt(name)}>"
        return "a tag"
