"""docs/animate.svg, and docs/stepper.gif, which is taken from a saved page and so needs no JupyterLab."""

from pathlib import Path

from playwright.sync_api import Browser

import jsoup_nb as jsoup
from scripts.screenshot.files import DOCS, opened


def take(browser: Browser, home: Path) -> None:
    jsoup.animate(jsoup.trace("<b>1<i>2<p>3</b>4", context="body")).save(DOCS / "animate.svg")
    markup = "<!doctype html>\n<table>\n  <tr><td>Tea</td></tr>\n  <b>Sold out!</b>\n</table>"
    stepper = jsoup.Stepper(markup, simple=True, tabs="drawing")
    stepper.save_html(home / "stepper.html")
    page = browser.new_page(viewport={"width": 1000, "height": 530})
    page.goto((home / "stepper.html").as_uri())
    widget = page.locator(".jnb-stepper")
    frames = []
    for _ in jsoup.tokenize(markup):
        widget.press("Shift+ArrowRight")
        page.evaluate("new Promise(requestAnimationFrame)")
        frames.append(opened(page.screenshot()))
    frames[0].save(DOCS / "stepper.gif", save_all=True, append_images=frames[1:], duration=1100, loop=0)
