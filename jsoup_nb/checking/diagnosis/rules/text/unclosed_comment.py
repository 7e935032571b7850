from collections.abc import Iterator

from jsoup_nb.checking.diagnosis import edits, effects
from jsoup_nb.checking.diagnosis.mistake import Label, Mistake, label
from jsoup_nb.checking.diagnosis.rule import rule
from jsoup_nb.checking.written.page import WrittenPage
from jsoup_nb.checking.written.typos import TypoKind


@rule("unclosed-comment")
def unclosed_comment(page: WrittenPage) -> Iterator[Mistake]:
    """A comment lacks its `-->`, so it hides the page up to the end of the next comment.

    In a script, `<!--` and a later `<script` together make the parser pass over the script's end tag.

    Wrong: <!-- prices -><p>Tea</p>
    Right: <!-- prices --><p>Tea</p>
    """
    for typo in page.typos(TypoKind.UNCLOSED_COMMENT):
        start, written = typo.node.start, page.text[typo.start : typo.end]
        effect, symptoms = effects.swallowed(page, start, typo.end)
        yield Mistake(
            Label(start, start + 4, "this comment is never closed"),
            f"The comment ends in {written} instead of -->." if written else "The comment has no closing -->.",
            effect,
            "End it with -->."
            if written
            else f"End it with -->. That it ends at {page.where(typo.start)} is a guess.",
            edits.as_meant([typo]),
            symptoms,
            reach=len(page.text),
        )
    for typo in page.typos(TypoKind.COMMENT_IN_SCRIPT):
        script = typo.node
        yield Mistake(
            Label(typo.start, typo.start + 4, "this is never closed"),
            "After this <!--, a <script in the code makes the parser pass over the next </script>.",
            effects.swallowed(page, script.start, script.partner.start if script.partner else typo.end).sentence,
            "Write // in its place." if typo.meant == "//" else f"Write its < as {typo.meant}.",
            edits.as_meant([typo]),
            [label(script.partner, "this does not end the script")],
            reach=len(page.text),
        )
