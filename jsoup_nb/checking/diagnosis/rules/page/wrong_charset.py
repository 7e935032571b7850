import re
from collections.abc import Iterator

from jsoup_nb.checking.diagnosis.edits import Replacement
from jsoup_nb.checking.diagnosis.mistake import Label, Mistake
from jsoup_nb.checking.diagnosis.rule import rule
from jsoup_nb.checking.written.page import WrittenPage
from jsoup_nb.exceptions import join_messages
from jsoup_nb.parser.encoding import ENCODING_OPTION, Encoding, first_known
from jsoup_nb.strings import excerpt

# No encoding that browsers know uses these bytes inside a character, so two decodings agree on them.
_PIECE = re.compile(r"[^\x00-/:-?]+")
_FOREIGN = re.compile(r"[^\x00-\x7f]")
_IN_CONTENT = re.compile(r"""charset\s*=[\s"']*([^\s"';>]+)""", re.IGNORECASE)


@rule("wrong-charset")
def wrong_charset(page: WrittenPage) -> Iterator[Mistake]:
    """The bytes are not in the encoding that the page declares, or no encoding has that name.

    Only bytes can show the first, so give `diagnose` bytes or a path. These examples are saved as UTF-8.

    Wrong: <!doctype html><meta charset="latin1"><p>Café</p>
    Right: <!doctype html><meta charset="utf-8"><p>Café</p>
    """
    place, read_as = _declaration(page), page.parse.root.encoding
    name = page.text[place.start : place.end] if place else ""
    codec = first_known([name])
    if place and not codec:
        message, fix = (
            f'"{excerpt(name)}" is not the name of an encoding.',
            Replacement(place.start, place.end, read_as or "utf-8"),
        )
        yield Mistake(place, message, "Browsers ignore it and guess.", f"Declare {fix.text}.", [fix])
    if read_as is None or read_as.startswith("utf-16") or page.source.isascii():
        return
    declared = Encoding(codec, "", certain=True).name if codec else None
    if page.as_utf_8 is None and "\ufffd" in page.source:
        yield _undecodable(page, read_as, place if declared == read_as else None)
        return
    actual = read_as if page.as_utf_8 is None or (page.job.source.data is None and read_as != "utf-8") else "utf-8"
    if place and declared not in (None, actual):
        yield _mislabelled(page, place, read_as, actual)


def _declaration(page: WrittenPage) -> Label | None:
    """The label that counts, or else the first one. One that a broken tag spoils is not a mistake of its own."""
    found, broken = [], set(page.irregular_tags)
    for meta in page.elements("meta"):
        is_header = (meta.value("http-equiv") or "").lower() == "content-type"
        attribute = meta.attribute("charset") or (meta.attribute("content") if is_header else None)
        written = attribute and _IN_CONTENT.search(page.text, attribute.start, attribute.end)
        if written and meta not in broken and not page.has_code(*written.span(1)):
            found.append(Label(*written.span(1), "the declared encoding"))
    known = (each for each in found if first_known([page.text[each.start : each.end]]))
    return next(known, found[0] if found else None)


def _mislabelled(page: WrittenPage, place: Label, read_as: str, actual: str) -> Mistake:
    fix, symptom = [Replacement(place.start, place.end, actual)], None
    effect = f"Here it was read as {actual}, but a browser that trusts the label shows mojibake."
    if actual != read_as and page.as_utf_8:
        pairs = zip(_PIECE.finditer(page.source), _PIECE.findall(page.as_utf_8), strict=False)
        fix += [Replacement(*wrong.span(), right) for wrong, right in pairs if wrong[0] != right]
        wrong, right = page.source[fix[1].start : fix[1].end], fix[1].text
        effect = f'It is decoded as {read_as}, so "{excerpt(right, 20)}" comes out as "{excerpt(wrong, 20)}".'
        symptom = Label(fix[1].start, fix[1].end, "mojibake")
    return Mistake(
        place,
        f"The page declares {excerpt(page.text[place.start : place.end])}, but its bytes are {actual}.",
        effect,
        f"Declare {actual}.",
        fix,
        [symptom],
        reach=len(page.text),
        error_codes=("control-character-in-input-stream",) * page.is_misdecoded,
    )


def _undecodable(page: WrittenPage, read_as: str, place: Label | None) -> Mistake:
    first, damaged = page.source.index("\ufffd"), page.source.count("\ufffd")
    here = Label(first, first + 1, f"not {read_as}")
    mostly = damaged * 10 > len(_FOREIGN.findall(page.source))
    return Mistake(
        place if place and mostly else here,
        f"The page is read as {read_as}, but {'its' if mostly else 'a few of its'} bytes are not.",
        f"What does not decode becomes U+FFFD, {damaged:,} in all.",
        join_messages(
            "Declare the encoding that the file is saved in, or save it as UTF-8. To read it, pass ",
            ENCODING_OPTION,
        ),
        symptoms=[here],
    )
