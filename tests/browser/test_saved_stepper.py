"""Every control of the stepper, on the saved page: no kernel, and no network."""

from random import Random

import pytest
from playwright.sync_api import expect

import jsoup_nb as jsoup
from tests import suites
from tests.browser.panes import assert_at, assert_shows, press

MARKUP = "<!doctype html>\r\n<p title=😀>a\u200b</div>\r\n<table><b>x</b><tr><td>y</table>\r\n<b>1<i>2<p>3</b>4</i>"
TRACE = jsoup.trace(MARKUP)


@pytest.fixture
def saved(page, tmp_path):
    requests = []
    page.on("request", lambda request: requests.append(request.url))

    def open_saved(markup=MARKUP, title="", **options):
        page.goto(jsoup.Stepper(markup, **options).save_html(tmp_path / "saved.html", title=title).as_uri())
        page.locator("[role=treeitem]").first.wait_for(state="attached")
        return page.locator(".jnb-stepper")

    yield open_saved
    assert {url.rpartition("/")[2] for url in requests} == {"saved.html"}


def first_step(test):
    return next(step.index for step in TRACE if test(step))


def index_of(stepper):
    return int(stepper.locator(".jnb-index").text_content().replace(",", ""))


def lit(stepper, pane):
    return stepper.locator(f".jnb-{pane}-pane .jnb-lit").all_text_contents()


def test_shadow_roots_are_attached_and_stay_with_their_hosts(saved):
    markup = "<b><p>1<template shadowrootmode=open><x-y><template shadowrootmode=closed>2</template></template></b>"
    trace = jsoup.trace(markup, shadow_roots=True)
    for index in [step.index for step in trace if step.rule == "attach shadow root"] + [len(trace) - 1]:
        assert_shows(saved(trace, index=index), trace, index)


def test_seeded_steps_of_tag_soup_reached_forwards_and_backwards(saved):
    random, cases = Random(5), [case.markup for case in suites.browser_tree_cases() if len(case.markup) < 150]
    for _ in range(10):
        trace = jsoup.trace("".join(random.sample(cases, 2)))
        stepper = saved(trace)
        indexes = sorted(random.sample(range(len(trace)), 20))
        slider = stepper.get_by_role("slider").element_handle()
        stepper = stepper.element_handle()  # found once, not at each step
        for index in [*indexes, len(trace) - 1, *reversed(indexes)]:
            slider.fill(str(index))
            assert_shows(stepper, trace, index)


def test_first_last_back_and_forward(saved):
    stepper = saved(index=5)
    for label, index in [
        ("Forward", 6),
        ("Last step", len(TRACE) - 1),
        ("Back", len(TRACE) - 2),
        ("First step", 0),
    ]:
        press(stepper, label)
        assert_shows(stepper, TRACE, index)


def test_stepping_by_token_and_by_repair(saved):
    stepper = saved("<!doctype html><p>a</i><br>")
    trace = jsoup.trace("<!doctype html><p>a</i><br>")
    press(stepper, "Step by token")
    for token in ["<!DOCTYPE>", "<p>", 'the text "a"', "</i>", "<br>"]:
        press(stepper, "Forward")
        index = index_of(stepper)
        assert (str(trace[index].token), trace[index].kind, trace[index + 1].kind) == (token, "tree", "tokenizer")
    press(stepper, "Step by repair or error")
    for expected in ["</i>", "implied <body>", "implied <head>", "implied <html>"]:
        press(stepper, "Back")
        step = trace[index_of(stepper)]
        while expected == "implied <body>" and str(step.token) == "</i>":  # the error, then the ignoring
            press(stepper, "Back")
            step = trace[index_of(stepper)]
        assert expected in f"{step.token} {' '.join(map(str, step.effects))}"


