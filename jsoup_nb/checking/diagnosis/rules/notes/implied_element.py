from collections.abc import Iterator

from jsoup_nb.checking.diagnosis.mistake import Mistake, label
from jsoup_nb.checking.diagnosis.rule import rule
from jsoup_nb.checking.written.nodes import WrittenNode
from jsoup_nb.checking.written.page import WrittenPage
from jsoup_nb.parser.tree.categories import TABLE_PARTS


@rule("implied-element", severity="note")
def implied_element(page: WrittenPage) -> Iterator[Mistake]:
    """The parser adds a `<tbody>` or `<colgroup>` that is not written, so `table > tr` matches nothing.

    Wrong: <table><tr><td>Tea</td></tr></table>
    Right: <table><tbody><tr><td>Tea</td></tr></tbody></table>
    """
    for child, name in ("tr", "tbody"), ("col", "colgroup"):
        firsts = [part for part in page.elements(child) if _is_first_in_table(page, part)]
        if firsts:
            yield Mistake.in_several_places(
                [label(part, f"this implies a <{name}>") for part in firsts],
                f"The parser puts a <{name}> around <{child}>, though none is written.",
                f'"table > {child}" matches nothing here, while some parsers add no <{name}>.',
                f'This is valid. Select with "table {child}", or write the <{name}>.',
            )


def _is_first_in_table(page: WrittenPage, part: WrittenNode) -> bool:
    if not part.parent or part.parent.name != "table" or not part.is_placed:
        return False
    before = next((each for each in page.siblings_before(part) if each.name in TABLE_PARTS), None)
    return before is None or before.name not in (part.name, "td", "th")
