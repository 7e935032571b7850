"""Remakes the pictures of the README and the manual, in a real JupyterLab. Run `make screenshot`."""

import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.lab import QUIET, Notebook, lab_server

DOCS = Path(__file__).parent.parent / "docs"
CELL = '''import jsoup_nb as jsoup

doc = jsoup.parse("""<!doctype html>
<title>Menu</title>
<table>
  <tr><td>Tea<td>4.50</tr>
  <b>Sold out!</b>
  <tr><td>Jam<td>3.20</tr>
</table>""")'''
DIAGNOSIS = '''jsoup.diagnose("""<h2>{{ shop.name }}</h3>
<form action="{% url "order" %}">
  {% if user.is_staff %}
    <input name="discount">
  </form>
  {% endif %}""")'''

with tempfile.TemporaryDirectory() as home, lab_server(Path(home)) as server, sync_playwright() as playwright:
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
    page = browser.new_page(viewport={"width": 1260, "height": 1200}, device_scale_factor=1.5)
    notebook = Notebook(server, page)
    notebook.run(CELL)
    output = notebook.run('jsoup.Stepper(jsoup.why(doc.select_first("b")))')
    output.get_by_role("treeitem").filter(has_text="moved").click()
    output.get_by_text("is written at").wait_for()
    page.mouse.move(0, 0)
    output.locator(".jnb-stepper").screenshot(path=DOCS / "stepper.png")
    page.set_viewport_size({"width": 1100, "height": 1400})
    output = notebook.run(DIAGNOSIS)
    output.locator("summary").first.click()
    output.locator(".jnb-card").screenshot(path=DOCS / "diagnosis.png")
    notebook.close()
