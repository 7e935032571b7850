"""`survey()` and what it returns."""

from __future__ import annotations

import os
import time
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from io import IOBase
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, cast, overload

from jsoup_nb.checking.diagnosis.declining import UnreadLanguageError
from jsoup_nb.checking.diagnosis.findings import Diagnosis, Finding, diagnose
from jsoup_nb.checking.projects.choosing import wanted_findings
from jsoup_nb.checking.projects.files import files_named
from jsoup_nb.checking.projects.following import Followed, Joining, join, joinings
from jsoup_nb.checking.projects.settings import Codes, FileSettings, SettingsFinder
from jsoup_nb.checking.projects.summaries import FindingSummary, grouped, summarised
from jsoup_nb.display import Displayable
from jsoup_nb.dom.document import Root
from jsoup_nb.dom.node import Node
from jsoup_nb.dom.parsing import Parser
from jsoup_nb.exceptions import InputError, InputTypeError, JsoupError, optional_library, warn
from jsoup_nb.garbage_collection import TreeCollector
from jsoup_nb.net.redaction import redacted_url
from jsoup_nb.net.response import Response
from jsoup_nb.parser.reading import AnyResponse
from jsoup_nb.parser.responses import is_response
from jsoup_nb.pickles import stored
from jsoup_nb.progress import Meter, progress_display
from jsoup_nb.strings import counted, visible

if TYPE_CHECKING:
    import pandas

Surveyed = Path | Root | Response
_SECONDS_BETWEEN_REPORTS = 0.2
_SLOW_SIZE = 200_000
_COLUMNS = ("name", "line", "column", "severity", "code", "message", "advice")


@stored
class SurveyedPage(NamedTuple):
    """All that is needed to diagnose it again."""

    page: Surveyed
    dialect: str
    parser: Parser | None

    def diagnosis(self) -> Diagnosis:
        markup = self.page.parse() if isinstance(self.page, Response) else self.page
        return diagnose(markup, dialect=self.dialect, parser=self.parser)


@dataclass(frozen=True, repr=False)
class SurveyPlace(Displayable, FindingSummary):
    """One finding of a survey. `name` is that of its file, or its page's address."""

    _page: SurveyedPage = field(compare=False)

    @property
    def diagnosis(self) -> Diagnosis:
        """The Diagnosis of the whole file. It is made again, since a survey keeps no trees."""
        return self._page.diagnosis()

    @property
    def finding(self) -> Finding:
        """The Finding in `diagnosis` that this place stands for, with its fix."""
        for finding in self.diagnosis:
            if finding.code == self.code and summarised(finding).source_range == self.source_range:
                return finding
        raise InputError(
            f"{visible(self.name)} has changed since the survey, and no longer has this finding there."
        )

    @cached_property
    def fix(self) -> Literal["safe", "unsafe", ""]:
        """Whether `finding` has a safe fix, a guess or none. This reads the file again."""
        fix = self.finding.fix
        return ("safe" if fix.is_safe else "unsafe") if fix else ""

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "_diagnose" in state:  # format 2
            state["_page"] = SurveyedPage(*state.pop("_diagnose").args)
        vars(self).update(state)

    def __str__(self) -> str:
        return visible(f"{self.name}:{self.line}:{self.column} {self.severity}[{self.code}]: {self.message}")

    def __repr__(self) -> str:
        return f"<SurveyPlace {self.code} at {self.name!r} {self.line}:{self.column}>"


class SurveyGroup(Displayable):
    """The findings that seem to have one cause, such as a mistake in a footer that many pages share."""

    def __init__(self, places: list[SurveyPlace]) -> None:
        self.places, self.count = places, len(places)
        self.severity: Literal["error", "note"] = places[0].severity
        self.code, self.message = places[0].code, places[0].message

    def __repr__(self) -> str:
        return f"<SurveyGroup {self.code} in {counted(self.count, 'place')}>"


class Survey(Displayable, Sequence[SurveyGroup]):
    """The findings of many pages, grouped by cause. Get one from `survey()`.

    `groups` has the errors first, and the commonest first. `skipped` has the language of each file that is in one
    that we do not read. `unreadable` says why each other file that is left out was.
    """

    skipped: Mapping[str, str] = MappingProxyType({})  # a pickle of format 2 has none

    def __init__(
        self, places: list[SurveyPlace], file_count: int, unreadable: dict[str, str], skipped: dict[str, str]
    ) -> None:
        self.groups = [SurveyGroup(group) for group in grouped(places)]
        self.file_count, self.unreadable, self.skipped = file_count, unreadable, skipped

    def to_dataframe(self) -> pandas.DataFrame:
        """A row for each finding. `group` is the index of its group. Invisible characters are spelled out."""
        rows = [
            (number, *(_for_a_table(getattr(place, column)) for column in _COLUMNS))
            for number, group in enumerate(self.groups)
            for place in group.places
        ]
        frame: pandas.DataFrame = optional_library("pandas", "to_dataframe", "lab").DataFrame(
            rows, columns=["group", *_COLUMNS]
        )
        return frame

    def __len__(self) -> int:
        return len(self.groups)

    @overload
    def __getitem__(self, index: int) -> SurveyGroup: ...

    @overload
    def __getitem__(self, index: slice) -> list[SurveyGroup]: ...

    def __getitem__(self, index: int | slice) -> SurveyGroup | list[SurveyGroup]:
        return self.groups[index]

    def __repr__(self) -> str:
        return f"<Survey of {counted(self.file_count, 'file')}: {counted(len(self.groups), 'group')}>"


