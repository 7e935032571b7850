"""`explore()` and `%%jsoup` in real JupyterLab."""

import re

from playwright.sync_api import expect

import jsoup_nb as jsoup
from tests import suites

MENU = (
    "<h1>😀𠮷 Menu</h1>\r\n<ul id=menu>\r\n<li class=hot>Tea 😀<li>Milk\r\n<li class='hot'>Soup</ul>\r\n"
    "<table><tr><td title='<img src=x onerror=alert(1)>'>3</table>"
)


class Explorer:
    def __init__(self, notebook, arguments, name="w"):
        code = f"import jsoup_nb as jsoup\nfrom pathlib import Path\n{name} = jsoup.explore({arguments})\n{name}"
        self.root = notebook.run(code).locator(".jnb-explorer")
        self.box = self.root.get_by_role("textbox", name="Selector")
        self.count, self.advice = self.root.locator(".jnb-match-count"), self.root.locator(".jnb-advice-lines")
        self.tree, self.source = (self.root.get_by_role("region", name=name) for name in ("Tree", "Source"))

    def press(self, name):
        self.root.get_by_role("button", name=name).click()

    def assert_chosen(self, in_tree, in_source):
        expect(self.tree.get_by_role("treeitem", selected=True)).to_have_text(in_tree)
        expect(self.source.locator(".jnb-chosen")).to_have_text(in_source)


def test_typing_stepping_and_advice(notebook):
    explorer = Explorer(notebook, repr(MENU))
    cells = notebook.page.locator(".jp-Cell").count()
    explorer.box.press_sequentially("body ul li.hot")  # b, d and the rest are also the notebook's shortcuts
    expect(explorer.count).to_have_text("1 of 2 matches")
    expect(explorer.tree.locator(".jnb-match")).to_have_text(['<li class="hot">'] * 2)
    expect(explorer.source.locator(".jnb-match")).to_have_text(["<li class=hot>", "<li class='hot'>"])
    notebook.wait_for("[w.query, w.matches.text]", ["body ul li.hot", "Tea 😀 Soup"])

    for move, tag in [
        (lambda: explorer.press("Next match"), "<li class='hot'>"),
        (lambda: explorer.box.press("Enter"), "<li class=hot>"),
        (lambda: explorer.box.press("Shift+Enter"), "<li class='hot'>"),
        (lambda: explorer.press("Previous match"), "<li class=hot>"),
    ]:
        move()
        explorer.assert_chosen('<li class="hot">', [tag])

    explorer.box.fill("li.hot:frist-child")
    expect(explorer.advice).to_contain_text("Not a selector")
    expect(explorer.advice.locator("mark")).to_have_text(":")
    expect(explorer.box).to_have_attribute("aria-invalid", "true")
    expect(explorer.tree.locator(".jnb-match")).to_have_count(2)

    explorer.box.fill("table > tr")
    expect(explorer.count).to_have_text("No matches")
    expect(explorer.advice).to_contain_text("tbody")
    explorer.advice.get_by_role("button").click()
    expect(explorer.box).to_have_value(jsoup.explain_selector(jsoup.parse(MENU), "table > tr").suggestion)
    explorer.assert_chosen("<tr>", ["<tr>"])

    explorer.tree.get_by_role("treeitem", name="<li>", exact=True).click()
    expect(explorer.advice.get_by_role("button")).to_have_text(
        ["#menu > li:nth-child(2) · 1 match", "li · 3 matches"]
    )
    explorer.press("li · 3 matches")
    expect(explorer.count).to_have_text("2 of 3 matches")

    explorer.source.get_by_text("<h1>").click()
    explorer.assert_chosen("<h1>", ["<h1>"])
    for key in ["ArrowDown", "a", "d", "d", "ArrowDown"]:
        explorer.tree.get_by_role("tree").press(key)
    expect(explorer.advice.get_by_role("button").first).to_have_text("#menu · 1 match")
    assert notebook.page.locator(".jp-Cell").count() == cells
    assert explorer.root.locator("img").count() == 0


def test_python_s_side_edits_and_neighbours(notebook):
    explorer = Explorer(notebook, f"{MENU!r}, 'tbody'")
    other = Explorer(notebook, "jsoup.parse_xml('<r><Item/><Item>x</Item></r>'), 'Item'", "other")
    explorer.assert_chosen("<tbody>implied", [])
    expect(explorer.source).to_contain_text("is not in the source")

    notebook.run("w.root.expect_first('ul').prepend('<li class=new>Jam'); w.query = '.new, h1'")
    expect(explorer.box).to_have_value(".new, h1")
    expect(explorer.tree.locator(".jnb-match")).to_have_text(["<h1>", '<li class="new">added'])
    expect(explorer.source.locator(".jnb-match")).to_have_text(["<h1>"])

    notebook.run("w.root.expect_first('h1').remove();")
    explorer.box.click()
    expect(explorer.count).to_have_text("1 match")
    expect(other.count).to_have_text("1 of 2 matches")
    expect(other.source.locator(".jnb-match")).to_have_text(["<Item/>", "<Item>"])

    notebook.run("%load_ext jsoup_nb")
    output = notebook.run("%%jsoup explore [title='{w} #1']\n<p title='{w} #1'>$w<p>")
    expect(output.locator(".jnb-match-count")).to_have_text("1 match")

    notebook.close()
    explorer.box.fill("li")
    expect(explorer.root.get_by_text("Run this cell again")).to_be_visible()


def test_a_large_page_has_only_the_rows_in_view(notebook):
    path = suites.page_path("wikipedia-2").resolve()
    explorer, doc = Explorer(notebook, f"Path({str(path)!r}), 'li > a'"), jsoup.parse(path)
    links = doc.select("li > a")
    expect(explorer.count).to_have_text(f"1 of {len(links):,} matches")
    explorer.press("Previous match")
    expect(explorer.count).to_have_text(f"{len(links):,} of {len(links):,} matches")
    place = links[-1].source_range
    lit = "".join(explorer.source.locator(".jnb-chosen").all_text_contents())
    assert lit == doc.source[place.start.offset : place.end.offset]
    expect(explorer.tree.get_by_role("treeitem", selected=True)).to_have_text(re.compile("^<a "))
    assert explorer.root.locator(".jnb-row").count() < 80
