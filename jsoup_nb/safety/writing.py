"""Writes a cleaned tree so that parsing gives its text back, which the standard's serialising does not promise."""

from jsoup_nb.dom.element import Element
from jsoup_nb.dom.leaves import Leaf
from jsoup_nb.dom.serialising.escaping import escape_attribute, escape_text
from jsoup_nb.exceptions import LimitError
from jsoup_nb.names import HTML, VOID_ELEMENTS, names

RAW_TEXT = names("iframe noembed noframes script style xmp")
_DROP_A_NEWLINE = names("listing pre textarea")


def write(root: Element, most: int) -> str:
    """The children of `root`, which are all elements and text, in at most `most` characters."""
    written: list[str] = []
    end_tags: list[str] = []  # one for each level above the node
    size = 0
    drops_newline = False
    for node, depth in root._everything():
        while len(end_tags) > depth:
            written.append(end_tags.pop())
            drops_newline = False
        if isinstance(node, Leaf):
            piece = "\n" * (drops_newline and node.data.startswith("\n")) + _text(node)
            drops_newline = False
        elif isinstance(node, Element) and depth and not node._is_root:
            is_html = node._namespace == HTML
            piece = _start_tag(node)
            end_tags.append("" if is_html and node._name in VOID_ELEMENTS else f"</{node._name}>")
            drops_newline = is_html and node._name in _DROP_A_NEWLINE
        else:
            piece = ""
            end_tags.append("")
        written.append(piece)
        size += len(piece)
        if size > most:  # the parser reopens formatting, so a long attribute can be written very many times
            raise LimitError(
                f"The cleaned HTML is larger than {most:,} characters (Limits.size). "
                f"To allow more, pass limits=Limits(size={max(most, 1) * 10:_})."
            )
    html = "".join(written) + "".join(reversed(end_tags))
    return f"&#xFEFF;{html[1:]}" if html.startswith("\ufeff") else html  # or it would pass for a byte order mark


def _start_tag(element: Element) -> str:
    attributes = "".join(
        [f' {name}="{escape_attribute(value, False)}"' for name, value in element._attributes.items()]
    )
    return f"<{element._name}{_with_returns_kept(attributes)}>"


def _text(leaf: Leaf) -> str:
    parent = leaf._parent
    if parent is not None and parent._name in RAW_TEXT and parent._namespace == HTML:
        return leaf.data
    return _with_returns_kept(escape_text(leaf.data, False))


def _with_returns_kept(escaped: str) -> str:
    return escaped.replace("\r", "&#13;")
