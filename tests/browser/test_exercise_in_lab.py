"""`predict()` in real JupyterLab."""

from playwright.sync_api import expect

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
    expect(outcome.get_by_role("columnheader")).to_have_text(["your tree", "the real tree"])
    expect(first.locator(".jnb-step-pane")).to_contain_text("imply table body")
    assert first.locator("img").count() == 0
    assert notebook.value("first.guess") == "table\n  tr\n    td"

    page.keyboard.press("Escape")
    expect(first.get_by_role("button", name="Check")).to_be_focused()
    page.keyboard.press("b")  # in the notebook, this adds a cell
    assert page.locator(".jp-Cell").count() == cells

    editor.fill('table\n tbody\n  tr\n   td "4"')
    page.keyboard.press("Control+Enter")
    expect(outcome).to_contain_text("Right")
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
