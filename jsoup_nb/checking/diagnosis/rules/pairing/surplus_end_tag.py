from collections.abc import Iterator
from itertools import pairwise, takewhile

from jsoup_nb.checking.diagnosis import edits, effects
from jsoup_nb.checking.diagnosis.conditions import repeated_alone, when
from jsoup_nb.checking.diagnosis.doubts.pairs import twin_of
from jsoup_nb.checking.diagnosis.edits import Replacement
from jsoup_nb.checking.diagnosis.mistake import Label, Mistake, label
from jsoup_nb.checking.diagnosis.rule import rule
from jsoup_nb.checking.templates.paths import Paths
from jsoup_nb.checking.written.nodes import WrittenNode
from jsoup_nb.checking.written.page import WrittenPage
from jsoup_nb.checking.written.vocabulary import MAY_OMIT_START
from jsoup_nb.dom.element_names import INLINE, SKELETON
from jsoup_nb.names import VOID_ELEMENTS
from jsoup_nb.parser.tree.categories import HEADINGS

_HOLD_TEXT, _IN_TEXT = HEADINGS | {"p", "li"}, INLINE | {"", "br", "img"}


@rule("surplus-end-tag")
def surplus_end_tag(page: WrittenPage) -> Iterator[Mistake]:
    """An end tag has no start tag, or belongs to a void element. It may close an outer element too soon.

    If the indentation shows that the start tag is what is missing, the fix adds that.

    Wrong: <p><em>Green</em></em> tea</p>
    Right: <p><em>Green</em> tea</p>
    """
    for end in page.unpaired:
        is_implied = end.name in MAY_OMIT_START and page.record.closed_at(end.start)
        if end.kind == "end" and end.name not in SKELETON and not is_implied:
            yield _surplus(page, end)
    for tag, paths in page.pairing.unmatched.items():
        repeated = repeated_alone(tag)
        if (end := repeated or tag).kind == "end" and end.partner:
            yield _in_each_turn(end, end.partner) if repeated else _on_some_paths(page, end, end.partner, paths)
    for before, end in pairwise(tag for tag in page.skeleton if tag.name == "body"):
        if before.kind == end.kind == "end" and before.branch is end.branch:
            message, effect = (
                f"{before} comes before the page has ended.",
                "The parser goes on with the body all the same.",
            )
            cause, symptoms = label(before, "one too many"), [label(end, "the body ends here")]
            yield Mistake(
                cause, message, effect, "Remove it.", [edits.remove(page, before)], symptoms, token=before.start
            )


def _surplus(page: WrittenPage, end: WrittenNode) -> Mistake:
    condition = when(end)
    message = f"When {condition}, this {end} has no start tag." if condition else f"{end} has no start tag."
    if end.name in VOID_ELEMENTS:
        message = f"<{end.name}> is void and takes no end tag."
    effect, symptom = _effect(page, end)
    advice, fix = _repair(page, end)
    reach = len(page.text) if symptom else end.end
    cause = label(end, "one too many")
    return Mistake(cause, message, effect, advice, [fix], [symptom], reach=reach, token=end.start)


def _effect(page: WrittenPage, end: WrittenNode) -> tuple[str, Label | None]:
    closed = page.record.closed_at(end.start)
    if end.name == "br":
        return "The parser reads it as <br>, which makes a line break.", None
    if closed and (node := closed[-1])._start >= 0:
        early = Label(node._start, node._end, "this is closed early")
        return f"It closes {effects.built_at(page, node)} early, so what follows falls outside that.", early
    if end.name == "p":
        return "The parser makes an empty <p> for it.", None
    return "It ends an implied element." if closed else "The parser ignores it.", None


def _repair(page: WrittenPage, end: WrittenNode) -> tuple[str, Replacement]:
    layout = page.layout
    if end.name == "br":
        return "Write <br>, or remove it.", edits.replace(end, "<br>")
    if end.name in VOID_ELEMENTS:
        return "Remove it.", edits.remove(page, end)
    if first := _first_of_its_content(page, end):
        start_tag = f"<{page.written_name(end)}>\n{layout.margin(end.start)}"
        at = first.start - len(layout.margin(first.start)) + len(layout.margin(end.start))
        advice = f"Add <{end.name}> before {page.where(first.start)}, as the indentation suggests, or remove this."
        return advice, edits.insert(at, start_tag, first.start)
    if first := _first_of_its_line_of_text(page, end):
        advice = f"Add <{end.name}> at {page.where(first.start)}, or remove this."
        return advice, edits.insert(first.start, f"<{page.written_name(end)}>", first.start)
    if end.name not in INLINE and _parts_words(page, end):
        return "Write <br> to keep the break, or add the start tag.", edits.replace(end, "<br>")
    return "Remove it." if twin_of(page, end) else "Remove it, or add its start tag.", edits.remove(page, end)


def _parts_words(page: WrittenPage, end: WrittenNode) -> bool:
    """Would the text on its two sides run together without it?"""
    for count, edge in (-6, end.start), (6, end.end):
        for node in page.near(end, count):
            if edge not in (node.start, node.end) or (node.name and node.name not in INLINE):
                return False
            if node.kind in ("text", "code"):
                break
            edge = node.start if count < 0 else node.end
        else:
            return False
    return True


def _first_of_its_line_of_text(page: WrittenPage, end: WrittenNode) -> WrittenNode | None:
    """Text that is in no block of its own, as in a paragraph or an item that has lost its start tag."""
    parent = (end.parent or page.root).name
    if end.name not in _HOLD_TEXT or (end.name == "li" and parent not in ("ul", "ol")) or parent in _HOLD_TEXT:
        return None
    run = list(takewhile(lambda each: each.kind != "end" and each.name in _IN_TEXT, page.siblings_before(end)))
    first = run[-1] if run and page.layout.begins_line(run[-1].start) else None
    return first if first and first.branch is end.branch else None


def _first_of_its_content(page: WrittenPage, end: WrittenNode) -> WrittenNode | None:
    """The first of the siblings before it, if they are indented as its content would be."""
    layout, parent = page.layout, end.parent or page.root
    depth, first = layout.indent(end.start), None
    if (
        not layout.begins_line(end.start)
        or end.name in INLINE
        or (parent.end and layout.indent(parent.start) >= depth)
    ):
        return None
    for sibling in page.siblings_before(end):
        if layout.indent(sibling.start) <= depth or sibling.start < end.branch.start:
            break
        first = sibling
    is_whole_line = (
        first
        and layout.margin(first.start).startswith(layout.margin(end.start))
        and layout.begins_line(first.start)
    )
    return first if is_whole_line and first and first.branch is end.branch else None


def _on_some_paths(page: WrittenPage, end: WrittenNode, start: WrittenNode, paths: Paths) -> Mistake:
    return Mistake(
        label(end, "this is not always opened"),
        f"When {when(end, paths) or 'the template takes another path'}, this {end} has no start tag.",
        f"Then {effects.written_at(page, start)} is not there, and this closes another element or none.",
        f"Write {start} and {end} under the same condition.",
        symptoms=[label(start, "this is not always there")],
        paths=paths,
    )


def _in_each_turn(end: WrittenNode, start: WrittenNode) -> Mistake:
    return Mistake(
        label(end, "this is not always opened"),
        f"Each turn of the loop closes a {start} that it did not open.",
        "From the second turn on, it closes an element further out, or nothing.",
        f"Move {end} out of the loop, or {start} into it.",
        symptoms=[label(start, "this comes only once")],
    )
