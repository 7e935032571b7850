"""What a wrong answer is told, and what it is not."""

import json

import pytest

import jsoup_nb as jsoup

QUOTES = {"markup": """<img alt=Tom's "best" tea>""", "solution": """<img alt="Tom's &quot;best&quot; tea">"""}
LINK = '<a href="?id=7&copy=2">?id=7&copy=2</a>'


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ("""<img alt="Tom's &quote;best&quote; tea">""", "No character has that name."),
        ("""<img alt="Tom's &quot;best&quot; tea\"""", "<img> has no closing >."),
        ("""<img alt="Tom's "best" tea">""", "the quote that it is written in"),
    ],
)
def test_a_repair_is_told_its_own_mistake(answer, reason):
    verdict = jsoup.repair(**QUOTES).check(answer)
    assert reason in str(verdict)
    assert verdict.step is not None


def test_a_right_tree_is_told_what_the_parser_made_up_for():
    markup = "<p><i>Green<p>tea</i> only"
    exercise = jsoup.repair(markup, solution="<p><i>Green</i></p><p><i>tea</i> only</p>", context="body")
    assert "<i> is still open" in str(exercise.check(markup))


def test_attributes_can_be_asked_for(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    [exercise] = jsoup.Homework.load(
        jsoup.Homework("W", jsoup.predict(LINK, attributes=True)).save("w.json")
    ).exercises
    assert not exercise.check('a "?id=7©=2"')
    assert exercise.check('a href="?id=7&copy=2"\n  "?id=7©=2"')
    assert jsoup.predict(LINK).check('a "?id=7©=2"')


@pytest.mark.parametrize(
    ("ask", "guess"),
    [
        ("tree", 'a href="?id=7&copy=2"\n "?id=7&copy=2"'),
        ("tree", 'a href=x\n "x"'),
        ("tokens", '<a>\n"?id=7&copy=2"'),
    ],
)
def test_a_first_wrong_text_or_value_is_pointed_at_but_not_corrected(ask, guess):
    reply = jsoup.predict(LINK, ask=ask)._reply({"ask": "check", "guess": guess})
    nudge = json.dumps(reply["nudge"], ensure_ascii=False)
    assert "Your " in nudge
    assert "©" not in nudge
    assert ("copy" in nudge) == ("copy" in guess)


@pytest.mark.parametrize("reveal", [True, False])
def test_a_file_has_the_solution_only_for_practice(tmp_path, monkeypatch, reveal):
    monkeypatch.chdir(tmp_path)
    path = jsoup.Homework("Week 1", jsoup.repair(**QUOTES), reveal=reveal).save("week-1.json")
    assert ("&quot;" in path.read_text()) == reveal
    if reveal:
        homework = jsoup.Homework.load(jsoup.Homework.load(path).save("again.json"))
        assert "&quot;best" in json.dumps(homework.exercises[0]._reply({"ask": "answer"})["trees"])
        assert "&quot;" not in json.dumps([homework._handout, homework._stored_copy()]).replace("&amp;quot;", "")
