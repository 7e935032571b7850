import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.lab import QUIET, Notebook, is_ours, lab_server, tidy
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


@pytest.fixture(scope="package")
def lab_tab(chromium):
    """Loading JupyterLab takes longer than most tests, so they open their notebooks in one tab."""
    with chromium.new_context() as context:
        yield context.new_page()


@pytest.fixture
def page(request, chromium):
    """A page on which any uncaught script error of ours fails the test."""
    failures = []

    def note(error):
        if is_ours(error):
            failures.append(error.stack)

    is_in_lab = "lab" in request.fixturenames
    page = request.getfixturevalue("lab_tab") if is_in_lab else chromium.new_context().new_page()
    page.set_viewport_size({"width": 1300, "height": 1000})
    page.on("pageerror", note)
    yield page
    page.remove_listener("pageerror", note)
    if is_in_lab:
        tidy(page)
    else:
        page.context.close()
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
