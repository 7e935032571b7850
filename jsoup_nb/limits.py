"""How much input is too much."""

from dataclasses import dataclass, fields

from jsoup_nb.exceptions import InputError, LimitError

_COUNTED = {
    "size": "The input is larger than {:,} bytes or characters",
    "depth": "The markup nests more than {:,} elements deep",
    "nodes": "The markup makes more than {:,} nodes",
    "trace_size": "The input is larger than the {:,} bytes or characters that are traced",
}


@dataclass(frozen=True, slots=True)
class Limits:
    """Past one of these, parsing stops with a `LimitError`.

    Sizes count unpacked bytes, or the characters of a `str`. Depth counts the elements open at once.
    """

    size: int = 100_000_000
    depth: int = 20_000
    nodes: int = 5_000_000
    trace_size: int = 10_000_000

    def __post_init__(self) -> None:
        for field in fields(self):
            value = getattr(self, field.name)
            if not isinstance(value, int) or value < 0:
                raise InputError(f"Limits.{field.name} must be a whole number, 0 or more, not {value!r}.")


def exceeded(name: str, limit: int) -> LimitError:
    """The error for going past the limit called `name`."""
    return LimitError(
        f"{_COUNTED[name].format(limit)} (Limits.{name}). "
        f"To allow more, pass limits=Limits({name}={max(limit, 1) * 10:_})."
    )
