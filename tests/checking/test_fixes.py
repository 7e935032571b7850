"""A fix keeps the meaning, and says whether it is safe."""

import pickle

import pytest

import jsoup_nb as jsoup
from jsoup_nb.checking.diagnosis.edits import Replacement


def test_words_that_a_surplus_tag_parts_stay_apart():
    assert jsoup.parse(jsoup.diagnose("<div>Price 12</p>34 left</div>").fixed).text == "Price 12 34 left"


def test_nested_links_lead_where_they_did():
    fixed = jsoup.parse(jsoup.diagnose('<a href="/a"><a href="/b">Buy</a></a>').fixed)
    assert [(link.attr("href"), link.text) for link in fixed.select("a")] == [("/a", ""), ("/b", "Buy")]


def test_each_control_of_nested_forms_is_sent_where_it_was_meant():
    page = "<form action=/a><input name=a><form action=/b class=c><input name=b></form><input name=c></form>"
    forms = jsoup.parse(jsoup.diagnose(page).fixed).forms
    sent = [(form.attr("action"), [name for name, _ in form.form_data()]) for form in forms]
    assert sent == [("/a", ["a", "c"]), ("/b", ["b"])]


def test_a_condition_for_outlook_stays():
    page = "<![if !mso]><p><b>a</p><![endif]>"
    assert jsoup.diagnose(page).fixed == "<![if !mso]><p><b>a</b></p><![endif]>"


@pytest.mark.parametrize(
    ("markup", "old", "new"),
    [
        ("<div>12</p>34</div>", "</p>", ""),
        ("<a href=/a><a href=/b>Buy</a></a>", "<a href=/b>Buy</a>", "<span href=/b>Buy</span>"),
        ("<form action=/a><form action=/b></form></form>", "<form action=/b></form>", "<div action=/b></div>"),
        ("<![if a]>b<![endif]></i>", "<![if a]>b<![endif]></i>", "<!--[if a]-->b<!--[endif]-->"),
        ("<p>{{ a }}</i></p>", "{{ a }}</i>", "{{ b }}"),
        ("<p>one two</i></p>", " two</i>", ""),
    ],
)
def test_the_check_refuses_edits_that_mend_the_markup_but_lose_something(markup, old, new):
    (finding,) = jsoup.diagnose(markup).errors
    assert jsoup.diagnose(markup.replace(old, new)).errors == []
    finding._mistake.edits = [Replacement(markup.index(old), markup.index(old) + len(old), new)]
    assert finding.fix is None


@pytest.mark.parametrize(
    ("markup", "is_safe"),
    [
        ("<h2>a</h3>", True),
        ("<img src=a></img>", True),
        ("<p><b>a</p>", True),
        ("<b><i>a</b></i>", True),
        ('<p><i class="icon"/> Tea</p>', True),
        ('<p><a name="tea"/>Tea</p>', True),
        ('<p><a href="/tea"/>Tea</p>', False),
        ('<p><BUTTON type="submit"/>Buy</p>', False),
        ("<p>a <b>b c d</p>", False),
        ("<section><div><p>a</p><p>b</p></section>", False),
        ("<p>a<div>b</div></p>", False),
        ("<table><tr>a<td>b</table>", False),
        ("<div>a</p>b</div>", False),
        ("<p>You need</strong> access</p>", False),
        ("<button title=Close ripple>a</button>", False),
    ],
)
def test_a_fix_is_safe_only_where_no_other_is_likely(markup, is_safe):
    (finding,) = jsoup.diagnose(markup).errors
    assert finding.fix.is_safe is is_safe
    assert ("guess" in finding.advice) is (finding.code == "missing-end-tag" and not is_safe)


@pytest.mark.parametrize(
    ("markup", "repaired"),
    [
        ("<p><code>a</code> <code>b</code> <code>c</code> <code>d</code> <code>e is last</p>", "<code>e</code> is"),
        ("<p><dfn>green tea</dfn> and <dfn>green tea leaves</p>", "<dfn>green tea</dfn> leaves"),
        ("<main><div class=card><p>a</p><div class=card><p>b</p></div></main>", "<p>a</p></div><div"),
        ("<div>\n  <span>a<br>\n  <span>b</span><br>\n</div>", "a</span><br>"),
    ],
)
def test_look_alikes_tell_where_an_end_tag_goes(markup, repaired):
    assert repaired in jsoup.diagnose(markup).fixed


def test_every_finding_that_is_shown_shows_its_fix():
    shown = jsoup.parse(jsoup.diagnose("<!doctype html>" + "<p><i>T</p>\n" * 12)._repr_html_())
    assert [each.text for each in shown.select(".jnb-finding summary")] == ["The fix, checked and safe"] * 12


def test_a_finding_and_its_fix_are_pickled():
    finding = jsoup.diagnose("<p>{{ a }}<b>b</p>", dialect="handlebars")[0]
    stored, fix = pickle.loads(pickle.dumps((finding, finding.fix)))
    assert (str(stored), stored.fix, fix.fixed) == (str(finding), finding.fix, "<p>{{ a }}<b>b</b></p>")
    assert "Add" in fix._repr_html_()


def test_several_forms_among_rows_are_not_told_to_wrap_the_table():
    errors = jsoup.diagnose("<table>" + "<form><tr><td><input></td></tr></form>" * 3 + "</table>").errors
    assert [(each.advice[:26], each._mistake.edits) for each in errors] == [("Put the <form> in one cell", [])] * 3


def test_a_pasted_page_is_told_which_tags_to_remove():
    (error,) = jsoup.diagnose("<!doctype html><body><p>a</p><!doctype html><html><body>b</body></html>").errors
    assert error.advice.startswith("Remove the inner doctype, <html>")


def test_fixes_that_fail_do_not_keep_out_those_of_another_kind_and_giving_up_is_told():
    row = f"<div><b>a</div>b</b>\n<h2>Tea</h3>\n<p>{'tea ' * 2000}</p>\n"
    diagnosis = jsoup.diagnose(f"<!doctype html><title>T</title>\n{row * 15}")
    with pytest.warns(UserWarning, match="too many fixes to check") as caught:
        fixed = diagnosis.fixed
    assert (fixed.count("<h2>Tea</h2>"), caught[0].filename) == (15, __file__)
    assert "<h2>Tea</h2>" in jsoup.diagnose(row).fixed  # with no warning
