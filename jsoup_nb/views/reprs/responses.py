"""A response: the requests that led to it, its encoding and its headers. Notebooks get shared, so no secrets."""

import re
from collections.abc import Iterator
from itertools import islice

from markupsafe import Markup

from jsoup_nb.display import html_view, text_view
from jsoup_nb.net.headers import Headers, is_text
from jsoup_nb.net.redaction import redacted, redacted_url
from jsoup_nb.net.response import Response
from jsoup_nb.net.retry import Attempt
from jsoup_nb.strings import counted, excerpt
from jsoup_nb.views.markup import NOTHING, block, card, fitting, folder, message, note, row, span, table

_MOST_REQUESTS, _MOST_HEADERS = 30, 60
_ORIGIN = re.compile(r"\w+://[^/]*")
_BAR = Markup(
    '<div class="jnb-track" style="min-width:8em">'
    '<div class="jnb-{}" style="border-top:7px solid;min-width:3px;margin-left:{:.1f}%;width:{:.1f}%"></div></div>'
)


def _milliseconds(seconds: float) -> str:
    return f"{seconds * 1000:,.0f} ms"


def _status(response: Response) -> str:
    return f"{response.status} {excerpt(response.reason, 60)}".strip()


def _facts(response: Response) -> list[str]:
    redirects, retries = len(response.redirects), response.attempts - 1
    packing = excerpt(response.headers.get("content-encoding", ""), 20)
    return [
        excerpt(response.content_type, 60),
        counted(len(response.content), "byte") + (f", sent as {packing}" if packing and response.content else ""),
        counted(redirects, "redirect") if redirects else "",
        ("1 retry" if retries == 1 else f"{retries:,} retries") if retries else "",
        _milliseconds(response.elapsed) if response.history else "",
    ]


def _encoding(response: Response) -> str:
    if not response.content or not is_text(response.content_type):
        return ""
    encoding = response._encoding()
    return f"Read as {encoding.name}, {encoding.origin}."


def _url(url: str) -> str:
    return excerpt(redacted_url(url), 200)


def _listed(response: Response) -> tuple[tuple[Attempt, ...], str]:
    """The last requests, unless the one request says nothing that the heading does not."""
    history = response.history if len(response.history) > 1 else ()
    left_out = len(history) - _MOST_REQUESTS
    return history[-_MOST_REQUESTS:], f"{left_out:,} earlier requests are in .history." if left_out > 0 else ""


def _outcome(attempt: Attempt) -> tuple[str, str]:
    """Its tone and its words."""
    if attempt.status is None:
        return "failed", excerpt(attempt.reason, 120)
    tone = "failed" if attempt.status >= 400 else "passed-on" if attempt.status >= 300 else "answered"
    asked = f", retry after {attempt.retry_after:,.0f} s" if attempt.retry_after else ""
    return tone, f"{attempt.status} {excerpt(attempt.reason, 60)}".strip() + asked


def _request_row(attempt: Attempt, response: Response) -> Markup:
    tone, words = _outcome(attempt)
    if attempt.number > 1:
        request = span("again", span("faint", f"attempt {attempt.number}"))
    else:
        url = _url(attempt.url)
        origin = found[0] if (found := _ORIGIN.match(url)) else ""
        request = span("literal", f"{excerpt(attempt.method, 20)} " + span("faint", origin) + url[len(origin) :])
    scale = 100 / (response.elapsed or 1)
    bar = _BAR.format(tone, attempt.started * scale, attempt.elapsed * scale)
    return row(block("url", request), span(tone, words), span("number", _milliseconds(attempt.elapsed)), bar)


def _header_lines(headers: Headers) -> Iterator[tuple[str, str]]:
    for name, value in islice(headers._fields, _MOST_HEADERS):
        yield excerpt(name, 60), excerpt(redacted(name, value), 300)


def _more_headers(headers: Headers, listed: int) -> str:
    return f"{len(headers._fields) - listed:,} more are not shown." if listed < len(headers._fields) else ""


def _headers_folder(title: str, headers: Headers) -> Markup:
    if not headers:
        return NOTHING
    lines = _header_lines(headers)
    rows = fitting(
        (row(span("literal", span("name", name)), span("literal", value)) for name, value in lines), 25_000, 99
    )
    summary = f"{title} " + span("faint", len(headers._fields))
    return folder(summary, block("fields", table([], rows)), note(_more_headers(headers, len(rows))), is_open=False)


@html_view.register
def _response_as_html(response: Response) -> str:
    attempts, earlier = _listed(response)
    rows = [_request_row(attempt, response) for attempt in attempts]
    tone, _ = _outcome(Attempt(response.method, response.url, status=response.status))
    status = Markup("<b>{}</b> ").format(span(tone, _status(response)))
    address = span("literal", f"{excerpt(response.method, 20)} {_url(response.url)}")
    return card(
        "Response",
        _facts(response),
        block("text", block("status-line", status, address), span("faint", message(_encoding(response)))),
        note(earlier),
        block("journey", table(["Request", "Outcome", "Time", ""], rows)) if rows else NOTHING,
        _headers_folder("Response headers", response.headers),
        _headers_folder("Request headers", response._sent),
        sheets=["responses.css"],
    )


@text_view.register
def _response_as_text(response: Response) -> str:
    attempts, earlier = _listed(response)
    headers = [f"  {name}: {value}" for name, value in _header_lines(response.headers)]
    lines = [
        f"Response: {_status(response)}, for {excerpt(response.method, 20)} {_url(response.url)}",
        "; ".join(filter(None, _facts(response))),
        _encoding(response),
        earlier,
        "Requests:" if attempts else "",
        *(
            f"  {each.method} {_url(each.url)}: {_outcome(each)[1]} ({_milliseconds(each.elapsed)})"
            for each in attempts
        ),
        "Headers:" if headers else "",
        *headers,
        _more_headers(response.headers, len(headers)),
    ]
    return "\n".join(filter(None, lines))
