"""The stepper's Python half; `tests/browser` has the other."""

import pytest

import jsoup_nb as jsoup
from jsoup_nb.dom.element_names import HTML_ELEMENTS


def test_it_takes_markup_a_document_or_a_trace():
    trace = jsoup.trace("<p>x")
    for source in ("<p>x", b"<p>x", jsoup.parse("<p>x"), trace):
        stepper = jsoup.Stepper(source)
        assert (stepper.source, stepper.index, list(stepper.trace)) == ("<p>x", 0, list(trace))
    assert jsoup.Stepper(trace).trace is trace


def test_index_stays_within_the_trace():
    stepper = jsoup.Stepper("<p>x", index=-2)
    assert stepper.index == len(stepper.trace) - 2
    stepper.index = 10_000
    assert stepper.index == len(stepper.trace) - 1


def test_a_new_source_is_parsed_with_the_same_settings():
    stepper = jsoup.Stepper("<td>a", context="tr", index=3)
    stepper.source = "<th>b"
    assert (stepper.index, stepper.trace.document.html) == (0, "<th>b</th>")


def test_a_refused_source_changes_nothing():
    stepper = jsoup.Stepper("<p>x", limits=jsoup.Limits(trace_size=10), index=2)
    with pytest.raises(jsoup.LimitError, match="trace_size"):
        stepper.source = "x" * 11
    assert (stepper.source, stepper.index, stepper.trace.document.source) == ("<p>x", 2, "<p>x")


def test_options_cannot_change_a_trace():
    with pytest.raises(jsoup.JsoupError, match="already parsed"):
        jsoup.Stepper(jsoup.trace("<p>"), scripting=True)


def test_where_widgets_do_not_run_the_trace_shows():
    stepper = jsoup.Stepper("<p>x")
    assert stepper._repr_mimebundle_()[0]["text/html"] == stepper.trace._repr_html_()


def test_context_and_scripting_parse_again():
    stepper = jsoup.Stepper("<td><noscript><b>")
    stepper.context, stepper.scripting = "tr", True
    assert stepper.trace.document.html == "<td><noscript><b></noscript></td>"
    assert not stepper.trace.document.select("b")
    stepper.context = None
    assert isinstance(stepper.trace.document, jsoup.Document)


def test_resume_stops_at_each_kind_of_breakpoint():
    markup = "<!doctype html>\r\n<table>\r\n<tr><td a=1></x>"
    stepper = jsoup.Stepper(markup, breakpoints=[3, "<TR>", "In Cell", "attribute name", "unexpected-end-tag"])
    kinds = ("line: 3", "tag: tr", "mode: in cell", "state: attribute name", "error: unexpected-end-tag")
    assert stepper.breakpoints == kinds
    line, tag, state, mode, error, end = (stepper.resume() for _ in range(6))
    assert (line.span.start.line, str(tag.token), tag.kind) == (3, "<tr>", "tree")
    assert (state.tokenizer_state, mode.insertion_mode) == ("attribute name", "in cell")
    assert (error.errors[0].code, end.index) == ("unexpected-end-tag", len(stepper.trace) - 1)


@pytest.mark.parametrize(
    ("wrong", "hint"),
    [("in tabel", "'in table'"), ("intable", "'in table'"), (0, "line number"), ("mode: b", "a mode")],
)
def test_a_breakpoint_that_names_nothing_is_refused(wrong, hint):
    with pytest.raises(jsoup.JsoupError, match=hint):
        jsoup.Stepper("<p>", breakpoints=[wrong])


def test_a_bare_name_is_a_tag_unless_it_is_a_typo():
    names = sorted(HTML_ELEMENTS - {"data", "plaintext"} | {"my-tag", "o:p", "foo"})  # those two name states
    assert jsoup.Stepper("", breakpoints=names).breakpoints == tuple(f"tag: {name}" for name in names)
