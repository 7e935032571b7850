import threading

from playwright.sync_api import expect

from tests.crawl.site import linking, numbered, serving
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


def test_a_crawl_in_the_background_shows_its_results_and_stops_at_a_click(notebook, page):
    gates = {"/5": threading.Event(), "/8": threading.Event()}

    def answer(asked):
        if asked.path in gates:
            gates[asked.path].wait(60)
        return {"/2": linking("&lt;img src=x&gt;"), "/3": None}.get(asked.path, numbered(12)(asked))

    with serving(answer) as site:
        notebook.run(START)
        output = notebook.run(f"crawl = Crawler(Linked, delay=0).start('{site.url}/0'); crawl")
        live = output.locator(".jnb-widget")
        expect(live).to_contain_text("5 pages · 4 items · 1 failure · 7 waiting", timeout=60_000)
        expect(live.get_by_role("cell", name="<img src=x>")).to_be_visible()
        expect(notebook.run("crawl.is_running, len(crawl.result.items)")).to_contain_text("(True, 4)")
        live.locator("summary", has_text="Failed").click()
        gates["/5"].set()
        expect(live).to_contain_text("8 pages · 7 items", timeout=60_000)
        expect(live.get_by_role("cell", name="/3", exact=True)).to_be_hidden()
        live.get_by_role("button", name="Stop the crawl").click()
        expect(live).to_contain_text("Crawl stopped", timeout=60_000)
        expect(live.get_by_role("button")).to_be_hidden()
        gates["/8"].set()
        assert notebook.value("crawl.wait().resume().page_count") == 12
        expect(output.locator(".jnb-stored")).to_contain_text("Crawl stopped", timeout=60_000)
        notebook.reopen()
        expect(page.locator(".jnb-stored").get_by_text("Crawl stopped")).to_be_visible(timeout=60_000)
