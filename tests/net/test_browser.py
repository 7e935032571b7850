import asyncio
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import jsoup_nb as jsoup
from jsoup_nb.net.browser import close_browser, with_browser
from tests.net.chromium import own_chromium  # noqa: F401
from tests.net.server import page

pytestmark = pytest.mark.usefixtures("own_chromium")


def process_of(browser):
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    return next(process["id"] for process in processes if process["type"] == "browser")


def test_every_caller_gets_one_browser_on_one_thread():
    def ask(_=None):
        return with_browser(lambda browser: (threading.current_thread(), browser))

    async def from_a_loop():
        return ask()

    with ThreadPoolExecutor(4) as pool:
        answers = {*pool.map(ask, range(8)), pool.submit(asyncio.run, from_a_loop()).result(), with_browser(ask)}
    ((thread, _),) = answers
    assert thread is not threading.current_thread()


def test_an_error_reaches_the_caller_and_spares_the_browser():
    before = with_browser(process_of)
    with pytest.raises(ZeroDivisionError):
        with_browser(lambda browser: 1 / 0)
    assert with_browser(process_of) == before


def test_a_browser_that_died_is_replaced():
    before = with_browser(process_of)
    os.kill(before, signal.SIGKILL)
    assert with_browser(process_of) != before


def test_the_browser_is_closed_at_exit():
    close_browser()
    code = (
        "import atexit; atexit.register(lambda: print(browser.is_connected()))\n"
        "from jsoup_nb.net.browser import with_browser\n"
        "browser = with_browser(lambda browser: browser); print(browser.is_connected())"
    )
    ended = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=120)
    assert (ended.stdout.split(), ended.stderr, ended.returncode) == (["True", "False"], "", 0)


def test_chromium_starts_under_windows_selector_loops(server, monkeypatch):
    class Loop(asyncio.SelectorEventLoop):
        _make_subprocess_transport = asyncio.BaseEventLoop._make_subprocess_transport  # as on Windows: none

    class Policy(asyncio.DefaultEventLoopPolicy):
        _loop_factory = Loop

    def title(browser):
        with browser.new_page() as tab:
            tab.goto(server.at("/", page()))
            return tab.title()

    close_browser()
    monkeypatch.setattr("jsoup_nb.net.browser._ON_WINDOWS", True)
    before = asyncio.get_event_loop_policy()
    asyncio.set_event_loop_policy(policy := Policy())
    try:
        assert with_browser(title) == "Hello"
        assert asyncio.get_event_loop_policy() is policy
    finally:
        asyncio.set_event_loop_policy(before)


@pytest.fixture
def only_folder(tmp_path, monkeypatch):
    """The one place in which a browser is looked for."""
    close_browser()
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("PLAYWRIGHT_BROWSERS_PATH", str(tmp_path))
    return tmp_path


@pytest.mark.usefixtures("only_folder")
def test_with_no_chromium_the_error_says_how_to_get_one():
    with pytest.raises(ImportError, match=r"jsoup_nb\[browser\].*playwright install chromium"):
        jsoup.compare("<p>", "chromium")


def test_a_chromium_that_does_not_start_is_a_result(only_folder):
    (program := only_folder / "google-chrome").write_text("#!/bin/sh\nexit 1\n")
    program.chmod(0o755)
    assert "google-chrome did not start" in str(jsoup.compare("<p>", "chromium")["chromium"].error)
