"""The kernel's half of `explore()`. The browser's half is tested in tests/browser."""

import pytest

import jsoup_nb as jsoup
from jsoup_nb.views.widgets.explorer_advice import selectors_for

MENU = "<ul id=menu><li class=hot>Tea<li>Milk<!--none left--></ul>"


def test_matches_are_the_document_s_own_elements():
    doc = jsoup.parse(MENU)
    explorer = jsoup.explore(doc)
    assert (explorer.root, explorer.matches) == (doc, [])
    explorer.query = "li"
    assert isinstance(explorer.matches, jsoup.Elements)
    assert explorer.matches == doc.select("li")
    explorer.query = "::comment"
    assert [node.data for node in explorer.matches] == ["none left"]
    explorer.query = " "
    assert (explorer.matches, explorer.error) == ([], None)


def test_it_takes_markup_files_elements_and_xml(tmp_path):
    (tmp_path / "menu.html").write_bytes("<meta charset=latin1><p>Café".encode("latin1"))
    assert jsoup.explore(tmp_path / "menu.html", "p").matches.text == "Café"
    assert jsoup.explore(jsoup.parse(MENU).expect_first(".hot"), "li").matches.text == "Tea"
    assert jsoup.explore("<r><link>x</link></r>", "link", parser=jsoup.Parser.xml()).matches.text == "x"
    assert len(jsoup.explore(jsoup.Document.create_shell(), "body").matches) == 1


def test_a_bad_selector_keeps_the_last_matches():
    explorer = jsoup.explore(MENU, ".hot")
    explorer.query = ".hot >> b"
    assert (explorer.matches.text, explorer.error.query) == ("Tea", ".hot >> b")
    explorer.query = "li"
    assert (explorer.matches.text, explorer.error) == ("Tea Milk", None)


def test_observers_of_the_query_see_its_matches():
    explorer, seen = jsoup.explore(MENU), []
    explorer.observe(lambda _: seen.append(explorer.matches.text), "query")
    explorer.query = ".hot"
    assert seen == ["Tea"]


@pytest.mark.parametrize(
    "edit",
    [
        lambda item: item.add_class("new"),
        lambda item: item.append("<b>"),
        lambda item: item.remove(),
        lambda item: setattr(item.first_child, "data", "Coffee"),
        lambda item: setattr(item, "tag_name", "dd"),
    ],
)
def test_the_tree_is_sent_again_only_after_an_edit(edit):
    explorer = jsoup.explore(MENU)
    sent = explorer._tree
    explorer.query = "li"
    assert explorer._tree is sent
    edit(explorer.root.expect_first("li"))
    assert explorer.matches == explorer.root.select("li")
    assert explorer._version == 2


def test_the_tree_is_sent_again_when_an_ancestor_moves_to_another_document():
    item = jsoup.parse(MENU).expect_first("li")
    explorer = jsoup.explore(item)
    jsoup.parse("<p>Other").body.append(item.parent)
    explorer.refresh()
    assert explorer._version == 2


@pytest.mark.parametrize("whole", [True, False])
def test_the_first_selector_offered_finds_that_element_alone(whole):
    fragment = jsoup.parse_fragment("<p><b class='a:b 1'>x</b><b><i id=x></i><i id=x></i></b><p><o:p><b>")
    root = fragment if whole else fragment.children[0]
    for element in root.get_all_elements():
        offers = selectors_for(root, element)["offers"]
        assert root.select(offers[0][0]) == [element]
        assert all(element in root.select(query) and len(root.select(query)) == count for query, count in offers)


def test_what_no_selector_reaches_is_told_so():
    doc = jsoup.parse("<!doctype html><template><p></template>" + "<div>" * 5000)
    with pytest.raises(jsoup.JsoupError, match="template"):
        selectors_for(doc, doc.expect_first("template").content.first_child)
    with pytest.raises(jsoup.JsoupError, match="not an element"):
        selectors_for(doc, doc.document_type)
    assert selectors_for(doc, doc.select("div")[-1])["offers"][-1] == ["div", 5000]


def test_where_widgets_do_not_run_the_matches_and_the_tree_show():
    bundle = jsoup.explore("<p title='<script>'>Tea<p>Milk", "p")._repr_mimebundle_()[0]
    for shown in (bundle["text/html"], bundle["text/plain"]):
        assert "2 elements" in shown
        assert "Document" in shown
    assert "<script>" not in bundle["text/html"]


