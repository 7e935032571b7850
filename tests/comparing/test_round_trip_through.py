import pickle

import nh3
import pytest

import jsoup_nb as jsoup
from tests.views.drawn import labels, overlapping

MUTATING = "<math><mtext><table><mglyph><style><img src=x onerror=go()>"


def test_a_real_sanitiser_in_the_middle():
    markup = '<p onclick="go()">Tea<script>1</script>'
    trip = jsoup.round_trip(markup, through=nh3.clean, context="div")
    assert trip.markup == nh3.clean(markup) == trip.difference.right.html
    assert [change.kind for change in trip.difference] == ["changed", "removed", "removed"]
    assert (trip.is_stable, trip.again.is_stable, trip.reason) == (False, True, None)
    assert "through clean()" in str(trip)
    assert "not known" not in str(trip)
    assert str(pickle.loads(pickle.dumps(trip))) == str(trip)


def test_the_function_gets_markup_as_written_and_a_node_serialised():
    given = []
    for markup in ("<P>Tea", b"<P>Tea", jsoup.parse_fragment("<P>Tea")):
        assert jsoup.round_trip(markup, through=lambda text: given.append(text) or text.encode()).is_stable
    assert given == ["<P>Tea", "<P>Tea", "<p>Tea</p>"]


def test_output_that_changes_when_it_is_parsed_again_is_not_stable():
    trip = jsoup.round_trip(MUTATING, through=str, context="div")
    assert (trip.difference.equal, trip.is_stable) == (True, False)
    assert trip.again.reason == jsoup.round_trip(MUTATING, context="div").reason
    assert "the output parsed again" in trip._repr_html_()


def test_where_the_function_only_serialises_the_parser_is_the_reason():
    trip = jsoup.round_trip(MUTATING, through=lambda markup: jsoup.parse_fragment(markup).html, context="div")
    assert "is read as MathML" in trip.reason


@pytest.mark.parametrize(("through", "message"), [("clean", "must be a function"), (len, "must return markup")])
def test_what_is_no_sanitiser(through, message):
    with pytest.raises(jsoup.JsoupError, match=message):
        jsoup.round_trip("<p>", through=through)


def test_the_drawing_has_each_stage_with_namespaces_and_changed_attributes():
    trip = jsoup.round_trip(
        f"<b id=a title=b></b>{MUTATING}", through=lambda m: m.replace("=b", "=c"), context="div"
    )
    drawing = jsoup.draw_tree(trip)
    assert {"The input", "The output", "The output parsed again"} < set(labels(drawing))
    assert {'b title="b"', 'b title="c"', "mglyph HTML", "mglyph MathML"} < set(labels(drawing))
    assert 'img src="x" onerror="go()" HTML' in labels(drawing)
    assert not overlapping(drawing)


def test_the_drawing_of_a_plain_round_trip_names_its_sides():
    trip = jsoup.round_trip(MUTATING, context="div")
    for drawn in (trip, trip.difference):
        assert {"The first tree", "The second tree"} < set(labels(jsoup.draw_tree(drawn)))
