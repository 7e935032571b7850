"""Trees written out: as the standard serialises them, and as html5lib-tests dumps them."""

import pytest

import jsoup_nb as jsoup
from tests import suites
from tests.helpers import body, first


@pytest.mark.parametrize(
    ("markup", "html"),
    [
        ("&lt;&gt;&amp;\xa0\"'é", "&lt;&gt;&amp;&nbsp;\"'é"),
        ("<p z='<>&amp;\xa0\"' a=\"'\" b>", '<p z="&lt;&gt;&amp;&nbsp;&quot;" a="\'" b=""></p>'),
        ("<br/><svg><link/></svg>", "<br><svg><link></link></svg>"),
        ("<style>a>b&</style><iframe><&</iframe>", "<style>a>b&</style><iframe><&</iframe>"),
        ("<svg><style>a>b</style><script>a>b", "<svg><style>a&gt;b</style><script>a&gt;b</script></svg>"),
        ("<noscript>&lt;", "<noscript>&lt;</noscript>"),
        ("<svg xlink:href=a>", '<svg xlink:href="a"></svg>'),
        ("<!--<&--><?a <&?><?b>", "<!--<&--><?a <&?><?b ?>"),
        ("<template><template>a</template>b</template>c", "<template><template>a</template>b</template>c"),
    ],
)
def test_markup_is_written_as_the_standard_serialises_it(markup, html):
    assert body("<body>" + markup) == html


@pytest.mark.parametrize(
    ("name", "outer", "inner"),
    [("p", "<p>a<br></p>", "a<br>"), ("br", "<br>", ""), ("template", "<template>b</template>", "b")],
)
def test_outer_html_has_the_elements_own_tags_and_html_does_not(name, outer, inner):
    element = first(jsoup.parse("<p>a<br></p><template>b</template>c"), name)
    assert (element.outer_html, str(element), element.html) == (outer, outer, inner)


@pytest.mark.parametrize(
    ("around", "written"),
    [
        ("<p>", "<b>&"),
        ("<p><template shadowrootmode=open>", "<b>&"),
        ("<template><p>", "&lt;b&gt;&amp;"),
        ("<template><p><template shadowrootmode=open>", "&lt;b&gt;&amp;"),
    ],
)
def test_with_scripting_a_noscript_is_raw_except_in_a_templates_content(around, written):
    page = jsoup.parse(f"{around}<noscript><b>&</noscript>", scripting=True, shadow_roots=True)
    for markup in page.outer_html, page.pretty(), page.child(0).clone().outer_html:
        assert f"<noscript>{written}</noscript>" in markup


def test_a_noscript_that_leaves_a_template_is_raw_again():
    page = jsoup.parse("<body><template><p><noscript><b></noscript>", scripting=True)
    paragraph = page.expect_first("template").content.child(0)
    assert paragraph.html == "<noscript>&lt;b&gt;</noscript>"
    page.body.append(paragraph)
    assert paragraph.html == "<noscript><b></noscript>"


def test_a_doctype_is_serialised_without_its_identifiers():
    assert jsoup.parse('<!DOCTYPE html PUBLIC "a" "b">').child_nodes[0].outer_html == "<!DOCTYPE html>"


