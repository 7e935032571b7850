"""The explorer's rendered page, and `preview`, in real browsers."""

import pytest
from playwright.sync_api import expect

import jsoup_nb as jsoup
from tests.browser.test_explorer_in_lab import Explorer
from tests.browser.test_reprs_in_lab import active_page, listener, was_called  # noqa: F401
from tests.net.server import Server
from tests.net.server import page as served

STORIES = "".join(
    f'<div class="story"><h2><a href="/{n}">Story {n}</a></h2><p>Text {n}</p></div>' for n in range(5)
)
NEWS = f"<nav><a href=/>Home</a></nav>{STORIES}<table><tr><td>cell</td></tr>stray</table><h3>Late</h2><p>end"

BLOCK = "style='display:block;height:200px'"
LINK = f"<a href=URL {BLOCK}>go</a>"
SQUARE = "<rect width='300' height='150'/>"
# Each fills the frame's top left corner with something that would lead to URL.
WAYS_OUT = [
    *(
        jsoup.parse(markup)
        for markup in (
            f"<svg><a><set attributeName=href to=URL />{SQUARE}</a></svg>",
            f"<svg><a id=a href=x>{SQUARE}</a><animate href=#a attributeName=href values=URL dur=99s /></svg>",
            f"<svg><use href=#a /><defs><a id=a xlink:href=URL>{SQUARE}</a></defs></svg>",
            f"<math href=URL {BLOCK}><a href=URL {BLOCK}><mi>x</mi></a></math>",
            f"<form action=URL><button formaction=URL {BLOCK}>go</button></form>",
            f"<div><template shadowrootmode=closed>{LINK}</template></div>",
            "<img usemap=#m width=99 height=99 src=data:,><map name=m><area shape=default href=URL ping=URL></map>",
            # These do not parse back to the same tree.
            f"<math><mtext><table><mglyph><style><p>{LINK}</style>",
            f"<math><mtext><table><mglyph><xmp><p>{LINK}</xmp>",
            f"<math><mtext><table><mglyph><noembed><p>{LINK}</noembed>",
        )
    ),
    jsoup.Parser.html(scripting=True).parse(f"<body><noscript>{LINK}</noscript>"),
    *(
        jsoup.parse_xml(markup)
        for markup in (
            f"<A HREF='URL' {BLOCK}>go</A>",
            f"<svg><a><SET attributeName='href' to='URL'/>{SQUARE}</a></svg>",
            f"<p><!-->{LINK}--></p>",
            f"<p><?x >{LINK}?></p>",
            f"<style xmlns='http://www.w3.org/1999/xhtml'><![CDATA[</style>{LINK}]]></style>",
            f"<style xmlns='http://www.w3.org/1999/xhtml'>&lt;<!---->/style>&lt;<!---->{LINK[1:-4]}</style>",
        )
    ),
]


def test_no_click_leads_out_of_a_preview(page):
    url, left = "https://shop.test/", []
    page.context.route("**", lambda route: route.fulfill(status=204))
    page.context.on("request", lambda request: left.append(request.url))
    cards = (jsoup.preview(doc, height=100)._repr_html_() for doc in WAYS_OUT)
    # The last is a frame that nothing disarmed. By the time that it has left, the others would have.
    cards = [*cards, f'<iframe sandbox srcdoc="{LINK}"></iframe>']
    page.set_content("".join(card.replace("URL", f"{url}{number}") for number, card in enumerate(cards)))
    with page.expect_request(f"{url}{len(WAYS_OUT)}"):
        for frame in page.locator("iframe").all():
            frame.click(position={"x": 30, "y": 40})
    assert left == [f"{url}{len(WAYS_OUT)}"]


def test_a_preview_keeps_what_is_harmless(page):
    doc = jsoup.parse(
        "<style>p::after { content: '<b>' } @media (width < 9999px) { p { color: red } }</style><p>Tea</p>"
        f"<xmp><a href=x></xmp><svg><defs><g id=g>{SQUARE}</g></defs><set attributeName=x /><use href=#g /></svg>"
    )
    page.set_content(jsoup.preview(doc)._repr_html_())
    frame = page.frame_locator("iframe")
    assert frame.locator("p").evaluate("p => getComputedStyle(p, '::after').content") == '"<b>"'
    expect(frame.locator("p")).to_have_css("color", "rgb(255, 0, 0)")
    expect(frame.get_by_text("<a href=x>")).to_be_visible()
    assert frame.locator("use").bounding_box()["width"] == 300


