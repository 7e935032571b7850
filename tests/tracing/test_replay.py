"""`trace.at(i)` is the parser after step i."""

import pytest

import jsoup_nb as jsoup
from tests.helpers import assert_trace_agrees, nodes_of


def names(elements):
    return " ".join(element.tag_name if element else "|" for element in elements)


def after(written, rest):
    """The parser once the last token of `written` has been dealt with."""
    trace = jsoup.trace(written + rest)
    done = [step for step in trace if step.span.start.offset < len(written)]
    return trace.at(done[-1].index)


@pytest.mark.parametrize(
    ("written", "mode", "stack", "active", "html"),
    [
        ("<table>", "in table", "table", "", "<table></table>"),
        ("<table><b>x", "in table", "table b", "b", "<b>x</b><table></table>"),
        ("<table><b><tr>", "in row", "table tbody tr", "b", "<b></b><table><tbody><tr></tr></tbody></table>"),
        ("<b><object><i>", "in body", "b object i", "b | i", "<b><object><i></i></object></b>"),
        ("<b><i></b>", "in body", "", "i", "<b><i></i></b>"),
        ("<b><i><p>1</b>", "in body", "i p", "i", "<b><i></i></b><i><p><b>1</b></p></i>"),
        ("a<body id=b>", "in body", "", "", "a"),
        ("a</body>", "after body", "", "", "a"),
    ],
)
def test_the_state_has_the_mode_both_lists_and_the_tree_so_far(written, mode, stack, active, html):
    state = after(written, "<hr>more")
    assert (state.tokenizer_state, state.insertion_mode) == ("data", mode)
    assert (names(state.open_elements), names(state.active_formatting)) == (f"html body {stack}".strip(), active)
    assert state.document.body.html == html
    assert {*state.open_elements, *filter(None, state.active_formatting)} <= set(nodes_of(state.document))


def test_what_comes_later_has_not_happened_yet():
    state = after("<body>a", "&amp;<body id=b>")
    assert state.document.body.outer_html == "<body>a</body>"
    assert [error.code for error in state.document.errors] == ["missing-doctype"]


def test_a_rule_that_switches_the_tokenizer_shows_in_the_state():
    state = after("<title>", "a</title>")
    assert (state.tokenizer_state, state.insertion_mode) == ("RCDATA", "text")


def test_before_the_first_token_there_is_no_tree():
    state = jsoup.trace("<p>").at(0)
    assert (state.tokenizer_state, state.insertion_mode) == ("tag open", "initial")
    assert (state.open_elements, state.document.dump(), state.document.body) == ([], "", None)


def test_each_state_has_a_tree_of_its_own():
    trace = jsoup.trace("<body id=a>")
    trace.document.body.attributes["id"] = trace.at(-1).document.body.attributes["id"] = "edited"
    assert trace.at(-1).document.body["id"] == "a"


def test_a_tree_deeper_than_pythons_stack_is_replayed():
    assert_trace_agrees("<b>" + "<div>" * 3000 + "</b>")
