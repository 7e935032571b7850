"""The playground in the built site, under a sub-path, with all other hosts refused."""

import json
import zlib
from base64 import urlsafe_b64encode
from random import Random

import pytest
from playwright.sync_api import expect

import jsoup_nb as jsoup
from tests import suites
from tests.browser.panes import assert_at, assert_shows, press
from tests.browser.site import SUB_PATH

MARKUP = "<td>😀<i>a <b>b</i></b><img src=//other.example/a onerror=document.title=1>"
SLOWLY = {"timeout": 90_000}


def editor(page):
    return page.get_by_role("textbox", name="Markup", exact=True)


def copied(page, label):
    press(page, label)
    expect(page.get_by_role("button", name=label)).to_have_text("Copied")
    return page.evaluate("navigator.clipboard.readText()")


def packed(markup):
    return urlsafe_b64encode(zlib.compress(markup)).decode().rstrip("=")


@pytest.fixture
def page(visitor):
    visitor.context.grant_permissions(["clipboard-read", "clipboard-write"])
    failures = []
    visitor.context.on("weberror", lambda failure: failures.append(failure.error))
    yield visitor.context.new_page()
    assert failures == []


def test_from_the_stored_example_to_a_link_that_opens_at_the_same_step(site, page):
    def bytes_served():
        files = [
            site.folder / (path.removeprefix(f"/{SUB_PATH}/") or "index.html") for path in site.served[before:]
        ]
        return sum(file.stat().st_size for file in files)

    before, held = len(site.served), []
    page.context.route("**/pyodide.mjs", lambda route: held.append(route))
    page.goto(site.url)
    expect(page.get_by_role("treeitem").filter(has_text="moved")).to_be_visible()
    expect(page.locator(".jnb-status")).to_contain_text("stored example")
    editor(page).fill(MARKUP)
    page.get_by_label("Fragment context").fill("tr")
    page.get_by_label("scripting").check()
    expect(page.locator(".jnb-status")).to_contain_text("will parse your markup")
    while not held:
        page.wait_for_timeout(50)
    first_view = bytes_served()

    held[0].continue_()
    page.context.unroute("**/pyodide.mjs")
    trace = jsoup.trace(MARKUP, context="tr", scripting=True)
    diagnosis = jsoup.diagnose(trace.document)
    expect(page.locator(".jnb-fixed-source")).to_have_text(str(diagnosis.fixed), **SLOWLY)
    assert_shows(page.locator(".jnb-stepper"), trace, len(trace) - 1)
    expect(page.locator(".jnb-finding-entry")).to_contain_text([finding.message for finding in diagnosis])
    assert copied(page, "Copy the fixed source") == diagnosis.fixed != MARKUP
    assert page.locator("main img").count() == 0
    print(f"First view: {first_view:,} bytes. Live editing: {bytes_served():,} bytes.")
    assert 0 < first_view < 500_000 < bytes_served() < 20_000_000
    assert not any("ipy" in path for path in site.served[before:])

    page.get_by_role("slider").fill("17")
    assert_at(page, 17)
    link = copied(page, "Copy a link to this step")
    expect(page).to_have_url(link)
    other = page.context.new_page()
    other.goto(link)
    expect(editor(other)).to_have_value(MARKUP)
    assert_shows(other.locator(".jnb-stepper"), trace, 17)
    expect(other.get_by_label("scripting")).to_be_checked()

    press(page, "Put the fixed source in the editor")
    page.keyboard.press("Control+z")
    expect(editor(page)).to_have_value(MARKUP)
    page.keyboard.press("Control+y")
    editor(page).press("Control+End")
    editor(page).press_sequentially("more")
    press(page, "Back to your markup")
    expect(editor(page)).to_have_value(MARKUP)
    for text in (f"{diagnosis.fixed}more", str(diagnosis.fixed), MARKUP):
        editor(page).press("Control+z")
        expect(editor(page)).to_have_value(text)


@pytest.mark.parametrize("width", [1300, 700, 390])
def test_a_long_status_moves_nothing(site, page, width):
    page.context.route("**/pyodide/**", lambda route: route.abort())
    page.set_viewport_size({"width": width, "height": 1000})
    page.goto(site.url)
    expect(page.locator(".jnb-status")).to_contain_text("could not start")
    place = page.get_by_label("scripting").bounding_box()
    page.locator(".jnb-status").evaluate("status => status.textContent = status.textContent.repeat(3)")
    assert page.get_by_label("scripting").bounding_box() == place


