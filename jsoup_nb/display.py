"""The hook through which objects on any floor get the reprs that `views` registers for them."""

from functools import singledispatch
from importlib import import_module
from typing import Protocol

from jsoup_nb.pickles import stored

# For a class's name, the module that registers its views. `views` fills it in.
view_modules: dict[str, str] = {}


@singledispatch
def html_view(value: object) -> str | None:
    """How `value` shows in a notebook, or None to show its text."""
    return None


@singledispatch
def text_view(value: object) -> str:
    """How `value` shows in a terminal."""
    return repr(value)


def as_html(value: object) -> str | None:
    load_views(value)
    return html_view(value)


def as_text(value: object) -> str:
    load_views(value)
    return text_view(value)


def load_views(value: object) -> None:
    """On first use, so that a program that shows nothing loads none."""
    for kind in type(value).__mro__:
        if kind.__name__ in view_modules:
            import_module(view_modules[kind.__name__])


class _Printer(Protocol):
    def text(self, text: str) -> None: ...


@stored
class Displayable:
    __slots__ = ()

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        # IPython prefers a subclass's __repr__ to a _repr_pretty_ that is only inherited.
        cls._repr_pretty_ = cls._repr_pretty_  # type: ignore[method-assign]

    def _repr_html_(self) -> str | None:
        return as_html(self)

    def _repr_pretty_(self, printer: _Printer, cycle: bool) -> None:
        # Inside a list or a dict, a many-line view of each item would make the container hard to read.
        nested = len(getattr(printer, "stack", ())) > 1
        printer.text(repr(self) if nested else as_text(self))
