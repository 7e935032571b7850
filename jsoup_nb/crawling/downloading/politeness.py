"""Limits the load on a site: a delay between requests to each host, and robots.txt (RFC 9309)."""

import time
from dataclasses import dataclass, field
from threading import TIMEOUT_MAX, Event, Lock
from urllib.parse import urlsplit

from jsoup_nb.crawling.downloading.browser import BrowserDownloader
from jsoup_nb.crawling.downloading.http import HttpDownloader
from jsoup_nb.crawling.downloading.pauses import Paused, Pauses
from jsoup_nb.crawling.downloading.protocol import Downloader
from jsoup_nb.crawling.downloading.robots import RobotsRules
from jsoup_nb.crawling.errors import Skipped
from jsoup_nb.crawling.request import Request, origin_of
from jsoup_nb.net.connection import USER_AGENT
from jsoup_nb.net.errors import FetchError, HttpStatusError
from jsoup_nb.net.headers import retry_after
from jsoup_nb.net.options import FirstBytes
from jsoup_nb.parser.encoding import decode_plain_text

_ROBOTS_LENGTH = 512_000  # what the RFC asks every crawler to read
_SECONDS_TO_TRUST_RULES = 24 * 3600
_SECONDS_TO_TRUST_A_FAILURE = 30


class Stopped(BaseException):
    """The crawl was stopped while this request waited its turn."""


@dataclass
class _Host:
    lock: Lock = field(default_factory=Lock)
    last_asked: float = -float("inf")


@dataclass
class _Robots:
    lock: Lock = field(default_factory=Lock)
    rules: RobotsRules | None = None
    failure: str = ""
    expires: float = -float("inf")


class Politeness:
    def __init__(self, delay: float, obeys_robots: bool) -> None:
        self._delay, self._obeys_robots = delay, obeys_robots
        self._hosts: dict[str | None, _Host] = {}
        self._robots: dict[str, _Robots] = {}
        self.pauses = Pauses()

    def wait_to_fetch(self, url: str, request: Request, downloader: Downloader, stopping: Event) -> None:
        """Return when `url`, which `request` leads to, may be fetched; raise if it may not be."""
        delay = self._delay
        if self._obeys_robots:
            rules, agent = self._rules(url, request, downloader, stopping), _agent_of(request, downloader)
            if not rules.can_fetch(url, agent):
                raise Skipped(url, "robots")
            delay = max(delay, rules.crawl_delay(agent) or 0)
        self._wait(url, delay, stopping)

    def forget_failures(self) -> None:
        self._robots = {origin: robots for origin, robots in self._robots.items() if robots.rules}

    def _wait(self, url: str, delay: float, stopping: Event) -> None:
        host = self._hosts.setdefault(urlsplit(url).hostname, _Host())
        with host.lock:
            self.pauses.check(url)
            if stopping.wait(min(max(host.last_asked + delay - time.monotonic(), 0), TIMEOUT_MAX)):
                raise Stopped
            self.pauses.check(url)  # one may have begun meanwhile
            host.last_asked = time.monotonic()

    def _rules(self, url: str, request: Request, downloader: Downloader, stopping: Event) -> RobotsRules:
        address = f"{origin_of(url)}/robots.txt"
        robots = self._robots.setdefault(address, _Robots())
        with robots.lock:
            if time.monotonic() >= robots.expires:
                self._wait(url, self._delay, stopping)
                try:
                    robots.rules = RobotsRules(_download(address, request, downloader, self.pauses))
                    trusted_for = _SECONDS_TO_TRUST_RULES
                except Exception as error:  # rules that were read before still hold
                    robots.failure = str(error) if isinstance(error, FetchError) else repr(error)
                    trusted_for = _SECONDS_TO_TRUST_A_FAILURE
                robots.expires = time.monotonic() + trusted_for
            if robots.rules is None:
                raise FetchError(
                    f"The site's robots.txt cannot be read, so it is left alone. {robots.failure}", url
                )
            return robots.rules


def _download(address: str, cause: Request, downloader: Downloader, pauses: Pauses) -> str:
    request = Request(address, user_agent=_agent_of(cause, downloader), proxy=cause.proxy)
    request._options = {
        "ignore_content_type": True,
        "follow_redirects": True,
        "origins": cause._options["origins"],
        "max_body_size": FirstBytes(_ROBOTS_LENGTH + 1),
    }
    try:
        response = _without_browser(downloader).download(request)
    except HttpStatusError as error:
        response = error.response
    if retry_after(response.headers) is not None and pauses.note_response(response, address):
        raise Paused(address)
    if response.status >= 500 or response.status == 429:
        raise FetchError(f"{address} answered {response.status} {response.reason}.", address)
    data = response.content if response.status < 300 else b""  # with no robots.txt, all is allowed
    text = decode_plain_text(data[:_ROBOTS_LENGTH])
    # A rule that is cut short would mean something else, so it is dropped.
    return text if len(data) <= _ROBOTS_LENGTH else text[: max(text.rfind("\n"), text.rfind("\r"), 0)]


def _without_browser(downloader: Downloader) -> Downloader:
    return downloader._plain if isinstance(downloader, BrowserDownloader) else downloader


def _agent_of(request: Request, downloader: Downloader) -> str:
    """The rules that count are those for the name that the site is told."""
    written = next((value for name, value in request.headers.items() if name.lower() == "user-agent"), None)
    http = _without_browser(downloader)
    usual = http._settings.headers.get("user-agent") if isinstance(http, HttpDownloader) else None
    return written or request.user_agent or (usual and usual[1]) or USER_AGENT
