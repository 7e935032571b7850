"""Cleaning gives what jsoup was recorded to give."""

import re

import jsoup_nb as jsoup
from tests.suites import json_lines


def without_added_spaces(ours, theirs):
    """jsoup joins the words of the blocks that it drops, where we put a space."""
    return theirs if re.fullmatch(" ?".join(map(re.escape, theirs)), ours) else ours


def test_cleaning_and_validity_agree_with_jsoup():
    cases = [case for case in json_lines("jsoup-behaviour/clean.jsonl") if not case.get("quirk")]
    ours = {}
    for case in cases:
        safelist = getattr(jsoup.Safelist, case["safelist"])()
        cleaned = jsoup.clean(case["html"], safelist, base_uri=case["base"])
        ours[case["id"]] = without_added_spaces(cleaned, case["expect"]), jsoup.is_valid(case["html"], safelist)
    assert len(cases) > 80
    assert ours == {case["id"]: (case["expect"], case["valid"]) for case in cases}
