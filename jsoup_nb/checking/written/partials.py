"""Tags in a template whose partners are supplied by its code or by another file."""

from jsoup_nb.checking.templates.template import Branch, Template
from jsoup_nb.checking.written.nodes import WrittenNode
from jsoup_nb.checking.written.pairing import Pairing


def excuse_unknown(nodes: list[WrittenNode], names: set[str], pairing: Pairing) -> None:
    """`names` are those of tags that code prints, or that a loop opens in some turns and closes in others."""
    overlapping = {tag for end, inner in pairing.overlaps.items() for tag in (end, end.partner, *inner)}
    for tag in nodes:
        partner = tag.partner
        if tag.name in names or tag.is_computed:
            tag.is_excused = True
            if partner and (partner.name != tag.name or tag in overlapping):
                partner.is_excused = True


def excuse_halves(nodes: list[WrittenNode], template: Template, pairing: Pairing) -> None:
    """A header leaves elements open for a footer to close, and two macros or blocks may do the same."""
    marks = {str(node) for node in nodes if node.name in ("html", "body")}
    is_half = template.is_half or bool(marks)
    is_header, is_footer = (
        is_half and not marks & {"</html>", "</body>"},
        is_half and not marks & {"<html>", "<body>"},
    )
    includes = {code.start for code in template.codes if code.includes_half}
    parts: dict[Branch, list[WrittenNode]] = {}
    for node in nodes:
        if node.kind != "comment":
            parts.setdefault(node.branch.wrapper or template.whole, []).append(node)
    for whole, part in parts.items():
        closes = is_footer or part[0].start in includes or _is_lone(part[0], "end", whole)
        opens = is_header or part[-1].start in includes or _is_lone(part[-1], "start", whole)
        closed: dict[str, list[WrittenNode]] = {}  # it may end its parent's column and begin the next
        for tag in part:
            if tag.wants_partner and not tag.partner:
                if tag.kind == "end" and _is_outermost(tag):
                    tag.is_excused |= closes
                    closed.setdefault(tag.name, []).append(tag)
                elif tag.kind == "start" and tag not in pairing.cut_off_by:
                    tag.is_excused |= opens
                    if closed.get(tag.name) and not marks:
                        tag.is_excused = closed[tag.name].pop().is_excused = True


def _is_lone(tag: WrittenNode, kind: str, whole: Branch) -> bool:
    """Nobody forgets an end tag, and all content too, unless the rest is written elsewhere."""
    return tag.kind == kind and tag.wants_partner and not tag.partner and tag.paths == whole.paths


def _is_outermost(tag: WrittenNode) -> bool:
    parent = tag.parent
    return parent is None or not parent.partner or parent.branch.wrapper is not tag.branch.wrapper
