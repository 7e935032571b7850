"""What stands before `<body>` or after `</body>`."""

from jsoup_nb.explain.diagnosis import effects
from jsoup_nb.explain.diagnosis.mistakes import Code, Label
from jsoup_nb.explain.diagnosis.page import Page, Piece
from jsoup_nb.explain.diagnosis.reading import invisibles
from jsoup_nb.explain.diagnosis.structure.nesting import runs
from jsoup_nb.explain.diagnosis.vocabulary import SKELETON
from jsoup_nb.names import names
from jsoup_nb.parser.tree.categories import HEAD_CONTENT

_IN_HEAD_NOSCRIPT = names("basefont bgsound link meta noframes style")


def check_skeleton(page: Page, root: Piece) -> None:
    marks: dict[str, Piece] = {}
    for piece in root.children:
        if piece.name in ("body", "frameset") and piece.kind == "start":
            marks.setdefault("<body>", piece)
        elif piece.name in SKELETON or piece.kind == "doctype":
            marks.setdefault(str(piece), piece)
    body, head_end = marks.get("<body>"), marks.get("</head>")
    _before_body(page, root, marks, body or head_end or marks.get("the doctype"))
    if head_end:
        content = (piece for piece in root.children if piece.start > head_end.start and _offender(page, piece))
        first = body or next(content, None)
        limit = first.start if first else len(page.text)
        for run in runs(root, lambda piece: head_end.start < piece.start < limit and _is_metadata(piece)):
            _after_head(page, run, head_end)
    _after_body(page, root)


def _is_metadata(piece: Piece) -> bool:
    return piece.kind == "start" and piece.name in HEAD_CONTENT


def _offender(page: Page, piece: Piece) -> Piece | None:
    """The piece, or the part of it, that cannot be in a head."""
    if piece.kind not in ("start", "text") or piece.name in SKELETON or _is_metadata(piece):
        return None
    if piece.name != "noscript":
        return piece
    inside = () if page.job.scripting else piece.children
    return next(
        (each for each in inside if each.kind in ("start", "text") and each.name not in _IN_HEAD_NOSCRIPT), None
    )


def _before_body(page: Page, root: Piece, marks: dict[str, Piece], limit: Piece | None) -> None:
    if limit is None:
        return
    doctype, head, head_end = (marks.get(name) for name in ("the doctype", "<head>", "</head>"))
    for run in runs(root, lambda piece: piece.start < limit.start and _offender(page, piece) is not None):
        first = _offender(page, run[0]) or run[0]
        place = "between </head> and <body>" if head_end and head_end.start < first.start else "in the <head>"
        if not head or first.start < head.start:
            place = "before the doctype" if doctype and first.start < doctype.start else "before the <head>"
        effect = _effect_before_body(page, first, place, limit.start)
        if len(run) == 1 and invisibles.is_invisible(page, first):
            invisibles.report_text(page, first, place, f"It counts as text. {effect}").reach = limit.end
            continue
        page.report(
            Code.MISPLACED_BEFORE_BODY,
            first.label("this begins the body"),
            f"{page.named(first)} cannot be {place}{' or in a <noscript> there' * (first is not run[0])}.",
            effect,
            f"Move {'it' if first is run[0] else 'the <noscript>'} into the <body>.",
            page.move(run[0].start, run[-1].stop, limit.end) if limit.name != "frameset" else [],
            [limit.label("this then comes too late")],
            token=first.start if first.kind == "start" else None,
        )


def _effect_before_body(page: Page, first: Piece, place: str, limit: int) -> str:
    body = getattr(page.observed.root, "body", None)
    if body is None or body._start >= 0:
        return f"It {effects.landing(page, first)}."
    shown = next((node for node in body._nodes() if node._start >= 0), None)
    if shown and shown._end <= first.start:
        return "It ends up in the body, which an earlier mistake has already begun."
    late = [node for node in body._elements() if node._name in HEAD_CONTENT and first.start < node._start < limit]
    effect = "The parser begins the body there"
    if "doctype" in place:
        effect += ", ignores the doctype and puts the page in quirks mode"
    if late:
        effect += f"; {effects.several(page, list(late))} {'land' if len(late) > 1 else 'lands'} in the body"
    return effect + "."


def _after_head(page: Page, run: list[Piece], head_end: Piece) -> None:
    page.report(
        Code.MISPLACED_AFTER_HEAD,
        run[0].label("this is in neither head nor body"),
        f"{run[0]} stands between </head> and <body>.",
        f"It {effects.landing(page, run[0])}.",
        "Move it into the <head>.",
        page.move(head_end.start, head_end.end, run[-1].stop),
        [head_end.label("the head ends here")],
        reach=run[-1].stop,
        token=run[0].start,
    )


def _after_body(page: Page, root: Piece) -> None:
    content = [piece for piece in root.children if piece.kind in ("start", "text") and piece.name not in SKELETON]
    ends = [piece for piece in page.pieces if piece.kind == "end" and piece.name in ("body", "html")]
    early = [end for end in ends if content and end.start < content[-1].stop]
    if not early or any(piece.name in ("frameset", "noframes") for piece in content):
        return
    if len(ends) > len(early) and ends[len(early)].name == early[0].name:
        for end in early:
            effect = "The parser goes on with the body all the same."
            cause, cut = end.label("one too many"), page.cut(end.start, end.end)
            message = f"{end} comes before the page has ended."
            page.report(
                Code.SURPLUS_END_TAG,
                cause,
                message,
                effect,
                "Remove it.",
                [cut],
                reach=len(page.text),
                token=end.start,
            )
        return
    late = [piece for piece in content if piece.stop > early[0].start]
    first = late[0]
    if len(late) == 1 and invisibles.is_invisible(page, first):
        invisibles.report_text(page, first, f"after {early[-1]}", "It counts as text, and is added to the body.")
        return
    page.report(
        Code.MISPLACED_AFTER_BODY,
        Label(first.start, first.end, "this is outside the body"),
        f"{page.named(first)} comes after {early[0]}.",
        "The parser puts it, and whatever follows it, at the end of the body.",
        f"Move {early[0]} to after it.",
        [change for end in early for change in page.move(end.start, end.end, late[-1].stop)],
        [early[0].label("the page is said to end here")],
        reach=len(page.text),
    )
