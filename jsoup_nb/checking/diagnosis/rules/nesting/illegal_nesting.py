from collections.abc import Iterator

from jsoup_nb.checking.diagnosis import edits, effects
from jsoup_nb.checking.diagnosis.edits import Replacement
from jsoup_nb.checking.diagnosis.mistake import Mistake, label
from jsoup_nb.checking.diagnosis.rule import rule
from jsoup_nb.checking.written.nodes import WrittenNode
from jsoup_nb.checking.written.page import WrittenPage
from jsoup_nb.checking.written.vocabulary import CONTROLS, WALLS
from jsoup_nb.names import names
from jsoup_nb.parser.tree.categories import HEADINGS

_ITEMS = names("li dd dt option")
_GIVES_A_TARGET = names("action formaction href method name onclick onsubmit target type")


@rule("illegal-nesting")
def illegal_nesting(page: WrittenPage) -> Iterator[Mistake]:
    """A link, button, form, heading or list item is inside another. The parser ends the outer, or drops the inner.

    A fix keeps where each link leads and each control is sent; where that cannot be done there is none.

    Wrong: <a href="/tea">Tea <a href="/buy">Buy</a></a>
    Right: <a href="/tea">Tea</a> <a href="/buy">Buy</a>
    """
    ended: set[WrittenNode] = set()  # by an earlier fix
    for inner in page.elements("a", "nobr", "button", "form", *HEADINGS, *_ITEMS):
        outer = _outer(page, inner)
        if outer and outer not in ended:
            fix = [] if inner.name == "form" else edits.end_before(page, outer, inner)
            ended.update([outer] if fix else [])
            yield _mistake(page, outer, inner, fix)


def _outer(page: WrittenPage, inner: WrittenNode) -> WrittenNode | None:
    name, parent = inner.name, inner.parent
    if inner.foreign:
        return None
    if name in _ITEMS:
        return parent if parent and parent.name == name and parent.partner and inner.is_placed else None
    return page.nearest(
        inner, HEADINGS if name in HEADINGS else frozenset([name]), names("template") if name == "form" else WALLS
    )


def _mistake(page: WrittenPage, outer: WrittenNode, inner: WrittenNode, fix: list[Replacement]) -> Mistake:
    advice = f"End the outer {outer} before this one."
    has_target = inner.name == "button" or any(each.name in _GIVES_A_TARGET for each in inner.attributes)
    if not has_target and (not fix or (outer.children[0] is inner and inner.name in HEADINGS)):
        stand_in = "div" if inner.name == "form" else "span"
        advice, fix = f"Make the inner one a <{stand_in}>, or move it out.", edits.rename(inner, stand_in)
    elif inner.name == "form":
        advice = "Move it to after the outer one, and tie its controls to it with a form attribute."
        fix = _moved_out(page, outer, inner)
    if effects.is_closed_by(page, outer, inner):
        effect = f"The outer {outer} closes here, so this and all after it fall outside."
    elif inner.name == "form" and not page.record.node(inner.start):
        effect = "The parser drops this <form>, so its controls join the outer one."
        effect += (
            " Its end tag ends that one."
            if inner.partner and effects.is_closed_by(page, outer, inner.partner)
            else ""
        )
    else:
        effect = f"The inner {inner} {effects.landing(page, inner)}."
    return Mistake(
        label(inner, f"this is inside another {'heading' if inner.name in HEADINGS else inner}"),
        f"{inner} cannot be inside {effects.written_at(page, outer)}.",
        effect,
        advice,
        fix,
        [label(outer, "the outer one"), label(outer.partner, "this is meant to end it")],
        token=inner.start,
    )


def _moved_out(page: WrittenPage, outer: WrittenNode, form: WrittenNode) -> list[Replacement]:
    """The form goes and its content stays, so each control is still where it was and is sent where it was meant."""
    if not form.partner or page.has_code(form.start, form.stop) or form.branch is not outer.branch:
        return []
    name = form.value("id") or f"form-at-line-{page.layout.line(form.start) + 1}"
    written = {each: f" {page.source[each.start : each.end]}" for each in form.attributes}
    looks = "".join(text for each, text in written.items() if each.name in ("class", "style"))
    rest = "".join(text for each, text in written.items() if each.name not in ("class", "style", "id"))
    lead = f"\n{page.layout.margin(outer.start)}" * page.layout.begins_line(form.start)
    controls = (tag for tag in page.nodes_in(form) if tag.kind == "start" and tag.name in CONTROLS)
    return [
        edits.replace(form, f"<div{looks}>"),
        *(
            edits.insert(tag.start + 1 + len(tag.name), f' form="{name}"')
            for tag in controls
            if not tag.attribute("form")
        ),
        edits.replace(form.partner, "</div>"),
        edits.insert(outer.stop, f'{lead}<form id="{name}"{rest}></form>', form.start),
    ]
