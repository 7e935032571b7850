from collections.abc import Iterator

from jsoup_nb.checking.diagnosis import edits
from jsoup_nb.checking.diagnosis.edits import Replacement
from jsoup_nb.checking.diagnosis.mistake import Mistake, label
from jsoup_nb.checking.diagnosis.rule import rule
from jsoup_nb.checking.written.page import WrittenPage
from jsoup_nb.checking.written.references import ReferenceKind
from jsoup_nb.strings import excerpt


@rule("broken-reference")
def broken_reference(page: WrittenPage) -> Iterator[Mistake]:
    """A character reference is misspelt, lacks its `;`, or has a number that is no character of text.

    Wrong: <p>12&nbps;kg</p>
    Right: <p>12&nbsp;kg</p>
    """
    for reference in page.references:
        written, meant = excerpt(page.text[reference.start : reference.end]), reference.meant
        effect, advice = "It is shown as it is written.", f"Write {meant}."
        if reference.kind is ReferenceKind.NO_SEMICOLON:
            cause, message, advice = "this needs a ;", f"{written} has no semicolon.", "Add the semicolon."
            effect = "The parser reads it as its character all the same." if reference.character else effect
        elif reference.kind is ReferenceKind.MISSPELT:
            cause, message = "no such name", f"{written} is not the name of a character."
        elif reference.kind is ReferenceKind.IMPOSSIBLE_NUMBER:
            cause, message = "not a character of text", f"{written} is not the number of a character of text."
            effect = f"The parser takes it for a windows-1252 byte, which is {reference.character}."
            if not meant:
                effect, advice = "The text gets a character that cannot be shown.", "Remove it."
        else:
            continue
        fix = Replacement(reference.start, reference.end, meant)
        if reference.kind is ReferenceKind.NO_SEMICOLON:
            fix = edits.insert(reference.end, ";")
        yield Mistake(label(reference, cause), message, effect, advice, [fix], reach=reference.end + 1)
