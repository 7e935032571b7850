"""`find_text`, and `selector_for` from one example, from two, and with exclusions."""

import pytest

import jsoup_nb as jsoup

NEWS = """<nav><ul><li><a>Home</a><li><a>World</a></ul></nav><main>
<div class="css-1x9k2 story odd post-101"><h2><a>Rain</a></h2><a class=more>More</a></div>
<div class="css-1x9k2 story even featured"><h2><a><b>Sun</b></a></h2><a class=more>More</a></div>
<div class="css-1x9k2 story odd sponsored"><h2><a>Buy</a></h2></div>
<div class="css-1x9k2 story even"><h2><a>Snow</a></h2></div>
<div class="css-1x9k2 story odd sponsored"><h2><a>Sell</a></h2></div></main>
<aside><h2><a>About</a></h2><p>Rain or shine</aside><script>secret = 1</script>"""
HEADLINES = ["Rain", "Sun", "Buy", "Snow", "Sell"]


@pytest.mark.parametrize(
    ("markup", "text", "tags"),
    [
        ("<p>Hot <b>green</b> tea", "GREEN", ["b"]),
        ("<div><p>Hot <b>gr</b>een\n  tea", "green tea", ["p"]),
        ("<p>Tea <b>tea</b><p>tea", "tea", ["b", "p"]),
        ("<div><p>a</p><p>t</p></div>", "at", []),
        ("<div><p>a</p><p>t</p></div>", "a t", ["div"]),
        ("<p>It’s&nbsp;sum&shy;mer", "it's summer", ["p"]),
        ("<title>x</title><p hidden>x<p style='display:none'>x</p><script>x</script>", "x", []),
        ("<p>1<span hidden>0</span>5", "15", ["p"]),
    ],
)
def test_find_text(markup, text, tags):
    assert [each.tag_name for each in jsoup.parse(markup).find_text(text)] == tags


def found(markup, *examples, **options):
    doc = jsoup.parse(markup)
    return doc.select(jsoup.selector_for(doc, *examples, **options)).each_text


@pytest.mark.parametrize("examples", [["Rain"], ["Buy"], ["Rain", "Snow"], ["Sun", "Snow"]])
def test_examples_give_their_family_by_meaningful_names(examples):
    assert found(NEWS, *examples) == HEADLINES
    query = jsoup.selector_for(jsoup.parse(NEWS), *examples)
    assert len(query) < 20
    assert "css-" not in query
    assert ":nth" not in query


def test_a_second_example_widens_the_family():
    assert found(NEWS, "Rain", "About") == [*HEADLINES, "About"]


def test_exclude_takes_those_that_differ_in_the_same_way():
    assert found(NEWS, "Rain", exclude="Buy") == ["Rain", "Sun", "Snow"]


def test_exclude_takes_only_itself_if_nothing_else_sets_it_apart():
    assert found("<ul><li>a<li>b<li>c<li>d</ul>", "c", exclude=["a"]) == ["b", "c", "d"]


def test_exclude_can_name_one_place_in_a_grid():
    grid = "".join(f"<ul>{''.join(f'<li>{row}{column}' for column in 'abc')}</ul>" for row in "123")
    assert found(grid, "1a", exclude="2b") == ["1a", "1b", "1c", "2a", "2c", "3a", "3b", "3c"]


def test_cells_give_their_column():
    table = "<table><tr><th>Tea<th>Price<tr><td>Assam<td>3<tr><td>Sencha<td>4</table>"
    assert found(table, "3") == ["3", "4"]
    assert found(table, "3", "Sencha") == ["Assam", "3", "Sencha", "4"]


def test_names_are_escaped():
    assert found("<p class='md:w-1/2'>a<p class='md:w-1/2'>b<p>c", "a") == ["a", "b"]


def test_the_query_is_for_the_root_that_was_given():
    menu = jsoup.parse("<ul><li>a<ul><li>x</ul><li>b</ul>").expect_first("ul")
    assert menu.select(jsoup.selector_for(menu, "b")) == menu.children


@pytest.mark.parametrize(
    ("examples", "options", "words"),
    [
        (["Snoww"], {}, "nearest text is 'Snow'"),
        (["secret"], {}, "<script>, which is not shown"),
        (["Snow", "or shine"], {}, "'Snow' and <p> 'Rain or shine'"),
        ([], {}, "at least one example"),
        ([" "], {}, "blank"),
        ([3], {}, "not int"),
        ([jsoup.Element("p")], {}, "not an element inside"),
        (["Snow"], {"exclude": "Snow"}, "both an example and excluded"),
    ],
)
def test_refusals(examples, options, words):
    with pytest.raises(jsoup.JsoupError, match=words):
        found(NEWS, *examples, **options)


def test_any_depth():
    markup = "<div>" * 3000 + "<ul><li>Tea<li>Jam</ul>"
    assert found(markup, "Tea") == ["Tea", "Jam"]
    assert len(jsoup.records(jsoup.parse(markup), "Tea")) == 2


