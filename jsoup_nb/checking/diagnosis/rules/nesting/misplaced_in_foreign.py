from collections.abc import Iterator

from jsoup_nb.checking.diagnosis import edits, effects
from jsoup_nb.checking.diagnosis.mistake import Mistake, label
from jsoup_nb.checking.diagnosis.rule import rule
from jsoup_nb.checking.written.nodes import WrittenNode
from jsoup_nb.checking.written.page import WrittenPage, runs
from jsoup_nb.checking.written.vocabulary import HOLDS_HTML
from jsoup_nb.dom.element_names import INLINE
from jsoup_nb.names import names

_SVG_TEXT = names("text tspan textpath")


@rule("misplaced-in-foreign")
def misplaced_in_foreign(page: WrittenPage) -> Iterator[Mistake]:
    """HTML is directly inside SVG or MathML. The drawing or formula ends there, or the element is not shown.

    Wrong: <svg><p>Tea</p></svg>
    Right: <svg><foreignObject><p>Tea</p></foreignObject></svg>
    """
    outermost: dict[WrittenNode, WrittenNode] = {}
    for parent in [page.root, *page.nodes]:
        if parent.foreign and parent.children:
            is_top = parent.name in ("svg", "math") or parent.parent not in outermost
            outermost[parent] = parent if is_top or not parent.parent else outermost[parent.parent]
            if parent.name not in HOLDS_HTML:
                for run in runs(parent.children, lambda child: child.kind == "start" and not child.foreign):
                    yield _mistake(page, outermost[parent], parent, run)


def _mistake(page: WrittenPage, top: WrittenNode, parent: WrittenNode, run: list[WrittenNode]) -> Mistake:
    first, closing = run[0], effects.closing_of(page, parent.start)
    language, outer, wrapper = (
        ("MathML", "math", "mtext") if top.name == "math" else ("SVG", "svg", "foreignObject")
    )
    effect = f"The parser makes an unknown {language} element of it, which is not shown."
    if closing and closing.token._start <= first.start:
        effect = f"The <{outer}> closes here, so this and the rest of its content become HTML outside it."
    advice, fix = (
        f"Put it in a <{wrapper}>, or move it out.",
        edits.wrap(page, first.start, run[-1].stop, [wrapper])[0],
    )
    if parent.name in _SVG_TEXT and all(each.name in INLINE and each.partner for each in run):
        advice = "Make it a <tspan>, and style that."  # a <foreignObject> is not drawn inside text
        fix = [edit for each in run for edit in edits.rename(each, "tspan")]
    return Mistake(
        label(first, f"HTML inside {language}"),
        f"{first} is HTML and cannot be directly inside {effects.written_at(page, parent)}.",
        effect,
        advice,
        fix,
        [label(parent, f"this is {language}")],
        reach=top.stop,
        token=first.start,
    )
