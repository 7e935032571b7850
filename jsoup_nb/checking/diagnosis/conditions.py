"""Sentences on the paths through a template on which a mistake shows."""

from collections.abc import Mapping
from functools import reduce

from jsoup_nb.checking.templates.paths import ALL_PATHS, NO_PATHS, Paths, Test
from jsoup_nb.checking.written.nodes import WrittenNode
from jsoup_nb.strings import excerpt, listed

_MOST_TESTS_SIFTED = 16


def when(tag: WrittenNode, paths: Paths | None = None) -> str:
    """As in "user.is_staff is false": the paths among the tag's own, or else its own among those of its block."""
    among, branch = tag.paths, tag.branch
    if paths is None:
        if tag.last_twin or branch.loop is branch or not branch.parent:
            return ""
        among, paths = branch.parent.paths, branch.paths
    outcomes = paths.example()
    # Leave out each outcome that the others make up for.
    for test in list(outcomes)[::-1] if len(outcomes) <= _MOST_TESTS_SIFTED else ():
        others = {each: holds for each, holds in outcomes.items() if each is not test}
        if not reduce(_narrowed, others.items(), among) - paths:
            outcomes = others
    return described(outcomes)


def repeated_alone(tag: WrittenNode) -> WrittenNode | None:
    """The tag or its partner, if a loop repeats it without the other."""
    partner = tag.partner or tag
    for one, other in (tag, partner), (partner, tag):
        if (loop := one.branch.loop) and not loop.start <= other.start < loop.end and not one.last_twin:
            return one
    return None


def _narrowed(paths: Paths, outcome: tuple[Test, bool]) -> Paths:
    holds = outcome[0].choose(NO_PATHS, ALL_PATHS)
    return paths & holds if outcome[1] else paths - holds


def described(outcomes: Mapping[Test, bool]) -> str:
    tests, settled = [], set()
    for test in sorted(outcomes, key=lambda test: test.number):
        if test.subject not in settled:
            tests.append(test)
            settled.update([test.subject] if test.subject and outcomes[test] else [])
    return listed([_outcome(test, outcomes[test]) for test in tests[-3:]], len(tests)) if tests else ""


def _outcome(test: Test, holds: bool) -> str:
    if test.is_loop:
        return f'the loop "{excerpt(test.text)}" {"runs once" if holds else "has no turns"}'
    text = excerpt(test.text, 60)
    return f"{f'({text})' if ' ' in text else text} is {'true' if holds else 'false'}"
