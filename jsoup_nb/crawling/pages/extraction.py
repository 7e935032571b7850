"""Fills a model from a page: its annotations are read once, as a plan, and pydantic checks the values."""

from __future__ import annotations

from collections.abc import Iterator, Sequence, Set
from itertools import islice
from types import NoneType, UnionType
from typing import Annotated, Any, NamedTuple, TypeVar, Union, get_args, get_origin
from weakref import WeakKeyDictionary

from pydantic import BaseModel, PydanticUndefinedAnnotation, ValidationError
from pydantic.fields import FieldInfo

from jsoup_nb.crawling.errors import FieldError
from jsoup_nb.crawling.pages.fields import JsonPath, Locator, Nested
from jsoup_nb.crawling.pages.scope import FieldScope
from jsoup_nb.crawling.request import Request
from jsoup_nb.exceptions import InputError, JsoupError
from jsoup_nb.strings import excerpt

Model = TypeVar("Model", bound=BaseModel)
_MOST_PROBLEMS = 5


class _TheRequest(Locator):
    def _find(self, scope: FieldScope, name: str, *, many: bool) -> list[Request]:
        return [scope.request] if scope.request else []

    def __repr__(self) -> str:
        return "the request"


class ModelField(NamedTuple):
    """One field of a model."""

    name: str
    locator: Locator
    many: bool
    model: type[BaseModel] | None
    has_default: bool
    takes_none: bool


_PLANS: WeakKeyDictionary[type[BaseModel], list[ModelField]] = WeakKeyDictionary()


def plan_of(model: type[BaseModel]) -> list[ModelField]:
    if model not in _PLANS:
        try:
            model.model_rebuild()  # for names that were not yet defined when the class was
        except PydanticUndefinedAnnotation as error:
            raise InputError(
                f"{model.__name__} uses the name {error.name}. Define or import that before {model.__name__}."
            ) from None
        fields = (_model_field(model, name, info) for name, info in model.model_fields.items())
        _PLANS[model] = list(filter(None, fields))
    return _PLANS[model]


def check(model: type[BaseModel]) -> None:
    """Refuse a model that could never be filled, before anything is fetched."""
    waiting, met = [model], {model}
    while waiting:
        inner = {field.model for field in plan_of(waiting.pop()) if field.model} - met
        waiting += inner
        met |= inner


def extract(model: type[Model], scope: FieldScope) -> Model:
    """Links to click are noted in the scope even if a field fails, so that one bad page does not end a crawl."""
    problems: list[str] = []
    values = _values(model, scope, model.__name__, problems)
    try:
        if not problems:
            return model.model_validate(values, by_name=True)
    except ValidationError as error:
        for each in error.errors(include_url=False):
            place = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in each["loc"])
            problems.append(f"{model.__name__}{place} got {excerpt(repr(each['input']), 60)}: {each['msg']}")
    more = f"; and {len(problems) - _MOST_PROBLEMS:,} more" if len(problems) > _MOST_PROBLEMS else ""
    raise FieldError(f"{'; '.join(problems[:_MOST_PROBLEMS])}{more}.")


def _values(model: type[BaseModel], scope: FieldScope, place: str, problems: list[str]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for name, locator, many, inner, has_default, takes_none in plan_of(model):
        try:
            found = list(islice(locator._find(scope, name, many=many), None if many else 1))
        except (JsoupError, ValueError) as error:
            problems.append(f"{place}.{name}: {locator!r} cannot read the page: {str(error).rstrip('.')}")
            continue
        if locator._clicks():
            scope.clicked.extend(found)
        if inner:
            found = [
                _values(inner, locator._inner(scope, each), f"{place}.{name}" + f"[{at}]" * many, problems)
                for at, each in enumerate(found)
            ]
        if found:
            values[name] = found if many else found[0]
        elif has_default:
            continue
        elif many or takes_none:
            values[name] = [] if many else None
        else:
            problems.append(f"{place}.{name}: {locator!r} finds nothing")
    return values


def _model_field(model: type[BaseModel], name: str, info: FieldInfo) -> ModelField | None:
    marks = list(info.metadata)
    kinds = list(_alternatives(info.annotation, marks))
    collections = [kind for kind in kinds if _is_collection(kind)]
    members = [each for kind in collections for arg in get_args(kind) for each in _alternatives(arg, marks)]
    inner = next((kind for kind in members or kinds if _is_model(kind)), None)
    place = f"{model.__name__}.{name}"
    locator = next((mark for mark in marks if isinstance(mark, Locator)), None)
    if isinstance(info.default, Locator) or any(
        isinstance(each, type) and issubclass(each, Locator) for each in marks
    ):
        raise InputError(f'{place}: a field is written like this: {name}: Annotated[str, Text("h1")]')
    if locator is None and Request in kinds:
        locator = _TheRequest()
    if locator is None:
        if info.is_required():
            raise InputError(
                f'{place} does not say where its value is. Annotate it, as in Annotated[str, Text("h1")] '
                'or Annotated[list[Row], Nested("tr")], or give it a default.'
            )
        return None
    if isinstance(locator, JsonPath) and inner and not _has_locators(inner):
        inner = None  # an ordinary model takes the JSON as it is
    if isinstance(locator, Nested) != bool(inner) and not isinstance(locator, JsonPath):
        raise InputError(f"{place}: Nested(selector) goes with a model or a list of models, and only with those.")
    return ModelField(name, locator, bool(collections), inner, not info.is_required(), NoneType in kinds)


def _alternatives(annotation: Any, marks: list[Any]) -> Iterator[Any]:
    """The members of a union, each without its `Annotated`, whose marks are added to `marks`."""
    if get_origin(annotation) is Annotated:
        annotation, *more = get_args(annotation)
        marks += more
        yield from _alternatives(annotation, marks)
    elif get_origin(annotation) in (Union, UnionType):
        for member in get_args(annotation):
            yield from _alternatives(member, marks)
    else:
        yield annotation


def _is_collection(kind: Any) -> bool:
    origin = get_origin(kind) or kind
    return isinstance(origin, type) and issubclass(origin, Sequence | Set) and not issubclass(origin, str | bytes)


def _is_model(kind: Any) -> bool:
    return isinstance(kind, type) and get_origin(kind) is None and issubclass(kind, BaseModel)


def _has_locators(model: type[BaseModel]) -> bool:
    marks: list[Any] = []
    for info in model.model_fields.values():
        marks += info.metadata
        list(_alternatives(info.annotation, marks))
    return any(isinstance(mark, Locator) for mark in marks)
