import io
import re
from itertools import combinations
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageSequence

import jsoup_nb as jsoup
from jsoup_nb.tracing.changes import ChangeKind
from jsoup_nb.views.figures.layout import lay_out_parse
from jsoup_nb.views.outline import shown_children
from tests.suites import html5lib_tree_cases
from tests.views.drawn import engine, labels, size  # noqa: F401

ADOPTION = "<a><b><p>x</a>"
WIDE = "<table>" + "<tr><td>Some green tea<td>4.50</tr>" * 9 + f"stray</table>{ADOPTION}"


def rows_of(top, depth=0):
    yield top, depth
    for child in shown_children(top):
        yield from rows_of(child, depth + 1)


def drawn_rows(layout, step):
    """Each drawn node's number, and its depth going by the branches."""
    rows = []
    for place in layout.places:
        if place.first <= step < place.stop:
            above = [place]
            while above[-1].parent:
                above.append(above[-1].parent)
            assert all(each.first <= step < each.stop for each in above)
            rows.append((place.node, len(above) - 1))
    return rows


def check_layout(trace):
    log, layout = trace._log, lay_out_parse(trace._log)
    places, parents = {}, {}
    for step in range(len(trace)):
        changes = list(log.changes_in(step, step))
        spots = layout.at(step)
        if step and not any(change[0] <= ChangeKind.ADD_ATTRIBUTE for change in changes):
            assert spots == layout.at(step - 1)
            continue
        state = trace.at(step)
        rows = [row for top in (state.document, state.detached) if top is not None for row in rows_of(top)]
        drawn = drawn_rows(layout, step)
        assert [(log.nodes[number].node_name, depth) for number, depth in drawn] == [
            (node.node_name, depth) for node, depth in rows
        ]
        numbers = {node: number for (node, _), (number, _) in zip(rows, drawn, strict=True)}
        moved = {a for change, a, _, _ in changes if change == ChangeKind.MOVE}
        for (node, _), spot in zip(rows, spots, strict=True):
            parent = numbers.get(node._above)
            if parent in moved or parents.get(spot.node, parent) != parent:
                moved.add(spot.node)
            place = spot.x if layout.forks else spot.x - spot.box.width / 2, spot.y
            assert spot.node in moved or places.get(spot.node, place) == place
            places[spot.node], parents[spot.node] = place, parent
            if node._is_text and re.fullmatch(r"\w{1,12}", node.node_value, re.ASCII):
                assert node.node_value in spot.box.label
            if node._origin in ("moved", "implied", "cloned") and node._above and not node._is_root:
                assert spot.box.note == node._origin
            assert 0 <= spot.x - spot.box.width / 2 < spot.x + spot.box.width / 2 <= layout.width
        for a, b in combinations(spots, 2):
            assert (
                abs(a.x - b.x) >= (a.box.width + b.box.width) / 2
                or abs(a.y - b.y) >= (a.box.height + b.box.height) / 2
            )


def test_on_html5lib_the_drawn_nodes_are_the_tree_and_only_what_moves_changes_place():
    for case in html5lib_tree_cases():
        try:
            check_layout(jsoup.trace(case.markup, context=case.context, scripting=case.scripting[0]))
        except AssertionError as error:
            raise AssertionError(case.name) from error


@pytest.mark.parametrize(
    ("markup", "options"),
    [
        (WIDE, {}),
        ("<b><div><template shadowrootmode=open><i>a</template>c</b>d", {"shadow_roots": True}),
        ("<a:b xmlns:a='urn:a'><![CDATA[x]]><c/></a:b>", {"parser": jsoup.Parser.xml()}),
        ("", {}),
    ],
)
def test_rows_shadow_roots_and_xml(markup, options):
    trace = jsoup.trace(markup, **options)
    check_layout(trace)
    assert "Open elements" in labels(jsoup.draw_steps(trace, -1))


def test_a_detached_subtree_is_kept_and_shown():
    trace = jsoup.trace(ADOPTION)
    assert [trace.at(step).detached and trace.at(step).detached.outer_html for step in (25, 26, 27)] == [
        None,
        "<b><p>x</p></b>",
        None,
    ]
    assert "Detached" in trace.at(26)._repr_html_()
    assert {"detached", "p", '"x"'} < set(labels(jsoup.draw_steps(trace, 26)))
    assert {"b detached", '"x"'} < set(labels(jsoup.draw_tree(trace.at(26))))


