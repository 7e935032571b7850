"""Sentences on the paths through a template on which a mistake shows."""

from jsoup_nb.checking.templates.conditions import ALL_PATHS, Paths, Test, deciding
from jsoup_nb.checking.written.nodes import WrittenNode
from jsoup_nb.strings import excerpt, listed


def when(tag: WrittenNode, paths: Paths | None = None) -> str:
    """As in "user.is_staff is false": the paths among the tag's own, or else its own among those of its block."""
    if paths is None:
        branch = tag.branch
        tests = [] if tag.last_twin or branch.loop is branch else branch.deciding_tests
        outcomes = deciding(tests, branch.parent.paths if branch.parent else ALL_PATHS, branch.paths)
        outcomes *= branch.parent is not None and branch.paths != branch.parent.paths
    else:
        tags = [each for one in (tag.partner, tag) if one for each in (one, one.last_twin) if each]
        outcomes = deciding([test for each in tags for test in each.branch.deciding_tests], tag.paths, paths)
    return listed([_outcome(test, holds) for test, holds in outcomes[:3]]) if outcomes else ""


def _outcome(test: Test, holds: bool) -> str:
    if test.is_loop:
        return f'the loop "{excerpt(test.text)}" {"runs" if holds else "has no turns"}'
    text = excerpt(test.text, 60)
    return f"{f'({text})' if ' ' in text else text} is {'true' if holds else 'false'}"
