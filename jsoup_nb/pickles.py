"""The one module that our pickles name. It never moves, so every other module may.

A result is stored as a format number, the name of its kind and its fields. A public kind is found by its public
name, and any other in `_MODULES`. A class whose fields change goes on reading the old ones in `__setstate__`.
"""

import sys
from collections.abc import Callable
from functools import cache
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any, TypeVar

Kind = TypeVar("Kind", bound=type)

FORMAT = 3  # 1 and 2 named each class by its module

_NAMES_IN = {
    "adapters.assertions": "MarkupAssertionError",
    "checking.diagnosis.findings": "restore_diagnosis restore_finding",
    "checking.projects.surveys": "SurveyedPage",
    "comparing.differences.matching": "Cell",
    "comparing.differences.sides": "Side Value",
    "comparing.diffs": "_Reasons",
    "crawling.errors": "FieldError SchedulerError",
    "crawling.request": "Request",
    "crawling.results": "CrawlResult Failure Visit",
    "css.errors": "SelectorLimitError",
    "css.syntax": """AttributePrefix AttributeSelector ClassSelector Combinator Complex Compound IdSelector
        IndexPseudo ListPseudo NodeSelector NthPseudo Part Pseudo RegexPseudo SelectorList TextPseudo TypeSelector
        WordsPseudo""",
    "dom.elements": "Nodes restore_elements",
    "dom.parsing": "HtmlParser XmlParser",
    "dom.pickling": "follow restore",
    "exceptions": "ErrorMessage InputError InputTypeError MissingExtraError",
    "explain.excerpts": "Line Underline",
    "explain.provenance.wording": "Place",
    "explain.selectors.result": "Branch",
    "net.headers": "Headers",
    "origins": "Origin OriginMap Span TemplateFile",
    "parser.encoding": "Encoding SourcedLabel",
    "parser.errors": "ParseErrors",
    "parser.tokens": "NullCharacter Tokens",
    "positions": "Source",
    "teaching.exercises.repairing": "RepairVerdict",
    "teaching.exercises.picking": "PickVerdict",
    "teaching.exercises.tokens": "TokenVerdict",
    "tracing.trace": "AnnotatedSource",
    "views.drawings.drawing": "Drawing",
    "views.preview": "Preview",
}
_MODULES = {name: module for module, names in _NAMES_IN.items() for name in names.split()}

# The modules and packages that formats 1 and 2 name and that are gone. What they held is found by its name, unless
# something else is given for it here.
_MOVED: dict[str, dict[str, str]] = {
    "explain.as_written": {},
    "explain.comparison": {},
    "explain.diagnosis": {"diagnose": "checking.diagnosis.findings:diagnose_as_html"},
    "explain.diagnosis.mistakes": dict.fromkeys(("Change", "Label", "Mistake"), "pickles:Fields"),
    "explain.diagnosis.observed": {"Observed": "pickles:Fields"},
    "explain.diagnosis.page": dict.fromkeys(("Page", "Piece"), "pickles:Fields"),
    "explain.differences": {},
    "explain.examples": {},
    "explain.exercises": {},
    "explain.projects": {"_diagnosis_of": "pickles:Fields"},
    "explain.round_trips": {},
}


def stored(kind: Kind) -> Kind:
    """Pickle this class, and those of its subclasses that are ours, through this module."""
    usual: Callable[[object, int], Any] = kind.__reduce_ex__  # type: ignore[assignment]

    def reduce(value: object, protocol: int) -> Any:
        reduced = maker, arguments, *rest = usual(value, max(protocol, 2))
        load = call
        if maker.__name__ == "__newobj__":
            load, (maker, *arguments) = new, arguments
        return (load, (FORMAT, maker.__name__, *arguments), *rest) if _named(maker.__name__) is maker else reduced

    kind.__reduce_ex__ = reduce  # type: ignore[assignment]
    return kind


def new(version: int, name: str, *arguments: object) -> object:
    """An instance whose fields pickle then sets."""
    kind = _required(version, name)
    return kind.__new__(kind, *arguments)


def call(version: int, name: str, *arguments: object) -> object:
    return _required(version, name)(*arguments)


def _required(version: int, name: str) -> Any:
    if version > FORMAT or _named(name) is None:
        raise _named("InputError")(f"This was pickled by a later jsoup_nb (format {version}); upgrade to read it.")
    return _named(name)


@cache
def _named(name: str) -> Any:
    return getattr(import_module(f"jsoup_nb.{_MODULES[name]}" if name in _MODULES else "jsoup_nb"), name, None)


class Fields:
    """What a class that is gone is loaded as, so that its fields can still be read."""

    def __new__(cls, *values: object) -> "Fields":
        return super().__new__(cls)


class _MovedModules:
    """Lets pickle import what is in `_MOVED`. Python asks it only for a module that no other finder has."""

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        return ModuleSpec(name, self, is_package=True) if self._renamed(name) is not None else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        renamed = self._renamed(module.__name__) or {}

        def find(name: str) -> object:
            home, _, attribute = renamed.get(name, "").partition(":")
            if found := getattr(import_module(f"jsoup_nb.{home}"), attribute) if home else _named(name):
                return found
            raise AttributeError(name)

        module.__getattr__ = lambda name: object.__getattribute__(module, name) if "__" in name else find(name)  # type: ignore[method-assign]

    def _renamed(self, name: str) -> dict[str, str] | None:
        inner = name.removeprefix("jsoup_nb.")
        return None if inner == name else _MOVED.get(inner, _MOVED.get(inner.rpartition(".")[0]))


sys.meta_path.append(_MovedModules())
