"""Text that the parser joins to an earlier text node: each piece is told with its own place."""

import re

import pytest
from hypothesis import given

import jsoup_nb as jsoup
from jsoup_nb.explain.provenance.result import joined_pieces, provenance_in, story_of_text
from tests.properties.strategies import cases, quick

PRICES = "<!doctype html>\n<div>Prices\n<table>\n<tr><td>1</td></tr>\noops\n</table></div>"
FOSTERING = "Outside its cells a table holds only its own parts (foster parenting)."


def told(markup, **options):
    """The story of the first joined node, and that of its second piece."""
    trace = jsoup.trace(markup, **options)
    number, start, _ = joined_pieces(trace)[0]
    return str(provenance_in(trace, number)), story_of_text(trace, number, start)


def test_text_moved_out_of_a_table_is_named_where_its_words_are():
    moved = "could not stay in the implied <tbody>, so it was moved in front of the <table> at 3:1"
    whole, piece = told(PRICES)
    assert whole.endswith(
        'is joined from 2 pieces of the source; the first, the text "Prices", is written at 2:6. '
        f'The text "oops" at 5:1 {moved}, and joined to the text there. {FOSTERING}'
    )
    assert piece == (
        f'The text "oops" is written at 5:1. It {moved}. {FOSTERING} '
        'There it was joined to the text "Prices" at 2:6, so the two are one node.'
    )
    assert [(each.line, each.column) for each in jsoup.diagnose(PRICES) if each.severity == "error"] == [(5, 1)]


def test_the_first_piece_is_not_said_to_have_moved_with_a_later_one():
    trace = jsoup.trace(PRICES)
    assert story_of_text(trace, joined_pieces(trace)[0][0], PRICES.index("rices")) == (
        'The text "Prices" is written at 2:6. '
        'Later the text "oops" at 5:1 was joined to it, so the two are one node.'
    )


@pytest.mark.parametrize(
    ("markup", "place", "reason"),
    [
        ("a</x>\n b", "2:2", "</x> at 1:2 was ignored"),
        ("a\r\n\r\n<td>\r\nb", "4:1", "the <td> at 3:1 was ignored"),
        ("a</body>\nb", "2:1", "</body> at 1:2 closes nothing"),
        ("a</html><!--c-->b", "1:17", "</html> at 1:2 closes nothing"),
        ("a<body id=x>b", "1:13", "as no node came between them"),
        ("a</>b", "1:5", "as no node came between them"),
        ("<table>a<tr>\n&#98;", "2:1", "could not stay in the <tr> at 1:9"),
        ("<template><tr>a<td></td>b", "1:25", "moved out, into the template's content"),
    ],
)
def test_each_piece_has_its_place_and_its_reason(markup, place, reason):
    whole, piece = told(markup)
    assert f'The text "b" at {place} ' in whole
    assert piece.startswith(f'The text "b" is written at {place}.')
    assert reason in whole
    assert reason in piece


def test_xml_joins_text_around_a_stray_end_tag():
    whole, _ = told("<r>a</x>\nb</r>", parser=jsoup.Parser.xml())
    assert 'The text "b" at 2:1 was joined to it, as </x> at 1:5 was ignored' in whole


def test_words_are_not_placed_at_the_white_space_that_began_the_node():
    whole, _ = told("<div>\n<table>\noops</table>")
    assert 'the first, the white space, is written at 1:6. The text "oops" at 3:1 could not stay' in whole
    assert "is written at 2:3." in str(jsoup.why(jsoup.parse("<table>\n  oops").body.child_nodes[0]))


@pytest.mark.parametrize(
    ("markup", "pieces"),
    [
        ("a&amp;b<p>c", []),
        ("a</x>b&amp;c</x>d", ["b&amp;c", "d"]),
        ("<table> </x>&#32;&#32;<tr>", ["&#32;&#32;"]),
        ("a<table>b<td>c</x>d</td>e", ["b", "d", "e"]),
    ],
)
def test_the_pieces_are_the_stretches_of_source(markup, pieces):
    assert [markup[start:end] for _, start, end in joined_pieces(jsoup.trace(markup))] == pieces


def test_of_many_pieces_few_are_told_and_the_moved_ones_first():
    whole, _ = told("a" + "</x>b" * 500 + "<table>" + "<tr>c" * 5)
    assert whole.count("could not stay") == 3
    assert "joined 502 more pieces to it, with 2 moved out of a table." in whole
    assert len(whole) < 1000


@quick(200)
@given(cases)
def test_every_piece_is_placed_within_itself(case):
    trace = case.trace()
    position = trace._log.job.source.position
    for number, start, end in joined_pieces(trace):
        place = tuple(
            map(int, re.search(r" is written at (\d+):(\d+)", story_of_text(trace, number, start)).groups())
        )
        assert (position(start).line, position(start).column) <= place < (position(end).line, position(end).column)
