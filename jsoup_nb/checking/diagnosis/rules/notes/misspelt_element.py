from collections.abc import Iterator
from difflib import get_close_matches
from functools import lru_cache

from jsoup_nb.checking.diagnosis.mistake import Mistake, label
from jsoup_nb.checking.diagnosis.rule import rule
from jsoup_nb.checking.written.page import WrittenPage
from jsoup_nb.dom.element_names import HTML_ELEMENTS, KNOWN


@rule("misspelt-element", severity="note")
def misspelt_element(page: WrittenPage) -> Iterator[Mistake]:
    """An element's name is unknown, and one typo away from a known one. It gets none of that one's look or meaning.

    Wrong: <dvi>Tea</dvi>
    Right: <div>Tea</div>
    """
    for name in page.names:
        tags = page.elements(name) if name not in KNOWN and name.isalnum() and 2 < len(name) < 16 else []
        tags = [tag for tag in tags if not tag.foreign]
        if tags and (meant := _meant(name)):
            yield Mistake.in_several_places(
                [label(tag, f"<{meant}>?") for tag in tags],
                f"<{name}> is not an HTML element, but <{meant}> is.",
                "The parser makes an unknown element of it, which is laid out as a <span> is.",
                f"Write <{meant}>. The name of a custom element needs a hyphen.",
            )


@lru_cache(maxsize=1024)
def _meant(name: str) -> str | None:
    """Two letters swapped, or in a longer name one added, left out or changed."""
    swaps = {name[:at] + name[at + 1] + name[at] + name[at + 2 :] for at in range(len(name) - 1)}
    undoubled = {name[:at] + name[at + 1 :] for at in range(1, len(name)) if name[at] == name[at - 1]}
    if sure := sorted((swaps | undoubled) & HTML_ELEMENTS):
        return sure[0]
    near = [each for each in sorted(HTML_ELEMENTS) if len(each) > 3 and _shortened(name) & _shortened(each)]
    return next(iter(get_close_matches(name, near, 1, 0.75)), None)


def _shortened(name: str) -> set[str]:
    return {name[:at] + name[at + 1 :] for at in range(len(name) + 1)}