def test_playing_at_a_chosen_speed_stops_at_a_breakpoint(saved, page):
    page.clock.install()
    stepper = saved(breakpoints=["in table"])
    page.clock.pause_at(4e9)
    stepper.get_by_label("Speed").select_option("4")
    press(stepper, "Play")
    page.clock.run_for(1000)
    assert_at(stepper, 6)
    press(stepper, "Pause")
    page.clock.run_for(1000)
    assert_at(stepper, 6)
    press(stepper, "Play")
    page.clock.run_for(60_000)
    assert_at(stepper, first_step(lambda step: step.insertion_mode == "in table"))
    expect(stepper.locator(".jnb-hit")).to_contain_text("mode: in table")


@pytest.mark.parametrize(
    "typed", ["Tag Open", "in  body", "<B>", "td", "unexpected-end-tag", "3", "line 4", "tag: text", "my-tag"]
)
def test_a_typed_breakpoint_stops_where_pythons_does(saved, typed):
    stepper, twin = saved(), jsoup.Stepper(TRACE, breakpoints=typed)
    stepper.get_by_label("Stop at", exact=True).fill(typed)
    stepper.get_by_label("Stop at", exact=True).press("Enter")
    stops = [0]
    while stops[-1] < len(TRACE) - 1:
        press(stepper, "Run to the next breakpoint")
        stops.append(twin.resume().index)
        assert_at(stepper, stops[-1])
    press(stepper, "Run back to a breakpoint")
    assert_at(stepper, stops[-2])
    press(stepper, f"Remove the breakpoint {twin.breakpoints[0]}")
    expect(stepper.get_by_label("Run to the next breakpoint")).to_be_disabled()


def test_a_line_number_sets_a_breakpoint_and_nonsense_sets_none(saved):
    stepper = saved()
    field = stepper.get_by_label("Stop at", exact=True)
    for typo in ("in tabel", "intable", "in-body", "inbdoy", "eof-in-tg"):
        field.fill(typo)
        field.press("Enter")
        assert "Name a mode" in field.evaluate("field => field.validationMessage")
    stepper.locator(".jnb-gutter", has_text="3").click()
    assert stepper.locator(".jnb-breakpoint").count() == stepper.locator(".jnb-stop-marks i").count() == 1
    press(stepper, "Run to the next breakpoint")
    assert_at(stepper, first_step(lambda step: step.span.end.offset > MARKUP.index("<table")))


def test_the_keys(saved, page):
    stepper, last = saved(breakpoints="<tr>"), len(TRACE) - 1
    at_row = first_step(lambda step: step.kind == "tree" and str(step.token) == "<tr>")
    doctype_done = first_step(lambda step: step.kind == "tree")
    implied = first_step(lambda step: any("implied" in str(effect) for effect in step.effects))
    keys = {"End": last, "ArrowLeft": last - 1, "Shift+B": at_row, "Home": 0, "ArrowRight": 1}
    for key, index in [*keys.items(), ("Shift+ArrowRight", doctype_done), ("r", implied), ("b", at_row)]:
        page.keyboard.press(key)
        assert_at(stepper, index)
    page.keyboard.press("Space")
    expect(stepper.get_by_label("Pause")).to_be_visible()
    press(stepper, "Show the keys")
    expect(stepper.get_by_text("Play and pause")).to_be_visible()


def test_the_keys_work_after_a_click_on_any_control(saved, page):
    stepper = saved(index=-1, breakpoints=["<tr>", "<td>"])
    stepper.get_by_role("treeitem").filter(has_text="tbody").click()
    for label in ["Copy the selector", "Close the explanation", "Remove the breakpoint tag: tr", "Last step"]:
        press(stepper, label)
        before = index_of(stepper)
        page.keyboard.press("ArrowLeft")
        assert_at(stepper, before - 1)
    for control in [stepper.get_by_label("Speed"), stepper.get_by_role("link")]:  # each step redraws the link
        control.focus()
        for key in ["Home", "ArrowRight", "ArrowRight"]:
            page.keyboard.press(key)
        assert_at(stepper, 2)
    expect(stepper.get_by_label("Speed")).to_have_value("1")
    press(stepper, "Forward")
    page.keyboard.press("Space")
    expect(stepper.get_by_label("Pause")).to_be_visible()


