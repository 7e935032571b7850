from collections.abc import Iterator

from jsoup_nb.checking.diagnosis import edits, effects
from jsoup_nb.checking.diagnosis.mistake import Label, Mistake, label
from jsoup_nb.checking.diagnosis.rule import rule
from jsoup_nb.checking.written.page import WrittenPage
from jsoup_nb.checking.written.typos import TypoKind
from jsoup_nb.parser.tag_parts import TAG_OPENING


@rule("bare-less-than")
def bare_less_than(page: WrittenPage) -> Iterator[Mistake]:
    """A `<` that is meant as text is not written `&lt;`. Before a letter it begins a tag, which is not shown.

    Wrong: <p>It returns a List<String> of names.</p>
    Right: <p>It returns a List&lt;String> of names.</p>
    """
    for typo in page.typos(TypoKind.BARE_LESS_THAN):
        at, end = typo.start, page.record.token_end(typo.start)
        effect, symptoms = _effect(page, at, end)
        yield Mistake(
            label(typo, "this begins a tag" if end else "this is not escaped"),
            "A < that is meant as text is not escaped.",
            effect,
            "Write it as &lt;.",
            edits.as_meant([typo]),
            symptoms,
            reach=len(page.text) if end else at + 2,
        )


def _effect(page: WrittenPage, at: int, end: int | None) -> effects.Consequence:
    if end is None:
        kept = "The parser keeps it as text here, but would not if a letter came next."
        return effects.Consequence(effects.HIDDEN if TAG_OPENING.match(page.text, at) else kept, [])
    token, after = page.record.tokens.get(at), page.record.swallowing(end)
    if after and after.is_raw_text:
        return effects.swallowed(page, at, end)
    meaning = f"the tag {token}" if hasattr(token, "attributes") else str(token or "a tag")
    written = effects.quoted(page.text[at : min(end, at + 50)], 40)
    sentence = f'The parser reads "{written}" as {meaning}, so it is not shown.'
    return effects.Consequence(
        sentence, [Label(end - 1, end, "that tag ends here")] if end < len(page.text) else []
    )
