from collections.abc import Iterator

from jsoup_nb.checking.diagnosis import edits, effects
from jsoup_nb.checking.diagnosis.mistake import Label, Mistake, label
from jsoup_nb.checking.diagnosis.rule import rule
from jsoup_nb.checking.written.page import WrittenPage
from jsoup_nb.checking.written.slips import SlipKind


@rule("unclosed-comment")
def unclosed_comment(page: WrittenPage) -> Iterator[Mistake]:
    """A comment lacks its `-->`, so it hides the page up to the end of the next comment.

    In a script, `<!--` and a later `<script` together make the parser pass over the script's end tag.

    Wrong: <!-- prices -><p>Tea</p>
    Right: <!-- prices --><p>Tea</p>
    """
    for slip in page.slips(SlipKind.UNCLOSED_COMMENT):
        start, written = slip.node.start, page.text[slip.start : slip.end]
        effect, symptoms = effects.swallowed(page, start, slip.end)
        yield Mistake(
            Label(start, start + 4, "this comment is never closed"),
            f"The comment ends in {written} instead of -->." if written else "The comment has no closing -->.",
            effect,
            "End it with -->."
            if written
            else f"End it with -->. That it ends at {page.where(slip.start)} is a guess.",
            edits.as_meant([slip]),
            symptoms,
            reach=len(page.text),
        )
    for slip in page.slips(SlipKind.COMMENT_IN_SCRIPT):
        script = slip.node
        yield Mistake(
            Label(slip.start, slip.start + 4, "this is never closed"),
            "After this <!--, a <script in the code makes the parser pass over the next </script>.",
            effects.swallowed(page, script.start, script.partner.start if script.partner else slip.end).sentence,
            "Write // in its place." if slip.meant == "//" else f"Write its < as {slip.meant}.",
            edits.as_meant([slip]),
            [label(script.partner, "this does not end the script")],
            reach=len(page.text),
        )