def test_pointing_at_the_page(notebook, page, listener):  # noqa: F811
    logged, requested = [], []
    page.on("console", lambda message: logged.append(message.text))
    page.on("request", lambda request: requested.append(request.url))
    explorer = Explorer(notebook, repr(NEWS + active_page(listener)))
    frame = explorer.root.frame_locator("iframe")
    lit = frame.locator("[data-jnb-match]")
    for count, name in enumerate(["Story 0", "Story 2"], 1):
        frame.get_by_text(name).click()
        expect(explorer.root.locator(".jnb-example")).to_have_count(count)
    notebook.wait_for("[each.text for each in w.matches]", [f"Story {n}" for n in range(5)])
    assert notebook.value("w.examples.text") == "Story 0 Story 2"
    expect(lit).to_have_count(5)
    expect(explorer.root.get_by_role("note")).to_contain_text("<a> is written at")
    frame.get_by_text("Story 4").click(modifiers=["Shift"])
    expect(lit).to_have_count(4)
    frame.get_by_text("Story 4").click()
    expect(lit).to_have_count(5)

    frame.get_by_text("Text 3").hover()
    expect(explorer.tree.locator(".jnb-lit")).to_have_text("<p>")
    expect(explorer.source.locator(".jnb-lit")).to_have_text("<p>")
    explorer.tree.get_by_text('"Story 3"').hover()
    expect(frame.locator("[data-jnb-pointed]")).to_have_text("Story 3")

    explorer.box.fill("Text 1")
    expect(lit).to_have_text("Text 1")
    expect(explorer.root.locator(".jnb-example")).to_have_count(0)
    explorer.root.get_by_label("Outline repairs").check()
    expect(frame.locator("[data-jnb-repaired]").first).to_have_text("stray")
    frame.get_by_text("away").first.click()
    expect(frame.locator("h1")).to_have_css("color", "rgb(0, 128, 0)")
    assert not was_called(listener)
    assert not [url for url in requested if f":{listener.getsockname()[1]}/" in url]
    assert "ran" not in logged


def test_the_page_with_its_fixes_is_linked_too(notebook):
    explorer = Explorer(notebook, "'<!doctype html><p><b>Sale</p><p id=a>Tea</p>', '#a'")
    frame = explorer.root.frame_locator("iframe")
    expect(frame.get_by_text("Tea")).to_have_css("font-weight", "700")
    explorer.root.get_by_label("With fixes").check()
    expect(frame.get_by_text("Tea")).to_have_css("font-weight", "400")
    expect(frame.locator("[data-jnb-match]")).to_have_text("Tea")


def test_a_preview_keeps_the_styles_that_depend_on_ancestors(page):
    doc = jsoup.parse(
        "<style>.dark #menu > li { color: red } body { font-size: 31px }"
        "nav { display: none; padding: 900px }</style>"
        "<body class=dark><h1>Other</h1><nav hidden><ul id=menu><li>Tea<li>Milk<li>Soup</ul></nav>"
    )
    page.set_content(jsoup.preview(doc.select("li:lt(2)"))._repr_html_())
    frame = page.frame_locator("iframe")
    assert frame.locator("body").inner_text().split() == ["Tea", "Milk"]
    expect(frame.get_by_text("Tea")).to_have_css("color", "rgb(255, 0, 0)")
    expect(frame.get_by_text("Milk")).to_have_css("font-size", "31px")
    expect(frame.get_by_text("Milk")).to_be_in_viewport()


