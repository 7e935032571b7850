"""Cleaning markup and documents."""

import io

import pytest

import jsoup_nb as jsoup
from jsoup_nb import Cleaner, Limits, Safelist, clean
from jsoup_nb.safety import cleaner

IMG = "<img src=x onerror=x>"


def allowing(tags):
    return Safelist().add_tags(*tags.split()).add_attributes(":all", "title", "viewbox")


@pytest.mark.parametrize(
    ("tags", "markup"),
    [
        ("pre", "<pre>\n\nx</pre>"),
        ("listing textarea", "<listing>\n\n\nx</listing><textarea>\n\ny</textarea>"),
        ("pre b", "<pre></pre>\n<pre><b>\nx</b></pre>"),
        ("svg textarea", "<svg><textarea>\nx</textarea></svg>"),
        ("p", '<p title="a&#13;">b&#13;\nc</p>'),
        ("", "&#xFEFF;x"),
        ("style script", '<style>a > b::after { content: "<i>&amp;" }</style><script>a<b && c</script>'),
        ("script", "<script><!-- <script></script> --></script>"),
        (
            "svg style foreignObject p",
            '<svg viewBox="0"><style>&lt;b&gt;</style><foreignObject><p></p></foreignObject></svg>',
        ),
        ("noscript style", "<noscript><style>a > b {}</style></noscript>"),
        ("template td", "<template><td>x</td></template>"),
    ],
)
def test_clean_markup_comes_back_as_it_is(tags, markup):
    assert clean(markup, allowing(tags)) == markup


@pytest.mark.parametrize(
    ("tags", "markup", "expected"),
    [
        ("pre", "<pre><x>\ny</x></pre>", "<pre>\n\ny</pre>"),
        ("pre", "<pre>\ny</pre>", "<pre>y</pre>"),
        ("p", "<p>a<button><p>b</p></button>c</p>", "<p>a</p><p>b</p>c<p></p>"),
        ("a", "<a>a<object><a>b</a></object></a>", "<a>a</a><a>b</a>"),
        ("td", "<table><td>x", "x"),
        ("table td", "<table><thead><td>x", "<table><tbody><tr><td>x</td></tr></tbody></table>"),
        ("template b", f"<template><b onclick=x>{IMG}</b></template>", "<template><b></b></template>"),
        ("b", "<template><b>x</b></template>", "<b>x</b>"),
        ("plaintext", "<plaintext><b>", "&lt;b&gt;"),
        ("script", "<script><!--<script>", "<script></script>"),
        ("a", "<svg><a>x</a></svg>", "<a>x</a>"),
        ("image", "<svg><image>", ""),
        ("style", "<svg><style>&lt;/style>&lt;img>", "&lt;/style&gt;&lt;img&gt;"),
        ("svg style", f"<svg><foreignObject><style>{IMG}</style>", "<svg></svg>"),
        (
            "math mtext mglyph style",
            f"<math><mtext><table><mglyph><style>{IMG}",
            "<math><mtext><style></style></mtext></math>",
        ),
        (
            "math annotation-xml xmp",
            f"<math><annotation-xml encoding=text/html><xmp>{IMG}",
            "<math><annotation-xml></annotation-xml></math>",
        ),
        ("noscript style", f"<noscript><style></noscript>{IMG}</style>", "<noscript><style></style></noscript>"),
        (
            "noscript p",
            '<noscript><p title="</noscript>">',
            '<noscript><p title="&lt;/noscript&gt;"></p></noscript>',
        ),
        (
            "noscript svg image",
            "<noscript><svg><noscript></noscript><image>",
            "<noscript><svg><image></image></svg></noscript>",
        ),
        ("select style", "<select><style><input></style>", "<select><style></style></select>"),
        (
            "select option selectedcontent",
            "<select><option>a</option><selectedcontent>b",
            "<select><option>a</option><selectedcontent></selectedcontent></select>",
        ),
    ],
)
def test_what_a_parser_would_read_otherwise_is_settled(tags, markup, expected):
    assert clean(markup, allowing(tags)) == expected
    assert clean(expected, allowing(tags)) == expected


