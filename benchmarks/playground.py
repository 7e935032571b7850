"""The playground in Chromium, by the clock, from a cold start. Run `python -m benchmarks.playground`."""

import shutil
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.measuring import pages
from tests.browser.lab import QUIET
from tests.browser.site import served_site

# Playwright's own `fill` takes seconds over a long text.
_SET = "(box, text) => { box.value = text; box.dispatchEvent(new Event('input', { bubbles: true })); }"


def seconds_to_edit(page, markup, word):
    """Until the diagnosis, which comes last, shows a word that only this edit has."""
    began = time.perf_counter()
    page.get_by_role("textbox", name="Markup", exact=True).evaluate(_SET, f"<p>Tea</{word}>{markup}")
    page.locator(".jnb-finding-entry", has_text=word).first.wait_for(timeout=300_000)
    return time.perf_counter() - began


def measure(browser, url):
    page = browser.new_page()
    began = time.perf_counter()
    page.goto(url)
    page.get_by_role("treeitem").first.wait_for()
    times = {"The stored example shows": time.perf_counter() - began}
    seconds_to_edit(page, "", "first")
    times["The first edit shows, from the start"] = time.perf_counter() - began
    times["A later edit of one line"] = seconds_to_edit(page, "", "second")
    times["An edit of 10 KB"] = seconds_to_edit(page, pages()["daringfireball-1"], "third")
    times["An edit of 100 KB"] = seconds_to_edit(page, pages()["mozilla-1"], "fourth")
    page.close()
    return times


def main():
    with tempfile.TemporaryDirectory() as host, served_site(Path(host)) as site, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        rounds = [measure(browser, site.url) for _ in range(3)]
    print("| The playground, served on loopback | Seconds |\n| --- | --: |")
    for name in rounds[0]:
        print(f"| {name} | {min(each[name] for each in rounds):.1f} |")


if __name__ == "__main__":
    main()
