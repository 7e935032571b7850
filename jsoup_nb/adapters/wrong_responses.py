"""Tells when a response is not the page that a test means to check."""

from typing import Any

from jsoup_nb.parser.content_types import is_xml, type_and_charset
from jsoup_nb.strings import excerpt


def problem_with(page: Any, status_code: int | None) -> str:
    """Empty if there is none. With no `status_code`, any success will do."""
    status = getattr(page, "status_code", None) or getattr(page, "status", None)
    if not (isinstance(status, int) and hasattr(page, "headers")):
        return ""
    if status_code is not None and status != status_code:
        return f"The response has status {status}, not {status_code}."
    if status_code is None and 300 <= status < 400 and "location" in page.headers:
        return (
            f"The response is a redirect ({status}), not a page. Log in first, or pass the client "
            "follow=True in Django or follow_redirects=True elsewhere."
        )
    if status_code is None and not 200 <= status < 300:
        return f"The response has status {status}. If that is the page you mean, pass status_code={status}."
    kind = type_and_charset(page.headers.get("content-type", ""))[0]
    return "" if kind in ("", "text/html") or is_xml(kind) else f"The response is {excerpt(kind)}, not a page."
