from collections.abc import Iterator

from jsoup_nb.checking.diagnosis import edits, effects
from jsoup_nb.checking.diagnosis.mistake import Mistake, label
from jsoup_nb.checking.diagnosis.rule import rule
from jsoup_nb.checking.written.page import WrittenPage
from jsoup_nb.checking.written.typos import TypoKind


@rule("unopened-quote")
def unopened_quote(page: WrittenPage) -> Iterator[Mistake]:
    """An attribute's value has a closing quote but no opening one. It ends at its first space, or keeps the quote.

    Wrong: <a href=/tea">Tea</a>
    Right: <a href="/tea">Tea</a>
    """
    for typos in page.typos_by_node(TypoKind.UNOPENED_QUOTE):
        tag, attribute = typos[0].node, typos[0].attribute
        assert attribute is not None
        yield Mistake(
            label(attribute, "this value has only a closing quote"),
            f"The value of {effects.quoted(attribute.name, 40)} has no opening quote.",
            effects.attributes_read(page, tag, attribute.name),
            f"Add {typos[0].meant} after the =.",
            edits.as_meant(typos),
            reach=tag.end,
            token=tag.start,
        )
