import itertools
import warnings

import pytest

import jsoup_nb as jsoup
from tests.suites import page_path

FILLER = "".join(f'<div class="row"><p id="p{n}">Tea <b>{n}</b></p></div>\n' for n in range(60))
PAGE = f'<!doctype html><title>Menu</title>{FILLER}<table id="menu"><tr><td>1</td></tr>Sold out!</table>{FILLER}'


def codes(markup, **options):
    return [finding.code for finding in jsoup.diagnose(markup, **options).errors]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("given", [str, str.encode, jsoup.parse])
def test_a_finding_is_kept_and_no_other_is_made(given, line_end):
    page = PAGE.replace("\n", line_end)
    least = jsoup.reduce(given(page), jsoup.diagnose(page).errors[0])
    assert codes(least) == ["misplaced-in-table"]
    assert least == "<table>Sold</table>"


def test_of_two_findings_with_one_code_the_one_that_was_asked_for_is_kept():
    page = f"{FILLER}<p><ul></ul></p>{FILLER}<p><h2>Tea</h2></p>"
    first, second = jsoup.diagnose(page).errors
    assert jsoup.reduce(page, first) == jsoup.reduce(page, first.code) == "<p><ul></ul></p>"
    assert jsoup.reduce(page, second) == "<p><h2></h2></p>"


def test_a_template_is_read_in_its_dialect_throughout():
    page = f"{FILLER}{{% if a %}}<p>{{{{ x }}}}<ul></ul></p>{{% endif %}}"
    (finding,) = jsoup.diagnose(page).errors
    assert codes(jsoup.reduce(page, finding), dialect="jinja") == [finding.code]


def test_a_finding_that_only_bytes_have_is_kept_in_the_result_as_utf_8():
    data = f'<!doctype html><meta charset="latin1">{FILLER}<p>Café</p>'.encode()
    least = jsoup.reduce(data, jsoup.diagnose(data).errors[0])
    assert codes(least.encode()) == ["wrong-charset"]
    assert "latin1" in least
    assert len(least) < 45


@pytest.mark.parametrize("name", ["bbc-1", "wordpress"])
def test_the_errors_of_real_pages(name):
    for finding in jsoup.diagnose(page_path(name)).errors:
        least = jsoup.reduce(page_path(name), finding)
        assert finding.code in codes(least)
        assert len(least) < 200


def test_for_a_function_no_character_is_left_that_could_go():
    def keep(markup):
        return jsoup.parse(markup).expect_first("div > p[id]").select("b")  # raises for many cuts

    least = jsoup.reduce(PAGE, keep)
    assert keep(least)
    assert len(least) <= len("<div><p id><b>")
    for at in range(len(least)):
        assert not jsoup.parse(least[:at] + least[at + 1 :]).select("div > p[id] b")


def test_what_holds_for_anything_leaves_nothing():
    assert jsoup.reduce(PAGE, lambda markup: True) == ""


def test_when_time_is_up_the_least_so_far_is_returned(monkeypatch):
    monkeypatch.setattr("time.monotonic", itertools.count().__next__)
    with pytest.warns(UserWarning, match="stopped after 6 s"):
        least = jsoup.reduce(PAGE, lambda markup: "Sold out!" in markup, timeout=6)
    assert "Sold out!" in least
    assert 20 < len(least) < len(PAGE)


def test_progress_is_shown_and_cuts_warn_of_nothing(monkeypatch, capsys):
    monkeypatch.setattr("time.monotonic", itertools.count().__next__)
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        jsoup.reduce("<p>a.html", lambda text: "a.html" in jsoup.parse(text).text, timeout=None, progress=True)
    assert "characters left" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("keep", "options", "message"),
    [
        (lambda markup: False, {}, "false for the markup as it is"),
        ("duplicate-id", {}, "no duplicate-id finding"),
        (3, {}, "keep must be"),
        (bool, {"timeout": 0}, "timeout must be"),
    ],
)
def test_bad_arguments(keep, options, message):
    with pytest.raises(jsoup.JsoupError, match=message):
        jsoup.reduce("<p>Tea", keep, **options)


def test_only_a_finding_in_a_large_page_offers_it():
    assert "reduce(page, finding)" in jsoup.diagnose(PAGE).errors[0]._repr_html_()
    assert "reduce(page, diagnosis[0])" in jsoup.diagnose(PAGE)._repr_html_()
    assert "reduce(" not in jsoup.diagnose("<table>x</table>")._repr_html_()
