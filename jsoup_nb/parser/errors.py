"""Parse errors as records. The codes and their sentences are in the `codes.py` of each package."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum
from itertools import islice
from operator import attrgetter

from jsoup_nb.display import Displayable
from jsoup_nb.pickles import stored
from jsoup_nb.positions import Source


class ErrorCode(Enum):
    """A member's name gives its code, and its value is the template of its message."""

    @property
    def code(self) -> str:
        return self.name.lower().replace("_", "-")


@stored
@dataclass(frozen=True, slots=True)
class ParseError:
    """Something in the markup that the standard calls an error. It is a record, and is never raised."""

    code: str
    message: str
    line: int
    column: int
    offset: int

    def __str__(self) -> str:
        return f"{self.line}:{self.column} {self.code}: {self.message}"


class ParseErrors(Displayable, list[ParseError]):
    """A list of errors in source order. `omitted` counts those left out because of `max_errors`."""

    def __init__(self, errors: Iterable[ParseError] = (), omitted: int = 0, source: str = "") -> None:
        super().__init__(errors)
        self.omitted = omitted
        self._source = source


class StreamError(ErrorCode):
    SURROGATE_IN_INPUT_STREAM = "{char} is half of a surrogate pair, not a character."
    NONCHARACTER_IN_INPUT_STREAM = "{char} is a noncharacter, which Unicode keeps out of documents."
    CONTROL_CHARACTER_IN_INPUT_STREAM = "The control character {char} does not belong in HTML."


def is_noncharacter(code_point: int) -> bool:
    return 0xFDD0 <= code_point <= 0xFDEF or code_point & 0xFFFE == 0xFFFE


# NUL is left to the tokenizer, whose states treat it in different ways.
_SUSPECT = re.compile(
    "[\x01-\x08\x0b\x0d-\x1f\x7f-\x9f\ud800-\udfff\ufdd0-\ufdef\ufffe\uffff\U0001fffe-\U0010ffff]"
)
_PLAIN_ASCII = b"\0\t\n\f" + bytes(range(0x20, 0x7F))


class ErrorLog:
    """Collects the errors of one parse."""

    def __init__(self, source: Source, max_errors: int) -> None:
        self.source = source
        self._max_errors = max_errors
        self._errors: list[ParseError] = []
        self._count = 0

    def report(self, code: ErrorCode, offset: int, **details: object) -> None:
        self._count += 1
        if self._count <= self._max_errors:
            self._errors.append(self.describe(code, offset, details))

    def describe(self, code: ErrorCode, offset: int, details: dict[str, object]) -> ParseError:
        message = code.value.format_map(details)
        at = self.source.position(offset)
        return ParseError(code.code, message[0].upper() + message[1:], at.line, at.column, at.offset)

    def forbidden_characters(self) -> Iterator[int]:
        """The offsets of characters that are errors wherever they stand (#preprocessing-the-input-stream)."""
        # Most pages have none, which is much quicker to see with their plain ASCII taken out.
        unusual = self.source.stream.encode(errors="surrogatepass").translate(None, _PLAIN_ASCII)
        if not _SUSPECT.search(unusual.decode(errors="surrogatepass")):
            return
        for match in _SUSPECT.finditer(self.source.stream):
            if match[0] <= "\uffff" or is_noncharacter(ord(match[0])):
                yield match.start()

    def describe_character(self, offset: int) -> ParseError:
        code_point = ord(self.source.stream[offset])
        return self.describe(self.code_for_character(code_point), offset, {"char": f"U+{code_point:04X}"})

    def code_for_character(self, code_point: int) -> ErrorCode:
        if is_noncharacter(code_point):
            return StreamError.NONCHARACTER_IN_INPUT_STREAM
        if code_point >= 0xD800:
            return StreamError.SURROGATE_IN_INPUT_STREAM
        return StreamError.CONTROL_CHARACTER_IN_INPUT_STREAM

    def add(self, error: ParseError) -> None:
        self._count += 1
        self._errors.append(error)

    def so_far(self) -> ParseErrors:
        kept = sorted(self._errors, key=attrgetter("offset"))[: self._max_errors]
        return ParseErrors(kept, self._count - len(kept), self.source.text)

    def finish(self) -> ParseErrors:
        forbidden = self.forbidden_characters()
        in_stream = [self.describe_character(offset) for offset in islice(forbidden, self._max_errors)]
        self._errors[:0] = in_stream
        self._count += len(in_stream) + sum(1 for _ in forbidden)
        return self.so_far()
