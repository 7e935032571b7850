"""Every state, rule and phase can say what it does and where the standard says so."""

import re

import pytest

import jsoup_nb as jsoup
from jsoup_nb.tracing.catalogue import ACTIONS
from jsoup_nb.tracing.changes import SENTENCES, ChangeKind

STANDARD = "https://html.spec.whatwg.org/multipage/parsing.html#"
XML_STANDARD = "https://www.w3.org/TR/xml/#"


def test_every_state_rule_and_phase_has_a_sentence_and_an_anchor():
    for action in ACTIONS:
        citation = action.citation
        assert re.fullmatch(r'[A-Z`"].{10,250}\.', citation.sentence), citation
        assert re.fullmatch(f"{STANDARD}[a-z()-]+|{XML_STANDARD}[A-Za-z-]+", citation.url), citation


def test_no_two_states_of_one_language_share_a_name():
    names = [(action.citation.standard, action.citation.name) for action in ACTIONS if action.kind == "tokenizer"]
    assert len(names) == len(set(names))


def test_every_kind_of_change_has_a_sentence():
    assert set(SENTENCES) == set(ChangeKind) - {ChangeKind.ERROR}


@pytest.mark.parametrize(
    ("markup", "anchor"),
    [
        ("<p>", "tag-open-state"),
        ("<p a='b'>", "attribute-value-(single-quoted)-state"),
        ("<!DOCTYPE html>", "before-doctype-name-state"),
        ("<title><", "rcdata-less-than-sign-state"),
        ("<p>", "the-initial-insertion-mode"),
        ("<table><tr>", "parsing-main-intbody"),
    ],
)
def test_a_step_links_to_its_part_of_the_standard(markup, anchor):
    assert STANDARD + anchor in {step.spec_url for step in jsoup.trace(markup)}