def test_a_node_can_be_clicked_while_it_plays(saved, page):
    page.clock.install()
    stepper = saved(index=first_step(lambda step: step.insertion_mode == "in table"))
    page.clock.pause_at(4e9)
    press(stepper, "Play")
    stepper.get_by_role("treeitem").filter(has_text="<body>").hover()
    page.mouse.down()
    page.clock.run_for(1000)
    page.mouse.up()
    expect(stepper.locator(".jnb-story")).to_contain_text("<body>")


def test_setting_a_breakpoint_far_down_does_not_scroll_back(saved, page):
    stepper = saved("<br>\n" * 200)
    stepper.locator(".jnb-source-pane .jnb-rows").hover()
    page.mouse.wheel(0, 10_000)
    stepper.locator(".jnb-gutter", has_text="199").click()
    expect(stepper.locator(".jnb-gutter.jnb-stops")).to_be_in_viewport()
    press(stepper, "Last step")
    expect(stepper.get_by_role("treeitem").last).to_be_in_viewport()
    expect(stepper.get_by_role("treeitem").first).not_to_have_text("#document")


def test_deep_indentation_makes_no_blank_rows(saved):
    stepper = saved(f"<ul>\n{' ' * 300}<li>a\n{chr(9) * 300}<li>b")
    rows = stepper.locator(".jnb-source-pane .jnb-rows-content .jnb-row")
    expect(rows).to_have_count(3)
    for row in (1, 2):
        expect(rows.nth(row).get_by_text("<li>")).to_be_in_viewport(ratio=0.9)


def test_deep_indentation_does_not_hide_a_text_s_words(saved):
    trace = jsoup.trace(f"<p>\n{' ' * 90}Green tea")
    stepper = saved(trace, index=[step.index for step in trace if "Green" in str(step.token)][-1])
    expect(stepper.get_by_role("treeitem").last).to_have_text('"…Green tea"')
    expect(stepper.locator(".jnb-token")).to_contain_text('"…Green tea"')


def test_the_timeline_shows_the_modes_and_the_errors(saved):
    stepper = saved()
    modes = [step.insertion_mode for step in TRACE]
    changes = [mode for at, mode in enumerate(modes) if not at or mode != modes[at - 1]]
    assert stepper.locator(".jnb-stretch").all_text_contents() == changes
    assert stepper.locator(".jnb-error-marks i").count() == sum(bool(step.errors) for step in TRACE)
    stepper.locator(".jnb-stretch", has_text="in cell").click(force=True)
    assert TRACE[index_of(stepper)].insertion_mode == "in cell"


def test_pointing_at_one_thing_lights_the_others(saved):
    stepper = saved(index=first_step(lambda step: step.kind == "tree" and str(step.token) == "<td>"))
    for place in [".jnb-source-pane [data-token]", "[role=treeitem]", ".jnb-open-elements .jnb-chip"]:
        stepper.locator(place, has_text="table").first.hover()
        assert [lit(stepper, pane) for pane in ("source", "tree", "builder")] == [
            ["<table>", "</table>"],
            ["<table>"],
            ["table"],
        ]
    stepper.locator(".jnb-token .jnb-chip").first.hover()
    assert lit(stepper, "source") == ["<td>"]


def test_a_clicked_node_shows_its_step_its_why_and_a_selector_to_copy(saved, page):
    stepper, tbody = saved(index=-1), TRACE.document.expect_first("tbody")
    stepper.get_by_role("treeitem").filter(has_text="tbody").click()
    made, closed = (step.index for step in jsoup.why(tbody).steps)
    assert_at(stepper, made)
    expect(stepper.locator(".jnb-story")).to_have_text(str(jsoup.why(tbody)))
    press(stepper, f"Go to step {closed}, where it is closed")
    assert_at(stepper, closed)
    press(stepper, "Copy the selector")
    stepper.get_by_label("Stop at", exact=True).press("Control+v")
    expect(stepper.get_by_label("Stop at", exact=True)).to_have_value(tbody.css_selector)
    press(stepper, "Close the explanation")
    expect(stepper.locator(".jnb-legend")).to_be_visible()


