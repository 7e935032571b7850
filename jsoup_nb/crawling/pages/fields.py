"""What goes beside a field's type, in `Annotated`, to say where on a page its value is."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass, replace
from itertools import islice
from typing import Any
from urllib.parse import quote

from jsoup_nb import css, urls
from jsoup_nb.crawling.pages import json_paths
from jsoup_nb.crawling.pages.patterns import parameters_of
from jsoup_nb.crawling.pages.scope import FieldScope
from jsoup_nb.css.regexes import compile_regex
from jsoup_nb.dom.document import Document
from jsoup_nb.dom.element import Element
from jsoup_nb.dom.searching.sibling_runs import sibling_runs
from jsoup_nb.exceptions import InputError
from jsoup_nb.net.bodies import encoded, sending_codec


class Locator:
    def _find(self, scope: FieldScope, name: str, *, many: bool) -> Iterable[Any]:
        """The values for the field called `name`. If it takes one, only the first is read."""
        raise NotImplementedError

    def _clicks(self) -> bool:
        return False

    def _inner(self, scope: FieldScope, value: Any) -> FieldScope:
        """Where the fields of a nested model are looked for."""
        raise NotImplementedError

    def __repr__(self) -> str:
        """As it was written, less the defaults."""
        given = [(name, value) for name, value in vars(self).items() if value != getattr(type(self), name, None)]
        arguments = (repr(value) if name in _POSITIONAL else f"{name}={value!r}" for name, value in given)
        return f"{type(self).__name__}({', '.join(arguments)})"


_POSITIONAL = ("selector", "path")
_BEYOND_ASCII = re.compile(r"[^\x00-\x7f]+")


@dataclass(frozen=True, repr=False)
class _BySelector(Locator):
    selector: str = ""

    def __post_init__(self) -> None:
        if self.selector != "":
            css.matcher(self.selector)  # a bad one is refused where it is written

    def _elements(self, scope: FieldScope) -> Iterable[Element]:
        if not self.selector:
            return [scope.element]
        return (each for part in (scope.element, *scope.inner_siblings) for each in css.select(part, self.selector))


@dataclass(frozen=True, repr=False)
class _Excerpt(_BySelector):
    _: KW_ONLY
    regex: str | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        self._pattern()

    def _pattern(self) -> re.Pattern[str] | None:
        return None if self.regex is None else compile_regex(self.regex, self.regex, 0)

    def _read(self, element: Element) -> str | None:
        raise NotImplementedError

    def _find(self, scope: FieldScope, name: str, *, many: bool) -> Iterable[str]:
        texts = (text for text in map(self._read, self._elements(scope)) if text is not None)
        if (pattern := self._pattern()) is None:
            return texts
        return (found[min(pattern.groups, 1)] for found in map(pattern.search, texts) if found)


@dataclass(frozen=True, repr=False)
class Text(_Excerpt):
    """An element's text; with `own`, less that of its children; with `inner`, its `inner_text`, trimmed.

    With `value`, it is its `value_text`. `regex` keeps its match, or its first group.
    """

    _: KW_ONLY
    own: bool = False
    inner: bool = False
    value: bool = False

    def _read(self, element: Element) -> str:
        if self.value:
            return element.value_text
        return element.own_text if self.own else element.inner_text.strip() if self.inner else element.text


@dataclass(frozen=True, repr=False)
class Html(_Excerpt):
    """The markup inside an element; with `outer`, its own tags too."""

    _: KW_ONLY
    outer: bool = False

    def _read(self, element: Element) -> str:
        return element.outer_html if self.outer else element.html


@dataclass(frozen=True, repr=False)
class Attr(_Excerpt):
    """An attribute, as written: `Attr("img", "alt")`. Elements that lack it are passed over."""

    name: str = ""

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.name:
            raise InputError('Attr needs the attribute\'s name, as in Attr("img", "alt") or Attr(name="id").')

    def _read(self, element: Element) -> str | None:
        return element.attr(self.name) if element.has_attr(self.name) else None


@dataclass(frozen=True, repr=False)
class Href(_BySelector):
    """A link, made absolute: `Href("a")` or `Href("img", attr="src")`. With `click`, it is crawled too."""

    _: KW_ONLY
    attr: str = "href"
    click: bool = False

    def _find(self, scope: FieldScope, name: str, *, many: bool) -> Iterable[str]:
        return filter(None, (self._link(each, scope) for each in self._elements(scope) if each.has_attr(self.attr)))

    def _link(self, element: Element, scope: FieldScope) -> str:
        """Browsers write a link's query, though not its path, in the page's encoding."""
        address, hash_mark, fragment = element.attr(self.attr).partition("#")
        path, _, query = address.partition("?")
        if query.isascii():
            return element.abs_url(self.attr)
        codec = sending_codec(scope.body.encoding)
        query = _BEYOND_ASCII.sub(lambda run: quote(encoded(run[0], codec)), query)
        return urls.resolve(element.base_uri, f"{path}?{query}{hash_mark}{fragment}")

    def _clicks(self) -> bool:
        return self.click


@dataclass(frozen=True, repr=False)
class Nested(_BySelector):
    """A model, or a list of them, whose own fields are looked for inside each element that matches.

    They are also looked for in the siblings that follow it, for as long as those match `siblings` and do not
    begin the next item: `Nested("dt", siblings="dd")`.
    """

    _: KW_ONLY
    siblings: str = ""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.siblings != "":
            css.matcher(self.siblings)

    def _find(self, scope: FieldScope, name: str, *, many: bool) -> Iterable[list[Element]]:
        starts = (each for each in self._elements(scope) if each is not scope.element or not self.selector)
        return sibling_runs(starts, self.siblings)

    def _inner(self, scope: FieldScope, value: list[Element]) -> FieldScope:
        return replace(scope, inner_element=value[0], inner_siblings=tuple(value[1:]))


@dataclass(frozen=True, repr=False)
class UrlParam(Locator):
    """A `{name}` part of the pattern that matched, or a parameter of the query. By default, the field's name."""

    name: str = ""

    def _find(self, scope: FieldScope, name: str, *, many: bool) -> Iterable[str]:
        name = self.name or name
        if name not in scope.params:
            return []
        if many:
            values = [
                value for key, value in parameters_of(scope.url, sending_codec(scope.body.encoding)) if key == name
            ]
            if values[:1] == [scope.params[name]]:  # and not a part of the pattern with the same name
                return values
        return [scope.params[name]]


