"""`assert_no_errors`, for tests of a site."""

import os

from jsoup_nb.adapters.recording.recording import current_recording
from jsoup_nb.adapters.wrong_responses import problem_with
from jsoup_nb.checking.diagnosis.findings import diagnose
from jsoup_nb.checking.projects.choosing import wanted_findings, wanted_in_templates
from jsoup_nb.checking.projects.settings import Codes, SettingsFinder
from jsoup_nb.checking.projects.summaries import FindingSummary, summarised
from jsoup_nb.dom.document import Root
from jsoup_nb.dom.parsing import Parser
from jsoup_nb.exceptions import JsoupError
from jsoup_nb.net.redaction import redacted_url
from jsoup_nb.parser.reading import Markup
from jsoup_nb.strings import counted, visible
from jsoup_nb.views.reprs.findings import finding_text

_MOST_SHOWN = 10


class MarkupAssertionError(JsoupError, AssertionError):
    """A test runner takes it for a failed assertion."""


def assert_no_errors(page: Markup | Root, *, ignore: Codes = (), status_code: int | None = None) -> None:
    """Raise an `AssertionError` with the text and the place of each error in the page. Notes pass.

    `page` is a response, a Document, a path or markup. Inside `record_templates()`, or for a Document from
    `Recording.parse`, the places are those in the templates. `ignore` has codes to let pass, as well as those in
    the project's settings.

    It also fails where there is no page to check: for a redirect, an error page, a body that is not markup, or an
    empty one. For a page that is meant to have a status such as 404, pass that as `status_code`.

    >>> assert_no_errors("<!DOCTYPE html><title>Tea</title><h2>Green</h2>")
    """
    __tracebackhide__ = True
    if problem := problem_with(page, status_code):
        raise MarkupAssertionError(problem)
    if not isinstance(page, os.PathLike):
        page = _parsed(page)
        if page._job and not page.source.strip():
            raise MarkupAssertionError("The page is empty, so there is nothing to check.")
    name, errors = errors_in(page, SettingsFinder(ignore=ignore))
    if errors:
        raise MarkupAssertionError(errors_text(name, errors))


def errors_in(page: Markup | Root, finder: SettingsFinder) -> tuple[str, list[FindingSummary]]:
    """What to call the page, and the errors that the settings and comments leave."""
    if isinstance(page, os.PathLike):
        name = os.fsdecode(page)
        settings = finder.for_file(name)
        findings = wanted_findings(diagnose(page, dialect=settings.dialect), settings)
    else:
        page = _parsed(page)
        name = redacted_url(page._job.base_uri) if page._job else ""
        findings = wanted_in_templates(diagnose(page, dialect="html"), finder)
    return name or "the page", [summarised(each, name) for each in findings if each.severity == "error"]


def _parsed(page: Markup | Root) -> Root:
    if isinstance(page, Root):
        return page
    recording = current_recording()
    return recording._parse(page, Parser()) if recording else Parser().parse(page)


def errors_text(name: str, errors: list[FindingSummary]) -> str:
    more = [f"And {len(errors) - _MOST_SHOWN:,} more."] if len(errors) > _MOST_SHOWN else []
    heading = f"{counted(len(errors), 'error')} in {visible(name)}"
    return "\n\n".join([heading, *map(finding_text, errors[:_MOST_SHOWN]), *more])
