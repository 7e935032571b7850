"""The hook through which objects on any floor get the reprs that `views` registers for them."""

from functools import singledispatch
from typing import Protocol


@singledispatch
def html_view(value: object) -> str | None:
    """How `value` shows in a notebook, or None to show its text."""
    return None


@singledispatch
def text_view(value: object) -> str:
    """How `value` shows in a terminal."""
    return repr(value)


class _Printer(Protocol):
    def text(self, text: str) -> None: ...


class Displayable:
    __slots__ = ()

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        # IPython prefers a subclass's __repr__ to a _repr_pretty_ that is only inherited.
        cls._repr_pretty_ = cls._repr_pretty_  # type: ignore[method-assign]

    def _repr_html_(self) -> str | None:
        return html_view(self)

    def _repr_pretty_(self, printer: _Printer, cycle: bool) -> None:
        # Inside a list or a dict, a many-line view of each item would bury the container.
        nested = len(getattr(printer, "stack", ())) > 1
        printer.text(repr(self) if nested else text_view(self))
