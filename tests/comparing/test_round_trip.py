"""`round_trip`: the verdict, the reason, what it takes, and how it shows."""

import pickle
from contextlib import suppress
from random import Random

import pytest

import jsoup_nb as jsoup
from fuzz.soup import TAGS, html_case, xml_markup
from jsoup_nb.comparing.round_trips.saving import pieces_of
from jsoup_nb.display import as_text

NESTED_FORMS = "<form id=a><div></form><form id=b>"
MUTATION = "<form><math><mtext></form><form><mglyph><style></math><img src=x>"


def added(markup, query, *nodes, parse=jsoup.parse):
    tree = parse(markup)
    tree.select_first(query).append(list(nodes))
    return tree


def with_attribute(tree, query, name, value):
    tree.select_first(query)[name] = value
    return tree


def renamed(markup, query, name):
    tree = jsoup.parse(markup)
    tree.select_first(query).tag_name = name
    return tree


Text, Element = jsoup.TextNode, jsoup.Element
REASONS = [
    ("<pre>\n\nx</pre>", "text in the <pre> at 1:26 begins with a line break"),
    ("<textarea>\n\n</textarea>", "begins with a line break"),
    ("a&#13;b", "carriage return"),
    ("<p title='&#13;'>", "The <p> at 1:26 holds a carriage return"),
    ("<plaintext>a", "nothing ends a <plaintext>"),
    ("<script><!--<script>", "takes </script> at 1:33 for part of the script"),
    ("<!DOCTYPE html PUBLIC 'a'>", "identifiers are lost"),
    (jsoup.parse("<template><noscript><b>", scripting=True), "Scripts never run in a template's content"),
    (NESTED_FORMS, "The <form> at 1:44 makes no node. A form is a block that cannot nest"),
    (MUTATION, "any other <form> is ignored"),
    ("<a><table><a>", "inside the <a> at 1:26, but closes it. A link opens"),
    ("<a><div><table><a>", "the <div> at 1:29 is moved out of that one"),
    ("<h1><table><h2>", "ends another heading"),
    ("<p><table><pre>", "A paragraph cannot contain <pre>"),
    ("<math><mtext><table><mglyph><style><img>", "the <mglyph> at 1:39 is read as MathML"),
    ("<select><option>a</option><selectedcontent>", "adds that to the copy"),
    (added("<p>a", "p", Text("b")), "straight after another text node"),
    (added("<p>", "p", Text("")), "empty text node"),
    (added("<p>", "p", Text("a\0")), "NUL"),
    (added("<br>", "br", Text("a")), "void element"),
    (added("<p>", "p", jsoup.Comment("a-->b")), "The comment at 1:29 holds the characters that end one"),
    (added("<p>", "p", jsoup.CDataNode("a")), "written as text"),
    (added("<style>", "style", jsoup.DataNode("a</STYLE>b")), "own end tag"),
    (added("<textarea>", "textarea", Element("b")), "whose content is read as text"),
    (added("<p><b>", "b", Element("div")), "inside the <p> at 1:26, but closes it"),
    (added("<table>", "table", Element("tr")), "a <tbody> is made"),
    (added("<table>", "table", Text("a")), "foster parenting"),
    (added("<p>", "p", Element("td")), "mean nothing outside one"),
    (added("<p>", "html", Element("p")), "</body> at 1:33 does not close the <body>"),
    (added("<svg>", "svg", Element("a")), "read as SVG"),
    (added("<p>", "p", Element("_a")), "only an ASCII letter"),
    (renamed("<p>", "p", "image"), "read as <img>"),
    (renamed("<body>", "body", "meta"), "puts it back into the <head>"),
    (with_attribute(jsoup.parse("<svg>"), "svg", "myName", ""), 'case of the name "myName"'),
    (added("<a/>", "a", jsoup.CDataNode("]]>"), parse=jsoup.parse_xml), "several sections"),
    (added("<a/>", "a", Element("b"), parse=jsoup.parse_xml), "adds no xmlns"),
]


@pytest.mark.parametrize(("given", "reason"), REASONS, ids=[reason for _, reason in REASONS])
def test_the_reason(given, reason):
    trip = jsoup.round_trip(given)
    assert not trip.is_stable
    assert reason in trip.reason
    assert trip.reason in str(trip)


def test_rows_that_differ_only_in_namespace_say_so():
    shown = as_text(jsoup.round_trip("<math><mtext><table><mglyph>", context="div"))
    assert "<mglyph> HTML" in shown
    assert "<mglyph> MathML" in shown


def test_a_stable_tree_has_nothing_to_explain():
    trip = jsoup.round_trip("<b>1<p>2</b>3")
    assert trip.is_stable
    assert trip.markup == jsoup.parse("<b>1<p>2</b>3").outer_html
    assert (trip.change, trip.reason, trip.step, repr(trip)) == (None, None, None, "<RoundTrip: stable>")


def test_the_step_is_that_of_the_rule():
    trip = jsoup.round_trip("<a><div><table><a>")
    assert trip.step.rule == "link start"
    assert jsoup.Stepper(trip.trace, index=trip.step.index).source == trip.markup


