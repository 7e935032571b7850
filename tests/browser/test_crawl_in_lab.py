import threading

from playwright.sync_api import expect

from tests.crawl.site import linking, numbered, serving
from tests.suites import ROOT

START = f"""import sys; sys.path.insert(0, {str(ROOT)!r})
from jsoup_nb.crawl import BrowserDownloader, Crawler, draw_crawl
from tests.crawl.site import Linked"""
CELLS = "jupyterapp.shell.currentWidget.content"


def begin(page, code):
    """Run it in the active cell, and do not wait for its end."""
    page.evaluate(f"code => {CELLS}.activeCell.model.sharedModel.setSource(code)", code)
    page.evaluate("void jupyterapp.commands.execute('notebook:run-cell-and-insert-below')")


def test_a_crawl_shows_its_progress_is_interrupted_and_goes_on(notebook, page):
    go_on = threading.Event()

    def answer(asked):
        if asked.path == "/5":
            go_on.wait(60)
        return numbered(12)(asked)

    with serving(answer) as site:
        notebook.run(START)
        begin(page, f"result = Crawler(Linked, delay=0).run('{site.url}/0'); result")
        expect(page.locator(".jnb-head")).to_contain_text("Crawling 5 pages · 5 items · 7 waiting", timeout=60_000)
        notebook.command("notebook:interrupt-kernel")
        expect(page.locator(".jnb-head")).to_contain_text("Crawl interrupted", timeout=60_000)
        go_on.set()
        expect(notebook.run("result.resume()")).to_contain_text("12 pages · 12 items")
        expect(notebook.run("draw_crawl(result)").locator("img")).to_be_visible()
        rendered = f"Crawler(Linked, delay=0, max_pages=1, downloader=BrowserDownloader()).run('{site.url}/7')"
        assert notebook.value(f"{rendered}.items[0].title") == "7"


def test_a_crawl_in_the_background_shows_its_results_and_stops_and_resumes_at_a_click(notebook, page):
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
        notebook.run("result = crawl.wait()")
        gates["/8"].set()
        live.get_by_role("button", name="Resume the crawl").dblclick()
        expect(live).to_contain_text("12 pages · 11 items", timeout=60_000)
        expect(live.get_by_role("button")).to_be_hidden()
        assert notebook.value("len(result.to_dataframe())") == 11
        expect(output.locator(".jnb-stored")).to_contain_text("Crawl finished", timeout=60_000)
        notebook.reopen()
        expect(page.locator(".jnb-stored").get_by_text("Crawl finished")).to_be_visible(timeout=60_000)


def test_stop_ends_a_wait_and_the_widget_follows_a_run_that_code_resumes(notebook, page):
    with serving(numbered(12)) as site:
        notebook.run(START)
        live = notebook.run(f"crawl = Crawler(Linked, delay=3600).start('{site.url}/0'); crawl").locator(
            ".jnb-widget"
        )
        for number, waiting in enumerate(["result = crawl.wait()", "result.resume()"]):
            page.evaluate(f"{CELLS}.activeCellIndex = {CELLS}.widgets.length - 1")
            begin(page, f"print('Begun', {number}); {waiting}; print('Ended', {number}, result.ending)")
            expect(page.get_by_text(f"Begun {number}")).to_be_visible(timeout=60_000)
            live.get_by_role("button", name="Stop the crawl").click()
            expect(page.get_by_text(f"Ended {number} stopped")).to_be_visible(timeout=60_000)
            expect(live.get_by_role("button", name="Resume the crawl")).to_be_visible()


def test_running_the_start_cell_again_stops_its_own_crawl_and_no_other(notebook, page):
    with serving(numbered(12)) as site:
        notebook.run(f"{START}\ncrawls = []")
        code = f"crawls.append(Crawler(Linked, delay=3600).start('{site.url}/0')); crawls[-1]"
        notebook.run(code)
        output = notebook.run(code)
        page.evaluate(f"{CELLS}.activeCellIndex = 2")
        begin(page, f"{code}  # edited")
        expect(output).to_contain_text("has been stopped", timeout=60_000)
        assert notebook.value("[each.is_running for each in crawls]") == [True, False, True]
