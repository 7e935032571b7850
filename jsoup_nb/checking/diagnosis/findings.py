"""`diagnose()` and what it returns."""

from __future__ import annotations

import os
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path, PurePath
from typing import Any, Literal, Unpack, overload

from jsoup_nb.checking.diagnosis.analysis import analyse
from jsoup_nb.checking.diagnosis.checking import Checker, Repaired
from jsoup_nb.checking.diagnosis.declining import UnreadLanguageError, unread_language
from jsoup_nb.checking.diagnosis.mistake import Label, Mistake
from jsoup_nb.checking.diagnosis.one_path import tell_effects_on_paths
from jsoup_nb.checking.diagnosis.patch import Patch, written
from jsoup_nb.checking.diagnosis.template_edits import in_template
from jsoup_nb.checking.templates.dialects import (
    HTML,
    dialect_of_source,
    language_named,
    language_of,
    language_of_file,
)
from jsoup_nb.checking.templates.language import Language
from jsoup_nb.display import Displayable, as_text
from jsoup_nb.dom.document import Root
from jsoup_nb.dom.element import Element
from jsoup_nb.dom.parse_options import ParseOptions, takes_options
from jsoup_nb.dom.parsing import HtmlParser, Parser
from jsoup_nb.exceptions import InputError
from jsoup_nb.explain.facts.record import ParseRecord
from jsoup_nb.garbage_collection import full_collections_deferred
from jsoup_nb.origins import TemplateFile, TemplatePlace
from jsoup_nb.parser.engine import Job, OnMeta
from jsoup_nb.parser.errors import ParseErrors
from jsoup_nb.parser.reading import Markup
from jsoup_nb.pickles import stored
from jsoup_nb.positions import SourceRange
from jsoup_nb.strings import counted
from jsoup_nb.tracing.settings import parse_watched

ChosenBy = Literal["caller", "name", "delimiters", "address"]

_FORMAT = 2  # of a pickled Finding or Diagnosis.
_ONE_PAGE = "It was checked on this page alone, and the template may write others."
_WORDS = ("severity", "code", "message", "effect", "advice")


class FixedSource(Displayable, str):
    """A `str` that shows, in a notebook, how it and its tree differ from the original."""

    _before: Root
    _after: Root
    _patches: tuple[Patch, ...]

    def __reduce__(self) -> tuple[Any, ...]:
        return str, (str(self),)


def fixed_source(checker: Checker, repaired: Repaired) -> FixedSource:
    before, after = checker.analysis.page, repaired.analysis.page
    fixed = FixedSource(after.job.source.text)
    fixed._before, fixed._after, fixed._patches = before.record.root, after.record.root, repaired.patches
    return fixed


@stored
@dataclass(frozen=True, slots=True)
class Edit:
    """Put `text` in place of that part of the source, which is empty for an insertion."""

    source_range: SourceRange
    text: str


@dataclass(frozen=True)
class Fix(Displayable):
    """Edits in source order that have been checked to repair one finding. `fixed` is the source after them.

    `is_safe` is true only if the whole file was understood, no unseen code or file could have a part in the
    mistake, no other repair is nearly as good, and the page keeps its words, links, comments and scripts.
    Otherwise the fix is a guess, and `doubt` says why.

    For a page from `Recording.parse`, the source is the template at `path`, which is otherwise None.
    """

    description: str
    edits: tuple[Edit, ...]
    fixed: str = field(repr=False, compare=False)
    is_safe: bool = False
    doubt: str = field(default="", compare=False)
    path: Path | None = None

    def __str__(self) -> str:
        return self.description


def _edits(patch: Patch) -> tuple[Edit, ...]:
    return tuple(
        Edit(patch.source.range(edit.start, edit.end), written(patch.source, edit)) for edit in patch.edits
    )


