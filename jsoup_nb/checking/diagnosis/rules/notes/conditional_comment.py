import re
from collections.abc import Iterator

from jsoup_nb.checking.diagnosis.mistake import Mistake, label
from jsoup_nb.checking.diagnosis.rule import rule
from jsoup_nb.checking.written.page import WrittenPage

_REVEALED = re.compile(r"<!\[(?:if|endif)\b|<!--\[if[^\]]*\]>\s*<!--\s", re.IGNORECASE)


@rule("conditional-comment", severity="note")
def conditional_comment(page: WrittenPage) -> Iterator[Mistake]:
    """A condition for Outlook or Internet Explorer is written in a form that is not valid HTML. It does no harm.

    Wrong: <![if !mso]><p>Tea</p><![endif]>
    Right: <!--[if !mso]><!--><p>Tea</p><!--<![endif]-->
    """
    found = [comment for comment in page.of_kind("comment") if _REVEALED.match(page.text, comment.start)]
    if found:
        mistake = Mistake.in_several_places(
            [label(comment, "a condition") for comment in found],
            "This condition is not written as a valid comment.",
            "Browsers make a comment of it and show what follows. Outlook obeys the condition.",
            "It can stay. The valid form is <!--[if …]><!--> … <!--<![endif]-->.",
        )
        mistake.error_codes, mistake.reach = ("incorrectly-opened-comment", "nested-comment"), found[-1].end
        yield mistake
