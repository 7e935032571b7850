"""Shadow roots: attached, searched, written, copied, edited, compared, cleaned and shown."""

import copy
import pickle

import pytest

import jsoup_nb as jsoup
from fuzz.shadow_roots import generated

OPEN = '<template shadowrootmode="open">'
INNER = '<p><template shadowrootmode="closed"><i>hot</i></template></p>'
CARD = f"<x-card>{OPEN}<h2>Tea</h2>{INNER}</template>light</x-card>"


def parse(markup=CARD, **options):
    return jsoup.parse(markup, shadow_roots=True, **options)


def test_a_root_is_attached_only_on_request():
    assert jsoup.parse(CARD).expect_first("x-card").shadow_root is None
    roots = [
        parse(),
        jsoup.Parser.html(shadow_roots=True).parse(CARD),
        jsoup.parse_fragment(CARD, shadow_roots=True),
        jsoup.trace(CARD, shadow_roots=True).document,
        jsoup.trace(parse()).document,
    ]
    for root in roots:
        host = root.expect_first("x-card")
        assert (host.shadow_root.mode, host.shadow_root.host, host.html) == ("open", host, "light")


def test_a_root_is_searched_on_its_own():
    page = parse(base_uri="https://example.test/")
    root = page.expect_first("x-card").shadow_root
    assert (page.select("h2, template"), page.text, root.select("i, x-card h2")) == ([], "light", [])
    inner = root.expect_first("p").shadow_root.expect_first("i")
    assert (inner.parent.mode, inner.owner_document, inner.base_uri) == ("closed", page, "https://example.test/")


def test_a_root_keeps_its_settings_and_no_other_attribute():
    root = parse("<p><template id=a shadowrootclonable=no shadowrootdelegatesfocus shadowrootmode=CLOSED>")
    root = root.expect_first("p").shadow_root
    assert (root.mode, root.clonable, root.delegates_focus, root.serializable) == ("closed", True, True, False)
    assert root.outer_html == (
        '<template shadowrootmode="closed" shadowrootdelegatesfocus="" shadowrootclonable=""></template>'
    )


@pytest.mark.parametrize(
    "markup",
    [
        f"<ul>{OPEN}",
        f"<font-face>{OPEN}",
        f"<svg><desc>{OPEN}",
        f"<table>{OPEN}",
        OPEN,
        "<p><template shadowrootmode>",
    ],
)
def test_elsewhere_a_template_stays_a_template(markup):
    assert parse(markup).dump() == jsoup.parse(markup).dump()
    assert jsoup.parse_fragment(markup, "div", shadow_roots=True).select("template")


def test_the_first_template_wins_and_is_written_first():
    page = parse(f"<p>a{OPEN}1</template>{OPEN}2</template>")
    assert page.body.html == f"<p>{OPEN}1</template>a{OPEN}2</template></p>"


def test_a_root_stays_with_a_host_that_the_parser_moves():
    assert parse(f"<b><p>{OPEN}1</template>2</b>").body.html == f"<b></b><p>{OPEN}1</template><b>2</b></p>"
    assert parse(f"<table><p>{OPEN}1</template>").body.html == f"<p>{OPEN}1</template></p><table></table>"


def test_selectedcontent_copies_only_clonable_roots():
    option = (
        f"<option><p>{OPEN}<b>1</b></template>2<p><template shadowrootmode=open shadowrootclonable>3</template>"
    )
    first, second = parse(f"<select><selectedcontent></selectedcontent>{option}").select("selectedcontent p")
    assert (first.outer_html, second.shadow_root.text) == ("<p>2</p>", "3")


def test_soup_survives_writing_copying_and_replaying():
    for number in range(150):
        case = generated(1, number)
        page, plain = case.parse(), jsoup.parse(case.markup)
        copies = [page.clone(), copy.deepcopy(page), pickle.loads(pickle.dumps(page)), case.trace().at(-1).document]
        if jsoup.parse(plain.outer_html).dump() == plain.dump() and not page.select("selectedcontent"):
            copies.append(parse(page.outer_html))
        assert {each.dump() for each in copies} == {page.dump()}, case


def test_pretty_and_shallow_copies_keep_the_root():
    assert not jsoup.diff(parse(), parse(parse().pretty()), ignore_whitespace=True)
    assert parse().expect_first("x-card").shallow_clone().outer_html == f"<x-card>{OPEN}</template></x-card>"


def test_a_node_in_a_root_is_pickled_with_its_page():
    page = parse()
    page, heading = pickle.loads(pickle.dumps((page, page.expect_first("x-card").shadow_root.child(0))))
    assert heading.parent is page.expect_first("x-card").shadow_root


def test_a_parser_pickled_before_the_option_still_parses():
    parser = jsoup.Parser()
    del vars(parser)["shadow_roots"]
    assert pickle.loads(pickle.dumps(parser)).parse(CARD).select("template")


def test_edits_keep_roots():
    page = parse()
    page.body.html = page.body.html
    host = page.expect_first("x-card")
    host.html = host.html
    assert page.body.html == CARD
    host.empty().wrap("<main>").shadow_root.empty().append("<tr><b>new")
    host.tag_name = "div"
    assert page.body.html == f"<main><div>{OPEN}<b>new</b></template></div></main>"


def test_edits_that_would_break_a_root_are_refused():
    host = parse().expect_first("x-card").empty()
    with pytest.raises(jsoup.JsoupError, match="inside itself"):
        host.shadow_root.append(host)
    with pytest.raises(jsoup.JsoupError, match="cannot have a shadow root"):
        host.tag_name = "br"
    assert host.shadow_root.remove().host is None
    host.tag_name = "br"
    assert host.outer_html == "<br>"


@pytest.mark.parametrize(("old", "new"), [("hot", "cold"), ("closed", "open"), ("<h2>", "<h2 id=a>")])
def test_diff_looks_inside(old, new):
    assert not jsoup.diff(parse(), CARD)
    assert len(jsoup.diff(parse(), CARD.replace(old, new))) == 1


@pytest.mark.parametrize("host", ["body", "div", "x-y"])
def test_the_cleaner_treats_a_root_as_its_template(host):
    page = parse(f"<{host}>{OPEN}<b onclick=a()>1</b><p>{OPEN}<script>a()</script></template></template>2")
    strict = jsoup.Safelist.none().add_tags("b", "p")
    assert jsoup.Cleaner(strict).clean(page).body.html == "<b>1</b><p></p>2"
    lax = strict.add_tags("template").add_attributes("template", "shadowrootmode")
    assert jsoup.Cleaner(lax).clean(page).body.html == f"{OPEN}<b>1</b><p>{OPEN}</template></p></template>2"
    report = jsoup.Cleaner(lax).report(page)
    assert {"onclick", "script"} <= {removal.attribute or removal.tag for removal in report}
    assert not jsoup.Cleaner(jsoup.Safelist.basic()).is_valid(parse(f"<p>{OPEN}<script>a()</script>"))


def test_views_show_the_root_and_then_the_children():
    page = parse()
    for shown in page.dump(), page._repr_html_(), jsoup.draw_tree(page).source:
        places = [shown.index(text) for text in ("#shadow-root (open)", "Tea", "#shadow-root (closed)", "hot")]
        assert places == sorted(places)
        assert "light" in shown[places[-1] :]
