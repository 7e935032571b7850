"""The downloader for pages that need JavaScript."""

from __future__ import annotations

import time
from base64 import b64encode
from contextlib import closing, suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import unquote, urlsplit

from jsoup_nb.crawling.downloading.http import HttpDownloader, referrer_for
from jsoup_nb.crawling.downloading.protocol import status_error
from jsoup_nb.crawling.request import Request, host_of, origin_of
from jsoup_nb.exceptions import InputError, optional_library
from jsoup_nb.net.address import Address
from jsoup_nb.net.bodies import body_of
from jsoup_nb.net.browser import with_browser
from jsoup_nb.net.connection import USER_AGENT
from jsoup_nb.net.errors import BodyTooLargeError, FetchError, FetchTimeoutError
from jsoup_nb.net.headers import Headers, media_type
from jsoup_nb.net.redaction import redacted_url
from jsoup_nb.net.response import Response

if TYPE_CHECKING:
    from playwright.sync_api import Browser, BrowserContext, Page
    from playwright.sync_api import Response as Answer

_MILLISECONDS_TO_SETTLE = 3000
_OF_THE_BYTES = ("content-encoding", "content-length", "transfer-encoding")


class BrowserDownloader:
    """Loads each page in Chromium, runs its scripts, and gives the markup of the tree that results.

    It waits for the CSS selector `wait_for` or, with none, up to three seconds for the network to go quiet.
    There is one Chromium, so workers take turns. Cookies carry over from page to page.
    """

    def __init__(
        self,
        *,
        wait_for: str | None = None,
        timeout: float = 30,
        max_body_size: int = 10_000_000,
        user_agent: str | None = None,
        proxy: str | None = None,
        verify: bool = True,
    ) -> None:
        self._api = optional_library("playwright.sync_api", "BrowserDownloader", "browser")
        # It checks the options, and fetches robots.txt.
        self._plain = HttpDownloader(
            timeout=timeout, max_body_size=max_body_size, user_agent=user_agent, proxy=proxy, verify=verify
        )
        if not (timeout and max_body_size and isinstance(verify, bool)):
            raise InputError("BrowserDownloader needs a timeout and a max_body_size, and verify is True or False.")
        self._wait_for, self._timeout, self._max_body_size = wait_for, timeout, max_body_size
        self._user_agent, self._proxy, self._verify = user_agent or USER_AGENT, proxy, verify
        self._cookies: list[Any] = []

    def download(self, request: Request) -> Response:
        """Load the page in Chromium, and give its markup once scripts have run. A status of 400 or more raises."""
        response = with_browser(lambda browser: self._load(browser, request))
        if response.status >= 400:
            raise status_error(response)
        return response

    def _load(self, browser: Browser, request: Request) -> Response:
        url = redacted_url(request.url)
        with closing(self._context(browser, request)) as context:
            page = context.new_page()
            tab = _Tab(page, request, time.monotonic() + self._timeout)
            # Playwright's own calls leave out the port and scheme that a cookie is bound to.
            tab.devtools.send("Network.setCookies", {"cookies": [*self._cookies, *_own_cookies(request)]})
            try:
                response = self._render(page, tab, request)
            except self._api.Error as error:
                if tab.refusal:
                    raise tab.refusal from None
                if isinstance(error, self._api.TimeoutError):
                    awaited = f"show {self._wait_for!r}" if tab.has_loaded and self._wait_for else "load"
                    raise FetchTimeoutError(
                        f"{url} did not {awaited} in {self._timeout:g} s.", request.url
                    ) from None
                cause = error.message.splitlines()[0].split(": ", 1)[-1].partition(" at http")[0]
                raise FetchError(f"Chromium could not load {url}: {cause}.", request.url) from None
            own = {(name, urlsplit(request.url).hostname) for name in request.cookies}
            cookies = tab.devtools.send("Network.getAllCookies")["cookies"]
            self._cookies = [each for each in cookies if (each["name"], each["domain"]) not in own]
        return response

    def _context(self, browser: Browser, request: Request) -> BrowserContext:
        proxy: Any = request.proxy or self._proxy
        if proxy:
            url = proxy if "://" in proxy else f"http://{proxy}"
            login = {"username": urlsplit(url).username, "password": urlsplit(url).password}
            proxy = {"server": origin_of(url)} | {name: unquote(value) for name, value in login.items() if value}
        return browser.new_context(
            user_agent=request.user_agent or self._user_agent,
            proxy=proxy,
            ignore_https_errors=not self._verify,
            accept_downloads=False,
            service_workers="block",
        )

    def _render(self, page: Page, tab: _Tab, request: Request) -> Response:
        page.goto(request.url, referer=referrer_for(request), timeout=tab.milliseconds_left())
        tab.has_loaded = True
        if self._wait_for and tab.answer and tab.answer.status < 400:
            page.wait_for_selector(self._wait_for, state="attached", timeout=tab.milliseconds_left())
        else:
            with suppress(self._api.TimeoutError):  # a page that polls never goes quiet
                page.wait_for_load_state(
                    "networkidle", timeout=min(tab.milliseconds_left() / 2, _MILLISECONDS_TO_SETTLE)
                )
        # Unlike `page.content`, this gives up on a script that never ends.
        shown = page.wait_for_function(_script(), arg=self._max_body_size, timeout=tab.milliseconds_left())
        markup = shown.json_value()
        if tab.refusal:
            raise tab.refusal
        if tab.answer is None or page.url.startswith("chrome-error:"):
            raise FetchError(
                f"{redacted_url(request.url)} sent Chromium on to a page that did not load.", request.url
            )
        if not isinstance(markup, str):
            message = (
                f"{redacted_url(page.url)} is larger than max_body_size={self._max_body_size:_} once rendered."
            )
            raise BodyTooLargeError(message, page.url)
        headers = {name: value for name, value in tab.answer.headers.items() if name not in _OF_THE_BYTES}
        is_html = "html" in (media_type(Headers(headers)) or "html")  # Chromium wraps JSON and text in a page
        content = markup if is_html else tab.answer.body()
        return Response(page.url, content, status=tab.answer.status, headers=headers)


