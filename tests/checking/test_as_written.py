"""The tree as written, and the changes between it and the parsed one."""

import pickle

import pytest

import jsoup_nb as jsoup
from jsoup_nb.display import as_html, as_text
from tests import suites

PAGE = "<!DOCTYPE html>\n<html>\n<head>\n<title>a &lt; b</title>\n</head>\n<body>\n{}\n</body>\n</html>\n"


def changes_in(markup):
    return jsoup.diff(jsoup.as_written(markup, context="div"), jsoup.parse_fragment(markup, "div"))


@pytest.mark.parametrize(
    "markup",
    [
        "<p>Hi <div>x</div> bye</p>",
        "<table><tr><td>1</td></tr></table>",
        '<a href="/a"><a href="/b">more</a></a>',
        "<form><form><input></form></form>",
        "<div><tr><td>x</td></tr></div>",
    ],
)
def test_nothing_is_implied_moved_or_dropped(markup):
    assert jsoup.as_written(markup).outer_html == markup
    assert jsoup.parse_fragment(markup, "div").outer_html != markup


@pytest.mark.parametrize(
    "body",
    [
        "<pre>\n\nx</pre><pre>&#10;y</pre><textarea>\n<b>&amp;</textarea>",
        "<textarea><textarea></textarea><style>a<style></style>",
        "<script><!--<script --></script><p>after</p>",
        '<svg viewBox="0 0 1 1"><foreignObject><p>x</p></foreignObject><input/><![CDATA[a<b]]></svg>',
        '<math><annotation-xml encoding="text/html"><p>x</p></annotation-xml><mi><b>x</b></mi></math>',
        "<template><td a=\"&copy=1\" B='&lt;'>x</td></template><!--$--><?t d?><br/>",
    ],
)
def test_a_valid_page_that_writes_all_its_tags_is_its_parse(body):
    page = PAGE.format(body)
    assert not jsoup.parse(page).errors
    assert list(jsoup.diff(jsoup.as_written(page), jsoup.parse(page))) == []


def test_so_is_each_case_of_the_public_suite_once_its_tags_are_written():
    tried = 0
    for case in suites.html5lib_tree_cases():
        saved = jsoup.parse(case.markup).outer_html
        document = jsoup.parse(saved)
        if not document.errors and not document.select("selectedcontent, plaintext"):
            tried += 1
            assert list(jsoup.diff(jsoup.as_written(saved, dialect="html"), document)) == [], case.name
    assert tried > 400


@pytest.mark.parametrize(
    ("markup", "kind", "reason", "token"),
    [
        ("<p>Hi <div>x</div></p>", "moved", "The <div> at 1:7 closed the <p> at 1:1.", "<div>"),
        ("<table><!--[--><tr><td>1</td></tr></table>", "added", "The <tr> at 1:16 implied it.", "<tr>"),
        ("<form><form id=b><input></form></form>", "removed", "The <form> at 1:7 was ignored.", "<form id=b>"),
        ("<table><tbody><div>x</div></tbody></table>", "moved", "moved in front of the <table>", "<div>"),
        ("<button>x<button>y</button></button>", "moved", "Buttons cannot nest", "<button>"),
    ],
)
def test_a_change_has_its_reason_and_its_step(markup, kind, reason, token):
    change = changes_in(markup)[0]
    assert change.kind == kind
    assert reason in change.reason
    assert markup[change.step.span.start.offset : change.step.span.end.offset] == token
    stepper = jsoup.Stepper(change)
    assert stepper.trace[stepper.index] == change.step


@pytest.mark.parametrize(
    ("markup", "reason"),
    [
        ("<p>List<String></p>", "The <string> at 1:8 seems meant as text, but was read as a tag."),
        ("<p>a<b</p>", "at 1:5 seems meant as text"),
        ("<svg><div></div><g></g></svg>", "The <div> at 1:6 closed the <svg> at 1:1."),
    ],
)
def test_what_the_parser_read_in_another_way_has_a_reason(markup, reason):
    changes = changes_in(markup)
    assert all(change.reason for change in changes)
    assert all(reason in change.reason for change in changes if change.left)


def test_an_implied_html_is_not_blamed_for_staying_open():
    moved = [each for each in jsoup.diff(jsoup.as_written("a<h1><p>b"), "a<h1><p>b") if each.kind == "moved"]
    assert moved[0].reason.startswith("The <h1> at 1:2 was still open")


def test_references_are_read_as_the_parser_reads_them():
    assert list(changes_in("<p>a&#1;&#xFFFF;&notit;&copy=1&amp;lt;</p>")) == []
    link = jsoup.as_written('<a href="?a={{ a }}&copy=1&amp;b">x</a>').select_first("a")
    assert link["href"] == "?a={{ a }}&copy=1&b"


def test_twins_are_told_apart_by_where_they_are_written():
    (change,) = changes_in("<form><form><input></form></form>")
    assert (change.kind, change.left.source_range.start.offset) == ("removed", 6)


def test_other_differences_have_no_reason():
    change = jsoup.diff("<p>a", "<p>b")[0]
    assert (change.reason, change.step) == (None, None)
    with pytest.raises(jsoup.JsoupError, match="as_written"):
        jsoup.Stepper(change)


def test_the_parser_is_not_blamed_for_an_edit():
    document = jsoup.parse(PAGE.format("<p>a</p><hr>"))
    document.select_first("p").append(document.select_first("hr"))
    assert [change.reason for change in jsoup.diff(jsoup.as_written(document), document)][:1] == [None]


def test_template_code_is_text():
    tree = jsoup.as_written('<ul>{% for a in b %}<li class="{{ c }}">{{ a }}</li>{% endfor %}</ul>')
    assert [(item["class"], item.text) for item in tree.select("ul > li")] == [("{{ c }}", "{{ a }}")]


def test_why_says_that_no_parser_built_it():
    provenance = jsoup.why(jsoup.as_written("<p><div>x</div></p>").select_first("p > div"))
    assert (provenance.origin, provenance.steps) == ("written", [])
    assert "tree as written" in str(provenance)


def test_xml_is_refused():
    with pytest.raises(jsoup.JsoupError, match="for HTML"):
        jsoup.as_written(jsoup.parse_xml("<a/>"))


def test_changes_survive_a_pickle():
    changes = changes_in("<p><div>x</div></p>")
    assert pickle.loads(pickle.dumps(changes))[0].reason == changes[0].reason


def test_the_display_is_bounded_and_keeps_text_as_text():
    changes = changes_in('<p><div title="<img src=x>">&lt;script&gt;</div></p>' * 500)
    shown = as_html(changes)
    assert len(shown) < 100_000
    assert not jsoup.parse(shown).select("img, script")
    assert "more changes are not listed" in as_text(changes)


def test_the_drawing_has_an_arrow_for_each_move():
    source = jsoup.draw_tree(changes_in("<p>Hi <div>x</div> bye</p>")).source
    assert source.count("arrowhead=normal") == 2
