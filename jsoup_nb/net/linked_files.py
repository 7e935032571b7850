"""Fetches the style sheets, fonts and pictures that a page names. The page chose them, so they are not trusted."""

from __future__ import annotations

from dataclasses import replace

from jsoup_nb.net.address import Address
from jsoup_nb.net.cookies import Cookies
from jsoup_nb.net.fetch import Fetch
from jsoup_nb.net.options import Settings
from jsoup_nb.net.pools import Pools
from jsoup_nb.net.reach import Reach, reach_of
from jsoup_nb.net.request import HttpRequest
from jsoup_nb.net.response import FetchedBy, Response
from jsoup_nb.urls import hostname_of

_SECONDS = 10


class LinkedFileFetcher:
    """`fetched_by` is how the page came. Without it, a file is asked for as `connect` would with no options."""

    def __init__(self, fetched_by: FetchedBy | None, page_url: str) -> None:
        self._page = fetched_by
        # The page's name is not looked up again: by now it could lead somewhere else.
        self.reach = reach_of(fetched_by.peer if fetched_by else hostname_of(page_url))
        self._pools = Pools(self.reach if self.reach < Reach.LINK_LOCAL else None)

    def fetch(self, url: str, most_bytes: int) -> Response:
        address, page = Address.of(url), self._page
        settings, cookies = page.settings if page else Settings(), Cookies()
        if page is None:
            request = HttpRequest.first("GET", replace(address, login=None), None, settings, {})
        else:  # as after a redirect, which keeps secrets on their origin
            request = replace(page.request.redirected(303, address.url.encode()), method="GET", withheld=None)
            referrer = page.request.address.as_referrer_to(address)
            request = replace(request, headers=request.headers | {"referer": ("Referer", referrer)})
            if page.request.address.trusts(address):
                cookies = page.cookies
            else:
                request = replace(request, cookies={}, starting_cookies={})
        settings = replace(
            settings,
            timeout=_SECONDS,
            max_body_size=most_bytes,
            retry=None,
            on_redirect=None,
            encoding=None,
            follow_redirects=True,
            ignore_content_type=True,
            ignore_http_errors=False,
        )
        request = replace(request, headers=request.headers | {"accept": ("Accept", "*/*")})
        return Fetch(request, settings, self._pools, cookies).run()

    def close(self) -> None:
        self._pools.close()
