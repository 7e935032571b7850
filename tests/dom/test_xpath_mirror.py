"""`select_xpath` copies a tree once, and again only after an edit to it."""

import gc
import weakref

import pytest

import jsoup_nb as jsoup
from jsoup_nb.dom.searching import xpath

MARKUP = "<div><p id=a class=b>one<!--c--><?pi d?></p><script>e</script><p>two</p></div>"
QUERIES = [
    "//*",
    "//@*",
    "//comment()[.='new']",
    "//processing-instruction('new')",
    "string(/*)",
    "//text()",
    "//b",
]
EDITS = """p.remove() ; p.empty() ; p.unwrap() ; p.wrap('<b>') ; p.after('<b>') ; p.replace_with('x')
p.append('x') ; p.text = 'x' ; p.html = '<b>' ; p.tag_name = 'b' ; p['id'] = 'x' ; del p['id'] ; p.add_class('x')
p.dataset['x'] = 'y' ; p.clear_attributes() ; p.remove_attr('id') ; jsoup.Element('b').append(p)
p.first_child.data = 'x' ; p.first_child.text = 'x' ; p.first_child.split_text(1) ; p.child_node(1).data = 'new'
p.last_child.target = 'new' ; p.next_sibling.first_child.whole_data = 'x' ; p.append(jsoup.TextNode('x'))"""


def answers(top):
    found = [top.select_xpath(query) for query in QUERIES]
    return [each if isinstance(each, str) else list(map(str, each)) for each in found]


@pytest.fixture
def copies(monkeypatch):
    made, make = [], xpath._Mirror
    monkeypatch.setattr(xpath, "_Mirror", lambda etree, top: made.append(top) or make(etree, top))
    return made


@pytest.mark.parametrize("has_root", [True, False])
@pytest.mark.parametrize("edit", EDITS.replace("\n", " ; ").split(" ; "))
def test_no_edit_leaves_a_stale_answer(edit, has_root):
    top = jsoup.parse(MARKUP) if has_root else jsoup.parse(MARKUP).expect_first("div").remove()
    before = answers(top)
    exec(edit, {"p": top.expect_first("p"), "jsoup": jsoup})
    assert before != answers(top) == answers(top.clone())


def test_a_loop_makes_one_copy_even_if_it_builds_another_tree(copies):
    gc.collect()  # with many other mirrors about, an edit drops them all
    doc, output = jsoup.parse("<p>a" * 20), jsoup.parse("")
    output.body.append("x")
    for paragraph in doc.select("p"):
        output.body.append(paragraph.select_xpath("text()")[0].clone())
    assert copies == [doc]


def test_a_drawn_filter_leaves_no_trace():
    doc = jsoup.parse(MARKUP)
    before = answers(doc)

    def head(node, depth):
        if node.node_name == "p":
            node["id"] = "changed"
            answers(doc)

    jsoup.draw_traversal(doc, head)
    assert answers(doc) == before


def test_the_copy_goes_with_its_tree():
    doc = jsoup.parse(MARKUP)
    answers(doc)
    kept = weakref.ref(next(each for each in doc._memos.values() if hasattr(each, "mirror")))
    del doc
    gc.collect()
    assert kept() is None
