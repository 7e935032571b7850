from collections import Counter
from itertools import islice

import pytest

import jsoup_nb as jsoup
from jsoup_nb.views.drawings.transitions import state_graph_of
from tests import suites
from tests.views import drawn
from tests.views.drawn import groups, labels, size, words

engine = drawn.engine


def arrows(drawing):
    names = {
        name: words(node).split(" step")[0].rpartition(" ")[0] for name, node in groups(drawing, "node").items()
    }
    ends = ((*name.split("->"), words(edge)) for name, edge in groups(drawing, "edge").items())
    return {(names[source], names[target]): label for source, target, label in ends}


def test_the_tokenizer_with_the_character_that_decided_each_move(engine):
    assert arrows(jsoup.draw_states(jsoup.trace("<a b c>&amp;<i>"), "tokenizer")) == {
        ("", "data"): "",
        ("data", "tag open"): "< ×2",
        ("tag open", "tag name"): "a–z ×2",
        ("tag name", "before attribute name"): "space ×1",
        ("before attribute name", "attribute name"): "a–z ×1",
        ("attribute name", "after attribute name"): "space > ×2",
        ("after attribute name", "attribute name"): "a–z ×1",
        ("after attribute name", "data"): "> ×1",
        ("data", "character reference"): "& ×1",
        ("character reference", "named character reference"): "a–z ×1",
        ("named character reference", "data"): "amp; ×1",
        ("tag name", "data"): "> ×1",
    }


def test_a_fragment_starts_in_its_context_s_mode(engine):
    assert arrows(jsoup.draw_states(jsoup.trace("<td>a<th>b</th>", context="tr"), "tree")) == {
        ("", "in row"): "",
        ("in row", "in cell"): "<td> <th> ×2",
        ("in cell", "in row"): "<th> </th> ×2",
    }


def test_a_switch_by_the_tree_builder_and_errors_are_marked():
    drawing = jsoup.draw_states(jsoup.trace("<title>a</title><a"), "tokenizer")
    assert arrows(drawing)["data", "RCDATA"] == "<title> ×1"
    assert drawing.source.count("style=dashed") == 1
    assert "tag name 2 steps 1 error" in labels(drawing)


def test_any_text_is_a_label(engine):
    drawing = jsoup.draw_states(jsoup.trace('<a\\N&"\x01>'), "tree")
    assert arrows(drawing)["before html", "before head"] == r'<a\n&"\x01> ×1'


def test_counts_are_those_of_the_steps():
    cases = [jsoup.trace(case.markup) for case in islice(suites.html5lib_tree_cases(), 0, None, 9)]
    cases += [jsoup.trace("<svg><![CDATA[a]]]></svg><![CDATA[b]]>")]
    cases += [jsoup.trace(jsoup.parse_xml("<?xml v='1'?><!DOCTYPE a [ ]><a b=c>&lt;<![CDATA[x]]><!--y--></a>"))]
    for trace in cases:
        for machine, switch in (("tokenizer", "switch-state"), ("tree", "switch-mode"))[
            : 1 + bool(trace[0].insertion_mode)
        ]:
            effects = [effect for step in trace for effect in step.effects if effect.kind == switch]
            arrivals = Counter()
            for move, causes in state_graph_of(trace._log, machine).causes.items():
                arrivals[move.target] += causes.total()
            assert arrivals == Counter(effect.description.split("“")[1].split("”")[0] for effect in effects)


def test_a_real_page_folds_families_of_states(engine):
    trace = jsoup.trace(suites.page_path("bbc-1"))
    drawing = jsoup.draw_states(trace, "tokenizer")
    assert any(label.startswith("script data 17 states") for label in labels(drawing))
    assert size(drawing)[0] < 950
    states = {step.tokenizer_state for step in trace}
    assert len(labels(jsoup.draw_states(trace, "tokenizer", max_states=100))) == len(states) + 1


@pytest.mark.parametrize(
    ("source", "machine", "message"),
    [
        ("<p>", "tree", r"trace\(markup\)"),
        (jsoup.trace("<p>"), "modes", '"tokenizer" or "tree"'),
        (jsoup.trace(jsoup.parse_xml("<p/>")), "tree", "XML has no insertion modes"),
    ],
)
def test_bad_arguments(source, machine, message):
    with pytest.raises(jsoup.JsoupError, match=message):
        jsoup.draw_states(source, machine)
