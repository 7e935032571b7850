"""What the layout of the source says about which tags belong together."""

from jsoup_nb.explain.diagnosis.page import Page, Piece


def misfit(page: Page, start: Piece, end: Piece) -> float:
    """From 0, if the two are laid out as a pair, to 1."""
    if page.line(end.start) <= page.line(start.end):
        return 0
    outer, inner = page.indent(start.start), page.indent(end.start)
    if page.begins_line(end.start):
        return 1 if inner != outer else 0.05 if page.begins_line(start.start) else 0.25
    return 1 if inner < outer else 0.4 if inner == outer else 0.5


def is_outdented(page: Page, piece: Piece, element: Piece) -> bool:
    """Does the piece begin a line that is indented no further than the element's?"""
    return page.begins_line(piece.start) and page.indent(piece.start) <= page.indent(element.start)
