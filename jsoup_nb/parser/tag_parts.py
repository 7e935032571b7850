"""Where a tag's name and attributes are in the text. Tokens keep neither, and text that is no tag has no token."""

import re
from dataclasses import dataclass

from jsoup_nb.strings import ascii_lower

# The slash of an end tag, and the name as it was meant: that of a token may run on into a tag, a quote or code.
TAG_OPENING = re.compile(r"""<(/?)([a-zA-Z][^\s/<>{"'\\]*)""")
ANY_TAG = re.compile(r"<[^<>]*>")

_NAME = re.compile(r"</?[^\t\n\f\r />]*")
_ATTRIBUTE = re.compile(
    r"""([^\t\n\f\r />][^\t\n\f\r />=]*)
    (?: [\t\n\f\r ]* = [\t\n\f\r ]* (?: "([^"]*)" | '([^']*)' | ([^\t\n\f\r >]+) )? )?""",
    re.VERBOSE,
)
_QUOTES = {2: '"', 3: "'", 4: ""}  # by the group that has the value


@dataclass(eq=False, slots=True)
class WrittenAttribute:
    name: str  # in lower case
    start: int
    end: int
    value: str | None = None  # as written, without its quotes
    value_start: int = 0
    quote: str = ""


def attributes_of_tag(text: str, start: int, end: int) -> list[WrittenAttribute]:
    """Those of the tag that is between the two offsets, repeated ones too."""
    after_name = name.end() if (name := _NAME.match(text, start, end)) else end
    return attributes_in(text[after_name:end], after_name)


def attributes_in(text: str, offset: int) -> list[WrittenAttribute]:
    """`text` is what follows a tag's name, and begins at `offset`."""
    attributes = []
    for found in _ATTRIBUTE.finditer(text):
        attribute = WrittenAttribute(ascii_lower(found[1]), offset + found.start(), offset + found.end())
        if (group := found.lastindex or 1) > 1:
            attribute.value, attribute.value_start = found[group], offset + found.start(group)
            attribute.quote = _QUOTES[group]
        attributes.append(attribute)
    return attributes