def test_markup_that_does_not_settle_in_time_is_cut_down_to_its_text(monkeypatch):
    monkeypatch.setattr(cleaner, "_MOST_PASSES", 1)
    report = Cleaner(allowing("p")).report("<p>a<button><p>&lt;b")
    assert report.html == "a &lt;b"
    assert {removal.reason for removal in report[1:]} == {"unstable"}


@pytest.mark.parametrize(
    ("tags", "markup", "cleaned"),
    [
        ("b", "<table><tr><td>12</td><td>50</td></tr></table>", "12 50"),
        ("b", "<td>12</td><td>50</td>", "12 50"),
        ("b", "<tr><th>a<td><b>1</b>2<td><b>50</b></tr><tr><td>c</tr>", "a <b>1</b>2 <b>50</b> c"),
        ("table", "<TR class='>'><td>1&amp;2\r\n<td>a</td>b", "1&amp;2\na b"),
        ("b", "12</td></tr></table>50<caption>a</caption><tbody>b", "12 50 a b"),
        ("p", "<p id='<td>'>a<!--<td>-->b<textarea><td></textarea>", "<p>ab &lt;td&gt;</p>"),
        pytest.param("b", "</i>" * 2000 + "<td>12<td>50", "12 50", id="cells after many errors"),
        ("b", "<div>a</div><div><b>b</b></div>", "a <b>b</b>"),
        ("b", "<div>a</div>\n<div>b </div><div>c</div>", "a\nb c"),
        ("p", "<div>a</div><p>b</p><div>c</div>", "a<p>b</p>c"),
        ("br", "<div>a<br></div><div>b</div>", "a<br>b"),
        ("img", "<div>a</div><img><div>b</div>", "a <img>b"),
        ("b", "a<img>b<button>c</button><button>d</button>", "a b c d"),
        ("b", "<title>a</title>b<div hidden>c</div>d", "a b c d"),
        ("b", "un<i>do</i><script>x</script>a<input type=hidden>b<wbr>l<div hidden></div>e", "undoable"),
        ("li", "<li>a<ul><li>b</ul>c</li><div>d</div>", "<li>a </li><li>b</li> c d"),
        ("b", "un<div style=display:inline>do</div>", "undo"),
        (
            "table tr td",
            "<table><tr><th>a<th>b<tr><td>c",
            "a b<table><tbody><tr></tr><tr><td>c</td></tr></tbody></table>",
        ),
    ],
)
def test_a_space_is_added_only_where_words_would_join(tags, markup, cleaned):
    assert clean(markup, allowing(tags)) == cleaned
    assert Cleaner(allowing(tags)).report(markup).html == cleaned


def test_a_document_s_stray_cells_stay_apart_and_its_edits_count():
    markup, text_only = "<td>12</td><td><i>50</i></td>", Cleaner(Safelist.none())
    document = jsoup.parse(markup)
    assert text_only.clean(document).body.html == "12 50"
    assert [each.source_range.start.offset for each in text_only.report(document)] == [markup.index("<i>")]
    document.select("i").remove()
    assert text_only.clean(document).body.html == "12"
    assert clean(markup, Safelist.none(), limits=Limits(size=len(markup))) == "12 50"


def test_any_kind_of_markup_is_taken(tmp_path):
    path = tmp_path / "post.html"
    path.write_bytes("<b>é</b><hr>".encode())
    for markup in (path, path.read_bytes(), io.StringIO("<b>é</b><hr>")):
        assert clean(markup, Safelist.basic()) == "<b>é</b>"
    assert clean("https://example.test/a.html", Safelist()) == "https://example.test/a.html"


def test_a_document_is_cleaned_into_a_new_one():
    markup = "<title>t</title><body onload=x><pre>\n\n<a href=a id=b>c</a><hr></pre>"
    document = jsoup.parse(markup, base_uri="https://example.test/")
    before = document.outer_html
    cleaned = Cleaner(Safelist.basic()).clean(document)
    assert (
        cleaned.outer_html
        == '<html><head></head><body><pre>\n\n<a href="https://example.test/a">c</a></pre></body></html>'
    )
    assert cleaned.base_uri == "https://example.test/"
    assert cleaned.body.children[0].source_range.start.offset == markup.index("<pre>")
    assert document.outer_html == before


