"""The tokenizer machine, with the little more that it must remember for XML."""

import re
from collections.abc import Callable
from functools import cached_property
from typing import cast

from jsoup_nb.parser.citation import XML_STANDARD, Citation, cite
from jsoup_nb.parser.tokenizer.machine import Next, State, Tokenizer
from jsoup_nb.parser.xml.codes import Error, is_name
from jsoup_nb.parser.xml.entities import Entities
from jsoup_nb.strings import excerpt

XML_STATES: dict[State, Citation] = {}


class XmlTokenizer(Tokenizer):
    @cached_property
    def entities(self) -> Entities:
        """The tree builder fills these in when it meets the doctype."""
        return Entities()

    @cached_property
    def last_instruction_end(self) -> int:
        return self.stream.rfind("?>")

    def take_name(self, run: re.Pattern[str]) -> str:
        """Read a name as far as `run` goes, whether or not XML allows all of it."""
        start = self.pos
        name = self.take(run)
        if name and not is_name(name):
            self.error(Error.INVALID_NAME, at=start, name=f'"{excerpt(name)}"')
        return name

    def take_through(self, ending: str) -> tuple[str, bool]:
        """All before `ending`, which is read too, and whether there was one before the input ran out."""
        start, found = self.pos, self.stream.find(ending, self.pos)
        if found < 0:
            self.pos = len(self.stream) + 1
            return self.stream[start:], False
        self.pos = found + len(ending)
        return self.stream[start:found], True


def state(name: str, anchor: str) -> Callable[[Callable[[XmlTokenizer], Next]], State]:
    """File a function as a state, with the part of the XML standard that it reads."""

    def register(function: Callable[[XmlTokenizer], Next]) -> State:
        XML_STATES[cast(State, function)] = cite(function, name, anchor, XML_STANDARD)
        return cast(State, function)  # only an XmlTokenizer is ever started in one of these states

    return register
