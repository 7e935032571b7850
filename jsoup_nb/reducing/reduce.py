"""`reduce()`."""

import time
import warnings
from collections.abc import Callable

from jsoup_nb.checking.diagnosis.findings import Finding
from jsoup_nb.dom.document import Root
from jsoup_nb.dom.parsing import parse
from jsoup_nb.exceptions import InputError, InputTypeError, warn
from jsoup_nb.parser.reading import Markup
from jsoup_nb.progress import Meter, progress_display
from jsoup_nb.reducing import cuts
from jsoup_nb.reducing.findings import HasFinding
from jsoup_nb.reducing.search import Candidate, Search
from jsoup_nb.strings import counted

_COARSE_CUTS = cuts.subtrees, cuts.wrappers, cuts.attributes, cuts.tokens, cuts.words
_SECONDS_BETWEEN_METERS = 0.25


class _OutOfTimeError(Exception):
    pass


def reduce(
    markup: Markup | Root,
    keep: Finding | str | Callable[[str], object],
    *,
    timeout: float | None = 60,
    progress: bool | None = None,
) -> str:
    """Remove subtrees, attributes and then characters, down to the least markup for which `keep` holds.

    `markup` is a `str`, bytes, a path, an open file, or a Document, which stands for its source. `keep` is a
    `Finding`, a finding's code, or a function that takes markup and says whether it still shows the problem. If the
    function raises an exception for a cut, that cut is not made. For a finding, tag names and the word that it
    points at stay whole, and no cut may bring a new error.

    After `timeout` seconds the least so far is returned, with a warning. `progress` shows or hides the meter, which
    by default appears in a notebook or a terminal.

    >>> page = "<h1>Tea</h1><table class=menu><tr><td>Green</td></tr>Sold out!</table>"
    >>> reduce(page, lambda markup: parse(markup).select("tbody"))
    '<table><tr>'
    """
    if not (isinstance(keep, Finding | str) or callable(keep)):
        raise InputTypeError(
            f"keep must be a Finding, a code or a function of the markup, not {type(keep).__name__}."
        )
    if timeout is not None and not (isinstance(timeout, int | float) and timeout > 0):
        raise InputError(f"timeout must be a number of seconds above 0, or None, not {timeout!r}.")
    began = shown = time.monotonic()
    tries = 0
    page = markup if isinstance(markup, Root) else parse(markup)
    if page._job is None:
        raise InputError(f"This {type(page).__name__} was not returned by a parse, so it has no source.")
    with progress_display("Reducing", progress) as show, warnings.catch_warnings():
        warnings.simplefilter("ignore")  # scraps of markup look like file names and other formats
        test = HasFinding(page, keep) if isinstance(keep, Finding | str) else _Satisfies(page.source, keep)

        def timed_test(candidate: Candidate) -> bool:
            nonlocal tries, shown
            now, tries = time.monotonic(), tries + 1
            if timeout is not None and now - began > timeout:
                raise _OutOfTimeError
            if show and now - shown > _SECONDS_BETWEEN_METERS:
                show(_meter(search.best.text, len(test.text), tries))
                shown = now
            return test(candidate)

        search = Search(test.text, timed_test)
        try:
            if isinstance(test, HasFinding):
                search.narrow_to(test.offset, cuts.subtrees)
            search.run(
                [*_COARSE_CUTS, cuts.characters_outside_names if isinstance(test, HasFinding) else cuts.characters]
            )
            return search.best.text
        except _OutOfTimeError:
            pass
    warn(
        f"reduce stopped after {timeout:g} s, at {counted(len(search.best.text), 'character')}. "
        "To go on, reduce the result, or pass a larger timeout."
    )
    return search.best.text


class _Satisfies:
    def __init__(self, text: str, keep: Callable[[str], object]) -> None:
        self.text, self._keep = text, keep
        if not keep(text):
            raise InputError("keep is false for the markup as it is, so there is nothing to keep.")

    def __call__(self, candidate: Candidate) -> bool:
        try:
            return bool(self._keep(candidate.text))
        except Exception:  # such as a look-up of an element that the cut took
            return False


def _meter(best: str, length: int, tries: int) -> Meter:
    """The bar counts halvings, as the last hundred characters take as long as the first hundred thousand."""
    facts = f"{len(best):,} of {counted(length, 'character')} left", counted(tries, "test")
    return Meter("Reducing", length.bit_length() - len(best).bit_length(), length.bit_length(), facts, best)