@pytest.mark.parametrize(
    "markup",
    [
        '<!DOCTYPE html PUBLIC "-//W3C//DTD HTML 4.01 Transitional//EN"><p><table>',
        '<!DOCTYPE html PUBLIC "-//W3C//DTD XHTML 1.0 Transitional//EN" \'a"b\'><p>',
        '<!DOCTYPE html SYSTEM "about:legacy-compat"><p>',
        "<pre>\n\na<textarea>\n\nb</textarea></pre>",
        "<listing id=a>&#10;&#10;</listing>",
        "<svg><textarea>\na</textarea></svg>",
        "<pre>&#13;a&#13;\n</pre>",
        "<div title='a&#13;b'><p title='&#13;'></p></div>",
    ],
)
def test_a_saved_page_parses_to_the_same_tree(markup):
    page = jsoup.parse(markup)
    again = jsoup.parse(page.outer_html)
    assert (again.dump(), again.quirks_mode) == (page.dump(), page.quirks_mode)
    indented = jsoup.parse(page.pretty())
    assert (indented.quirks_mode, indented.pretty()) == (page.quirks_mode, page.pretty())
    kept = "pre, listing, textarea"
    assert [each.dump() for each in indented.select(kept)] == [each.dump() for each in page.select(kept)]
    fragment = jsoup.parse_fragment(markup)
    assert jsoup.parse_fragment(str(fragment)).dump() == fragment.dump()


def test_html_and_the_outer_html_of_an_element_stay_those_of_a_browser():
    page = jsoup.parse("<!DOCTYPE html PUBLIC 'a'><pre>\n\nb&#13;</pre>")
    assert page.html == "<!DOCTYPE html><html><head></head><body><pre>\nb\r</pre></body></html>"
    assert page.body.outer_html == "<body><pre>\nb\r</pre></body>"


def test_a_carriage_return_in_raw_text_is_not_saved_as_a_reference():
    page = jsoup.parse_fragment("<script></script>")
    page.child(0).append(jsoup.TextNode("a\r\nb")).after(jsoup.Comment("\r"))
    assert page.outer_html == "<script>a\r\nb</script><!--\r-->"


def test_dump_is_the_format_of_html5lib_tests_with_no_final_newline():
    markup = '<!DOCTYPE html PUBLIC "a"><template z=1 a=2>b\nc</template><svg xlink:href=d><!--e--><?f g?>'
    assert jsoup.parse(markup).dump().split("\n") == [
        '| <!DOCTYPE html "a" "">',
        "| <html>",
        "|   <head>",
        "|     <template>",
        '|       a="2"',
        '|       z="1"',
        "|       content",
        '|         "b',
        'c"',
        "|   <body>",
        "|     <svg svg>",
        '|       xlink href="d"',
        "|       <!-- e -->",
        "|       <?f g?>",
    ]


def test_a_dump_starts_at_its_node_and_leaves_out_the_siblings():
    fragment = jsoup.parse_fragment("<p>a</p>b")
    assert fragment.dump() == '| <p>\n|   "a"\n| "b"'
    assert fragment.children[0].dump() == '| <p>\n|   "a"'
    assert jsoup.parse_fragment("").dump() == ""


def test_pretty_breaks_lines_only_around_blocks():
    markup = (
        "<!doctype html><title>T</title><div>a\n  <b>b</b>c<pre>\n\n x</pre><a><p>d</p></a><ul><li>e</ul></div>"
    )
    assert jsoup.parse(markup).pretty().split("\n") == [
        "<!DOCTYPE html>",
        "<html>",
        "  <head>",
        "    <title>T</title>",
        "  </head>",
        "  <body>",
        "    <div>",
        "      a <b>b</b>c",
        "      <pre>",
        "",
        " x</pre>",
        "      <a>",
        "        <p>d</p>",
        "      </a>",
        "      <ul>",
        "        <li>e</li>",
        "      </ul>",
        "    </div>",
        "  </body>",
        "</html>",
    ]


def test_pretty_xml_leaves_mixed_content_alone():
    pretty = jsoup.parse_xml("<a> <b/><c>x  <d/></c></a>").pretty(indent=1)
    assert pretty == "<a>\n <b />\n <c>x  <d /></c>\n</a>"


@pytest.mark.parametrize("name", ["qq", "wikipedia"])
def test_pretty_keeps_a_real_pages_text_and_is_stable(name):
    document = jsoup.parse(suites.page_text(name))
    again = jsoup.parse(document.pretty())
    assert again.text == document.text
    assert again.pretty() == document.pretty()
