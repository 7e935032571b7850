"""`predict()`: how guesses are read, what counts, and what shows without a browser."""

from random import Random

import pytest

import jsoup_nb as jsoup
from fuzz.soup import html_case
from jsoup_nb.display import as_html, as_text
from jsoup_nb.views.puzzles import PUZZLES

MENU = "<p>See <a href=menu.html class=x>the\n menu</a><!--soon--><br>"


@pytest.mark.parametrize(
    "guess",
    [
        'p\n  "See"\n  a\n    "the menu"\n  <!--soon-->\n  br',
        "<P>\r\n\t“See ”\r\n\t<A CLASS=x HREF=“menu.html”>\r\n\t\t‘the menu’\r\n\t<!-- soon -->\r\n\t<br/>\r\n",
        '\n    p\n     "See"\n\n     a\n         "the"\n         "menu"\n     <!--soon-->\n     br\n    ',
        "p\n  See\n  a\n    the menu\n  <!--soon-->\n  br",
        '- p "See"\n  - a "the\\n menu"\n  - <!--soon-->\n  - br',
        'p\n|-- "See"\n|-- a\n|   `-- "the menu"\n|-- <!--soon-->\n`-- br',
        "<p>See\n  <a>the menu</a>\n  <!--soon-->\n  <br>",
        'p\n  "See"\n  a\n    href="menu.html"\n    class="x"\n    "the menu"\n  <!--soon-->\n  br',
        "<p>See <a>the menu</a><!--soon--><br></p>",
        '<p>\n  "See"\n  <a>\n    "the menu"\n  </a>\n  <!--soon-->\n  <br>\n</p>',
        'body\n  p\n    "See"\n    a "the menu"\n    <!--soon-->\n    br',
        'head\nbody\n  p\n    "See"\n    a "the menu"\n    <!--soon-->\n    br',
        '#document\n html\n  head\n  body\n   p "See"\n    a "the menu"\n    <!--soon-->\n    br',
    ],
)
def test_ways_to_write_a_right_guess(guess):
    verdict = jsoup.predict(MENU).check(guess)
    assert (bool(verdict), verdict.correct, verdict.difference.equal, verdict.step) == (True, True, True, None)


@pytest.mark.parametrize(
    "markup",
    [puzzle.markup for puzzle in PUZZLES]
    + [
        "<!--first--><!DOCTYPE html PUBLIC 'a' 'b'><template title=x><td>a</template><?php echo?>",
        "<svg viewbox='0 1' xmlns=a xlink:href=b><foreignobject><p>a</p></foreignobject></svg><math><mi>x",
        "<a <b c='1\n2'><i=>x",
        "<frameset><frame>",
        "<table>a<tr>",
        "",
    ],
)
def test_the_trees_that_we_print_are_right_guesses(markup):
    exercise, doc = jsoup.predict(markup), jsoup.parse(markup)
    assert exercise.check(doc.dump())
    if "<i=>" not in markup and "one>" not in markup:  # such names can be written only in a dump
        assert exercise.check(as_text(doc).partition("\n\n")[0].partition("\nNot shown")[0])
        shown = jsoup.parse(exercise._repr_mimebundle_()[0]["text/html"])
        assert exercise.check(shown.select("details .jnb-code")[-1].whole_text)


@pytest.mark.parametrize(
    ("markup", "guess", "is_right"),
    [
        ("<a href=x id=y>", "a href=x", False),
        ("<a href=x></a><a href=y>", "a\na href=y", True),
        ("<a href=x></a><a href=y>", "a\na href=x", False),
        ("<a href=x>", "a href=X", False),
        ("<!doctype html><p>", "p", True),
        ("<!doctype html><p>", "<!DOCTYPE html>\np", True),
        ("<p>", "<!DOCTYPE html>\np", False),
        ("<p>", "html\n body\n  p", True),
        ("<title></title><p>", "p", False),
        ("<p>a<!--b-->", 'p\n "a"', False),
        ("<p>a", "p", False),
        ("<svg viewBox=1><clipPath>", "svg viewbox=1\n clippath", True),
        ("<body><template><b>", "template\n b", True),
        ("<p>a &lt; b", "<p>a &lt; b</p>", True),
        ("<script>a<b && c>d</script>", "<head><script>a<b && c>d</script></head><body></body>", True),
        ("</b>", "", True),
    ],
)
def test_what_counts(markup, guess, is_right):
    verdict = jsoup.predict(markup).check(guess)
    assert (verdict.correct, verdict.difference.equal) == (is_right, is_right)


