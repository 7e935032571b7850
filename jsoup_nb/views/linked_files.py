"""Gets the files that a page links to: from its MHTML file, from its folder, or, if asked to, from the network."""

from __future__ import annotations

import mimetypes
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import unquote

from jsoup_nb.dom.document import Root
from jsoup_nb.dom.node import Node
from jsoup_nb.exceptions import JsoupError
from jsoup_nb.limits import Limits
from jsoup_nb.parser.messages import is_message, resources_in
from jsoup_nb.parser.reading import read_path
from jsoup_nb.progress import Meter
from jsoup_nb.strings import counted
from jsoup_nb.urls import resolve

if TYPE_CHECKING:
    from jsoup_nb.net.linked_files import LinkedFileFetcher

MOST_FILES, MOST_BYTES, LARGEST, MOST_SECONDS = 300, 20_000_000, 4_000_000, 60
_AT_ONCE = 6
_TYPES = {".woff": "font/woff", ".woff2": "font/woff2", ".ttf": "font/ttf", ".otf": "font/otf"}
_TYPES |= {".webp": "image/webp", ".avif": "image/avif", ".css": "text/css"}  # not every system lists these

ShowProgress = Callable[[Meter], None]


class File(NamedTuple):
    url: str  # after redirects
    content_type: str  # with its charset, if it has one
    content: bytes


class LinkedFiles:
    """The files of one page. Each is asked for once; `missing` has those that could not be had."""

    def __init__(self, node: Node) -> None:
        root = node.root
        self._source = root._came_from if isinstance(root, Root) else None
        self._page_url = root._location() if isinstance(root, Root) else ""
        is_in_folder = isinstance(self._source, Path) and not is_message(str(self._source))
        self._folder = _folder_of(self._source) if isinstance(self._source, Path) and is_in_folder else None
        self.base = root.base_uri or (self._source.as_uri() if isinstance(self._source, Path) else "")
        self.found: dict[str, File] = {}
        self.missing: set[str] = set()
        self.may_fetch = False
        self._requests, self._bytes, self._seconds = 0, 0, 0.0

    def allow_fetching(self) -> None:
        self.may_fetch = True
        self.missing.clear()

    @property
    def fetchable(self) -> int:
        """How many of the missing the network might have."""
        return 0 if self.may_fetch else sum(url.startswith(("http://", "https://")) for url in self.missing)

    @property
    def note(self) -> str:
        if not self.missing or self.fetchable:
            return ""
        return f"{counted(len(self.missing), 'file')} missing{', past the limit' * self._is_spent}"

    def saved(self, url: str) -> File | None:
        if url not in self.found and url not in self.missing and self._bytes < MOST_BYTES:
            file = self._in_folder(url) if self._folder else self._in_message.get(url)
            if file:
                self.found[url] = file
                self._bytes += len(file.content)
        return self.found.get(url)

    def load(self, urls: Sequence[str], show: ShowProgress | None = None) -> None:
        """The earlier ones come first, should the limits not allow all."""
        wanted = [url for url in dict.fromkeys(urls) if url and url not in self.missing and not self.saved(url)]
        self.missing.update(wanted)
        if self.may_fetch and (remote := [url for url in wanted if url.startswith(("http://", "https://"))]):
            self._fetch(remote[: MOST_FILES - self._requests], show)

    @property
    def _is_spent(self) -> bool:
        return self._requests >= MOST_FILES or self._bytes >= MOST_BYTES or self._seconds >= MOST_SECONDS

    def _fetch(self, urls: list[str], show: ShowProgress | None) -> None:
        from jsoup_nb.net.linked_files import LinkedFileFetcher  # loads the HTTP library
        from jsoup_nb.net.response import FetchedBy

        fetcher = LinkedFileFetcher(self._source if isinstance(self._source, FetchedBy) else None, self._page_url)
        total = self._requests + len(urls)
        with closing(fetcher), ThreadPoolExecutor(_AT_ONCE) as pool:
            for at in range(0, len(urls), _AT_ONCE):
                if self._is_spent:
                    break
                batch, start = urls[at : at + _AT_ONCE], time.monotonic()
                most = min(LARGEST, max((MOST_BYTES - self._bytes) // len(batch), 1))
                for url, job in [(url, pool.submit(_fetched, fetcher, url, most)) for url in batch]:
                    file, size = job.result()
                    self._requests, self._bytes = self._requests + 1, self._bytes + size
                    if file:
                        self.found[url] = file
                        self.missing.remove(url)
                self._seconds += time.monotonic() - start
                if show:
                    facts = f"{self._requests} of {counted(total, 'file')}", f"{self._bytes / 1e6:.1f} MB"
                    show(Meter("Styles and pictures", self._requests, total, facts, ""))

    @cached_property
    def _in_message(self) -> dict[str, File]:
        with suppress(OSError, JsoupError):
            if isinstance(self._source, Path):
                parts = resources_in(read_path(str(self._source), Limits().size), self.base)
                return {url: File(url, kind, content) for url, kind, content in parts}
        return {}

    def _in_folder(self, url: str) -> File | None:
        """Links are followed before the path is checked, so none leads out of the folder."""
        assert isinstance(self._source, Path)
        assert self._folder is not None
        home = resolve(self.base, ".")
        with suppress(OSError, ValueError, RuntimeError):
            path = (self._source.parent / unquote(url.partition("?")[0].removeprefix(home))).resolve()
            kind = _TYPES.get(path.suffix.lower()) or mimetypes.guess_type(path)[0] or ""
            is_ours = url.startswith(home) and path.is_relative_to(self._folder) and path.is_file()
            # Browsers save some sheets and pictures with no ending, but only into the page's own folder.
            is_asset = kind.startswith(("image/", "font/", "text/css")) or (
                not kind and self._folder != self._source.parent
            )
            if is_ours and is_asset and path.stat().st_size <= LARGEST:
                return File(url, kind, path.read_bytes())
        return None


def _folder_of(page: Path) -> Path:
    """The folder that a browser saved with it, such as `shop_files` or `shop-Dateien`; else the one it is in."""
    with suppress(OSError):
        for each in sorted(page.parent.iterdir()):
            if each.name.startswith((f"{page.stem}_", f"{page.stem}-", f"{page.stem}.files")) and each.is_dir():
                return each
    return page.parent


def _fetched(fetcher: LinkedFileFetcher, url: str, most_bytes: int) -> tuple[File | None, int]:
    """The file, and the bytes that it cost."""
    from jsoup_nb.net.errors import BodyTooLargeError

    try:
        response = fetcher.fetch(url, most_bytes)
    except JsoupError as error:
        return None, most_bytes if isinstance(error, BodyTooLargeError) else 0
    is_page = response.content_type == "text/html"  # as an error page or a login is
    file = File(response.url, response.headers.get("content-type", ""), response.content)
    return None if is_page else file, len(response.content)
