"""Things that are valid but surprise people. Each kind is one note, however often it comes."""

from jsoup_nb.explain.diagnosis.mistakes import Code, Label
from jsoup_nb.explain.diagnosis.page import Page, Piece
from jsoup_nb.explain.diagnosis.structure.layout import is_outdented
from jsoup_nb.explain.diagnosis.vocabulary import ENDS_PARAGRAPH

_IMPLIED_BY = {"tr": "tbody", "col": "colgroup"}


def add_notes(page: Page) -> None:
    implied: dict[str, list[Piece]] = {}
    blocks: list[Piece] = []
    paragraph = None
    for piece in page.pieces:
        if piece.kind != "start" or piece.parent is None:
            continue
        if piece.name in _IMPLIED_BY and piece.parent.name == "table":
            node = page.observed.node(piece.start)
            around = node._parent if node else None
            if around and around._origin == "implied" and around.first_element_child is node:
                implied.setdefault(piece.name, []).append(piece)
        elif piece.name in ENDS_PARAGRAPH:
            if paragraph and piece.parent is paragraph.parent and _looks_inside(page, piece, paragraph):
                blocks.append(piece)
            paragraph = piece if piece.name == "p" and not piece.partner else None
    for child, places in implied.items():
        name = _IMPLIED_BY[child]
        _note(
            page,
            Code.IMPLIED_ELEMENT,
            [place.label(f"this implies a <{name}>") for place in places],
            f"The parser puts a <{name}> around <{child}>, though none is written.",
            f'"table > {child}" matches nothing here, while some parsers add no <{name}>.',
            f'This is valid. Select with "table {child}", or write the <{name}>.',
        )
    if blocks:
        _note(
            page,
            Code.PARAGRAPH_ENDS_EARLY,
            [block.label("this ends the <p>") for block in blocks],
            f"{blocks[0]} is indented as if it were inside the paragraph, but ends it.",
            "It is the paragraph's sibling in the tree.",
            "This is valid. To group the two, put a <div> around them.",
        )


def _looks_inside(page: Page, block: Piece, paragraph: Piece) -> bool:
    both_begin_lines = page.begins_line(block.start) and page.begins_line(paragraph.start)
    return block.name != "p" and both_begin_lines and not is_outdented(page, block, paragraph)


def _note(page: Page, code: Code, places: list[Label], message: str, effect: str, advice: str) -> None:
    if len(places) > 1:
        message += f" This happens in {len(places):,} places."
    page.report(code, places[0], message, effect, advice, symptoms=places[1:3]).severity = "note"
