"""Finding the encoding that a page declares, before it can be decoded.

See #prescan-a-byte-stream-to-determine-its-encoding.
"""

import re
from collections.abc import Mapping

from jsoup_nb.strings import ascii_lower

PRESCAN_LENGTH = 1024

_FLAGS = re.ASCII | re.IGNORECASE | re.DOTALL | re.VERBOSE
_MARKUP = re.compile(
    r"""<!(?=--).*?(?:-->|\Z)
    | (?P<meta><meta(?=[\t\n\f\r /]))
    | (?P<tag></?[a-z][^\t\n\f\r >]*)
    | <[!/?][^>]*""",
    _FLAGS,
)
_ATTRIBUTE = re.compile(
    r"""[\t\n\f\r /]*+ ([^>][^\t\n\f\r />=]*)
    (?: [\t\n\f\r ]* = [\t\n\f\r ]* (?: "([^"]*)"? | '([^']*)'? | ([^\t\n\f\r >]*) ) )?""",
    _FLAGS,
)
_TAG_END = re.compile(r"[\t\n\f\r /]*>")
_CHARSET = re.compile(
    r"""charset [\t\n\f\r ]* = [\t\n\f\r ]*+ (?: "([^"]*)" | '([^']*)' | ([^"'][^\t\n\f\r ;]*) )?""", _FLAGS
)
_XML_DECLARATION = re.compile(r"""<\?xml(?>[^>]*?encoding)[\0- ]*=[\0- ]*(["'])([^\0- ]*?)\1""")


def declared_in_meta_tags(data: bytes) -> list[str]:
    """The labels in the `<meta>` tags at the start of `data`, in order."""
    start = data[:PRESCAN_LENGTH].decode("latin-1")
    labels = []
    pos = 0
    while match := _MARKUP.search(start, pos):
        pos = match.end()
        attributes: dict[str, str] = {}
        while match.lastgroup and (attribute := _ATTRIBUTE.match(start, pos)):
            pos = attribute.end()
            attributes.setdefault(ascii_lower(attribute[1]), attribute[2] or attribute[3] or attribute[4] or "")
        if match["meta"] and _TAG_END.match(start, pos):
            labels += declared_by_meta(attributes)[:1]
    return labels


def declared_by_meta(attributes: Mapping[str, str]) -> list[str]:
    """The labels that one `<meta>` gives: its `charset`, then the one in an HTTP-style `content`."""
    labels = [attributes["charset"]] if "charset" in attributes else []
    if ascii_lower(attributes.get("http-equiv", "")) == "content-type" and (
        match := _CHARSET.search(attributes.get("content", ""))
    ):
        labels.append(match[1] or match[2] or match[3] or "")
    return labels


def declared_by_xml(data: bytes) -> list[str]:
    match = _XML_DECLARATION.match(data[:PRESCAN_LENGTH].decode("latin-1"))
    return [match[2]] if match else []
