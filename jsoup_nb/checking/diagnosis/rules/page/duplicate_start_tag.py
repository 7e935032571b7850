from collections.abc import Iterator

from jsoup_nb.checking.diagnosis import edits, effects
from jsoup_nb.checking.diagnosis.mistake import Mistake, label
from jsoup_nb.checking.diagnosis.rule import rule
from jsoup_nb.checking.written.nodes import WrittenNode
from jsoup_nb.checking.written.outside_body import first_marks
from jsoup_nb.checking.written.page import WrittenPage
from jsoup_nb.strings import listed


@rule("duplicate-start-tag")
def duplicate_start_tag(page: WrittenPage) -> Iterator[Mistake]:
    """A page has a second `<html>`, `<head>` or `<body>`, as when a whole page is included in another.

    The second tag makes no element. Any attributes that the first lacks are added to it.

    Wrong: <!doctype html><body><main><html><body>Tea</body></html></main></body>
    Right: <!doctype html><body><main>Tea</main></body>
    """
    marks, last = first_marks(page), {str(tag): tag for tag in page.skeleton}
    inner_pages: list[dict[str, WrittenNode]] = []
    for tag in page.skeleton:
        inner = inner_pages[-1] if inner_pages else {}
        is_in_it = bool(inner) and str(tag) not in inner and tag.parent is next(iter(inner.values())).parent
        if tag.kind == "end":
            if (
                is_in_it
                and f"<{tag.name}>" in inner
                and (last[str(tag)] is not tag or tag.name == "head" or tag.parent is not page.root)
            ):
                inner[str(tag)] = tag
        elif (first := _earlier(marks, tag)).start < tag.start and page.comes_with(first, tag) and tag.is_placed:
            if not is_in_it:
                inner_pages.append(inner := {})
            inner[str(tag)] = tag
    for inner in inner_pages:
        if again := next((tag for tag in inner.values() if tag.name), None):
            yield _mistake(page, _earlier(marks, again), again, list(inner.values()))


def _earlier(marks: dict[str, WrittenNode], tag: WrittenNode) -> WrittenNode:
    """Once the body has begun there is an html and a head, even if their tags are left out."""
    first = marks.get(str(tag), tag)
    return marks.get("<body>", tag) if first is tag and tag.name else first


def _mistake(page: WrittenPage, first: WrittenNode, again: WrittenNode, tags: list[WrittenNode]) -> Mistake:
    message, advice = f"The page already has {effects.written_at(page, first)}.", "Remove this one."
    fix = [edits.remove(page, tag) for tag in tags]
    effect = "It makes no element."
    if again.name != "head" and any(tag.attribute_text for tag in tags):
        effect = f"It makes no element, but gives the first {again} any attributes that it lacks."
    if len(tags) > 1:
        message = "A whole page is written inside the page."
        advice = (
            f"Remove the inner {listed([str(tag).removeprefix('the ') for tag in tags])}, and keep their content."
        )
    elif again.attribute_text and again.name == first.name != "head":
        advice = f"Move its attributes to the first {first}."
        added = (each for each in again.attributes if not first.attribute(each.name))
        fix.append(edits.insert(first.end - 1, "".join(f" {page.source[each.start : each.end]}" for each in added)))
    return Mistake(
        label(again, "a second one"),
        message,
        effect,
        advice,
        fix,
        [label(first, "the first")],
        reach=len(page.text) if len(tags) > 1 else 0,
        token=again.start,
        accounts_for=tags,
    )