def test_each_node_can_be_chosen_by_keys_and_has_the_librarys_selector(saved, page):
    markup = "<p id=a><o:p class='x 1y'></o:p><o:p class=X></o:p><i id=b><i id=b></i></i><svg><html></svg>"
    stepper, document = saved(markup), jsoup.parse(markup)
    for place, element in enumerate(document.select("*")[1:]):
        press(stepper, "Last step")
        stepper.get_by_role("treeitem").first.hover()
        stepper.get_by_role("tree").focus()
        for key in ["ArrowDown"] * (place + 1) + ["Enter"]:
            page.keyboard.press(key)
        expect(stepper.get_by_label("Selector", exact=True)).to_have_value(element.css_selector)


def test_a_finding_leads_to_its_cause(saved):
    stepper = saved()
    for entry, finding in zip(stepper.locator(".jnb-finding-entry").all(), jsoup.diagnose(MARKUP), strict=True):
        entry.click()
        span = TRACE[index_of(stepper)].span
        assert span.start.offset <= finding.offset < span.end.offset
        expect(stepper.locator(".jnb-why-pane")).to_contain_text(finding.effect)


def test_what_was_ignored_or_cannot_be_seen_is_marked(saved):
    stepper = saved()
    assert stepper.locator(".jnb-ignored").count() == 0
    press(stepper, "Last step")
    expect(stepper.locator(".jnb-ignored")).to_have_text("</div>")
    expect(stepper.locator(".jnb-ignored")).to_have_css("text-decoration-line", "line-through")
    expect(stepper.locator(".jnb-sign:not(.jnb-space)")).to_have_attribute("data-sign", "\\u200b")


def test_the_adoption_agency_phase_by_phase(saved):
    start = first_step(lambda step: step.rule.startswith("adoption") and step.span.start.line == 4)
    stepper = saved(index=start)
    for phase in ["formatting element", "furthest block", "inner loop", "move out", "clone"]:
        expect(stepper.locator(".jnb-phase[aria-current]")).to_have_text(phase)
        roles = ["formatting element <b>", "furthest block <p>"][: 1 if phase == "formatting element" else 2]
        assert stepper.locator(".jnb-roles > span").all_text_contents() == roles
        press(stepper, "Forward")


def test_markup_stays_text(saved, page):
    hostile = '</script><script>document.title="ran"</script><!--<img src=x onerror=go()>\0\ud800'
    stepper = saved(hostile, title="</title><b>", index=-1)
    assert page.title() == "</title><b>"
    assert "".join(stepper.locator(".jnb-source-pane [data-token]").all_text_contents()).startswith(hostile[:40])
    assert page.locator("img, main script").count() == 0


@pytest.mark.parametrize("width", [390, 700])
def test_a_narrow_page_is_one_column_and_cuts_no_explanation_off(saved, page, width):
    page.set_viewport_size({"width": width, "height": 900})
    stepper = saved(breakpoints=["in table", 3])
    assert page.evaluate("document.documentElement.scrollWidth") == width
    assert len({pane.bounding_box()["x"] for pane in stepper.locator(".jnb-pane").all()}) == 1
    hidden_at_each_step = """root => {
        const slider = root.querySelector(".jnb-slider");
        const body = root.querySelector(".jnb-step-pane .jnb-pane-body");
        return Array.from({length: +slider.max}, (_, step) => {
            slider.value = step;
            slider.dispatchEvent(new Event("input"));
            return body.scrollHeight - body.clientHeight;
        });
    }"""
    assert set(stepper.evaluate(hidden_at_each_step)) == {0}
    expect(stepper.get_by_label("Edit the source")).to_have_count(0)
    press(stepper, "Full screen")
    expect(page.locator(":fullscreen.jnb-stepper")).to_have_count(1)


