"""The tags of a template whose partners only running it would show."""

from itertools import product

from jsoup_nb.checking.templates.paths import Test
from jsoup_nb.checking.written.nodes import WrittenNode

_NEIGHBOURS = 8


def unjudged_among(tags: list[WrittenNode]) -> set[WrittenNode]:
    """Each has no partner in its own branch, and a possible one elsewhere that we cannot compare it with."""
    by_branch: dict[object, list[WrittenNode]] = {}
    for tag in tags:
        earlier = by_branch.setdefault((tag.name, tag.branch.paths, tag.branch.loop), [])
        if tag.kind == "end" and earlier and earlier[-1].kind == "start":
            earlier.pop()
        elif not tag.self_closed:
            earlier.append(tag)
    by_name: dict[str, list[WrittenNode]] = {}
    for tag in sorted((tag for each in by_branch.values() for tag in each), key=lambda tag: tag.start):
        by_name.setdefault(tag.name, []).append(tag)
    found = {tag for tag in tags if tag.is_computed or tag.is_unseen}
    for lone in by_name.values():
        tests = [set(tag.branch.paths.tests()) for tag in lone]
        for at, tag in enumerate(lone):
            for later in range(at + 1, min(at + _NEIGHBOURS, len(lone))):
                if tag.kind != lone[later].kind:
                    found.update(_unjudged_of(tag, lone[later], tests[at], tests[later]))
    return found


def _unjudged_of(first: WrittenNode, second: WrittenNode, ours: set[Test], theirs: set[Test]) -> list[WrittenNode]:
    one, other = first.branch, second.branch
    if one.loop and other.loop and one.loop is not other.loop:
        return [first, second]  # they may have equally many turns
    in_one_loop = one.loop is not None and one.loop is other.loop
    if first.kind == "end" and not in_one_loop:
        return []
    # A test may come out one way for the first and the other way for the second.
    apart = ours ^ theirs if one.paths & other.paths else ours | theirs
    in_one_turn = in_one_loop and first.kind == "start" and one.paths & other.paths in (one.paths, other.paths)
    if unknown := {test for test in apart if test.is_unknown or (test.is_per_turn and not in_one_turn)}:
        return [tag for tag, tests in ((first, ours), (second, theirs)) if in_one_loop or tests & unknown]
    # Two tests of one variable, such as `items` and `items|length > 0`, may mean the same.
    own_tests = ours - theirs, theirs - ours
    variables = ({f"{name}." for test in tests for name in test.variables} for tests in own_tests)
    may_agree = any(name.startswith(its) or its.startswith(name) for name, its in product(*variables))
    return [first, second] if may_agree else []
