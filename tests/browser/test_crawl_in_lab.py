import threading

from playwright.sync_api import expect

from tests.crawl.site import numbered, serving
from tests.suites import ROOT

START = f"""import sys; sys.path.insert(0, {str(ROOT)!r})
from jsoup_nb.crawl import BrowserDownloader, Crawler, draw_crawl
from tests.crawl.site import Linked"""


def test_a_crawl_shows_its_progress_is_interrupted_and_goes_on(notebook, page):
    go_on = threading.Event()

    def answer(asked):
        if asked.path == "/5":
            go_on.wait(60)
        return numbered(12)(asked)

    with serving(answer) as site:
        notebook.run(START)
        code = f"result = Crawler(Linked, delay=0).run('{site.url}/0'); result"
        page.evaluate(
            "code => jupyterapp.shell.currentWidget.content.activeCell.model.sharedModel.setSource(code)", code
        )
        page.evaluate("void jupyterapp.commands.execute('notebook:run-cell-and-insert-below')")
        expect(page.locator(".jnb-head")).to_contain_text("Crawling 5 pages · 5 items · 7 waiting", timeout=60_000)
        notebook.command("notebook:interrupt-kernel")
        expect(page.locator(".jnb-head")).to_contain_text("Crawl interrupted", timeout=60_000)
        go_on.set()
        expect(notebook.run("result.resume()")).to_contain_text("12 pages · 12 items")
        expect(notebook.run("draw_crawl(result)").locator("img")).to_be_visible()
        rendered = f"Crawler(Linked, delay=0, max_pages=1, downloader=BrowserDownloader()).run('{site.url}/7')"
        assert notebook.value(f"{rendered}.items[0].title") == "7"
