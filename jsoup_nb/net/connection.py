"""The public ways to fetch: `connect`, `submit` and `Session`."""

from __future__ import annotations

import weakref
from collections.abc import Mapping
from contextlib import closing, nullcontext
from dataclasses import replace
from types import MappingProxyType
from typing import Self, Unpack

from jsoup_nb.dom.document import Document
from jsoup_nb.dom.element import Element
from jsoup_nb.dom.forms import FormElement
from jsoup_nb.net.address import Address
from jsoup_nb.net.bodies import Content, Fields, RequestBody, body_of
from jsoup_nb.net.cookies import Cookies
from jsoup_nb.net.fetch import Fetch
from jsoup_nb.net.options import USER_AGENT, Options, Settings
from jsoup_nb.net.pools import Pools
from jsoup_nb.net.redaction import redacted_url
from jsoup_nb.net.request import HttpRequest, without_secrets
from jsoup_nb.net.response import Response
from jsoup_nb.net.submission import submission_of
from jsoup_nb.strings import counted, excerpt

__all__ = ["USER_AGENT", "Connection", "Options", "Session", "connect", "submit"]


class Connection:
    """A URL and its options, as `connect` gives. Nothing is sent until `get`, `post` or `execute`."""

    def __init__(
        self,
        address: Address,
        settings: Settings,
        cookies: Cookies,
        session: Session | None = None,
        starting_cookies: dict[str, str] | None = None,
        withheld: HttpRequest | None = None,
    ) -> None:
        self._address, self._settings, self._cookies, self._session = address, settings, cookies, session
        self._starting_cookies, self._withheld = starting_cookies or {}, withheld

    def get(self) -> Document:
        """Send a GET request, and parse the page that answers. If the fetch fails, this raises `FetchError`."""
        return self.execute().parse()

    def post(
        self,
        data: Fields | None = None,
        *,
        json: object = None,
        files: Fields | None = None,
        body: Content | None = None,
    ) -> Document:
        """Send a POST request, and parse the page that answers.

        `data` is form fields, and goes as multipart if there are `files`: each a path, an open file, bytes, or
        `(filename, content)` with an optional type. Or give `json`, a value to send as JSON, or `body`, which is
        sent as it is.
        """
        return self.execute("POST", data=data, json=json, files=files, body=body).parse()

    def execute(
        self,
        method: str = "GET",
        *,
        data: Fields | None = None,
        json: object = None,
        files: Fields | None = None,
        body: Content | None = None,
    ) -> Response:
        """Send the request, and read the whole response.

        `data` is form fields, and goes as multipart if there are `files`: each a path, an open file, bytes, or
        `(filename, content)` with an optional type. `body` is sent as it is.
        """
        return self._send(method, body_of(data, json, files, body, self._settings.encoding))

    def _send(self, method: str, body: RequestBody | None) -> Response:
        request = HttpRequest.first(method, self._address, body, self._settings, self._starting_cookies)
        with nullcontext(self._session._pools) if self._session else closing(Pools()) as pools:
            return Fetch(replace(request, withheld=self._withheld), self._settings, pools, self._cookies).run()

    def __repr__(self) -> str:
        return f"<Connection {excerpt(redacted_url(self._address.url), 200)}>"


