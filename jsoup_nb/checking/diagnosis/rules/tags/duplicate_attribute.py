from collections.abc import Iterator
from itertools import pairwise

from jsoup_nb.checking.diagnosis import edits, effects
from jsoup_nb.checking.diagnosis.edits import Replacement
from jsoup_nb.checking.diagnosis.mistake import Mistake, label
from jsoup_nb.checking.diagnosis.rule import rule
from jsoup_nb.checking.written.nodes import WrittenNode
from jsoup_nb.checking.written.page import WrittenPage
from jsoup_nb.parser.tag_parts import WrittenAttribute
from jsoup_nb.strings import excerpt

_SEPARATORS = {"class": " ", "style": "; "}


@rule("duplicate-attribute")
def duplicate_attribute(page: WrittenPage) -> Iterator[Mistake]:
    """A tag has the same attribute twice. The first counts, and the parser drops the other.

    Wrong: <p class="lead" class="wide">Tea</p>
    Right: <p class="lead wide">Tea</p>
    """
    for tag in _suspects(page):
        earlier: dict[str, list[WrittenAttribute]] = {}
        for before, again in pairwise([None, *tag.attributes]):
            if again is None or page.has_code(again.start, again.start + len(again.name)):
                continue
            namesakes = earlier.setdefault(again.name, [])
            first = next((each for each in namesakes if page.comes_with(each, again)), None)
            if first and before:
                yield _mistake(page, tag, first, again, before.end)
            elif len(namesakes) < 20:
                namesakes.append(again)


def _suspects(page: WrittenPage) -> list[WrittenNode]:
    """Reading every tag's attributes is slow, so trust the parser on the tags that it saw."""
    if page.is_template or any(error.code == "duplicate-attribute" for error in page.parse.errors):
        return page.with_attributes
    return [tag for tag in page.with_attributes if page.parse.token_end(tag.start) != tag.end]


def _mistake(
    page: WrittenPage, tag: WrittenNode, first: WrittenAttribute, again: WrittenAttribute, gap: int
) -> Mistake:
    fix = [Replacement(again.start if page.has_code(gap, again.start) else gap, again.end, "")]
    is_same = (again.value or "") == (first.value or "") and not page.has_code(first.start, again.end)
    joins = again.name in _SEPARATORS and again.value and first.quote and not is_same
    if joins:
        fix.append(edits.insert(first.end - 1, _SEPARATORS[again.name] + (again.value or ""), again.start))
    if page.template.branch_at(first.start) is not page.template.branch_at(again.start):
        fix = []
    return Mistake(
        label(again, "this is dropped"),
        f"{tag} has the attribute {excerpt(again.name)} twice.",
        f"The first one wins, so {effects.quoted(page.text[again.start : again.end], 40)} is not in the tree.",
        "Join the two values." if joins else "Remove one of the two.",
        fix,
        [label(first, "this counts")],
        token=tag.start,
    )
