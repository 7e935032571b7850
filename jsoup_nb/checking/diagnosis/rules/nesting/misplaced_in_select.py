from collections.abc import Iterator

from jsoup_nb.checking.diagnosis import edits, effects
from jsoup_nb.checking.diagnosis.mistake import Mistake, label
from jsoup_nb.checking.diagnosis.rule import rule
from jsoup_nb.checking.written.page import WrittenPage
from jsoup_nb.checking.written.vocabulary import WALLS
from jsoup_nb.names import names

_SELECT = names("select")


@rule("misplaced-in-select")
def misplaced_in_select(page: WrittenPage) -> Iterator[Mistake]:
    """Another control is inside a `<select>`, which may end there.

    Wrong: <select><input name="other"><option>Tea</option></select>
    Right: <select><option>Tea</option></select><input name="other">
    """
    for control in page.elements("input", "select", "textarea", "keygen"):
        if select := page.nearest(control, _SELECT, WALLS):
            effect = f"It {effects.landing(page, control)}, where it is not shown."
            if effects.is_closed_by(page, select, control):
                effect = "The <select> closes here, so the options after this fall outside it."
            yield Mistake(
                label(control, "a control inside a <select>"),
                f"{control} cannot be inside {effects.written_at(page, select)}.",
                effect,
                "Move it to after the </select>.",
                edits.move(page, control.start, control.stop, select.stop)
                if control.branch is select.branch
                else [],
                [label(select, "the <select> begins here")],
                reach=select.stop,
                token=control.start,
            )
