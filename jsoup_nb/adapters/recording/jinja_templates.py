"""Jinja compiles templates to functions. While we record, each is read as a twin that also tells what it writes.

A twin shares its function's closure, and templates, macros and caches go on holding the plain functions. So what
was loaded earlier is recorded too, and nothing is left over afterwards.
"""

from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import aclosing, closing
from inspect import CO_ASYNC_GENERATOR, CO_COROUTINE, CO_GENERATOR
from types import CodeType, FunctionType
from typing import Any
from weakref import WeakKeyDictionary

from jinja2 import Environment, Template, TemplateError
from jinja2.environment import TemplateModule
from jinja2.runtime import Macro

from jsoup_nb.adapters.recording.jinja_compiler import compiled
from jsoup_nb.adapters.recording.output import Output, Site, new_output, open_output

Function = Callable[..., Any]


class _Told:
    """What a twin's code calls."""

    def __init__(self, sites: list[Site | None]) -> None:
        self._sites = sites

    def mark(self) -> int:
        output = open_output.get()
        return len(output.pieces) if output else 0

    def constant(self, site: int, text: str) -> str:
        if output := open_output.get():
            output.pieces.append((self._sites[site], text, ()))
        return text

    def value(self, mark: int, site: int, text: str) -> str:
        if (output := open_output.get()) and isinstance(text, str):
            output.close(mark, self._sites[site], str.__str__(text))
        return text

    def included(self, mark: int, site: int) -> None:
        if (output := open_output.get()) and len(output.pieces) > mark:
            last = output.pieces.pop()
            output.set_aside(mark)
            output.pieces.append((self._sites[site], last[1], [last]))

    def set_aside(self, mark: int) -> None:
        if output := open_output.get():
            output.set_aside(mark)


class _Twins:
    """The twin of the code of each function in one template. There are none if its source is not to be had."""

    def __init__(self, template: Template, just_compiled: str | None = None) -> None:
        self.codes: dict[int, CodeType] = {}  # by the id of the plain code, which the template keeps alive
        self.plain: dict[int, CodeType] = {}
        self.told = _Told([])
        source, fields = just_compiled or _source_of(template), vars(template)
        filename = None if template.filename == "<template>" else template.filename
        try:
            made = compiled(template.environment, source, template.name, filename) if source else None
        except TemplateError:  # the file has been changed since
            return
        if made is None:
            return
        loaded = {each.__name__: each.__code__ for each in (fields["root_render_func"], *fields["blocks"].values())}
        # The file, or the environment's settings, may have changed since the template was loaded.
        if just_compiled or loaded == {code.co_name: code for code in _inner(made.plain())}:
            self.told = _Told(made.sites)
            for twin in _inner(made.telling):
                self._pair(loaded[twin.co_name], twin)

    def _pair(self, plain: CodeType, twin: CodeType) -> None:
        if plain.co_freevars == twin.co_freevars:
            self.codes[id(plain)], self.plain[id(twin)] = twin, plain
        if len(_inner(plain)) == len(_inner(twin)):
            for pair in zip(_inner(plain), _inner(twin), strict=True):
                self._pair(*pair)


_twins: WeakKeyDictionary[Template, _Twins] = WeakKeyDictionary()


def _inner(code: CodeType) -> list[CodeType]:
    return [each for each in code.co_consts if isinstance(each, CodeType)]


def _is_recordable(template: Template) -> bool:
    """A native environment renders to Python's values, not to text."""
    return template.environment.concat == "".join


def _source_of(template: Template) -> str | None:
    loader = template.environment.loader
    if template.name is None or loader is None or not loader.has_source_access:
        return None
    try:
        return loader.get_source(template.environment, template.name)[0]
    except (TemplateError, RuntimeError, OSError, ValueError):
        return None


def patches() -> list[tuple[type, str, object]]:
    from_string = Environment.from_string

    def with_twins(environment: Environment, source: Any, *arguments: Any, **options: Any) -> Template:
        template = from_string(environment, source, *arguments, **options)
        if isinstance(source, str) and _is_recordable(template):
            _twins[template] = _Twins(template, source)
        return template

    def each_recorded(blocks: dict[str, Function]) -> dict[str, Function]:
        return {name: _Recorded.of(block) for name, block in blocks.items()}

    return [
        (Environment, "from_string", with_twins),
        _read_as(Template, "root_render_func", _Recorded.of),
        _read_as(Template, "blocks", each_recorded),
        _read_as(Macro, "_func", _Recorded.of, _plain),
        _read_as(TemplateModule, "_body_stream", _replayed),
    ]


