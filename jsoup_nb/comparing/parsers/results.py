"""`compare`: which parsers build our tree, and what the others build."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property

from jsoup_nb.comparing.differences.changes import Difference
from jsoup_nb.comparing.parsers.copying import document_from
from jsoup_nb.comparing.parsers.others import PARSERS
from jsoup_nb.display import Displayable
from jsoup_nb.dom.document import Document
from jsoup_nb.dom.equality import same_tree
from jsoup_nb.dom.node import Node
from jsoup_nb.dom.parsing import Parser
from jsoup_nb.exceptions import InputError, InputTypeError, MissingExtraError, require_str
from jsoup_nb.explain.facts.reparsing import parsed_again
from jsoup_nb.parser.reading import Markup
from jsoup_nb.strings import counted, excerpt

OURS = "jsoup_nb"


class ParserResult(Displayable):
    """What one other parser made of the markup."""

    def __init__(self, name: str, ours: Document, like: Document | None = None) -> None:
        """It parses with the settings of `like`, by default those of `ours`."""
        parser = PARSERS[name]
        self._name, self._ours, self._has_namespaces = name, ours, parser.has_namespaces
        self._version = ""
        self._document: Document | None = None
        self._error: Exception | None = None
        try:
            self._version = parser.version()
            self._document = document_from(parser.rows(like or ours), ours.location)
        except MissingExtraError:
            raise
        except Exception as error:
            self._error = error
        self._agrees = self._has_tree_of(ours)

    @property
    def name(self) -> str:
        """Which parser it was: "chromium", "html5lib", "lxml" or "html.parser"."""
        return self._name

    @property
    def version(self) -> str:
        """For people to read. Empty if the parser could not even start."""
        return self._version

    @property
    def document(self) -> Document | None:
        """Its tree, made of our nodes, so that `select` works on it. None if it failed."""
        return self._document

    @property
    def error(self) -> Exception | None:
        """What it raised, if it failed."""
        return self._error

    @property
    def agrees(self) -> bool:
        """Whether it built our tree, white space included."""
        return self._agrees

    @cached_property
    def difference(self) -> Difference | None:
        """From our tree, on the left, to its tree. None if it failed."""
        if self._document is None:
            return None
        return Difference(self._ours, self._document, namespaces=self._has_namespaces)

    def _has_tree_of(self, other: Document | None) -> bool:
        return bool(other and self._document and same_tree(other, self._document, namespaces=self._has_namespaces))

    def __repr__(self) -> str:
        verdict = "failed" if self._document is None else "agrees" if self._agrees else "differs"
        return f"<ParserResult: {self._name} {verdict}>"


class Comparison(Displayable, Mapping[str, ParserResult]):
    """The other parsers' results, by name."""

    def __init__(self, ours: Document, results: Iterable[ParserResult], missing: dict[str, str]) -> None:
        self._ours, self._missing = ours, missing
        self._results = {result.name: result for result in results}
        self._with_scripting: ParserResult | None = None
        job, chromium = ours._job, self._results.get("chromium")
        if job and not job.scripting and chromium and chromium.document and ours.select_first("noscript"):
            self._with_scripting = ParserResult("chromium", ours, parsed_again(job, scripting=True))

    @property
    def with_scripting(self) -> ParserResult | None:
        """Chromium's tree with scripting on, as in a browser, if a `<noscript>` makes that another tree."""
        return None if self._with_scripting is None or self._with_scripting.agrees else self._with_scripting

    @property
    def document(self) -> Document:
        """Our tree."""
        return self._ours

    @property
    def agree(self) -> bool:
        """Whether every parser that was tried built our tree."""
        return all(result.agrees for result in self.values())

    @cached_property
    def groups(self) -> tuple[tuple[str, ...], ...]:
        """For each tree, the names of the parsers that built it. The first group begins with "jsoup_nb"."""
        others: list[list[str]] = []
        for name, result in self.items():
            if result.document and not result.agrees:
                if group := next((each for each in others if result._has_tree_of(self[each[0]].document)), None):
                    group.append(name)
                else:
                    others.append([name])
        return (OURS, *(name for name, result in self.items() if result.agrees)), *map(tuple, others)

    @property
    def missing(self) -> dict[str, str]:
        """The parsers that were left out for not being installed, each with how to get it."""
        return dict(self._missing)

    def __getitem__(self, name: str) -> ParserResult:
        return self._results[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._results)

    def __len__(self) -> int:
        return len(self._results)

    def __repr__(self) -> str:
        return f"<Comparison: {self._tally()}>"

    def _tally(self) -> str:
        failed = sum(result.document is None for result in self.values())
        tally = f"{counted(len(self) + 1, 'parser')}, {counted(len(self.groups), 'tree')}"
        return f"{tally}, {counted(failed, 'failure')}" if failed else tally


