"""The default downloader."""

from typing import Any, Unpack

from jsoup_nb.crawling.request import Request
from jsoup_nb.net.address import Address
from jsoup_nb.net.connection import Options, Session
from jsoup_nb.net.headers import charset
from jsoup_nb.net.response import Response
from jsoup_nb.parser.encoding import from_header


class HttpDownloader:
    """Fetches through a `Session`: the one given, perhaps logged in already, or a new one.

    The options are those of `connect`.
    """

    def __init__(self, session: Session | None = None, **options: Unpack[Options]) -> None:
        self._session = session or Session(**options)
        self._options: dict[str, Any] = dict(options) if session else {}
        self._settings = self._session._settings.updated(options)

    def download(self, request: Request) -> Response:
        """Fetch the request over HTTP, with its own headers, cookies and proxy added to this downloader's."""
        own: dict[str, Any] = {"encoding": request.charset, "proxy": request.proxy}
        options = self._options | {name: value for name, value in own.items() if value} | request._options
        usual = {"User-Agent": request.user_agent}
        if "referer" not in self._settings.headers:
            usual["Referer"] = referrer_for(request)
        headers = {name: value for name, value in usual.items() if value}
        options["headers"] = {**(options.get("headers") or {}), **headers, **request.headers}
        options["cookies"] = {**(options.get("cookies") or {}), **request.cookies}
        if request.user_agent:
            options.pop("user_agent", None)
        if (ours := request._options.get("on_redirect")) and (theirs := self._settings.on_redirect):
            options["on_redirect"] = lambda url: (ours(url), theirs(url))
        connection = self._session.connect(request.url, **options)
        response = connection.execute(request.method, data=request.data, json=request.json)
        if not request.force_charset and from_header(charset(response.headers)):
            response._given_encoding = response._found_encoding = None
        return response

    def close(self) -> None:
        """Close the open connections. A later download opens new ones."""
        self._session.close()


def referrer_for(request: Request) -> str | None:
    """As much of it as a browser would tell."""
    return request.referrer and Address.of(request.referrer).as_referrer_to(Address.of(request.url))
