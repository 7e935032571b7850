"""Builds the author's tree from the paired tags, and chooses where each element with no end tag stops."""

from collections.abc import Callable, Iterator
from itertools import groupby

from jsoup_nb.explain.diagnosis.page import Page, Piece
from jsoup_nb.explain.diagnosis.structure.layout import is_outdented
from jsoup_nb.explain.diagnosis.structure.pairing import is_bracket
from jsoup_nb.explain.diagnosis.vocabulary import (
    ENDS_PARAGRAPH,
    HOLDS_HTML,
    IMPLIES_END_OF,
    INLINE,
    MAY_OMIT_END,
    SKELETON,
    SVG_SHAPES,
)
from jsoup_nb.names import names
from jsoup_nb.parser.tree.categories import HEADINGS, TABLE_PARTS

_UNSEEN = names("script template style")
_ONLY_HOLDS = {
    "table": TABLE_PARTS | _UNSEEN,
    "select": names("option optgroup hr"),
    "ul": _UNSEEN | names("li ul ol"),
    "ol": _UNSEEN | names("li ul ol"),
    "dl": _UNSEEN | names("dt dd div"),
    **dict.fromkeys(SVG_SHAPES, names("title desc animate animatetransform animatemotion set")),
}
_PHRASES = INLINE - {"a"} | HEADINGS | names("button legend summary")
_LISTS = names("ul ol dl")
_SECTIONING = ENDS_PARAGRAPH - names("p div ul ol")
_FOREIGN_TEXT = names("title desc mi mo mn ms")
_HAS_FALLBACK = names("audio canvas picture video")
_FIELDS = names("label input select textarea")
_NEVER_NESTED = HEADINGS | names("a button form label nobr")


def nest(page: Page) -> Piece:
    context = page.job.context
    root = Piece(
        "start", 0, 0, context.name.lower() if context else "", foreign=bool(context and " " in context.key)
    )
    stack = [root]
    is_open: set[Piece] = set()
    content_end = 0

    def close(stop: int) -> None:
        is_open.remove(stack[-1])
        stack.pop().stop = stop

    for piece in page.pieces:
        if piece.kind == "end" and piece.partner:
            if piece.partner in is_open:
                while stack[-1] is not piece.partner:
                    close(content_end)
                close(piece.end)
        else:
            while len(stack) > 1 and not stack[-1].partner and _ends_before(page, stack, piece):
                close(content_end)
            piece.parent, piece.stop = stack[-1], piece.end
            stack[-1].children.append(piece)
            if piece.kind == "start" and (piece.partner or is_bracket(piece)):
                stack.append(piece)
                is_open.add(piece)
        content_end = piece.end
    while len(stack) > 1:
        close(content_end)
    return root


def runs(parent: Piece, belongs: Callable[[Piece], bool]) -> Iterator[list[Piece]]:
    """Each stretch of neighbouring children that pass the test."""
    children = (child for child in parent.children if child.kind != "comment")
    return (list(run) for passes, run in groupby(children, belongs) if passes)


def _ends_before(page: Page, stack: list[Piece], piece: Piece) -> bool:
    element, name = stack[-1], piece.name
    if name in SKELETON:
        return True
    if piece.kind == "end":
        return name in ("tbody", "colgroup") and element.name in IMPLIES_END_OF[name] - {name}
    ended = IMPLIES_END_OF.get(name, frozenset())
    if element.name in MAY_OMIT_END:
        if element.name == "colgroup":
            return name not in ("col", "template", "")
        around = stack[-2]
        outer_ends = len(stack) > 2 and not around.partner and around.name not in MAY_OMIT_END
        # What an item may hold is no sign that its list has ended, unless the layout says so too.
        is_apart = is_outdented(page, piece, around) if page.begins_line(piece.start) else name in _SECTIONING
        outer_ends = outer_ends and (is_apart or around.name not in _LISTS)
        return element.name in ended or (outer_ends and _ends_before(page, [stack[0], around], piece))
    if piece.kind == "start" and _cannot_hold(element, piece):
        return True
    if piece.kind == "start" and element.name in _NEVER_NESTED and page.holds(piece, element.name):
        return True
    if element.name not in _ONLY_HOLDS and stack[-2].name in ended and not stack[-2].partner:
        return True
    # Without indentation of the content, an outdented line says nothing.
    first = element.children[0] if element.children else None
    if first is None:
        return (
            is_outdented(page, piece, element)
            and page.indent(element.start) > 0
            and element.name not in _ONLY_HOLDS
        )
    return not is_outdented(page, first, element) and is_outdented(page, piece, element)


def _has_field(label: Piece) -> bool:
    return any(child.name in _FIELDS for child in label.children[-3:])


def _cannot_hold(element: Piece, child: Piece) -> bool:
    if element.name in _ONLY_HOLDS:
        return child.name not in _ONLY_HOLDS[element.name]
    if element.foreign:
        return element.name in _FOREIGN_TEXT if child.foreign else element.name not in HOLDS_HTML
    if element.name in _HAS_FALLBACK and child.name in ENDS_PARAGRAPH:  # what it took in would be hidden
        return child.name != "p"
    if element.name == "legend" and child.name in _FIELDS:
        return bool(element.children)
    if element.name == "label" and child.name in _FIELDS and _has_field(element):
        return True
    if element.name in _NEVER_NESTED and (child.name == element.name or {child.name, element.name} <= HEADINGS):
        return True
    return child.name in TABLE_PARTS or (element.name in _PHRASES and child.name in ENDS_PARAGRAPH)
