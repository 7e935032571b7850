"""The pictures of the static site: the playground, and a lesson in JupyterLite."""

from pathlib import Path

from playwright.sync_api import Browser

from scripts.screenshot.files import keep
from tests.browser.lite import first_answer_box, open_lesson, run_all
from tests.browser.site import served_site


def take(browser: Browser, home: Path) -> None:
    with served_site(home) as site:
        context = browser.new_context(viewport={"width": 1300, "height": 1200})
        context.set_default_timeout(90_000)
        page = context.new_page()
        page.goto(site.url)
        page.get_by_text("Python is running").wait_for()
        keep("playground", page.screenshot())

        page = open_lesson(context, site, "01-tour.ipynb")
        page.set_viewport_size({"width": 1200, "height": 700})
        run_all(page)
        box = first_answer_box(page)
        box.fill("table\n  tbody\n    tr")
        box.evaluate("box => box.scrollIntoView({block: 'center'})")
        keep("site", page.screenshot())
