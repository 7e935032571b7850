"""`record_templates()` and what it gives."""

from __future__ import annotations

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from importlib import import_module
from importlib.util import find_spec
from typing import Unpack

from jsoup_nb.adapters.patching import patched
from jsoup_nb.adapters.recording.mapping import origins_of
from jsoup_nb.adapters.recording.output import Store, all_stores, new_output, own_stores
from jsoup_nb.adapters.wrong_responses import problem_with
from jsoup_nb.dom.document import Document
from jsoup_nb.dom.parse_options import ParseOptions, takes_options
from jsoup_nb.dom.parsing import Parser
from jsoup_nb.exceptions import InputError, warn
from jsoup_nb.origins import OriginMap
from jsoup_nb.parser.reading import Markup
from jsoup_nb.positions import Source

_ENGINES = {"django": "django_templates", "jinja2": "jinja_templates"}
_lock = threading.Lock()
_patches = ExitStack()  # the first recording makes them and the last one takes them back


class Recording:
    """What Django and Jinja rendered in a `record_templates()` block."""

    def __init__(self, store: Store) -> None:
        self._store = store

    @takes_options()
    def parse(self, page: Markup, *, status_code: int | None = None, **options: Unpack[ParseOptions]) -> Document:
        """Parse a response or a text that was rendered in the block. Its nodes and findings have `written_at`.

        This also works after the block has ended. A redirect, an error page or a body that is not markup raises
        a `JsoupError`; for a page that is meant to have a status such as 404, pass that as `status_code`.
        """
        if problem := problem_with(page, status_code):
            raise InputError(problem)
        document = self._parse(page, Parser(**options))
        if not any(document._job.source.origins.origins) and document.source.strip():  # type: ignore[union-attr]
            warn("This page was not rendered while this recording ran, so no place in a template is known.")
        return document

    def _parse(self, page: Markup, parser: Parser) -> Document:
        document = parser.parse(page)
        assert document._job
        document._job.source.origins = self._origins(document._job.source)
        return document

    def _origins(self, source: Source) -> OriginMap:
        """A parse drops a byte order mark, and the CR of each CR LF."""
        of_text = origins_of(self._store.page(source.text))
        if len(source.text) == len(source.stream):
            return of_text
        origins, start = OriginMap(), 0
        for line in source.text.split("\r\n"):
            origins.copy(of_text, start - bool(start), start + len(line))
            start += len(line) + 2
        return origins


def current_recording() -> Recording | None:
    """The one that has all that this thread is now rendering."""
    output = new_output()
    return Recording(output.stores[-1]) if output else None


@contextmanager
def record_templates() -> Iterator[Recording]:
    """Record which template wrote each part of what Django and Jinja render in the block.

    What they render stays the same to the byte. A thread with no recording of its own, such as that of a test
    server, is recorded too. A Jinja template that is made from a string must be made in the block.

    >>> import jinja2
    >>> templates = {"page.html": "<h1>Tea</h1>\\n<p>{% include 'card.html' %}</p>", "card.html": "<div>£3</div>"}
    >>> with record_templates() as recording:
    ...     page = jinja2.Environment(loader=jinja2.DictLoader(templates)).get_template("page.html").render()
    >>> recording.parse(page).select_first("div").written_at
    <TemplatePlace card.html:1:1, through page.html:2:4>
    """
    store = Store()
    with _lock:
        if not all_stores:
            modules = [import_module(f"{__package__}.{ours}") for name, ours in _ENGINES.items() if find_spec(name)]
            _patches.enter_context(patched([patch for module in modules for patch in module.patches()]))
        all_stores.append(store)
    own_stores.set((store, *own_stores.get()))
    try:
        yield Recording(store)
    finally:
        # A fixture or a notebook may leave the block in another context than it entered, so no token is used.
        own_stores.set(tuple(each for each in own_stores.get() if each is not store))
        with _lock:
            all_stores.remove(store)
            if not all_stores:
                _patches.close()
