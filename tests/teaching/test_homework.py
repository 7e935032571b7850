"""`repair`, `pick`, `Homework`, kept answers and `jsoup-nb grade`."""

import csv
import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import nbformat
import pytest

import jsoup_nb as jsoup
from jsoup_nb.cli import main
from tests import suites

LIST = "<ul><li>Tea<li class=hot>Soup<li>Jam</ul>"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def homework(**options):
    asked = jsoup.predict("<table><tr>"), jsoup.repair("<p><b>Sale</p><p>Tea</p>"), jsoup.pick(LIST, ".hot")
    return jsoup.Homework("Week 1", *asked, jsoup.predict("<p>a&amp;b", ask="tokens"), **options)


def typed(exercise, text):
    exercise.set_state({"guess": text})


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        ("<h2>Tea</h2>\n<P><b>Sale</b></P>\n<p>Jam", "Right."),
        ("<h2>Tea</h3><p><b>Sale</b></p><p>Jam</p>", "Line 1: </h3> closes <h2>"),
        ("<h2>Tea</h2><p><b>Sale</p><p>Jam</p>", "only your tree has <b>"),
        ("<h2>Tea</h2><p>Sale</p><p>Jam</p>", "only the wanted tree has <b>"),
        ("2", "Not yet"),
        (" ", "Not checked"),
    ],
)
def test_a_repair_is_judged_by_its_tree(answer, said):
    assert said in str(jsoup.repair("<h2>Tea</h3><p><b>Sale</p><p>Jam</p>").check(answer))


def test_a_teacher_may_say_which_repair_is_meant():
    exercise = jsoup.repair("<p><b>Big sale</p>", solution="<p><b>Big</b> sale</p>")
    assert exercise.check("<p><b>Big</b> sale")
    assert not exercise.check("<p><b>Big sale</b></p>")
    assert not exercise.check()


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ("li:nth-child(2)", "Right."),
        ("li", 'should not match the <li> with "Tea" and the <li> with "Jam"'),
        ("ul", 'misses the <li> with "Soup"'),
        (".hto", "matches nothing"),
        ("li >> a", "Not checked. That is not a selector"),
    ],
)
def test_a_pick_is_judged_by_its_matches(query, said):
    doc = jsoup.parse(LIST)
    for exercise in (jsoup.pick(LIST, ".hot"), jsoup.pick(doc, doc.select(".hot"))):
        assert said in str(exercise.check(query))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: jsoup.repair("<p>fine</p>"), "needs no repair"),
        (lambda: jsoup.repair("<b>x", solution="<i>x"), "solution is wrong"),
        (lambda: jsoup.pick(LIST, "table"), "at least one element"),
        (lambda: jsoup.pick(LIST, jsoup.parse("<p>").select("p")), "of this markup"),
        (lambda: jsoup.pick(LIST, 3), "is a selector"),
        (lambda: jsoup.predict("<p>", ask="modes"), "tokens"),
        (lambda: jsoup.Homework("x"), "at least one exercise"),
        (lambda: jsoup.Homework("x", [jsoup.predict("<p>")]), "Unpack"),
        (lambda: jsoup.Homework("x", jsoup.predict("<p>"), jsoup.predict("<p>")), "same thing"),
        (lambda: jsoup.Homework.load("absent.json"), "absent.json: It cannot be read"),
    ],
)
def test_bad_arguments(call, message):
    with pytest.raises(jsoup.JsoupError, match=message):
        call()


def test_what_is_typed_comes_back_and_a_reworded_question_keeps_it():
    typed(jsoup.predict("<p>a"), "p")
    typed(jsoup.predict("<p>b"), "é\ud800")
    assert [jsoup.predict(each, question="New?").guess for each in ("<p>a", "<p>b", "<p>c")] == ["p", "é\ud800", ""]


def test_a_file_of_answers_in_format_1_opens():
    stored = {"format": "jsoup_nb homework", "version": 1, "title": "", "student": "", "reveal": True, "tasks": []}
    Path("jsoup-answers.json").write_text(json.dumps(stored | {"answers": {"30ee65618645a4f5": "p"}}), "utf-8-sig")
    assert jsoup.predict("<p>a").guess == "p"


def test_a_damaged_file_is_put_aside_and_a_newer_one_is_left_alone():
    file = Path("jsoup-answers.json")
    file.write_text('{"answers": {"a')
    exercise = jsoup.predict("<p>a")
    assert "could not be read" in exercise._problem
    typed(exercise, "p")
    assert (Path("jsoup-answers.damaged-1").read_text(), jsoup.predict("<p>a").guess) == ('{"answers": {"a', "p")
    file.write_text(newer := '{"format": "jsoup_nb homework", "version": 2}')
    typed(exercise, "div")
    assert file.read_text() == newer
    assert "newer" in exercise._problem


