from collections.abc import Iterator

from jsoup_nb.checking.diagnosis import edits, effects
from jsoup_nb.checking.diagnosis.mistake import Mistake, label
from jsoup_nb.checking.diagnosis.rule import rule
from jsoup_nb.checking.written.nodes import WrittenNode
from jsoup_nb.checking.written.page import WrittenPage
from jsoup_nb.checking.written.typos import TypoKind
from jsoup_nb.checking.written.vocabulary import ENDS_PARAGRAPH, WALLS
from jsoup_nb.names import names

_PARAGRAPH, _WALLS = names("p"), WALLS | names("button select")


@rule("misplaced-in-paragraph")
def misplaced_in_paragraph(page: WrittenPage) -> Iterator[Mistake]:
    """A block is inside a `<p>`. The paragraph ends there, and its `</p>` then makes an empty one.

    Wrong: <p>Today:<ul><li>Soup</li></ul></p>
    Right: <p>Today:</p><ul><li>Soup</li></ul>
    """
    told: set[WrittenNode] = set()
    for block in page.elements(*ENDS_PARAGRAPH):
        paragraph = None if block.foreign else page.nearest(block, _PARAGRAPH, _WALLS)
        if paragraph and paragraph not in told:
            told.add(paragraph)
            yield _mistake(page, paragraph, block)
    for typos in page.typos_by_node(TypoKind.PARAGRAPH_AROUND_A_TAG):
        block = typos[0].node
        yield Mistake(
            label(block, "this ends the <p>"),
            f"The start and end tags of {block} are each wrapped in a paragraph.",
            "Empty paragraphs appear before, inside and after it.",
            "Remove those <p> and </p>. If a program adds them, leave a blank line around each tag.",
            edits.as_meant(typos),
            [label(typo, "remove this") for typo in typos],
            reach=block.stop + 20,
        )


def _mistake(page: WrittenPage, paragraph: WrittenNode, block: WrittenNode) -> Mistake:
    end = paragraph.partner
    rest = (child for child in paragraph.children if child.start > block.start and child.kind != "comment")
    is_last = paragraph.children[0] is not block and all(child.name in ENDS_PARAGRAPH for child in rest)
    advice, fix = f"End the <p> before the {block}.", edits.end_before(page, paragraph, block) if is_last else []
    if not fix:
        advice, fix = "Make the <p> a <div>.", edits.rename(paragraph, "div")
        fix += [] if end else [edits.insert(paragraph.stop, "</div>", -paragraph.start)]
    named = effects.written_at(page, paragraph) if page.job.source.origins else "<p>"  # it may be in another file
    effect = f"The {named} closes here, so the {block} {effects.landing(page, block)}"
    effect += f", and {effects.written_at(page, end)} makes an empty <p>." if end else "."
    if block.name == "table" and not effects.is_closed_by(page, paragraph, block):
        effect = "Only quirks mode lets it stay there; with a doctype, the <p> closes at the <table>."
    return Mistake(
        label(block, "this ends the <p>"),
        f"{block} cannot be inside a paragraph.",
        effect,
        advice,
        fix,
        [label(paragraph, "the paragraph begins here"), label(end, "so this finds no open <p>")],
        reach=paragraph.stop,
        token=block.start,
    )
