"""Our selectors against `querySelectorAll` on a DOMParser document."""

import json

import pytest

import jsoup_nb as jsoup
from tests import suites
from tests.browser.selector_maker import STATES, SelectorMaker, elements_of

QUERY_ALL = """payload => {
  const [markup, queries] = JSON.parse(payload);
  const parsed = new DOMParser().parseFromString(markup, "text/html");
  const index = new Map([...parsed.querySelectorAll("*")].map((element, at) => [element, at]));
  return JSON.stringify(queries.map(query => [...parsed.querySelectorAll(query)].map(found => index.get(found))));
}"""

INPUT_TYPES = "text EMAIL number date checkbox radio file hidden range color submit image reset button odd"
CONTROLS = "".join(
    f"<input type={kind} {attributes}>"
    for kind in INPUT_TYPES.split()
    for attributes in ["", "required", "readonly", "disabled", "checked", "placeholder=p", "placeholder=p value=1"]
)
STATEFUL = f"""<!doctype html><html lang=en-US><form>{CONTROLS}</form>
<form id=f><button type=button></button><button></button><button></button>
  <input type=radio name=a checked><input type=radio name=a checked><input type=radio name=b></form>
<input type=radio name=a checked><input type=radio name=b><input type=radio name=c form=f checked><button></button>
<fieldset disabled><legend><input></legend><legend><input></legend><p><button></button>
  <fieldset><legend><input></legend></fieldset><select><option></select><textarea></textarea></fieldset>
<select><option disabled><optgroup disabled><option></optgroup><option><option></select>
<select required><option selected><option selected><option></select><select size=3><option></select>
<select multiple><option selected><option selected><option></select><select><div><option></div><option></select>
<select disabled><optgroup><option></select><datalist><option selected><option></datalist>
<textarea placeholder=p></textarea><textarea placeholder=p required readonly>x</textarea><input placeholder>
<progress></progress><progress value=1></progress><details open></details><details></details><dialog open></dialog>
<div contenteditable><p><b contenteditable=false><i></i></b><input readonly></p></div><p open disabled checked></p>
<a></a><a href></a><map><area href=x></map><link href=x><my-tag></my-tag><p is=my-p></p><font-face></font-face>
<svg xml:lang=fr><a href=x /><a xlink:href=x /><a /><input disabled /><my-shape /></svg>
<p lang=FR-ca><b></b><i lang=""><u></u></i></p><p lang=english></p><p xml:lang=zh></p>
<div dir=RTL><p></p><input type=tel><p dir=ltr></p><p dir=auto>1</p><bdi>a</bdi></div>
<p dir=auto><b dir=ltr>a</b>1 <i>\u05d0</i></p><bdi>\u0627</bdi><input dir=auto value=\u05d0>"""


def compare(page, markup, document, queries):
    """Chromium's matches for each query, and the queries for which ours are different."""
    theirs = json.loads(page.evaluate(QUERY_ALL, json.dumps([markup, queries])))
    index = {element: at for at, element in enumerate(elements_of(document))}
    # jsoup: the document itself can match.
    ours = [[index[found] for found in document.select(query) if found is not document] for query in queries]
    return theirs, {
        query: sorted(set(mine) ^ set(other))[:5]
        for query, mine, other in zip(queries, ours, theirs, strict=True)
        if mine != other
    }


@pytest.mark.parametrize("number", range(20))
def test_generated_selectors_on_a_real_page(page, number):
    name = sorted(suites.suite("pages").glob("*.html.gz"))[number].name.removesuffix(".html.gz")
    markup = suites.page_text(name).removeprefix("\ufeff")
    document = jsoup.parse(markup)
    maker = SelectorMaker(document, seed=name)
    queries = set()
    while len(queries) < 200:
        queries.add(maker.selector())
    matches, different = compare(page, markup, document, sorted(queries))
    assert different == {}
    assert sum(map(bool, matches)) >= 100


def test_states_of_controls_links_and_languages(page):
    queries = [f":{state}" for state in STATES if state != "lang(zh)"]
    matches, different = compare(page, STATEFUL, jsoup.parse(STATEFUL), queries)
    assert different == {}
    assert all(matches)
