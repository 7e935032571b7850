"""The live view of a crawl in the background."""

from contextlib import suppress
from threading import RLock, Thread
from typing import Any
from weakref import WeakValueDictionary

import traitlets
from IPython.core.getipython import get_ipython

from jsoup_nb.crawling.background import BackgroundCrawl, show_live
from jsoup_nb.crawling.runner import Run
from jsoup_nb.display import as_text
from jsoup_nb.exceptions import JsoupError
from jsoup_nb.strings import excerpt
from jsoup_nb.views import markup as m
from jsoup_nb.views.assets import script, styles
from jsoup_nb.views.reprs.crawls import result_card
from jsoup_nb.views.reprs.meters import meter_bar
from jsoup_nb.views.widgets.base import Widget
from jsoup_nb.views.widgets.cards import as_parts

_SECONDS_BETWEEN_UPDATES = 0.5
_monitors: WeakValueDictionary[str, "CrawlMonitor"] = WeakValueDictionary()  # by their ids


class CrawlMonitor(Widget):
    """A thread of its own updates it, so it keeps moving while the kernel runs another cell."""

    _ADVICE = "This is the crawl as it stood when it was last stored."
    _esm = script("crawl/crawl.js")
    _css = styles(
        "kit/palette.css",
        "kit/widget.css",
        *(f"reprs/{name}.css" for name in ("cards", "crawls", "meters")),
        "crawl/crawl.css",
    )

    _card = traitlets.Any().tag(sync=True)
    _action = traitlets.Any().tag(sync=True)  # what its button does, if anything, and to which run

    def __init__(self, crawl: BackgroundCrawl) -> None:
        self._crawl, self._runner = crawl, crawl._runner
        self._lock = RLock()
        super().__init__(_card=as_parts(self._html()), _action=self._next_action())
        _listen_on_control_channel(self)
        self._runner.watchers.append(self._follow)
        if self._runner.latest:
            self._follow(self._runner.latest)

    def _follow(self, run: Run) -> None:
        def follow() -> None:
            while not run.over.is_set():
                self._redraw()
                run.over.wait(_SECONDS_BETWEEN_UPDATES)
            self._redraw()

        Thread(target=follow, name="jsoup_nb crawl monitor", daemon=True).start()

    def _redraw(self) -> None:
        with self._lock:
            action = self._next_action()  # first, so that the card is never behind it
            self._card, self._action = as_parts(self._html()), action

    def _next_action(self) -> dict[str, Any]:
        runner = self._runner
        name = "stop" if runner.is_running else "resume" if runner.result.waiting or runner.error else None
        return {"name": name, "run": runner.latest and runner.latest.number}

    def _html(self) -> str:
        runner, notes = self._runner, []
        if runner.is_running:
            notes.append(meter_bar(runner.meter()))
        elif error := runner.error:
            notes.append(m.block("text", m.span("error", excerpt(f"{type(error).__name__}: {error}", 600))))
        return result_card(runner.result, *notes, resumer="Resume")

    def _reply(self, question: dict[str, Any]) -> dict[str, Any]:
        self._click(question["action"])
        return {}

    def _click(self, action: dict[str, Any]) -> None:
        """It counts only for the run that it saw: it may come twice, and long after that run."""
        with self._lock:
            if action != self._next_action():
                return
            if action["name"] == "stop":
                self._crawl.stop()
                return
            with suppress(JsoupError):  # the card shows it
                self._crawl.resume()
            self._redraw()

    def _still(self) -> dict[str, str]:
        return {"text/html": self._html(), "text/plain": as_text(self._crawl.result)}


@show_live.register
def _show_live(crawl: BackgroundCrawl) -> None:
    CrawlMonitor(crawl)._ipython_display_()


def _listen_on_control_channel(monitor: CrawlMonitor) -> None:
    """A widget's messages wait for the running cell, such as `crawl.wait()`. The control channel's do not."""

    def handle(stream: object, ident: object, message: dict[str, Any]) -> None:
        if clicked := _monitors.get(message["content"]["widget"]):
            clicked._click(message["content"]["action"])

    _monitors[monitor._id] = monitor
    kernel = getattr(get_ipython(), "kernel", None)
    getattr(kernel, "control_handlers", {})["jsoup_nb_crawl_click"] = handle
