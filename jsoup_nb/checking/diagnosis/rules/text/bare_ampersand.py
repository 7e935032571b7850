from collections.abc import Iterator

from jsoup_nb.checking.diagnosis import edits
from jsoup_nb.checking.diagnosis.mistake import Label, Mistake
from jsoup_nb.checking.diagnosis.rule import rule
from jsoup_nb.checking.written.page import WrittenPage
from jsoup_nb.checking.written.references import ReferenceKind
from jsoup_nb.strings import excerpt


@rule("bare-ampersand")
def bare_ampersand(page: WrittenPage) -> Iterator[Mistake]:
    """An `&` that is meant as text is read as a character reference. Some old names need no `;`.

    Wrong: <p>Open /print?page=1&copy=2</p>
    Right: <p>Open /print?page=1&amp;copy=2</p>
    """
    for reference in page.references:
        if reference.kind is ReferenceKind.NOT_MEANT:
            written = excerpt(page.text[reference.start : reference.end])
            effect = f"No character is called {written}, so the parser keeps it as text."
            if reference.character:
                effect = (
                    f'"{written}{reference.sequel}" is read as "{excerpt(reference.character)}{reference.sequel}".'
                )
            yield Mistake(
                Label(reference.start, reference.start + 1, "this begins a character reference"),
                "An & that is meant as text is not escaped.",
                effect,
                "Write it as &amp;.",
                [edits.insert(reference.start + 1, "amp;")],
                reach=reference.end + 1,
            )
