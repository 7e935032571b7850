from collections.abc import Iterator

from jsoup_nb.checking.diagnosis import edits, effects
from jsoup_nb.checking.diagnosis.mistake import Mistake, label
from jsoup_nb.checking.diagnosis.rule import rule
from jsoup_nb.checking.written.page import WrittenPage
from jsoup_nb.checking.written.typos import TypoKind


@rule("unfinished-tag")
def unfinished_tag(page: WrittenPage) -> Iterator[Mistake]:
    """A tag or doctype lacks its `>`, so it takes in all that comes before the next one.

    If the tag is cut off, as at the end of an excerpt, the rest of its element is gone too, and the fix removes it.

    Wrong: <p class="lead"<b>Sale</b></p>
    Right: <p class="lead"><b>Sale</b></p>
    """
    for typo in page.typos(TypoKind.NO_CLOSING_BRACKET):
        tag = typo.node
        effect, symptoms = effects.swallowed(page, tag.start, tag.end)
        if tag.kind == "doctype":
            effect, symptoms = "The next tag is read as part of the doctype, and the page is in quirks mode.", []
        yield Mistake(
            label(tag, "this needs a > at its end"),
            f"{tag} has no closing >.",
            effect,
            "Add the >.",
            edits.as_meant([typo]),
            symptoms,
            reach=len(page.text),
        )
    for typo in page.typos(TypoKind.CUT_OFF_TAG):
        effect, symptoms = effects.swallowed(page, typo.start, typo.end)
        yield Mistake(
            label(typo, "this tag breaks off"),
            "A start tag is cut off, and the rest of its element is missing.",
            effect,
            "Remove what is left of it. If a program shortens this text, have it take the tags out first.",
            edits.as_meant([typo]),
            symptoms,
            reach=len(page.text),
        )