def survey(
    *sources: object,
    dialect: str = "auto",
    select: Codes | None = None,
    ignore: Codes = (),
    parser: Parser | None = None,
    progress: bool | None = None,
) -> Survey:
    """Diagnose many pages, and group the findings by their cause.

    Each of the `sources` is a file, a folder, a pattern such as "site/**/*.html", a Document, a Response, or a list
    of these. Files that `.gitignore` names are passed over. Settings under `[tool.jsoup-nb]` in `pyproject.toml`
    apply, and so do comments that silence findings.

    `dialect` is the template language: "html" for none, "jinja" (also Django, Twig, Nunjucks and Liquid), "erb"
    (also EJS), "handlebars" (also Mustache and Go), "php" or "markdown". "auto" goes by the file's name, and then
    by the delimiters in it. Files in other languages, such as Blade or Vue, are skipped and counted.

    `select` has the only codes to report, such as "duplicate-id", and `ignore` has codes to leave out. `parser` is
    a `Parser` with the settings to read files with. `progress=False` hides the progress bar.

    >>> pages = [parse(f"<!DOCTYPE html><title>{tea}</title><h2>Shop</h3>") for tea in ("Green", "Black")]
    >>> [(group.code, group.count) for group in survey(pages, progress=False).groups]
    [('mistyped-tag', 2)]
    """
    finder = SettingsFinder(dialect, select, ignore)
    skipped: dict[str, str] = {}
    pages = list(dict.fromkeys(_pages(sources, finder, skipped, xml=bool(parser and parser._reads_xml))))
    places: list[SurveyPlace] = []
    unreadable, file_count, next_report, collector = {}, 0, 0.0, TreeCollector()
    with progress_display("Surveying", progress) as show:
        files = {str(page): finder.for_file(str(page)) for page in pages if isinstance(page, Path)}
        todo = [] if parser and parser._reads_xml else joinings(files, sources, finder)
        followed = Followed((each, join(each)) for each in _counted(todo, show))
        for number, page in enumerate(pages):
            name = _name_of(page, number)
            if show and (time.monotonic() > next_report or _is_slow(page)):
                show(
                    Meter("Surveying", number, len(pages), (f"{number:,} of {counted(len(pages), 'file')}",), name)
                )
                next_report = time.monotonic() + _SECONDS_BETWEEN_REPORTS
            is_file = isinstance(page, Path)
            settings = followed.settings_for(name, files[name]) if is_file else finder.for_file("", is_fetched=True)
            try:
                places += _places(page, name, settings, parser if is_file else None)
                places += [
                    SurveyPlace(
                        **vars(finding), _page=SurveyedPage(Parser.html().parse(joining.source()), "jinja", None)
                    )
                    for finding, joining in followed.added_to(name)
                ]
                file_count += 1
            except UnreadLanguageError as error:
                skipped[name] = error.language
            except (OSError, JsoupError) as error:
                unreadable[name] = (
                    f"{error.strerror}." if isinstance(error, OSError) and error.strerror else str(error)
                )
            collector.collect_if_due()
    return Survey(places, file_count, unreadable, skipped)


def _counted(todo: list[Joining], show: Callable[[Meter], None] | None) -> Iterator[Joining]:
    for number, joining in enumerate(todo):
        if show and not number % 10:
            show(Meter("Following includes", number, len(todo), (), joining.composed.path))
        yield joining


def _for_a_table(value: object) -> object:
    return visible(value) if isinstance(value, str) else value


def _pages(
    sources: Iterable[object], finder: SettingsFinder, skipped: dict[str, str], *, xml: bool
) -> Iterator[Surveyed]:
    for source in sources:
        if isinstance(source, Root | Response):
            yield source
        elif is_response(source):
            yield Parser().parse(cast(AnyResponse, source))
        elif isinstance(source, str) and "<" in source and not os.path.lexists(source):
            raise InputError("To survey, a str is the name of a file or folder. For markup, pass parse(markup).")
        elif isinstance(source, str) and source.lower().startswith(("http://", "https://")):
            raise InputError(
                "To survey, a str is the name of a file or folder. For a URL, pass connect(url).get()."
            )
        elif isinstance(source, str | os.PathLike):
            for path, language in files_named(os.fsdecode(source), finder, xml=xml):
                if language:
                    skipped[str(Path(path))] = language
                else:
                    yield Path(path)
        elif isinstance(source, Iterable) and not isinstance(source, bytes | bytearray | Node | IOBase):
            yield from _pages(source, finder, skipped, xml=xml)
        else:
            raise InputTypeError(
                f"survey takes files, folders, Documents and Responses, not {type(source).__name__}."
            )


def _is_slow(page: Surveyed) -> bool:
    """Then the bar must name it, and not some quick file before it."""
    return isinstance(page, Path) and os.path.isfile(page) and page.stat().st_size > _SLOW_SIZE


def _name_of(page: Surveyed, number: int) -> str:
    if isinstance(page, Path):
        return str(page)
    address = page.url if isinstance(page, Response) else page._job and page._job.base_uri
    return redacted_url(address) if address else f"document {number + 1}"


def _places(page: Surveyed, name: str, settings: FileSettings, parser: Parser | None) -> list[SurveyPlace]:
    again = SurveyedPage(page.absolute() if isinstance(page, Path) else page, settings.dialect, parser)
    with warnings.catch_warnings(record=True, action="always") as caught:
        findings = wanted_findings(again.diagnosis(), settings)
    for warning in caught:  # as it was, it would not say which file it is about
        warn(f"{visible(name)}: {warning.message}", warning.category)
    summaries = (summarised(finding, name) for finding in findings)
    return [SurveyPlace(**vars(each), _page=again) for each in summaries]
