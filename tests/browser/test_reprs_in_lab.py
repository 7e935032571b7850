"""Whatever a page holds, showing it runs nothing and fetches nothing, and it reads well in a narrow notebook."""

import socket

import nbformat
import pytest

import jsoup_nb as jsoup
from tests.browser.lab import Notebook

ACTIVE = """<!doctype html><title></title><img src=URL onerror=RUN></title><base href=URL>
<link rel=stylesheet href=URL><link rel=preconnect href=URL><meta http-equiv=refresh content="0;url=URL">
<style>@import "URL"; body { outline: 7px solid red !important; background: url(URL) } h1 { color: green }</style>
<script>RUN</script><script src=URL></script><body onload=RUN><script>RUN</script><h1>Hello</h1>
<!-- --><img src=URL> -->
<img src=URL srcset="URL 2x" onerror=RUN alt='"><img src=URL>'><svg onload=RUN><image href=URL /></svg>
<iframe src=URL srcdoc="<img src=URL>"></iframe><object data=URL></object><video poster=URL src=URL></video>
<form action=URL><input name="<img src=URL>" value="</td><script>RUN</script>" autofocus onfocus=RUN></form>
<a href=URL target=_self ping=URL>away</a> $$\\href{URL}{x}$$ <img/src=URL </span> <details open ontoggle=RUN>
<math><mtext><table><mglyph><style><link rel=preconnect href=URL><iframe src=URL></style>"""
SHOWN = [
    "doc",
    "doc.errors",
    "doc.select('*')",
    "doc.select_nodes('::leafnode')",
    "doc.forms[0]",
    "doc.expect_first('img[alt]').attributes",
    "doc.expect_first('script').first_child",
    "jsoup.tokenize(doc.source)",
    "jsoup.trace(doc)",
    "jsoup.trace(doc).annotated()",
    "jsoup.parse_xml(doc.source)",
    "jsoup.Cleaner(jsoup.Safelist.basic()).report(doc.source)",
    "jsoup.preview(doc)",
]


@pytest.fixture
def listener():
    with socket.create_server(("127.0.0.1", 0)) as server:
        yield server


def was_called(listener, within=2):
    listener.settimeout(within)
    try:
        listener.accept()[0].close()
    except TimeoutError:
        return False
    return True


def active_page(listener):
    url = f"http://127.0.0.1:{listener.getsockname()[1]}/x"
    return ACTIVE.replace("URL", url).replace("RUN", "console.log('ran')")


def test_the_page_itself_does_run_and_fetch(page, listener):
    with page.expect_console_message(lambda message: message.text == "ran"):
        page.evaluate("markup => document.write(markup)", "<body" + active_page(listener).split("<body")[1])
    assert was_called(listener, within=60)


def test_reprs_and_preview_run_and_fetch_nothing(notebook, page, listener):
    logged = []
    page.on("console", lambda message: logged.append(message.text))
    notebook.run(f"import jsoup_nb as jsoup; doc = jsoup.parse({active_page(listener)!r})")
    output = notebook.run(f"display({', '.join(SHOWN)})")
    frame = output.frame_locator("iframe")
    assert frame.locator("h1").evaluate("h1 => getComputedStyle(h1).color") == "rgb(0, 128, 0)"
    frame.get_by_text("away").first.click()
    assert output.locator(".jnb-card").count() == len(SHOWN)
    assert output.locator(".jnb-card").locator("img, svg, script, link, form, object, video").count() == 0
    assert output.locator("mjx-container").count() == 0
    assert "7px" not in page.evaluate("getComputedStyle(document.body).outline")
    assert not was_called(listener)
    assert "ran" not in logged


def test_an_untrusted_notebook_still_reads(lab, page):
    found = jsoup.parse("<p id=a>one<p>two").select("p")
    output = nbformat.v4.new_output("display_data", {"text/html": found._repr_html_()})
    cell = nbformat.v4.new_code_cell(outputs=[output])
    notebook = Notebook(lab, page, nbformat.v4.new_notebook(cells=[cell]))
    rows = page.locator(".jnb-scroll > .jnb-entry")
    rows.first.wait_for()
    assert page.locator(".jp-OutputArea style").count() == 0
    assert [text.split() for text in rows.all_inner_texts()] == [
        ["0", "<p", 'id="a">', "one", "1:1"],
        ["1", "<p>", "two", "1:12"],
    ]
    notebook.close()


