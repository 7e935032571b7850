import random
import sys

import pytest

import jsoup_nb as jsoup
from fuzz.checks import everything_about
from jsoup_nb import FilterResult
from jsoup_nb.views.drawings.palette import GREEN, PAINTS
from tests import suites
from tests.views import drawn
from tests.views.drawn import bounds, filled, groups, labels, overlapping, size, words

engine = drawn.engine


def tree():
    return jsoup.parse("<div><p>a<b>b</b></p><i>c</i></div>").expect_first("div")


def answering(name, result):
    return lambda node, depth: result if node.node_name == name else None


def story(drawing):
    """The label of the box beside each badge, in the order in which the arrows join the badges."""
    nodes = groups(drawing, "node")
    boxes = {name: bounds(group) for name, group in nodes.items()}
    count = sum(name.startswith("visit") for name in nodes)
    segments = {name for name in groups(drawing, "edge") if name.startswith("visit")}
    assert segments == {f"visit{number}->visit{number + 1}" for number in range(count - 1)}

    def gap(a, b):
        return max(a[0] - b[2], b[0] - a[2], a[1] - b[3], b[1] - a[3])

    told = []
    for badge in (f"visit{number}" for number in range(count)):
        assert f"visit{words(nodes[badge])}" == badge
        nearest = min((name for name in nodes if name[0] == "n"), key=lambda name: gap(boxes[name], boxes[badge]))
        is_head = any(part.get("fill") == GREEN for part in nodes[badge])
        told.append("/" * (not is_head) + words(nodes[nearest]).split()[0].strip('"'))
    return " ".join(told)


def greyed(drawing):
    pale = PAINTS["not visited"].border
    nodes = groups(drawing, "node").values()
    return sorted(words(node) for node in nodes if any(part.get("stroke") == pale for part in node))


@pytest.mark.parametrize(
    ("result", "told", "grey"),
    [
        (FilterResult.CONTINUE, "div p a /a b b /b /b /p i c /c /i /div", []),
        (FilterResult.SKIP_CHILDREN, "div p /p i c /c /i /div", ['"a"', '"b"', "b"]),
        (FilterResult.SKIP_ENTIRELY, "div p i c /c /i /div", ['"a"', '"b"', "b"]),
        (FilterResult.REMOVE, "div p i c /c /i /div", ['"a"', '"b"', "b"]),
        (FilterResult.STOP, "div p", ['"a"', '"b"', '"c"', "b", "i"]),
    ],
)
def test_visits_are_numbered_and_the_skipped_is_grey(engine, result, told, grey):
    drawing = jsoup.draw_traversal(tree(), answering("p", result))
    assert story(drawing) == told
    assert greyed(drawing) == grey
    assert f"p {result.name}".removesuffix(" CONTINUE") in labels(drawing)


def test_random_trees_in_both_directions_tell_what_walk_does():
    chance = random.Random(5)
    for length in range(1, 24, 2):
        pieces = chance.choices(["<div>", "<blockquote>", "</div>", "<br>", "words", "<hr>"], k=length)
        body = jsoup.parse("<body>" + "".join(pieces)).body
        drawing = jsoup.draw_traversal(body)
        expected = [
            "/" * (event == "tail") + (getattr(node, "tag_name", "") or node.data) for event, node, _ in body.walk()
        ]
        assert [word[:20] for word in story(drawing).split()] == [word[:20] for word in expected]
        assert overlapping(drawing) == []


def test_a_filter_sees_the_real_nodes_and_its_own_removals():
    div = tree()
    text = div.expect_first("b").first_child
    drawing = jsoup.draw_traversal(
        div,
        lambda node, depth: FilterResult.REMOVE if node is text else None,
        lambda node, depth: FilterResult.REMOVE if node.outer_html == "<b></b>" else None,
    )
    assert filled(drawing, PAINTS["removed"].fill) == ['"b" REMOVE', "b tail: REMOVE"]
    assert div.html == "<p>a<b>b</b></p><i>c</i>"


