"""`why(node)`: what it says of each kind of node, and what it costs."""

import copy
import gc
import pickle
import weakref

import pytest

import jsoup_nb as jsoup
from jsoup_nb.display import as_text

TABLE = "<table>\n  <tr><td>x</td></tr>\n</table>"


def why(markup, query, index=0):
    return jsoup.why(jsoup.parse(markup).select_nodes(query)[index])


def test_an_implied_element_names_the_tokens_that_made_and_closed_it():
    answer = why(TABLE, "tbody")
    assert str(answer).startswith(
        "<tbody> is not in the source. The <tr> at 2:3 implied it, and </table> at 3:1 closed it."
    )
    assert (answer.origin, answer.moved, answer.closed_by.name) == ("implied", False, "table")
    assert str(answer.closed_by.source_range.start) == "3:1"
    assert [str(step.token) for step in answer.steps] == ["<tr>", "</table>"]


@pytest.mark.parametrize(
    ("markup", "query", "index", "origin", "moved", "phrase"),
    [
        ("<p>a</p>", "p", 0, "written", False, "its end tag </p> at 1:5 closed it"),
        ("<br>", "br", 0, "written", False, "It is void"),
        ("<image>", "img", 0, "written", False, "written as <image>"),
        ("<div/>a", "div", 0, "written", False, "The / in its start tag closes nothing"),
        ("<svg><g/>", "g", 0, "written", False, "closes itself"),
        ("<div>a", "div", 0, "written", False, "It needs an end tag"),
        ("<p>a<ul></ul></p>", "p", 0, "written", False, "</p> at 1:14 seems meant for it"),
        ("<p>a<ul></ul></p>", "p", 1, "implied", False, "</p> at 1:14 implied it, and also closed it"),
        ("<p><i>a<p>b", "i", 0, "written", False, "still open inside the <p> at 1:1"),
        ("<p><i>a<p>b", "i", 1, "reopened", False, "a copy of the <i> at 1:4"),
        ("<b>1<p>2</b>3", "b", 1, "cloned", False, "a clone of the <b> at 1:1"),
        ("<b>1<p>2</b>3", "p", 0, "written", True, "moved it out of the <b> at 1:1"),
        ("<table><b>x<tr>", "b", 0, "written", True, "moved in front of that table"),
        ("<table><b>x<tr>", "b", 0, "written", True, "ends whatever stray element"),
        ("<table><b>x<tr>", "b ::text", 0, "written", False, "inside the <b> at 1:8, which was moved"),
        ("a<table>b</table>", "::text", 0, "written", True, "at 1:9 could not stay in the <table> at 1:2"),
        ("<head></head><meta>", "meta", 0, "written", True, "belongs in the head"),
        ("<body></body><p>", "p", 0, "written", False, "It comes after </body> at 1:7"),
        ("<body><body id=a>", "body", 0, "written", False, 'gave this one the attribute "id"'),
        ("<p>\r\n<!--c-->", "::comment", 0, "written", False, "written at 2:1"),
    ],
)
def test_each_kind_of_story(markup, query, index, origin, moved, phrase):
    answer = why(markup, query, index)
    assert (answer.origin, answer.moved) == (origin, moved)
    assert phrase in str(answer)


def test_what_comes_after_a_move_is_not_said_to_have_gone_along():
    assert str(why("<b>1<p>2</b>3", "p > ::text")) == 'The text "3" is written at 1:13.'


def test_fragments_templates_xml_and_documents():
    assert "The <td> at 1:1 implied it" in str(jsoup.why(jsoup.parse_fragment("<td>", "table").select_first("tr")))
    content = jsoup.parse("<template><td>x</template>").select_first("template").content
    assert "content of the <template> at 1:1" in str(jsoup.why(content))
    assert jsoup.why(content.select_first("td")).closed_by.name == "template"
    assert "still open inside" in str(jsoup.why(jsoup.parse_xml("<a><p></a>").select_first("p")))
    assert "quirks mode" in str(jsoup.why(jsoup.parse("<p>")))


def test_a_page_that_was_read_again_in_its_declared_encoding():
    page = jsoup.parse(f"<!--{'-x' * 600}--><meta charset=koi8-r>\n<p>да".encode("koi8-r"))
    assert str(jsoup.why(page.select_nodes("p ::text")[0])) == 'The text "да" is written at 2:4.'


