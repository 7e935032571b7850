"""Each kind of mistake: its code, its place and its fix. In a case, ^ marks the cause."""

import pytest

import jsoup_nb as jsoup

PAGE = "<!doctype html><html><head><title>t</title></head><body>{}</body></html>"
IN_BODY = [
    ("misplaced-in-table", "<table><tr>^x<td>y</table>", "<table><tr><td>x</td><td>y</table>"),
    (
        "misplaced-in-table",
        "<table>^<form><tr><td>y</tr></form></table>",
        "<form><table><tr><td>y</tr></table></form>",
    ),
    (
        "misplaced-table-part",
        "<div>^<td>a</td></div>",
        "<div><table><tbody><tr><td>a</td></tr></tbody></table></div>",
    ),
    ("misplaced-in-paragraph", "<P>a^<UL><li>b</UL></P>", "<P>a</P><UL><li>b</UL>"),
    ("misplaced-in-paragraph", "<p>a^<div>b</div>c</p>", "<div>a<div>b</div>c</div>"),
    ("misplaced-in-paragraph", "<p>a\n  ^<hr>\n</p>\n", "<p>a</p>\n  <hr>\n"),
    ("misplaced-in-select", "<select>^<input><option>a</select>", "<select><option>a</select><input>"),
    ("misplaced-in-foreign", "<svg>^<p>a</p></svg>", "<svg><foreignObject><p>a</p></foreignObject></svg>"),
    ("illegal-nesting", "<a href=x>a^<a href=y>b</a></a>", "<a href=x>a</a><a href=y>b</a>"),
    ("illegal-nesting", "<form>^<form id=b></form></form>", "<form><div id=b></div></form>"),
    ("illegal-nesting", "<h1>a^<h2>b</h2></h1>", "<h1>a</h1><h2>b</h2>"),
    ("self-closed-element", "^<my-icon /><p>a", "<my-icon></my-icon><p>a"),
    ("self-closed-element", "^<textarea/><p>a", "<textarea></textarea><p>a"),
    ("missing-end-tag", "<p>^<b>a</p><p>b</p>", "<p><b>a</b></p><p>b</p>"),
    ("missing-end-tag", "^<script>go();<p>a", "<script>go();</script><p>a"),
    (
        "missing-end-tag",
        "\n<div>\n  ^<div>a\n  <div>b</div>\n</div>",
        "\n<div>\n  <div>a</div>\n  <div>b</div>\n</div>",
    ),
    (
        "surplus-end-tag",
        "\n<div>\n  <p>a</p>\n  ^</div>\n  <p>b</p>\n</div>",
        "\n<div>\n  <p>a</p>\n  <p>b</p>\n</div>",
    ),
    ("surplus-end-tag", "<img src=a>^</img>", "<img src=a>"),
    ("mistyped-tag", "<span>a^</spna>", "<span>a</span>"),
    ("mistyped-tag", "<p><b>a^<b> b</p>", "<p><b>a</b> b</p>"),
    ("mistyped-tag", "^<tbale><tr><td>a</td></tr></table>", "<table><tr><td>a</td></tr></table>"),
    ("misnested-tags", "<b><i>a^</b></i>", "<b><i>a</i></b>"),
    ("misnested-tags", "<b>a<i>b^</b>c</i>", "<b>a<i>b</i></b><i>c</i>"),
    ("unfinished-tag", '^<p class="a"<b>x</b></p>', '<p class="a"><b>x</b></p>'),
    ("unfinished-tag", '<p>^<img src="a" /</p>', '<p><img src="a" /></p>'),
    ("unclosed-quote", '<a ^href="x>a</a><a href="y">b</a>', '<a href="x">a</a><a href="y">b</a>'),
    ("unopened-quote", '<a ^href=x">a</a>', '<a href="x">a</a>'),
    ("quote-in-value", "<img alt='it^'s'>", "<img alt='it&#39;s'>"),
    ("curly-quotes", "<p class=^“a b”>x", '<p class="a b">x'),
    ("unclosed-comment", "^<!-- a\n<p>b</p><!-- c -->", "<!-- a -->\n<p>b</p><!-- c -->"),
    ("bare-ampersand", "<p>?a=1^&copy=2", "<p>?a=1&amp;copy=2"),
    ("bare-ampersand", "<p>?a=1^&AElig=2", "<p>?a=1&amp;AElig=2"),
    ("broken-reference", "<p>^&nbps;", "<p>&nbsp;"),
    ("bare-less-than", "<p>List^<String> x</p>", "<p>List&lt;String> x</p>"),
    (
        "end-tag-in-script",
        "<script>a='^</script>';b='<script><\\/script>'</script>",
        "<script>a='<\\/script>';b='<script><\\/script>'</script>",
    ),
    ("invisible-character", "<p^\xa0id=a>x</p>", "<p id=a>x</p>"),
    ("duplicate-attribute", '<p class="a" ^class="b">', '<p class="a b">'),
]
WHOLE = [
    ("quirks-mode", "^<html><p>a", "<!DOCTYPE html><html><p>a"),
    ("quirks-mode", "^<doctype html><title>a</title>", "<!DOCTYPE html><title>a</title>"),
    ("mistyped-tag", "<!doctype html><title>a^</h3>\n<p>b", "<!doctype html><title>a</title>\n<p>b"),
    (
        "misplaced-before-body",
        "<!doctype html><head>^<img><link></head><body>",
        "<!doctype html><head><link></head><body><img>",
    ),
    ("misplaced-after-head", "<!doctype html><head></head>^<link><p>", "<!doctype html><head><link></head><p>"),
    ("misplaced-after-body", "<!doctype html><body></body>^<p>a</p>", "<!doctype html><body><p>a</p></body>"),
    ("duplicate-start-tag", "<!doctype html><body><p>^<body id=a>", "<!doctype html><body id=a><p>"),
    ("unclosed-quote", "<!doctype html><meta ^charset=\"utf-8'><p>a", '<!doctype html><meta charset="utf-8"><p>a'),
]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("code", "marked", "fixed"), [(code, PAGE.format(a), PAGE.format(b)) for code, a, b in IN_BODY] + WHOLE
)
def test_one_mistake_gives_one_finding_at_its_cause(code, marked, fixed, line_end):
    marked, fixed = marked.replace("\n", line_end), fixed.replace("\n", line_end)
    diagnosis = jsoup.diagnose(marked.replace("^", ""))
    assert [(each.code, each.offset) for each in diagnosis.errors] == [(code, marked.index("^"))]
    assert diagnosis.fixed == diagnosis.errors[0].fix.fixed == fixed


