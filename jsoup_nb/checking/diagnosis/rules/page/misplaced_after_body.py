from collections.abc import Iterator

from jsoup_nb.checking.diagnosis import edits, effects
from jsoup_nb.checking.diagnosis.mistake import Mistake, label
from jsoup_nb.checking.diagnosis.rule import rule
from jsoup_nb.checking.written.page import WrittenPage
from jsoup_nb.dom.element_names import SKELETON


@rule("misplaced-after-body")
def misplaced_after_body(page: WrittenPage) -> Iterator[Mistake]:
    """Content follows `</body>` or `</html>`. The parser puts it at the end of the body.

    Wrong: <!doctype html><body></body><p>Tea</p>
    Right: <!doctype html><body><p>Tea</p></body>
    """
    last = {tag.name: tag for tag in page.skeleton if tag.kind == "end" and tag.name != "head"}
    ends = sorted(last.values(), key=lambda tag: tag.start)
    if not ends or page.job.context or page.elements("frameset", "noframes"):
        return
    late = [
        node
        for node in page.root.children
        if node.stop > ends[0].start and node.kind in ("start", "text") and node.name not in SKELETON
        if node.is_placed and page.can_both_appear(node, ends[0]) and not page.is_invisible(node)
    ]
    if late:
        first, stop = late[0], page.template.past_blocks(late[-1].stop, ends[0].start)
        is_after = first.start > ends[0].start
        yield Mistake(
            label(first, "this is outside the body") if is_after else label(ends[0], "this comes too soon"),
            f"{effects.named(page, first)} {'comes' if is_after else 'goes on'} after {ends[0]}.",
            "The parser puts it, and whatever follows it, at the end of the body.",
            f"Move {ends[0]} to after it.",
            [edit for end in ends if end.start < stop for edit in edits.move(page, end.start, end.end, stop)],
            [label(ends[0], "the page is said to end here")],
            reach=len(page.text),
        )
