"""Reads from a `style` attribute the few properties that decide which text shows, and on which line."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache

from jsoup_nb.names import names
from jsoup_nb.strings import ascii_lower

# Each `display` as one of the kinds of box that text can tell apart.
_DISPLAYS = {
    **{same: same for same in names("none contents table inline-table table-row table-cell flex inline-flex")},
    **dict.fromkeys(("block", "flow-root", "list-item", "table-caption", "block flow", "block flow-root"), "block"),
    **dict.fromkeys(("inline", "inline flow", "ruby", "ruby-text", "initial", "unset"), "inline"),
    **dict.fromkeys(("inline-block", "inline flow-root", "-webkit-inline-box"), "inline-block"),
    **dict.fromkeys(("grid", "-webkit-flex", "block flex", "block grid"), "flex"),
    **dict.fromkeys(("inline-grid", "-webkit-inline-flex", "inline flex", "inline grid"), "inline-flex"),
    **dict.fromkeys(("table-row-group", "table-header-group", "table-footer-group"), "table-row-group"),
    **dict.fromkeys(("table-column", "table-column-group"), "none"),
    "-webkit-box": "block",
    "inherit": "inherit",
}
_WHITE_SPACES = {
    **dict.fromkeys(names("normal nowrap collapse initial"), "collapse"),
    **dict.fromkeys(names("pre pre-wrap break-spaces preserve"), "preserve"),
    **dict.fromkeys(names("pre-line preserve-breaks"), "preserve-breaks"),
    **dict.fromkeys(names("inherit unset"), "inherit"),
}
# A value that is not listed is dropped, as a browser drops one that it does not know.
_VALUES: dict[str, Mapping[str, str]] = {
    "display": _DISPLAYS,
    "white-space": _WHITE_SPACES,
    "visibility": {"visible": "visible", "initial": "visible", "hidden": "hidden", "collapse": "hidden"},
    "text-transform": {same: same for same in names("none uppercase lowercase capitalize inherit")},
    "float": {same: same for same in names("none left right inline-start inline-end")},
    "position": {same: same for same in names("static relative sticky absolute fixed")},
    "content-visibility": {same: same for same in names("visible auto hidden")},
}
_TOKEN = re.compile(
    r"""/\*.*?(?:\*/|\Z)|"(?:\\.|[^"\\])*+"?|'(?:\\.|[^'\\])*+'?|\\.|[^][(){};/"'\\]+|.""", re.DOTALL
)
_URL = re.compile(r"""url\(\s*+[^"'()]*+\)""")  # with no quotes round it, /* in it begins no comment


@lru_cache(maxsize=512)
def declared(style: str) -> Mapping[str, str]:
    """The last good value of each property, or the last that is `!important`."""
    ordinary: dict[str, str] = {}
    important: dict[str, str] = {}
    for declaration in _declarations(_URL.sub("url()", ascii_lower(style))):
        name, _, rest = declaration.partition(":")
        name = name.strip().removesuffix("-collapse")
        value, mark, priority = rest.partition("!")
        known = _VALUES.get(name, {}).get(" ".join(value.split()))
        if known and (not mark or priority.strip() == "important"):
            (important if mark else ordinary)[name] = known
    return ordinary | important


def _declarations(style: str) -> Iterator[str]:
    """Split at each `;` that is not in a string, a comment or brackets."""
    parts: list[str] = []
    depth = 0
    for token in _TOKEN.findall(style):
        if token == ";" and not depth:
            yield "".join(parts)
            parts = []
        else:
            depth = max(0, depth + (token in "([{") - (token in ")]}"))
            parts.append(" " if token.startswith("/*") else token)
    yield "".join(parts)
