"""Whatever the markup, every node has a story, and the story agrees with the trace."""

import random
import re

import pytest

import jsoup_nb as jsoup
from jsoup_nb.explain.provenance.result import provenance_in
from tests.helpers import parse_either
from tests.tracing.test_tag_soup import FORMS, NAMES, SCRAPS

OFTEN_REPAIRED = ["a", "b", "nobr", "p", "div", "table", "tr", "td", "template", "form", "select", "li"]
CITED_TAG = re.compile(r"(</?[a-z]+)> at (\d+):(\d+)")


def soup(chance):
    names = chance.choice([NAMES, OFTEN_REPAIRED])
    return "".join(
        chance.choice(SCRAPS[:4] if names is OFTEN_REPAIRED else SCRAPS)
        if chance.random() < 0.3
        else chance.choice(FORMS).format(chance.choice(names))
        for _ in range(chance.randint(3, 25))
    )


def parsed_soup(chance, kind):
    if kind == "xml":
        return jsoup.parse_xml(soup(chance))
    context = chance.choice([*NAMES, "svg title", "math mi"]) if kind == "fragment" else None
    return parse_either(soup(chance), context, scripting=chance.random() < 0.3)


def open_after(trace, index):
    return [element._number for element in trace.at(index).open_elements]


def check(node, markup):
    answer = jsoup.why(node)
    told, steps, trace = str(answer), answer.steps, answer.trace
    if node._origin == "moved":  # the mark that drawings go by
        assert (answer.origin, answer.moved) == ("written", True)
    else:
        assert answer.origin == node._origin
    assert told.endswith(".")
    assert "  " not in re.sub('".*"', "x", told)
    assert [step.index for step in steps] == sorted({step.index for step in steps})
    assert all(step == trace[step.index] and step.kind == "tree" for step in steps)
    lines = re.split(r"\r\n|\n", markup.lower())
    for tag, line, column in CITED_TAG.findall(told):
        assert lines[int(line) - 1].startswith(tag.replace("<img", "<im"), int(column) - 1), told
    if node._is_root:
        return
    if answer.origin == "written":
        assert f"at {node.source_range.start}" in told
    # A node is in the tree after its first step and not before; the adoption agency places a clone a step later.
    before = {each._number for each, _ in trace.at(steps[0].index - 1).document._everything()}
    assert node._number not in before
    if answer.origin != "cloned":
        assert node._number in {each._number for each, _ in trace.at(steps[0].index).document._everything()}
    if answer.closed_by is not None:
        closing = [step for step in steps if str(step.token) == str(answer.closed_by)]
        assert any(node._number not in open_after(trace, step.index) for step in closing), told
    else:
        assert not any(node._number in open_after(trace, step.index) for step in steps), told
    if answer.moved:
        assert "moved" in told


@pytest.mark.parametrize("kind", ["document", "fragment", "xml"])
def test_every_node_of_any_soup_has_a_story_that_agrees_with_the_trace(kind):
    chance, origins = random.Random(kind), set()
    for _ in range(120):
        root = parsed_soup(chance, kind)
        for node, _depth in root._everything():
            check(node, root.source)
            origins.add(jsoup.why(node).origin)
    assert origins == {"written", "implied"} | (set() if kind == "xml" else {"reopened", "cloned"})


def test_nodes_that_the_parser_removed_have_a_story_too():
    chance = random.Random(1)
    for markup in ["<p><frameset>", *(soup(chance) for _ in range(100))]:
        trace = jsoup.trace(markup)
        for number in range(len(trace._log.nodes)):
            assert str(provenance_in(trace, number)).endswith(".")
    assert "took it out of the tree" in str(provenance_in(jsoup.trace("<p><frameset>"), 3))
