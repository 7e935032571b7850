"""The facts that every explanation shares: what closed an element, and what swallowed some source."""

import random

import pytest

import jsoup_nb as jsoup
from fuzz.soup import html_case, xml_markup
from jsoup_nb.explain.facts.closing import ClosedBy
from jsoup_nb.explain.facts.overruns import Overrun, is_in_quoted_value, overrun_of
from jsoup_nb.explain.facts.record import ParseRecord
from jsoup_nb.explain.facts.swallowing import ReadAs
from jsoup_nb.explain.provenance.history import history_of


def record_of(markup, parse=jsoup.parse):
    return ParseRecord(parse(markup)._job)


@pytest.mark.parametrize(
    ("markup", "parse", "token", "by"),
    [
        ("<p></P>", jsoup.parse, "</p>", ClosedBy.OWN_END_TAG),
        ("<p><ul>", jsoup.parse, "<ul>", ClosedBy.CONTENT),
        ("<b><p></b>", jsoup.parse, "</b>", ClosedBy.OWN_END_TAG),
        ("<b><i><p></b>", jsoup.parse, "</b>", ClosedBy.OWN_END_TAG),
        ("<h1></h2>", jsoup.parse, "</h2>", ClosedBy.OTHER_END_TAG),
        ("<A></A>", jsoup.parse_xml, "</A>", ClosedBy.OWN_END_TAG),
        ("<A></a>", jsoup.parse_xml, "the end of the input", ClosedBy.END_OF_INPUT),
    ],
)
def test_what_closed_the_first_element(markup, parse, token, by):
    record = record_of(markup, parse)
    closing = record.closing(record.node(0))
    assert (str(closing.token), closing.by) == (token, by)
    assert closing.element in record.closed_at(closing.token._start)


def test_the_record_and_the_trace_agree_on_every_closing():
    chance = random.Random(0)
    for turn in range(300):
        history = history_of(
            jsoup.trace(html_case(chance).parse() if turn % 4 else jsoup.parse_xml(xml_markup(chance)))
        )
        for number, node in enumerate(history.log.nodes):
            closing, step = history.record.closing(node), history.closing_steps.get(number)
            assert (closing and repr(closing.token)) == (step and repr(history.token(step))), history.source.text


def test_a_start_tag_keeps_the_attributes_that_it_was_written_with():
    assert record_of("<body a><body b>").tokens[0].attributes == {"a": ""}


@pytest.mark.parametrize(
    ("markup", "read_as", "start", "host", "overrun"),
    [
        ("<p><!-- HERE -->", ReadAs.TOKEN, 3, "p", None),
        ("<p><!-- HERE", ReadAs.TOKEN, 3, "p", Overrun.NO_END),
        ("<p><!-- HERE <!-- -->", ReadAs.TOKEN, 3, "p", Overrun.TOOK_A_LATER_END),
        ("<p><a <HERE>", ReadAs.TOKEN, 3, "p", Overrun.MALFORMED),
        ("<p></><a HERE", ReadAs.UNFINISHED_TAG, 6, "p", Overrun.NO_END),
        ("<p><b></b>HERE", ReadAs.TEXT, 10, "p", None),
        ("<p><b><p>HERE", ReadAs.TEXT, 9, "b", None),
        ("<title>HERE</title>", ReadAs.TEXT, 7, "title", None),
        ("<title>HERE", ReadAs.TEXT, 7, "title", Overrun.NO_END),
        ("<script/>HERE</script>", ReadAs.TEXT, 9, "script", Overrun.IGNORED_SLASH),
        ("<style>HERE\n<style></style>", ReadAs.TEXT, 7, "style", Overrun.TOOK_A_LATER_END),
    ],
)
def test_what_swallowed_it(markup, read_as, start, host, overrun):
    record = record_of(markup)
    swallowing = record.swallowing(markup.index("HERE"))
    assert (swallowing.read_as, swallowing.start, swallowing.host.node_name) == (read_as, start, host)
    assert overrun_of(record, swallowing) is overrun


@pytest.mark.parametrize("parse", [jsoup.parse, jsoup.parse_xml])
@pytest.mark.parametrize(
    ("markup", "expected"),
    [('<a b="&amp;HERE">', True), ("<a b='\"HERE'>", True), ('<a b="c" HERE>', False), ('<a b=c"HERE">', False)],
)
def test_being_in_a_quoted_value(markup, expected, parse):
    record, offset = record_of(markup, parse), markup.index("HERE")
    assert is_in_quoted_value(record, record.swallowing(offset), offset) is expected
