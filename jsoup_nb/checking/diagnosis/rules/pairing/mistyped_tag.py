from collections.abc import Iterator

from jsoup_nb.checking.diagnosis import edits, effects
from jsoup_nb.checking.diagnosis.edits import Replacement
from jsoup_nb.checking.diagnosis.mistake import Mistake, label
from jsoup_nb.checking.diagnosis.rule import rule
from jsoup_nb.checking.written.nodes import WrittenNode
from jsoup_nb.checking.written.page import WrittenPage
from jsoup_nb.checking.written.typos import Typo, TypoKind
from jsoup_nb.checking.written.vocabulary import RAW_TEXT
from jsoup_nb.strings import excerpt


@rule("mistyped-tag")
def mistyped_tag(page: WrittenPage) -> Iterator[Mistake]:
    """A start tag and its end tag differ in name, or the end tag lacks its `/`.

    Where end tags may be left out, as in `<li>Tea<li>`, that is valid, but it adds an empty element.

    Wrong: <p><span>Tea</spna></p>
    Right: <p><span>Tea</span></p>
    """
    for end in page.nodes:
        start = end.partner
        if (
            end.kind == "end"
            and start
            and start.name != end.name
            and not end.may_pair_unseen
            and not start.may_pair_unseen
        ):
            yield _other_name(page, start, end)
    for typo in page.typos(TypoKind.START_FOR_END_TAG):
        yield _no_slash(page, typo.node.partner or page.elements(typo.node.name)[0], typo.node)
    for typo in page.typos(TypoKind.MISSPELT_START_TAG):
        yield _misspelt_start(page, typo)
    for typo in page.typos(TypoKind.UNCLOSED_RAW_TEXT):
        if typo.end > typo.start and typo.node.partner:
            message = f"{page.text[typo.start : typo.end]} is written where {typo.meant} is meant."
            effect = effects.swallowed(page, typo.node.start, typo.end)
            yield _mistake(page, typo.node, typo.node.partner, message, effect)


def _mistake(
    page: WrittenPage, start: WrittenNode, end: WrittenNode, message: str, effect: effects.Consequence
) -> Mistake:
    right = f"</{page.written_name(start)}>"
    return Mistake(
        label(end, f"this should be {right[:44]}"),
        message,
        effect.sentence,
        f"Write {right[:44]}.",
        [edits.replace(end, right)],
        [label(start, "its start tag"), *effect.symptoms],
        reach=len(page.text),
        token=start.start if start.name in RAW_TEXT else end.start,
    )


def _other_name(page: WrittenPage, start: WrittenNode, end: WrittenNode) -> Mistake:
    effect = effects.stays_open(page, start, end.end, f"The {start}")
    if effects.is_closed_by(page, start, end):
        effect = effects.Consequence(f"It closes the {start} all the same.", [])
    return _mistake(page, start, end, f"{end} does not match {effects.written_at(page, start)}.", effect)


def _no_slash(page: WrittenPage, start: WrittenNode, end: WrittenNode) -> Mistake:
    is_closed, opens = effects.is_closed_by(page, start, end), end.start in page.record.nodes
    if not is_closed:
        subject = f"It opens another {start}. The first" if opens else f"The parser ignores it. The {start}"
        effect = effects.stays_open(page, start, end.end, subject)
    elif opens:
        effect = effects.stays_open(
            page, start, end.end, f"It closes the {start} but opens another, which", end.start
        )
    else:
        effect = effects.Consequence(f"It closes the {start} all the same.", [])
    typo = "has its / in the wrong place" if page.text.endswith("/>", 0, end.end) else "lacks its /"
    message = f"The end tag of {effects.written_at(page, start)} {typo}."
    return _mistake(page, start, end, message, effect)


def _misspelt_start(page: WrittenPage, typo: Typo) -> Mistake:
    start, end = typo.node, typo.node.partner or typo.node
    right = page.written_name(end)
    effect, symptoms = effects.stays_open(page, start, end.end)
    return Mistake(
        label(start, f"this should be <{right}>"),
        f"<{excerpt(page.text[typo.start : typo.end].lower())}> is not an element; its end tag is {end}.",
        f"The parser makes an unknown element of it. {effect}",
        f"Write <{right}>.",
        [Replacement(typo.start, typo.end, right)],
        [label(end, "its end tag"), *symptoms],
        reach=len(page.text),
        token=start.start,
    )
