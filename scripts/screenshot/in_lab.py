"""The pictures that are taken in a real JupyterLab.

To add one, put its cell in `_STILLS`, or write a function under `@picture` that returns the part to keep.
"""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from playwright.sync_api import Browser, Locator

from scripts.screenshot.files import DOCS, keep
from tests.browser.lab import Notebook, lab_server
from tests.manual_django import make_site
from tests.manual_shop import ADDRESS, serve_shop

Scene = Callable[[Notebook], Locator]


class Picture(NamedTuple):
    scene: Scene
    width: int  # of the browser's window
    height: int


PICTURES: dict[str, Picture] = {}


def picture(name: str, *, width: int = 1100, height: int = 1400) -> Callable[[Scene], Scene]:
    """The scene is saved as docs/NAME.png. Its notebook has already imported `jsoup_nb` as `jsoup`."""

    def register(scene: Scene) -> Scene:
        PICTURES[name] = Picture(scene, width, height)
        return scene

    return register


def _first_example(page: str) -> str:
    return (DOCS / f"{page}.md").read_text("utf-8").split("```python")[1].split("```")[0]


@picture("stepper", width=1260, height=1200)
def stepper(notebook: Notebook) -> Locator:
    notebook.run('''doc = jsoup.parse("""<!doctype html>
<title>Menu</title>
<table>
  <tr><td>Tea<td>4.50</tr>
  <b>Sold out!</b>
  <tr><td>Jam<td>3.20</tr>
</table>""")''')
    output: Locator = notebook.run('jsoup.Stepper(jsoup.why(doc.select_first("b")))')
    output.get_by_role("treeitem").filter(has_text="moved").click()
    output.get_by_text("is written at").wait_for()
    return output.locator(".jnb-stepper")


@picture("stored-stepper")
def stored_stepper(notebook: Notebook) -> Locator:
    output: Locator = notebook.run('jsoup.Stepper("<p>Today: <ul><li>Soup</ul></p>", index=14, simple=True)')
    output.get_by_role("treeitem").first.wait_for()
    notebook.reopen()
    notebook.run("import jsoup_nb as jsoup")
    return output.locator(".jnb-stored .jnb-stepper")


@picture("explorer", width=1260)
def explorer(notebook: Notebook) -> Locator:
    loaves = {"Rye": "4.50", "Spelt": "4.80", "Baguette": "2.10", "Focaccia": "3.90"}
    items = "".join(
        f'<div class="loaf">\n <h2>{name}</h2>\n <p class="price">£{price}</p>\n</div>\n'
        for name, price in loaves.items()
    )
    style = (
        "body{font:15px/1.2 Georgia,serif;margin:0 1em;background:#fdf8f0;color:#432} h2,p{margin:.5em 0}"
        ".loaf{float:left;width:34%;margin:0 4% 4% 0;padding:.4em 5%;border-radius:8px;background:#fff;"
        "box-shadow:0 1px 4px #0003} h2{font-size:1.1em} body>h2{clear:both}"
    )
    page = f"<!doctype html>\n<style>{style}</style>\n<h1>The bakery</h1>\n{items}<h2>Opening hours</h2>"
    output: Locator = notebook.run(f"jsoup.explore({page!r})")
    for count, name in enumerate(["Rye", "£4.50"]):
        output.frame_locator("iframe").get_by_text(name).click()
        output.locator(".jnb-example").nth(count).wait_for()
    output.get_by_role("note").get_by_text("is written at").wait_for()
    return output.locator(".jnb-explorer")


@picture("large-tree")
def large_tree(notebook: Notebook) -> Locator:
    story = [
        "The ferry to the islands will run every hour from May, the harbour board said on Monday, after a vote.",
        "Islanders have asked for a later boat for years, since the last one now leaves before the train is in.",
        "A second ship has been hired for the summer. It takes forty cars, and is slower than the first one.",
        "Fares stay as they are until the autumn, when the board will count how many people took the new boats.",
        "The café on the pier is to stay open for the last boat, and its owner is looking for two more cooks.",
    ]
    menu = "<nav><ul>" + '<li><a href="/">Section</a></li>' * 300 + "</ul></nav>"
    rows = "".join(f"<tr><td>{hour}:15<td>{hour}:55" for hour in range(6, 23))
    article = f"<h1>More ferries from May</h1><p>{'<p>'.join(story)}<table><tr><th>Leaves<th>Arrives{rows}</table>"
    page = f"<!doctype html><title>More ferries from May</title>{'<script></script>' * 20}{menu}"
    page += f'<div class="page"><main><article>{article}</article></main></div><footer><p>Contact</footer>'
    output: Locator = notebook.run(f"jsoup.parse({page!r})")
    return output.locator(".jnb-card")


@picture("homework")
def homework(notebook: Notebook) -> Locator:
    notebook.run(_first_example("teaching"))
    output: Locator = notebook.run('jsoup.Homework.load("week-1.json")')
    output.get_by_label("Your tree").last.fill('p\n  "One"\np\n  "Two"')
    output.get_by_role("status").get_by_text("1 of 3 answered").wait_for()
    return output


