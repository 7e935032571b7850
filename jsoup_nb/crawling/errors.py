"""What goes wrong in a crawl, apart from fetching."""

from jsoup_nb.exceptions import JsoupError
from jsoup_nb.net.redaction import redacted_url


class FieldError(JsoupError):
    """A page does not have what its class asks for."""


class SchedulerError(JsoupError):
    """The scheduler's store cannot be used, so the crawl cannot go on."""


class Skipped(Exception):  # noqa: N818 - the crawl's own rules at work, not an error
    """A URL is left alone. `reason` is a key of `SKIP_REASONS`."""

    def __init__(self, url: str, reason: str) -> None:
        super().__init__(f"{redacted_url(url)} {SKIP_REASONS[reason]}.")
        self.url, self.reason = url, reason


SKIP_REASONS = {
    "robots": "is forbidden by the site's robots.txt",
    "host": "is on a host that no start URL, pattern or hosts= names",
    "unmatched": "matches no page class",
    "depth": "is deeper than max_depth",
    "scheme": "is not an http or https URL",
    "duplicate": "redirects to a page that is crawled already",
}
