"""The groups of elements that the tree builder tells apart, by key: "p", "svg title", "math mi"."""

from enum import Enum

from jsoup_nb.names import CELLS, TABLE_SECTIONS, names

HEADINGS = names("h1 h2 h3 h4 h5 h6")
TABLE_PARTS = TABLE_SECTIONS | CELLS | names("caption col colgroup tr")
# What only the parts of a table may be inserted into (#foster-parent).
TABLE_FRAME = TABLE_SECTIONS | names("table tr")
HEAD_CONTENT = names("base basefont bgsound link meta noframes script style template title")

MATHML_TEXT_POINTS = frozenset(f"math {name}" for name in names("mi mo mn ms mtext"))
SVG_HTML_POINTS = frozenset(f"svg {name}" for name in names("foreignObject desc title"))
_FOREIGN_BOUNDARIES = MATHML_TEXT_POINTS | SVG_HTML_POINTS | {"math annotation-xml"}

# Elements whose end tag may be left out (#generate-implied-end-tags).
OPTIONAL_END = names("dd dt li optgroup option p rb rp rt rtc")
OPTIONAL_END_IN_TEMPLATE = OPTIONAL_END | TABLE_PARTS
MAY_STAY_OPEN = OPTIONAL_END | TABLE_SECTIONS | CELLS | names("tr body html")

_SPECIAL = (
    HEADINGS
    | TABLE_PARTS
    | HEAD_CONTENT
    | _FOREIGN_BOUNDARIES
    | names(
        """address applet area article aside blockquote body br button center dd details dir div dl dt embed
        fieldset figcaption figure footer form frame frameset head header hgroup hr html iframe img input
        keygen li listing main marquee menu nav noembed noscript object ol p param plaintext pre search
        section select source summary table textarea track ul wbr xmp"""
    )
)
_DEFAULT_SCOPE = _FOREIGN_BOUNDARIES | names("applet caption html table td th marquee object select template")


class Scope(Enum):
    """The elements at which a search of the stack, from the inside out, gives up."""

    DEFAULT = _DEFAULT_SCOPE
    LIST_ITEM = _DEFAULT_SCOPE | names("ol ul")
    BUTTON = _DEFAULT_SCOPE | names("button")
    TABLE = names("html table template")
    SPECIAL = _SPECIAL
    # The standard spells these two out as loops: for <li>, <dd> and <dt>, and for resetting the mode.
    SIBLING_ITEM = _SPECIAL - names("address div p")
    MODE = (TABLE_PARTS - {"col"}) | names("table template head body frameset html")

    __hash__ = object.__hash__  # Enum's own is written in Python, and scopes are looked up for most tags


SCOPES_BOUNDED_BY = {key: [scope for scope in Scope if key in scope.value] for key in _SPECIAL}