@pytest.mark.parametrize(
    "markup",
    [
        "<title>t</title><p>a<p>b<ul><li>c<li><p>d</ul><dl><dt>e<dd>f</dl>",
        "<table><caption>a<colgroup><col><thead><tr><th>b<tbody><tr><td>c<td>d</table>",
        "<select><optgroup label=a><option>b<option>c<optgroup label=d><option>e</select>",
        "<svg><path d='M0 0'/><title>a</title><foreignObject><p>b</p></foreignObject></svg><br/>",
        "<a href='?a=1&copy=2' title='a > b' onclick=\"go('<b>')\">AT&T & co</a>",
        "<script>if (a<b) write('<p>', '<\\/script>')</script><!--[if IE]><p><![endif]-->",
        "<template><tr><td>a</template><ruby>b<rp>(<rt>c<rp>)</ruby>",
    ],
)
def test_valid_html_has_no_errors(markup):
    assert jsoup.diagnose("<!doctype html>" + markup).errors == []


def test_independent_mistakes_each_get_their_own_errors():
    first, second = jsoup.diagnose("<!doctype html><a href=x>one<a href=y>two")
    assert [error.code for error in first.errors] == ["nested-element"]
    assert [error.code for error in second.errors] == ["eof-in-element"]


def test_look_alikes_tell_the_unclosed_tag_where_nothing_is_indented():
    card = "<div class=card>\n<div class=top>\n</div>\n<div class=text>\nx\n</div>\n</div>\n"
    page = "<!doctype html>\n" + card + card.replace("top>\n</div>", "top>") + card
    assert [each.line for each in jsoup.diagnose(page)] == [10]


def test_a_legal_surprise_is_one_note_however_often_it_comes():
    (note,) = jsoup.diagnose("<!doctype html>" + "<table><tr><td>a</table>" * 5)
    assert (note.severity, note.code, note.fix) == ("note", "implied-element", None)
    assert "5 places" in note.message


def test_a_wrong_charset_is_fixed_from_the_bytes():
    page = '<!doctype html>\r\n<meta charset="{}"><p>Déjà 天気'
    diagnosis = jsoup.diagnose(page.format("windows-1252").encode())
    assert [(each.code, each.line) for each in diagnosis] == [("wrong-charset", 2)]
    assert diagnosis.fixed == page.format("utf-8")


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_without_a_byte_order_mark_is_one_finding(encoding):
    (finding,) = jsoup.diagnose(PAGE.format("<p>a").encode(encoding))
    assert "UTF-16" in finding.message


def test_a_templates_braces_are_left_alone():
    page = PAGE.format('<p {% if a %}class="x"{% endif %}>')
    assert jsoup.diagnose(page).fixed == page