def test_the_change_told_is_the_one_that_the_reason_explains():
    trip = jsoup.round_trip("<pre>\n\na</pre>" + NESTED_FORMS)
    assert trip.difference.first.left.node_name == "form"
    assert trip.change.left.node_value == "\na"


def test_a_change_of_quirks_mode_is_told_even_if_the_tree_is_the_same():
    trip = jsoup.round_trip("<!DOCTYPE html oops>")
    assert trip.is_stable
    assert "was in quirks mode, and comes back in no-quirks mode" in str(trip)


def test_each_node_is_parsed_where_it_stands():
    page = jsoup.parse(
        "<title>a</title><table><tr><td><svg><a>b</svg><template><tr></template><script>1<2</script>"
    )
    nodes = [node for node, _ in page._everything()]
    assert [node for node in nodes if not jsoup.round_trip(node).is_stable] == []
    assert [node for node in page.select("*") if not jsoup.round_trip(node.clone()).is_stable] == []
    assert not jsoup.round_trip(page.select_first("td"), context="div").is_stable
    assert jsoup.round_trip(jsoup.parse_fragment("<td>a", "tr")).is_stable
    assert jsoup.round_trip("a<b", context="script").markup == "a<b"
    assert jsoup.round_trip(jsoup.parse_xml("<a xmlns:p='1'><p:B/></a>").first_child.first_child).is_stable


def test_the_options():
    assert jsoup.round_trip(b"<p>\xe9", encoding="latin-1", context="div").markup == "<p>é</p>"
    assert jsoup.round_trip("<A/>", parser=jsoup.Parser.xml()).markup == "<A />"
    for scripting, markup, reason in [
        (False, "<p><noscript><b>", "read as text when scripting is on"),
        (False, "<p><noscript>&lt;", "references are not decoded"),
        (True, "<p><noscript><b>", "not read as raw text when scripting is off"),
        (True, "<p><noscript>&amp;", "not read as raw text when scripting is off"),
    ]:
        tree = jsoup.parse(markup, scripting=scripting)
        assert jsoup.round_trip(tree).is_stable
        assert reason in jsoup.round_trip(tree, scripting=not scripting).reason


def test_what_is_too_long_to_trace_still_gets_a_verdict():
    trip = jsoup.round_trip(NESTED_FORMS, limits=jsoup.Limits(trace_size=10))
    assert (trip.is_stable, trip.reason, trip.step) == (False, None, None)
    assert "trace_size" in str(trip)


def test_refusals():
    with pytest.raises(jsoup.JsoupError, match="serialised as HTML"):
        jsoup.round_trip(jsoup.parse("<p>"), parser=jsoup.Parser.xml())
    with pytest.raises(jsoup.JsoupError):
        jsoup.round_trip(None)


def test_a_pickle_is_of_the_tree_as_it_was():
    page = jsoup.parse(NESTED_FORMS)
    trip = jsoup.round_trip(page)
    before = as_text(trip)
    page.body.empty()
    loaded = pickle.loads(pickle.dumps(trip))
    assert (as_text(loaded), loaded.step) == (before, trip.step)


def test_the_reprs_are_bounded_and_keep_text_as_text():
    trip = jsoup.round_trip("<p>\x1b[2J&lt;img src=x&gt;&#13;</p>" * 3000)
    html, text = trip._repr_html_(), as_text(trip)
    assert len(html.encode()) < 100_000
    assert len(text) < 10_000
    assert "<img" not in html
    assert "\x1b" not in html + text


def test_any_depth():
    assert "carriage return" in jsoup.round_trip("<div>" * 3000 + "&#13;").reason


def edited(tree, chance):
    elements = [node for node, _ in tree._everything() if node._is_element]
    element = chance.choice(elements)
    text = chance.choice(["", "x", "\n", "\r", "-->", "</script>", "<&"])
    with suppress(jsoup.JsoupError):
        element.append(
            chance.choice([Text(text), jsoup.Comment(text), Element(chance.choice(TAGS)), *elements[-2:]])
        )
    return tree


@pytest.mark.filterwarnings("ignore")
def test_soup_is_written_as_html_is_and_nearly_always_explained():
    unexplained = 0
    for chance in map(Random, range(600)):
        is_xml = chance.random() < 0.2
        tree = edited(
            jsoup.parse_xml(xml_markup(chance)) if is_xml else jsoup.parse(html_case(chance).markup), chance
        )
        assert "".join(piece.markup for piece in pieces_of(tree)) == tree.html
        trip = jsoup.round_trip(tree)
        unexplained += not trip.is_stable and trip.reason is None
    assert unexplained < 6


def test_shadow_roots():
    markup = "<div><template shadowrootmode=open><p>a</template>b</div>"
    page = jsoup.parse(markup, shadow_roots=True)
    assert jsoup.round_trip(page).markup == page.outer_html
    assert jsoup.round_trip(page).is_stable
    assert jsoup.round_trip(page.select_first("div").shadow_root).is_stable
    assert "only with shadow_roots=True" in jsoup.round_trip(page, shadow_roots=False).reason
    assert "becomes the shadow root" in jsoup.round_trip(jsoup.parse(markup), shadow_roots=True).reason
    for text in "ab":
        assert (
            "carriage return" in jsoup.round_trip(markup.replace(f">{text}<", ">&#13;<"), shadow_roots=True).reason
        )
