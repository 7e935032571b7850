"""A Finding in pickle format 1 holds the workings of its diagnosis, whose modules are gone.

These stand-ins let such a pickle load. Only the document is taken from them; the rest is worked out again.
"""

import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any, TypeVar, cast

from jsoup_nb.dom.document import Root

Result = TypeVar("Result")

_CLASSES = {"mistakes": ("Change", "Label", "Mistake"), "observed": ("Observed",), "page": ("Page", "Piece")}


class StandIn:
    state: dict[str, Any]

    def __new__(cls, *values: object) -> "StandIn":
        return super().__new__(cls)

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.state = state


def diagnosed_once(page: StandIn, diagnose: Callable[[Root], Result]) -> Result:
    """Findings that were pickled together share their page, and so their new diagnosis."""
    if "diagnosis" not in page.state:
        page.state["diagnosis"] = diagnose(page.state["observed"].state["root"])
    return cast(Result, page.state["diagnosis"])


for _name, _classes in _CLASSES.items():
    _module = sys.modules[f"{__package__}.{_name}"] = ModuleType(f"{__package__}.{_name}")
    vars(_module).update(dict.fromkeys(_classes, StandIn))
