from collections.abc import Iterator

from jsoup_nb.checking.diagnosis import edits, effects
from jsoup_nb.checking.diagnosis.mistake import Label, Mistake
from jsoup_nb.checking.diagnosis.rule import rule
from jsoup_nb.checking.written.page import WrittenPage
from jsoup_nb.checking.written.slips import SlipKind


@rule("curly-quotes")
def curly_quotes(page: WrittenPage) -> Iterator[Mistake]:
    """A value is in typographic quotes, as a word processor types them. To HTML they are part of the value.

    Wrong: <p class=“lead wide”>Tea</p>
    Right: <p class="lead wide">Tea</p>
    """
    for slips in page.slips_by_node(SlipKind.CURLY_QUOTE):
        tag, attribute = slips[0].node, slips[0].attribute
        assert attribute is not None
        yield Mistake(
            Label(slips[0].start, attribute.end, "not quotes, to HTML"),
            f"The value of {effects.quoted(attribute.name, 40)} is in curly quotes.",
            effects.attributes_read(page, tag, attribute.name),
            "Use straight quotes.",
            edits.as_meant(slips),
            reach=tag.end,
            token=tag.start,
        )
