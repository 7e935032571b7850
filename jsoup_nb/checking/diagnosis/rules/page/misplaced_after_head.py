from collections.abc import Iterator

from jsoup_nb.checking.diagnosis import edits, effects
from jsoup_nb.checking.diagnosis.mistake import Mistake, label
from jsoup_nb.checking.diagnosis.rule import rule
from jsoup_nb.checking.written.outside_body import cannot_be_in_head, first_marks, is_metadata
from jsoup_nb.checking.written.page import WrittenPage, runs


@rule("misplaced-after-head")
def misplaced_after_head(page: WrittenPage) -> Iterator[Mistake]:
    """Metadata is between `</head>` and `<body>`. The parser puts it back into the head.

    Wrong: <!doctype html><head></head><title>Tea</title><body></body>
    Right: <!doctype html><head><title>Tea</title></head><body></body>
    """
    marks = first_marks(page)
    head_end = marks.get("</head>")
    if head_end is None:
        return
    later = [node for node in page.root.children if node.start > head_end.start]
    limit = marks.get("<body>") or next(
        (node for node in later if node.kind == "code" or cannot_be_in_head(page, node)), None
    )
    for run in runs((node for node in later if not limit or node.start < limit.start), is_metadata):
        yield Mistake(
            label(run[0], "this is in neither head nor body"),
            f"{run[0]} stands between </head> and <body>.",
            f"It {effects.landing(page, run[0])}.",
            "Move it into the <head>.",
            edits.move(page, head_end.start, head_end.end, page.template.past_blocks(run[-1].stop, head_end.start)),
            [label(head_end, "the head ends here")],
            reach=run[-1].stop,
            token=run[0].start,
        )
