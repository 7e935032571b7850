"""`BackgroundCrawl`, the handle that `Crawler.start` returns."""

from __future__ import annotations

import math
from functools import singledispatch
from threading import TIMEOUT_MAX
from typing import Self

from jsoup_nb.crawling.results import CrawlResult
from jsoup_nb.crawling.runner import Runner, running
from jsoup_nb.display import as_text, load_views
from jsoup_nb.exceptions import InputError
from jsoup_nb.progress import in_kernel


@singledispatch
def show_live(crawl: object) -> None:
    """Show a crawl in IPython. `views`, which is on a higher floor, registers the widget."""
    print(crawl)


class BackgroundCrawl:
    """A crawl that goes on while you do other things. `Crawler.start` makes it.

    It follows its crawler through all later runs. In a notebook it shows the progress, the results so far, and a
    button to stop or resume.
    """

    def __init__(self, runner: Runner) -> None:
        self._runner = runner

    @classmethod
    def running(cls) -> list[Self]:
        """A handle on each crawl that is running in this process, for when you have lost yours."""
        return [cls(runner) for runner in running[:]]

    @property
    def is_running(self) -> bool:
        """Whether a run is going on."""
        return self._runner.is_running

    @property
    def result(self) -> CrawlResult:
        """The results so far."""
        return self._runner.result

    def stop(self) -> None:
        """Ask the run to end, as an interrupt would. It returns at once; `wait()` waits for the end."""
        self._runner.stop()

    def resume(self) -> Self:
        """Go on in the background from where it stopped, unless it is running. It returns this handle."""
        if not self._runner.is_going_on:
            self._runner.start()
        return self

    def wait(self, timeout: float | None = None) -> CrawlResult:
        """The results, once the run is over. If an error ended it, that error is raised.

        After `timeout` seconds it returns the results so far, whose `ending` is "running". An interrupt ends
        the wait, not the crawl.
        """
        seconds = math.inf if timeout is None else timeout
        if isinstance(seconds, bool) or not isinstance(seconds, int | float) or not seconds >= 0:
            raise InputError(f"timeout is a number of seconds, 0 or more, or None for no limit, not {timeout!r}.")
        return self._runner.wait(min(seconds, TIMEOUT_MAX))

    def __repr__(self) -> str:
        return repr(self.result).replace("CrawlResult", "BackgroundCrawl", 1)

    def _ipython_display_(self) -> None:
        if in_kernel():
            load_views(self)
            show_live(self)
        else:
            print(as_text(self.result))