def test_it_opens_at_the_headline_and_lists_only_the_spaces_between_words(notebook):
    head, menu = "<script></script> " * 60, "<li> <a>Menu</a> </li> " * 60
    markup = f"<title>Rain</title>{head}<nav><ul>{menu}</ul></nav> <h1>Rain</h1> <p><b>Wet</b> <i>day</i> </p>"
    explorer = Explorer(notebook, repr(markup))
    expect(explorer.root.frame_locator("iframe").locator("h1")).to_be_in_viewport()
    expect(explorer.tree.get_by_text("<h1>")).to_be_in_viewport()
    expect(explorer.source.get_by_text("<h1>")).to_be_in_viewport()
    expect(explorer.tree.get_by_text('" "', exact=True)).to_have_count(1)
    expect(explorer.tree.get_by_role("treeitem", selected=True)).to_have_count(0)


SHOP_STYLES = """body { visibility: hidden; margin: 0; font: 20px sans-serif } main { display: flex; gap: 20px }
.tea { flex: 1; padding: 20px; background: rgb(240, 230, 200) } img { display: block; width: 100px }
.consent { position: fixed; inset: 0; background: #000a }"""
TEAS = [
    ("Sencha", "Japan", "$4<sup>50</sup>"),
    ("Assam", "India", "<del>$9</del> <ins>$3.20</ins>"),
    ("Mint", "", "$2"),
]


def test_from_a_fetched_shop_to_a_dataframe(notebook):
    cards = "".join(
        f"<div class='tea {'' if origin else 'out'}'><img src=cup.svg alt=''><h3><a href=/{name}>{name}</a></h3>"
        f"{origin and f'<p class=origin>{origin}</p>'}<p class=price>{price}</p></div>"
        for name, origin, price in TEAS
    )
    with Server() as server:
        server.at("/shop.css", served(SHOP_STYLES, content_type="text/css"))
        cup = "<svg xmlns='http://www.w3.org/2000/svg' width='7' height='7'><circle r='7'/></svg>"
        server.at("/cup.svg", served(cup, content_type="image/svg+xml"))
        markup = (
            f"<link rel=stylesheet href=shop.css><h1>Teas</h1><main>{cards}</main><div class=consent>Cookies?</div>"
        )
        explorer = Explorer(notebook, f"jsoup.connect({server.at('/', served(markup))!r}, proxy=False).get()")
        frame = explorer.root.frame_locator("iframe")
        expect(frame.get_by_text("Sencha")).to_be_visible()
        assert len(server.seen) == 1
        explorer.press("Load styles and pictures")
        expect(frame.locator(".tea").first).to_have_css("background-color", "rgb(240, 230, 200)")
    expect(frame.locator("img").first).to_have_js_property("naturalWidth", 7)
    assert abs(frame.locator("body").evaluate("body => body.clientWidth") - 1280) < 3
    explorer.root.get_by_label("Hide overlays").check()
    table = explorer.root.get_by_role("region", name="Table")
    for count, text in enumerate(["Sencha", "$3.20", "Japan"], 1):
        frame.get_by_text(text).click()
        expect(table.locator("th")).to_have_count(1 + count)
    expect(table.locator("tbody tr").nth(1).locator("td")).to_have_text(["1", "Assam", "$3.20", "India"])
    expect(frame.locator("[data-jnb-match]")).to_have_count(8)
    expect(frame.locator("[data-jnb-item]")).to_have_count(3)
    assert notebook.value("w.records.to_dataframe(numbers=True).to_dict('list')") == {
        "title": ["Sencha", "Assam", "Mint"],
        "price": [4.5, 3.2, 2],
        "origin": ["Japan", "India", ""],
    }
    explorer.press("Show the code")
    expect(table).to_contain_text('for item in doc.select(".tea"):')


@pytest.mark.parametrize(
    "markup",
    [
        "<style>.wait { opacity: 0 !important }</style><html class=wait>",
        "<style>html { visibility: hidden } .js body, body { display: none !important }</style>",
        "<body hidden style='visibility: hidden'>",
        "<style>[v-cloak] { display: none }</style><div v-cloak>",
    ],
)
def test_a_page_that_waits_for_its_script_is_shown(page, markup):
    page.set_content(jsoup.preview(jsoup.parse(f"{markup}<p>Tea</p><p hidden>x</p>"))._repr_html_())
    tea, other = page.frame_locator("iframe").locator("p").all()
    assert tea.evaluate("p => p.checkVisibility({opacityProperty: true, visibilityProperty: true})")
    expect(other).to_be_hidden()
