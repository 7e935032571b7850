"""What jsoup 1.23 was recorded to do with text, edits, URLs, forms and traversal."""

import pytest

import jsoup_nb as jsoup
from tests.suites import json_lines

BASE = "https://example.test/dir/page.html"
SETTERS = {"set_html": "html", "set_text": "text", "rename": "tag_name"}


def wrong_cases(name, outcome, expected=lambda case: case["expect"]):
    cases = [case for case in json_lines(f"jsoup-behaviour/{name}.jsonl") if not case.get("quirk")]
    assert cases
    outcomes = [(case, outcome(jsoup.parse(case["html"], base_uri=case.get("base", BASE)), case)) for case in cases]
    return [(case["id"], found, expected(case)) for case, found in outcomes if found != expected(case)]


def test_text():
    kinds = ["text", "own_text", "whole_text", "data"]

    def texts(document, case):
        return [getattr(document.expect_first(case["select"]), kind) for kind in kinds]

    assert wrong_cases("text", texts, lambda case: [case[kind] for kind in kinds]) == []


@pytest.mark.parametrize("at_once", [False, True])
def test_edits(at_once):
    def edited(document, case):
        matches = document.select(case["select"])
        for target in [matches] if at_once else matches:
            if case["op"] in SETTERS:
                setattr(target, SETTERS[case["op"]], *case["args"])
            else:
                getattr(target, case["op"].removeprefix("set_"))(*case["args"])
        return document.body.html

    assert wrong_cases("mutate", edited) == []


def test_urls():
    assert wrong_cases("urls", lambda doc, case: doc.expect_first(case["select"]).abs_url(case["attr"])) == []


def test_forms():
    assert wrong_cases("forms", lambda document, case: list(map(list, document.forms[0].form_data()))) == []


def test_traversal():
    def visited(document, case):
        visits, rule = [], case.get("filter")

        def callback(event):
            def note(node, depth):
                visits.append([event, node.node_name, depth])
                if rule and (rule["node"], rule["at"]) == (node.node_name, event):
                    return jsoup.FilterResult[rule["result"]]

            return note

        root = document.expect_first(case["select"])
        (root.filter if rule else root.traverse)(callback("head"), callback("tail"))
        return visits, document.body.html if rule else None

    assert wrong_cases("traverse", visited, lambda case: (case["expect"], case.get("after"))) == []
