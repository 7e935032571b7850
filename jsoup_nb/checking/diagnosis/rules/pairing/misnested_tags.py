from collections.abc import Iterator

from jsoup_nb.checking.diagnosis import edits, effects
from jsoup_nb.checking.diagnosis.edits import Replacement
from jsoup_nb.checking.diagnosis.mistake import Mistake, label
from jsoup_nb.checking.diagnosis.rule import rule
from jsoup_nb.checking.written.nodes import WrittenNode
from jsoup_nb.checking.written.page import WrittenPage
from jsoup_nb.checking.written.vocabulary import ONLY_END_TAGS
from jsoup_nb.dom.element_names import FORMATTING, INLINE

_NEAR = 12  # nodes between an unclosed <b> and a surplus </b> that are one mistake


@rule("misnested-tags")
def misnested_tags(page: WrittenPage) -> Iterator[Mistake]:
    """Two elements overlap: the outer one ends while the inner one is still open.

    Wrong: <ul><li><div>Tea</li></div></ul>
    Right: <ul><li><div>Tea</div></li></ul>
    """
    for end, open_inside in page.pairing.overlaps.items():
        # One that is never closed is a mistake of another kind.
        inner = [tag for tag in open_inside if tag.partner and page.can_both_appear(tag, end)]
        if inner and end.partner and not any(tag.may_pair_unseen for tag in (end, *inner)):
            yield _overlap(page, end.partner, end, inner)
    for start in page.unpaired:
        if start.kind == "start" and start.name in FORMATTING:
            like = next((each for each in page.near(start, _NEAR) if each.name == start.name), start)
            if like.kind == "end" and not like.partner and like.branch is start.branch:
                yield _across_blocks(page, start, like)


def _overlap(page: WrittenPage, start: WrittenNode, end: WrittenNode, inner: list[WrittenNode]) -> Mistake:
    last = max((tag.partner or tag for tag in inner), key=lambda tag: tag.start)
    only_order = bool(ONLY_END_TAGS.fullmatch(page.source, end.end, min(last.start, end.end + 5000)))
    if not only_order and start.name in INLINE:
        advice, fix = _reopening(page, start, end, inner)
    elif page.node_after(end.end) is last and only_order:  # each keeps its place in the indentation
        advice = f"Swap {end} and {last}."
        fix = [
            edits.replace(one, page.source[other.start : other.end]) for one, other in [(end, last), (last, end)]
        ]
    else:
        advice, fix = (
            f"Move {end} to after {effects.written_at(page, last)}.",
            edits.move(page, end.start, end.end, last.end),
        )
    return Mistake(
        label(end, f"this ends the {start} too soon"),
        f"{end} comes while {effects.written_at(page, inner[-1])}, which was opened inside it, is still open.",
        _effect(page, start, end, inner[-1]),
        advice,
        fix,
        [label(inner[-1], "this is still open"), label(last, "and ends here")],
        reach=last.end if start.name in INLINE else len(page.text),
        token=end.start,
    )


def _reopening(
    page: WrittenPage, start: WrittenNode, end: WrittenNode, inner: list[WrittenNode]
) -> tuple[str, list[Replacement]]:
    opening, closing = (page.source[tag.start : tag.end] for tag in (start, end))
    if all(tag.name in INLINE for tag in inner):
        before = "".join(f"</{page.written_name(tag)}>" for tag in reversed(inner))
        after = "".join(page.source[tag.start : tag.end] for tag in inner)
        return f"Close {inner[-1]} before {end}, and open it again after.", [
            edits.replace(end, before + closing + after)
        ]
    inside = edits.insert(inner[-1].end, opening)
    if not page.source[start.end : inner[0].start].strip():
        return f"Move {start} to inside the {inner[-1]}.", [edits.replace(start, ""), inside]
    fix = [edits.insert(inner[0].start, closing, -start.start), inside]
    return f"Close {start} before {inner[0]}, and open it again inside.", fix


def _effect(page: WrittenPage, start: WrittenNode, end: WrittenNode, inner: WrittenNode) -> str:
    nodes = page.record.nodes
    if any(node._origin == "cloned" for node in nodes.get(start.start, ())):
        return f"The parser moves the {inner} out of the {start}, and puts a clone of the {start} inside it."
    if len(nodes.get(inner.start, ())) > 1:
        return f"The {inner} is split in two: one inside the {start}, and a copy after it."
    if effects.is_closed_by(page, inner, end):
        return f"{end} closes the {inner} as well, whose own end tag then finds it gone."
    if effects.is_closed_by(page, start, end):
        return f"{end} ends the {start} alone, and the {inner} stays open inside it."
    return f"The parser ignores {end}, so the {start} stays open until {effects.closer(page, start.start)}."


def _across_blocks(page: WrittenPage, start: WrittenNode, end: WrittenNode) -> Mistake:
    first = min(
        (each for each in (end, *page.siblings_before(end)) if each.start >= start.stop),
        key=lambda each: each.start,
        default=end,
    )
    closer = page.pairing.cut_off_by.get(start) or "that ends"
    reopening = edits.insert(first.start, page.source[start.start : start.end], first.start)
    return Mistake(
        label(start, "this begins in one element"),
        f"{start} begins inside {start.parent} but ends outside it.",
        effects.stays_open(page, start, start.stop).sentence,
        f"Close {start} before {closer}, and open it again where it goes on.",
        [edits.end_tag_for(page, start), edits.replace(end, "") if first is end else reopening],
        [label(end, "and ends in another")],
        token=start.start,
        accounts_for=[start, end],
    )
