"""Shows a crawl as it runs: a card in a notebook, a bar in a terminal, and nothing in a log."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from jsoup_nb.display import Displayable
from jsoup_nb.strings import counted


@dataclass(frozen=True, repr=False)
class Progress(Displayable):
    pages: int
    waiting: int
    items: int
    failures: int
    seconds: float
    latest: str

    def __repr__(self) -> str:
        return f"Crawling: {counted(self.pages, 'page')} fetched, {self.waiting:,} waiting"


@contextmanager
def progress_display(wanted: bool | None) -> Iterator[Callable[[Progress], None] | None]:
    """Gives the function that shows the latest figures, or None if nobody is looking."""
    ipython = sys.modules.get("IPython")
    if wanted is not False and hasattr(ipython and ipython.get_ipython(), "kernel"):
        with _in_notebook() as show:
            yield show
    elif wanted or (wanted is None and sys.stderr and sys.stderr.isatty()):
        with _in_terminal() as show:
            yield show
    else:
        yield None


@contextmanager
def _in_notebook() -> Iterator[Callable[[Progress], None]]:
    """Not a widget, which would read "model not found" once the notebook is opened again."""
    from IPython.display import display

    # It begins and ends empty, so that what a notebook stores is the same from run to run.
    nothing = {"text/plain": "", "text/html": ""}
    handle = display(nothing, raw=True, display_id=True)  # type: ignore[no-untyped-call]
    try:
        yield handle.update
    finally:
        handle.update(nothing, raw=True)


@contextmanager
def _in_terminal() -> Iterator[Callable[[Progress], None]]:
    from tqdm import tqdm

    with tqdm(desc="Crawling", unit=" pages", leave=False) as bar:

        def show(progress: Progress) -> None:
            bar.total = progress.pages + progress.waiting
            bar.set_postfix(items=progress.items, failures=progress.failures, refresh=False)
            bar.update(progress.pages - bar.n)

        yield show
