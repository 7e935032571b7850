"""The stepper in real JupyterLab, checked against `trace.at(i)`."""

from playwright.sync_api import expect

import jsoup_nb as jsoup
from jsoup_nb.views.puzzles import PUZZLES
from tests import suites
from tests.browser.panes import assert_at, assert_shows, press

MARKUP = "<table><b>x<tr><td>y</table><p>1<b>2<i>3</b>4</i>"
XML = '<?xml version="1.0"?><!DOCTYPE F [ ]><F xmlns="urn:a" xmlns:p="urn:b"><p:T><![CDATA[<]]>&x;<?go?></F></t>'


def open_stepper(notebook, arguments):
    code = f"import jsoup_nb as jsoup\nfrom pathlib import Path\nw = jsoup.Stepper({arguments})\nw"
    return notebook.run(code).locator(".jnb-stepper")


def test_every_step(notebook):
    stepper, trace = open_stepper(notebook, repr(MARKUP)), jsoup.trace(MARKUP)
    assert_shows(stepper, trace, 0)
    for index in range(1, len(trace)):
        press(stepper, "Forward")
        assert_shows(stepper, trace, index)
    press(stepper, "Back")
    assert_shows(stepper, trace, len(trace) - 2)


def test_stepping_through_xml(notebook):
    stepper, trace = open_stepper(notebook, f"jsoup.parse_xml({XML!r})"), jsoup.trace(jsoup.parse_xml(XML))
    namespaces = stepper.locator(".jnb-namespaces .jnb-chip")
    for index in range(len(trace)):
        assert_shows(stepper, trace, index)
        in_force = ["default urn:a", "p urn:b"] if trace.at(index).open_elements else []
        assert namespaces.all_text_contents() == in_force
        press(stepper, "Forward")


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


def test_play_runs_to_the_end_without_a_kernel(notebook):
    stepper, trace = open_stepper(notebook, f"{MARKUP!r}, index=-4"), jsoup.trace(MARKUP)
    assert_shows(stepper, trace, len(trace) - 4)
    notebook.close()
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
    editor = stepper.get_by_label("Markup")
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
