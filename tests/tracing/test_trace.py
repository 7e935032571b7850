"""A `Trace` as a whole: what can be traced, and the forms that it can be put in."""

import copy
import pickle
import re
import sys

import pytest

import jsoup_nb as jsoup
from fuzz.checks import everything_about
from tests.helpers import first

MARKUP = "<table><b>x<tr><td>y</table><p>1<b>2<i>3</b>4</i>"


@pytest.fixture
def trace():
    return jsoup.trace(MARKUP)


def test_a_trace_is_a_sequence_of_steps(trace):
    assert [step.index for step in trace] == list(range(len(trace)))
    assert [step.index for step in trace[5:1:-2]] == [5, 3]
    assert trace[-1].index == trace.at(-1).index == len(trace) - 1


def test_a_step_can_be_found_again_in_its_trace(trace):
    assert [trace.index(step) for step in trace[:10]] == list(range(10))
    assert trace[-1] in trace
    assert len({*trace, *trace}) == len(trace)


def test_a_step_that_does_not_exist_is_an_index_error(trace):
    for get in trace.__getitem__, trace.at:
        for index in len(trace), -len(trace) - 1:
            with pytest.raises(IndexError, match=f"0 to {len(trace) - 1}"):
                get(index)


@pytest.mark.parametrize(
    ("context", "marked"),
    [
        ("tbody", "[in table body]<tr>[in row]<td>[in cell]😀\r\n</td>[in row]"),
        ("table", "[in table][in table body]<tr>[in row]"),
        ("tr", "[in row]<td>[in cell]a[in row]<td>[in cell]"),
        ("body", "[in body]<title>[text]a</title>[in body]b"),
        (None, "<!DOCTYPE html>[before html]\r\n<html>[before head]<head>[in head]</head>[after head][in body]a"),
        (None, "[before html][before head][in head][after head][in body]a"),
        ("body", "[in body]<table>[in table][in table text] [in table]<caption>[in caption]"),
    ],
)
def test_annotated_marks_each_change_of_mode_where_it_happens(context, marked):
    markup = re.sub(r"\[.*?\]", "", marked)
    assert jsoup.trace(markup, context=context).annotated() == re.sub(r"\[(.*?)\]", r"<!-- State: \1 -->", marked)


def test_the_dataframe_has_a_row_for_each_step(trace):
    frame = trace.to_dataframe()
    assert list(frame.index) == list(range(len(trace)))
    for column in "kind", "tokenizer_state", "insertion_mode", "explanation":
        assert list(frame[column]) == [getattr(step, column) for step in trace]
    fostered = frame[frame.errors == "misplaced-in-table"].iloc[0]
    assert list(fostered[["line", "column", "source", "token"]]) == [1, 8, "<b>", "<b>"]


def test_without_pandas_the_error_names_the_extra(trace, monkeypatch):
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(jsoup.JsoupError, match=r"jsoup_nb\[lab\]"):
        trace.to_dataframe()


def test_tracing_a_document_repeats_its_parse_whatever_was_edited_since():
    document = jsoup.parse(
        b"<noscript><b></noscript><p id=\xe9></x>", encoding="latin1", scripting=True, max_errors=1
    )
    as_parsed = everything_about(document)
    first(document, "p").attributes["id"] = "edited"
    trace = jsoup.trace(document)
    assert everything_about(trace.document) == as_parsed
    assert trace.document.encoding == trace.at(0).document.encoding == "windows-1252"
    assert first(document, "p")["id"] == "edited"


def test_options_overrule_the_parser_and_the_document():
    parser, markup = jsoup.Parser.html(scripting=True), "a<noscript><b>"
    assert "</b>" not in jsoup.trace(markup, parser=parser).document.html
    assert "</b>" in jsoup.trace(markup, parser=parser, scripting=False).document.html
    assert "</b>" in jsoup.trace(parser.parse(markup), scripting=False).document.html


def test_what_no_parse_returned_cannot_be_traced():
    template = first(jsoup.parse("<template>"), "template")
    for wrong in template, template.content, None:
        with pytest.raises(jsoup.JsoupError):
            jsoup.trace(wrong)
    with pytest.raises(jsoup.JsoupError, match=r"Parser\.html"):
        jsoup.trace("<p>", parser="html")


@pytest.mark.parametrize("duplicate", [lambda value: pickle.loads(pickle.dumps(value)), copy.deepcopy])
@pytest.mark.parametrize("options", [{}, {"context": "tr", "scripting": True, "max_errors": 1}])
def test_a_copied_trace_has_the_same_steps_and_document(duplicate, options):
    trace = jsoup.trace(MARKUP + "<noscript><u>", **options)
    twin = duplicate(trace)
    assert list(twin) == list(trace) == duplicate(list(trace))
    assert everything_about(twin.document) == everything_about(trace.document)
    assert duplicate(trace.annotated()) == twin.annotated()
