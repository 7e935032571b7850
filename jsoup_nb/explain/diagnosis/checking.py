"""Checks fixes by applying them and diagnosing the result."""

import re
from collections import Counter
from collections.abc import Iterable
from html import unescape
from typing import NamedTuple

from jsoup_nb.dom.document import Root
from jsoup_nb.dom.element import Element
from jsoup_nb.explain.diagnosis.analysis import analyse, job_for
from jsoup_nb.explain.diagnosis.mistakes import Code, Mistake, insert
from jsoup_nb.explain.diagnosis.observed import Observed
from jsoup_nb.explain.diagnosis.page import Page
from jsoup_nb.explain.diagnosis.patching import Patch

_MOST_ROUNDS = 5
_EFFORT = 1_000_000  # characters to diagnose in search of the fixes that fail
_FEWEST_TRIES = 12
_REFERENCE = re.compile(r"&#?\w{0,40};?")


class Mended(NamedTuple):
    page: Page
    patches: tuple[Patch, ...]  # how it came from the original


def mended(page: Page, mistakes: list[Mistake]) -> Mended | None:
    """The page with these fixed, if that makes them go, brings no other and loses no text."""
    patch = Patch(page.job.source, mistakes)
    if not patch.applied:
        return None
    after = analyse(Observed(job_for(page.job, patch.result())))
    fixed = {(mistake.code, mistake.cause.start) for mistake in patch.applied}
    garbled = _in_mojibake(page, patch.applied)
    found = [mistake for mistake in _errors(after) if patch.origin(mistake.cause.start) not in garbled]
    if any((mistake.code, patch.origin(mistake.cause.start)) in fixed for mistake in found):
        return None
    allowed = Counter(mistake.code for mistake in _errors(page)) - Counter(
        mistake.code for mistake in patch.applied
    )
    if Counter(mistake.code for mistake in found) - allowed:
        return None
    is_recoded = any(mistake.code == Code.WRONG_CHARSET.code for mistake in patch.applied)
    return (
        Mended(after, (patch,))
        if is_recoded
        or not _lost(page, after) - _in_references(page, patch.applied) - _in_tags(page, patch.applied)
        else None
    )


def fully_mended(page: Page) -> Mended:
    """All the fixes that pass together. Those that clash with another wait for the next round."""
    tries = max(_FEWEST_TRIES, _EFFORT // (len(page.text) + 5000))
    patches: tuple[Patch, ...] = ()
    for _ in range(_MOST_ROUNDS):
        fixable = [mistake for mistake in page.mistakes if mistake.changes]
        recodings = [mistake for mistake in fixable if mistake.code == Code.WRONG_CHARSET.code]
        groups = [recodings or fixable] if fixable else []
        accepted: list[Mistake] = []
        best = None
        while groups and tries > 0:
            group, tries = groups.pop(), tries - 1
            if result := mended(page, accepted + group):
                accepted, best = accepted + group, result
            elif len(group) > 1:
                groups += group[len(group) // 2 :], group[: len(group) // 2]
        if best is None:
            break
        page, patches = best.page, patches + best.patches
    return Mended(page, patches)


def _errors(page: Page) -> list[Mistake]:
    return [mistake for mistake in page.mistakes if mistake.severity == "error"]


def _in_mojibake(page: Page, fixed: list[Mistake]) -> set[int]:
    """The control characters that a wrong charset makes. Mended text has no bytes, so there they would seem new."""
    return {
        page.job.source.stream_offset(error.line, error.column)
        for mistake in page.mistakes
        if mistake.code == Code.WRONG_CHARSET.code and mistake not in fixed
        for error in mistake.errors
        if error.code == "control-character-in-input-stream"
    }


def _lost(before: Page, after: Page) -> Counter[str]:
    """The letters now gone that were text both to the author and in the old tree, or were shown there."""
    meant = _letters(
        unescape(before.text[piece.start : piece.end]) for piece in before.pieces if piece.kind == "text"
    )
    old_text, old_shown, _ = _contents(before.observed.root)
    new_text, _, new_markup = _contents(after.observed.root)
    return ((meant & old_text) - new_text) | (old_shown - (new_text + new_markup))


def _in_references(page: Page, fixed: list[Mistake]) -> Counter[str]:
    """The letters that are meant to change when a character reference is mended."""
    codes = Code.BROKEN_REFERENCE.code, Code.BARE_AMPERSAND.code
    found = [_REFERENCE.match(page.text, mistake.cause.start) for mistake in fixed if mistake.code in codes]
    return _letters(each[0] + unescape(each[0]) for each in found if each)


def _in_tags(page: Page, fixed: list[Mistake]) -> Counter[str]:
    """The letters that were text only because their tag lacked its `<`."""
    causes = [mistake.cause for mistake in fixed if mistake.changes == [insert(mistake.cause.start, "<")]]
    return _letters(page.text[cause.start : cause.end] for cause in causes)


def _contents(root: Root) -> tuple[Counter[str], Counter[str], Counter[str]]:
    """The letters of all text, of the text that is shown, and of everything else."""
    text, shown, markup = [], [], []
    for node, _ in root._everything():
        if isinstance(node, Element):
            markup += [node._name * 2, *node._attributes, *node._attributes.values()]
        elif node.node_name in ("#text", "#data"):
            text.append(node.node_value)
            if node._is_text and node._parent and node._parent._name not in ("title", "textarea", "plaintext"):
                shown.append(node.node_value)
        else:
            markup.append(node.node_value)
    return _letters(text), _letters(shown), _letters(markup)


def _letters(texts: Iterable[str]) -> Counter[str]:
    return Counter({char: count for char, count in Counter("".join(texts).lower()).items() if char.isalnum()})
