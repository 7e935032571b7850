"""An XML parse is traced as an HTML one is, with no insertion modes."""

import pickle

import jsoup_nb as jsoup
from jsoup_nb.display import as_html, as_text

XML = jsoup.Parser.xml()
MARKUP = '<?xml version="1.0"?><s:A xmlns:s="urn:x"><b><![CDATA[c]]></s:A></b>'


def test_the_tree_builders_steps():
    trace = jsoup.trace(jsoup.parse_xml(MARKUP))
    steps = [step for step in trace if step.kind == "tree"]
    assert [(step.rule, [effect.kind for effect in step.effects]) for step in steps] == [
        ("XML declaration", ["insert"]),
        ("start tag", ["bind", "insert", "push"]),
        ("start tag", ["insert", "push"]),
        ("CDATA section", ["insert"]),
        ("outer end tag", ["pop", "pop"]),
        ("stray end tag", ["ignore"]),
        ("end of the input", []),
    ]
    assert str(steps[1].effects[0]) == "Bind the prefix “s” to the namespace “urn:x”."
    assert (type(steps[3].token), steps[3].token.data) == (jsoup.CDataToken, "c")
    assert [element.tag_name for element in trace.at(steps[3].index).open_elements] == ["s:A", "b"]


def test_it_stays_xml_when_pickled_or_given_new_source():
    trace = pickle.loads(pickle.dumps(jsoup.trace(MARKUP, parser=XML)))
    assert trace.document.outer_html == jsoup.parse_xml(MARKUP).outer_html
    stepper = jsoup.Stepper(trace.document)
    stepper.source = "<Br>x"
    assert stepper.trace.document.outer_html == "<Br>x</Br>"


def test_a_parser_overrules_the_language_of_a_document():
    assert jsoup.trace(jsoup.parse("<P/>"), parser=XML).document.outer_html == "<P />"
    assert jsoup.trace(XML.parse_fragment("<P/>", "a"), parser=jsoup.Parser.html()).document.outer_html == "<p></p>"


def test_no_view_speaks_of_a_mode():
    trace = jsoup.trace(MARKUP, parser=XML)
    for shown in (trace, trace.at(20), *trace):
        for view in (repr(shown) if isinstance(shown, jsoup.Step) else "", as_text(shown), as_html(shown)):
            assert "None" not in view
            assert "mode" not in view.rpartition("</style>")[2]
    assert "[outer end tag]" in as_text(trace)
    assert trace.to_dataframe()["insertion_mode"].isna().all()
