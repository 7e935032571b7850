"""`explain_selector`: the counts, each kind of reason, and the suggestions."""

import pytest

import jsoup_nb as jsoup
from jsoup_nb.display import as_text
from tests import suites


def explain(markup, query, **options):
    return jsoup.explain_selector(jsoup.parse(markup, **options), query)


def test_each_part_has_its_count():
    answer = explain("<table id=t><tr><td>a<tr><td>b</table>", "table#t > tr td")
    assert [(stage.part, stage.count) for stage in answer.stages] == [
        *(("table", 1), ("#t", 1), (">", 1)),
        *(("tr", 0), (" ", 0), ("td", 0)),
    ]
    assert answer.stages[3].selector == "table#t > tr"
    assert "the matches run out at `tr`" in str(answer)


@pytest.mark.parametrize(
    ("markup", "query", "code", "phrase", "suggestion"),
    [
        ("<table><tr><td>", "table > tr > td", "implied", "inside the implied <tbody>", "table > tbody > tr > td"),
        ("<table><tr><td>", "table:has(> tr)", "implied", "implied it", "table:has(> tbody > tr)"),
        ("<table><i class=n>x</i><tr>", "table .n", "moved", "in front of that table", ".n"),
        ("<table><tr><td></td><i></i></table>", "td > i", "moved", "not where it is written", "i"),
        ("<i></i><main><table><i></i></table>", "main table i", "moved", "The <i> at 1:21", "main i"),
        ("<p>a<ul><li>b</ul></p>", "p ul li", "closed-early", "The <ul> at 1:5 closed the <p>", "p + ul li"),
        ("<main><div/><h1>a</h1></main>", "main > h1", "left-open", "The / in its start tag", "main h1"),
        ("<div id=s><tr><td>a", "#s td", "dropped", "The <td> at 1:15 was dropped", None),
        ("<div id=s><tr><td>a", "#s > table > tbody > tr", "dropped", "The <tr> at 1:11 was dropped", None),
        ("<form><form id=in>", "#in", "dropped", "The <form> at 1:7 was dropped", None),
        ("<script src=a /><h1>a</h1>", "h1", "swallowed", "read as text, inside the <script>", None),
        ("<!-- a <p>b", "p", "swallowed", "has no -->", None),
        ("<!-- <p class=n>1 < 5 €</p> --><p>x", "p.n:contains(5 €)", "swallowed", "inside the comment", None),
        ("<div <b>1</b></div><b>2</b>", "b:contains(1)", "swallowed", "read as attributes of the <div>", None),
        ("<template><p>a</template>", "p", "template", ".content.select('p')", None),
        ("<img alt='a's b'>", 'img[alt="a\'s b"]', "attribute", "ends it early", 'img[alt="a"]'),
        ("<p>a&copy=2", "p:contains(a&copy=2)", "text", "character reference", "p:contains(a©=2)"),
        ("<script>go()</script>", "script:contains(go)", "text", "is data", "script:containsData(go)"),
        ("<p class=price>", "p.pirce", "misspelt", 'The nearest is "price"', "p.price"),
        ("<p class=price>", "#price", "misspelt", "It is a class here", ".price"),
        ("<section><p>", "secton p", "misspelt", '"section"', "section p"),
        ("<a rel=nofollow>", "a[rel=nofolow]", "misspelt", "The nearest value", 'a[rel="nofollow"]'),
        ("<a rel=next>", "a[rel=author]", "absent", 'The value here is "next"', None),
        ("<i></i><main><p></p><i></i>", "main p > i", "elsewhere", "The <i> at 1:21", "main p + i"),
        ("<p>a", "video", "absent", "Nothing in this tree", None),
    ],
)
def test_each_kind_of_reason(markup, query, code, phrase, suggestion):
    answer = explain(markup, query)
    assert not answer.matches
    assert [reason.code for reason in answer.reasons] == [code]
    assert phrase in answer.reasons[0].message
    assert answer.suggestion == suggestion


def test_several_faults_are_corrected_together():
    answer = explain("<table class=prices><tr><td class=sum>", ".prises > tr > .sun, table")
    assert answer.suggestion is None  # ".sun" is too far from ".sum" to guess
    answer = explain("<table class=prices><tr><td class=total>", ".prises > tr > .totl, table")
    assert answer.suggestion == ".prices > tbody > tr > .total, table"


