"""The stepper and the playground show a template on one path."""

import jsoup_nb as jsoup
from jsoup_nb.views.payload import findings_of
from jsoup_nb.views.playground import Playground

ROWS = """<!doctype html><table>{{ rows }}
{% if a < b %}<tr class="{{ c|default:"d" }}"><td>{{ e }}</td></tr>{% else %}<tr></tr>{% endif %}</table>"""


def test_right_code_raises_no_parse_error_and_values_stay_in_sight():
    stepper = jsoup.Stepper(ROWS)
    document = stepper.trace.document
    assert (list(document.errors), stepper.source) == ([], ROWS)
    assert [(row.attr("class")[:2], row.text) for row in document.select("tr")] == [("{{", "{{ e }}")]
    assert findings_of(stepper.trace)["total"] == len(jsoup.diagnose(ROWS))


def test_a_trace_and_the_dialect_html_stay_literal():
    for stepper in jsoup.Stepper(jsoup.trace(ROWS)), jsoup.Stepper(ROWS, dialect="html"):
        assert stepper.trace.document.dump() == jsoup.parse(ROWS).dump()


def test_new_markup_is_read_afresh():
    stepper = jsoup.Stepper("<td>{{ a }}</td>")
    assert (stepper.trace.document.select("td").text, stepper.context) == ("{{ a }}", None)
    stepper.source = "<p>{% if a %}b{% else %}c{% endif %}"
    assert stepper.trace.document.text == "b"
    stepper.source = "<p>a"
    assert stepper.trace.document.source == "<p>a"


def test_a_finding_opens_on_its_own_path_at_its_cause():
    first, second = jsoup.diagnose("<p>{% if a %}<b>x{% else %}</i>y{% endif %}</p>").errors
    for finding, text in (first, "x"), (second, "y"):
        stepper = jsoup.Stepper(finding)
        assert stepper.trace.document.text == text
        assert stepper.trace[stepper.index].span.end.offset == finding.offset + 1


def test_the_playground_keeps_the_template_as_its_source():
    playground = Playground("")
    traits = playground.reply({"ask": "parse", "source": ROWS, "index": -1})["traits"]
    assert (traits["settings"]["source"], list(playground._trace.document.errors)) == (ROWS, [])
    assert playground.reply({"ask": "fix"})["text"] == ROWS


def test_tags_that_code_is_known_to_write_are_there():
    for source in (
        "<table>{% tablerow a in b %}<b>{{ a }}</b>{% endtablerow %}</table>",
        "<div>{{ form_start(form) }}<p>a</p></form></div>",
    ):
        assert list(jsoup.Stepper(source).trace.document.errors) == []
