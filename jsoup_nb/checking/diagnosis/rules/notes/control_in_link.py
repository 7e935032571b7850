from collections.abc import Iterator

from jsoup_nb.checking.diagnosis import effects
from jsoup_nb.checking.diagnosis.mistake import Mistake, label
from jsoup_nb.checking.diagnosis.rule import rule
from jsoup_nb.checking.written.nodes import WrittenNode
from jsoup_nb.checking.written.page import WrittenPage
from jsoup_nb.names import names

_CLICKABLE = names("a button")


@rule("control-in-link", severity="note")
def control_in_link(page: WrittenPage) -> Iterator[Mistake]:
    """A control is inside a link or a button. The tree is as written, but one click then has two meanings.

    Wrong: <a href="/buy"><button>Buy</button></a>
    Right: <a href="/buy" class="button">Buy</a>
    """
    found = []
    for control in page.elements("a", "button", "details", "input", "select", "textarea"):
        outer = page.nearest(control, _CLICKABLE, names("template"))
        if (
            outer
            and outer.partner
            and outer.name != control.name
            and _is_clickable(outer)
            and _is_clickable(control)
        ):
            found.append((control, outer))
    if found:
        control, outer = found[0]
        yield Mistake.in_several_places(
            [label(each, f"this is inside {around}") for each, around in found],
            f"{control} is inside {effects.written_at(page, outer)}, and both can be clicked.",
            "Browsers differ on which of the two gets the click, and the keyboard stops at both.",
            "Use only one of the two, or put them side by side.",
        )


def _is_clickable(tag: WrittenNode) -> bool:
    return tag.attribute("href") is not None if tag.name == "a" else (tag.value("type") or "").lower() != "hidden"