def listing(*classes):
    return "<ul class=issues>" + "".join(f"<li class='{name}'><a>n{at}</a>" for at, name in enumerate(classes))


def test_a_class_that_both_examples_have_is_kept():
    issues = listing(*(f"issue {state}" for state in ("open", "closed", "open", "open", "closed", "closed")))
    assert found(issues, "n0", "n2") == ["n0", "n2", "n3"]
    assert len(found(issues, "n0")) == len(found(issues, "n0", "n1")) == 6


@pytest.mark.parametrize(
    "classes",
    [
        ["odd", "even", "odd", "even", "odd"],
        ["item", "item active", "item", "item", "item"],
        ["item collapsed", "item expanded active", "item collapsed", "item collapsed", "item collapsed"],
    ],
)
def test_stripes_and_the_active_item_stay_in_the_family(classes):
    assert len(found(listing(*classes), "n0", "n2")) == 5


def test_a_cell_that_lays_out_a_table_is_no_column():
    halves = [f"<td><table><tr><td><a>{half}1</a><tr><td><a>{half}2</a></table>" for half in "abcd"]
    assert len(found(f"<table><tr>{''.join(halves[:2])}<tr>{''.join(halves[2:])}</table>", "a1", "a2")) == 8


def test_a_variant_beside_the_examples_is_another_part_and_one_in_their_place_is_not():
    cards = [
        "<b class=price>1</b><b class='price old'>2</b>",
        "<b class=price>3</b>",
        "<b class='price sale'>4</b>",
    ]
    markup = "".join(f"<div class=card><h3>Tea</h3>{card}</div>" for card in cards)
    assert found(markup, "1") == found(markup, "1", "3") == ["1", "3", "4"]


def test_a_long_chain_loses_the_tags_that_it_can_do_without():
    cell = "<table><tr><td><div><ul><li>{0}1<li>{0}2</ul></div></table>"
    markup = f"<div><div>{cell.format('a')}</div></div><div>{cell.format('b')}</div>"
    query = jsoup.selector_for(jsoup.parse(markup), "a1", "a2")
    assert found(markup, "a1", "a2") == ["a1", "a2"]
    assert "tbody" not in query


@pytest.mark.parametrize(
    "markup",
    [
        listing("nav-news", "nav-sport", "nav-shop"),
        listing("nav-news wide", "nav-sport wide", "nav-shop"),
        listing("", "special", ""),
        "<ul><li><a class=news>n0</a><li><a class=sport>n1</a><li><a class=shop>n2</a></ul>",
        "<table><tr><th>Tea<th>Price<tr><td>n0<td>3<tr class=best><td>n1<td>4<tr><td>n2<td>5</table>",
    ],
)
def test_a_class_that_only_one_item_has_does_not_narrow_one_example(markup):
    assert found(f"{markup}<footer><ul><li><a>About</a></ul></footer>", "n1") == ["n0", "n1", "n2"]


def test_a_class_that_names_a_part_does_narrow_one_example():
    cards = "".join(f"<ul class=card><li class=name>Tea<li class=price>{price}</ul>" for price in "34")
    assert found(cards, "3") == ["3", "4"]
    assert found("<ul><li><span>Tea</span> <span class=new>New</span><li><span>Jam</span></ul>", "New") == ["New"]


def lists_beside(*headings):
    row = "<tr><th>{0}<td><ul><li>{1}1<li>{1}2<li>{1}3</ul>"
    return f"<table>{''.join(map(row.format, headings, 'abc'))}</table>"


@pytest.mark.parametrize("heading", ["Green", "Green (loose) teas", "«Thé vert»", "緑茶", "1990s, 'raw'", "x\\y)"])
def test_examples_beside_one_row_heading_are_named_by_it(heading):
    markup = lists_beside("Black", heading, "White")
    assert found(markup, "b1", "b3") == ["b1", "b2", "b3"]
    assert len(found(markup, "b1")) == len(found(markup, "b1", "c2")) == 9


def test_a_row_heading_finds_its_row_wherever_that_stands():
    query = jsoup.selector_for(jsoup.parse(lists_beside("Black", "Green", "White")), "b1", "b2")
    assert query == "th:contains(Green) + td li"
    assert jsoup.parse(lists_beside("Green", "Oolong")).select(query).each_text == ["a1", "a2", "a3"]


def test_a_row_heading_that_is_part_of_another_does_not_take_in_that_row():
    assert found(lists_beside("White", "Green", "Green blends"), "b1", "b2") == ["b1", "b2", "b3"]


def test_what_is_excluded_beside_a_row_heading_stays_out():
    markup = lists_beside("Black", "Green", "White").replace("<li>b2", "<li class=ad>b2<li>b4")
    assert found(markup, "b1", "b3", exclude="b2") == ["b1", "b4", "b3"]


def test_a_pair_that_fills_its_cell_means_every_row():
    markup = lists_beside("Black", "Green", "White")
    assert len(found(markup, "b1", "b2", "b3")) == 3
    assert len(found(markup.replace("<li>b3", ""), "b1", "b2")) == 8
