"""The quick look at a composed template passes only those in which a whole diagnosis finds nothing new."""

import re
from itertools import combinations

import pytest

from jsoup_nb.checking.diagnosis.rules import RULES
from jsoup_nb.checking.includes.composing import composed
from jsoup_nb.checking.includes.screening import fit_together
from jsoup_nb.checking.projects import following
from jsoup_nb.checking.projects.settings import SettingsFinder
from scripts.write_codes import read_docstring

MORE_CASES = [
    "<svg><form>Tea</form></svg>",
    "<h1><span><h2>Tea</h2></span></h1>",
    "<select><textarea></textarea></select>",
    "<p><table><tr><td>Tea</td></tr></table></p>",
    '<p {% if a %}id="a"{% else %}id="b"{% endif %} title="a" title="b">Tea</p>',
    "<table>{% capture a %}Tea{% endcapture %}Mint</table>",
    "<body><p>Tea</p></body>",
    "<table><tr>{% if a %}<td>{% endif %}<div>Tea</div>{% if a %}</td>{% endif %}</tr></table>",
]


@pytest.fixture
def compose(tmp_path):
    def compose(page, part):
        (tmp_path / "page.html").write_text(page, "utf-8")
        (tmp_path / "part.html").write_text(part, "utf-8")
        return composed([str(tmp_path / "page.html"), str(tmp_path / "part.html")], [str(tmp_path)])

    return compose


@pytest.mark.parametrize("markup", [*(read_docstring(rule)[1] for rule in RULES), *MORE_CASES])
def test_no_mistake_is_passed_wherever_it_is_cut_in_two(markup, compose):
    cuts = [match.start() for match in re.finditer(r'(?=<)|(?<=[>"])|$', markup)]
    for start, end in combinations(cuts, 2):
        for whole in compose(markup[:start] + "{% include 'part.html' %}" + markup[end:], markup[start:end]):
            if fit_together(whole.stretches):
                joined = following.join(following.Joining(whole, SettingsFinder()))
                assert (joined.added, joined.paired) == ({}, set()), markup[start:end]


def test_a_sound_page_needs_no_second_diagnosis(compose):
    page = "<!DOCTYPE html><body><table>{% for a in b %}{% include 'part.html' %}{% endfor %}</table></body>"
    (whole,) = compose(page, '<tr class="{{ a }}">{% if a %}<td>{{ a }}</td>{% else %}<th></th>{% endif %}</tr>')
    assert fit_together(whole.stretches)


@pytest.mark.parametrize(
    "markup",
    [
        '<a {% if a %}href="a"{% else %}href="b"{% endif %}>Tea</a>',
        "<table>{% capture a %}Tea{% endcapture %}</table>",
    ],
)
def test_what_only_branches_in_a_row_cause_needs_none_either(compose, markup):
    (whole,) = compose("<div>{% include 'part.html' %}</div>", markup)
    assert fit_together(whole.stretches)