def test_homework_stores_and_reveals_no_answer():
    loaded = jsoup.Homework.load(homework(reveal=False).save("week-1.json"))
    stored = Path("week-1.json").read_text() + json.dumps([each._still() for each in (loaded, *loaded.exercises)])
    assert not [key for key in ("tbody", "Sale</b>", "Sale&lt;/b", ".hot", "Show the answer") if key in stored]
    first = loaded.exercises[0]
    assert first._reply({"ask": "check", "guess": "table"}) == first._reply(
        {"ask": "check", "guess": "table\n tbody\n  tr"}
    )
    with pytest.raises(jsoup.JsoupError, match="no answers"):
        first._reply({"ask": "answer"})


def test_each_answer_that_is_shown_is_right():
    for exercise in jsoup.Homework.load(homework().save("week-1.json")).exercises:
        assert exercise.check(jsoup.parse(str(exercise._key())).body.whole_text)


RIGHT = ["table\n  tbody\n    tr", "<p><b>Sale</b></p><p>Tea</p>", "li.hot", '<p>\n"a&b"']
WRONG = ["table\n  tr", "<p>Sale</p>", "li\x1b[2J", '<p>\n"a&b"\n</p>']
DAMAGE = [
    lambda data: data[: len(data) // 2],
    lambda data: b"",
    lambda data: b"%PDF-1.7\xff\xfe",
    lambda data: b"[" * 100_000,
    lambda data: b'{"cells": [{"cell_type": "code", "source": "open(\'ran\', \'w\')", "outputs": []}]}',
    lambda data: b'{"cells": [3]}',
    lambda data: data.replace(b'"answers"', b'"answer"'),
    lambda data: data.replace(b'"version": 1', b'"version": 9'),
]


def test_sixty_hand_ins_are_graded_in_one_command(capsys):
    random, expected = Random(15), {}
    homework().save("teacher.json")
    Path("in/.ipynb_checkpoints").mkdir(parents=True)
    Path("in/.ipynb_checkpoints/old.ipynb").write_text("{}")
    work = jsoup.Homework.load("teacher.json")
    for number in range(60):
        choices = [random.choice(["right", "right", "wrong", "blank"]) for _ in RIGHT]
        work.student = f"=Élève {number}" if number % 10 == 0 else f"Élève {number}"
        for exercise, choice, right, wrong in zip(work.exercises, choices, RIGHT, WRONG, strict=True):
            exercise.guess = {"right": right, "wrong": wrong, "blank": ""}[choice]
        path = work.hand_in(f"in/{number:02}.json")
        if number % 2:
            cell = nbformat.v4.new_code_cell(
                "open('ran', 'w')", outputs=[nbformat.v4.new_output("display_data", work._stored_copy())]
            )
            nbformat.write(nbformat.v4.new_notebook(cells=[cell]), path := path.rename(path.with_suffix(".ipynb")))
        scores = [str(int(each == "right")) for each in choices]
        expected[path.name] = [work.student.replace("=", "'="), *scores, str(choices.count("right"))]
        if number % 7 == 3:
            path.write_bytes(DAMAGE[number // 7 % len(DAMAGE)](path.read_bytes()))
            expected[path.name] = [path.stem, *[""] * 5]
    assert main(["grade", "teacher.json", "in"]) == 0
    rows = list(csv.reader(Path("grades.csv").read_text("utf-8-sig").splitlines()))[1:]
    assert {row[1]: [row[0], *row[2:-1]] for row in rows} == expected
    assert all(bool(row[-1]) == (row[-2] == "") for row in rows)
    printed = capsys.readouterr().out
    assert "wrote  table\n" in printed
    assert "Marked 51 of 60 hand-ins" in printed
    assert "\x1b" not in printed
    assert not Path("ran").exists()


def test_a_second_hand_in_under_one_name_is_pointed_out():
    work = homework()
    work.save("teacher.json")
    Path("in").mkdir()
    for file, student in {"a": "Student 1", "b": "", "c": "student 1 ", "d": ""}.items():
        work.student = student
        work.hand_in(f"in/{file}.json")
    main(["grade", "teacher.json", "in"])
    problems = [row["problem"] for row in csv.DictReader(Path("grades.csv").read_text("utf-8-sig").splitlines())]
    assert problems == ["", "", "It has the same name in it as a.json.", ""]


def test_a_student_cannot_change_what_is_asked():
    homework().save("teacher.json")
    Path("in").mkdir()
    forged = json.loads(Path("teacher.json").read_text())
    key, task = forged["tasks"][0]
    task["markup"], forged["answers"] = "<p>", {key: "p"}
    Path("in/a.json").write_text(json.dumps(forged))
    jsoup.Homework("Week 2", jsoup.predict("<hr>")).hand_in("in/b.json")
    main(["grade", "teacher.json", "in", "-o", "in/marks.csv"])
    assert Path("in/marks.csv").read_text("utf-8").splitlines()[1:] == [
        "a,a.json,0,0,0,0,0,",
        "b,b.json,,,,,,It is for other homework.",
    ]


def test_the_answer_shown_for_a_loaded_pick_is_a_short_one():
    homework().save("teacher.json")
    assert jsoup.parse(str(jsoup.Homework.load("teacher.json").exercises[2]._key())).text in ("li.hot", ".hot")


def test_on_a_large_page_the_wanted_elements_are_still_shown():
    shown = jsoup.parse(jsoup.pick("<p>x" * 500 + "<ul><li>Tea</ul>", "li")._still()["text/html"])
    assert shown.select(".jnb-wanted").text == "<li> ← this"


def guesses(work):
    return [each.guess for each in work.exercises]


def graded(teachers="teacher.json"):
    main(["grade", teachers, "in"])
    return {row[1]: row[2:] for row in list(csv.reader(Path("grades.csv").read_text("utf-8").splitlines()))[1:]}


@pytest.mark.parametrize("path", [None, "week-1.answers.json", "elsewhere.json"])
def test_a_second_kernel_hands_in_what_the_first_one_typed_too(path):
    first, second = homework(), homework()
    typed(second.exercises[0], "earlier")
    first.set_state({"student": "Student 1"})
    typed(first.exercises[0], "later")
    second.exercises[2].guess = "li"
    handed_in = json.loads(second.hand_in(path).read_bytes())
    assert (handed_in["student"], sorted(handed_in["answers"].values())) == ("Student 1", ["later", "li"])
    assert guesses(second)[0] == guesses(homework())[0] == "later"


def test_keys_that_a_busy_kernel_hears_late_do_not_replace_later_ones():
    busy, other = jsoup.predict("<p>a"), jsoup.predict("<p>a")
    other.set_state({"guess": "ul > li", "_typed_at": 2000})
    busy.set_state({"guess": "u", "_typed_at": 1000})
    assert busy.guess == jsoup.predict("<p>a").guess == "ul > li"


def test_kernels_that_write_at_once_lose_nothing():
    exercises = [jsoup.predict(f"<p>{number}") for number in range(12)]
    with ThreadPoolExecutor(12) as pool:
        list(pool.map(typed, exercises, "abcdefghijkl"))
    assert "".join(jsoup.predict(f"<p>{number}").guess for number in range(12)) == "abcdefghijkl"


@pytest.mark.parametrize("titles", [("C++ week", "C week"), ("?", "!"), ("x" * 60 + "1", "x" * 60 + "2")])
def test_titles_with_the_same_words_do_not_share_answers(titles):
    works = [jsoup.Homework(title, jsoup.predict("<p>a")) for title in titles]
    for work in works:
        typed(work.exercises[0], work.title)
    assert works[0].hand_in() != works[1].hand_in()
    assert tuple(jsoup.Homework(title, jsoup.predict("<p>a")).exercises[0].guess for title in titles) == titles


def test_a_file_that_two_titles_once_shared_opens_for_both():
    def opened():
        return jsoup.Homework("C week", jsoup.predict("<p>a")), jsoup.Homework("C++ week", jsoup.predict("<p>b"))

    keys = [work.exercises[0]._task.key for work in opened()]
    shared = json.loads(opened()[0].save("c-week.answers.json").read_bytes())
    Path("c-week.answers.json").write_text(json.dumps(shared | {"answers": dict(zip(keys, "ab", strict=True))}))
    for work in opened():
        work.set_state({"student": "Student 1"})
    assert [guesses(work) for work in opened()] == [["a"], ["b"]]


def test_released_homework_opens_and_its_questions_are_no_hand_in():
    released = suites.suite("released/83ee36b")
    Path("in").mkdir()
    shutil.copy(released / "hand-in.json", "week-1.answers.json")
    for name in ("week-1.json", "hand-in.json"):
        shutil.copy(released / name, "in")
    work = jsoup.Homework.load(released / "week-1.json")
    assert (work.student, guesses(work)[2]) == ("Student 1", "li.hot")
    work.hand_in("in/again.json")
    assert work.save("teacher.json").read_bytes() == (released / "week-1.json").read_bytes()
    rows = graded()
    assert rows["hand-in.json"][:4] == rows["again.json"][:4] == ["1", "0", "1", "2"]
    assert rows["week-1.json"] == ["", "", "", "", "It holds only the questions, as they were handed out."]


def test_of_two_copies_in_a_notebook_the_later_is_graded():
    work, outputs = homework(), []
    work.save("teacher.json")
    for answer in ("ul", "li.hot"):
        typed(work.exercises[2], answer)
        outputs.append(nbformat.v4.new_output("display_data", work._stored_copy()))
    Path("in").mkdir()
    nbformat.write(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(outputs=outputs)]), "in/a.ipynb")
    assert graded()["a.ipynb"][2] == "1"
