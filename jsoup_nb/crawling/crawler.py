"""`Crawler`."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import Unpack

from jsoup_nb.crawling import gecco_files
from jsoup_nb.crawling.background import BackgroundCrawl
from jsoup_nb.crawling.downloading.http import HttpDownloader
from jsoup_nb.crawling.downloading.politeness import Politeness
from jsoup_nb.crawling.downloading.protocol import Downloader, checked_downloader
from jsoup_nb.crawling.gecco_files import Lines, Starts
from jsoup_nb.crawling.pages.page import Page
from jsoup_nb.crawling.pages.patterns import host_template
from jsoup_nb.crawling.pipelines import Pipeline, checked_pipelines
from jsoup_nb.crawling.request import host_of, is_http
from jsoup_nb.crawling.results import CrawlResult
from jsoup_nb.crawling.runner import Runner
from jsoup_nb.crawling.scheduling.memory import MemoryScheduler
from jsoup_nb.crawling.scheduling.protocol import Scheduler
from jsoup_nb.crawling.settings import CrawlSettings, checked_pages
from jsoup_nb.exceptions import InputError, InputTypeError, require_str
from jsoup_nb.net.connection import Options

_MOST_WORKERS = 256


class Crawler:
    """Fetches pages, makes an item of each by the page class that its URL matches, and follows their links.

    It obeys robots.txt, waits `delay` seconds between requests to a host, and stays on the hosts that the
    start URLs, the patterns and `hosts` name. A run ends after `max_pages`. Items that go to a pipeline are
    not kept, unless `keep_items` is set. Other options are those of `connect`, for the default downloader.

    Of robots.txt, the first 500 KiB count, with the rules for "jsoup_nb" or for the first name in your user agent
    that is not a browser's. A port is part of a host. `workers` may be up to 256.
    """

    def __init__(
        self,
        pages: type[Page] | Iterable[type[Page]],
        *,
        workers: int = 1,
        delay: float = 1.0,
        max_pages: int | None = 10_000,
        max_depth: int | None = 100,
        robots: bool = True,
        hosts: Iterable[str] = (),
        pipelines: Pipeline | Iterable[Pipeline] = (),
        keep_items: bool | None = None,
        user_agents: Lines = (),
        proxies: Lines = (),
        downloader: Downloader | None = None,
        scheduler: Scheduler | None = None,
        progress: bool | None = None,
        **options: Unpack[Options],
    ) -> None:
        _require_number("workers", workers, 1, _MOST_WORKERS)
        _require_number("max_pages", 1 if max_pages is None else max_pages, 1)
        _require_number("max_depth", 0 if max_depth is None else max_depth, 0)
        if isinstance(delay, bool) or not isinstance(delay, int | float) or not 0 <= delay < math.inf:
            raise InputError(f"delay is a number of seconds, 0 or more, not {delay!r}.")
        if downloader is not None and options:
            raise InputTypeError(f"With a downloader of your choice, give {min(options)}= to that downloader.")
        if scheduler is not None and (isinstance(scheduler, type) or not isinstance(scheduler, Scheduler)):
            raise InputTypeError(
                f'scheduler is one such as RedisScheduler("redis://..."), not {type(scheduler).__name__}.'
            )
        classes = checked_pages(pages)
        patterns = [pattern.host for page in classes for pattern in page.__rules__.patterns if pattern.host]
        own_downloader = HttpDownloader(**options)
        self._settings = CrawlSettings(
            pages=classes,
            pipelines=checked_pipelines(pipelines),
            keep_items=keep_items,
            scheduler=MemoryScheduler() if scheduler is None else scheduler,
            downloader=own_downloader if downloader is None else checked_downloader(downloader),
            politeness=Politeness(delay, robots),
            max_depth=max_depth,
            host_patterns=[*patterns, *map(host_template, _checked_hosts(hosts))],
            user_agents=gecco_files.user_agents(user_agents),
            proxies=gecco_files.proxies(proxies),
        )
        self._runner = Runner(self._settings, workers, max_pages, progress, own_downloader.close)

    def run(self, starts: Starts = ()) -> CrawlResult:
        """Crawl from the start URLs: strings, `Request`s, or the `Path` of a starts.json.

        An interrupt ends the run and returns the results so far. The next run goes on from there, and fetches
        nothing a second time, except a URL that failed and is among its `starts`.

        Two requests are the same if their URL, method and body are; what follows `#` is ignored, unless it begins
        with `/` or `!`. A starts.json is a list of objects with `url`, and perhaps `charset`, `forceUseCharset`,
        `cookies`, `headers` and `posts`, as in Gecco.
        """
        return self._runner.run(starts)

    def start(self, starts: Starts = ()) -> BackgroundCrawl:
        """Crawl from `starts` as `run` does, but in the background: it returns a handle at once.

        In a notebook, running the cell again first stops the crawl that it began before.
        """
        self._runner.start(starts)
        return BackgroundCrawl(self._runner)

    def stop(self) -> None:
        """End the run as an interrupt would. Call it from a pipeline, a hook or another thread."""
        self._runner.stop()

    @property
    def result(self) -> CrawlResult:
        """The results so far, even while it runs or after `run` raised."""
        return self._runner.result

    def __repr__(self) -> str:
        return f"<Crawler of {', '.join(page.__name__ for page in self._settings.pages)}>"


def _checked_hosts(hosts: Iterable[str]) -> list[str]:
    several = hosts if isinstance(hosts, Iterable) and not isinstance(hosts, str) else [hosts]
    names = (require_str(each, "Each of hosts") for each in several)
    return [host_of(name) if is_http(name) else name for name in names]


def _require_number(name: str, value: object, least: int, most: float = math.inf) -> None:
    if isinstance(value, bool) or not isinstance(value, int) or not least <= value <= most:
        wanted = f"{least} or more, or None for no limit" if most == math.inf else f"from {least} to {most}"
        raise InputError(f"{name} is a whole number, {wanted}, not {value!r}.")