def _read_as(kind: type, name: str, get: Function, put: Function = lambda value: value) -> tuple[type, str, object]:
    """A property comes before the instances' own field of that name."""

    def setter(instance: object, value: object) -> None:
        vars(instance)[name] = put(value)

    return kind, name, property(lambda instance: get(vars(instance)[name]), setter)


def _plain(function: Function) -> Function:
    """A macro that a twin defines may be cached, and so outlive the recording."""
    namespace = getattr(function, "__globals__", {})
    if "_told" not in namespace:
        return function
    code = _twins[namespace["__jinja_template__"]].plain.get(id(function.__code__))
    return _with_code(function, code, namespace["_plain"]) if code else function


def _with_code(function: Function, code: CodeType, namespace: dict[str, Any]) -> Function:
    return FunctionType(code, namespace, None, function.__defaults__, function.__closure__)


def _replayed(chunks: list[str]) -> list[str]:
    """`include … without context` prints what the template gave when it was first imported."""
    if (output := open_output.get()) and all(isinstance(chunk, str) for chunk in chunks):
        text = "".join(chunks)
        if not output.pieces or output.pieces[-1][:2] != (None, text):
            output.close(len(output.pieces), None, text)
    return chunks


class _Recorded:
    """Runs a function's twin with an output of its own, so that renderings which take turns do not mix."""

    def __init__(self, plain: Function, template: Template) -> None:
        self._plain, self._template = plain, template

    @classmethod
    def of(cls, function: Function) -> Function:
        template = getattr(function, "__globals__", {}).get("__jinja_template__")
        return cls(function, template) if template and _is_recordable(template) else function

    def __eq__(self, other: object) -> bool:
        """`super()` looks for the plain function of its block among these."""
        return self._plain is getattr(other, "_plain", other)

    def __hash__(self) -> int:
        return hash(self._plain)

    def _code(self) -> CodeType | None:
        if (twins := _twins.get(self._template)) is None:
            twins = _twins.setdefault(self._template, _Twins(self._template))
        return twins.codes.get(id(self._plain.__code__))

    def __call__(self, *arguments: Any) -> Any:
        plain, around = self._plain, open_output.get()
        output = Output(around.stores, around) if around else new_output()
        if output is None:
            return plain(*arguments)
        function = plain
        if code := self._code():
            namespace = plain.__globals__ | {"_told": _twins[self._template].told, "_plain": plain.__globals__}
            function = _with_code(plain, code, namespace)
        flags = plain.__code__.co_flags
        if flags & CO_GENERATOR:
            return _chunks(function(*arguments), output, around)
        if flags & CO_ASYNC_GENERATOR:
            return _async_chunks(function(*arguments), output, around)
        return (_async_macro if flags & CO_COROUTINE else _macro)(function, arguments, output, around)


def _finish(output: Output, around: Output | None, text: str) -> None:
    piece = output.close(0, None, text)
    if around:
        around.pieces.append(piece)
    else:
        output.keep(piece)


def _macro(function: Function, arguments: tuple[Any, ...], output: Output, around: Output | None) -> Any:
    token = open_output.set(output)
    try:
        text = function(*arguments)
    finally:
        open_output.reset(token)
    _finish(output, around, str.__str__(text))
    return text


async def _async_macro(
    function: Function, arguments: tuple[Any, ...], output: Output, around: Output | None
) -> Any:
    token = open_output.set(output)
    try:
        text = await function(*arguments)
    finally:
        open_output.reset(token)
    _finish(output, around, str.__str__(text))
    return text


def _chunks(chunks: Any, output: Output, around: Output | None) -> Iterator[str]:
    written = []
    with closing(chunks):
        while True:
            token = open_output.set(output)
            try:
                chunk = next(chunks)
            except StopIteration:
                break
            finally:
                open_output.reset(token)
            written.append(chunk)
            yield chunk
    _finish(output, around, "".join(written))


async def _async_chunks(chunks: Any, output: Output, around: Output | None) -> AsyncIterator[str]:
    written = []
    async with aclosing(chunks):
        while True:
            token = open_output.set(output)
            try:
                chunk = await anext(chunks)
            except StopAsyncIteration:
                break
            finally:
                open_output.reset(token)
            written.append(chunk)
            yield chunk
    _finish(output, around, "".join(written))
