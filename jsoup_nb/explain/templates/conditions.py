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
_OPPOSITES = [
    (re.compile(pattern), plain)
    for pattern, plain in [("!==?", "=="), (r"\bis not\b", "is"), (r"\bnot in\b", "in"), ("^ne ", "eq ")]
]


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
        self._known: dict[str, Paths] = {}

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
        for negative, plain in _OPPOSITES:
            if negative.search(text):
                return ALL_PATHS ^ self._paths(negative.sub(plain, text, 1), rarity)
        return self._paths(text, rarity)

    def _paths(self, test: str, rarity: int) -> Paths:
        key = test.replace(" ", "").replace("'", '"').replace("===", "==")
        if key not in self._known:
            noise = shake_128(key.encode(errors="replace")).digest(_SAMPLE_BYTES * rarity)
            self._known[key] = ALL_PATHS
            for at in range(0, len(noise), _SAMPLE_BYTES):
                self._known[key] &= int.from_bytes(noise[at : at + _SAMPLE_BYTES])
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