@pytest.mark.parametrize(
    "edit",
    [
        lambda node: FilterResult.REMOVE,
        lambda node: node.remove() and None,
        lambda node: node.unwrap() and None,
        lambda node: node.wrap("<section>") and None,
        lambda node: node.replace_with("<u>new</u>") and None,
        lambda node: node.add_class("x").empty().parent.append("<hr>") and None,
        lambda node: setattr(node, "tag_name", "script"),
        lambda node: setattr(node, "tag_name", "template"),
        lambda node: setattr(node.first_child, "data", "changed"),
        lambda node: node.owner_document.head.remove() and None,
    ],
)
def test_the_tree_is_left_as_it_was(edit):
    doc = jsoup.parse("<div><p id=a>a<b>b</b></p><template>c</template></div>")
    before, nodes, target = everything_about(doc), list(doc.walk()), doc.expect_first("p")
    jsoup.draw_traversal(doc.body, lambda node, depth: edit(node) if node is target else None)
    assert (everything_about(doc), list(doc.walk())) == (before, nodes)


def test_a_callback_that_only_looks_has_no_node_touched(monkeypatch):
    div, moved = tree(), []
    monkeypatch.setattr(jsoup.Node, "_detach", lambda node: moved.append(node))
    jsoup.draw_traversal(div, lambda node, depth: FilterResult.SKIP_CHILDREN if depth else None)
    assert moved == []


def test_a_callback_that_fails_loses_nothing():
    div, elsewhere = tree(), jsoup.parse("<hr>").body

    def head(node, depth):
        if node.node_name == "p":
            elsewhere.append(node)
            return 1 / 0

    with pytest.raises(ZeroDivisionError):
        jsoup.draw_traversal(div, head)
    assert (div.outer_html, elsewhere.html) == (tree().outer_html, "<hr>")


def test_a_real_page_keeps_its_true_numbers(engine):
    doc = jsoup.parse(suites.page_path("lwn-1"))
    drawing = jsoup.draw_traversal(doc)
    assert str(len(list(doc.walk())) - 1) in labels(drawing)
    assert size(drawing)[0] < 960
    assert overlapping(drawing) == []


def test_indentation_is_drawn_where_there_is_room():
    assert r'"\n"' in labels(jsoup.draw_traversal(jsoup.parse("<p>\n</p>").body))


def test_any_depth():
    assert "6005" in labels(jsoup.draw_traversal(jsoup.parse("<head></head>" + "<div>" * 2999)))


@pytest.mark.parametrize("show", [jsoup.draw_traversal, jsoup.TraversalStepper])
def test_bad_arguments(show):
    with pytest.raises(jsoup.JsoupError, match=r"parse\(markup\)"):
        show("<p>")
    with pytest.raises(jsoup.JsoupError, match="functions of"):
        show(tree(), "p")
    with pytest.raises(jsoup.JsoupError, match="must return a FilterResult"):
        show(tree(), lambda node, depth: False)


def test_the_stepper_has_the_visits_and_keeps_its_index_among_them():
    div = tree()
    stepper = jsoup.TraversalStepper(div, index=-2)
    assert list(stepper.visits) == list(div.walk())
    assert stepper.index == 12
    stepper.index = 99
    assert repr(stepper) == "<TraversalStepper at visit 13 of 13>"


def test_the_stepper_refuses_a_huge_tree():
    with pytest.raises(jsoup.LimitError, match="100,000 nodes"):
        jsoup.TraversalStepper(jsoup.parse("<br>" * 100_000))


def test_the_stepper_falls_back_on_the_drawing_and_then_on_text(monkeypatch):
    stepper = jsoup.TraversalStepper(tree())
    assert (
        stepper._repr_mimebundle_()[0]["text/html"] == jsoup.draw_traversal(tree())._repr_mimebundle_()["text/html"]
    )
    monkeypatch.setenv("PATH", "")
    monkeypatch.setitem(sys.modules, "pygraphviz", None)
    bundle = stepper._repr_mimebundle_()[0]
    assert set(bundle) == {"text/plain", "application/vnd.jupyter.widget-view+json"}
    assert " 1   head p" in bundle["text/plain"]
    assert "jsoup_nb[lab]" in bundle["text/plain"]


def test_a_dot_without_the_nop2_plugin_gives_way_to_pygraphviz(tmp_path, monkeypatch):
    (tmp_path / "dot").write_text("#!/bin/sh\necho 'Layout type: \"nop2\" not recognized' >&2\nexit 1\n")
    (tmp_path / "dot").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "visit0" in jsoup.draw_traversal(tree()).pipe("svg", encoding="utf-8")
    monkeypatch.setitem(sys.modules, "pygraphviz", None)
    assert "jsoup_nb[lab]" in jsoup.draw_traversal(tree())._repr_mimebundle_()["text/plain"]