def compare(
    markup: Markup | Document, parsers: str | Iterable[str] | None = None, *, scripting: bool | None = None
) -> Comparison:
    """Set our tree beside those that other parsers build from the same markup.

    `markup` is a `str`, bytes, a path, an open file, or a Document, whose source is used. Every parser gets the
    same text, decoded once by us. `parsers` is one or several of "chromium", "html5lib", "lxml" and "html.parser":
    by default, all that are installed. Chromium runs no script and fetches nothing. A parser that fails is reported
    in its result.

    With `scripting`, our parser, Chromium and html5lib read `<noscript>` as text, as a browser does. By default it
    is off for markup, and as it was for a Document.

    White space and implied elements count as differences; namespaces do only for Chromium and html5lib.

    >>> compare("<p>One<p>Two", ["html5lib", "html.parser"]).groups
    (('jsoup_nb', 'html5lib'), ('html.parser',))
    """
    names = list(PARSERS) if parsers is None else _known(parsers)
    ours = _our_tree(markup, scripting)
    results, missing = [], {}
    for name in names:
        try:
            results.append(ParserResult(name, ours))
        except MissingExtraError as error:
            if parsers is not None:
                raise
            missing[name] = str(error)
    if not results:
        raise MissingExtraError(
            "No other parser is installed. html.parser (through BeautifulSoup), lxml and html5lib come with the "
            "extra jsoup_nb[compare], and Chromium is driven by jsoup_nb[browser]."
        )
    return Comparison(ours, results, missing)


def _known(parsers: str | Iterable[str]) -> list[str]:
    if not isinstance(parsers, Iterable):
        raise InputTypeError(f"parsers must be a name or a list of names, not {type(parsers).__name__}.")
    given = [parsers] if isinstance(parsers, str) else parsers
    names = [require_str(name, "A parser's name").lower() for name in given]
    known = ", ".join(map(repr, PARSERS))
    for name in names:
        if name not in PARSERS and name != OURS:
            raise InputError(f"There is no parser named '{excerpt(name)}'. The known ones are {known}.")
    if not (chosen := [name for name in PARSERS if name in names]):
        raise InputError(f"Name at least one other parser to compare with: {known}.")
    return chosen


def _our_tree(markup: Markup | Document, scripting: bool | None) -> Document:
    if not isinstance(markup, Node):
        return Parser.html(scripting=bool(scripting)).parse(markup)
    if not isinstance(markup, Document):
        raise InputTypeError(
            f"compare takes markup or a whole Document, not one {type(markup).__name__}. Pass its outer_html."
        )
    job = markup._job
    if job is None:
        raise InputError("This Document was not returned by a parse, so it has no source. Pass its outer_html.")
    if job.xml:
        raise InputError(
            "compare is for HTML parsers, and this Document is XML. To read it as HTML, pass its source."
        )
    # Parsed again, since the document may have been edited.
    ours = parsed_again(job, scripting=job.scripting if scripting is None else scripting)
    ours._encoding, ours.base_uri = markup.encoding, markup.location
    return ours
