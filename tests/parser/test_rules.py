"""A few trees for each family of rules, worked out from the standard."""

import pytest

import jsoup_nb as jsoup
from tests.helpers import assert_trace_agrees, body, nodes_of

PAGES = {
    " <!--a--><?b c?>": "<!--a--><?b c?><html><head></head><body></body></html>",
    "<head><title>a</title><p>b": "<html><head><title>a</title></head><body><p>b</p></body></html>",
    "<head> a": "<html><head> </head><body>a</body></html>",
    "</head> <link>a": "<html><head><link></head> <body>a</body></html>",
    "<html a=1><body b=2><html a=3 c=4><body d>": '<html a="1" c="4"><head></head><body b="2" d=""></body></html>',
    "</body><!--a--></html><!--b-->c": "<html><head></head><body>c</body><!--a--></html><!--b-->",
    "<frameset>a b<frame></frameset>c": "<html><head></head><frameset> <frame></frameset></html>",
    "<p> <frameset></frameset></html><!--a-->": "<html><head></head><frameset></frameset></html><!--a-->",
    "a<frameset><frame>": "<html><head></head><body>a</body></html>",
}
BLOCKS = {
    "<p>a<div>b</div></p>": "<p>a</p><div>b</div><p></p>",
    "<p><button><p>a": "<p><button><p>a</p></button></p>",
    "<h1>a<h2>b</h3>c": "<h1>a</h1><h2>b</h2>c",
    "<li>a<div><li>b<ul><li>c": "<li>a<div></div></li><li>b<ul><li>c</li></ul></li>",
    "<dt>a<dd>b<dt>c": "<dt>a</dt><dd>b</dd><dt>c</dt>",
    "<span><div></span>a": "<span><div>a</div></span>",
    "<div/>a<tr>b": "<div>ab</div>",
    "<pre>\r\n\na</pre><pre>&#10;b</pre><pre><!---->\nc": "<pre>\na</pre><pre>b</pre><pre><!---->\nc</pre>",
}
TEXT_AND_INLINE = {
    "a\0b</br><image>": "ab<br><img>",
    "<textarea>\n<b>&amp;\0</textarea>": "<textarea>&lt;b&gt;&amp;\ufffd</textarea>",
    "<xmp><b>&amp;</xmp >a": "<xmp><b>&amp;</xmp>a",
    "<plaintext></plaintext>": "<plaintext></plaintext></plaintext>",
    "<script><!--<script></script>--></script>a": "<script><!--<script></script>--></script>a",
    "<ruby>a<rb>b<rtc><rt>c<rt>d<rb>": "<ruby>a<rb>b</rb><rtc><rt>c</rt><rt>d</rt></rtc><rb></rb></ruby>",
}
FORMATTING = {
    "<b>1<i>2</b>3</i>4": "<b>1<i>2</i></b><i>3</i>4",
    "<b>1<p>2</b>3": "<b>1</b><p><b>2</b>3</p>",
    "<b><i><span><p>1</b>2": "<b><i><span></span></i></b><i><p><b>1</b>2</p></i>",
    "<a><b><i><s><u><p></a>": "<a><b><i><s><u></u></s></i></b></a><i><s><u><p><a></a></p></u></s></i>",
    "<a id=1>a<a id=2>b": '<a id="1">a</a><a id="2">b</a>',
    "<nobr>a<nobr>b": "<nobr>a</nobr><nobr>b</nobr>",
    "<p><b><b><b><b><p>a": "<p><b><b><b><b></b></b></b></b></p><p><b><b><b>a</b></b></b></p>",
    "<object><b></object>a": "<object><b></b></object>a",
}
FORMS = {
    "<form><form>a</form>b": "<form>a</form>b",
    "<form><div></form>a</div>b": "<form><div>a</div></form>b",
    "<button>a<button>b": "<button>a</button><button>b</button>",
    "<select><div><option>a<option>b": "<select><div><option>a</option><option>b</option></div></select>",
    "<select><optgroup><option><hr>": "<select><optgroup><option></option></optgroup><hr></select>",
    "<select>a<select>b<select><input>": "<select>a</select>b<select></select><input>",
    "<select><button><selectedcontent></button><option>a<option selected>b": (
        "<select><button><selectedcontent>b</selectedcontent></button>"
        '<option>a</option><option selected="">b</option></select>'
    ),
}
TABLES = {
    "<table><td>a<th>b<tr>": "<table><tbody><tr><td>a</td><th>b</th></tr><tr></tr></tbody></table>",
    "<table><caption>a<col><tfoot>": "<table><caption>a</caption><colgroup><col></colgroup><tfoot></tfoot></table>",
    "a<table> <!--b--> c</table>": "a c<table> <!--b--></table>",
    "<table><b>a<tr><td>b</table>c": "<b>a</b><table><tbody><tr><td>b</td></tr></tbody></table><b>c</b>",
    "<table><table>": "<table></table><table></table>",
    "<table><td><table></table>a": "<table><tbody><tr><td><table></table>a</td></tr></tbody></table>",
    "<table><form><input type=HIDDEN><input>": '<input><table><form></form><input type="HIDDEN"></table>',
    "<table><a>1<p>2</a>3": "<a>1</a><p><a>2</a>3</p><table></table>",
}
TEMPLATES = {
    "<template><td>a</template>b": "<template><td>a</td></template>b",
    "<template><p><td>a": "<template><p>a</p></template>",
    "<template><tr>a</tr>": "<template><tr></tr>a</template>",
    "<table><template><col></template><tr>": "<table><template><col></template><tbody><tr></tr></tbody></table>",
    "<form><template><form>": "<form><template><form></form></template></form>",
    "<template shadowrootmode=open>a": '<template shadowrootmode="open">a</template>',
}
FOREIGN = {
    "<svg VIEWBOX=1><clippath/>\0</svg>": '<svg viewBox="1"><clipPath></clipPath>\ufffd</svg>',
    "<svg><g><p>a": "<svg><g></g></svg><p>a</p>",
    "<svg><font/><font size=1>": '<svg><font></font></svg><font size="1"></font>',
    "<p><svg><foreignobject><p>a": "<p><svg><foreignObject><p>a</p></foreignObject></svg></p>",
    "<div><svg><g></div>a": "<div><svg><g></g></svg></div>a",
    "<math definitionurl=a><mi><b>c": '<math definitionURL="a"><mi><b>c</b></mi></math>',
}


@pytest.mark.parametrize(("markup", "html"), PAGES.items())
def test_the_outline_of_a_page_is_completed(markup, html):
    assert jsoup.parse(markup).outer_html == html
    assert_trace_agrees(markup)


@pytest.mark.parametrize(
    ("markup", "html"), (BLOCKS | TEXT_AND_INLINE | FORMATTING | FORMS | TABLES | TEMPLATES | FOREIGN).items()
)
def test_body_content_becomes_the_tree_that_the_standard_specifies(markup, html):
    assert body("<body>" + markup) == html
    assert_trace_agrees("<body>" + markup)


def test_namespaces_change_at_the_integration_points():
    svg = jsoup.parse("<svg><a><desc><a><math><mi><mglyph/><q>").body.children[0]
    assert [node.tag.namespace.rpartition("/")[2] for node in nodes_of(svg)] == [
        *("svg", "svg", "svg", "xhtml"),
        *("MathML", "MathML", "MathML", "xhtml"),
    ]


def test_the_adoption_agency_gives_up_after_eight_rounds():
    assert body("<b>" + "<div>" * 9 + "</b>a") == (
        "<b></b>" + "<div><b></b>" * 7 + "<div><b><div>a</div></b>" + "</div>" * 8
    )
