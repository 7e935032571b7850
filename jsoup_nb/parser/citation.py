"""What each state, rule and phase of the parser says about itself."""

from collections.abc import Callable
from typing import NamedTuple

HTML_STANDARD = "https://html.spec.whatwg.org/multipage/parsing.html"
XML_STANDARD = "https://www.w3.org/TR/xml/"


class Citation(NamedTuple):
    name: str
    anchor: str
    sentence: str
    standard: str

    @property
    def url(self) -> str:
        return f"{self.standard}#{self.anchor}"


def cite(function: Callable[..., object], name: str, anchor: str, standard: str = HTML_STANDARD) -> Citation:
    """The sentence is the first paragraph of the function's docstring."""
    first_paragraph = (function.__doc__ or "").partition("\n\n")[0]
    return Citation(name, anchor, " ".join(first_paragraph.split()), standard)