def test_a_selector_that_works_has_no_reason_or_suggestion():
    answer = explain("<!doctype html><ul><li>a<li>b</ul><!-- <li>c -->", "ul > li")
    assert (len(answer.matches), answer.reasons, answer.suggestion) == (2, [], None)


@pytest.mark.parametrize(
    ("markup", "code"),
    [("<p><b>a</p> <p>b</p>", "implied"), ("<script src=a /><body><p>a</p><script></script><p>b", "swallowed")],
)
def test_a_mistake_that_costs_only_some_matches_is_named(markup, code):
    answer = explain(markup, "body > p")
    assert (len(answer.matches), [reason.code for reason in answer.reasons]) == (1, [code])


def test_xml_implies_nothing():
    answer = jsoup.explain_selector(jsoup.parse_xml("<table><tr/></table>"), "table > tbody > tr")
    assert (answer.reasons[0].code, answer.suggestion) == ("not-implied", "table > tr")


def test_past_trace_size_the_counts_and_the_suggestion_remain():
    answer = explain("<table><tr><td>", "table > tr", limits=jsoup.Limits(trace_size=5))
    assert answer.suggestion == "table > tbody > tr"
    assert "trace_size" in str(answer)


def test_bad_arguments():
    with pytest.raises(jsoup.SelectorError):
        explain("<p>", "p >")
    with pytest.raises(jsoup.JsoupError, match="Parse the markup first"):
        jsoup.explain_selector("<p>", "p")


def test_the_views_show_the_dead_end_and_keep_text_as_text():
    answer = explain("<p title='<img src=x>\x1b'>", 'p[title="<img src=y>"] b')
    shown = jsoup.parse(answer._repr_html_())
    assert shown.select_first(".jnb-dead b").text == '[title="<img src=y>"]'
    assert not shown.select("img")
    assert "<- the matches run out here" in as_text(answer)
    assert "\x1b" not in as_text(answer)


def test_on_broken_pages_what_was_written_but_is_not_found_is_put_down_to_the_markup():
    explained = 0
    for case in suites.json_lines("mistakes/mistakes.jsonl"):
        broken, fixed = jsoup.parse(case["html"]), jsoup.parse(case["fixed"])
        for element in fixed.select("head *, body *"):
            names = element.parent.tag_name, element.tag_name
            query = " > ".join(names)
            is_written = all(
                case["html"].count(f"<{name}") == case["fixed"].count(f"<{name}") > 0 for name in names
            )
            if is_written and not broken.select(query) and query != "body > script":  # that one is swallowed whole
                (reason,) = jsoup.explain_selector(broken, query).reasons
                assert reason.code not in ("absent", "elsewhere", "misspelt"), (case["id"], query)
                explained += 1
    assert explained >= 10


@pytest.mark.parametrize(
    ("encoding", "after", "text", "shown"),
    [
        ("windows-1252", "", "Amélie", '"AmÃ©lie"'),
        ("windows-1252", "", "café", '"cafÃ©"'),
        ("gbk", "s", "Amélie’", '"Am茅lie鈥…"'),  # its last byte joins the "s"
    ],
)
def test_mojibake_is_quoted_whole_unless_its_end_is_in_doubt(encoding, after, text, shown):
    answer = explain(f"<p>{text}{after}</p>".encode(), f"p:contains({text})", encoding=encoding)
    assert answer.reasons[0].code == "encoding"
    assert shown in answer.reasons[0].message


def test_swallowed_text_is_shown_where_it_is_spelt_as_in_the_query():
    answer = explain('<a href="/jaws>Jaws</a><p class="x">', "a:contains(Jaws)")
    assert 'The text "Jaws" at 1:16' in answer.reasons[0].message


@pytest.mark.parametrize("name", ["é", "_a", "товар"])
def test_an_xml_tag_of_any_name_can_swallow_another(name):
    doc = jsoup.parse_xml(f'<r><{name} x="1><item/></{name}><b y="2"/></r>')
    assert f"attribute value in the <{name}> tag" in str(jsoup.explain_selector(doc, "item"))
