import pytest

import jsoup_nb as jsoup
from jsoup_nb.crawl import Crawler, draw_crawl
from jsoup_nb.display import as_text
from tests.crawl.site import Linked, linking, numbered

HOSTILE = "<img src=x onerror=alert(1)>\x1b."


def drawn_texts(drawing):
    return [each.text for each in jsoup.parse_xml(drawing.pipe("svg")).select("text")]


def test_a_result_shows_items_failures_and_skips_as_text(serve):
    def refuse(item):
        raise ValueError(HOSTILE)

    start = linking(HOSTILE.replace("<", "&lt;"), "/gone?a=1&amp;b=\\N", "javascript:&lt;img>")
    site = serve({"/": start})
    result = Crawler(Linked, delay=0, pipelines=refuse, keep_items=True).run(site.url.replace("//", "//me:secret@"))
    shown = jsoup.parse(result._repr_html_())
    assert not shown.select("img")
    assert shown.select("summary").each_text == ["Linked 1 item", "Failed 2", "Left alone 1 URL"]
    assert shown.text.count("<img src=x onerror=alert(1)>\\x1b") == 2
    assert not any(part in shown.text + as_text(result) for part in ("\x1b", "secret"))
    assert {"/gone?a=1&b=\\N", "Linked · failed: 404"} <= set(drawn_texts(draw_crawl(result)))


def test_a_large_crawl_is_folded(serve):
    result = Crawler(Linked, delay=0, max_pages=50).run(f"{serve(numbered(99, fan=3)).url}/0")
    shown = jsoup.parse(result._repr_html_()).text
    assert "40 more in .to_dataframe(Linked)" in shown
    assert "49 URLs still to fetch" in shown
    texts = drawn_texts(draw_crawl(result, max_pages=4))
    assert sorted(text for text in texts if text.isdigit()) == ["1", "2", "3", "4"]
    assert sorted(text for text in texts if "more" in text) == ["+ 12 more", "+ 12 more", "+ 22 more"]
    with pytest.raises(jsoup.JsoupError):
        draw_crawl([])


def test_progress_in_a_terminal_is_shown_only_when_wanted(serve, capsys):
    start = f"{serve(numbered(2)).url}/0"
    Crawler(Linked, delay=0).run(start)
    assert capsys.readouterr() == ("", "")
    Crawler(Linked, delay=0, progress=True).run(start)
    assert "Crawling" in capsys.readouterr().err
