"""Exercises and homework in real JupyterLab."""

import csv
import shutil

from playwright.sync_api import expect

from jsoup_nb.cli import main

CELL = """
import jsoup_nb as jsoup
first = jsoup.predict("<table><tr><td title='<img src=x>'>4", question="Whose is `<tr>`?", hint="Look again.")
second = jsoup.predict("<td>a<td>b", context="tr")
display(first, second)
"""


def test_a_student_guesses_checks_and_asks(notebook):
    page = notebook.page
    exercises = notebook.run(CELL).locator(".jnb-exercise")
    first, second = exercises.nth(0), exercises.nth(1)
    cells = page.locator(".jp-Cell").count()
    editor, outcome = first.get_by_role("textbox", name="Your tree"), first.locator(".jnb-outcome")
    editor.press_sequentially("table\n")
    for keys in ("Tab", "t", "r", "Enter", "Tab", "Tab", "t", "d", "Shift+Tab"):
        page.keyboard.press(keys)
    expect(editor).to_have_value("table\n  tr\n    td")
    assert "tbody" not in first.inner_html()

    page.keyboard.press("Shift+Enter")
    expect(outcome).to_contain_text("Not yet")
    expect(outcome.get_by_role("columnheader")).to_have_count(0)  # a second try comes before the real tree
    first.get_by_role("button", name="Show me why").click()
    expect(outcome.get_by_role("columnheader")).to_have_text(["your tree", "the real tree"])
    expect(first.locator(".jnb-step-pane")).to_contain_text("imply table body")
    assert first.locator("img").count() == 0
    assert notebook.value("first.guess") == "table\n  tr\n    td"

    editor.press("Escape")
    expect(first.get_by_role("button", name="Check")).to_be_focused()
    page.keyboard.press("b")  # in the notebook, this adds a cell
    assert page.locator(".jp-Cell").count() == cells

    editor.fill('table\n tbody\n  tr\n   td "4"')
    page.keyboard.press("Control+Enter")
    expect(outcome).to_contain_text("Right")
    editor.press("x")
    expect(outcome).to_be_empty()
    expect(first.get_by_text("Look again.")).to_be_hidden()
    first.get_by_role("button", name="Hint").click()
    expect(first.get_by_text("Look again.")).to_be_visible()

    expect(second.locator(".jnb-outcome")).to_be_empty()
    notebook.value("setattr(second, 'guess', 'td')")
    expect(second.get_by_role("textbox")).to_have_value("td")
    second.get_by_role("button", name="Show the answer").click()
    expect(second.locator(".jnb-trees")).to_have_text('<td> "a" <td> "b"')
    second.get_by_role("button", name="Step through the parse").click()
    expect(second.locator(".jnb-source-pane")).to_contain_text("<td>a<td>b")


def test_the_first_wanted_element_is_in_view(notebook):
    output = notebook.run("import jsoup_nb as jsoup\njsoup.pick('<p>x' * 40 + '<hr>', 'hr')")
    output.locator(".jnb-exercise-given").scroll_into_view_if_needed()
    expect(output.locator(".jnb-exercise .jnb-wanted")).to_be_in_viewport()


HOMEWORK = """
import jsoup_nb as jsoup
exercises = jsoup.predict("<p>a<p>b"), jsoup.repair("<h2>Tea</h3>"), jsoup.pick("<i>a</i><b>b</b>", "b")
homework = jsoup.Homework("Week 1", *exercises, reveal=False)
homework.save("week-1.json")
display(jsoup.predict("<li>loose"), homework)
"""


def test_answers_outlive_the_kernel_and_homework_is_handed_in(notebook, tmp_path):
    page, output = notebook.page, notebook.run(HOMEWORK)
    typed = ['li "loose"', 'p "a"\np "b"', "<h2>Tea</h2>", "i"]
    boxes = output.locator(".jnb-guess-pane textarea")
    for at, text in enumerate(typed):
        boxes.nth(at).fill(text)
    output.get_by_label("Your name").fill("Student 1")
    expect(output.locator(".jnb-homework")).to_contain_text("3 of 3 answered")
    last = output.locator(".jnb-exercise").last
    last.get_by_role("button", name="Check").click()
    expect(last.locator(".jnb-outcome")).to_contain_text("marked when you hand it in")
    expect(output.get_by_role("button", name="Show the answer")).to_have_count(1)
    with page.expect_download() as download:
        output.get_by_role("button", name="Download my answers").click()
    download.value.save_as(tmp_path / "in/downloaded.json")
    expect(output.locator(".jnb-stored").nth(1)).to_contain_text("Student 1")

    notebook.reopen()
    shutil.copy(notebook.path, tmp_path / "in")
    expect(output.get_by_text("<h2>Tea</h2>")).to_be_visible()
    notebook.command("notebook:run-all-cells")
    for at, text in enumerate(typed):
        expect(boxes.nth(at)).to_have_value(text, timeout=30_000)
    main(
        ["grade", str(notebook.path.with_name("week-1.json")), str(tmp_path / "in"), "-o", str(tmp_path / "g.csv")]
    )
    rows = list(csv.reader((tmp_path / "g.csv").read_text("utf-8").splitlines()))[1:]
    assert [[row[0], *row[2:-1]] for row in rows] == [["Student 1", "1", "1", "0", "2"]] * 2
