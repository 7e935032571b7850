"""`Page`, the base of the classes that say what a crawl collects."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self, TypeVar

from pydantic import BaseModel

from jsoup_nb.crawling.downloading.protocol import Downloader, checked_downloader
from jsoup_nb.crawling.pages.extraction import extract
from jsoup_nb.crawling.pages.patterns import UrlPattern
from jsoup_nb.crawling.pages.scope import FieldScope, PageBody
from jsoup_nb.crawling.pipelines import Pipeline, checked_pipelines
from jsoup_nb.crawling.request import Request, is_http
from jsoup_nb.dom.document import Root
from jsoup_nb.dom.element import Element
from jsoup_nb.exceptions import InputTypeError
from jsoup_nb.net.bodies import sending_codec
from jsoup_nb.net.response import Response

Item = TypeVar("Item", bound="Page")


class PageRules(NamedTuple):
    patterns: tuple[UrlPattern, ...] = ()
    pipelines: tuple[Pipeline, ...] = ()
    downloader: Downloader | None = None


class Page(BaseModel):
    """A kind of page, and the item that is taken from it. It is a pydantic model.

        class Product(Page, match_url="https://shop.example/item/{id}"):
            id: Annotated[int, UrlParam()]
            name: Annotated[str, Text("h1")]

    `match_url` is a pattern, or several. `pipelines` get this class's items before the crawl's own do, and
    `downloader` replaces the crawl's. An item's `request` is the one that fetched it.

    In a tie between patterns, the class that is listed first wins. After a redirect the final URL decides, if any
    class matches it.
    """

    # Not a private attribute of pydantic's, or items with the same values would not be equal.
    __slots__ = ("_fetched_by",)
    __rules__: ClassVar[PageRules] = PageRules()

    def __init_subclass__(
        cls,
        *,
        match_url: str | Iterable[str] | None = None,
        pipelines: Pipeline | Iterable[Pipeline] | None = None,
        downloader: Downloader | None = None,
        **options: Any,
    ) -> None:
        if options:
            raise InputTypeError(f"A page class takes match_url, pipelines and downloader, not {min(options)}.")
        super().__init_subclass__()
        if match_url is not None:
            patterns = map(UrlPattern, [match_url] if isinstance(match_url, str) else match_url)
            cls.__rules__ = cls.__rules__._replace(patterns=tuple(patterns))
        if pipelines is not None:
            cls.__rules__ = cls.__rules__._replace(pipelines=checked_pipelines(pipelines))
        if downloader is not None:
            cls.__rules__ = cls.__rules__._replace(downloader=checked_downloader(downloader))

    @classmethod
    def before_download(cls, request: Request) -> None:
        """A hook: change the request's URL, headers, cookies, charset or proxy."""

    @classmethod
    def after_download(cls, request: Request, response: Response) -> Response | None:
        """A hook: look at the response, or return another to take the item from."""

    @classmethod
    def extract(cls, source: Response | Element) -> Self:
        """The item of one response or document, to try the fields out. No hook runs and nothing is followed."""
        if not isinstance(source, Response | Element):
            raise InputTypeError(f"extract takes a Response or a Document, not {type(source).__name__}.")
        url = source.url if isinstance(source, Response) else _location_of(source)
        request = Request(url) if is_http(url) else None
        body = PageBody(source)
        match = request and best_match([cls], request.url, body.encoding)
        return item_of(cls, FieldScope(body, url, match.params if match else {}, request))

    if TYPE_CHECKING:

        @property
        def request(self) -> Request: ...

    else:

        def __getattr__(self, name: str) -> Any:
            """A property would clash with a subclass's field of the same name."""
            if name == "request" and (request := request_of(self)):
                return request
            return super().__getattr__(name)


class Match(NamedTuple):
    page: type[Page]
    params: dict[str, str]


def best_match(pages: Iterable[type[Page]], url: str, charset: str | None) -> Match | None:
    codec = sending_codec(charset)
    matches = [
        (pattern.precision, Match(page, params))
        for page in pages
        for pattern in page.__rules__.patterns
        if (params := pattern.match(url, codec)) is not None
    ]
    return max(matches, key=lambda each: each[0])[1] if matches else None


def charset_of_url(response: Response) -> str | None:
    """Only a URL with escapes needs it, and finding it can take a parse."""
    return response.encoding if "%" in response.url else None


def _location_of(element: Element) -> str:
    """Not its base, which a `<base>` may have moved."""
    return root._location() if isinstance(root := element.root, Root) else element.base_uri


def item_of(page: type[Item], scope: FieldScope) -> Item:
    item = extract(page, scope)
    object.__setattr__(item, "_fetched_by", scope.request)
    return item


def request_of(item: Page) -> Request | None:
    """None for an item that was copied, or made by hand."""
    return getattr(item, "_fetched_by", None)
