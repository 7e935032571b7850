"""The live view of a crawl in the background."""

from threading import Thread
from typing import Any

import traitlets

from jsoup_nb.crawling.background import BackgroundCrawl
from jsoup_nb.display import as_text
from jsoup_nb.strings import excerpt
from jsoup_nb.views import markup as m
from jsoup_nb.views.assets import script, styles
from jsoup_nb.views.reprs.crawls import result_card
from jsoup_nb.views.reprs.meters import meter_bar
from jsoup_nb.views.widgets.base import Widget
from jsoup_nb.views.widgets.cards import as_parts

_SECONDS_BETWEEN_UPDATES = 0.5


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
    _is_running = traitlets.Bool(True).tag(sync=True)

    def __init__(self, crawl: BackgroundCrawl) -> None:
        self._crawl = crawl
        super().__init__(_card=as_parts(self._html()))
        Thread(target=self._follow, name="jsoup_nb crawl monitor", daemon=True).start()

    def _follow(self) -> None:
        while not self._crawl._over.wait(_SECONDS_BETWEEN_UPDATES):
            self._card = as_parts(self._html())
        self._card, self._is_running = as_parts(self._html()), False

    def _html(self) -> str:
        crawl = self._crawl
        if crawl.is_running:
            return result_card(crawl.result, meter_bar(crawl._meter()))
        if error := crawl._error:
            cause = m.span("error", excerpt(f"{type(error).__name__}: {error}", 600))
            return result_card(crawl.result, m.block("text", cause))
        return result_card(crawl.result)

    def _reply(self, question: dict[str, Any]) -> dict[str, Any]:
        if question.get("ask") == "stop":
            self._crawl.stop()
        return {}

    def _still(self) -> dict[str, str]:
        return {"text/html": self._html(), "text/plain": as_text(self._crawl.result)}