def test_fragments_and_scripting():
    assert jsoup.predict("<td>a<td>b", context="tr").check('td "a"\ntd "b"')
    markup = "<p><noscript><b>a</b></noscript>"
    assert jsoup.predict(markup).check(f"{markup}</p>")
    assert "read as text" in str(jsoup.predict(markup, scripting=True).check(f"{markup}</p>"))


@pytest.mark.parametrize(
    ("guess", "said"),
    [
        ("p\n    b\n  i", "Line 3 cannot be read: its indentation lines up with no line above it"),
        ('p\n\n  "a\n', "Line 3 cannot be read: this text does not end with a quote"),
        ('"a"\n  b', "Line 2 cannot be read: it is indented under a line that is not an element"),
        ("p\n  <b", "Line 2 cannot be read: <b is not a whole tag"),
        ("p\n  some words", "Line 2 cannot be read: some is not an element"),
        ("p\n  b\n</p>", "Line 3 cannot be read: an outline has no end tags"),
        ("<p>\n<b><i>a</b></i></p>", "Line 2 cannot be read: </b> comes while <i> is still open"),
        ("<p>a<p>b", "Line 1 cannot be read: <p> is never closed"),
        (" \n", "Write the tree that you expect first"),
        ("p\n" * 50_001, "longer than the 100,000 characters"),
    ],
    ids=range(10),
)
def test_a_guess_that_cannot_be_checked_gives_nothing_away(guess, said):
    verdict = jsoup.predict("<p>secret").check(guess)
    assert (bool(verdict), verdict.difference, verdict.step) == (False, None, None)
    assert said in str(verdict)
    assert "secret" not in as_html(verdict) + as_text(verdict)


def test_check_reads_the_editor_and_leaves_it_alone():
    exercise = jsoup.predict("<p>a")
    exercise.guess = 'p "a"'
    assert not exercise.check("div")
    assert exercise.check()


@pytest.mark.parametrize(
    "call", [lambda: jsoup.predict(3), lambda: jsoup.predict("", hint=None), lambda: jsoup.predict("").check(["p"])]
)
def test_arguments_of_the_wrong_type(call):
    with pytest.raises(jsoup.JsoupError):
        call()


def test_the_stored_form_folds_the_answer_away():
    def bundle():
        return jsoup.predict("<table><tr>", question="Whose is `<tr>`?", hint="Count.")._repr_mimebundle_()[0]

    html, text = bundle()["text/html"], bundle()["text/plain"]
    assert text == "Predict the tree\n    <table><tr>\nWhose is <tr>?"
    assert html == bundle()["text/html"]
    assert len(html) < 5000
    shown = jsoup.parse(html).body
    assert "<tbody>" in shown.text
    shown.select("details:not([open])").remove()
    assert shown.text == "Predict the tree Whose is <tr>? Markup <table><tr>"


def test_users_text_stays_text():
    evil = "<img src=x onerror=alert(1)>\x1b[2J"
    exercise = jsoup.predict(f"<textarea>{evil}", question=evil, hint=f"`{evil}`")
    bundle = exercise._repr_mimebundle_()[0]
    verdicts = [exercise.check(guess) for guess in (f'p title="{evil}"', f'textarea "x{evil}"', f"<{evil}")]
    assert not jsoup.parse(bundle["text/html"] + "".join(map(as_html, verdicts))).select("img")
    assert "\x1b" not in bundle["text/plain"] + "".join(map(as_text, verdicts))


def test_any_guess_about_any_markup_gets_a_verdict():
    explained = 0
    for seed in range(150):
        chance = Random(seed)
        case = html_case(chance)
        exercise = jsoup.predict(case.markup, context=case.context, scripting=case.scripting)
        cut = chance.randrange(len(case.markup) + 1)
        near = case._replace(markup=f"{case.markup[:cut]}<b>{case.markup[cut + 5 :]}").parse()
        for verdict in map(exercise.check, (case.markup, near.dump(), near.outer_html)):
            assert verdict._title in as_html(verdict)
            explained += verdict.step is not None
        exercise.close()
    assert explained > 100
