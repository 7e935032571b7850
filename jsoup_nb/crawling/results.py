"""The results of a crawl."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from pydantic import BaseModel

from jsoup_nb.crawling.pages.page import Page
from jsoup_nb.display import Displayable
from jsoup_nb.dom.tables.dataframes import values_to_dataframe
from jsoup_nb.exceptions import InputError, InputTypeError, optional_library
from jsoup_nb.net.redaction import redacted_repr, redacted_url
from jsoup_nb.pickles import stored
from jsoup_nb.strings import counted

if TYPE_CHECKING:
    import pandas

Item = TypeVar("Item", bound=Page)
Stage = Literal["hook", "download", "field", "pipeline"]
Ending = Literal["running", "finished", "max_pages", "paused", "stopped", "interrupted", "failed"]


def about_pauses(pauses: dict[str, float]) -> str:
    """A sentence on each of the first few hosts that are paused."""
    first = list(pauses.items())[:3]
    return " ".join(f"{host} has asked for a pause, with {seconds:,.0f} s to go." for host, seconds in first)


def _nested(value: object, model: type[BaseModel]) -> Iterator[BaseModel]:
    if isinstance(value, model):
        yield value
    elif isinstance(value, BaseModel | list | tuple):  # a model iterates as pairs of a name and a value
        for each in value:
            yield from _nested(each, model)


@stored
@dataclass(frozen=True)
class Failure:
    """A page that could not be fetched, read or delivered: its `url`, the `stage` that failed and a `message`.

    `error` is the exception, and `traceback` its report. If a pipeline failed, `item` is what it was given.

    `stage` is "hook", "download", "field" or "pipeline". The first 100 failures keep the server's error page.
    """

    url: str
    stage: Stage
    message: str
    error: Exception = field(repr=False)
    traceback: str = field(repr=False)
    item: Page | None = field(default=None, repr=False)

    def __str__(self) -> str:
        return f"{redacted_url(self.url)} ({self.stage}): {self.message}"

    def __repr__(self) -> str:
        return redacted_repr(self, "url")


@stored
@dataclass(frozen=True, slots=True)
class Visit:
    """One page that was fetched, or tried. `number` counts from 1 in fetch order; `page` is its class's name."""

    number: int
    url: str
    final_url: str
    referrer: str | None
    depth: int
    page: str | None
    status: int | None
    outcome: Literal["item", "failed", "skipped"]

    def __repr__(self) -> str:
        return redacted_repr(self, "url", "final_url", "referrer")


@dataclass(frozen=True, repr=False)
class CrawlState:
    """What a `CrawlResult` holds at one moment."""

    items: list[Page]
    failures: list[Failure]
    skipped: dict[str, str]
    visits: list[Visit]
    item_counts: dict[str, int]
    page_count: int
    waiting: int = 0
    elapsed: float = 0
    ending: Ending = "finished"
    paused: dict[str, float] = field(default_factory=dict)


class CrawlResult(Displayable):
    """Everything that a crawler has done so far, over all its runs. It grows as the crawl goes on.

    A copy or a pickle of it stays as it was.
    """

    def __init__(self, now: Callable[[], CrawlState], resume: Callable[[], CrawlResult]) -> None:
        self._now = now
        self._resume: Callable[[], CrawlResult] | None = resume

    @property
    def items(self) -> list[Page]:
        """The items in fetch order, without those that went to a pipeline."""
        return self._now().items

    @property
    def item_counts(self) -> dict[str, int]:
        """How many items were made, kept or not, by the name of their class."""
        return self._now().item_counts

    @property
    def failures(self) -> list[Failure]:
        """What failed, and has not been tried again since."""
        return self._now().failures

    @property
    def skipped(self) -> dict[str, str]:
        """The reason for each of the first 10,000 URLs that were left alone.

        It is "robots", "host", "unmatched", "depth", "scheme" or "duplicate".
        """
        return self._now().skipped

    @property
    def visits(self) -> list[Visit]:
        """The first 1,000 pages that were fetched, or tried."""
        return self._now().visits

    @property
    def page_count(self) -> int:
        """How many pages were fetched, or tried."""
        return self._now().page_count

    @property
    def waiting(self) -> int:
        """How many URLs are still to fetch."""
        return self._now().waiting

    @property
    def elapsed(self) -> float:
        """The seconds that its runs have taken."""
        return self._now().elapsed

    @property
    def ending(self) -> Ending:
        """How the last run ended, such as "finished" or "stopped"; or "running".

        The others are "max_pages", "paused", "interrupted" and "failed".
        """
        return self._now().ending

    @property
    def paused(self) -> dict[str, float]:
        """The hosts that asked for a pause, each with the seconds that are left of it."""
        return self._now().paused

    def items_of(self, page: type[Item]) -> list[Item]:
        """The items of one class and its subclasses."""
        if not (isinstance(page, type) and issubclass(page, Page)):
            raise InputTypeError(f"A subclass of Page is needed here, not {page!r}.")
        return [item for item in self.items if isinstance(item, page)]

    def to_dataframe(
        self, page: type[BaseModel] | None = None, *, numbers: bool = False, decimal: str = "."
    ) -> pandas.DataFrame:
        """A row for each item of the class, or for every item.

        A model that is `Nested` in the items gives a row each time that it occurs.
        `numbers` and `decimal` convert columns of text, as in a table's `to_dataframe`.
        """
        library = optional_library("pandas", "to_dataframe", "lab")
        items: Sequence[BaseModel] = self.items
        if page is not None:
            if not (isinstance(page, type) and issubclass(page, BaseModel)):
                raise InputTypeError(
                    f"A page class, or a model that is nested in one, is needed here, not {page!r}."
                )
            items = self.items_of(page) if issubclass(page, Page) else list(_nested(self.items, page))
            if not items and self.item_counts and not issubclass(page, Page):
                raise InputError(
                    f"No kept item holds a {page.__name__}. Either no page had one, or items went to a pipeline "
                    "and the crawl needs keep_items=True, or the class was defined again after the crawl."
                )
        if page and not items and self.item_counts.get(page.__name__):
            raise InputError(
                f"No kept item is of this class {page.__name__}. Either they went to a pipeline, and the crawl "
                "needs keep_items=True, or the class was defined again after the crawl."
            )
        columns = list(page.model_fields) if page and not items else None
        frame: pandas.DataFrame = library.DataFrame([item.model_dump() for item in items], columns=columns)
        if numbers:
            for name in frame.columns:
                column = frame[name].astype(object).fillna("").tolist()
                if all(isinstance(each, str) for each in column):
                    converted = values_to_dataframe({name: column}, True, numbers, decimal)[name]
                    frame[name] = converted.where(frame[name].notna())
        return frame

    def resume(self) -> CrawlResult:
        """Run the crawler again from where it stopped, or wait for it if it is running. It returns this result."""
        if self._resume is None:
            raise InputError("This result was pickled or copied, and has no crawler to go on with.")
        return self._resume()

    def __getstate__(self) -> dict[str, Any]:
        return dict(vars(self._now()))

    def __setstate__(self, state: dict[str, Any]) -> None:
        state.pop("_resume", None)  # formats 1 and 2 have it
        snapshot = CrawlState(**state)
        self._now, self._resume = lambda: snapshot, None

    def __repr__(self) -> str:
        counts = (
            (self.page_count, "page"),
            (sum(self.item_counts.values()), "item"),
            (len(self.failures), "failure"),
        )
        return f"<CrawlResult {self.ending}: {', '.join(counted(*each) for each in counts)}>"