class Finding(Displayable):
    """One mistake, or one legal surprise, at the place where its author would have to edit."""

    def __init__(self, diagnosis: Diagnosis, mistake: Mistake) -> None:
        self._diagnosis, self._checker, self._mistake = diagnosis, diagnosis._checker, mistake
        self._source = source = diagnosis._page.job.source
        self.severity: Literal["error", "note"] = mistake.severity
        self.code = mistake.code
        self.message = mistake.message
        self.effect = mistake.effect
        self.advice = mistake.advice
        self.errors = ParseErrors(mistake.errors, 0, source.text)
        self.source_range = source.range(mistake.cause.start, mistake.cause.end)
        start = self.source_range.start
        self.line, self.column, self.offset = start.line, start.column, start.offset
        self._origin = source.origins.at(mistake.cause.start, mistake.cause.end) if source.origins else None
        self._where = source.where(mistake.cause.start)

    @property
    def written_at(self) -> TemplatePlace | None:
        """The place in a template that wrote the cause, for a page from `Recording.parse`. None if not known."""
        return self._origin.place if self._origin else None

    @cached_property
    def fix(self) -> Fix | None:
        """The edits that repair it, or None if no repair passes the check.

        The check is made when this is first asked for: the finding goes, no other comes, and the meaning is kept.
        """
        with full_collections_deferred():
            return self._fix_in_template() if self._source.origins else self._fix_in_source()

    def _fix_in_template(self) -> Fix | None:
        """The template's own fix if the mistake shows in it alone, since that heeds its loops and conditions."""
        if not (self._origin and self._origin.is_copy and self._source.origins):
            return None
        file, start, _ = self._origin.span
        for each in self._diagnosis._of_template(file):
            if (each.code, each._mistake.cause.start) == (self.code, start) and each.fix:
                return replace(each.fix, path=file.path)
        if (repaired := self._checker.repaired([self._mistake])) is None:
            return None
        page, edits = self._source, repaired.patches[0].edits
        for file, made in in_template(page.stream, self._source.origins, self._mistake.cause.start, edits):
            before = self._diagnosis._of_template(file)
            patch = Patch(file.source, [replace(self._mistake, edits=made)])
            fixed = FixedSource(patch.result())
            after = diagnose(fixed, dialect="jinja")
            if len(after.errors) <= len(before.errors):
                fixed._before, fixed._after, fixed._patches = before.document, after.document, (patch,)
                return Fix(self.advice, _edits(patch), fixed, False, _ONE_PAGE, file.path)
        return None

    def _fix_in_source(self) -> Fix | None:
        repaired = self._checker.repaired([self._mistake])
        if repaired is None:
            return None
        doubt = self._checker.doubt_about(self._mistake, repaired)
        fixed = fixed_source(self._checker, repaired)
        return Fix(self.advice, _edits(repaired.patches[0]), fixed, not doubt, doubt.value if doubt else "")

    def __str__(self) -> str:
        return f"{self._where} {self.severity}[{self.code}]: {self.message}"

    def __repr__(self) -> str:
        return f"<Finding {self.code} at {self._where}>"

    def __reduce__(self) -> tuple[Any, ...]:
        words = {name: getattr(self, name) for name in (*_WORDS, "errors", "source_range")}
        return restore_finding, (_FORMAT, self._diagnosis, words)

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Only format 1 has a state. Findings that were pickled together share their page, and so one diagnosis."""
        page = state["_page"]
        if not hasattr(page, "diagnosis"):
            page.diagnosis = diagnose_as_html(page.observed.root)
        vars(self).update(vars(restore_finding(1, page.diagnosis, state)))


class Diagnosis(Displayable, Sequence[Finding]):
    """The findings in source order. Get one from `diagnose()`."""

    def __init__(self, parse: ParseRecord, language: Language, chosen_by: ChosenBy, file_name: str) -> None:
        self._checker, self._chosen_by = Checker(analysis := analyse(parse, language, file_name)), chosen_by
        tell_effects_on_paths(analysis)
        mistakes = sorted(analysis.mistakes, key=lambda mistake: mistake.cause.start)
        self._page = analysis.page
        self._findings = [Finding(self, mistake) for mistake in mistakes]
        self._of_templates: dict[TemplateFile, Diagnosis] = {}
        if parse.job.source.origins:
            self._findings = _once_each(self._findings)

    def _of_template(self, file: TemplateFile) -> Diagnosis:
        if file not in self._of_templates:
            self._of_templates[file] = diagnose(file.source.text, dialect="jinja")
        return self._of_templates[file]

    @property
    def document(self) -> Root:
        """The Document, or the Fragment, that a browser makes of the markup as it is, even if it is a template."""
        return self._page.parse.root

    @property
    def dialect(self) -> str:
        """What it was read as: "html", "jinja", "erb", "handlebars", "php" or "markdown"."""
        return self._page.template.language.dialect

    @property
    def errors(self) -> list[Finding]:
        """The findings that change the tree, or lose something that the author wrote."""
        return [finding for finding in self._findings if finding.severity == "error"]

    @property
    def notes(self) -> list[Finding]:
        """The findings that are only invalid or surprising."""
        return [finding for finding in self._findings if finding.severity == "note"]

    @cached_property
    def fixed(self) -> str:
        """The source with every fix made that passes its check, safe or not, and all else as it was.

        If too many fixes fail their check to find all that pass, a warning says so.
        """
        with full_collections_deferred():
            return fixed_source(self._checker, self._checker.fully_repaired())

    def __len__(self) -> int:
        return len(self._findings)

    @overload
    def __getitem__(self, index: int) -> Finding: ...

    @overload
    def __getitem__(self, index: slice) -> list[Finding]: ...

    def __getitem__(self, index: int | slice) -> Finding | list[Finding]:
        return self._findings[index]

    def __reduce__(self) -> tuple[Any, ...]:
        return restore_diagnosis, (
            _FORMAT,
            self.document,
            self._page.template.language.name,
            self._chosen_by,
            self._checker.analysis.file_name,
        )

    def __str__(self) -> str:
        return as_text(self)

    def __repr__(self) -> str:
        return f"<Diagnosis: {counted(len(self.errors), 'error')}, {counted(len(self.notes), 'note')}>"


def _once_each(findings: list[Finding]) -> list[Finding]:
    """A loop writes its mistake many times."""
    firsts: dict[object, Finding] = {}
    for finding in findings:
        origin, cause = finding._origin, finding._mistake.cause
        printed = origin and not origin.is_copy and finding._source.stream[cause.start : cause.end]
        firsts.setdefault((finding.code, origin.span[:2], printed) if origin else finding, finding)
    return list(firsts.values())


@takes_options(without=("shadow_roots",), inherited=True)
def diagnose(
    markup: Markup | Root,
    *,
    context: str | Element | None = None,
    parser: Parser | None = None,
    dialect: str = "auto",
    **options: Unpack[ParseOptions],
) -> Diagnosis:
    """Find each mistake in the markup at its cause, with the parse errors that follow from it.

    `markup` is a `str` (always markup, never a file name), bytes, a path or an open file. Given a Document or
    Fragment, this is about the parse that made it.

    `dialect` is the template language: "html" for none, "jinja" (also Django, Twig, Nunjucks and Liquid), "erb"
    (also EJS), "handlebars" (also Mustache and Go), "php" or "markdown". "auto" goes by the file's name, and then
    by the delimiters in it. Template code is never run, reported or edited. With "auto", a language that we do not
    read, such as Blade or Vue, or a template of something other than HTML, raises a `JsoupError` that names it.

    `context` is an Element, or a name such as "tr", to parse the markup inside. `parser` is a `Parser` with the
    settings to start from, which these overrule:

    >>> diagnosis = diagnose("<!DOCTYPE html><title>Tea</title><h2>Green</h3>")
    >>> [finding.code for finding in diagnosis]
    ['mistyped-tag']
    >>> print(diagnosis.fixed)
    <!DOCTYPE html><title>Tea</title><h2>Green</h2>
    """
    return diagnose_file(markup, file_name_of(markup), dialect, context, parser, **options)


def diagnose_file(
    markup: Markup | Root,
    name: str,
    dialect: str = "auto",
    context: str | Element | None = None,
    parser: Parser | None = None,
    **options: Any,
) -> Diagnosis:
    """The same for markup that has been read from a file of that name."""
    with full_collections_deferred():
        parse, chosen, chosen_by = read_for_diagnosis(markup, name, dialect, context, parser, **options)
        source = parse.job.source.stream
        if chosen_by in ("name", "delimiters") and (language := unread_language(name, source)):
            raise UnreadLanguageError(language)
        is_xml_by_name = parse.job.xml and name and dialect == "auto" and not (parser and parser._reads_xml)
        if is_xml_by_name and dialect_of_source(source) not in ("html", "markdown"):
            raise UnreadLanguageError("templated XML")
        return Diagnosis(parse, chosen, chosen_by, PurePath(name).name)


def read_for_diagnosis(
    markup: Markup | Root,
    name: str,
    dialect: str,
    context: str | Element | None,
    parser: Parser | None,
    **options: Any,
) -> tuple[ParseRecord, Language, ChosenBy]:
    asked = language_named(dialect)
    if asked not in (None, HTML) and name and not (parser and parser._reads_xml):
        parser = HtmlParser(**vars(parser)) if parser else Parser.html()  # whatever the file's ending says
    _, parse = parse_watched(markup, _record, context, parser, **options)
    if parse.job.xml and asked not in (None, HTML):
        raise InputError(f"The dialect {dialect!r} is for templates of HTML, so it does not go with XML.")
    return parse, *chosen_language(parse.job, asked, name)


def chosen_language(job: Job, asked: Language | None, name: str) -> tuple[Language, ChosenBy]:
    if job.xml:
        return HTML, "caller"
    if not asked and not name and job.base_uri.lower().startswith(("http:", "https:")):
        return HTML, "address"  # a server has run any template
    chosen_by: ChosenBy = "caller" if asked else "name" if language_of_file(name) else "delimiters"
    return language_of(job.source.stream, name, asked), chosen_by


def file_name_of(markup: object) -> str:
    name = markup if isinstance(markup, os.PathLike) else getattr(markup, "name", "")
    return os.fsdecode(name) if isinstance(name, str | bytes | os.PathLike) else ""


def _record(job: Job, on_meta: OnMeta) -> tuple[Root, ParseRecord]:
    record = ParseRecord(job, on_meta)
    return record.root, record


def diagnose_as_html(document: Root) -> Diagnosis:
    """For pickles of format 1, which knew no templates."""
    return diagnose(document, dialect="html")


def restore_diagnosis(version: int, *stored: Any) -> Diagnosis:
    document, dialect, chosen_by, file_name = stored
    diagnosis = diagnose_file(document, file_name, dialect)
    diagnosis._chosen_by = chosen_by
    return diagnosis


def restore_finding(version: int, diagnosis: Diagnosis, stored: dict[str, Any]) -> Finding:
    """Today's finding of that kind and place. If there is none, the stored words, with no fix."""
    place = stored["source_range"]
    first = bisect_left(diagnosis, place.start.offset, key=lambda finding: finding.offset)
    for finding in diagnosis[first : first + 20]:
        if (finding.code, finding.offset) == (stored["code"], place.start.offset):
            return finding
    start, end = (diagnosis._page.job.source.stream_offset(at.line, at.column) for at in (place.start, place.end))
    words = {name: stored[name] for name in _WORDS}
    return Finding(diagnosis, Mistake(Label(start, end, "here"), errors=list(stored["errors"]), **words))
