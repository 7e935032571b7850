"""Whatever the markup, it parses, and its nodes can be found again in the source and in the tree."""

import subprocess
import sys
from importlib import import_module
from random import Random

from hypothesis import given
from hypothesis import strategies as st

import jsoup_nb as jsoup
from fuzz.checks import check_ranges_lie_inside_the_source
from fuzz.soup import CONTEXTS, Case, html_case
from jsoup_nb.parser.tree.modes import MODES
from jsoup_nb.tracing.catalogue import ACTIONS
from tests.properties.strategies import any_text, cases, quick, xml_markups
from tests.suites import ROOT

roots = cases.map(Case.parse) | cases.map(Case.parse) | xml_markups.map(jsoup.parse_xml)


@quick(300)
@given(any_text, st.sampled_from(CONTEXTS), st.booleans())
def test_any_string_parses(text, context, scripting):
    document = jsoup.parse(text, scripting=scripting)
    assert [child.tag_name for child in document.children] == ["html"]
    for root in (document, jsoup.parse_fragment(text, context, scripting=scripting), jsoup.parse_xml(text)):
        assert root.source == text.removeprefix("\ufeff")


@quick(1000)
@given(roots)
def test_source_ranges_lie_inside_the_source(root):
    check_ranges_lie_inside_the_source(root)


@quick(500)
@given(roots)
def test_css_selector_finds_its_element_alone(root):
    for element in root.get_all_elements():
        assert root.select(element.css_selector) == [element]


def test_the_cases_are_the_same_whatever_was_parsed_or_imported_before(tmp_path, monkeypatch):
    tags = "import jsoup_nb; jsoup_nb.parse('<zz-top>'); from fuzz.soup import TAGS; print(*TAGS)"
    assert "zz-top" not in subprocess.check_output([sys.executable, "-X", "utf8", "-c", tags], cwd=ROOT).decode()
    drawn = []

    @quick(200)
    @given(st.text())
    def draw(text):
        drawn.append(text)

    draw()
    first, drawn[:] = drawn[:], []
    (tmp_path / "wordy.py").write_text(f"WORDS = {[f'word {number}' for number in range(500)]}")
    monkeypatch.syspath_prepend(tmp_path)
    import_module("wordy")
    draw()
    assert drawn == first


def test_the_soup_reaches_every_mode_and_nearly_every_state_and_rule():
    chance = Random(0)
    reached = {ACTIONS[action] for _ in range(1500) for action in set(html_case(chance).trace()._log.action)}
    of_html = [action for action in ACTIONS if "html.spec.whatwg.org" in action.citation.url]
    assert {action.rules_of for action in reached} >= {mode.name for mode in MODES}
    assert len({action.citation.name for action in reached}) > 0.95 * len({each.citation.name for each in of_html})
