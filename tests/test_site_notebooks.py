"""What the site's build publishes of a teacher's folder."""

import json
from pathlib import Path

import nbformat
import pytest

import jsoup_nb as jsoup
from scripts.site import course, links


def published(*widgets):
    outputs = [[nbformat.v4.new_output("display_data", widget._stored_copy())] for widget in widgets]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("work", outputs=each) for each in outputs])
    notebook.metadata.widgets = {"guess": "secret"}
    notebook.cells[0].metadata.jsoup_nb_markup_1 = {"version": 2, "key": "secret"}
    nbformat.write(notebook, "own.ipynb")
    course.adapt(Path("own.ipynb"))
    return json.loads(Path("own.ipynb").read_bytes())


def test_what_the_teacher_typed_is_left_out_of_notebooks(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    tried, untried = jsoup.predict("<p>a"), jsoup.repair("<h2>a\n</h3>")
    homework = jsoup.Homework("Week 1", jsoup.pick("<p>b", "p"))
    tried.guess = homework.student = "secret"
    notebook = published(tried, homework, untried)
    assert "secret" not in json.dumps(notebook)
    assert [len(cell["outputs"]) for cell in notebook["cells"]] == [0, 0, 1]


def test_outputs_are_trusted_and_in_one_piece(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    [cell] = published(jsoup.predict("<p>a\n<p>b"))["cells"]
    assert cell["metadata"]["trusted"]
    assert "a\n&lt;p" in cell["outputs"][0]["data"]["text/html"]


def test_only_the_course_and_the_class_folder_are_copied_without_answers(tmp_path, monkeypatch):
    kept = ["notebooks/01-tour.ipynb", "notebooks/data/a.html", "class/week-1.json", "class/answers.csv"]
    private = ["notebooks/mine.ipynb", "class/week-1.answers.json", "class/jsoup-answers.damaged-1"]
    for name in [*kept, *private]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    monkeypatch.setattr(course, "ROOT", tmp_path)
    course.gather([tmp_path / "class"], site := tmp_path / "site")
    copied = {path.relative_to(site).as_posix() for path in site.rglob("*.*")}
    assert copied == {name.partition("/")[2] for name in kept}


def test_a_dead_link_stops_the_build_only_in_our_own_lessons(tmp_path, capsys):
    (files := tmp_path / "files").mkdir()
    (tmp_path / "outside.md").touch()
    text = "[a](own.ipynb#top) [b](https://a.example/) [c](../outside.md) ![d](gone.png)"
    nbformat.write(nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell(text)]), files / "own.ipynb")
    links.check_lessons(files, set())
    assert [line.split()[3] for line in capsys.readouterr().err.splitlines()] == ["../outside.md,", "gone.png,"]
    with pytest.raises(SystemExit, match="outside"):
        links.check_lessons(files, {"own.ipynb"})
