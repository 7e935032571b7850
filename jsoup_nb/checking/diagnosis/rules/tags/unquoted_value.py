import re
from collections.abc import Iterator
from itertools import takewhile

from jsoup_nb.checking.diagnosis import edits, effects
from jsoup_nb.checking.diagnosis.mistake import Label, Mistake
from jsoup_nb.checking.diagnosis.rule import rule
from jsoup_nb.checking.written.nodes import WrittenNode
from jsoup_nb.checking.written.page import WrittenPage
from jsoup_nb.checking.written.vocabulary import ATTRIBUTES, TAKE_SEVERAL_WORDS
from jsoup_nb.dom.element_names import HTML_ELEMENTS
from jsoup_nb.parser.tag_parts import WrittenAttribute

_HAS_NO_QUOTE = re.compile(r"""=[^\s"'][^\s=]*+[\s=]""")
_OF_A_FRAMEWORK = re.compile(r"(?:data|aria|v|x|ng|hx|amp|up|uk|sh|md|mat)-|[^a-z0-9]|.*[:.]\w")


@rule("unquoted-value")
def unquoted_value(page: WrittenPage) -> Iterator[Mistake]:
    """A value of several words has no quotes. Only the first word is the value, and the others become attributes.

    The parser raises no error for this.

    Wrong: <img src="12.jpg" alt=Boats in the harbour>
    Right: <img src="12.jpg" alt="Boats in the harbour">
    """
    for tag in page.with_attributes:
        if not _HAS_NO_QUOTE.search(tag.attribute_text) or tag.name not in HTML_ELEMENTS:
            continue
        for at, first in enumerate(tag.attributes):
            if (
                first.name in TAKE_SEVERAL_WORDS
                and first.value
                and first.end == first.value_start + len(first.value)
            ):
                words = list(takewhile(lambda each: each.value is None, tag.attributes[at + 1 : at + 200]))
                while words and (words[-1].name in ATTRIBUTES or _OF_A_FRAMEWORK.match(words[-1].name)):
                    words.pop()
                if words and not first.quote and not page.has_code(first.end, words[-1].end):
                    yield _mistake(page, tag, first, words[-1].end)


def _mistake(page: WrittenPage, tag: WrittenNode, attribute: WrittenAttribute, end: int) -> Mistake:
    return Mistake(
        Label(attribute.start, end, "this needs quotes"),
        f"The value of {attribute.name} has several words but no quotes.",
        effects.attributes_read(page, tag, attribute.name),
        "Put the value in quotes.",
        [edits.insert(attribute.value_start, '"'), edits.insert(end, '"')],
        reach=tag.end,
        token=tag.start,
    )
