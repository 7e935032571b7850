"""The findings of one file that its settings and its comments leave, and their fixes."""

from collections.abc import Callable

from jsoup_nb.checking.diagnosis.checking import Mended
from jsoup_nb.checking.diagnosis.findings import Diagnosis, Finding
from jsoup_nb.checking.diagnosis.mistake import Mistake
from jsoup_nb.checking.projects.settings import FileSettings
from jsoup_nb.checking.projects.silencing import Silenced
from jsoup_nb.checking.written.page import WrittenPage


def _wanted_in(page: WrittenPage, settings: FileSettings) -> Callable[[Mistake], bool]:
    silenced = Silenced(page)
    return lambda mistake: settings.wants(mistake.code) and mistake not in silenced


def wanted_findings(diagnosis: Diagnosis, settings: FileSettings) -> list[Finding]:
    is_wanted = _wanted_in(diagnosis._page, settings)
    return [finding for finding in diagnosis if is_wanted(finding._mistake)]


def with_wanted_fixes(diagnosis: Diagnosis, settings: FileSettings, *, only_safe: bool) -> Mended:
    return diagnosis._checker.fully_mended(lambda page: _wanted_in(page, settings), only_safe)
