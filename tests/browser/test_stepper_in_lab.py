"""The stepper in real JupyterLab, checked against `trace.at(i)`."""

import pytest
from playwright.sync_api import expect

import jsoup_nb as jsoup
from jsoup_nb.views.puzzles import PUZZLES
from tests import suites
from tests.browser.lab import Notebook, is_ours
from tests.browser.panes import assert_at, assert_shows, press

MARKUP = "<table><b>x<tr><td>y</table><p>1<b>2<i>3</b>4</i>"
XML = '<?xml version="1.0"?><!DOCTYPE F [ ]><F xmlns="urn:a" xmlns:p="urn:b"><p:T><![CDATA[<]]>&x;<?go?></F></t>'


@pytest.fixture(scope="module")
def shared_notebook(lab, chromium):
    """Opening JupyterLab takes longer than most of these tests, so they share one tab."""
    context = chromium.new_context(viewport={"width": 1300, "height": 1000})
    notebook = Notebook(lab, context.new_page())
    yield notebook
    notebook.close()
    context.close()


@pytest.fixture
def notebook(shared_notebook):
    failures = []

    def note(error):
        if is_ours(error):
            failures.append(error.stack)

    shared_notebook.page.on("pageerror", note)
    yield shared_notebook
    shared_notebook.command("notebook:select-all")
    shared_notebook.command("notebook:delete-cell")
    shared_notebook.page.remove_listener("pageerror", note)
    assert failures == []


def open_stepper(notebook, arguments):
    code = f"import jsoup_nb as jsoup\nfrom pathlib import Path\nw = jsoup.Stepper({arguments})\nw"
    return notebook.run(code).locator(".jnb-stepper")


def forward_by_mouse(stepper):
    """Finds the button once, which takes far longer than a click on it."""
    forward = stepper.get_by_role("button", name="Forward", exact=True)
    forward.hover()
    box = forward.bounding_box()
    return lambda: stepper.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def test_every_step(notebook):
    stepper, trace = open_stepper(notebook, repr(MARKUP)), jsoup.trace(MARKUP)
    assert_shows(stepper, trace, 0)
    forward, root = forward_by_mouse(stepper), stepper.element_handle()
    for index in range(1, len(trace)):
        forward()
        assert_shows(root, trace, index)
    press(stepper, "Back")
    assert_shows(stepper, trace, len(trace) - 2)


def test_stepping_through_xml(notebook):
    stepper, trace = open_stepper(notebook, f"jsoup.parse_xml({XML!r})"), jsoup.trace(jsoup.parse_xml(XML))
    namespaces = stepper.locator(".jnb-namespaces .jnb-chip")
    forward, root = forward_by_mouse(stepper), stepper.element_handle()
    for index in range(len(trace)):
        assert_shows(root, trace, index)
        in_force = ["default urn:a", "p urn:b"] if trace.at(index).open_elements else []
        assert namespaces.all_text_contents() == in_force
        forward()


def test_index_is_synced_both_ways_and_a_new_source_is_parsed(notebook):
    stepper, trace = open_stepper(notebook, f"{MARKUP!r}, index=7"), jsoup.trace(MARKUP)
    assert_shows(stepper, trace, 7)
    stepper.get_by_role("slider").fill("30")
    assert_shows(stepper, trace, 30)
    notebook.wait_for("w.index", 30)
    notebook.run("w.index = -1")
    assert_shows(stepper, trace, len(trace) - 1)
    notebook.run("w.source = '😀\\r\\n<ul><li>one'; w.index = 9")
    assert_shows(stepper, jsoup.trace("😀\r\n<ul><li>one"), 9)


def test_what_python_sets_during_play_holds_in_every_view(notebook):
    # Without subshells, as in many front ends, a widget's messages wait for the running cell.
    kernel = "jupyterapp.shell.currentWidget.sessionContext.session.kernel"
    usual = notebook.page.evaluate(f"{kernel}.commsOverSubshells")
    notebook.page.evaluate(f"{kernel}.commsOverSubshells = 'disabled'")
    stepper = open_stepper(notebook, f"{MARKUP!r} * 20")
    notebook.page.evaluate(f"usual => {kernel}.commsOverSubshells = usual", usual)
    twin = notebook.run("w").locator(".jnb-stepper")
    stepper.get_by_label("Speed").select_option("16")
    for code, index in [("w.index = 3", 3), ("w.source += '<hr>'", 0)]:
        press(stepper, "Play")
        notebook.value("exec(\"w.breakpoints = '<hr>'\")")
        expect(stepper.get_by_label("Pause")).to_be_visible()
        with notebook.busy_before(code):
            played = int(stepper.get_by_role("slider").input_value())
            notebook.page.wait_for_function(
                "([slider, step]) => slider.value > step",
                arg=[stepper.get_by_role("slider").element_handle(), played + 2],
            )
        expect(stepper.get_by_label("Pause")).to_have_count(0)
        for _ in ("the step on its way", "the one held back until the kernel had taken that"):
            notebook.value("0")
        assert_at(stepper, index)
        assert_at(twin, index)
        assert notebook.value("w.index") == index


