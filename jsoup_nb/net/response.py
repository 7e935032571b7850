"""What a server answered, as plain data."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

from jsoup_nb.display import Displayable
from jsoup_nb.dom.document import Document
from jsoup_nb.dom.parse_options import HTML_ONLY
from jsoup_nb.dom.parsing import Parser, require_parser
from jsoup_nb.exceptions import InputError, InputTypeError, require_str
from jsoup_nb.limits import Limits
from jsoup_nb.net import headers as fields
from jsoup_nb.net.headers import Headers
from jsoup_nb.net.redaction import redacted_url
from jsoup_nb.net.retry import Attempt
from jsoup_nb.parser import encoding as encodings
from jsoup_nb.parser.content_types import is_xml
from jsoup_nb.parser.encoding import Encoding, LabelledBytes, SourcedLabel
from jsoup_nb.parser.prescan import PRESCAN_LENGTH
from jsoup_nb.strings import excerpt
from jsoup_nb.urls import well_formed

if TYPE_CHECKING:
    from jsoup_nb.net.cookies import Cookies
    from jsoup_nb.net.options import Settings
    from jsoup_nb.net.request import HttpRequest


class FetchedBy(NamedTuple):
    """How a page came, so that the files that it links to can come the same way."""

    request: HttpRequest
    settings: Settings
    cookies: Cookies
    peer: str  # the IP address that answered; through a proxy, the host that was asked for


class Response(Displayable):
    """A whole response. Its connection is already released, so there is nothing to close.

    A `str` as `content` is text that has been decoded already: nothing in it or in `headers` decodes it again.
    """

    _fetched_by: FetchedBy | None = None

    def __init__(
        self,
        url: str,
        content: bytes | str,
        *,
        status: int = 200,
        headers: Mapping[str, str] | Iterable[tuple[str, str]] | None = None,
        encoding: str | None = None,
    ) -> None:
        if not isinstance(content, bytes | bytearray | str):
            raise InputTypeError(f"content must be bytes or a str, not {type(content).__name__}.")
        if not isinstance(status, int) or not 100 <= status <= 999:
            raise InputError(f"status must be a number from 100 to 999, not {status!r}.")
        if encoding is not None:
            encodings.codec_for(encoding)
        if isinstance(content, str):
            content, encoding = well_formed(content).encode(), SourcedLabel("utf-8", "as it was given as text")
        self._url, self._content, self._status = require_str(url, "url"), bytes(content), int(status)
        self._headers = Headers(headers or ())
        self._given_encoding = encoding
        self._found_encoding: Encoding | None = None
        self._history: tuple[Attempt, ...] = ()
        self._cookies: dict[str, str] | None = None
        self._sent = Headers()  # with no secrets in it
        self._elapsed = 0.0

    @property
    def url(self) -> str:
        """Where the redirects ended."""
        return self._url

    @property
    def method(self) -> str:
        """The HTTP method of the last request: a redirect can turn a POST into a GET."""
        return self._history[-1].method if self._history else "GET"

    @property
    def status(self) -> int:
        """The HTTP status code, such as 200, after any redirects that were followed."""
        return self._status

    @property
    def reason(self) -> str:
        """The server's phrase for the status, such as "Not Found"; if it sent none, the standard one."""
        from http import HTTPStatus

        said = self._history[-1].reason if self._history else ""
        return said or next((known.phrase for known in HTTPStatus if known == self._status), "")

    @property
    def headers(self) -> Headers:
        """The response's headers, as a mapping whose names ignore case. `get_all(name)` lists repeated ones."""
        return self._headers

    @property
    def content(self) -> bytes:
        """The body, unpacked."""
        return self._content

    @property
    def content_type(self) -> str:
        """Such as "text/html": in lower case, with no parameters, and "" if none is stated."""
        return fields.media_type(self._headers)

    @property
    def encoding(self) -> str:
        """The name of the encoding that `text` is decoded with: as given or declared, or else UTF-8."""
        return self._encoding().name

    @property
    def text(self) -> str:
        """The body, decoded with `encoding`, and without a byte order mark."""
        encoding = self._encoding()
        text = encodings.decode(self._content, encoding)
        encodings.warn_if_damaged(self._content, text, encoding)
        return text.removeprefix("\ufeff")

    @property
    def cookies(self) -> dict[str, str]:
        """The cookies that were set by this response and by the redirects that led to it."""
        if self._cookies is not None:
            return dict(self._cookies)
        pairs = (line.partition(";")[0].partition("=") for line in self._headers.get_all("set-cookie"))
        return {name.strip(): value.strip() for name, _, value in pairs}

    @property
    def history(self) -> tuple[Attempt, ...]:
        """Every request that was made: redirects, failed attempts, and last the one that this answers."""
        return self._history

    @property
    def redirects(self) -> list[str]:
        """The URLs that redirected, beginning with the one asked for."""
        steps = zip(self._history, self._history[1:], strict=False)
        return [attempt.url for attempt, following in steps if following.number == 1]

    @property
    def attempts(self) -> int:
        """How many tries it took: 1, and one more for each retry."""
        return 1 + sum(attempt.number > 1 for attempt in self._history)

    @property
    def elapsed(self) -> float:
        """The seconds that counted against `timeout`."""
        return self._elapsed

    def json(self) -> Any:
        """The body, read as JSON. If it is not JSON, the error says how it begins."""
        text = self.text
        try:
            return json.loads(text)
        except (ValueError, RecursionError) as error:
            found = f"It begins {excerpt(text)!r}." if text else "It is empty."
            raise InputError(f"The body of {self!r} is not JSON: {error}. {found}") from error

    def parse(self, parser: Parser | None = None) -> Document:
        """The body as a Document, whose links are resolved against the final URL.

        It is read by the XML rules if the content type is an XML one, unless a `parser` is given.
        """
        parser = require_parser(parser)
        if parser is None:
            options: dict[str, Any] = {
                "limits": Limits(size=max(Limits().size, len(self._content)))
            }  # max_body_size has ruled
            options |= self._fetched_by.settings.parsing if self._fetched_by else {}
            if is_xml(self.content_type):
                parser = Parser.xml(**{name: value for name, value in options.items() if name not in HTML_ONLY})
            else:
                parser = Parser.html(**options)
        doc = self._configured(parser).parse(self._content)
        doc._came_from = self._fetched_by
        return doc

    def _as_markup(self) -> LabelledBytes:
        page, label = LabelledBytes(self._content), self._label()
        page.label = SourcedLabel(label, getattr(label, "origin", "from the encoding argument")) if label else None
        page.is_xml, page.location = is_xml(self.content_type), self._url
        page.came_from = self._fetched_by
        return page

    def _configured(self, parser: Parser) -> Parser:
        """With this URL and this encoding, where it has none of its own."""
        return replace(parser, base_uri=parser.base_uri or self._url, encoding=parser.encoding or self._label())

    def _label(self) -> str | None:
        return self._given_encoding or encodings.from_header(fields.charset(self._headers))

    def _encoding(self) -> Encoding:
        if self._found_encoding is None:
            is_html = self.content_type in ("text/html", "")
            found = encodings.sniff(self._content, self._label(), xml=not is_html)
            is_open = is_html and found is encodings.UTF_8_BY_DEFAULT and len(self._content) > PRESCAN_LENGTH
            if is_open and b"charset" in self._content.lower():  # only the parser can tell if it is a late <meta>
                found = Parser(max_errors=0)._encoding_of(self._content)
            self._found_encoding = found
        return self._found_encoding

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_fetched_by"}  # it holds secrets

    def __repr__(self) -> str:
        return f"<Response {self._status} {excerpt(redacted_url(self._url), 200)}>"
