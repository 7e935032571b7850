"""Whatever the markup and the safelist, cleaning is stable and lets nothing else through."""

import os

import jsoup_nb as jsoup
from tests.safety.soup import cases, elements_of, readings

ROUNDS = int(os.environ.get("JSOUP_NB_ROUNDS", "2500"))


def test_cleaned_soup_is_stable_and_holds_only_what_is_allowed():
    with_markup = 0
    for markup, rules, base in cases(range(ROUNDS)):
        report = jsoup.Cleaner(rules.safelist).report(markup, base_uri=base)
        again = jsoup.Cleaner(rules.safelist).report(report.html, base_uri=base)
        assert (again.html, list(again)) == (report.html, []), markup
        assert "unstable" not in {removal.reason for removal in report}, markup
        for reading in readings(report.html):
            assert rules.violations(elements_of(reading)) == [], markup
        with_markup += "<" in report.html
    assert with_markup > ROUNDS * 0.8


def test_a_cleaned_document_is_as_safe_when_it_is_written_the_standard_way():
    for turn, (markup, rules, base) in enumerate(cases(range(-ROUNDS // 4, 0))):
        document = jsoup.parse(markup, base_uri=base, scripting=turn % 2 == 0)
        before = document.dump()
        cleaned = jsoup.Cleaner(rules.safelist).clean(document)
        assert document.dump() == before
        assert rules.violations(elements_of(cleaned)) == [], markup
        for reading in readings(cleaned.outer_html):
            assert rules.violations(elements_of(reading)) == [], markup


def test_the_check_finds_fault_with_soup_that_was_not_cleaned():
    faulty = [rules.violations(elements_of(jsoup.parse(markup))) for markup, rules, _ in cases(range(100))]
    assert sum(map(bool, faulty)) > 60