def test_a_new_parse_leaves_the_keys_in_the_stepper(notebook):
    stepper = open_stepper(notebook, f"{MARKUP!r}, index=-1")
    stepper.get_by_role("treeitem").first.click()
    notebook.value("setattr(w, 'source', '<hr>')")
    expect(stepper.locator(".jnb-source-pane")).to_contain_text("<hr>")
    notebook.page.keyboard.press("ArrowRight")
    assert_at(stepper, 1)


def test_puzzles_are_chosen_by_keys_and_start_with_scripting_off(notebook):
    stepper = open_stepper(notebook, "'<p>', scripting=True")
    assert_at(stepper, 0)
    stepper.get_by_label("Puzzles").focus()
    for _ in range(3):
        notebook.page.keyboard.press("ArrowDown")
    expect(stepper.locator(".jnb-source-pane")).to_contain_text("Prices")
    notebook.page.keyboard.press("ArrowRight")
    notebook.wait_for("[w.source, w.scripting, w.index]", [PUZZLES[2].markup, False, 1])
    expect(stepper.locator(".jnb-question")).to_contain_text(PUZZLES[2].title)


def test_play_runs_to_the_end_without_a_kernel(lab, page):
    notebook = Notebook(lab, page)
    stepper, trace = open_stepper(notebook, f"{MARKUP!r}, index=-4"), jsoup.trace(MARKUP)
    assert_shows(stepper, trace, len(trace) - 4)
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
    press(stepper, "Play")
    assert_shows(stepper, trace, len(trace) - 1)
    expect(stepper.get_by_role("button", name="Play", exact=True)).to_be_visible()


def test_a_real_page(notebook):
    path = suites.page_path("wikipedia").resolve()
    stepper, trace = open_stepper(notebook, f"Path({str(path)!r})"), jsoup.trace(path)
    assert_shows(stepper, trace, 0)
    for index in (len(trace) - 1, 20_000, 3_000):
        stepper.get_by_role("slider").fill(str(index))
        assert_shows(stepper, trace, index)
    stepper.get_by_role("treeitem").last.click()
    expect(stepper.locator(".jnb-story")).to_contain_text("is written at")  # so large a page asks the kernel


def test_breakpoints_are_synced_both_ways(notebook):
    stepper = open_stepper(notebook, f"{MARKUP!r}, breakpoints=['in row']")
    stepper.get_by_label("Stop at", exact=True).fill("<i>")
    stepper.get_by_label("Stop at", exact=True).press("Enter")
    notebook.wait_for("w.breakpoints", ["mode: in row", "tag: i"])
    notebook.run("w.breakpoints = 'in cell'; w.resume();")
    expect(stepper.locator(".jnb-breakpoint.jnb-hit")).to_contain_text("mode: in cell")
    expect(stepper.locator(".jnb-breakpoint")).to_have_count(1)


def test_keys_stay_in_the_stepper_that_has_the_focus(notebook):
    other, stepper = (open_stepper(notebook, repr(MARKUP)) for _ in range(2))
    assert_at(stepper, 0)
    cells = notebook.page.locator(".jp-Cell")
    stepper.locator(".jnb-step-pane .jnb-title").click()
    for key in ["d", "d", "a", "x", "m", "b", "Home", "ArrowRight", "ArrowRight"]:
        notebook.page.keyboard.press(key)
    assert_at(stepper, 2)
    assert_at(other, 0)
    assert cells.count() == notebook.page.locator(".jp-CodeCell").count() == 3


def test_editing_puzzles_context_and_scripting(notebook):
    stepper = open_stepper(notebook, "'<p>', limits=jsoup.Limits(trace_size=90)")
    rows = stepper.get_by_role("treeitem")
    press(stepper, "Edit the source")
    editor = stepper.get_by_label("Markup", exact=True)
    editor.press("End")
    editor.press_sequentially("<td>a dd<noscript><b>", delay=60)
    markup = "<p><td>a dd<noscript><b>"
    notebook.wait_for("w.source", markup)
    expect(rows.last).to_have_text("<b>")
    expect(editor).to_be_focused()
    editor.press("Escape")
    assert_shows(stepper, jsoup.trace(markup), len(jsoup.trace(markup)) - 1)

    stepper.get_by_label("scripting").check()
    expect(rows.last).to_have_text('"<b>"')
    stepper.get_by_label("Fragment context").fill("tr")
    stepper.get_by_label("Fragment context").press("Enter")
    expect(rows.filter(has_text="<td>")).to_have_count(1)
    notebook.wait_for("[w.context, w.scripting]", ["tr", True])

    press(stepper, "Edit the source")
    editor.fill("x" * 100)
    expect(stepper.get_by_role("alert")).to_contain_text("trace_size")
    expect(editor).to_have_value("x" * 100)

    stepper.get_by_label("Puzzles").select_option(label=PUZZLES[2].title)
    notebook.wait_for("[w.source, w.context, w.index]", [PUZZLES[2].markup, None, 0])
    expect(stepper.locator(".jnb-question")).to_contain_text(PUZZLES[2].title)
    expect(stepper.get_by_role("alert")).to_be_empty()


