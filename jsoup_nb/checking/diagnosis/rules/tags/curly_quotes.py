from collections.abc import Iterator

from jsoup_nb.checking.diagnosis import edits, effects
from jsoup_nb.checking.diagnosis.mistake import Label, Mistake
from jsoup_nb.checking.diagnosis.rule import rule
from jsoup_nb.checking.written.page import WrittenPage
from jsoup_nb.checking.written.typos import TypoKind


@rule("curly-quotes")
def curly_quotes(page: WrittenPage) -> Iterator[Mistake]:
    """A value is in typographic quotes, as a word processor types them. To HTML they are part of the value.

    Wrong: <p class=“lead wide”>Tea</p>
    Right: <p class="lead wide">Tea</p>
    """
    for typos in page.typos_by_node(TypoKind.CURLY_QUOTE):
        tag, attribute = typos[0].node, typos[0].attribute
        assert attribute is not None
        yield Mistake(
            Label(typos[0].start, attribute.end, "not quotes, to HTML"),
            f"The value of {effects.quoted(attribute.name, 40)} is in curly quotes.",
            effects.attributes_read(page, tag, attribute.name),
            "Use straight quotes.",
            edits.as_meant(typos),
            reach=tag.end,
            token=tag.start,
        )
