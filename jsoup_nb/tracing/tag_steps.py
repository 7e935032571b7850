"""The tokenizer's steps through one tag, kept so that they can be logged again for every tag like it.

`<a href="x">` takes the same steps as `<a href="">`; only their offsets differ. So the real states are run once on
the tag with its values emptied, and their rows are then copied with numbers added to them.
"""

import sys
from array import array
from collections.abc import Iterable
from operator import mul

from jsoup_nb.parser.drafts import DraftPart
from jsoup_nb.parser.tokenizer.attributes import double_quoted_value
from jsoup_nb.parser.tokens import EndTag, StartTag
from jsoup_nb.tracing.catalogue import STATE_NUMBERS
from jsoup_nb.tracing.changes import NONE
from jsoup_nb.tracing.log import Log

_IN_VALUE = STATE_NUMBERS[double_quoted_value]


def _packed(rows: Iterable[Iterable[int]]) -> int:
    """All the cells as one number, so that a single addition adds to each of them."""
    return int.from_bytes(array("i", [cell for row in rows for cell in row]), sys.byteorder)


class TagSteps:
    def __init__(self, log: Log, tag: StartTag | EndTag) -> None:
        """`log` is that of the emptied tag alone. Its last step and last change are the end of the input's."""
        steps = range(len(log) - 1)
        self.tag, self.draft = tag, tuple(log.drafts[0])
        values = [step for step in steps if log.action[step] == _IN_VALUE]
        self.value_places = [log.token_length[step] - 1 for step in values]  # in the draft
        self._value_names = [sys.intern(str(self.draft[place - 2])) for place in self.value_places]

        columns = log.columns()
        self._rows = _packed([column[step] for column in columns] for step in steps)
        self._size = len(steps) * len(columns) * log.action.itemsize
        # Each of these has a 1 in the cells to which one of the numbers given to `rows` is added.
        self._cells = [
            _packed((0, 1, 1, 0, 0, 0, 0, 0) for _ in steps),
            _packed((0, 0, 0, log.token[step] != NONE, 0, 0, 0, 0) for step in steps),
            _packed((0, 0, 0, 0, 0, 0, 1, 0) for _ in steps),
            _packed((0, 0, 0, 0, 0, 0, 0, 1) for _ in steps),
            *(_packed((0, step > value, step >= value, 0, 0, 0, 0, 0) for step in steps) for value in values),
        ]
        # The last step emits the tag, which has its own number each time, and then switches to the data state.
        self.switches, self.last_switch = log.changes[:-12].tobytes(), log.changes[-8:-4].tobytes()

    def rows(self, start: int, token: int, mode: int, first_change: int, values: list[str]) -> bytes:
        numbers = start, token, mode, first_change, *map(len, values)
        return sum(map(mul, self._cells, numbers), self._rows).to_bytes(self._size, sys.byteorder)

    def draft_with(self, values: list[str]) -> tuple[DraftPart | str, ...]:
        if not values:
            return self.draft
        draft = list(self.draft)
        for place, value in zip(self.value_places, values, strict=True):
            draft[place] = value
        return tuple(draft)

    def token_with(self, values: list[str], start: int, end: int) -> StartTag | EndTag:
        tag = self.tag
        if isinstance(tag, EndTag):
            return EndTag(tag.name, start, end)
        attributes = tag.attributes.copy()
        if values:
            attributes.update(zip(self._value_names, values, strict=True))
        return StartTag(tag.name, attributes, tag.self_closing, start, end)
