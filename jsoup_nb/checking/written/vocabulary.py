"""What authors know about elements, which is more than the parser needs to."""

import re

from jsoup_nb.dom.element_names import HTML_ELEMENTS, SPECIAL
from jsoup_nb.names import CELLS, TABLE_SECTIONS, names
from jsoup_nb.parser.tree.categories import HEADINGS, OPTIONAL_END, TABLE_PARTS

RAW_TEXT = names("script style title textarea xmp iframe noembed noframes")
ENDS_PARAGRAPH = HEADINGS | names(
    """address article aside blockquote center dd details dialog dir div dl dt fieldset figcaption figure footer
    form header hgroup hr li listing main menu nav ol p plaintext pre search section summary table ul xmp"""
)
HTML_ONLY = HTML_ELEMENTS - names("a audio canvas font script style title video")
UNSEEN = names("script style template")  # these may stand anywhere
CONTROLS = names("button input select textarea")
SHOWS_CODE = names("code kbd pre samp tt")
HOLDS_HTML = names("foreignobject desc title mi mo mn ms mtext annotation-xml")
# The parser does not look past these for an open paragraph, link or button.
WALLS = HOLDS_HTML | names("applet caption marquee object table td template th")

MAY_OMIT_END = OPTIONAL_END | (TABLE_PARTS - {"col"})
MAY_OMIT_START = names("tbody colgroup")
_ROW_PARTS = CELLS | names("tr caption colgroup")
# For each start tag, the elements whose omitted end tag it stands for.
IMPLIES_END_OF: dict[str, frozenset[str]] = {
    **dict.fromkeys(ENDS_PARAGRAPH, names("p")),
    "hr": names("p option optgroup"),
    "li": names("p li"),
    **dict.fromkeys(("dd", "dt"), names("p dd dt")),
    "option": names("option"),
    "optgroup": names("option optgroup"),
    **dict.fromkeys(("rp", "rt"), names("rb rp rt")),
    **dict.fromkeys(("rb", "rtc"), names("rb rp rt rtc")),
    **dict.fromkeys(CELLS, OPTIONAL_END | _ROW_PARTS - {"tr"}),
    "tr": OPTIONAL_END | _ROW_PARTS,
    "col": MAY_OMIT_END - {"colgroup"},
    **dict.fromkeys(TABLE_SECTIONS | {"caption", "colgroup"}, MAY_OMIT_END),
}

BOOLEAN_ATTRIBUTES = names(
    """allowfullscreen async autofocus autoplay checked compact contenteditable controls crossorigin default
    defer disabled download hidden inert ismap itemscope loop multiple muted nomodule noshade novalidate nowrap
    open playsinline popover readonly required reversed selected"""
)
ATTRIBUTES = BOOLEAN_ATTRIBUTES | names(
    """accept accesskey action align allow allowtransparency alt autocomplete border charset cite class color cols
    colspan content datetime declare dir draggable enctype for form frameborder headers height href hreflang id
    itemprop itemtype label lang loading max maxlength media method min name noresize pattern placeholder poster
    preload rel role rows rowspan sandbox scope scoped scrolling seamless size sizes spellcheck src srcset step
    style tabindex target title translate type value width wrap mozallowfullscreen webkitallowfullscreen"""
)
TAKE_SEVERAL_WORDS = names("alt aria-label class content label placeholder rel sizes style title value")

# Both are the insides of a regex's character class.
ODD_SPACES = "\v\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000"
ZERO_WIDTH = "\xad\u200b-\u200f\u202a-\u202e\u2060-\u2064\ufeff"


def ends_implicitly(name: str, open_name: str) -> bool:
    """A block ends a paragraph too, but its author may not know that, and write a </p> after it."""
    ended = IMPLIES_END_OF.get(name, ())
    return open_name in ended and (open_name != "p" or name == "p" or len(ended) > 1)


def lets_ends_be_omitted(end_name: str) -> bool:
    return end_name in SPECIAL or end_name in ("ruby", "datalist", "optgroup", "rtc")


ONLY_END_TAGS = re.compile(r"(?:\s*</[^<>]+>)*\s*")
