"""`BackgroundCrawl`, the handle that `Crawler.start` returns."""

from __future__ import annotations

import logging
import math
from collections.abc import Callable
from functools import singledispatch
from threading import TIMEOUT_MAX, Event, Thread

from jsoup_nb.crawling.results import CrawlResult
from jsoup_nb.display import load_views
from jsoup_nb.exceptions import InputError
from jsoup_nb.progress import Meter

_log = logging.getLogger("jsoup_nb.crawl")


@singledispatch
def show_live(crawl: object) -> None:
    """Show a crawl in IPython. `views`, which is on a higher floor, registers the widget."""
    print(crawl)


class BackgroundCrawl:
    """One run of a crawler, which goes on while you do other things. `Crawler.start` makes it.

    In a notebook it shows its progress, the results so far and a Stop button.
    """

    def __init__(
        self,
        run: Callable[[], CrawlResult],
        stop: Callable[[], None],
        so_far: Callable[[], CrawlResult],
        meter: Callable[[], Meter],
    ) -> None:
        self._stop, self._so_far, self._meter = stop, so_far, meter
        self._over = Event()
        self._last: CrawlResult | None = None
        self._error: BaseException | None = None
        Thread(target=self._run, args=[run], name="jsoup_nb crawl", daemon=True).start()

    @property
    def is_running(self) -> bool:
        """False once the run has ended, for whatever reason."""
        return not self._over.is_set()

    @property
    def result(self) -> CrawlResult:
        """The results so far or, once the run is over, as it left them."""
        return self._last or self._so_far()

    def stop(self) -> None:
        """Ask the run to end, as an interrupt would. It returns at once; `wait()` waits for the end."""
        self._stop()

    def wait(self, timeout: float | None = None) -> CrawlResult:
        """The results, once the run is over. If an error ended it, that error is raised.

        After `timeout` seconds it returns the results so far, whose `ending` is "running". An interrupt ends
        the wait, not the crawl.
        """
        seconds = math.inf if timeout is None else timeout
        if isinstance(seconds, bool) or not isinstance(seconds, int | float) or not seconds >= 0:
            raise InputError(f"timeout is a number of seconds, 0 or more, or None for no limit, not {timeout!r}.")
        if self._over.wait(min(seconds, TIMEOUT_MAX)) and self._error:
            raise self._error
        return self.result

    def __repr__(self) -> str:
        return repr(self.result).replace("CrawlResult", "BackgroundCrawl", 1)

    def _ipython_display_(self) -> None:
        load_views(self)
        show_live(self)

    def _run(self, run: Callable[[], CrawlResult]) -> None:
        try:
            self._last = run()
        except BaseException as error:
            self._last, self._error = self._so_far(), error
            _log.error("The crawl in the background has failed: %s", error)  # nobody may ever call wait()
        finally:
            self._over.set()