class Session:
    """Options, cookies and open connections that many requests share, from any number of threads.

    It takes the options of `connect`. Those of a call overrule them; headers, cookies and params merge.
    """

    def __init__(self, **options: Unpack[Options]) -> None:
        settings = Settings().updated(options)
        self._settings, self._starting_cookies = replace(settings, cookies={}), settings.cookies
        self._cookies, self._pools = Cookies(), Pools()
        self._named: dict[str, Address] = {}  # by origin
        weakref.finalize(self, self._pools.close)

    @property
    def cookies(self) -> Mapping[str, str]:
        """The cookies that it was given and that servers have set, as they are now. It cannot be changed."""
        return MappingProxyType(self._starting_cookies | self._cookies.as_dict())

    def connect(self, url: str, **options: Unpack[Options]) -> Connection:
        """Prepare to fetch `url` with this session's cookies and connections. `options` overrule its own."""
        address = Address.of(url)
        return self._connection(address, options, address, self._settings)

    def _connection(self, address: Address, options: Options, home: Address, settings: Settings) -> Connection:
        """`options` are for `address`. The secrets in `settings`, and the session's own cookies, are for `home`."""
        self._named[home.origin] = home
        if home.trusts(address):
            return Connection(address, settings.updated(options), self._cookies, self, self._starting_cookies)
        withheld = HttpRequest.first("GET", home, None, settings, self._starting_cookies)
        return Connection(
            address, without_secrets(settings, address).updated(options), self._cookies, self, {}, withheld
        )

    def submit(
        self,
        form: FormElement,
        data: Fields | None = None,
        *,
        files: Fields | None = None,
        submitter: Element | None = None,
        **options: Unpack[Options],
    ) -> Document:
        """Send a form as a browser would, with this session's cookies, and give the page that answers.

        `data` and `files` replace the form's values of the same name, or add to them; None leaves one out.
        `submitter` is the button that is pressed. `options` overrule the session's.
        """
        encoding = self._settings.updated(options).encoding
        method, address, body, page = submission_of(form, data, files, submitter, encoding)
        settings, starting_cookies = self._settings, self._starting_cookies
        homes = list(self._named.values()) or [page or address]
        if not any(home.trusts(address) for home in homes):  # a page chose this origin, not the caller
            settings, starting_cookies = without_secrets(settings, address), {}
        if page:
            referrer = page.as_referrer_to(address)
            usual: dict[str, tuple[str, str | None]] = {"referer": ("Referer", referrer)}
            if method == "POST":
                usual["origin"] = "Origin", page.origin if referrer else "null"
            settings = replace(settings, headers=usual | settings.headers)
        connection = Connection(address, settings.updated(options), self._cookies, self, starting_cookies)
        return connection._send(method, body).parse()

    def close(self) -> None:
        """Close the open connections. The cookies stay, and a later request opens new ones."""
        self._pools.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Session with {counted(len(self.cookies), 'cookie')}>"


def connect(url: str, **options: Unpack[Options]) -> Connection:
    """Prepare to fetch `url`, which is http or https. Nothing is sent until `get()`, `post()` or `execute()`.

    The `options` are these keyword arguments:

    - `headers`, `cookies` and `params` (for the query string) are dicts to send.
    - `user_agent` and `referrer` set those headers, and `auth=(user, password)` logs in.
    - `proxy` is a proxy's URL, or False for none.
    - `verify=True` checks the server's certificate. It may also be a path to certificates, or an `SSLContext`.
    - `follow_redirects=True` follows redirects, and `on_redirect` is called with each new URL.
    - `retry=Retry()` says when to try again; None is never.
    - `timeout=30` is the seconds allowed in all, and `max_body_size=10_000_000` the bytes; None is no limit.
    - `ignore_http_errors=True` accepts a status of 400 or more, which otherwise raises `HttpStatusError`.
    - `ignore_content_type=True` accepts content that is not text, XML or JSON.
    - `encoding` is that of the page, and of the params and form data sent.
    - `scripting`, `shadow_roots`, `base_uri`, `max_errors` and `limits` are those of `parse`.

    >>> doc = connect("https://shop.example/", timeout=5).get()
    >>> doc.select_first("a").abs_url("href")
    'https://shop.example/tea'
    """
    return Connection(Address.of(url), Settings().updated(options), Cookies())


def submit(
    form: FormElement,
    data: Fields | None = None,
    *,
    files: Fields | None = None,
    submitter: Element | None = None,
    **options: Unpack[Options],
) -> Document:
    """Send a `form` element as a browser would, and give the page that answers.

    `data` and `files` replace the form's values of the same name, or add to them; None leaves one out. A file is a
    path, an open file, bytes or `(filename, content)`. `submitter` is the button that is pressed. A form that needs
    its page's cookies needs a `Session`. The `options` are those of `connect`.

    >>> doc = parse("<form action=/search><input name=q></form>", base_uri="https://shop.example/")
    >>> submit(doc.forms[0], {"q": "green tea"}).location
    'https://shop.example/search?q=green+tea'
    """
    with Session() as session:
        return session.submit(form, data, files=files, submitter=submitter, **options)
