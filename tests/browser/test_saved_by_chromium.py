"""What Chromium saves as a single file opens as the page that it showed."""

import pytest

import jsoup_nb as jsoup

URL = "http://shop.example/teas/green"
XHTML = '<html xmlns="http://www.w3.org/1999/xhtml"><head><title/></head><body><p>Café</p><p/>Tea</body></html>'


@pytest.fixture
def saved(page, tmp_path):
    def saved(body, kind):
        page.route("**/*", lambda route: route.fulfill(body=body, content_type=kind))
        page.goto(URL)
        snapshot = page.context.new_cdp_session(page).send("Page.captureSnapshot")
        (tmp_path / "page.mhtml").write_bytes(snapshot["data"].encode())
        return tmp_path / "page.mhtml"

    return saved


@pytest.mark.parametrize("charset", ["utf-8", "windows-1252"])
def test_xhtml(page, saved, charset):
    document = jsoup.parse(saved(XHTML.encode(charset), f"application/xhtml+xml; charset={charset}"))
    assert document.body.inner_text == page.inner_text("body")
    assert (document.location, document.errors) == (URL, [])


def test_svg(saved):
    path = saved('<svg xmlns="http://www.w3.org/2000/svg"><text>Tea</text></svg>', "image/svg+xml")
    assert jsoup.parse(path).select("svg > text").text == "Tea"


def test_shadow_roots(saved):
    markup = """<div><template shadowrootmode="open" shadowrootdelegatesfocus=""><p><template
        shadowrootmode="closed">Tea</template></p></template></div><xmp><template shadowmode="open"></xmp>"""
    path = saved(markup, "text/html")
    for attach in (True, False):
        ours, live = (jsoup.parse(each, shadow_roots=attach) for each in (path, markup))
        assert ours.body.dump() == live.body.dump()


def test_an_xhtml_file(page, tmp_path):
    path = tmp_path / "page.xhtml"
    path.write_text(XHTML, "utf-8")
    page.goto(path.as_uri())
    assert jsoup.parse(path).body.inner_text == page.inner_text("body")
