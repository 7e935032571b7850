"""A mistake as the rules report it. Offsets are the stream's."""

from dataclasses import dataclass, field
from math import inf
from typing import Literal, NamedTuple

from jsoup_nb.parser.errors import ErrorCode, ParseError


class Code(ErrorCode):
    """Each value defines its code, for the manual. A mistake of no kind here keeps its parse error's code."""

    # Inside a tag
    UNFINISHED_TAG = "A tag or doctype lacks its `>`."
    UNCLOSED_QUOTE = "An attribute's value lacks its closing quote, or ends with the other kind."
    UNOPENED_QUOTE = "An attribute's value has a closing quote but no opening one."
    QUOTE_IN_VALUE = "A value contains the quote that surrounds it."
    CURLY_QUOTES = "A value is in typographic quotes, which HTML takes for letters."
    MALFORMED_TAG = "A tag has a space, an `=` or some other character too many or too few."
    # Text, comments and scripts
    BARE_LESS_THAN = "A `<` that is meant as text is not written `&lt;`."
    BARE_AMPERSAND = "An `&` that is meant as text is read as a character reference."
    BROKEN_REFERENCE = "A character reference is misspelt, lacks its `;`, or has an impossible number."
    INVISIBLE_CHARACTER = "A character that cannot be seen stands where it changes the tree."
    UNCLOSED_COMMENT = "A comment lacks its `-->`."
    MALFORMED_COMMENT = "A comment is opened or closed wrongly, or is inside another."
    END_TAG_IN_SCRIPT = "`</script>` or `</style>` stands in a string or comment of that element."
    # Pairing
    MISSING_END_TAG = "An element that needs an end tag has none."
    SURPLUS_END_TAG = "An end tag has no start tag, or belongs to a void element."
    MISTYPED_TAG = "A start tag and its end tag differ in name, or the end tag lacks its `/`."
    MISNESTED_TAGS = "Two elements overlap."
    SELF_CLOSED_ELEMENT = "An HTML element that is not void is written `<name/>`."
    # Nesting
    ILLEGAL_NESTING = "A link, button, form, heading or list item is inside another."
    MISPLACED_IN_PARAGRAPH = "A block is inside a `<p>`."
    MISPLACED_IN_TABLE = "Content is in a table but outside its cells."
    MISPLACED_TABLE_PART = "A row or cell lacks the table or row around it."
    MISPLACED_IN_SELECT = "Another control is inside a `<select>`."
    MISPLACED_IN_FOREIGN = "HTML is directly inside SVG or MathML."
    MISPLACED_BEFORE_BODY = "Content of the page is in the `<head>`, or otherwise before `<body>`."
    MISPLACED_AFTER_HEAD = "Metadata is between `</head>` and `<body>`."
    MISPLACED_AFTER_BODY = "Content follows `</body>` or `</html>`."
    # The whole page
    QUIRKS_MODE = "The doctype is missing or puts the page in quirks mode. For a mere snippet this is a note."
    WRONG_CHARSET = "The bytes are not in the encoding that the page declares, or the label is unknown."
    # Notes
    OBSOLETE_DOCTYPE = "Note: the doctype is an old one, but avoids quirks mode."
    IMPLIED_ELEMENT = "Note: the parser adds a `<tbody>` or `<colgroup>`."
    PARAGRAPH_ENDS_EARLY = "Note: a block is indented as if it were inside a `<p>` that it really ends."


class Change(NamedTuple):
    """Put `text` in place of the source from `start` to `end`."""

    start: int
    end: int
    text: str
    rank: float = -inf  # orders insertions at one place: the end of a tag, then end tags, then start tags
    moved_from: int | None = None


class Label(NamedTuple):
    start: int
    end: int
    text: str


@dataclass(eq=False)
class Mistake:
    code: str
    cause: Label
    message: str
    effect: str
    advice: str
    changes: list[Change] = field(default_factory=list)
    symptoms: list[Label] = field(default_factory=list)
    reach: int = 0  # parse errors from the cause up to here may follow from it
    severity: Literal["error", "note"] = "error"
    errors: list[ParseError] = field(default_factory=list)


def insert(at: int, text: str, rank: float = -inf) -> Change:
    return Change(at, at, text, rank)
