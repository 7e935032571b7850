from collections.abc import Iterator

from jsoup_nb.checking.diagnosis.mistake import Mistake, label
from jsoup_nb.checking.diagnosis.rule import rule
from jsoup_nb.checking.written.nodes import WrittenNode
from jsoup_nb.checking.written.page import WrittenPage
from jsoup_nb.checking.written.vocabulary import ENDS_PARAGRAPH


@rule("paragraph-ends-early", severity="note")
def paragraph_ends_early(page: WrittenPage) -> Iterator[Mistake]:
    """A block is indented as if it were inside a `<p>`. It really ends the paragraph, and comes after it.

    Wrong:
        <p>Today:
          <ul><li>Soup</li></ul>
    Right:
        <p>Today:</p>
        <ul><li>Soup</li></ul>
    """
    blocks = [block for paragraph in page.elements("p") if (block := _indented_after(page, paragraph))]
    if blocks:
        yield Mistake.in_several_places(
            [label(block, "this ends the <p>") for block in blocks],
            f"{blocks[0]} is indented as if it were inside the paragraph, but ends it.",
            "It is the paragraph's sibling in the tree.",
            "This is valid. To group the two, put a <div> around them.",
        )


def _indented_after(page: WrittenPage, paragraph: WrittenNode) -> WrittenNode | None:
    layout, block = page.layout, None if paragraph.partner else page.node_after(paragraph.stop)
    if (
        not block
        or block.kind != "start"
        or block.name not in ENDS_PARAGRAPH - {"p"}
        or block.parent is not paragraph.parent
    ):
        return None
    begin_lines = layout.begins_line(paragraph.start) and layout.begins_line(block.start)
    return (
        block
        if begin_lines and not layout.is_outdented(block, paragraph) and block.branch is paragraph.branch
        else None
    )
