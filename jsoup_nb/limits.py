"""How much input is too much."""

from dataclasses import dataclass, fields

from jsoup_nb.exceptions import ErrorMessage, InputError, LimitError
from jsoup_nb.pickles import stored

_COUNTED = {
    "size": "The input is larger than {:,} bytes or characters",
    "depth": "The markup nests more than {:,} elements deep",
    "nodes": "The markup makes more than {:,} nodes",
    "trace_size": "The input is larger than the {:,} bytes or characters that are traced",
}
_NODES = 5_000_000
_NODES_PER_FREE_COPY = 10
CHARACTERS_PER_COPY = 64  # a copy of a longer tag or text counts as several


@stored
@dataclass(frozen=True, slots=True)
class Limits:
    """Past one of these, parsing stops with a `LimitError`.

    Sizes count unpacked bytes, or the characters of a `str`. Depth counts the elements open at once.
    `nodes` also bounds the copies that the parser makes, so markup that multiplies is refused early.

    The copies may number one for each character of the source, plus a tenth of `nodes` (at least 500,000). A copy
    counts once more for every 64 characters that it repeats.
    """

    size: int = 100_000_000
    depth: int = 20_000
    nodes: int = _NODES
    trace_size: int = 10_000_000

    def __post_init__(self) -> None:
        for field in fields(self):
            value = getattr(self, field.name)
            if not isinstance(value, int) or value < 0:
                raise InputError(f"Limits.{field.name} must be a whole number, 0 or more, not {value!r}.")


def size_limit(limits: Limits, *, traced: bool) -> tuple[str, int]:
    """The name and the value of the limit that bounds the input's size."""
    return (
        ("trace_size", limits.trace_size) if traced and limits.trace_size < limits.size else ("size", limits.size)
    )


def exceeded(name: str, limit: int) -> LimitError:
    """The error for going past the limit called `name`."""
    return _error(f"{_COUNTED[name].format(limit)} (Limits.{name}).", name, max(limit, 1))


def copies_allowed(limits: Limits, length: int) -> int:
    """Copies alone let a tree outgrow its source: 40 kB of reopened `<b>` tags can ask for nine million."""
    return length + max(limits.nodes, _NODES) // _NODES_PER_FREE_COPY


def multiplied(limits: Limits, length: int) -> LimitError:
    return _error(
        f"The markup multiplies: reopening formatting or filling <selectedcontent> takes more than the "
        f"{copies_allowed(limits, length):,} copies allowed for its length (Limits.nodes).",
        "nodes",
        max(limits.nodes, _NODES),
    )


def entity_text_allowed(limits: Limits, length: int) -> int:
    """Entities that refer to one another let 1 kB of XML ask for gigabytes."""
    return 10 * length + limits.size // 100


def entities_multiplied(limits: Limits, length: int) -> LimitError:
    return _error(
        f"The entities expand to more than the {entity_text_allowed(limits, length):,} characters allowed for a "
        "document of this length (Limits.size).",
        "size",
        limits.size,
    )


def _error(problem: str, name: str, limit: int) -> LimitError:
    setting = f"{name}={limit * 10:_}"
    return LimitError(
        ErrorMessage(
            f"{problem} To allow more, pass ", python=f"limits=Limits({setting}).", shell=f"--limit {setting}."
        )
    )
