"""Just under the depth limit nothing recurses or crashes, even on a small stack, and nothing is quadratic.

The cap on CPU time is several times what the work takes, and less than a climb from every node would.
"""

import gc
import weakref

import pytest

import jsoup_nb as jsoup
from tests.capped import run_capped

ON_A_SMALL_STACK = """
import copy, gc, pickle, threading
from concurrent.futures import ThreadPoolExecutor

def shown(thing):
    assert repr(thing)
    assert thing._repr_mimebundle_() if hasattr(thing, "_repr_mimebundle_") else thing._repr_html_()
    return thing

def work(name, parse):
    depth = 19_000
    markup = f"<{name} href='x'>" * depth + "<a>end</a>" + f"</{name}>" * depth
    doc = parse(markup, base_uri="https://shop.example/")
    elements = jsoup.Elements(node for node, _ in doc._everything() if node.node_name == name)
    *_, innermost = (node for node, _ in doc._everything() if node.node_name == "a")
    assert len(elements) == depth

    for thing in (doc, elements, innermost, jsoup.draw_tree(doc), jsoup.explore(doc, "a"), jsoup.preview(doc)):
        shown(thing)
    twin = pickle.loads(pickle.dumps(copy.deepcopy(doc.clone())))
    assert twin.outer_html == doc.outer_html
    assert "end" in doc.pretty()
    assert elements.each_attr("abs:href") == ["https://shop.example/x"] * depth
    assert elements.select("a") == ([] if name == "template" else [innermost])
    assert innermost.root.select(innermost.css_selector) == [innermost]
    assert innermost.select_xpath("//a") == [innermost]
    assert innermost in innermost.root.get_elements_containing_text("end")
    assert shown(jsoup.why(innermost)).origin == "written"
    assert not shown(jsoup.explain_selector(doc, "body > a")).matches
    innermost.text = "other"
    assert len(shown(jsoup.diff(doc, twin))) == 1
    if name == "div":
        assert jsoup.clean(markup, jsoup.Safelist.relaxed()).count("<div>") == depth
        assert shown(jsoup.diagnose(doc)).errors == []
        shown(jsoup.Stepper(doc))
        elements.append("<i>x</i>").tag_name = "section"
        assert len(doc.select("section > i")) == depth

def work_and_free():
    work(sys.argv[1], getattr(jsoup, sys.argv[2]))
    assert gc.collect() > 19_000

gc.disable()
threading.stack_size(256 << 10)
ThreadPoolExecutor().submit(work_and_free).result()
"""


@pytest.mark.slow
@pytest.mark.parametrize(("name", "parse"), [("div", "parse"), ("template", "parse"), ("item", "parse_xml")])
def test_every_kind_of_operation_works_near_the_depth_limit(name, parse):
    run_capped(ON_A_SMALL_STACK, name, parse, seconds=45)


def deep_page(host):
    return jsoup.parse("<div>" * 300 + "<a href=x>", base_uri=f"https://{host}/")


def test_a_deep_link_follows_its_ancestor_into_another_page():
    first, second = deep_page("one.example"), deep_page("two.example")
    link, other = first.expect_first("a"), second.expect_first("a")
    assert [each.abs_url("href") for each in (link, other, link)] == [
        "https://one.example/x",
        "https://two.example/x",
        "https://one.example/x",
    ]
    other.append(first.select("div")[5])
    assert link.abs_url("href") == "https://two.example/x"
    first.body.append(second.select("div")[5].remove())
    assert link.abs_url("href") == "https://one.example/x"


def test_resolving_a_deep_link_keeps_no_tree_alive():
    doc = deep_page("one.example")
    doc.expect_first("a").abs_url("href")
    job = weakref.ref(doc._job)
    del doc
    gc.collect()
    assert job() is None


@pytest.mark.parametrize(
    "query", ["p", "div p", "b + p", "> p", ":scope > p", "p:not(div div p)", "div:root", "div:has(p)", ":not(b)"]
)
@pytest.mark.parametrize("order", [1, -1])
def test_nested_elements_select_what_each_would_alone(query, order):
    nested = jsoup.parse("<div><b></b><p></p><div><p></p><div><b></b><p></p></div></div></div>" * 2).select("div")
    nested = nested[::order]
    assert nested.select(query) == list(dict.fromkeys(found for each in nested for found in each.select(query)))


def test_an_edit_deep_in_a_page_still_heeds_its_form_and_quirks_mode():
    inner = jsoup.parse("<form>" + "<div>" * 300).select("div").last
    assert inner.append("<FORM><p><Table></table>").html == "<p><table></table></p>"
