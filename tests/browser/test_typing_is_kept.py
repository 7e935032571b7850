"""What is on screen is what is kept, downloaded and graded, whatever the kernel and the page do meanwhile."""

import json
import os
import signal

import nbformat
from playwright.sync_api import expect

import jsoup_nb as jsoup
from jsoup_nb.teaching.homework.sheets import sheets_in
from tests.browser.lab import Notebook
from tests.browser.panes import press

HOMEWORK = """
import jsoup_nb as jsoup
work = jsoup.Homework({!r}, jsoup.predict("<p>a"), jsoup.pick("<ul><li>Tea<li class=hot>Soup</ul>", ".hot"))
work
"""
KEPT_MARKUP = """key => new Promise(resolve => {
    indexedDB.open("jsoup_nb stepper 2").onsuccess = ({target}) =>
        target.result.transaction("markups").objectStore("markups")
            .get(key).onsuccess = got => resolve(got.target.result)
})"""
EMPTY_STEPPER = "import jsoup_nb as jsoup\njsoup.Stepper()"
SLOWLY = {"timeout": 30_000}


def in_file(path):
    sheet = sheets_in(path)[0]
    return [sheet.student, *(sheet.answers.get(key) for key in sheet.tasks)]


def downloaded(page):
    with page.expect_download() as download:
        press(page, "Download my answers")
    return in_file(download.value.path())


def saved(notebook):
    notebook.save()
    return in_file(notebook.path)


def test_answers_survive_a_reload_a_busy_kernel_and_a_restart(notebook, page):
    notebook.run(HOMEWORK.format("Hard times"))
    name, tree, selector = (
        page.get_by_role("textbox", name=f"Your {each}") for each in ("name", "tree", "selector")
    )
    tree.fill('p "a"')
    notebook.wait_for("work.exercises[0].guess", 'p "a"')
    notebook.save()
    notebook.reload()
    selector.fill("li")
    expect(page.locator(".jnb-homework")).to_contain_text("2 of 2 answered")
    assert saved(notebook) == ["", 'p "a"', "li"]

    kernel = notebook.value("__import__('os').getpid()")
    os.kill(kernel, signal.SIGSTOP)
    try:
        selector.clear()
        selector.press_sequentially("ul > li.hot")
        name.press_sequentially("Stu")
        assert downloaded(page) == saved(notebook) == ["Stu", 'p "a"', "ul > li.hot"]
    finally:
        os.kill(kernel, signal.SIGCONT)

    notebook.restart()
    expect(page.locator(".jnb-kernel-note").first).to_contain_text("stopped or restarted", **SLOWLY)
    tree.fill('p "<img src=x>$&"')
    name.fill("Student 1")
    typed = ["Student 1", 'p "<img src=x>$&"', "ul > li.hot"]
    assert downloaded(page) == saved(notebook) == typed
    notebook.reload()
    expect(page.locator(".jnb-typed").first).to_contain_text(typed[1])
    assert page.locator("img[src=x]").count() == 0
    notebook.command("notebook:run-all-cells")
    expect(tree).to_have_value(typed[1], **SLOWLY)
    page.wait_for_function("!Object.keys(localStorage).some(key => key.startsWith('jsoup_nb'))")
    assert in_file(notebook.path.with_name("hard-times.answers.json")) == typed


def test_two_tabs_show_the_same_answers_and_another_folder_has_its_own(lab, notebook, page):
    other = Notebook(lab, page.context.new_page())
    (lab.folder / "neighbour").mkdir()
    mine, twin = (each.run(HOMEWORK.format("Two tabs")) for each in (notebook, other))
    neighbours = other.run("%cd neighbour" + HOMEWORK.format("Two tabs"))
    mine.get_by_role("textbox", name="Your tree").fill("p")
    twin.get_by_role("textbox", name="Your selector").fill("li")
    for output in (mine, twin):
        expect(output.locator(".jnb-homework")).to_contain_text("2 of 2 answered")
    assert downloaded(page) == ["", "p", "li"]
    expect(neighbours.locator(".jnb-homework")).to_contain_text("0 of 2 answered")


def test_every_markup_that_was_set_aside_is_saved_and_can_be_gone_back_to(notebook, page):
    stepper = notebook.run("import jsoup_nb as jsoup\nw = jsoup.Stepper()\nw").locator(".jnb-stepper")
    editor, mine = stepper.get_by_label("Markup", exact=True), ["<p>Pasted"]

    def assert_saved():
        notebook.save()
        key = json.loads(notebook.path.read_bytes())["cells"][0]["metadata"]["jsoup_nb_markup_1"]["key"]
        kept = page.evaluate(KEPT_MARKUP, key)
        assert sorted(each["source"] for each in kept["markups"]) == sorted(mine)

    def go_round():
        for markup in reversed(mine):
            press(stepper, "Back to your markup")
            expect(editor).to_have_value(markup)

    editor.fill(mine[0])
    for number in (1, 2):
        stepper.get_by_label("Puzzles").select_option(index=number)
        editor.press("Control+End")
        editor.press("x")
        mine.append(editor.input_value())
    stepper.get_by_label("Puzzles").select_option(index=3)
    assert_saved()
    go_round()
    editor.press("Control+z")  # it leaves the pasted markup
    editor.press("Control+End")
    editor.press("y")
    mine[1] += "y"
    notebook.wait_for("w.source", mine[1])
    assert_saved()
    notebook.value("setattr(w, 'source', '<hr>')")
    expect(editor).to_have_value("<hr>")
    stepper.get_by_label("Puzzles").select_option(index=4)
    mine = [mine[2], mine[0], mine[1], "<hr>"]
    assert_saved()
    notebook.command("notebook:run-all-cells")
    expect(editor).to_have_value(mine.pop(), **SLOWLY)
    go_round()


