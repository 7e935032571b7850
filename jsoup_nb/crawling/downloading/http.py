"""The default downloader."""

from dataclasses import replace
from typing import Any, Unpack

from jsoup_nb.crawling.request import Request
from jsoup_nb.exceptions import InputError
from jsoup_nb.net.address import Address
from jsoup_nb.net.connection import Options, Session
from jsoup_nb.net.headers import charset
from jsoup_nb.net.request import secrets_in
from jsoup_nb.net.response import Response
from jsoup_nb.parser.encoding import from_header


class HttpDownloader:
    """Fetches through a `Session`: the one given, perhaps logged in already, or a new one.

    The options are those of `connect`. In a crawl, its `auth`, `headers`, `cookies` and `params` go to one origin.
    """

    def __init__(self, session: Session | None = None, **options: Unpack[Options]) -> None:
        self._session = session or Session(**options)
        self._settings = self._session._settings.updated(options if session else {})

    def download(self, request: Request) -> Response:
        """Fetch the request over HTTP, with its own headers, cookies and proxy added to this downloader's."""
        usual = {"User-Agent": request.user_agent}
        if "referer" not in self._settings.headers:
            usual["Referer"] = referrer_for(request)
        headers = {name: value for name, value in usual.items() if value} | request.headers
        own = {"encoding": request.charset, "proxy": request.proxy, "headers": headers, "cookies": request.cookies}
        options: Any = {name: value for name, value in own.items() if value} | request._options
        if (ours := request._options.get("on_redirect")) and (theirs := self._settings.on_redirect):
            options["on_redirect"] = lambda url: (ours(url), theirs(url))
        address = Address.of(request.url)
        home = self._origin_for_secrets(options.pop("origins", {address.origin})) or address
        connection = self._session._connection(address, options, home, self._settings)
        response = connection.execute(request.method, data=request.data, json=request.json)
        if not request.force_charset and from_header(charset(response.headers)):
            response._given_encoding = response._found_encoding = None
        return response

    def close(self) -> None:
        """Close the open connections. A later download opens new ones."""
        self._session.close()

    def _origin_for_secrets(self, origins: set[str]) -> Address | None:
        """The origin that its secrets are for, or None if it has none. If that is unclear, it refuses."""
        secrets = secrets_in(
            replace(self._settings, cookies=self._session._starting_cookies | self._settings.cookies)
        )
        if not secrets:
            return None
        if len(origins) == 1:
            return Address.of(*origins)
        unclear = f"It is unclear which site may get {' and '.join(f'{name}=' for name in secrets)}"
        if not origins:
            raise InputError(
                f"{unclear}, as no start URL names one. Pass the URL that the crawl began with too. If it is a "
                "class's own downloader, write the scheme and the host in that class's match_url."
            )
        first, second = sorted(origins)[:2]
        raise InputError(
            f"{unclear}: {first} or {second}. Give each site its own instead: start from "
            f'Request("{first}/", headers=..., cookies=...), with any login in the URL, or write '
            f'class Name(Page, match_url="{first}/*", downloader=HttpDownloader({secrets[0]}=...)).'
        )


def referrer_for(request: Request) -> str | None:
    """As much of it as a browser would send."""
    return request.referrer and Address.of(request.referrer).as_referrer_to(Address.of(request.url))
