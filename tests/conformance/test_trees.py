"""The tree builder against html5lib-tests, Chromium's recorded trees and real pages."""

import hashlib

import pytest

import jsoup_nb as jsoup
from tests import suites
from tests.helpers import assert_trace_agrees, parse_either


def test_html5lib_trees():
    cases = list(suites.html5lib_tree_cases())
    wrong = [
        case.name
        for case in cases
        for scripting in case.scripting
        if parse_either(case.markup, case.context, scripting=scripting).dump() != case.tree
    ]
    assert (len(cases), wrong) == (1792, [])


def test_html5lib_cases_have_errors_just_where_the_suite_lists_some():
    # The suite's README says that these five list no errors, wrongly.
    unlisted = {f"webkit02.dat#{position}" for position in range(45, 50)}
    wrong = [
        case.name
        for case in suites.html5lib_tree_cases()
        if bool(parse_either(case.markup, case.context, scripting=case.scripting[0]).errors)
        != (case.has_errors or case.name in unlisted)
    ]
    assert wrong == []


def test_chromium_trees_and_serialisations():
    cases = list(suites.browser_tree_cases())
    documents = [jsoup.parse(case.markup) for case in cases]
    wrong = [
        case.name
        for case, document in zip(cases, documents, strict=True)
        if (document.dump(), document.children[0].outer_html) != (case.tree, case.outer_html)
    ]
    assert (len(cases), wrong) == (1067, [])


def test_real_pages():
    expected = suites.page_hashes()
    dumps = {name: jsoup.parse(suites.page_path(name), encoding="utf-8").dump() for name in expected}
    assert len(expected) == 20
    assert {name: hashlib.sha256(dump.encode()).hexdigest() for name, dump in dumps.items()} == expected


@pytest.mark.parametrize("cases", [suites.html5lib_tree_cases, suites.browser_tree_cases])
def test_tracing_and_replaying_change_nothing(cases):
    for case in cases():
        for scripting in case.scripting:
            assert_trace_agrees(case.markup, case.context, scripting=scripting)


def test_tracing_and_replaying_real_pages():
    for name in suites.page_hashes():
        assert_trace_agrees(suites.page_path(name), encoding="utf-8")
