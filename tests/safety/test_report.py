"""Reports of what was removed, and how they and safelists show."""

import pytest
from IPython.lib.pretty import pretty

import jsoup_nb as jsoup
from jsoup_nb import Cleaner, Safelist

MARKUP = (
    """<p title='a id=b' ID = 1>Hi<!-- c -->\r\n<a href="javascript:x">y</a><script>z()</script><q cite=r></q>"""
)


def report_of(markup):
    return Cleaner(Safelist.basic()).report(markup)


def test_a_report_says_what_went_from_where_and_why():
    report = report_of(MARKUP)
    assert report.html == jsoup.clean(MARKUP, Safelist.basic())
    assert [(r.kind, r.tag, r.attribute, r.value, r.reason) for r in report] == [
        ("attribute", "p", "title", "a id=b", "not-allowed"),
        ("attribute", "p", "id", "1", "not-allowed"),
        ("comment", "p", None, " c ", "not-allowed"),
        ("attribute", "a", "href", "javascript:x", "protocol"),
        ("element", "script", None, "z()", "not-allowed"),
        ("attribute", "q", "cite", "r", "url"),
    ]
    written = [MARKUP[r.source_range.start.offset : r.source_range.end.offset] for r in report]
    assert written == ["title='a id=b'", "ID = 1", "<!-- c -->", 'href="javascript:x"', "<script>", "cite=r"]
    assert str(report[3]).startswith("2:4 href on <a>: The protocol javascript: is not among")


def test_a_tag_that_the_parser_reopened_is_told_once_and_in_source_order():
    report = report_of("<table><p><font>a<p>b<p>c</table>")
    assert [removal.tag for removal in report] == ["table", "font"]
    assert report.errors


def test_a_document_reports_its_head_and_what_was_added_to_it():
    document = jsoup.parse("<title>t</title><a href=a></a>")
    document.body.append("<hr>")
    report = Cleaner(Safelist.basic()).report(document, base_uri="https://example.test/")
    assert [(r.tag, r.reason, bool(r.source_range)) for r in report] == [
        ("title", "outside-body", True),
        ("hr", "not-allowed", False),
    ]
    assert report.html == '<a href="https://example.test/a"></a>'


def test_the_reprs_show_each_removal_and_the_result():
    report = report_of(MARKUP)
    for text in (pretty(report), jsoup.parse(report._repr_html_()).body.text):
        assert "removed 1 element, 4 attributes, 1 comment" in text
        assert 'href="javascript:x"' in text
        assert '<a rel="nofollow">y</a>' in text
        assert all(removal.message in text for removal in report)
    assert "nothing removed" in pretty(report_of("x"))


def test_a_safelist_shows_its_rules():
    safelist = Safelist.basic().add_attributes(":all", "src")
    for text in (pretty(safelist), jsoup.parse(safelist._repr_html_()).body.text):
        assert 'href (ftp, http, https, mailto) rel="nofollow" (enforced)' in text
        assert "src (ftp, http, https, mailto, tel, relative)" in text
        assert "strike strong" in text


@pytest.mark.parametrize("filler", ["'", "😀", "\x1b", "\U000e0001", "&"])
def test_reprs_stay_small_and_keep_markup_as_text(filler):
    long = filler * 300
    report = report_of(f'<marquee{long} a="{long}"><p a{long}="<img>">{long}</x{long}><!--<img>{long}-->' * 150)
    word = long.replace("'", "&")
    safelist = Safelist().add_tags(*(f"b{n}{word[:40]}".replace("\x1b", "&") for n in range(300)))
    for n in range(120):
        safelist.add_enforced_attribute(f"a{n}", "id", f"<img>{long}").add_attributes(f"a{n}", *map(str, range(50)))
    for shown in (report, safelist):
        html = shown._repr_html_()
        assert len(html.encode()) < 100_000
        assert " more " in html
        assert "<img" not in html
        assert "\x1b" not in html + pretty(shown)
