"""What the tokenizer hands to the tree builder."""

import reprlib
from itertools import islice

from jsoup_nb.display import Displayable
from jsoup_nb.positions import Source, SourceRange
from jsoup_nb.strings import excerpt

# A token's key finds its rule in an insertion mode. A tag's key is "p" or "/p"; these are the rest.
TEXT = "#text"
NULL = "#null"
COMMENT = "#comment"
INSTRUCTION = "#instruction"
DOCTYPE = "#doctype"
CDATA = "#cdata"
END_OF_FILE = "#end-of-file"


class _ShortRepr(reprlib.Repr):
    def repr_dict(self, attributes: dict[str, str], level: int) -> str:  # the default sorts the names
        pairs = [f"{self.repr(name)}: {self.repr(value)}" for name, value in islice(attributes.items(), 10)]
        return "{" + ", ".join(pairs + (["..."] if len(attributes) > 10 else [])) + "}"


_SHORT = _ShortRepr()
_SHORT.maxstring = 100


class Token(Displayable):
    """The base of all tokens. `str(token)` is a short label for messages."""

    __slots__ = ("_end", "_source", "_start")
    __match_args__: tuple[str, ...] = ()

    _key: str
    _start: int
    _end: int
    _source: Source  # set only on tokens that leave the parser

    @property
    def source_range(self) -> SourceRange:
        """Where in the source the token was written."""
        return self._source.range(self._start, self._end)

    def __repr__(self) -> str:
        values = ", ".join(f"{name}={_SHORT.repr(getattr(self, name))}" for name in self.__match_args__)
        return f"{type(self).__name__}({values})"


class Tokens(Displayable, list[Token]):
    """A list of tokens, which shows as a table."""


class StartTag(Token):
    """The token for `<name ...>`. `attributes` is a dict, and `self_closing` is true if it ends in `/>`."""

    __slots__ = ("_key", "attributes", "name", "self_closing")
    __match_args__ = ("name", "attributes", "self_closing")

    def __init__(self, name: str, attributes: dict[str, str], self_closing: bool, start: int, end: int) -> None:
        self.name = self._key = name
        self.attributes = attributes
        self.self_closing = self_closing
        self._start = start
        self._end = end

    def __str__(self) -> str:
        return f"<{excerpt(self.name)}>"


class EndTag(Token):
    """The token for `</name>`. In HTML its `name` is in lower case."""

    __slots__ = ("_key", "name")
    __match_args__ = ("name",)

    def __init__(self, name: str, start: int, end: int) -> None:
        self.name = name
        self._key = "/" + name
        self._start = start
        self._end = end

    def __str__(self) -> str:
        return f"</{excerpt(self.name)}>"


class Characters(Token):
    """A run of text. The standard has one token for each character."""

    __slots__ = ("data",)
    __match_args__ = ("data",)
    _key = TEXT

    def __init__(self, data: str, start: int, end: int) -> None:
        self.data = data
        self._start = start
        self._end = end

    def _piece(self, start: int, stop: int) -> "Characters":
        # Text that stands for a character reference is never cut, so its offsets cannot drift.
        end = self._end if stop >= len(self.data) else self._start + stop
        return Characters(self.data[start:stop], self._start + start, end)

    def __str__(self) -> str:
        return f'the text "{excerpt(self.data.strip() or self.data, 24)}"'


class NullCharacter(Characters):
    """U+0000 is a token of its own, because several modes have a rule just for it."""

    __slots__ = ()
    _key = NULL


class CDataToken(Token):
    """A whole `<![CDATA[...]]>`, in XML. In HTML's SVG and MathML, its content comes as `Characters`."""

    __slots__ = ("data",)
    __match_args__ = ("data",)
    _key = CDATA

    def __init__(self, data: str, start: int, end: int) -> None:
        self.data = data
        self._start = start
        self._end = end

    def __str__(self) -> str:
        return "a CDATA section"


class CommentToken(Token):
    """`<!--data-->`, or malformed markup such as `<!x>` that the tokenizer reads as a comment."""

    __slots__ = ("data",)
    __match_args__ = ("data",)
    _key = COMMENT

    def __init__(self, data: str, start: int, end: int) -> None:
        self.data = data
        self._start = start
        self._end = end

    def __str__(self) -> str:
        return "a comment"


class ProcessingInstructionToken(Token):
    """The token for `<?target data?>`."""

    __slots__ = ("data", "target")
    __match_args__ = ("target", "data")
    _key = INSTRUCTION

    def __init__(self, target: str, data: str, start: int, end: int) -> None:
        self.target = target
        self.data = data
        self._start = start
        self._end = end

    def __str__(self) -> str:
        return f"<?{excerpt(self.target)}?>"


class Doctype(Token):
    """The token for `<!DOCTYPE name>`, with its `public_id` and `system_id`.

    A part that was not written is None, which differs from an empty one. Only XML has an `internal_subset`.
    """

    __slots__ = ("force_quirks", "internal_subset", "name", "public_id", "system_id")
    __match_args__ = ("name", "public_id", "system_id", "force_quirks")
    _key = DOCTYPE

    def __init__(
        self,
        name: str | None,
        public_id: str | None,
        system_id: str | None,
        force_quirks: bool,
        start: int,
        end: int,
        internal_subset: str | None = None,
    ) -> None:
        self.name = name
        self.public_id = public_id
        self.system_id = system_id
        self.force_quirks = force_quirks
        self.internal_subset = internal_subset
        self._start = start
        self._end = end

    def __str__(self) -> str:
        return "<!DOCTYPE>"


class EndOfFile(Token):
    """The last token, which tells the tree builder that the input is over."""

    __slots__ = ()
    _key = END_OF_FILE

    def __init__(self, start: int, end: int) -> None:
        self._start = start
        self._end = end

    def __str__(self) -> str:
        return "the end of the input"
