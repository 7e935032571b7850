from collections.abc import Iterator

from jsoup_nb.checking.diagnosis.mistake import Mistake, label
from jsoup_nb.checking.diagnosis.rule import rule
from jsoup_nb.checking.written.nodes import WrittenNode
from jsoup_nb.checking.written.page import WrittenPage


@rule("dropped-line-break", severity="note")
def dropped_line_break(page: WrittenPage) -> Iterator[Mistake]:
    """A line break straight after `<textarea>` is dropped, though the indentation after it is kept in the value.

    Wrong:
        <textarea>
          Dear team,</textarea>
    Right: <textarea>Dear team,</textarea>
    """
    found = [tag for tag in page.elements("textarea") if page.source.startswith("\n", tag.end) and _has_text(tag)]
    if found:
        yield Mistake.in_several_places(
            [label(tag, "the line break after this is dropped") for tag in found],
            "The first line break in a <textarea> is dropped.",
            "Its text begins on the next line, with that line's indentation.",
            "This is valid. To have no indentation, begin straight after the tag. To keep the break, write two.",
        )


def _has_text(tag: WrittenNode) -> bool:
    return any(child.kind == "text" for child in tag.children)
