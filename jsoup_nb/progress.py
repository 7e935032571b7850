"""Shows long work as it runs: a card in a notebook, a bar in a terminal, and nothing in a log."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from jsoup_nb.display import Displayable


@dataclass(frozen=True, repr=False)
class Meter(Displayable):
    """How far the work has come. `facts` are shown beside the title, and `latest` under the bar."""

    title: str
    done: int
    total: int
    facts: tuple[str, ...]
    latest: str

    def __repr__(self) -> str:
        return f"{self.title}: {', '.join(self.facts)}"


def in_kernel() -> bool:
    ipython = sys.modules.get("IPython")
    return hasattr(ipython and ipython.get_ipython(), "kernel")


@contextmanager
def progress_display(title: str, wanted: bool | None) -> Iterator[Callable[[Meter], None] | None]:
    """Gives the function that shows the latest figures, or None if progress is not to be shown."""
    if wanted is not False and in_kernel():
        with _in_notebook() as show:
            yield show
    elif wanted or (wanted is None and sys.stderr and sys.stderr.isatty()):
        with _in_terminal(title) as show:
            yield show
    else:
        yield None


@contextmanager
def _in_notebook() -> Iterator[Callable[[Meter], None]]:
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
def _in_terminal(title: str) -> Iterator[Callable[[Meter], None]]:
    from tqdm import tqdm

    with tqdm(desc=title, bar_format="{l_bar}{bar}| {elapsed}<{remaining}{postfix}", leave=False) as bar:

        def show(meter: Meter) -> None:
            bar.total, bar.n = meter.total, meter.done
            bar.set_postfix_str(", ".join(meter.facts))

        yield show
