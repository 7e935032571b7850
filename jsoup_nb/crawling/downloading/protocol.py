"""What a crawl asks of a downloader."""

from typing import Protocol, runtime_checkable

from jsoup_nb.crawling.request import Request
from jsoup_nb.exceptions import InputTypeError
from jsoup_nb.net.errors import HttpStatusError
from jsoup_nb.net.redaction import redacted_url
from jsoup_nb.net.response import Response


@runtime_checkable
class Downloader(Protocol):
    """Anything with this one method, which several threads call at once."""

    def download(self, request: Request) -> Response:
        """The response, with its final URL. An exception, or a status of 400 or more, is a failure."""


def status_error(response: Response) -> HttpStatusError:
    return HttpStatusError(f"{redacted_url(response.url)} answered {response.status} {response.reason}.", response)


def checked_downloader(downloader: object) -> Downloader:
    if isinstance(downloader, type):
        raise InputTypeError(f"Pass a downloader, not its class: {downloader.__name__}().")
    if not isinstance(downloader, Downloader):
        raise InputTypeError(f"A downloader has a download(request) method; {downloader!r} does not.")
    return downloader
