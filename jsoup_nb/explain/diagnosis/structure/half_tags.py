"""A tag whose partner is there, but lacks the character that would make it one."""

import re

from jsoup_nb.explain.diagnosis import effects
from jsoup_nb.explain.diagnosis.mistakes import Change, Code, Label, insert
from jsoup_nb.explain.diagnosis.page import Page, Piece
from jsoup_nb.explain.diagnosis.vocabulary import MAY_OMIT_END

_NEAR = 12  # pieces to look through


def report_unopened_end_tag(page: Page, at: int) -> bool:
    """As in `<b>bold/b>`, given the place of the start tag among the pieces."""
    start = page.pieces[at]
    pattern = re.compile(rf"(?<!&lt;)(?<!<)/{re.escape(start.name)}>", re.IGNORECASE)
    found = _in_texts(page, pattern, [each for each in page.pieces[at + 1 : at + _NEAR] if each.parent is start])
    if found:
        effect = f"It is text, which is shown. {effects.stays_open(page, start, found.end())[0]}"
        _report(page, found, effect.replace("It stays", f"The {start} stays"), start.label("its start tag"))
    return found is not None


def report_unopened_start_tag(page: Page, at: int) -> bool:
    """As in `a href="x">link</a>`, given the place of the end tag among the pieces."""
    end = page.pieces[at]
    name = re.escape(end.name)
    pattern = re.compile(rf"""(?<![\w;/-]){name}(?:\s+[-\w:]+=(?:"[^"]*"|'[^']*')){{0,20}}>""", re.IGNORECASE)
    near = [each for each in reversed(page.pieces[max(at - _NEAR, 0) : at]) if each.parent is end.parent]
    if found := _in_texts(page, pattern, near):
        _report(page, found, "It is text, which is shown, and makes no element.", end.label("its end tag"))
    return found is not None


def report_slash_at_the_end(page: Page, tag: Piece, before: Piece) -> bool:
    """As in `<p>text<p/>`, where the first tag alone would be valid."""
    start = (before.partner if before.kind == "end" and before.partner else before).parent
    if tag.attributes or tag.name not in MAY_OMIT_END or not start or start.name != tag.name or start.partner:
        return False
    right = f"</{page.written_name(tag)}>"
    page.report(
        Code.MISTYPED_TAG,
        tag.label(f"this should be {right}"),
        f"The end tag of {page.placed(start)} has its / in the wrong place.",
        f"It opens another {start}.",
        f"Write {right}.",
        [Change(tag.start, tag.end, right)],
        [start.label("its start tag")],
        token=tag.start,
    )
    return True


def _in_texts(page: Page, pattern: re.Pattern[str], pieces: list[Piece]) -> re.Match[str] | None:
    found = (pattern.search(page.text, each.start, each.end) for each in pieces if each.kind == "text")
    return next(filter(None, found), None)


def _report(page: Page, found: re.Match[str], effect: str, partner: Label) -> None:
    cause, change = Label(*found.span(), "this needs a < before it"), insert(found.start(), "<")
    message = "A tag has no opening <."
    page.report(Code.MALFORMED_TAG, cause, message, effect, "Add the <.", [change], [partner], reach=len(page.text))
