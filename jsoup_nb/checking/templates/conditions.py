"""On which paths through a template each condition holds.

A path is one way for all the tests to come out. There are far too many to try, so a fixed sample of them is taken,
and a set of paths is a number with a bit for each. Conditions that mean the same get the same number, ones that
exclude each other share no bit, and each costs the same however many there are.
"""

import re
from hashlib import shake_128
from typing import NamedTuple

Paths = int

_SAMPLE_BYTES = 256
ALL_PATHS: Paths = (1 << _SAMPLE_BYTES * 8) - 1

_LONGEST_TAKEN_APART = 400
_NESTING = r"""("[^"]*"|'[^']*')|([(\[{])|([)\]}])|"""
_OR, _AND = re.compile(_NESTING + r"\|\||\bor\b"), re.compile(_NESTING + r"&&|\band\b")
_NOT = re.compile(r"not\b|!(?!=)")
# Spellings that mean the opposite of another, and then ones that add nothing to a test
_OPPOSITES = {
    "!==?": "==",
    r"\bis not\b": "is",
    r"\bnot in\b": "in",
    "^ne ": "eq ",
    "<=": ">",
    ">=": "<",
    r"\.(?:blank|empty|nil)\?$": "",
}
_FILLER = re.compile(r"\.(?:present|any)\?$|^\$\w+ :=| ")
_EQUALS_A_CONSTANT = re.compile(r"""(.+)==(?:"[^"]*"|\d+|:\w+)""")
_CONSTANTS = {"true": ALL_PATHS, "false": 0}


class Test(NamedTuple):
    """A part of a condition that has no `and`, `or` or `not` left in it."""

    text: str
    paths: Paths
    is_loop: bool = False  # it holds where the loop runs at all


class Condition(NamedTuple):
    paths: Paths
    tests: tuple[Test, ...]


class Conditions:
    """Gives the same test the same paths, wherever in a template it is written."""

    def __init__(self) -> None:
        self._known: dict[str, Paths] = dict(_CONSTANTS)
        self._equal_to_some: dict[str | None, Paths] = {}

    def of_loop(self, header: str) -> Condition:
        test = Test(header, self._paths(f"loop {header}", 1), is_loop=True)
        return Condition(test.paths, (test,))

    def read(self, text: str, alternatives: int) -> Condition:
        """In a long chain of `alternatives` each test holds rarely, so that some paths reach the last."""
        tests: list[Test] = []
        paths = self._evaluate(" ".join(text.split()), max(1, (alternatives - 1).bit_length() - 1), tests)
        return Condition(paths, tuple(tests))

    def _evaluate(self, text: str, rarity: int, tests: list[Test]) -> Paths:
        text = text.strip()
        if len(text) <= _LONGEST_TAKEN_APART:
            for operator, paths in (_OR, 0), (_AND, ALL_PATHS):
                if len(parts := _split(text, operator)) > 1 and all(map(str.strip, parts)):
                    for part in parts:
                        holds = self._evaluate(part, rarity, tests)
                        paths = paths | holds if operator is _OR else paths & holds
                    return paths
            if negation := _NOT.match(text):
                return ALL_PATHS ^ self._evaluate(text[negation.end() :], rarity, tests)
            if _is_in_brackets(text):
                return self._evaluate(text[1:-1], rarity, tests)
        paths = self._of_test(text, rarity)
        tests.append(Test(text, paths))
        return paths

    def _of_test(self, text: str, rarity: int) -> Paths:
        for negative, plain in _OPPOSITES.items():
            if re.search(negative, text):
                return ALL_PATHS ^ self._paths(re.sub(negative, plain, text, count=1), rarity)
        return self._paths(text, rarity)

    def _paths(self, test: str, rarity: int) -> Paths:
        key = _FILLER.sub("", test).replace("'", '"').replace("===", "==")
        if key not in self._known:
            # A variable equals one constant at most.
            subject = found[1] if (found := _EQUALS_A_CONSTANT.fullmatch(key)) else None
            paths = ALL_PATHS & ~self._equal_to_some.get(subject, 0)
            noise = shake_128(key.encode(errors="replace")).digest(_SAMPLE_BYTES * max(rarity, 3 if subject else 1))
            for at in range(0, len(noise), _SAMPLE_BYTES):
                paths &= int.from_bytes(noise[at : at + _SAMPLE_BYTES])
            self._known[key] = paths
            if subject:
                self._equal_to_some[subject] = self._equal_to_some.get(subject, 0) | paths
        return self._known[key]


def _split(text: str, operator: re.Pattern[str]) -> list[str]:
    """At each operator that is outside strings and brackets."""
    parts, depth, start = [], 0, 0
    for found in operator.finditer(text):
        depth += bool(found[2]) - bool(found[3])
        if found.lastindex is None and depth == 0:
            parts.append(text[start : found.start()])
            start = found.end()
    return [*parts, text[start:]]


def _is_in_brackets(text: str) -> bool:
    depth = 0
    for found in _OR.finditer(text) if text.startswith("(") else ():
        depth += bool(found[2]) - bool(found[3])
        if depth == 0:
            return found.end() == len(text)
    return False


def deciding(tests: list[Test], among: Paths, chosen: Paths) -> list[tuple[Test, bool]]:
    """A few outcomes of these tests which, among those paths, lead to the chosen ones alone."""
    for test in tests:
        for holds in True, False:
            paths = among & (test.paths if holds else ~test.paths)
            if paths and not paths & ~chosen:
                return [(test, holds)]
    example, outcomes = chosen & -chosen, []
    for test in tests:
        holds = bool(test.paths & example)
        narrower = among & (test.paths if holds else ~test.paths)
        if among & ~chosen and narrower != among:
            among = narrower
            outcomes.append((test, holds))
    return outcomes
