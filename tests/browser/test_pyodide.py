"""The package under Pyodide in Chromium, where the browser's URL and TextDecoder stand in for two libraries."""

import json

import pytest

import jsoup_nb as jsoup
from jsoup_nb.parser.codecs import resolve_encoding
from tests import suites
from tests.conformance.test_encodings import cases as encoding_cases


@pytest.fixture(scope="module")
def pyodide(chromium, site):
    """Evaluates code there, with `jsoup` and `given` defined."""
    page = chromium.new_page()
    page.goto(f"{site.url}pyodide/")
    page.evaluate("""async () => {
        const { loadPyodide } = await import(new URL("pyodide.mjs", location));
        window.python = await loadPyodide({ packages: ["jsoup-nb", "viz-js"] });
    }""")

    def evaluate(expression, given=None, setup=""):
        code = f"import json, jsoup_nb as jsoup\n{setup}\ngiven = json.loads({json.dumps(given)!r})\n"
        return json.loads(page.evaluate("code => python.runPythonAsync(code)", f"{code}json.dumps({expression})"))

    yield evaluate
    page.close()


def test_html5lib_trees(pyodide):
    cases = list(suites.html5lib_tree_cases())
    runs = [(case, scripting) for case in cases for scripting in case.scripting]
    trees = pyodide(
        "[(jsoup.parse_fragment(m, c, scripting=s) if c else jsoup.parse(m, scripting=s)).dump() "
        "for m, c, s in given]",
        [(case.markup, case.context, scripting) for case, scripting in runs],
    )
    assert (len(cases), [case.name for (case, _), tree in zip(runs, trees, strict=True) if tree != case.tree]) == (
        1792,
        [],
    )


def test_html5lib_encodings(pyodide):
    cases = list(encoding_cases())
    found = pyodide(
        "[jsoup.Parser()._run(bytes.fromhex(data), None, _build, default=default)[0].encoding for data in given]",
        [data.hex() for data, _ in cases],
        "from jsoup_nb.dom.parsing import _build\nfrom jsoup_nb.parser.encoding import Encoding\n"
        "default = Encoding('cp1252', '', certain=False)",
    )
    assert len(found) == 82
    assert list(map(resolve_encoding, found)) == [resolve_encoding(expected) for _, expected in cases]


@pytest.mark.filterwarnings("ignore::UnicodeWarning")
@pytest.mark.parametrize(
    "expression",
    [
        "[[(d := jsoup.parse(b'<p>' + bytes(range(161, 255)), encoding=e)).encoding, d.text] for e in "
        "'latin_1 gbk sjis euc-kr koi8-r iso-8859-8-i mac tis-620 utf-16 iso-2022-kr x-user-defined'.split()]",
        "[jsoup.parse('\\ufeff<p>é'.encode(e)).dump() for e in ['utf-8', 'utf-16-le', 'utf-16-be']]",
        "[jsoup.parse(f'<a href=\"{h}\">', base_uri=b).expect_first('a').abs_url('href') "
        "for b in ['', 'x', 'https://a.example/b/c'] "
        "for h in ['', '../é?é', '//É.example:443', 'http://[', 'mailto:a']]",
        "jsoup.clean('<a href=/a onclick=b>c</a><a href=javascript:d>', jsoup.Safelist.basic(), base_uri='http:e')",
        "[(d := jsoup.diagnose('<meta charset=latin1><div><b>é</div>'.encode())).fixed, str(d)]",
        "[str(step) for step in jsoup.trace('<table><b>x')]",
        "jsoup.parse('<p>x')._repr_html_()",
        "sorted(jsoup.draw_tree(jsoup.parse('<p>x'))._repr_mimebundle_())",
    ],
)
def test_it_gives_what_an_installed_python_gives(pyodide, expression):
    assert pyodide(expression) == eval(expression, {"jsoup": jsoup})


def test_fetching_says_why_it_cannot_work(pyodide):
    with pytest.raises(Exception, match="MissingExtraError: Fetching needs sockets"):
        pyodide("jsoup.connect")


def test_labels_have_the_room_that_they_have_with_real_fonts(pyodide):
    widths = (
        "[float(line.split()[4]) for line in {}.pipe('plain').decode().splitlines() if line.startswith('node')]"
    )
    drawing = "jsoup.draw_states(jsoup.trace('<p id=a>Tea</p>'))"
    assert pyodide(widths.format(drawing)) == pytest.approx(
        eval(widths.format(drawing), {"jsoup": jsoup}), rel=0.06
    )
    # Graphviz begins a label of two fonts where it thinks that half of it ends.
    starts = (
        "[float(x) for x in __import__('re').findall(r'x=\"([\\d.]+)\"[^>]*>tbody', "
        "jsoup.draw_tree(jsoup.parse_fragment('<table><tr>')).pipe('svg').decode())]"
    )
    assert pyodide(starts) == pytest.approx(eval(starts, {"jsoup": jsoup}), abs=2.5)