def test_a_puzzle_can_be_taken_back(notebook):
    stepper = open_stepper(notebook, "")
    editor = stepper.get_by_placeholder("Paste or type")
    editor.fill("<td>mine")
    stepper.get_by_label("Fragment context").fill("<tr>")
    stepper.get_by_label("Fragment context").press("Enter")
    notebook.wait_for("[w.source, w.context]", ["<td>mine", "tr"])
    for puzzle in PUZZLES[:2]:
        stepper.get_by_label("Puzzles").select_option(label=puzzle.title)
        expect(stepper.locator(".jnb-question")).to_contain_text(puzzle.title)
        expect(stepper.get_by_label("Fragment context")).to_have_value("")
    press(stepper, "Back to your markup")
    notebook.wait_for("[w.source, w.context]", ["<td>mine", "tr"])
    expect(editor).to_have_value("<td>mine")


def test_undo_goes_through_puzzles_and_typing_alike(notebook):
    stepper, keyboard = open_stepper(notebook, "'<td>mine', context='tr'"), notebook.page.keyboard
    editor, puzzle = stepper.get_by_label("Markup", exact=True), PUZZLES[3].markup
    assert_at(stepper, 0)
    stepper.get_by_label("Puzzles").select_option(label=PUZZLES[3].title)
    press(stepper, "Edit the source")
    editor.press("End")
    editor.press_sequentially("more words")
    for text in ("<td>mine", f"{puzzle}more words"):
        press(stepper, "Back to your markup")
        expect(editor).to_have_value(text)
    for text in ("<td>mine", f"{puzzle}more words", f"{puzzle}more", puzzle, "<td>mine", "<td>mine"):
        keyboard.press("Control+z")
        expect(editor).to_have_value(text)
    notebook.wait_for("[w.source, w.context]", ["<td>mine", "tr"])
    keyboard.press("Control+Shift+z")
    press(stepper, "Redo")
    notebook.wait_for("[w.source, w.context]", [f"{puzzle}more", None])


def test_a_parse_that_arrives_leaves_a_half_typed_context_alone(notebook):
    stepper = open_stepper(notebook, "'<td>first'")
    context = stepper.get_by_label("Fragment context")
    context.fill("<tr>")
    notebook.value("setattr(w, 'source', '<td>second')")
    expect(stepper).to_contain_text("second")
    expect(context).to_have_value("<tr>")
    context.press("Enter")
    notebook.wait_for("w.context", "tr")
    expect(context).to_have_value("tr")


def test_the_editor_opens_at_the_step_and_numbers_its_lines(notebook):
    markup = "".join(f"<p id=p{line}>😀{'word ' * 30}\n" for line in range(1, 300))
    index = next(step.index for step in jsoup.trace(markup) if step.span.start.line == 150)
    stepper = open_stepper(notebook, f"{markup!r}, index={index}")
    assert_at(stepper, index)
    press(stepper, "Edit the source")
    editor = stepper.get_by_label("Markup", exact=True)
    assert editor.evaluate("box => box.value.substr(box.selectionStart, 11)") == "<p id=p150>"
    line, pane = (
        stepper.locator(each).bounding_box() for each in (".jnb-editor-lines > :nth-child(150)", ".jnb-editor-pane")
    )
    assert pane["y"] < line["y"] < pane["y"] + pane["height"]
    assert editor.evaluate("box => box.scrollHeight - box.clientHeight") == 0  # the numbers' copy wraps as it does


def test_a_step_closes_the_editor_and_tabs_are_kept_by_python(notebook):
    stepper = notebook.run("import jsoup_nb as jsoup\nstepper = jsoup.Stepper()\nstepper").locator(".jnb-stepper")
    stepper.get_by_role("textbox", name="Markup").fill("<p id=a>Tea")
    expect(stepper.get_by_role("treeitem").last).to_have_text('"Tea"')
    press(stepper, "Back")
    expect(stepper.locator(".jnb-source-pane .jnb-current")).to_be_visible()
    stepper.get_by_role("tab", name="States").click()
    stepper.get_by_role("tab", name="Page").click()
    expect(stepper.get_by_role("button", name="attribute name", exact=True)).to_be_attached()
    expect(stepper.frame_locator("iframe").get_by_text("Tea")).to_be_visible()
    expect(notebook.run("stepper.tabs, setattr(stepper, 'tabs', 'drawing')")).to_contain_text("('states', 'page')")
    expect(stepper.locator(".jnb-box", has_text="Tea")).to_be_visible()