@picture("crawl-live", width=900)
def crawl_live(notebook: Notebook) -> Locator:
    example = _first_example("fetch-and-crawl")
    with serve_shop() as address:
        output: Locator = notebook.run(example.replace(ADDRESS, address).replace("Product])", "Product], delay=2)"))
        output.locator(".jnb-widget").get_by_text("Matcha").wait_for()
    return output.locator(".jnb-widget")


@picture("diagnosis")
def diagnosis(notebook: Notebook) -> Locator:
    output: Locator = notebook.run('''jsoup.diagnose("""<h2>{{ shop.name }}</h3>
<form action="{% url "order" %}">
  {% if user.is_staff %}
    <input name="discount">
  </form>
  {% endif %}""")''')
    output.locator("summary").first.click()
    return output.locator(".jnb-card")


@picture("recorded")
def recorded(notebook: Notebook) -> Locator:
    with TemporaryDirectory() as folder:
        make_site(Path(folder))
        notebook.run(f"import os, sys; home = os.getcwd(); os.chdir({folder!r}); sys.path.append({folder!r})")
        output: Locator = notebook.run(_first_example("find-the-template"))
        notebook.run("os.chdir(home)")
    output.locator("summary").last.click()
    return output.locator(".jnb-card").last


@picture("survey")
def survey(notebook: Notebook) -> Locator:
    example = _first_example("projects")
    output: Locator = notebook.run(example)
    output.locator("summary").first.click()
    return output.locator(".jnb-card").last


@picture("round-trip")
def round_trip(notebook: Notebook) -> Locator:
    output: Locator = notebook.run("""post = jsoup.parse_fragment("<p>Bring:</p>")
post.select_first("p").append_element("ul").append("<li>Tea</li>")
jsoup.round_trip(post)""")
    return output.locator(".jnb-card")


@picture("shadow-roots", width=760)
def shadow_roots(notebook: Notebook) -> Locator:
    output: Locator = notebook.run('''markup = """<tea-card>
  <template shadowrootmode="open"><h2>Today's tea</h2><slot></slot></template>
  <p>Sencha</p>
</tea-card>"""
doc = jsoup.parse(markup, shadow_roots=True)
doc.select_first("tea-card")''')
    return output.locator(".jnb-card")


@picture("records", width=900)
def records(notebook: Notebook) -> Locator:
    example = _first_example("extracting")
    output: Locator = notebook.run(example)
    return output.locator(".jnb-card")


@picture("response", width=900)
def response(notebook: Notebook) -> Locator:
    with serve_shop() as address:
        output: Locator = notebook.run(f'jsoup.connect("{address}/").execute()')
    output.get_by_text("Response headers").click()
    return output.locator(".jnb-card").first


@picture("crawl-result", width=900)
def crawl_result(notebook: Notebook) -> Locator:
    with serve_shop() as address:
        notebook.run(_first_example("crawling").replace(ADDRESS, address))
    output: Locator = notebook.run("result")
    return output.locator(".jnb-card").first


@picture("draw-crawl")
def draw_crawl(notebook: Notebook) -> Locator:
    with serve_shop() as address:
        output: Locator = notebook.run(_first_example("crawling").replace(ADDRESS, address))
    return output.locator(_DRAWING)


@picture("exercise", width=1000)
def exercise(notebook: Notebook) -> Locator:
    output: Locator = notebook.run(_first_example("exercises"))
    output.get_by_role("textbox").fill('table\n  tr\n    td\n      "4.50"')
    output.get_by_role("button", name="Check").click()
    output.get_by_text("Not yet").wait_for()
    return output.locator(".jnb-exercise")


@picture("magic", width=900)
def magic(notebook: Notebook) -> Locator:
    notebook.run("%load_ext jsoup_nb")
    output: Locator = notebook.run(
        "%%jsoup select #menu > li:contains(tea)\n<ul id=menu><li>Green tea<li>Milk</ul>"
    )
    return output.locator("xpath=ancestor::*[contains(@class, 'jp-CodeCell')]")