class _Tab:
    """Sees each request before it leaves, redirects included, which Playwright's own routing does not."""

    def __init__(self, page: Page, request: Request, deadline: float) -> None:
        self.refusal: BaseException | None = None
        self.answer: Answer | None = None
        self.has_loaded = False
        self._page, self._request, self._deadline = page, request, deadline
        self._has_begun = False
        self._body = body_of(request.data, request.json, None, None, request.charset)
        self.devtools = page.context.new_cdp_session(page)
        self._frame = self.devtools.send("Page.getFrameTree")["frameTree"]["frame"]["id"]
        self.devtools.on("Fetch.requestPaused", self._on_request)
        patterns = [{"resourceType": "Document"}, {"urlPattern": f"*://{host_of(request.url)}/*"}]
        self.devtools.send("Fetch.enable", {"patterns": patterns if request.headers else patterns[:1]})
        page.on("response", self._on_response)

    def milliseconds_left(self) -> float:
        return max((self._deadline - time.monotonic()) * 1000, 1)

    def _on_response(self, answer: Answer) -> None:
        if answer.request.is_navigation_request() and answer.frame is self._page.main_frame:
            self.answer = answer

    def _on_request(self, event: dict[str, Any]) -> None:
        with suppress(Exception):  # the page may be gone by now
            try:
                changes = self._changes(event)
            except BaseException as refusal:
                self.refusal = refusal
                self.devtools.send("Fetch.failRequest", {"requestId": event["requestId"], "errorReason": "Aborted"})
                self._page.close()  # which ends whatever is being waited for
            else:
                self.devtools.send("Fetch.continueRequest", {"requestId": event["requestId"], **changes})

    def _changes(self, event: dict[str, Any]) -> dict[str, Any]:
        request, url = self._request, event["request"]["url"]
        changes: dict[str, Any] = {}
        added = dict(request.headers) if origin_of(url) == origin_of(request.url) else {}
        if event["resourceType"] == "Document" and event["frameId"] == self._frame:
            if not self._has_begun:
                self._has_begun, changes["method"] = True, request.method
                if self._body:
                    changes["postData"] = b64encode(self._body.content).decode()
                    added = {"Content-Type": self._body.content_type, **added}
            elif on_redirect := request._options.get("on_redirect"):
                on_redirect(url)
        if added:
            merged = {name.lower(): value for name, value in (event["request"]["headers"] | added).items()}
            changes["headers"] = [{"name": name, "value": value} for name, value in merged.items()]
        return changes


def _own_cookies(request: Request) -> list[dict[str, Any]]:
    """Each is bound to the request's origin, and to its https twin if it has one."""
    home = Address.of(request.url)
    twin = Address.of(f"https://{host_of(request.url)}")
    ports = {
        each.origin: each.port or (443 if each.scheme == "https" else 80)
        for each in (home, twin)
        if home.trusts(each)
    }
    return [
        {"name": name, "value": value, "url": f"{origin}/", "sourcePort": port}
        for origin, port in ports.items()
        for name, value in request.cookies.items()
    ]


@cache
def _script() -> str:
    return "function" + Path(__file__).with_name("rendered.js").read_text("utf-8").partition("export function")[2]