@dataclass(frozen=True, repr=False)
class JsonPath(Locator):
    """A value of a JSON response or, with `inside`, of the JSON in the element that this selector matches.

    In a nested model, `$` is the value that the model stands for. With `click`, the values are URLs to crawl.
    """

    path: str = "$"
    _: KW_ONLY
    inside: str = ""
    click: bool = False

    def __post_init__(self) -> None:
        json_paths.compiled(self.path)
        if self.inside:
            css.matcher(self.inside)

    def _find(self, scope: FieldScope, name: str, *, many: bool) -> Iterable[Any]:
        query = json_paths.compiled(self.path)
        holders = scope.element.select(self.inside) if self.inside else None
        roots = [scope.json] if holders is None else [json.loads(each.data or each.whole_text) for each in holders]
        # The library would read a str as JSON once more.
        found = (query.findall(json.dumps(root) if isinstance(root, str) else root) for root in roots)
        values: list[Any] = [value for each in found for value in each if value is not None]
        if many and query.singular_query():
            values = [each for value in values for each in (value if isinstance(value, list) else [value])]
        if self.click:
            links = (value for value in values if isinstance(value, str) and value)
            return filter(None, (urls.resolve(scope.url, link) for link in links))
        return values

    def _clicks(self) -> bool:
        return self.click

    def _inner(self, scope: FieldScope, value: Any) -> FieldScope:
        return replace(scope, inner_json=(value,))


class ScriptValue(Locator):
    """A value in the data of the page's scripts: `ScriptValue("ld+json", "name")`. See `Document.script_value`."""

    def __init__(self, *keys: str) -> None:
        self.keys = keys

    def _find(self, scope: FieldScope, name: str, *, many: bool) -> Iterable[str]:
        page = scope.element.root
        return filter(None, [page.script_value(*self.keys)] if isinstance(page, Document) else [])


class FirstOf(Locator):
    """What the first of these finds that finds more than "": `FirstOf(Text(".sale"), Text(".price"))`."""

    def __init__(self, *locators: Locator) -> None:
        if not all(isinstance(each, _Excerpt | ScriptValue) for each in locators):
            raise InputError("FirstOf takes Text, Html, Attr and ScriptValue.")
        self.locators = locators

    def _find(self, scope: FieldScope, name: str, *, many: bool) -> Iterable[Any]:
        found = (list(islice(each._find(scope, name, many=many), None if many else 1)) for each in self.locators)
        return next(filter(any, found), [])
