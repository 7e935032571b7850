from collections.abc import Iterator

from jsoup_nb.checking.diagnosis import edits, effects
from jsoup_nb.checking.diagnosis.mistake import Mistake, label
from jsoup_nb.checking.diagnosis.rule import rule
from jsoup_nb.checking.written.nodes import WrittenNode
from jsoup_nb.checking.written.outside_body import before_body, cannot_be_in_head, first_marks
from jsoup_nb.checking.written.page import WrittenPage, runs
from jsoup_nb.parser.tree.categories import HEAD_CONTENT


@rule("misplaced-before-body")
def misplaced_before_body(page: WrittenPage) -> Iterator[Mistake]:
    """Content of the page is in the `<head>`, or otherwise before `<body>`. The parser begins the body there.

    Wrong: <!doctype html><head><img src="tea.png"><title>Tea</title></head><body></body>
    Right: <!doctype html><head><title>Tea</title></head><body><img src="tea.png"></body>
    """
    marks = first_marks(page)
    limit = before_body(marks)
    if limit is None:
        return
    doctype, head, head_end = (marks.get(name) for name in ("the doctype", "<head>", "</head>"))
    # With no <body> or </head> written, a later <html> or <head> is ignored because of this mistake.
    late = [marks[name] for name in ("<html>", "<head>") if name in marks and marks[name].start > limit.start]
    late = late if limit is doctype else []
    early = (node for node in page.root.children if node.start < limit.start and page.can_both_appear(node, limit))
    for run in runs(early, lambda node: cannot_be_in_head(page, node) is not None):
        first = cannot_be_in_head(page, run[0]) or run[0]
        is_before_doctype = doctype is not None and first.start < doctype.start
        place = "between </head> and <body>" if head_end and head_end.start < first.start else "in the <head>"
        if not head or first.start < head.start:
            place = "before the doctype" if is_before_doctype else "before the <head>"
        can_move = limit.name != "frameset" and run[0].branch is limit.branch and head not in late
        yield Mistake(
            label(first, "this begins the body"),
            f"{effects.named(page, first)} cannot be {place}{' or in a <noscript> there' * (first is not run[0])}.",
            _effect(page, first, is_before_doctype, limit.start),
            f"Move {'it' if first is run[0] else 'the <noscript>'} into the <body>.",
            edits.move(page, run[0].start, run[-1].stop, [limit, *late][-1].end) if can_move else [],
            [label(limit, "this then comes too late")],
            error_codes=("missing-doctype", "misplaced-doctype") * is_before_doctype,
            token=first.start if first.kind == "start" else None,
            accounts_for=late,
        )


def _effect(page: WrittenPage, first: WrittenNode, is_before_doctype: bool, limit: int) -> str:
    body = getattr(page.record.root, "body", None)
    if body is None or body._start >= 0:
        return f"It {effects.landing(page, first)}."
    shown = next((node for node in body._nodes() if node._start >= 0), None)
    if shown and shown._end <= first.start:
        return "It ends up in the body, which an earlier mistake has already begun."
    late = [
        node for node in body.get_all_elements() if node._name in HEAD_CONTENT and first.start < node._start < limit
    ]
    effect = "The parser begins the body there" + (
        ", ignores the doctype and puts the page in quirks mode" if is_before_doctype else ""
    )
    if late:
        effect += f"; {effects.several(page, list(late))} {'land' if len(late) > 1 else 'lands'} in the body"
    return effect + "."
