from collections.abc import Iterator

from jsoup_nb.checking.diagnosis import effects
from jsoup_nb.checking.diagnosis.mistake import Mistake, label
from jsoup_nb.checking.diagnosis.rule import rule
from jsoup_nb.checking.written.nodes import WrittenNode
from jsoup_nb.checking.written.page import WrittenPage
from jsoup_nb.checking.written.vocabulary import UNSEEN
from jsoup_nb.names import names

_ITEMS = {"ul": names("li"), "ol": names("li"), "menu": names("li"), "dl": names("dt dd div")}


@rule("not-a-list-item", severity="note")
def not_a_list_item(page: WrittenPage) -> Iterator[Mistake]:
    """A list has a child that is no item, such as a sublist. The tree is as written, but it belongs to no item.

    Wrong: <ul><li>Tea</li><ul><li>Green</li></ul></ul>
    Right: <ul><li>Tea<ul><li>Green</li></ul></li></ul>
    """
    strays: dict[tuple[str, str], list[WrittenNode]] = {}
    for parent in page.elements(*_ITEMS):
        for child in parent.children if parent.partner else ():
            is_content = child.kind in ("start", "text") and child.is_placed and "-" not in child.name
            if is_content and child.name not in _ITEMS[parent.name] | UNSEEN | {"slot"}:
                strays.setdefault((parent.name, child.name), []).append(child)
    for (name, _), children in strays.items():
        item, first = "dd" if name == "dl" else "li", children[0]
        yield Mistake.in_several_places(
            [label(child, "this is in no item") for child in children],
            f"{effects.named(page, first)} is directly inside <{name}>, where only items belong.",
            f'It belongs to no item, so "{item} > {first.name or "*"}" does not find it.',
            f"Put it inside the <{item}> before it."
            if first.name in _ITEMS
            else f"Put it inside a <{item}>, or move it out.",
        )
