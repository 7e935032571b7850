import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.lab import QUIET, Notebook, is_ours, lab_server
from tests.browser.site import site, visitor  # noqa: F401 - fixtures
from tests.suites import unavailable


@pytest.fixture(scope="package")
def chromium():
    if not shutil.which("chromium"):
        unavailable("chromium is not on the PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        yield browser
        browser.close()


@pytest.fixture
def page(chromium):
    """A page on which any uncaught script error of ours fails the test."""
    context = chromium.new_context(viewport={"width": 1300, "height": 1000})
    page = context.new_page()
    failures = []
    page.on("pageerror", lambda error: is_ours(error) and failures.append(error.stack))
    yield page
    context.close()
    assert failures == []


@pytest.fixture(scope="package")
def lab(tmp_path_factory):
    with lab_server(tmp_path_factory.mktemp("lab")) as server:
        yield server


@pytest.fixture
def notebook(lab, page):
    notebook = Notebook(lab, page)
    yield notebook
    notebook.close()
