"""Whatever the markup, its trace tells the same story as its parse."""

import re
from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

import jsoup_nb as jsoup
from fuzz.checks import check_replay_rebuilds_the_tree, check_tracing_changes_nothing
from tests.properties.strategies import cases, quick, xml_markups

XML = jsoup.Parser.xml()


def check_steps(trace):
    steps, source = list(trace), trace.document.source
    errors = [error for step in steps for error in step.errors]
    assert sorted(errors, key=str) == sorted(trace.document.errors, key=str)
    assert re.sub("<!-- State: [a-z ]+ -->", "", trace.annotated()) == source
    for step in steps:
        assert 0 <= step.span.start.offset <= step.span.end.offset <= len(source)
    return steps


@quick(1000)
@given(cases)
def test_traced_equals_untraced(case):
    check_tracing_changes_nothing(case.parse(), case.trace())


@quick(500)
@given(cases)
def test_replay_rebuilds_the_tree(case):
    trace = case.trace()
    check_replay_rebuilds_the_tree(trace)
    halfway = trace.at(len(trace) // 2).document
    assert len(halfway.errors) <= len(trace.document.errors)


@quick(200)
@given(cases)
def test_the_steps_account_for_everything(case):
    for step, following in pairwise(check_steps(case.trace())):
        kinds = {effect.kind for effect in step.effects}
        assert "switch-mode" in kinds or following.insertion_mode == step.insertion_mode
        assert "switch-state" in kinds or following.tokenizer_state == step.tokenizer_state


@quick(500)
@given(xml_markups, st.sampled_from([None, None, "a"]))
def test_all_that_holds_of_xml_too(markup, context):
    plain = XML.parse_fragment(markup, context) if context else XML.parse(markup)
    trace = jsoup.trace(markup, parser=XML, context=context)
    check_tracing_changes_nothing(plain, trace)
    check_replay_rebuilds_the_tree(trace)
    end = trace.at(-1)
    assert (end.document.outer_html, end.active_formatting, end.insertion_mode) == (plain.outer_html, [], None)
    for step in check_steps(trace):
        assert (step.insertion_mode, step.rules_of) == (None, None)
        assert step.spec_url.startswith("https://www.w3.org/TR/xml/#")
