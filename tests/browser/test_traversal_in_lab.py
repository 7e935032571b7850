"""Each control of the traversal stepper, and the drawings, in real JupyterLab."""

import nbformat
from playwright.sync_api import expect

import jsoup_nb as jsoup
from tests.browser.lab import Notebook

SETUP = """import jsoup_nb as jsoup
div = jsoup.parse("<div><p>a<b>b</b></p><i>c</i><u>&lt;img src=x>$x$</u></div>").expect_first("div")
answers = {"i": jsoup.FilterResult.REMOVE, "b": jsoup.FilterResult.SKIP_CHILDREN}
w = jsoup.TraversalStepper(div, lambda node, depth: answers.get(node.node_name))
w"""
CALLS = [
    "head(div, 0)",
    "head(p, 1)",
    'head("a", 2)',
    'tail("a", 2)',
    "head(b, 2) → SKIP_CHILDREN",
    "tail(b, 2)",
    "tail(p, 1)",
    "head(i, 1) → REMOVE",
    "head(u, 1)",
    'head("<img src=x>$x$", 2)',
    'tail("<img src=x>$x$", 2)',
    "tail(u, 1)",
    "tail(div, 0)",
]
PLACES = """root => [...root.querySelectorAll(".jnb-walk-label, .jnb-slider, .jnb-callbacks-pane")].map(part => {
    const [box, origin] = [part.getBoundingClientRect(), root.getBoundingClientRect()];
    return [box.x - origin.x, box.y - origin.y, box.width, box.height].map(Math.round);
})"""


def open_stepper(notebook, code=SETUP):
    stepper = notebook.run(code).locator(".jnb-traversal")
    stepper.wait_for()
    return stepper


def press(stepper, label):
    stepper.get_by_role("button", name=label, exact=True).click()


def assert_at(stepper, index):
    expect(stepper.locator(".jnb-callbacks-pane .jnb-walk-call")).to_have_text(CALLS[: index + 1])
    depth = CALLS[index].rpartition(")")[0][-1]
    expect(stepper.get_by_role("status")).to_contain_text(f"depth {depth} {CALLS[index]}")
    assert stepper.locator(".jnb-walk-badge.jnb-walk-now").text_content() == str(index)
    assert stepper.locator(".jnb-walk-leg:not(.jnb-walk-ahead)").count() == index
    label = stepper.locator(".jnb-walk-box.jnb-walk-now .jnb-walk-label").text_content()
    assert f"({label}, " in CALLS[index]
    assert stepper.locator(".jnb-walk-passed").all_text_contents() == ['"b"'] * (index >= 4) + ['"c"'] * (
        index >= 7
    )
    assert stepper.locator(".jnb-walk-removed").count() == (index >= 7)


def test_the_mouse_controls_and_the_index(notebook):
    stepper = open_stepper(notebook)
    places = stepper.evaluate(PLACES)
    for label, indices in (("Forward", [*range(1, 13), 12]), ("Back", [*range(11, -1, -1), 0])):
        for index in indices:
            press(stepper, label)
            assert_at(stepper, index)
            assert stepper.evaluate(PLACES) == places
    for label, index in [
        ("Last visit", 12),
        ("First visit", 0),
        ("Forward", 1),
        ("Step over", 6),
        ("Step over", 7),
    ]:
        press(stepper, label)
        assert_at(stepper, index)
    stepper.get_by_role("slider", name="Visit").fill("9")
    assert_at(stepper, 9)
    stepper.locator(".jnb-callbacks-pane .jnb-choice").nth(3).click()
    assert_at(stepper, 3)
    stepper.locator(".jnb-walk-badge", has_text="11").click()
    assert_at(stepper, 11)
    stepper.locator(".jnb-walk-box", has_text='"a"').click()
    assert_at(stepper, 2)
    notebook.wait_for("w.index", 2)
    notebook.run("w.index = -2")
    assert_at(stepper, 11)
    assert stepper.locator("img, mjx-container").count() == 0


def test_keys_stay_in_one_widget_and_play_needs_no_kernel(notebook, page):
    other, stepper = open_stepper(notebook), open_stepper(notebook)
    cells = page.locator(".jp-Cell")
    stepper.get_by_role("status").click()
    for key, index in [("ArrowRight", 1), ("Shift+ArrowRight", 6), ("ArrowLeft", 5), ("End", 12), ("Home", 0)]:
        page.keyboard.press(key)
        assert_at(stepper, index)
    for key in ("a", "b", "d", "d", "x", "m", "ArrowDown", "ArrowRight"):
        page.keyboard.press(key)
    assert_at(stepper, 1)
    assert page.locator(".jp-CodeCell").count() == cells.count() == 3
    page.keyboard.press("Escape")
    page.keyboard.press("b")
    expect(cells).to_have_count(4)

    notebook.close()
    stepper.get_by_role("combobox", name="Speed").select_option("0.5")
    stepper.focus()
    page.keyboard.press("Space")
    press(stepper, "Pause")
    paused = stepper.get_by_role("slider").input_value()
    stepper.get_by_role("combobox", name="Speed").select_option("16")
    page.wait_for_timeout(500)
    assert stepper.get_by_role("slider").input_value() == paused != "1"
    press(stepper, "Play")
    assert_at(stepper, 12)
    expect(stepper.get_by_role("button", name="Play", exact=True)).to_be_visible()
    assert_at(other, 0)


def test_a_folded_tree_in_a_narrow_notebook_and_the_theme_s_ink(notebook, page):
    page.set_viewport_size({"width": 700, "height": 1000})
    code = "import jsoup_nb as jsoup\nw = jsoup.TraversalStepper(jsoup.parse('<p>x' * 500).body, index=600)\nw"
    stepper = open_stepper(notebook, code)
    expect(stepper.get_by_role("status")).to_contain_text("tail(p, 1)")
    current = stepper.locator(".jnb-walk-box.jnb-walk-now")
    expect(current).to_contain_text("more")
    expect(current).to_be_in_viewport()
    assert stepper.evaluate("root => root.scrollWidth <= root.clientWidth")
    press(stepper, "Step over")
    expect(stepper.get_by_role("status")).to_contain_text("tail(body, 0)")
    stepper.locator(".jnb-rows").evaluate("rows => rows.scrollTo(0, 0)")
    expect(stepper.locator(".jnb-rows .jnb-walk-call").first).to_have_text("head(body, 0)")
    label = stepper.locator(".jnb-walk-label").first
    expect(label).not_to_have_css("fill", "rgb(255, 255, 255)")
    label.evaluate("() => document.body.style.setProperty('--jp-ui-font-color1', 'white')")
    expect(label).to_have_css("fill", "rgb(255, 255, 255)")


def test_drawings_and_the_fallback_show_in_an_untrusted_notebook(lab, page):
    doc = jsoup.parse("<p>x")
    bundles = [
        jsoup.draw_tree(doc)._repr_mimebundle_(),
        jsoup.draw_states(jsoup.trace(doc), "tree")._repr_mimebundle_(),
        jsoup.TraversalStepper(doc)._repr_mimebundle_()[0],
    ]
    cell = nbformat.v4.new_code_cell(outputs=[nbformat.v4.new_output("display_data", each) for each in bundles])
    notebook = Notebook(lab, page, nbformat.v4.new_notebook(cells=[cell]))
    images = page.locator(".jp-OutputArea img")
    expect(images).to_have_count(3)
    assert (
        images.evaluate_all("all => Promise.all(all.map(each => each.decode().then(() => each.naturalWidth > 99)))")
        == [True] * 3
    )
    notebook.close()
