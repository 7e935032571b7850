import re
from collections.abc import Iterator

from jsoup_nb.checking.diagnosis import edits
from jsoup_nb.checking.diagnosis.mistake import Label, Mistake, label
from jsoup_nb.checking.diagnosis.rule import rule
from jsoup_nb.checking.written.nodes import WrittenNode
from jsoup_nb.checking.written.page import WrittenPage
from jsoup_nb.checking.written.typos import TypoKind

_WELL_FORMED = re.compile(r"<!--(?!-?>)|<\?|</>|<!\[(?:if|endif)\b", re.IGNORECASE)
_MARKS = re.compile(r"\A<!-*|-*!?>\Z|<!--")


@rule("malformed-comment")
def malformed_comment(page: WrittenPage) -> Iterator[Mistake]:
    """A comment is opened or closed wrongly, or is inside another. Comments do not nest: the first `-->` ends both.

    Wrong: <!- prices --><p>Tea</p>
    Right: <!-- prices --><p>Tea</p>
    """
    for typos in page.typos_by_node(TypoKind.COMMENT_IN_COMMENT):
        comment, first_end = typos[0].node, next(typo for typo in typos if page.text[typo.start] == "-")
        yield Mistake(
            label(typos[0], "this is already inside a comment"),
            "Comments do not nest.",
            f"The outer comment ends at {page.where(first_end.start)}, so its rest is in the tree.",
            "Take the marks off the inner comment.",
            edits.as_meant(typos),
            [label(first_end, "this ends both"), Label(comment.end - 3, comment.end, "this is text")],
            token=comment.start,
        )
    misopened = page.typos(TypoKind.COMMENT_OPENER)
    for typo in misopened:
        is_comment = typo.start in page.record.tokens
        yield Mistake(
            label(typo, "this should be <!--"),
            "The comment does not begin with <!--.",
            "It ends at the first > in it." if is_comment else "The parser reads it as text, which is shown.",
            "Begin it with <!--.",
            edits.as_meant([typo]),
            reach=typo.node.end,
        )
    told = {typo.node for typo in misopened}
    for comment in page.of_kind("comment"):
        is_odd = not _WELL_FORMED.match(page.text, comment.start) or page.text.endswith("--!>", 0, comment.end)
        if is_odd and comment not in told:
            yield _odd(page, comment)


def _odd(page: WrittenPage, comment: WrittenNode) -> Mistake:
    written = page.source[comment.start : comment.end]
    message, advice = "This is not written as a comment is.", "Write it as <!-- … -->."
    fix = [edits.replace(comment, f"<!--{_MARKS.sub('', written)}-->")]
    if written.startswith("<![CDATA["):
        message, fix = "<![CDATA[ counts only in SVG, MathML and XML.", []
        advice = "Write its content as text, with &lt; for each <."
    cause = label(comment, "not a proper comment")
    return Mistake(
        cause, message, "The parser makes a comment of it.", advice, fix, reach=comment.end + 1, token=comment.start
    )
