"""One Chromium for the whole process, driven from a thread of its own.

Playwright's blocking API refuses a thread that runs an event loop, as a Jupyter kernel's does, and its objects
work only on the thread that made them. So callers hand their work to `with_browser`, and get plain data back.
"""

from __future__ import annotations

import atexit
import logging
import os
import shutil
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from queue import SimpleQueue
from typing import TYPE_CHECKING, Any, TypeVar

from jsoup_nb.exceptions import JsoupError, MissingExtraError, optional_library

if TYPE_CHECKING:
    from playwright.sync_api import Browser, BrowserType

Result = TypeVar("Result")
_Task = tuple[Callable[["Browser"], Any], Future[Any]]

_PROGRAMS = ("chromium", "chromium-browser", "google-chrome")
_QUIET = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
)
# Or a cookie goes to every port of its host, and to http as well as https.
_ORIGIN_BOUND_COOKIES = "--enable-features=EnablePortBoundCookies,EnableSchemeBoundCookies"
_SECONDS_TO_CLOSE = 10
_ON_WINDOWS = sys.platform == "win32"


class BrowserError(JsoupError):
    """Chromium is installed, but does not start."""


class _BrowserThread(threading.Thread):
    def __init__(self) -> None:
        # Python waits for any other kind of thread before it runs `atexit`, which is what ends this one.
        super().__init__(name="jsoup_nb browser", daemon=True)
        self.tasks: SimpleQueue[_Task | None] = SimpleQueue()
        self._browser: Browser | None = None
        self._opened = ExitStack()

    def run(self) -> None:
        while task := self.tasks.get():
            work, future = task
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(work(self.browser()))
                except BaseException as error:  # or the caller would wait for ever
                    future.set_exception(error)
            del task, work, future  # not to keep a page's worth of data alive while idle
        self._shut()

    def browser(self) -> Browser:
        if self._browser is None or not _answers(self._browser):
            self._shut()
            api = optional_library("playwright.sync_api", "Chromium", "browser")
            with ExitStack() as opening:
                with _loops_that_start_programs():
                    playwright = opening.enter_context(api.sync_playwright())
                self._browser = _launch(playwright.chromium)
                opening.callback(self._browser.close)
                self._opened = opening.pop_all()
        return self._browser

    def _shut(self) -> None:
        self._browser = None
        with suppress(Exception):  # it may be dead already
            self._opened.close()


_lock = threading.Lock()
_thread: _BrowserThread | None = None


def with_browser(work: Callable[[Browser], Result]) -> Result:
    """Call `work(browser)` on the browser's thread, and return or raise what it does. Calls take turns.

    Chromium starts on first use, and again if it has died. Without Playwright or any Chromium this raises
    `MissingExtraError`. Playwright's objects may be kept between calls, but used only inside one.
    """
    global _thread
    if isinstance(current := threading.current_thread(), _BrowserThread):
        return work(current.browser())
    future: Future[Result] = Future()
    with _lock:
        if _thread is None or not _thread.is_alive():  # a forked process has none of its parent's threads
            _thread = _BrowserThread()
            _thread.start()
        _thread.tasks.put((work, future))
    try:
        return future.result()
    finally:
        future.cancel()  # after an interrupt, work that has not begun never does


@atexit.register
def close_browser() -> None:
    """Close Chromium once the work in hand is done. The next `with_browser` starts another."""
    global _thread
    with _lock:
        thread, _thread = _thread, None
    if thread is not None:
        thread.tasks.put(None)
        thread.join(_SECONDS_TO_CLOSE)


@contextmanager
def _loops_that_start_programs() -> Iterator[None]:
    """Jupyter on Windows asks for selector event loops, which cannot start Playwright's driver.

    Playwright cannot be handed a loop, so Python's default policy is in force while it makes its own.
    """
    import asyncio  # slow to import

    with ExitStack() as restoring:
        with closing(asyncio.new_event_loop()) as loop:
            if _ON_WINDOWS and isinstance(loop, asyncio.SelectorEventLoop):
                restoring.callback(asyncio.set_event_loop_policy, asyncio.get_event_loop_policy())
                asyncio.set_event_loop_policy(None)
        yield


def _answers(browser: Browser) -> bool:
    """`is_connected` would not do: it learns of a death only during some other call."""
    try:
        browser.new_browser_cdp_session().detach()
    except Exception:
        return False
    return True


def _sandboxed(launch: Callable[..., Browser]) -> Browser:
    """A crawl runs untrusted scripts, and Playwright's default is to turn the sandbox off."""
    if hasattr(os, "geteuid") and os.geteuid() == 0:  # Chromium has none for root
        return launch()
    try:
        return launch(chromium_sandbox=True)
    except Exception as error:
        if "sandbox" not in str(error).lower():
            raise
    logging.getLogger("jsoup_nb").warning("This system does not allow Chromium's sandbox, so it runs without one.")
    return launch()


def _launch(chromium: BrowserType) -> Browser:
    """Playwright's own build if it has been downloaded, or else the system's.

    Interrupting a cell signals the whole process group, and must leave the browser alone.
    """
    failures, args = [], [*_QUIET, _ORIGIN_BOUND_COOKIES]
    for path in (None, *dict.fromkeys(filter(None, map(shutil.which, _PROGRAMS)))):
        try:
            return _sandboxed(partial(chromium.launch, executable_path=path, args=args, handle_sigint=False))
        except Exception as error:
            if path or "Executable doesn't exist" not in str(error):
                failures.append((path or "Playwright's Chromium", error))
    if failures:
        program, cause = failures[0]
        raise BrowserError(f"{program} did not start: {cause}") from cause
    raise MissingExtraError(
        "The extra jsoup_nb[browser] is installed, but no Chromium is. Run `playwright install chromium`, "
        f"or put one of these on the PATH: {', '.join(_PROGRAMS)}."
    )
