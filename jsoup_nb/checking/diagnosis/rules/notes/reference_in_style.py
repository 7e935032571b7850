import re
from collections.abc import Iterator
from html import unescape

from jsoup_nb.checking.diagnosis.mistake import Label, Mistake
from jsoup_nb.checking.diagnosis.rule import rule
from jsoup_nb.checking.written.page import WrittenPage

# What an escaping function writes. Inside a string or an address, the same may be meant as it stands.
_ESCAPED = re.compile(r""""[^"\n]*"|'[^'\n]*'|/\*.*?\*/|url\([^&)][^)\n]*|(&(?:quot|apos|gt|lt|amp|#x?\w{2,4});)""")


@rule("reference-in-style", "note")
def reference_in_style(page: WrittenPage) -> Iterator[Mistake]:
    """A `<style>` holds a character reference. The parser decodes none there, so the CSS gets it as it is written.

    Wrong: <style>ul &gt; li { color: green }</style>
    Right: <style>ul > li { color: green }</style>
    """
    for style in page.elements("style"):
        found = () if style.foreign else _ESCAPED.finditer(page.text, style.end, style.stop)
        if places := [Label(*each.span(), "this is not decoded") for each in found if each[1]]:
            written = page.text[places[0].start : places[0].end]
            yield Mistake.in_several_places(
                places,
                f"{written} is not a character reference inside <style>.",
                "The CSS gets it as it is written, and probably drops the rule.",
                f"Write {unescape(written)} itself. If a template prints this CSS, do not let it escape it.",
            )
