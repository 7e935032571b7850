"""How a rule is declared. Its docstring is its page in the manual, and the examples there are its first test."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from jsoup_nb.checking.diagnosis.mistake import Mistake, Severity
from jsoup_nb.checking.written.page import WrittenPage

Check = Callable[[WrittenPage], Iterator[Mistake]]


class Rule(NamedTuple):
    code: str
    severity: Severity
    check: Check


def rule(code: str, severity: Severity = "error") -> Callable[[Check], Rule]:
    return lambda check: Rule(code, severity, check)