def test_pasted_markup_survives_running_the_cell_in_a_notebook_that_was_reopened(notebook, page):
    pasted = '<p title="a\\b">Mine\n<p>😀'
    notebook.run("import jsoup_nb as jsoup\ndisplay(jsoup.Stepper(), jsoup.Stepper('<hr>', simple=True))")
    empty, given = (page.locator(".jnb-stepper").nth(at) for at in range(2))
    expect(given.get_by_role("treeitem").first).to_be_visible(**SLOWLY)
    notebook.save()
    notebook.reload()
    empty.get_by_label("Markup", exact=True).fill(pasted)
    press(given, "Edit the source")
    given.get_by_label("Markup", exact=True).fill("<b>Mine too")
    for at in range(2):
        expect(page.locator(".jnb-stored").nth(at)).to_contain_text("Mine", **SLOWLY)
    notebook.reopen()
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    press(page.locator(".jnb-stored").first, "Copy code that opens a stepper on this markup")
    assert eval(page.evaluate("navigator.clipboard.readText()"), {"jsoup": jsoup}).source == pasted
    notebook.command("notebook:run-all-cells")
    expect(empty.get_by_label("Markup", exact=True)).to_have_value(pasted, **SLOWLY)
    expect(given.locator(".jnb-source-pane")).to_contain_text("<hr>")
    press(given, "Back to your markup")
    expect(given.locator(".jnb-source-pane")).to_contain_text("<b>Mine too")

    empty.get_by_label("Puzzles").select_option(index=1)
    empty.get_by_label("Markup", exact=True).fill("<i>Later")
    expect(empty.locator(".jnb-tree-pane")).to_contain_text("Later")
    notebook.command("notebook:run-all-cells")
    expect(empty.get_by_label("Markup", exact=True)).to_have_value("<i>Later", **SLOWLY)
    press(empty, "Back to your markup")
    expect(empty.get_by_label("Markup", exact=True)).to_have_value(pasted)


def test_a_notebook_with_its_outputs_cleared_has_none_of_the_markup_but_its_author_still_has(notebook, page):
    editor = notebook.run(EMPTY_STEPPER).get_by_label("Markup", exact=True)
    editor.fill("<p>Private, set aside")
    page.get_by_label("Puzzles").select_option(index=1)
    editor.fill("<p>Private, on show")
    expect(page.locator(".jnb-stored")).to_contain_text("Private", **SLOWLY)
    notebook.command("notebook:clear-all-cell-outputs")
    notebook.reopen()
    assert "Private" not in notebook.path.read_text("utf-8")
    page.evaluate("name => jupyterapp.shell.currentWidget.context.rename(name)", f"new-{notebook.path.name}")
    notebook.command("notebook:run-all-cells")
    expect(editor).to_have_value("<p>Private, on show", **SLOWLY)
    press(page, "Back to your markup")
    expect(editor).to_have_value("<p>Private, set aside")


def test_a_copy_of_a_notebook_starts_with_the_markup_and_does_not_change_the_originals(lab, notebook, page):
    editor = notebook.run(EMPTY_STEPPER).get_by_label("Markup", exact=True)
    editor.fill("<p>First")
    expect(page.locator(".jnb-tree-pane")).to_contain_text("First")
    notebook.save()
    copy = Notebook(lab, page.context.new_page(), nbformat.read(notebook.path, 4))
    copy.command("notebook:run-all-cells")
    copied = copy.page.get_by_label("Markup", exact=True)
    expect(copied).to_have_value("<p>First", **SLOWLY)
    copied.fill("<p>Second")
    expect(copy.page.locator(".jnb-tree-pane")).to_contain_text("Second")
    for each, box, markup in (copy, copied, "<p>Second"), (notebook, editor, "<p>First"):
        each.command("notebook:clear-all-cell-outputs")
        each.command("notebook:run-all-cells")
        expect(box).to_have_value(markup, **SLOWLY)


def test_a_browser_that_cannot_keep_the_markup_says_so(notebook, page):
    editor = notebook.run(EMPTY_STEPPER).get_by_label("Markup", exact=True)
    expect(editor).to_be_visible(**SLOWLY)
    page.evaluate("() => { indexedDB.open = () => { throw new DOMException('Refused') } }")
    try:
        editor.fill("<p>Mine")
        expect(page.locator(".jnb-remarks")).to_contain_text("could not keep your markup")
        expect(page.locator(".jnb-tree-pane")).to_contain_text("Mine")
    finally:
        page.evaluate("delete indexedDB.open")
