"""Compares the encoding that a page declares with the one that its bytes are in."""

import re
from bisect import bisect_left

from jsoup_nb.dom.element import Element
from jsoup_nb.explain.diagnosis.mistakes import Change, Code, Label
from jsoup_nb.explain.diagnosis.page import Page
from jsoup_nb.parser.encoding import Encoding, first_known
from jsoup_nb.parser.prescan import declared_by_meta
from jsoup_nb.strings import excerpt

# No encoding that browsers know uses these bytes inside a character, so two decodings agree on them.
_PIECE = re.compile(r"[^\x00-/:-?]+")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a]")
_FOREIGN = re.compile(r"[^\x00-\x7f]")


def check_charset(page: Page, read_as: str | None) -> None:
    """`read_as` is the encoding that the bytes were decoded with, or None if the markup was text."""
    label, place = _declaration(page)
    codec = first_known([label])
    if place and not codec:
        message = f'"{excerpt(label)}" is not the name of an encoding.'
        change = Change(place.start, place.end, read_as or "utf-8")
        page.report(
            Code.WRONG_CHARSET, place, message, "Browsers ignore it and guess.", f"Declare {change.text}.", [change]
        )
    if read_as is None or read_as.startswith("utf-16") or page.text.isascii():
        return
    declared = Encoding(codec, "", certain=True).name if codec else None
    data = page.job.source.data
    as_utf_8 = page.text if data is None else _strictly_utf_8(data)
    if as_utf_8 is None and "\ufffd" in page.text:
        _undecodable(page, read_as, place if declared == read_as else None)
        return
    actual = read_as if as_utf_8 is None or (data is None and read_as != "utf-8") else "utf-8"
    if not place or declared in (None, actual):
        return
    changes = [Change(place.start, place.end, actual)]
    effect = f"Here it was read as {actual}, but a browser that trusts the label shows mojibake."
    symptom = None
    if actual != read_as and as_utf_8:
        pairs = zip(_PIECE.finditer(page.text), _PIECE.findall(as_utf_8), strict=False)
        mended = [Change(*wrong.span(), right) for wrong, right in pairs if wrong[0] != right]
        changes += mended
        wrong, right = page.text[mended[0].start : mended[0].end], mended[0].text
        effect = f'It is decoded as {read_as}, so "{excerpt(right, 20)}" comes out as "{excerpt(wrong, 20)}".'
        symptom = Label(mended[0].start, mended[0].end, "mojibake")
    message = f"The page declares {excerpt(label)}, but its bytes are {actual}."
    page.report(
        Code.WRONG_CHARSET, place, message, effect, f"Declare {actual}.", changes, [symptom], reach=len(page.text)
    )


def report_if_not_text(page: Page) -> bool:
    """Input that is full of control characters has one thing wrong with it, not thousands."""
    sample = page.text[:2000]
    controls = len(_CONTROL.findall(sample))
    if controls < 16 or controls * 16 < len(sample):
        return False
    message, advice = "This is not text: it is full of control characters.", "Check that it is the right file."
    if max(sample[0::2].count("\0"), sample[1::2].count("\0")) * 4 > len(sample):
        message = "Every other character is NUL, as in UTF-16 with no byte order mark."
        advice = "Save it as UTF-8. To read it, pass encoding=."
    effect = "Its markup, if it has any, is not recognised."
    page.report(Code.WRONG_CHARSET, Label(0, 1, "from here on"), message, effect, advice, reach=len(page.text))
    return True


def _declaration(page: Page) -> tuple[str, Label | None]:
    """The label that counts, or else the first one."""
    found = []
    flawed = sorted(mistake.cause.start for mistake in page.mistakes)
    for piece in page.pieces:
        if piece.name != "meta" or bisect_left(flawed, piece.start) < bisect_left(flawed, piece.end):
            continue  # a label that a broken tag spoils is not a mistake of its own
        if isinstance(meta := page.observed.node(piece.start), Element):
            for label in filter(None, map(str.strip, declared_by_meta(meta._attributes))):
                written = re.compile(r"""charset\s*=[\s"']*([^\s"';>]+)""", re.IGNORECASE).search(
                    page.text, piece.start, piece.end
                )
                found.append((label, written and Label(*written.span(1), "the declared encoding")))
    return next((each for each in found if first_known([each[0]])), found[0] if found else ("", None))


def _strictly_utf_8(data: bytes) -> str | None:
    try:
        return data.decode("utf-8-sig").replace("\r\n", "\n").replace("\r", "\n")
    except UnicodeDecodeError:
        return None


def _undecodable(page: Page, read_as: str, place: Label | None) -> None:
    first, damaged = page.text.index("\ufffd"), page.text.count("\ufffd")
    here = Label(first, first + 1, f"not {read_as}")
    mostly = damaged * 10 > len(_FOREIGN.findall(page.text))
    page.report(
        Code.WRONG_CHARSET,
        place if place and mostly else here,
        f"The page is read as {read_as}, but {'its' if mostly else 'a few of its'} bytes are not.",
        f"What does not decode becomes U+FFFD, {damaged:,} in all.",
        "Declare the encoding that the file is saved in, or save it as UTF-8. To read it, pass encoding=.",
        symptoms=[here],
    )