def test_the_next_step_opens_at_its_first_line(saved, page):
    stepper = saved(index=-1)
    body = stepper.locator(".jnb-step-pane .jnb-pane-body")
    body.evaluate("body => { body.style.maxHeight = '2em'; body.scrollTop = 99 }")
    assert body.evaluate("body => body.scrollTop") > 0
    press(stepper, "Back")
    assert body.evaluate("body => body.scrollTop") == 0


def test_the_simple_view_opens_to_the_full_one(saved):
    stepper = saved(simple=True, index=-1)
    titles = stepper.locator(".jnb-title:visible")
    expect(titles).to_have_text(["Source", "What happensStates", "TreeDrawingPage"])
    stepper.get_by_role("treeitem").filter(has_text="tbody").click()
    expect(stepper.locator(".jnb-story")).to_be_visible()
    press(stepper, "Full view")
    expect(titles).to_have_count(7)


def test_text_that_joined_an_earlier_text_leads_to_the_step_that_moved_it(saved):
    markup = "<!doctype html>\n<div>Prices\n<table>\n<tr><td>1</td></tr>\noops\n</table></div>"
    stepper, trace = saved(markup), jsoup.trace(markup)
    for kind in (".jnb-finding-entry", ".jnb-source-pane [data-token]", "[role=treeitem]:has(.jnb-moved)"):
        press(stepper, "Last step")
        stepper.locator(kind, has_text="oops").first.click()
        expect(stepper.locator(".jnb-effects")).to_contain_text("in front of <table>")
        assert any('Add "\\noops' in str(effect) for effect in trace[index_of(stepper)].effects)
        expect(stepper.locator(".jnb-story")).to_contain_text("5:1")


@pytest.mark.parametrize("markup", ["<p>\n</b>words", "<body>\n</body>words"])
def test_a_text_leads_to_its_words_and_not_to_the_white_space_that_they_joined(saved, markup):
    stepper = saved(markup, index=-1)
    stepper.get_by_role("treeitem").filter(has_text="words").click()
    expect(stepper.locator(".jnb-effects")).to_contain_text('Add "words"')


@pytest.mark.parametrize("simple", [False, True])
@pytest.mark.parametrize(("width", "height"), [(390, 700), (700, 700), (1280, 600), (1600, 900)])
def test_the_answer_to_a_click_is_in_sight_and_nothing_is_cut_off(saved, page, width, height, simple):
    page.set_viewport_size({"width": width, "height": height})
    stepper = saved("<a><b><i><u><p>x</a>", index=-1, simple=simple)
    stepper.get_by_role("treeitem").filter(has_text="moved").click()
    for part in [stepper.locator(".jnb-story"), *stepper.locator(".jnb-why-pane button").all()]:
        expect(part).to_be_in_viewport(ratio=0.95)
    stepper.get_by_role("button", name="where it is moved").first.click()
    expect(stepper.locator(".jnb-phase[aria-current]")).to_have_text("inner loop")
    assert (
        stepper.locator(".jnb-step-pane .jnb-pane-body").evaluate("body => body.scrollHeight - body.clientHeight")
        == 0
    )


LINKS = "<p>{% if a %}<a href=/in>{{ b < c }}</a>{% else %}<a href=/out>Out{% endif %}</p>"


def test_a_template_is_stepped_through_on_one_named_path(saved):
    stepper = saved(LINKS, index=-1)
    expect(stepper.locator(".jnb-path")).to_have_text("A template, on the path where a is false.")
    expect(stepper.locator(".jnb-finding-entry")).to_contain_text([jsoup.diagnose(LINKS)[0].message])
    expect(stepper.locator(".jnb-source-pane")).to_contain_text("{% else %}")
    tree = stepper.locator(".jnb-tree-pane")
    expect(tree).to_contain_text("/out")
    expect(tree).not_to_contain_text("/in")
