"""`pytest --jsoup-nb`: checks every HTML page that a test client receives."""

from collections.abc import Callable, Generator, Iterator
from functools import wraps
from importlib import import_module
from importlib.util import find_spec
from inspect import iscoroutinefunction
from typing import Any

import pytest

from jsoup_nb.adapters.assertions import errors_in, errors_text
from jsoup_nb.adapters.patching import patched
from jsoup_nb.adapters.recording.recording import record_templates
from jsoup_nb.checking.projects.settings import SettingsFinder
from jsoup_nb.checking.projects.summaries import FindingSummary
from jsoup_nb.exceptions import JsoupError
from jsoup_nb.parser.content_types import type_and_charset
from jsoup_nb.parser.responses import address_of
from jsoup_nb.strings import counted, visible

# Each request, and each redirect that is followed, goes through one of these once. Flask's client is Werkzeug's.
_REQUESTS = [
    ("django.test.client", "Client", "request"),
    ("django.test.client", "AsyncClient", "request"),
    ("werkzeug.test", "Client", "open"),
]


class PageChecker:
    """What a test's pages gave travels on its report, so that it also comes back from another process."""

    def __init__(self) -> None:
        self._finder = SettingsFinder()
        try:
            self._finder.of("")
        except JsoupError as error:
            raise pytest.UsageError(str(error)) from None
        self._pages: list[tuple[str, list[FindingSummary]]] = []  # since the last report
        self._unchecked: list[str] = []
        self._last: object = None
        self._reported: list[tuple[str, dict[str, Any]]] = []

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_protocol(self) -> Generator[None, object, object]:
        with record_templates(), patched(self._patches()):
            return (yield)

    def _patches(self) -> Iterator[tuple[type, str, object]]:
        for module, kind, name in _REQUESTS:
            if find_spec(module.partition(".")[0]):
                client = getattr(import_module(module), kind)
                yield client, name, self._checking(getattr(client, name))

    def _checking(self, request: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(request)
        def plain(*arguments: Any, **options: Any) -> Any:
            return self._checked(request(*arguments, **options))

        @wraps(request)
        async def waiting(*arguments: Any, **options: Any) -> Any:
            return self._checked(await request(*arguments, **options))

        return waiting if iscoroutinefunction(request) else plain

    def _checked(self, response: Any) -> Any:
        is_html = type_and_charset(response.headers.get("content-type", ""))[0] == "text/html"
        is_shown = response.status_code not in (204, 206) and not 300 <= response.status_code < 400
        if is_html and is_shown and response is not self._last:
            self._last = response
            try:
                self._pages.append(errors_in(response, self._finder))
            except JsoupError as error:
                self._unchecked.append(f"{address_of(response)}: {error}")
        return response

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        if report.when == "setup" and report.passed:  # a fixture's pages count against the test
            return report
        pages, unchecked, self._pages, self._unchecked = self._pages, self._unchecked, [], []
        places = [
            [f"{each.name}:{each.line}:{each.column}", f"{each.message} [{each.code}]"]
            for _, errors in pages
            for each in errors
        ]
        vars(report)["jsoup_nb"] = {"pages": len(pages), "errors": places, "unchecked": unchecked}
        if text := "\n\n".join(dict.fromkeys(errors_text(*page) for page in pages if page[1])):
            if report.passed and not hasattr(report, "wasxfail"):
                report.outcome, report.longrepr = "failed", text
            else:
                report.sections.append(("jsoup-nb", text))
        return report

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if (said := getattr(report, "jsoup_nb", None)) and (said["pages"] or said["unchecked"]):
            self._reported.append((report.nodeid, said))

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        tests: dict[tuple[str, str], list[str]] = {}
        for test, said in self._reported:
            for place, message in said["errors"]:
                tests.setdefault((place, message), []).append(test)
        terminalreporter.section("jsoup-nb")
        for (place, message), seen in sorted(tests.items(), key=lambda each: (-len(each[1]), each[0])):
            spread = f"{counted(len(seen), 'page')} in {counted(len(set(seen)), 'test')}"
            terminalreporter.line(visible(f"{place}: {message} ({spread})"), red=True)
        for problem in dict.fromkeys(each for _, said in self._reported for each in said["unchecked"]):
            terminalreporter.line(visible(f"Not checked: {problem}"), yellow=True)
        pages = counted(sum(said["pages"] for _, said in self._reported), "page")
        terminalreporter.line(f"{counted(len(tests), 'error') if tests else 'No errors'} in {pages}.")
