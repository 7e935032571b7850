"""The stepper in real JupyterLab, checked against `trace.at(i)`."""

from playwright.sync_api import expect

import jsoup_nb as jsoup
from tests import suites
from tests.browser.panes import assert_shows

MARKUP = "<table><b>x<tr><td>y</table><p>1<b>2<i>3</b>4</i>"
XML = '<?xml version="1.0"?><!DOCTYPE F [ ]><F xmlns="urn:a" xmlns:p="urn:b"><p:T><![CDATA[<]]>&x;<?go?></F></t>'


def open_stepper(notebook, arguments):
    code = f"import jsoup_nb as jsoup\nfrom pathlib import Path\nw = jsoup.Stepper({arguments})\nw"
    return notebook.run(code).locator(".jnb-stepper")


def press(stepper, label):
    stepper.get_by_role("button", name=label, exact=True).click()


def test_every_step_forward_and_back(notebook):
    stepper, trace = open_stepper(notebook, repr(MARKUP)), jsoup.trace(MARKUP)
    assert_shows(stepper, trace, 0)
    for index in range(1, len(trace)):
        press(stepper, "Forward")
        assert_shows(stepper, trace, index)
    for index in reversed(range(len(trace) - 1)):
        press(stepper, "Back")
        assert_shows(stepper, trace, index)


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
