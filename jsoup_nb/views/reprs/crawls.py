"""A crawl as it runs, and its results: a table for each page class, then what failed and what was left alone."""

from collections import defaultdict
from collections.abc import Iterator
from copy import copy
from urllib.parse import urlsplit

from markupsafe import Markup
from pydantic import BaseModel

from jsoup_nb.crawling.errors import SKIP_REASONS
from jsoup_nb.crawling.pages.page import Page
from jsoup_nb.crawling.recorder import MOST_SKIPS
from jsoup_nb.crawling.request import Request, is_http, origin_of
from jsoup_nb.crawling.results import CrawlResult, Failure, about_pauses
from jsoup_nb.display import html_view, text_view
from jsoup_nb.net.redaction import redacted_url
from jsoup_nb.strings import counted, excerpt
from jsoup_nb.views import markup as m

_MOST_ROWS = 10
_MOST_COLUMNS = 12
_BUDGET = 20_000
_TITLES = {
    "running": "Crawling",
    "finished": "Crawl finished",
    "max_pages": "Crawl reached max_pages",
    "paused": "Crawl paused",
    "stopped": "Crawl stopped",
    "interrupted": "Crawl interrupted",
    "failed": "Crawl failed",
}


def start_origin(result: CrawlResult) -> str:
    """The origin at which the crawl began. It is left out of the URLs that are shown."""
    return origin_of(result.visits[0].url) if result.visits else ""


def short_url(url: str, home: str) -> str:
    url = redacted_url(url) if is_http(url) else url
    return url.removeprefix(home) if home and url.startswith(f"{home}/") else url


def _facts(result: CrawlResult) -> list[str]:
    counts = [counted(result.page_count, "page"), counted(sum(result.item_counts.values()), "item")]
    counts += [counted(len(result.failures), "failure")] if result.failures else []
    counts += [f"{result.waiting:,} waiting"] if result.ending == "running" else []
    return [*counts, f"{result.elapsed:,.2f} s"]


def _advice(result: CrawlResult, resumer: str = "result.resume()") -> str:
    if result.waiting and result.ending != "running":
        advice = f"{counted(result.waiting, 'URL')} still to fetch: {resumer} goes on."
        return f"{about_pauses(result.paused)} {advice}".lstrip()
    if not (result.page_count or result.failures or result.skipped or result.waiting):
        return "Nothing was fetched: there were no start URLs, or the scheduler had seen them all."
    return ""


def _by_class(result: CrawlResult) -> dict[str, list[Page]]:
    groups: dict[str, list[Page]] = {name: [] for name in result.item_counts}
    for item in result.items:
        groups.setdefault(type(item).__name__, []).append(item)
    # In fetch order, which does not depend on which worker finished first.
    order = {visit.page: visit.number for visit in reversed(result.visits)}
    return dict(sorted(groups.items(), key=lambda group: order.get(group[0], len(result.visits))))


def _by_reason(result: CrawlResult) -> dict[str, list[str]]:
    groups = defaultdict(list)
    for url, reason in result.skipped.items():
        groups[reason].append(url)
    return groups


def _written(value: object, home: str, depth: int = 0) -> str:
    if isinstance(value, Request):
        value = value._queued_url
    if isinstance(value, list | tuple | set | frozenset):
        members = list(value)
        shown = [_written(each, home, depth + 1) for each in members[:3]] if depth < 2 else []
        return ", ".join(shown + ([f"+ {len(members) - len(shown):,} more"] if len(members) > len(shown) else []))
    if isinstance(value, BaseModel):
        pairs = (f"{name}: {_written(each, home, depth + 1)}" for name, each in value) if depth < 3 else "…"
        return f"{{{excerpt(', '.join(pairs), 60)}}}"
    return excerpt(short_url(str(value), home), 60 if depth else 160)


def _cell(value: object, home: str) -> object:
    text = _written(value, home)
    return m.span("faint", text or "empty") if value is None or not text else text


def _more(total: int, shown: int, where: str) -> Markup:
    return m.note(f"{total - shown:,} more in {where}." if total > shown else "")


def _heading(name: str, count: str, style: str = "tag") -> Markup:
    return m.joined([m.span(style, Markup("<b>{}</b>").format(name)), m.span("faint", count)], " ")


def _items_html(name: str, items: list[Page], total: int, home: str) -> Markup:
    heading = _heading(name, counted(total, "item"))
    if not items:
        return m.block("folder jnb-summary", heading, m.span("faint", ", not kept: keep_items=True keeps them"))
    fields = list(type(items[0]).model_fields)[:_MOST_COLUMNS]
    rows = (m.row(*(_cell(getattr(item, field, None), home) for field in fields)) for item in items)
    shown = m.fitting(rows, _BUDGET, _MOST_ROWS)
    return m.folder(heading, m.table(fields, shown), _more(len(items), len(shown), f".to_dataframe({name})"))


def _failure_row(failure: Failure, home: str) -> Markup:
    url = m.span("literal jnb-address", excerpt(short_url(failure.url, home), 120))
    message = failure.message.replace(f"{home}/", "/") if home else failure.message
    return m.row(url, m.span("line", failure.stage), excerpt(message, 400))


def _sections(result: CrawlResult, home: str) -> Iterator[Markup]:
    for name, items in _by_class(result).items():
        yield _items_html(name, items, result.item_counts.get(name, len(items)), home)
    if failures := result.failures:
        shown = m.fitting((_failure_row(each, home) for each in failures), _BUDGET, _MOST_ROWS)
        heading = _heading("Failed", f"{len(failures):,}", "error")
        yield m.folder(
            heading, m.table(["URL", "Stage", "Cause"], shown), _more(len(failures), len(shown), ".failures")
        )
    if result.skipped:
        rows = (
            m.row(f"{len(urls):,}", f"It {SKIP_REASONS[reason]}", m.span("literal", _written(urls, home)))
            for reason, urls in _by_reason(result).items()
        )
        count = counted(len(result.skipped), "URL") + (" or more" if len(result.skipped) == MOST_SKIPS else "")
        yield m.folder(_heading("Left alone", count, "name"), m.table(["URLs", "Why", "Such as"], rows))


@html_view.register
def _result_as_html(result: CrawlResult) -> str:
    return result_card(result)


def result_card(result: CrawlResult, *notes: Markup, resumer: str = "result.resume()") -> str:
    """The `notes` come first under its title."""
    result = copy(result)  # a running crawl would change it meanwhile
    home = start_origin(result)
    facts = [urlsplit(home).netloc if is_http(home) else "", *_facts(result)]
    sheets = ["crawls.css", *(["meters.css"] if notes else [])]
    advice = m.block("text", text) if (text := _advice(result, resumer)) else m.NOTHING
    return m.card(_TITLES[result.ending], facts, *notes, advice, *_sections(result, home), sheets=sheets)


@text_view.register
def _result_as_text(result: CrawlResult) -> str:
    result = copy(result)
    lines = [f"{_TITLES[result.ending]}: {', '.join(filter(None, _facts(result)))}", _advice(result)]
    lines += (f"  {name}: {counted(result.item_counts.get(name, 0), 'item')}" for name in _by_class(result))
    lines += (f"  failed: {excerpt(str(failure), 300)}" for failure in result.failures[:_MOST_ROWS])
    lines += (f"  left alone: {len(urls):,} ({reason})" for reason, urls in _by_reason(result).items())
    return "\n".join(filter(None, lines))