_TABLE = 'jsoup.parse("<!doctype html>\\n<table id=times>\\n  <tr><td>08:15</td></tr>\\n  <b>Late</b>\\n</table>")'
_PARAGRAPH = 'jsoup.parse("<p>Hot <b>green</b> tea").expect_first("p")'
_SENT = '<p>Rye loaf <div class="price">4.50</div> each</p>'
_CHANGES = f'jsoup.diff(jsoup.as_written({_SENT!r}, context="div"), jsoup.parse_fragment({_SENT!r}, "div"))'
_SANITISED = """jsoup.round_trip(
    "<b onclick=go()></b><math><mtext><table><mglyph><style><img src=x onerror=go()>",
    through=lambda markup: markup.replace(" onclick=go()", ""),
    context="div",
)"""
_ADOPTION = '"<b>1<i>2<p>3</b>4", context="body"'
_TRACE = 'jsoup.trace("<!doctype html><p>Hot <b>tea</p>")'
_STEP = f"next(step for step in {_TRACE} if step.errors)"
_LIST_IN_PARAGRAPH = 'jsoup.diagnose("<!doctype html>\\n<p>Today:\\n  <ul><li>Soup</li></ul>\\n</p>")'
_FORM = "<form action=/find><input name=q value=tea><select name=n><option>10<option>50</select></form>"
_CARD, _DRAWING = ".jnb-card", ".jp-RenderedHTML img"
# Pictures that need no clicks: the cell, and the part of its output to keep.
_TEMPLATE = """<ul class="{{ kind }}">
  {% if user %}
    <li><a href="/out">Log out</li>
  {% else %}
    <li><a href="/in">Log in</a></li>
  {% endif %}
  <li>Help</li>
</ul>"""
_STILLS = {
    "tree": (_TABLE, _CARD),
    "elements": ('jsoup.parse("<ul><li class=hot>Tea<li><a href=/jam>Jam</a></ul>").select("li, a")', _CARD),
    "why": (f'jsoup.why({_TABLE}.expect_first("b"))', _CARD),
    "explain-selector": (f'jsoup.explain_selector({_TABLE}, "#times > tr")', _CARD),
    "compare": (
        'jsoup.compare("<html><head></head><body><table><tr><td>08:15</table>", ["html5lib", "lxml"])',
        _CARD,
    ),
    "cleaning": (
        'jsoup.Cleaner(jsoup.Safelist.basic()).report("<p onclick=go()>Hi<script>go()</script></p>")',
        _CARD,
    ),
    "draw-tree": (f"jsoup.draw_tree({_TABLE})", _DRAWING),
    "draw-traversal": (f"jsoup.draw_traversal({_PARAGRAPH})", _DRAWING),
    "traversal-stepper": (f"jsoup.TraversalStepper({_PARAGRAPH}, index=4)", ".jnb-traversal"),
    "changes": (_CHANGES, _CARD),
    "changes-drawing": (f"jsoup.draw_tree({_CHANGES})", _DRAWING),
    "round-trip-drawing": (f"jsoup.draw_tree({_SANITISED})", _DRAWING),
    "draw-steps": (f"jsoup.draw_steps(jsoup.trace({_ADOPTION}), [26, 27, 28])", _DRAWING),
    "stepper-tabs": (f'jsoup.Stepper({_ADOPTION}, index=26, tabs=["states", "drawing"])', ".jnb-stepper"),
    "template-path": (f"jsoup.Stepper({_TEMPLATE!r}, index=-1)", ".jnb-stepper"),
    "tokens": ('jsoup.tokenize("<p class=new>Tea &amp; jam<!--soon--></p>")', _CARD),
    "errors": ('jsoup.parse("<!doctype html><p id=a id=b>Tea</b>").errors', _CARD),
    "trace": (_TRACE, _CARD),
    "step": (_STEP, _CARD),
    "state": (f"{_TRACE}.at({_STEP}.index)", _CARD),
    "fixed": (f"{_LIST_IN_PARAGRAPH}.fixed", _CARD),
    "safelist": ("jsoup.Safelist.basic()", _CARD),
    "form": (f"jsoup.parse({_FORM!r}).forms[0]", _CARD),
    "xml": ("""jsoup.parse_xml('<Feed xmlns:m="urn:media"><m:Title>Q&A</Feed>')""", _CARD),
    "preview": (
        'jsoup.preview(jsoup.parse("<table border><tr><td>Tea<td>4.50</tr><b>Sold out!"), height=90)',
        ".jp-OutputArea-output",
    ),
    "verdict": ('jsoup.predict("<table><tr><td>4.50").check("table\\n tr\\n  td 4.50")', _CARD),
    "pick": ('jsoup.pick("<ul><li class=hot>Tea<li>Juice<li class=hot>Soup</ul>", ".hot")', ".jnb-exercise"),
    "draw-states": ('jsoup.draw_states(jsoup.trace("<p id=a>Tea</p>"))', _DRAWING),
}


def _still(cell: str, part: str) -> Scene:
    return lambda notebook: notebook.run(cell).locator(part).first


PICTURES |= {name: Picture(_still(*still), 1000, 1400) for name, still in _STILLS.items()}
PICTURES |= {name: PICTURES[name]._replace(width=1260) for name in ("stepper-tabs", "template-path")}


def take(browser: Browser, home: Path, names: list[str]) -> None:
    with lab_server(home) as server:
        page = browser.new_page(device_scale_factor=1.5)
        notebook = Notebook(server, page)
        notebook.run("import jsoup_nb as jsoup")
        for name in names:
            scene, width, height = PICTURES[name]
            page.set_viewport_size({"width": width, "height": height})
            kept = scene(notebook)
            page.mouse.move(0, 0)
            keep(name, kept.screenshot())
        notebook.close()
