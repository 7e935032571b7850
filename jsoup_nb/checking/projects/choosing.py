"""The findings of one file that its settings and its comments leave, and their fixes."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

from jsoup_nb.checking.diagnosis.checking import Mended
from jsoup_nb.checking.diagnosis.findings import Diagnosis, Finding
from jsoup_nb.checking.diagnosis.mistake import Label, Mistake
from jsoup_nb.checking.projects.files import is_excluded
from jsoup_nb.checking.projects.settings import FileSettings, SettingsFinder
from jsoup_nb.checking.projects.silencing import Silenced
from jsoup_nb.checking.written.page import WrittenPage
from jsoup_nb.origins import TemplateFile


def _wanted_in(page: WrittenPage, settings: FileSettings) -> Callable[[Mistake], bool]:
    silenced = Silenced(page)
    return lambda mistake: settings.wants(mistake.code) and mistake not in silenced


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


def with_wanted_fixes(diagnosis: Diagnosis, settings: FileSettings, *, only_safe: bool) -> Mended:
    return diagnosis._checker.fully_mended(lambda page: _wanted_in(page, settings), only_safe)