def test_edits_cannot_smuggle_markup_through_a_document():
    document = jsoup.parse("<p></p><style>x</style><textarea></textarea><br>")
    _, style, textarea, br = document.body.children
    style.child_nodes[0].data = f"</style>{IMG}"
    jsoup.Element("textarea")._attach(textarea)
    jsoup.TextNode("\0z")._attach(br)
    cleaned = Cleaner(allowing("style textarea br")).clean(document)
    assert cleaned.body.html == "<style></style><textarea>&lt;textarea&gt;</textarea><br>z"


@pytest.mark.parametrize(
    ("markup", "valid"),
    [
        ("<!DOCTYPE html><html><head> </head><body><b>unclosed", True),
        ("<title>t</title><b>x</b>", False),
        ("<body onload=x>", False),
        ("<b id=a>", False),
        ("<frameset>", False),
    ],
)
def test_a_document_is_valid_if_nothing_would_be_removed(markup, valid):
    assert Cleaner(Safelist.basic()).is_valid(jsoup.parse(markup)) is valid


def test_depth_is_no_obstacle():
    assert clean("<div><x>" * 9_990 + "y", Safelist.relaxed()) == "<div>" * 9_990 + "y" + "</div>" * 9_990


def test_limits_hold_for_the_input_and_for_output_that_reopened_tags_blow_up():
    with pytest.raises(jsoup.LimitError, match=r"Limits\.depth"):
        jsoup.is_valid("<b>" * 9, Safelist(), limits=Limits(depth=5))
    with pytest.raises(jsoup.LimitError, match="cleaned HTML is larger than 5,000"):
        clean(f"<p><b title={'t' * 500}>" + "<p>x" * 100, allowing("p b"), limits=Limits(size=5_000))


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: clean("x", Safelist.basic), r"such as Safelist\.basic\(\)"),
        (lambda: clean(None, Safelist()), "not NoneType"),
        (lambda: clean("x", Safelist(), base_uri=None), "base_uri"),
        (lambda: clean("x", Safelist(), limits=5), "Limits"),
        (lambda: Cleaner(Safelist()).clean("<b>"), r"use clean\(html"),
        (lambda: Cleaner(Safelist()).is_valid("<b>"), "is_valid_body_html"),
    ],
)
def test_a_wrong_argument_is_explained(call, words):
    with pytest.raises(jsoup.JsoupError, match=words):
        call()


def test_a_table_part_in_a_template_goes_if_the_parent_that_it_would_imply_is_not_allowed():
    safelist = jsoup.Safelist().add_tags("template", "caption", "col").remove_tags("colgroup")
    assert jsoup.clean("<template><col></template>", safelist) == "<template><col></template>"
    cleaned = jsoup.clean("<template><caption>a</caption><col></template>", safelist)
    assert cleaned == "<template><caption>a</caption></template>"


@pytest.mark.parametrize(
    ("markup", "html"),
    [
        ("<td>12<td>50<hr>", "12 50"),
        ("<!--a-->\r\n<tr><td>1&amp;2<td><td>5<hr>0<tr><td>7", "1&amp;2 50 7"),
        ("<td><b>12</b><td><hr><b>50</b>", "<b>12 </b><b>50</b>"),
        ("<td><b>12</b><td><s>70</s>50", "<b>12 </b>50"),
        ("<body><template><p>12<td>50</template><hr>", "<p>12 50</p>"),
        ("<td><i>1</i><td><i>2</i>", "<i>new </i><i>new</i>"),
    ],
)
def test_cells_outside_a_table_stay_apart_in_a_document_that_was_edited(markup, html):
    document = jsoup.parse(markup)
    document.select("hr, s").remove()
    for text in document.select_nodes("i ::text"):
        text.data = "new"
    before, cleaner = document.outer_html, Cleaner(Safelist.basic())
    assert cleaner.clean(document).body.html == cleaner.report(document).html == html
    assert document.outer_html == before