@pytest.mark.parametrize("copied", [jsoup.Node.clone, copy.deepcopy, lambda node: pickle.loads(pickle.dumps(node))])
def test_a_copy_has_the_same_story(copied):
    page = jsoup.parse(TABLE)
    assert str(jsoup.why(copied(page).select_first("tbody"))) == str(jsoup.why(page.select_first("tbody")))


def test_an_answer_can_be_pickled():
    answer = why(TABLE, "tbody")
    assert str(pickle.loads(pickle.dumps(answer))) == str(answer)


def test_edits_are_told_apart_from_the_parse():
    page = jsoup.parse("<p>a<b>c</b></p>")
    bold = page.select_first("b")
    page.body.append("<i>new</i>")
    added = jsoup.why(page.select_first("i"))
    assert (added.origin, added.moved, added.closed_by, added.steps, added.trace) == (
        "edited",
        False,
        None,
        [],
        None,
    )
    page.body.append(bold)
    assert (jsoup.why(bold).origin, jsoup.why(bold).moved) == ("written", False)
    assert "An edit has since put it" in str(jsoup.why(bold))
    bold.remove()
    assert "no parent now" in str(jsoup.why(bold))


def test_one_trace_serves_a_parse_and_goes_with_it():
    page = jsoup.parse(TABLE)
    assert jsoup.why(page.body).trace is jsoup.why(page.select_first("td")).trace
    kept = weakref.ref(jsoup.why(page.body).trace)
    del page
    gc.collect()
    assert kept() is None


def test_trace_size_is_obeyed():
    with pytest.raises(jsoup.LimitError, match="trace_size"):
        jsoup.why(jsoup.parse(TABLE, limits=jsoup.Limits(trace_size=10)).body)


@pytest.mark.parametrize(("given", "hint"), [(None, "select_first"), (jsoup.parse("").select("p"), r"\[0\]")])
def test_what_is_no_node_gets_a_hint(given, hint):
    with pytest.raises(jsoup.JsoupError, match=hint):
        jsoup.why(given)


def test_the_stepper_opens_at_the_step_that_made_the_node():
    answer = why(TABLE, "tbody")
    stepper = jsoup.Stepper(answer)
    assert (stepper.trace, stepper.index) == (answer.trace, answer.steps[0].index)
    assert jsoup.Stepper(answer, index=2).index == 2
    with pytest.raises(jsoup.JsoupError, match=r"no parse to step through.* an edit made it"):
        jsoup.Stepper(jsoup.why(jsoup.parse("").body.append_element("p")))


def test_the_views_mark_the_source_and_keep_it_text():
    answer = why("<table><tr title='<img src=x>'>\x1b", "tbody")
    shown = jsoup.parse(answer._repr_html_())
    assert shown.select_first(".jnb-marked").text == "<tr title='<img src=x>'>"
    assert not shown.select("img")
    assert "implied it\n" in as_text(answer)
    assert "\x1b" not in as_text(answer)


def test_a_line_break_that_reopens_formatting_is_shown():
    reopened = jsoup.parse("<p><b>a</p>\n<p>b").select("b")[1]
    assert "↵" in jsoup.parse(jsoup.why(reopened)._repr_html_()).select(".jnb-marked").each_text


@pytest.mark.parametrize("name", ["textarea", "pre", "listing"])
@pytest.mark.parametrize("line_break", ["\n", "\r\n", "&#10;"])
def test_a_dropped_first_line_break_is_told_of_the_element_and_of_its_text(name, line_break):
    markup = f"<{name}>{line_break}Dear team,</{name}>"
    assert str(why(markup, name)).endswith(
        "closed it. The line break straight after its start tag was dropped, so it is not part of its text."
    )
    assert str(why(markup, "::text")).endswith(
        f"The line break straight after the <{name}> at 1:1 was dropped, so it is not part of this text."
    )


@pytest.mark.parametrize(
    ("markup", "query"),
    [
        ("<pre> \na</pre>", "pre"),
        ("<div>\na</div>", "div"),
        ("<pre>\n</pre>a", "::text"),
        ("<pre>\n<b></b>a</pre>", "::text"),
        ("<svg><textarea>\na", "textarea"),
    ],
)
def test_no_other_node_is_said_to_have_lost_a_line_break(markup, query):
    assert "line break" not in str(why(markup, query))
