"""A crawl's settings, checked, and the rules for which URLs it takes up."""

from __future__ import annotations

import inspect
from collections.abc import Iterable
from dataclasses import dataclass, field
from threading import Lock
from typing import Any

from jsoup_nb.crawling.downloading.http import HttpDownloader
from jsoup_nb.crawling.downloading.politeness import Politeness
from jsoup_nb.crawling.downloading.protocol import Downloader
from jsoup_nb.crawling.errors import Skipped
from jsoup_nb.crawling.failed_requests import FailedRequests
from jsoup_nb.crawling.pages import extraction
from jsoup_nb.crawling.pages.page import Match, Page, best_match
from jsoup_nb.crawling.pages.patterns import Placeholders, UrlPattern
from jsoup_nb.crawling.pipelines import Pipeline, require_plain
from jsoup_nb.crawling.request import Request, host_of
from jsoup_nb.crawling.scheduling.protocol import Scheduler
from jsoup_nb.exceptions import InputError, InputTypeError


@dataclass
class CrawlSettings:
    pages: tuple[type[Page], ...]
    pipelines: tuple[Pipeline, ...]
    keep_items: bool | None
    scheduler: Scheduler
    downloader: Downloader
    politeness: Politeness
    max_depth: int | None
    host_patterns: list[Placeholders]
    user_agents: list[str]
    proxies: list[str]
    start_hosts: set[str] = field(default_factory=set)
    origins: dict[int, set[str]] = field(default_factory=dict)  # by a downloader's id, those that it was given for
    one_item_at_a_time: Lock = field(default_factory=Lock)  # a pipeline may outlast an interrupted run

    def __post_init__(self) -> None:
        self.failed_requests = FailedRequests(self.scheduler)

    def match(self, url: str, charset: str | None) -> Match | None:
        return best_match(self.pages, url, charset)

    def begin_at(self, start_origins: set[str]) -> None:
        """The crawl's downloader was given for the start URLs, and a class's own for what its patterns name."""
        origins = {id(self.downloader): set(start_origins)}
        in_use = []
        for rules in (page.__rules__ for page in self.pages):
            in_use.append(rules.downloader or self.downloader)
            for pattern in rules.patterns if rules.downloader else ():
                origins.setdefault(id(rules.downloader), set()).update(_origins_named(pattern, start_origins))
        for downloader in in_use:
            if isinstance(downloader, HttpDownloader):  # refuse at once what it would refuse at each page
                downloader._origin_for_secrets(origins[id(downloader)])
        self.origins = origins

    def check_host(self, url: str, coming_from: str) -> None:
        """A page's own host counts as named, since a worker may have joined with no start URLs."""
        host = host_of(url)
        is_named = host in self.start_hosts or any(each.match(host) is not None for each in self.host_patterns)
        if not is_named and host != host_of(coming_from):
            raise Skipped(url, "host")

    def check_derived(self, request: Request, parent: Request) -> None:
        self.check_host(request.url, parent.url)
        if not self.match(request.url, request.charset):
            raise Skipped(request.url, "unmatched")
        is_too_deep = self.max_depth is not None and request.depth > self.max_depth
        if is_too_deep and self.scheduler.owner_of(request._key()) is None:
            raise Skipped(request.url, "depth")


def _origins_named(pattern: UrlPattern, start_origins: set[str]) -> set[str]:
    if pattern.origin:
        return {pattern.origin}
    return {each for each in start_origins if not pattern.host or pattern.host.match(host_of(each)) is not None}


def checked_pages(pages: type[Page] | Iterable[type[Page]]) -> tuple[type[Page], ...]:
    is_several = isinstance(pages, Iterable) and not isinstance(pages, str | Page)
    several: tuple[Any, ...] = tuple(pages) if is_several else (pages,)  # type: ignore[arg-type]
    if not several:
        raise InputError("A crawl needs at least one page class.")
    for page in several:
        if not (isinstance(page, type) and issubclass(page, Page)):
            raise InputTypeError(f"A crawl takes subclasses of Page, not {page!r}.")
        if not page.__rules__.patterns:
            raise InputError(
                f'{page.__name__} matches no URL. Write class {page.__name__}(Page, match_url="..."), '
                'with "*" for every URL.'
            )
        for hook in ("before_download", "after_download"):
            if not isinstance(inspect.getattr_static(page, hook), classmethod | staticmethod):
                raise InputTypeError(f"{page.__name__}.{hook} needs @classmethod: it runs before there is an item.")
            require_plain(getattr(page, hook), f"{page.__name__}.{hook}")
        extraction.check(page)
    return several
