"""The stepper's States, Drawing and Page tabs, with no kernel."""

import os
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

import jsoup_nb as jsoup
from jsoup_nb.views.assets import script, styles
from jsoup_nb.views.outline import shown_children
from jsoup_nb.views.payload import payload
from jsoup_nb.views.standalone import STEPPER_SHEETS, traits_without_kernel
from tests import suites
from tests.browser.panes import assert_at, press
from tests.browser.test_saved_stepper import index_of, saved  # noqa: F401 - a fixture

MENU = "<!doctype html><table><tr><td>Tea</td></tr><b>Sold out!</b></table>"
EVERY = int(os.environ.get("JSOUP_NB_EVERY", "80"))  # 1 takes all of html5lib's cases, in a quarter of an hour

_AT_EACH_STEP = """async traits => {
    const { element } = window.stepper.withoutKernel(traits);
    element.style.display = "none"; // laying it out would take most of the time
    document.body.replaceChildren(element);
    while (!element.querySelector(".jnb-diagram svg")) await new Promise(done => setTimeout(done));
    const all = selector => [...element.querySelectorAll(selector)];
    const slider = element.querySelector(".jnb-slider");
    return Array.from({length: +slider.max + 1}, (_, step) => {
        slider.value = step;
        slider.dispatchEvent(new Event("input"));
        return {
            lit: all(".jnb-diagram [aria-current=true]").map(state => state.ariaLabel),
            arrows: all(".jnb-taken").length,
            boxes: all(".jnb-box").length,
        };
    });
}"""


def size_of(node):
    return 1 + sum(map(size_of, shown_children(node))) if node else 0


def test_on_html5lib_the_lit_state_and_the_boxes_are_those_of_each_step(page):
    page.add_style_tag(content=styles(*STEPPER_SHEETS))
    code = script("stepper/stored-copy.js").replace("export default", "window.stepper =")
    page.add_script_tag(content=code, type="module")
    for case in list(suites.html5lib_tree_cases())[::EVERY]:
        trace = jsoup.trace(case.markup, context=case.context, scripting=case.scripting[0])
        states = [trace.at(step) for step in range(len(trace))]
        traits = traits_without_kernel(trace, payload(trace, has_kernel=False))
        for tab, name in ("states", "tokenizer_state"), ("modes", "insertion_mode"):
            shown = page.evaluate(_AT_EACH_STEP, traits | {"tabs": [tab, "drawing"], "_states": _listed(traits)})
            for step, state, seen in zip(trace, states, shown, strict=True):
                assert seen["lit"] == [getattr(state, name)], (case.name, step)
                assert seen["arrows"] or getattr(step, name) == getattr(state, name) or not step.token, (
                    case.name,
                    step,
                )
                assert seen["boxes"] == size_of(state.document) + size_of(state.detached), (case.name, step)


def _listed(traits):
    """As JSON has them."""
    return {
        name: each | {"transitions": list(map(list, each["transitions"]))}
        for name, each in traits["_states"].items()
    }


def test_a_click_on_a_state_goes_to_its_next_visit(saved):  # noqa: F811
    stepper, trace = saved(MENU), jsoup.trace(MENU)
    stepper.get_by_role("tab", name="States").click()
    visits = [step for step in range(len(trace)) if trace.at(step).tokenizer_state == "end tag open"]
    for step in [*visits, visits[0]]:
        press(stepper, "end tag open")
        assert_at(stepper, step)
        expect(stepper.locator(".jnb-taken")).to_contain_text("/")
    press(stepper, "Insertion modes")
    press(stepper, "in table body")
    assert trace.at(index_of(stepper)).insertion_mode == "in table body"


def test_a_box_is_seen_to_move_and_the_others_stay(saved, page):  # noqa: F811
    stepper = saved("<a><b><p>x</a>", index=25, tabs="drawing")
    places = (
        "boxes => Object.fromEntries(boxes.map(box => [box.dataset.node, box.getBoundingClientRect().toJSON()]))"
    )
    before = stepper.locator(".jnb-box").evaluate_all(places)
    page.evaluate(
        "window.moved = []; addEventListener('transitionend', ({target}) => moved.push(target.textContent))"
    )
    press(stepper, "Forward")
    page.wait_for_function("() => moved.includes('pmoved') && moved.includes('\"x\"')")
    expect(stepper.locator(".jnb-box", has_text="detached")).to_be_in_viewport()
    after = stepper.locator(".jnb-box").evaluate_all(places)
    assert sum(before[node] != after[node] for node in before) == 2
    stepper.locator(".jnb-box", has_text="moved").click()
    expect(stepper.locator(".jnb-story")).to_contain_text("<p> is written at")
    stepper.get_by_role("tab", name="Tree").click()
    expect(stepper.get_by_role("treeitem").last).to_have_text("<p>")