def test_a_figure_has_each_part_of_each_step(engine):  # noqa: F811
    trace = jsoup.trace(ADOPTION)
    words = labels(jsoup.draw_steps(trace, [trace[25], 27], captions=[None, "Out it goes"]))
    assert {"Adoption agency: furthest block", "Adoption agency: move out", "Out it goes"} < set(words)
    assert "• The furthest block is <p>." in words
    assert [words.count(each) for each in ("</a>", "Open elements", "Active formatting", '"x"')] == [2] * 4


def test_every_slide_of_one_trace_has_the_same_size():
    trace = jsoup.trace(ADOPTION)
    assert len({tuple(size(jsoup.draw_steps(trace, step))) for step in (0, 9, 26, 28, -1)}) == 1


@pytest.mark.parametrize(("ending", "start"), [("svg", b"<?xml"), ("png", b"\x89PNG"), ("pdf", b"%PDF")])
def test_saving_a_figure(tmp_path, ending, start):
    jsoup.draw_steps(jsoup.trace(ADOPTION), slice(25, 27)).save(path := tmp_path / f"figure.{ending}")
    assert path.read_bytes().startswith(start)


def test_an_svg_moves_what_the_parser_moves_and_has_no_script(tmp_path):
    markup = '<b title="</svg>"><p>\\N&lt;script>\0\x0c\uffff</b><script>alert(1)</script>'
    animation = jsoup.animate(jsoup.trace(markup))
    svg = ElementTree.parse(animation.save(tmp_path / "a.svg")).getroot()
    names = {element.tag.partition("}")[2] for element in svg.iter()}
    assert names == {"svg", "g", "rect", "path", "text", "animate", "animateTransform"}
    moving = {each.findtext("{*}text") for each in svg if each.find("{*}animateTransform") is not None}
    assert {"p", "moved"} < moving
    assert not moving & {"html", "head", "body", "b"}
    assert 'src="data:image/svg+xml' in animation._repr_html_()


def test_a_gif_has_one_canvas_and_frames_for_a_move(tmp_path):
    animation = jsoup.animate(jsoup.trace(ADOPTION), steps=[24, 25, 26], seconds=1)
    gif = Image.open(io.BytesIO(animation.save(tmp_path / "a.GIF").read_bytes()))
    durations = [frame.info["duration"] for frame in ImageSequence.Iterator(gif)]
    assert len(durations) > len(animation) + 4
    assert durations[0] == 1000
    assert gif.info["loop"] == 0


def test_a_traversal_shows_the_answer_of_a_filter_only_once_it_is_given():
    node = jsoup.parse("<p>Hot <b>green</b> tea").expect_first("p")
    animation = jsoup.animate(
        node, lambda node, depth: jsoup.FilterResult.SKIP_CHILDREN if node.node_name == "b" else None
    )
    notes = [
        any(getattr(shape, "text", "") == "SKIP_CHILDREN" for shape in frame.values())
        for frame in animation._frames
    ]
    assert notes == [False] * 3 + [True] * 5


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda trace: jsoup.draw_steps(ADOPTION, 1), "takes a Trace"),
        (lambda trace: jsoup.draw_steps(trace, []), "empty"),
        (lambda trace: jsoup.draw_steps(trace, "3"), "step numbers"),
        (lambda trace: jsoup.draw_steps(trace, 99), "no step 99"),
        (lambda trace: jsoup.draw_steps(trace, trace), "up to 24"),
        (lambda trace: jsoup.draw_steps(trace, [1, 2], captions="One"), "2 in all"),
        (lambda trace: jsoup.draw_steps(trace, [1, 2], columns=0), "columns"),
        (lambda trace: jsoup.draw_steps(jsoup.trace("<p>" * 600), 1), r"reduce\(\)"),
        (lambda trace: jsoup.animate(ADOPTION), "takes a Trace"),
        (lambda trace: jsoup.animate(trace, [1, 2]), "steps="),
        (lambda trace: jsoup.animate(trace, seconds=0), "seconds"),
        (lambda trace: jsoup.animate(trace).save("a.mp4"), r"\.gif or \.svg"),
    ],
)
def test_bad_arguments(call, message):
    with pytest.raises(jsoup.JsoupError, match=message):
        call(jsoup.trace(ADOPTION))
