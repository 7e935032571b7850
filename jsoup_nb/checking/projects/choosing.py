"""The findings of one file that its settings and its comments leave, and their fixes."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

from jsoup_nb.checking.diagnosis.checking import Repaired
from jsoup_nb.checking.diagnosis.findings import Diagnosis, Finding
from jsoup_nb.checking.diagnosis.mistake import Label, Mistake
from jsoup_nb.checking.diagnosis.rules.pairing.missing_end_tag import missing_end_tag
from jsoup_nb.checking.diagnosis.rules.pairing.surplus_end_tag import surplus_end_tag
from jsoup_nb.checking.projects.files import is_excluded
from jsoup_nb.checking.projects.settings import FileSettings, Landmark, SettingsFinder
from jsoup_nb.checking.projects.silencing import Silenced
from jsoup_nb.checking.written.page import WrittenPage
from jsoup_nb.origins import TemplateFile

UNPAIRED = (missing_end_tag.code, surplus_end_tag.code)


def landmark(source: str, offset: int) -> Landmark:
    """A place that fixes elsewhere seldom move: how its line goes on, and how often that came before."""
    text = source[offset : offset + 40].partition("\n")[0]
    return text, source.count(text, 0, offset)


def _wanted_in(page: WrittenPage, settings: FileSettings) -> Callable[[Mistake], bool]:
    silenced = Silenced(page)

    def is_wanted(mistake: Mistake) -> bool:
        is_half = settings.paired and mistake.code in UNPAIRED
        if is_half and landmark(page.source, mistake.cause.start) in settings.paired:
            return False
        return settings.wants(mistake.code) and mistake not in silenced

    return is_wanted


def wanted_findings(diagnosis: Diagnosis, settings: FileSettings) -> list[Finding]:
    is_wanted = _wanted_in(diagnosis._page, settings)
    return [finding for finding in diagnosis if is_wanted(finding._mistake)]


def wanted_in_templates(diagnosis: Diagnosis, finder: SettingsFinder) -> list[Finding]:
    """For a page that a server wrote: each finding under the settings and comments of the template that has it."""

    @cache
    def wanted_in(file: TemplateFile) -> Callable[[Mistake], bool]:
        path = str(file.path) if file.path.is_file() else ""
        if path and is_excluded(path, finder):
            return lambda mistake: False
        settings = finder.for_file(path)
        if "jsoup-nb:" in file.stream:
            return _wanted_in(diagnosis._of_template(file)._page, settings)
        return lambda mistake: settings.wants(mistake.code)

    def is_wanted(finding: Finding) -> bool:
        if finding._origin is None:
            return True
        file, start, end = finding._origin.span
        return wanted_in(file)(replace(finding._mistake, cause=Label(start, end, "")))

    return list(filter(is_wanted, wanted_findings(diagnosis, finder.for_file("", is_fetched=True))))


def with_wanted_fixes(diagnosis: Diagnosis, settings: FileSettings, *, only_safe: bool) -> Repaired:
    return diagnosis._checker.fully_repaired(lambda page: _wanted_in(page, settings), only_safe)
