from collections.abc import Iterator

from jsoup_nb.checking.diagnosis import edits, effects
from jsoup_nb.checking.diagnosis.mistake import Label, Mistake
from jsoup_nb.checking.diagnosis.rule import rule
from jsoup_nb.checking.written.page import WrittenPage
from jsoup_nb.checking.written.typos import TypoKind


@rule("quote-in-value")
def quote_in_value(page: WrittenPage) -> Iterator[Mistake]:
    """A value contains the quote that surrounds it. It ends there, and the rest becomes attributes.

    Wrong: <img alt='the cook's knife'>
    Right: <img alt='the cook&#39;s knife'>
    """
    for typos in page.typos_by_node(TypoKind.QUOTE_IN_VALUE):
        first, tag, attribute = typos[0], typos[0].node, typos[0].attribute
        assert attribute is not None
        fault = (
            f"contains {attribute.quote}, the quote that it is written in"
            if first.meant
            else "begins with two quotes"
        )
        yield Mistake(
            Label(first.end - 1, first.end, "this ends the value"),
            f"The value of {effects.quoted(attribute.name, 40)} {fault}.",
            effects.attributes_read(page, tag, attribute.name),
            f"Write it as {first.meant}." if first.meant else "Remove one.",
            edits.as_meant(typos),
            reach=tag.end,
            token=tag.start,
        )
