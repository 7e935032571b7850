"""A file that a browser opens as XML is read as XML."""

import gzip

import pytest

import jsoup_nb as jsoup

CHAPTER = """<?xml version="1.0" encoding="iso-8859-1"?>
<html xmlns="http://www.w3.org/1999/xhtml"><head><title/><style>p { margin: 0 }</style></head>
<body><p>Café</p><script><![CDATA[go()]]></script></body></html>"""


@pytest.fixture
def path(tmp_path):
    (tmp_path / "one.xhtml").write_text(CHAPTER, "latin1")
    return tmp_path / "one.xhtml"


@pytest.mark.parametrize("name", ["a.xhtml", "A.XHT", "a.xhtml.gz", "a.xml", "a.svg"])
def test_the_name_decides(tmp_path, name):
    data = CHAPTER.encode("latin1")
    (tmp_path / name).write_bytes(gzip.compress(data) if name.endswith("gz") else data)
    assert jsoup.parse(tmp_path / name).dump() == jsoup.parse_xml(data).dump()


def test_wherever_a_path_is_taken(path):
    for root in (
        jsoup.Parser(max_errors=1).parse(path),
        jsoup.parse_fragment(path),
        jsoup.trace(path).document,
        jsoup.diagnose(path).document,
        jsoup.Stepper(path).trace.document,
    ):
        assert root.select("p").text == "Café"
    assert jsoup.explore(path, "p").matches.text == "Café"
    assert jsoup.round_trip(path).is_stable
    assert not jsoup.diagnose(path)
    found = jsoup.survey(path.parent, progress=False)
    assert (found.file_count, len(found)) == (1, 0)


def test_it_is_still_a_page(path):
    assert jsoup.parse(path).text == "Café"
    assert jsoup.clean(path, jsoup.Safelist.basic()).strip() == "<p>Café</p>"


def test_what_is_cleaned_is_stable_as_html(path):
    path.write_text("<p><p>a</p></p>")
    cleaned = jsoup.clean(path, jsoup.Safelist.basic())
    assert jsoup.parse_fragment(cleaned).html == cleaned


def test_the_caller_can_ask_for_html(path):
    assert not jsoup.Parser.html().parse(path).select("p")
    assert not jsoup.trace(path, parser=jsoup.Parser.html()).document.select("p")
    assert jsoup.diagnose(path, dialect="jinja").dialect == "jinja"
    assert not jsoup.predict(path).check("html")
    assert jsoup.compare(path, "html5lib").groups == (("jsoup_nb", "html5lib"),)