def test_bad_arguments():
    doc, small = jsoup.parse(MENU), jsoup.Parser(limits=jsoup.Limits(trace_size=10))
    for call, message in [
        (lambda: jsoup.explore(doc.select("li")), "one Element"),
        (lambda: jsoup.explore(None), "not NoneType"),
        (lambda: jsoup.explore(doc, 3), "must be a str"),
        (lambda: jsoup.explore(doc, parser=small), "already parsed"),
        (lambda: jsoup.explore(MENU, parser="xml"), "must be a Parser"),
        (lambda: jsoup.explore(MENU, parser=small), "trace_size"),
        (lambda: jsoup.explore(small.parse(MENU)), "trace_size"),
    ]:
        with pytest.raises(jsoup.JsoupError, match=message):
            call()


def test_text_on_the_page_is_found_where_no_selector_matches():
    explorer = jsoup.explore("<p>Green tea, 4.50</p><p>A table of prices</p>")
    for query, found in [("Green tea", 1), ("tea, 4.50", 1), ("p", 2), ("table", 0), ("coffee", 0)]:
        explorer.query = query
        assert (len(explorer.matches), explorer.error) == (found, None)


def test_text_that_was_found_and_is_then_removed_matches_nothing():
    explorer = jsoup.explore("<p>Hello, world!<p>Other", "Hello, world!")
    explorer.matches.remove()
    assert explorer.matches == []
    explorer.query = "p >> b"
    assert (explorer.matches, explorer.error.query) == ([], "p >> b")


def test_an_example_that_is_removed_is_forgotten():
    explorer = jsoup.explore("<ul><li>Tea<li>Milk<li>Soup</ul>")
    tea, milk, _ = explorer.root.select("li")
    for item in (tea, milk):
        explorer._pick(item, is_wanted=True)
    tea.remove()
    assert (explorer.examples, explorer.matches.text) == ([milk], "Milk Soup")


def test_a_click_on_what_cannot_be_an_example_says_why_and_keeps_the_others():
    markup = "<div>Menu<p>Tea</p><x-y><template shadowrootmode=open><b>Milk</b></template></x-y></div>"
    root = jsoup.Parser(shadow_roots=True).parse(markup).expect_first("div")
    explorer = jsoup.explore(root)
    explorer._pick(root.expect_first("p"), is_wanted=True)
    with pytest.raises(jsoup.JsoupError, match="shadow root"):
        explorer._pick(root.expect_first("x-y").shadow_root.first_child, is_wanted=True)
    assert explorer.examples.text == "Tea"


def clicked(markup, *queries):
    explorer = jsoup.explore(markup)
    for query in queries:
        explorer._pick(explorer.root.expect_first(query), is_wanted=True)
    return explorer


CARDS = "<body style='visibility:hidden'><h1>Teas</h1>" + "".join(
    f"<div class=card><img src={n}.png><h3><a href=/{n}>T{n}</a></h3><p class=price>{n}.50</p></div>"
    for n in range(3)
)


@pytest.mark.parametrize(
    ("queries", "last_row", "lit"),
    [
        ([".price", "a"], {"price": "2.50", "title": "T2"}, 6),
        (["h3", ".card + .card a", "img"], {"title": "T2", "image": "2.png"}, 6),
        ([".card"], {"image": "2.png", "title": "T2", "price": "2.50"}, 9),
        (["a", ".price", "a"], {"price": "2.50"}, 3),
        (["h1", ".price"], {"title": "Teas", "price": "0.50"}, 2),
    ],
)
def test_each_clicked_field_is_a_column(queries, last_row, lit):
    explorer = clicked(CARDS, *queries)
    assert list(explorer.records[-1].items()) == list(last_row.items())
    assert len(explorer.matches) == lit == len(explorer.records) * len(last_row)


def test_the_table_follows_edits_and_typing():
    explorer = clicked(CARDS, "a", ".price")
    explorer.root.select(".card")[2].remove()
    assert [row["title"] for row in explorer.records] == ["T0", "T1"]
    explorer.query = "h1"
    assert list(explorer.records) == [{"text": "Teas"}]
    explorer.query = ""
    assert list(explorer.records) == []


def test_an_item_in_which_nothing_is_lit_has_no_row_and_is_counted():
    markup = CARDS.replace("<p class=price>1.50</p>", "")
    table = clicked(markup, ".price").records
    assert (list(table), table.left_out) == ([{"price": "0.50"}, {"price": "2.50"}], 1)
    assert len(clicked(markup, ".price", "a").records) == 3
