import pytest

import jsoup_nb as jsoup

MARKUP = "<div><a>1</a><b><i>2</i></b><u>3</u></div><p>outside"


def visits(edit, at="head", root="div", name="b"):
    document = jsoup.parse(MARKUP)
    seen = []
    for event, node, depth in document.expect_first(root).walk():
        if isinstance(node, jsoup.Element):
            seen.append(f"{'/' * (event == 'tail')}{node.node_name}{depth}")
            if (event, node.node_name) == (at, name):
                edit(node)
        assert len(seen) < 100
    return " ".join(seen)


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        (lambda b: b.remove(), "b1 u1 /u1"),
        (lambda b: b.replace_with("<s><q></q></s>"), "b1 q2 /q2 /s1 u1 /u1"),
        (lambda b: b.replace_with("<b></b>"), "b1 /b1 u1 /u1"),
        (lambda b: b.unwrap(), "b1 i1 /i1 u1 /u1"),
        (lambda b: b.wrap("<s>"), "b1 i2 /i2 /b1 u1 /u1"),
        (lambda b: b.empty(), "b1 /b1 u1 /u1"),
        (lambda b: b.after("<s>"), "b1 i2 /i2 /b1 s1 /s1 u1 /u1"),
        (lambda b: b.next_sibling.remove(), "b1 i2 /i2 /b1"),
        (lambda b: (b.next_sibling.remove(), b.remove()), "b1"),
        (lambda b: (b.previous_sibling.remove(), b.remove()), "b1 u1 /u1"),
        (lambda b: b.parent.empty(), "b1"),
        (lambda b: b.parent.next_sibling.prepend(b), "b1 u1 /u1"),
    ],
)
def test_a_head_may_edit(edit, expected):
    assert visits(edit) == f"div0 a1 /a1 {expected} /div0"


@pytest.mark.parametrize("edit", [jsoup.Node.remove, jsoup.Node.unwrap, lambda b: b.replace_with("<b>")])
def test_a_tail_may_edit(edit):
    assert visits(edit, at="tail") == "div0 a1 /a1 b1 i2 /i2 /b1 u1 /u1 /div0"


def test_a_walk_never_leaves_its_root():
    assert visits(jsoup.Node.remove, root="b") == visits(jsoup.Node.unwrap, root="b") == "b0"
    assert visits(lambda b: b.replace_with("<s><q></q></s><br>"), root="b") == "b0 q1 /q1 /s0"
    assert visits(lambda i: i.parent.unwrap(), root="b", name="i") == "b0 i1 /b0"


def test_text_can_be_replaced_by_markup_that_holds_it():
    document = jsoup.parse("<p>tea<br>tea")
    document.traverse(lambda node, _: node.node_name == "#text" and node.replace_with("(<mark>tea</mark>)"))
    assert document.body.html == "<p>(<mark>tea</mark>)<br>(<mark>tea</mark>)</p>"


def test_a_filter_refuses_an_answer_that_is_no_result():
    with pytest.raises(jsoup.JsoupError, match="FilterResult"):
        jsoup.parse("").filter(lambda node, depth: False)


def test_stop_ends_a_filter_over_many_elements():
    seen = []
    jsoup.parse("<p id=a><p id=b>").select("p").filter(lambda p, _: seen.append(p.id) or jsoup.FilterResult.STOP)
    assert seen == ["a"]


@pytest.mark.parametrize("method", ["filter", "traverse"])
def test_a_selector_is_not_taken_for_a_callback(method):
    with pytest.raises(jsoup.JsoupError, match="for a selector"):
        getattr(jsoup.parse("<p>").select("p"), method)(".note")
