"""A mistake as a rule reports it. Offsets are the stream's."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Literal, NamedTuple, Protocol, overload

from jsoup_nb.checking.diagnosis.edits import Replacement
from jsoup_nb.checking.templates.paths import ALL_PATHS, Paths
from jsoup_nb.checking.written.nodes import WrittenNode
from jsoup_nb.parser.errors import ParseError

Severity = Literal["error", "note"]


class Label(NamedTuple):
    start: int
    end: int
    text: str


class _Stretch(Protocol):
    start: int
    end: int


@overload
def label(stretch: _Stretch, text: str) -> Label: ...


@overload
def label(stretch: _Stretch | None, text: str) -> Label | None: ...


def label(stretch: _Stretch | None, text: str) -> Label | None:
    return None if stretch is None else Label(stretch.start, stretch.end, text)


@dataclass(eq=False)
class Mistake:
    cause: Label
    message: str
    effect: str
    advice: str
    edits: Sequence[Replacement] = ()
    symptoms: Sequence[Label | None] = ()
    _: KW_ONLY
    reach: int = 0  # parse errors from the cause up to here may follow from it
    error_codes: tuple[str, ...] = ()  # those that are sure to; a note has no others
    token: int | None = None  # where the tag concerned begins; the effect holds only if the parser saw that tag
    accounts_for: Sequence[WrittenNode] = ()  # tags that would otherwise seem to be mistakes of their own
    severity: Severity = "error"
    paths: Paths = ALL_PATHS  # through a template, if it is a mistake on only some of those that show it
    has_rival: bool = False  # another repair is as good
    # Filled in after the rule has run
    code: str = ""
    errors: list[ParseError] = field(default_factory=list)

    @classmethod
    def in_several_places(cls, places: list[Label], message: str, effect: str, advice: str) -> "Mistake":
        """One finding, however often the same thing comes."""
        message += f" This happens in {len(places):,} places." if len(places) > 1 else ""
        return cls(places[0], message, effect, advice, symptoms=places[1:3])

    @property
    def labels(self) -> list[Label]:
        """The symptoms that there are, other than at the cause."""
        return [each for each in self.symptoms if each and each.start != self.cause.start]
