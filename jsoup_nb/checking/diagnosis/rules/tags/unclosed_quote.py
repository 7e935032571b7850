from collections.abc import Iterator

from jsoup_nb.checking.diagnosis import edits, effects
from jsoup_nb.checking.diagnosis.mistake import Label, Mistake, label
from jsoup_nb.checking.diagnosis.rule import rule
from jsoup_nb.checking.written.page import WrittenPage
from jsoup_nb.checking.written.typos import TypoKind


@rule("unclosed-quote")
def unclosed_quote(page: WrittenPage) -> Iterator[Mistake]:
    """An attribute's value lacks its closing quote, or ends with the other kind. It runs on to the next quote.

    Wrong: <a href="/tea>Tea</a> <a href="/coffee">Coffee</a>
    Right: <a href="/tea">Tea</a> <a href="/coffee">Coffee</a>
    """
    for typos in page.typos_by_node(TypoKind.UNCLOSED_QUOTE):
        tag, attribute, quote = typos[0].node, typos[0].attribute, typos[0].meant
        assert attribute is not None
        effect, symptoms = effects.attributes_read(page, tag, attribute.name), list[Label | None]()
        overruns = (page.record.token_end(tag.start) or 0) > tag.end
        if overruns:
            effect, real_end = (
                effects.swallowed(page, tag.start, tag.end).sentence,
                page.text.find(quote, attribute.end),
            )
            symptoms = [Label(real_end, real_end + 1, "the value ends here")] if real_end >= 0 else []
        yield Mistake(
            label(attribute, "this value is never closed"),
            f"The value of {effects.quoted(attribute.name, 40)} has no closing quote.",
            effect,
            f"Put a {quote} at the end of the value.",
            edits.as_meant(typos),
            symptoms,
            reach=len(page.text) if overruns else tag.end,
            token=tag.start,
        )
