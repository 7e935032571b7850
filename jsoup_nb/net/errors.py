"""The ways in which a fetch fails."""

from __future__ import annotations

import copyreg
from typing import TYPE_CHECKING

from jsoup_nb.exceptions import JsoupError

if TYPE_CHECKING:
    from jsoup_nb.net.response import Response


class FetchError(JsoupError):
    """A page could not be fetched. `url` is where it went wrong, which a redirect may have led to."""

    url: str

    def __init__(self, message: str, url: str = "") -> None:
        super().__init__(message)
        self.url = url

    def __reduce__(self) -> tuple[object, ...]:
        # Subclasses have constructors of their own, so unpickling must not call one.
        return copyreg.__newobj__, (type(self), *self.args), vars(self)  # type: ignore[attr-defined]


class HttpStatusError(FetchError):
    """The status is 400 or more. `response` has the server's error page."""

    status: int
    response: Response

    def __init__(self, message: str, response: Response) -> None:
        super().__init__(message, response.url)
        self.status, self.response = response.status, response


class UnsupportedMimeTypeError(FetchError):
    """The content is not text, XML or JSON."""

    content_type: str

    def __init__(self, message: str, url: str = "", content_type: str = "") -> None:
        super().__init__(message, url)
        self.content_type = content_type


class BodyTooLargeError(FetchError):
    """The body, once unpacked, is larger than `max_body_size`."""


class FetchTimeoutError(FetchError):
    """The whole fetch took longer than `timeout`."""