def test_a_dropped_file_is_decoded_by_its_meta(site, page):
    markup = "<meta charset=shift_jis><p>お茶"
    page.goto(site.url)
    files = page.evaluate_handle(
        """bytes => {
            const files = new DataTransfer();
            files.items.add(new File([new Uint8Array(bytes)], "a.html"));
            return files;
        }""",
        list(markup.encode("shift_jis")),
    )
    page.dispatch_event("h1", "drop", {"dataTransfer": files})
    expect(editor(page)).to_have_value(markup, **SLOWLY)
    expect(page.get_by_role("treeitem").last).to_contain_text("お茶")


def test_a_released_link_opens_and_a_reload_keeps_what_no_link_holds(site, page):
    released = json.loads((suites.suite("released/83ee36b") / "expected.json").read_bytes())
    page.context.route("**/pyodide/**", lambda route: route.abort())
    page.goto(site.url + released["link"])
    expect(editor(page)).to_have_value(released["sources"]["source"])
    for markup in ("<p>Just typed", Random(0).randbytes(90_000).hex()):
        editor(page).fill(markup)
        page.reload()
        expect(editor(page)).to_have_value(markup)


def test_bad_links_and_a_missing_python_get_a_message(site, page):
    page.context.route("**/pyodide/**", lambda route: route.abort())
    page.goto(site.url)
    expect(page.locator(".jnb-status")).to_contain_text("could not start")
    good = packed(b"<p>Some markup")
    for fragment, said in [
        (f"v=1&markup={good[:-4]}", "broken"),
        (f"v=2&markup={good}", "later version"),
        (f"v=1&step=x&markup={good}", "broken"),
        (f"v=1&markup={packed(b'a' * 50_000_000)}", "too large"),
        ("v=1&markup=%%%", "broken"),
        (f"v=1&markup={'A' * 100_001}", "too large"),
    ]:
        page.goto(f"{site.url}#{fragment}")
        expect(page.locator(".jnb-notice")).to_contain_text(said)
    editor(page).fill(Random(0).randbytes(90_000).hex())
    press(page, "Copy a link to this step")
    expect(page.locator(".jnb-notice")).to_contain_text("too large for a link")


def test_the_tabs_a_finding_s_line_and_markup_that_is_refused(site, page):
    page.goto(site.url)
    page.get_by_role("tab", name="States").click()
    page.get_by_role("tab", name="Page").click()
    expect(page.locator(".jnb-diagram [aria-current=true]")).to_have_attribute("aria-label", "data")
    expect(page.frame_locator("iframe").get_by_text("4.50")).to_be_visible()

    editor(page).fill("<br>\n" * 80 + "<!--c--><table>oops</table>" + "\n<br>" * 80)
    expect(page.get_by_role("button", name="comment start", exact=True)).to_be_attached(**SLOWLY)
    page.get_by_role("tab", name="Drawing").click()
    expect(page.locator(".jnb-box", has_text="moved")).to_have_count(1)
    page.locator(".jnb-finding-entry", has_text="oops").click()
    expect(page.locator(".jnb-editor-lines .jnb-changed")).to_contain_text("oops")
    expect(page.locator(".jnb-editor-lines .jnb-changed")).to_be_in_viewport()

    editor(page).fill("x" * 2_000_001)
    expect(page.locator(".jnb-remarks")).to_contain_text("the playground takes", **SLOWLY)
    expect(page.locator(".jnb-finding-entry:visible")).to_have_count(0)


def test_a_template_is_shown_on_one_named_path(site, page):
    page.goto(site.url)
    editor(page).fill(
        '<ul>\n<% if event.end %>\n<li><a href="/a">Old</li>\n<% else %>\n<li>New</li>\n<% end %>\n</ul>'
    )
    expect(page.locator(".jnb-path")).to_have_text("A template, on the path where event.end is true.", **SLOWLY)
    expect(page.locator(".jnb-finding-entry")).to_contain_text(["this <a> is never closed"])
    expect(page.get_by_role("treeitem").filter(has_text="New")).to_have_count(0)