WORDY = (
    '<!doctype html><div id=main class="products listing wide">\n'
    "\t<p>漢字漢字漢字\tteas, picked\tby hand and sent this week</span> to you</p>\n"
    "<table><tr><td><a href=https://shop.example/catalogue/teas/green/sencha/first_flush>Sencha</a></table></div>"
)
OUT_OF_SIGHT = """card => {
    const edge = Math.min(card.getBoundingClientRect().right, innerWidth), lost = [];
    const walker = document.createTreeWalker(card, NodeFilter.SHOW_TEXT), range = new Range();
    while (walker.nextNode()) {
        range.selectNode(walker.currentNode);
        const isLost = [...range.getClientRects()].some(box => box.left > edge || box.right > edge + 8);
        if (isLost && walker.currentNode.data.trim()) lost.push(walker.currentNode.data);
    }
    return lost;
}"""


@pytest.fixture(params=["trusted", "untrusted"])
def show(request, lab, page):
    """Shows expressions on `doc` in a notebook, and returns their cards."""
    opened = []

    def show(*expressions):
        if request.param == "trusted":
            opened.append(Notebook(lab, page))
            opened[0].run(
                f"import jsoup_nb as jsoup; doc = jsoup.parse({WORDY!r}); display({', '.join(expressions)})"
            )
        else:
            values = [eval(each, {"jsoup": jsoup, "doc": jsoup.parse(WORDY)}) for each in expressions]
            outputs = [nbformat.v4.new_output("display_data", {"text/html": each._repr_html_()}) for each in values]
            cell = nbformat.v4.new_code_cell(outputs=outputs)
            opened.append(Notebook(lab, page, nbformat.v4.new_notebook(cells=[cell])))
        cards = page.locator(".jnb-card")
        cards.nth(len(expressions) - 1).wait_for()
        assert bool(page.locator(".jp-OutputArea style").count()) == (request.param == "trusted")
        return cards.all()

    yield show
    for notebook in opened:
        notebook.close()


def narrow(page, width):
    page.set_viewport_size({"width": width, "height": 1000})
    page.wait_for_function("document.querySelector('.jp-Notebook').getBoundingClientRect().right <= innerWidth")


def test_a_mark_stays_on_its_text_when_the_line_wraps(show, page):
    cards = show(
        "doc.errors",
        "jsoup.diagnose(doc.source).errors[0]",
        "jsoup.why(doc.expect_first('tbody'))",
        "jsoup.explain_selector(doc, 'table > tr')",
    )
    narrow(page, 390)
    for card, expected in zip(cards, ["</span>", "</span>", "<tr>", "<tr>"], strict=True):
        mark = card.locator(".jnb-marked").first
        assert mark.inner_text() == expected
        assert mark.evaluate("mark => getComputedStyle(mark).borderBottomWidth") == "2px"
        line, gutter = (card.locator(f".jnb-excerpt .jnb-{part}").first for part in ("written", "faint"))
        assert line.bounding_box()["height"] > 1.5 * mark.evaluate("mark => mark.getClientRects()[0].height")
        assert line.bounding_box()["x"] >= gutter.bounding_box()["x"] + gutter.bounding_box()["width"] - 1
        assert card.locator(".jnb-excerpt").first.evaluate(OUT_OF_SIGHT) == []


def test_no_column_is_out_of_sight_in_a_narrow_notebook(show, page):
    wanted = {
        "jsoup.why(doc.expect_first('tbody'))": "Insert an implied",
        "doc.select('div, a')": "Sencha",
        "jsoup.explain_selector(doc, 'div#main.products.listing.wide > table > tr td')": "the matches run out",
        "jsoup.trace(doc)": "Insert an implied",
        "jsoup.tokenize(doc.source)": "StartTag",
        "jsoup.Cleaner(jsoup.Safelist.basic()).report(doc.source)": "not on the safelist",
    }
    cards = show(*wanted)
    for width in 700, 390:
        narrow(page, width)
        for card, text in zip(cards, wanted.values(), strict=True):
            assert text in card.inner_text()
            assert card.evaluate(OUT_OF_SIGHT) == []
