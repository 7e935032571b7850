"""What must hold of any diagnosis, tried on the outside suites and on seeded mistakes."""

import json
import lzma
import pickle
import runpy
import warnings

import pytest

import jsoup_nb as jsoup
from benchmarks import mistakes
from jsoup_nb.checking.templates.dialects import HTML, read_template
from jsoup_nb.checking.written.reading import Reading
from jsoup_nb.checking.written.scanning import Scanner
from jsoup_nb.parser.engine import Job
from jsoup_nb.positions import Source
from tests import suites


@pytest.mark.filterwarnings("ignore::UnicodeWarning")
def test_reported_mistakes_are_found_at_their_cause_and_fixed():
    for case in suites.json_lines("mistakes/mistakes.jsonl"):
        diagnosis = jsoup.diagnose(case["html"].encode())
        found = diagnosis.notes if case["id"] == "tbody-implied" else diagnosis.errors
        assert [each.line for each in found] == [case["cause"]["line"]], case["id"]
        assert jsoup.diagnose(case["fixed"].encode()).errors == [], case["id"]
        assert jsoup.diagnose(diagnosis.fixed.encode()).errors == [], case["id"]


def test_real_pages_raise_no_false_alarm():
    found = {
        name: {each.code for each in jsoup.diagnose(suites.page_path(name), encoding="utf-8").errors}
        for name in suites.page_hashes()
    }
    assert {name: codes for name, codes in found.items() if codes} == {
        "bbc-1": {"quirks-mode", "misplaced-before-body", "quote-in-value"},
        "heise": {"illegal-nesting"},
        "keep-tabular-data": {"quirks-mode"},
        "nytimes-1": {"misplaced-before-body"},
        "qq": {"wrong-charset"},
        "wordpress": {"misplaced-in-paragraph"},
    }


def test_seeded_mistakes_in_real_pages_are_found_and_undone():
    scores = [mistakes.score(kind, seed, largest=70_000) for kind in mistakes.KINDS for seed in range(3)]
    for column, least in zip(zip(*scores, strict=True), (0.9, 0.9, 0.9, 0.75), strict=True):
        judged = [each for each in column if each is not None]
        assert sum(judged) >= least * len(judged)


def test_the_eight_reported_kinds():
    for case in suites.json_lines("mistakes/reported.jsonl"):
        diagnosis = jsoup.diagnose(case["html"])
        (finding,) = diagnosis
        assert finding.line == (case["cause"] or {"line": 10})["line"], case["id"]
        if case["id"] in ("textarea-first-newline", "list-directly-in-list"):
            assert finding.severity == "note"
        else:
            assert diagnosis.fixed == case["fixed"], case["id"]


def test_real_mistakes_get_their_authors_repairs():
    scorer = runpy.run_path(str(suites.suite("tools/score_fixes.py")))
    with lzma.open(scorer["CASES"], "rt") as lines, warnings.catch_warnings():
        marks = scorer["total"](map(json.loads, lines))
    assert marks["seen"] >= 67
    assert marks["one"] >= 63
    assert marks["same"] >= 52
    assert marks["left_in_templates"] <= 25
    assert marks["safe_and_same"] >= 0.88 * marks["safe"] >= 0.88 * 20


def test_real_pages_are_not_taken_for_templates():
    assert {jsoup.diagnose(suites.page_text(name)).dialect for name in suites.page_hashes()} == {"html"}


def test_a_document_is_diagnosed_as_it_was_parsed():
    document = jsoup.parse("<!doctype html><table><b>x</b></table>")
    document.body.empty()
    diagnosis = pickle.loads(pickle.dumps(jsoup.diagnose(document)))
    assert [each.code for each in diagnosis] == ["misplaced-in-table"]


def test_xml_errors_are_findings():
    diagnosis = jsoup.diagnose(jsoup.parse_xml("<a><b></a>"))
    assert [error for each in diagnosis for error in each.errors] == list(diagnosis.document.errors) != []


def test_the_trace_size_is_obeyed():
    with pytest.raises(jsoup.LimitError, match="trace_size"):
        jsoup.diagnose("<p>" * 10, limits=jsoup.Limits(trace_size=20))


def test_the_repr_is_bounded_and_keeps_markup_as_text():
    shown = jsoup.parse(jsoup.diagnose("<img src=x onerror='go()' <marquee>\n" * 2000)._repr_html_())
    assert len(shown.outer_html) < 120_000
    assert not shown.select("img, marquee, script")
    assert "onerror" in shown.text


def test_the_scanners_shortcut_reads_what_the_long_way_reads(monkeypatch):
    def read(markup):
        job = Job(Source(markup), None, "", False, 0, jsoup.Limits())
        reading = Reading(job.source, read_template(job.source.stream, HTML))
        Scanner(reading, job).run()
        return [(n.kind, n.start, n.end, n.name, n.attribute_text, n.self_closed, n.foreign) for n in reading.nodes]

    far_in = "<p>" + "Tea " * 600  # the shortcut leaves the start of a page alone
    sources = [far_in + case.markup for case in suites.html5lib_tree_cases()]
    sources += map(suites.page_text, suites.page_hashes())
    with_shortcut = [*map(read, sources)]
    monkeypatch.setattr(Scanner, "_add_plain_run", lambda _, at: at)
    assert [*map(read, sources)] == with_shortcut


def test_printing_a_diagnosis_gives_its_report():
    report = str(jsoup.diagnose("<h2>Tea</h3>"))
    assert "1 | <h2>Tea</h3>" in report
    assert "fix: Write </h2>." in report
