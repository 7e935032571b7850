"""Widgets in real JupyterLab when the notebook is opened again, and when the kernel is gone or slow."""

import subprocess
import sys
import time

from playwright.sync_api import expect

import jsoup_nb as jsoup
from tests.browser.panes import assert_at, assert_shows, press

MARKUP = "<table><b>x<tr><td>y</script><img src=x onerror=alert(1)>"
LARGE = "'<p id=a>1<p id=b>2' + '<p>x' * 1500"
CELLS = {
    "stepper": f"w = jsoup.Stepper({MARKUP!r}); w",
    "large": f"jsoup.Stepper({LARGE}, index=40)",
    "explorer": "jsoup.explore('<ul><li>Tea<li class=hot>Soup</ul>', 'li')",
    "exercise": "jsoup.predict('<p>One<p>Two', question='What closes it?')",
    "traversal": "jsoup.TraversalStepper(jsoup.parse('<p>x').body)",
}


def run(notebook, *names):
    outputs = [notebook.run(f"import jsoup_nb as jsoup\n{CELLS[name]}") for name in names]
    for output in outputs:
        expect(output.locator(".jnb-widget")).to_be_visible(timeout=30_000)
        expect(output.locator(".jnb-stored")).to_be_hidden()
    return outputs


def wait_until(holds):
    deadline = time.monotonic() + 30
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def assert_stored_copies_work(page, edited):
    stepper, large, explorer, exercise, traversal = (page.locator(".jnb-stored").nth(at) for at in range(5))
    stepper.scroll_into_view_if_needed()
    last = len(jsoup.trace(edited)) - 1
    assert_at(stepper, last)
    press(stepper, "Back")
    assert_shows(stepper, jsoup.trace(edited), last - 1)
    expect(large).to_contain_text("Run this cell to step through it.")
    expect(large.locator(".jnb-card")).to_be_visible()
    expect(explorer).to_contain_text("1 element")
    expect(exercise.get_by_text("What closes it?")).to_be_visible()
    traversal.scroll_into_view_if_needed()
    press(traversal, "Forward")
    assert_at(traversal, 1)
    assert "widget" not in page.locator("body").inner_text().replace("use the widget", "")
    assert page.locator("img[src=x]").count() == 0


def test_each_widget_is_there_after_a_restart_and_in_an_exported_page(notebook, page):
    stepper, _, explorer, _, _ = run(notebook, *CELLS)
    edited = f"{MARKUP}<hr>"
    press(stepper, "Edit the source")
    stepper.get_by_label("Markup", exact=True).fill(edited)
    explorer.get_by_role("textbox").fill(".hot")
    expect(stepper.locator(".jnb-stored")).to_contain_text("<hr>")
    expect(explorer.locator(".jnb-stored")).to_contain_text("1 element")
    notebook.reopen()
    assert notebook.path.stat().st_size < 400_000
    expect(page.get_by_text("model not found")).to_have_count(len(CELLS), timeout=30_000)  # which must stay hidden
    assert_stored_copies_work(page, edited)

    subprocess.run(
        [sys.executable, "-m", "nbconvert", "--to", "html", notebook.path], check=True, capture_output=True
    )
    exported = page.context.new_page()
    exported.route("http*://**", lambda route: route.abort())
    exported.goto(notebook.path.with_suffix(".html").as_uri())
    assert_stored_copies_work(exported, edited)


def test_nothing_stale_shows_once_the_kernel_is_gone(notebook):
    large, explorer, exercise = run(notebook, "large", "explorer", "exercise")
    large.get_by_role("treeitem").filter(has_text='id="b"').click()
    expect(large.locator(".jnb-story")).to_contain_text("1:10")
    expect(large.get_by_label("Selector", exact=True)).to_have_value("#b")
    expect(large.locator(".jnb-finding-entry")).to_contain_text("doctype")
    notebook.restart()
    for output in (large, explorer, exercise):
        expect(output.locator(".jnb-kernel-note").first).to_contain_text("stopped or restarted")

    large.get_by_role("treeitem").filter(has_text='id="a"').click()
    expect(large.locator(".jnb-story")).to_have_text("That needs the kernel.")
    expect(large.get_by_label("Selector", exact=True)).to_have_count(0)
    large.get_by_label("Puzzles").select_option(index=1)
    expect(large.get_by_role("alert")).to_have_text("That needs the kernel.")
    expect(large.get_by_label("Puzzles")).to_have_value("")

    explorer.get_by_role("textbox").fill("ul")
    expect(explorer.locator(".jnb-advice-lines")).to_have_text("That needs the kernel.")
    expect(explorer.locator(".jnb-match")).to_have_count(0)
    press(exercise, "Check")
    expect(exercise.locator(".jnb-outcome")).to_contain_text("That needs the kernel.")


def test_a_slow_kernel_is_waited_for_and_a_killed_one_is_not(notebook):
    (exercise,) = run(notebook, "exercise")
    kernel = notebook.value("__import__('os').getpid()")
    note = exercise.locator(".jnb-kernel-note").first
    subprocess.run(["kill", "-STOP", str(kernel)], check=True)
    try:
        press(exercise, "Show the answer")
        expect(note).to_contain_text("Waiting for the kernel")
    finally:
        subprocess.run(["kill", "-CONT", str(kernel)], check=True)
    expect(exercise.locator(".jnb-outcome")).to_contain_text("The real tree")
    expect(note).to_be_empty()
    subprocess.run(["kill", "-KILL", str(kernel)], check=True)
    expect(note).to_contain_text("stopped or restarted", timeout=30_000)


def test_a_widget_that_starts_too_slowly_still_gets_its_answers(notebook):
    slow = "Exercise._esm = 'await new Promise(done => setTimeout(done, 3000));' + Exercise._esm"
    notebook.run(f"from jsoup_nb.views.widgets.exercise import Exercise; {slow}")
    (exercise,) = run(notebook, "exercise")
    exercise.get_by_role("textbox").fill('p "One"\np "Two"')
    press(exercise, "Check")
    expect(exercise.locator(".jnb-outcome")).to_contain_text("Right")


def test_ctrl_s_saves_and_escape_gives_the_keys_back(notebook, page):
    cells = page.locator(".jp-Cell")
    for name in ("stepper", "explorer", "exercise", "traversal"):
        (output,) = run(notebook, name)
        count = cells.count()
        output.locator(".jnb-widget :is(input, textarea):visible").first.focus()
        page.keyboard.press("Control+s")
        wait_until(lambda name=name: CELLS[name][:16] in notebook.path.read_text("utf-8"))
        for key in ("Escape", "Escape", "a") if name == "exercise" else ("Escape", "a"):
            page.keyboard.press(key)
        expect(cells).to_have_count(count + 1)
