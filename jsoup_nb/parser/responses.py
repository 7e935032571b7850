"""The page in a response of Django, Flask, requests or httpx, none of which is imported."""

import gzip
import io
import zlib
from collections.abc import Iterable
from contextlib import suppress
from itertools import chain
from typing import Any

from jsoup_nb.exceptions import InputError
from jsoup_nb.parser.content_types import is_xml, type_and_charset
from jsoup_nb.parser.encoding import LabelledBytes, from_header


def is_response(value: object) -> bool:
    return hasattr(value, "status_code") and hasattr(value, "headers")


def page_of(response: Any, limit: int) -> LabelledBytes:
    """At most a little more than `limit` is read. A streamed body can still be read afterwards."""
    if hasattr(response, "iter_encoded"):  # Flask's
        body, again = _beginning(response.iter_encoded(), limit)
        if not response.is_sequence:
            response.call_on_close(getattr(response.response, "close", list))
            response.response = again
        body = _unpacked(body, response, limit)
    elif getattr(response, "streaming", False):  # Django's
        if getattr(response, "is_async", False):
            raise InputError("The response is an asynchronous stream. Gather its chunks, and pass the bytes.")
        body, response.streaming_content = _beginning(iter(response), limit)
        body = _unpacked(body, response, limit)
    elif hasattr(response, "streaming"):
        body = _unpacked((response.render() if hasattr(response, "render") else response).content, response, limit)
    else:  # a client has unpacked it
        body = response.read() if hasattr(response, "aread") and not response.is_closed else response.content
    kind, charset = type_and_charset(response.headers.get("content-type", ""))
    page = LabelledBytes(body)
    page.label, page.is_xml, page.location = from_header(charset), is_xml(kind), address_of(response)
    return page


def address_of(response: Any) -> str:
    """Only what a client or a test client got has one."""
    # httpx raises if there was no request, and Django for a host that its settings do not allow.
    with suppress(Exception):
        if request := getattr(response, "wsgi_request", None) or getattr(response, "asgi_request", None):
            return str(request.build_absolute_uri())
        return (
            str(getattr(response, "url", None) or response.request.url)
            if not hasattr(response, "streaming")
            else ""
        )
    return ""


def _beginning(chunks: Iterable[bytes], limit: int) -> tuple[bytes, Iterable[bytes]]:
    """And all of the chunks again."""
    body, rest = bytearray(), iter(chunks)
    for chunk in rest:
        body += chunk
        if len(body) > limit:
            return bytes(body), chain([bytes(body)], rest)
    return bytes(body), [bytes(body)]


def _unpacked(body: bytes, response: Any, limit: int) -> bytes:
    packing = response.headers.get("content-encoding", "identity").lower()
    if packing == "identity":
        return body
    if packing != "gzip":
        raise InputError(f"The response is compressed with {packing:.20}. Ask for it without Accept-Encoding.")
    try:
        return gzip.GzipFile(fileobj=io.BytesIO(body)).read(limit + 1)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"The response says that it is gzip, but cannot be unpacked: {error}") from error
