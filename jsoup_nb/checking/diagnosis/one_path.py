"""A template has no one tree. What a mistake does is worked out on the text of one path that has it."""

from collections.abc import Iterable

from jsoup_nb.checking.diagnosis.analysis import Analysis, run_rules
from jsoup_nb.checking.diagnosis.conditions import described
from jsoup_nb.checking.diagnosis.mistake import Mistake
from jsoup_nb.checking.diagnosis.rules import RULES
from jsoup_nb.checking.templates.paths import ALL_PATHS, Paths, Test
from jsoup_nb.checking.templates.template import Template

_EFFORT = 300_000  # characters to parse
_FEWEST_PATHS = 4
_MOST_ON_ONE_PATH = 50


def path_with(template: Template, mistakes: list[Mistake]) -> dict[Test, bool]:
    """The outcomes that lead to the first, and to as many more as they can. Every other test holds."""
    paths = ALL_PATHS
    for mistake in mistakes[:_MOST_ON_ONE_PATH]:
        cause, *symptom = (template.branch_at(each.start).paths for each in (mistake.cause, *mistake.labels[:1]))
        for narrower in cause, mistake.paths, *symptom:
            paths = paths & narrower or paths
    return {test: holds for test, holds in paths.example().items() if not holds}


def path_named(sets: Iterable[Paths], outcomes: dict[Test, bool]) -> str:
    """By the tests that decide whether the path is in each of these sets."""
    asked = (node.test for paths in sets for node in paths.follow(outcomes))
    return described({test: outcomes.get(test, True) for test in asked if test})


def tell_effects_on_paths(analysis: Analysis) -> None:
    page, template = analysis.page, analysis.page.template
    if not any(code.branch.paths.test for code in template.codes):
        return
    by_path: dict[frozenset[Test], list[Mistake]] = {}
    for mistake in analysis.errors:
        by_path.setdefault(frozenset(path_with(template, [mistake])), []).append(mistake)
    for number, (false, mistakes) in enumerate(by_path.items()):
        outcomes, again = dict.fromkeys(false, False), {}
        if number < max(_FEWEST_PATHS, _EFFORT // (len(page.text) + 5000)):
            codes = {mistake.code for mistake in mistakes}
            found = run_rules(page.on_path(outcomes), [rule for rule in RULES if rule.code in codes])
            again = {(each.code, each.cause): each for each in found}
        for mistake in mistakes:
            if (there := again.get((mistake.code, mistake.cause))) is None:
                mistake.effect, mistake.symptoms = "What it does depends on the path.", ()
                continue
            mistake.effect, mistake.symptoms = there.effect, there.symptoms
            places = [each.start for each in (mistake.cause, *mistake.labels)]
            branches = [template.branch_at(at) for at in places]
            branches += [code.branch for code in template.codes_in(min(places), max(places))[:30]]
            name = path_named((branch.paths for branch in branches), outcomes)
            if name and name not in mistake.message and mistake.token is not None:
                mistake.effect += f" That is on the path where {name}."
