"""Whatever the markup, every node has a story, and the story agrees with the trace."""

import re

from hypothesis import example, given

import jsoup_nb as jsoup
from fuzz.soup import Case
from jsoup_nb.explain.provenance.result import provenance_in
from tests.properties.strategies import cases, quick, xml_markups

CITED_TAG = re.compile(r"(?<!\S)(</?[a-z]+)> at (\d+):(\d+)")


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
    lines = re.split(r"\r\n?|\n", markup.lower())
    for tag, line, column in CITED_TAG.findall(told):
        assert lines[int(line) - 1].startswith(tag.replace("<img", "<im"), int(column) - 1), told
    if node._is_root:
        return
    if answer.origin == "written":
        line, column = map(int, re.search(r" is written (?:as <image> )?at (\d+):(\d+)", told).groups())
        start = node.source_range.start
        if node._is_text:  # its words are pointed at
            skipped = "\n".join([*lines[start.line - 1 : line - 1], lines[line - 1][: column - 1]])
            assert (line, column) >= (start.line, start.column)
            assert not skipped[start.column - 1 :].strip(), told
        else:
            assert (line, column) == (start.line, start.column)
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


@quick(200)
@given(cases)
def test_every_node_has_a_story_that_agrees_with_the_trace(case):
    root = case.parse()
    for node, _depth in root._everything():
        check(node, root.source)


@quick(80)
@given(xml_markups)
def test_so_has_every_node_of_xml(markup):
    root = jsoup.parse_xml(markup)
    for node, _depth in root._everything():
        check(node, root.source)


@quick(80)
@given(cases)
@example(Case("<p><frameset>"))
def test_nodes_that_the_parser_removed_have_a_story_too(case):
    trace = case.trace()
    for number in range(len(trace._log.nodes)):
        assert str(provenance_in(trace, number)).endswith(".")


def test_the_story_of_a_removed_node_says_so():
    assert "took it out of the tree" in str(provenance_in(jsoup.trace("<p><frameset>"), 3))
