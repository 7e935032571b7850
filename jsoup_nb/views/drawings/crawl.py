"""`draw_crawl`."""

from collections import Counter
from copy import copy
from itertools import cycle

from jsoup_nb.crawling.results import CrawlResult, Visit
from jsoup_nb.exceptions import InputError, InputTypeError
from jsoup_nb.strings import counted, excerpt
from jsoup_nb.views.drawings.boxes import columns
from jsoup_nb.views.drawings.drawing import FONT, Drawing, label_text
from jsoup_nb.views.drawings.palette import FAINT, LINE, PAINTS, Paint
from jsoup_nb.views.reprs.crawls import short_url, start_origin

_CLASS_PAINTS = [PAINTS[name] for name in ("element", "open", "reopened", "moved", "SVG or MathML", "document")]


def draw_crawl(result: CrawlResult, *, max_pages: int = 30) -> Drawing:
    """Draw the first pages of a crawl, numbered in fetch order, each beside the page that led to it.

    `result` is what `Crawler.run()` returns. Pages past the first `max_pages` are folded into "+ 212 more".

    >>> from typing import Annotated
    >>> class Shop(Page, match_url="https://shop.example/{path}"):
    ...     links: Annotated[list[str], Href("a", click=True)]
    >>> result = Crawler(Shop, delay=0, progress=False).run("https://shop.example/menu")
    >>> print(draw_crawl(result).as_text)  # a notebook shows the drawing as a picture
    2 pages, numbered in fetch order
      1 /menu  Shop
      2   /tea  Shop
    """
    if not isinstance(result, CrawlResult):
        raise InputTypeError(f"draw_crawl takes what Crawler.run() returns, not {type(result).__name__}.")
    if not isinstance(max_pages, int) or max_pages < 1:
        raise InputError(f"max_pages must be a whole number, 1 or more, not {max_pages!r}.")
    result = copy(result)  # a running crawl would change it meanwhile
    shown, home = result.visits[:max_pages], start_origin(result)
    parents = _parents(result.visits)
    first = f"The first {len(shown):,} of " if len(shown) < result.page_count else ""
    summary = f"{first}{counted(result.page_count, 'page')}, numbered in fetch order"
    lines = (
        f"{visit.number:>3} {'  ' * min(visit.depth, 20)}{_address(visit, home)}  {_note(visit)}" for visit in shown
    )
    drawing = Drawing.blank(
        f"A drawing of a crawl of {counted(result.page_count, 'page')}",
        "\n".join([summary, *lines]),
        label=f"\\n{summary}",
        rankdir="LR" if max((visit.depth for visit in shown), default=0) < 5 else "TB",
        ordering="out",
        nodesep="0.1",
        ranksep="0.6",
        splines="line",  # the curves of a tall fan cross each other
    )
    drawing.node_attr.update(shape="plain")
    drawing.edge_attr.update(arrowsize="0.6")
    paints = dict(zip(dict.fromkeys(visit.page for visit in shown), cycle(_CLASS_PAINTS)))
    side = {"tailport": "e", "headport": "w"} if drawing.graph_attr["rankdir"] == "LR" else {}
    widths: dict[int, float] = {}  # of each column
    for visit in shown:
        width = max(columns(_address(visit, home)) * 6.7, len(_note(visit)) * 4.2)
        widths[visit.depth] = max(widths.get(visit.depth, 0), width)
    # Without one root, Graphviz would put the start URLs in an order of its own.
    drawing.node("start", "", shape="point", width="0.1", height="0.1", color=LINE)
    for visit in shown:
        paint = {"failed": PAINTS["removed"], "skipped": PAINTS["text"]}.get(visit.outcome, paints[visit.page])
        drawing.node(f"p{visit.number}", _label(visit, home, paint, widths[visit.depth]))
        drawing.edge(
            f"p{parents[visit.number]}" if visit.number in parents else "start", f"p{visit.number}", **side
        )
    for number, count in _folded(result.visits[max_pages:], parents, len(shown)).items():
        drawing.node(f"f{number}", f" + {count:,} more", fontcolor=FAINT, fontsize="10")
        drawing.edge(f"p{number}", f"f{number}", style="dashed", arrowhead="none", **side)
    return drawing


def _parents(visits: list[Visit]) -> dict[int, int]:
    numbers: dict[str | None, int] = {}
    parents = {}
    for visit in visits:
        if visit.referrer in numbers:
            parents[visit.number] = numbers[visit.referrer]
        if visit.outcome != "skipped":
            numbers.setdefault(visit.final_url, visit.number)
    return parents


def _folded(hidden: list[Visit], parents: dict[int, int], shown: int) -> Counter[int]:
    """How many pages that are not drawn came, in the end, from each one that is."""
    nearest = {number: number for number in range(1, shown + 1)}
    for visit in hidden:
        nearest[visit.number] = nearest.get(parents.get(visit.number, 0), 0)
    return Counter(filter(None, (nearest[visit.number] for visit in hidden)))


def _address(visit: Visit, home: str) -> str:
    url = short_url(visit.url, home).split("://", 1)[-1] if visit.url.startswith("http") else visit.url
    return excerpt(url, 30) if len(url) <= 30 else f"{excerpt(url[:12])}…{excerpt(url[-17:])}"


def _note(visit: Visit) -> str:
    problem = f"failed: {visit.status}" if (visit.status or 0) >= 400 else visit.outcome
    notes = [
        visit.page,
        "redirected" if visit.final_url != visit.url else "",
        "" if visit.outcome == "item" else problem,
    ]
    return " · ".join(filter(None, notes))


def _label(visit: Visit, home: str, paint: Paint, width: float) -> str:
    number = f'<font face="{FONT}" color="{paint.border}"><b>{visit.number}</b></font>'
    note = (
        f'<font face="{FONT}" point-size="8" color="{paint.border}">{label_text(excerpt(_note(visit), 50))}</font>'
    )
    return (
        f'<<table border="1" cellborder="0" cellspacing="0" cellpadding="0" style="rounded" color="{paint.border}" '
        f'bgcolor="{paint.fill}"><tr><td rowspan="2" width="28" height="32">{number}</td>'
        f'<td align="left" valign="bottom" width="{width:.0f}">{label_text(_address(visit, home))}</td>'
        f'<td rowspan="2" width="8"></td></tr><tr><td align="left" valign="top">{note}</td></tr></table>>'
    )