def test_the_page_follows_the_steps_both_ways(saved):  # noqa: F811
    stepper = saved(MENU)
    stepper.get_by_role("tab", name="Page").click()
    press(stepper, "Last step")
    shown = stepper.frame_locator("iframe")
    assert shown.get_by_text("Sold out!").bounding_box()["y"] < shown.get_by_text("Tea").bounding_box()["y"]
    shown.get_by_text("Tea").click()
    expect(stepper.locator(".jnb-story")).to_contain_text("<td> is written at")
    expect(shown.locator("body")).to_have_text("")


@pytest.mark.parametrize(
    ("markup", "options"),
    [
        ("<p>1<b>2<div>3</b>4<table>5<td>6", {}),
        ("<!doctype html><form><input name=childNodes><input name=appendChild><img name=body><p>1</form>", {}),
        ("<svg><foreignObject><p>1</p></foreignObject><text>2</svg><math><mi>3", {}),
        ("<td>1<td>2", {"context": "tr"}),
    ],
)
def test_the_page_is_the_very_tree(saved, markup, options):  # noqa: F811
    stepper, trace = saved(markup, **options), jsoup.trace(markup, **options)
    stepper.get_by_role("tab", name="Page").click()
    for index in [len(trace) - 1, len(trace) // 2, len(trace) * 3 // 4, len(trace) - 1]:
        stepper.get_by_role("slider").fill(str(index))
        document = trace.at(index).document
        read = """(frame, query) => [
            frame.contentDocument.querySelector(query).innerHTML,
            frame.contentDocument.compatMode == 'BackCompat']"""
        shown, is_quirky = stepper.locator("iframe").evaluate(read, options.get("context", "html"))
        assert shown == (document if options else document.expect_first("html")).html
        assert is_quirky == (not options and document.quirks_mode == "quirks")


def test_the_page_runs_nothing_and_connects_nowhere(page):
    connections = []

    class Server(ThreadingHTTPServer):
        def verify_request(self, *_):
            connections.append(1)

    with Server(("127.0.0.1", 0), BaseHTTPRequestHandler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/"
        markup = f"""<link rel=preconnect href={url}><meta http-equiv=refresh content="0;{url}">
            <style>@import "{url}"; p {{ background: image-set("{url}" 1x) }}</style><script>top.ran = 1</script>
            <p><a href={url}>link</a><img src={url} onerror="top.ran = 1"><iframe src={url}></iframe>
            <iframe srcdoc="<link rel=preconnect href={url}>"></iframe><object data={url}></object>
            <form action={url}><button>send</button></form><video poster={url}></video>
            <svg><a xlink:href={url}><text y=20>drawn</text></a><image href={url} /></svg>"""
        trace = jsoup.trace(markup)
        # No policy of a saved page helps here, as none does in a notebook.
        page.add_style_tag(content=styles(*STEPPER_SHEETS))
        page.add_script_tag(
            content=script("stepper/stored-copy.js").replace("export default", "window.stepper ="), type="module"
        )
        traits = traits_without_kernel(trace, payload(trace, has_kernel=False), index=len(trace) - 1, tabs=["page"])
        page.evaluate(
            "traits => document.body.append(stepper.withoutKernel(traits).element)", traits | {"_states": None}
        )
        for name in ("link", "send", "drawn"):
            press(page, "Last step")
            page.frame_locator("iframe").get_by_text(name).click()
        page.wait_for_timeout(300)
        server.shutdown()
    assert (connections, page.evaluate("window.ran")) == ([], None)


def test_past_its_size_a_tab_says_so(saved):  # noqa: F811
    stepper = saved("<p>a" * 300)
    stepper.get_by_role("tab", name="Drawing").click()
    expect(stepper.get_by_text("up to 500 can be drawn")).to_be_visible()


@pytest.mark.parametrize("tabs", ["tree", ["drawing", "page"], [1]])
def test_tabs_that_there_are_not(tabs):
    with pytest.raises(jsoup.JsoupError, match="tabs takes"):
        jsoup.Stepper("", tabs=tabs)
