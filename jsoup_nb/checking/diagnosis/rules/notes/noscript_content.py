from collections.abc import Iterator

from jsoup_nb.checking.diagnosis.mistake import Mistake, label
from jsoup_nb.checking.diagnosis.rule import rule
from jsoup_nb.checking.written.page import WrittenPage


@rule("noscript-content", severity="note")
def noscript_content(page: WrittenPage) -> Iterator[Mistake]:
    """What a `<noscript>` holds is elements if scripts are off, and only text if they are on.

    So this tree and the one in a browser's developer tools can differ. `scripting` chooses which you get.

    Wrong: <p><noscript><img src="tea.png"></noscript></p>
    Right: <p><noscript>Scripts are off.</noscript></p>
    """
    found = [
        tag
        for tag in page.elements("noscript")
        if tag.partner and page.text.find("<", tag.end, tag.partner.start) >= 0
    ]
    if found:
        on, off = "on it is only text", "off it is elements"
        here, there = (on, off) if page.job.scripting else (off, on)
        yield Mistake.in_several_places(
            [label(tag, "this is read in two ways") for tag in found],
            "How the markup in this <noscript> is read depends on scripting.",
            f"With scripts {here}, as in this tree. With scripts {there}.",
            f"This is valid. For the other tree, pass scripting={not page.job.scripting}.",
        )
