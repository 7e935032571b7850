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
    (
        "missing-end-tag",
        "^<a href=a>a<ul><li><a href=b>b</a><li><a href=c>c</a></ul>",
        "<a href=a>a</a><ul><li><a href=b>b</a><li><a href=c>c</a></ul>",
    ),
    (
        "missing-end-tag",
        "\n^<ul>\n  <li>a <b>b</b>\n  <li>c\n<h2>d</h2>",
        "\n<ul>\n  <li>a <b>b</b>\n  <li>c\n</ul>\n<h2>d</h2>",
    ),
    ("missing-end-tag", "^<label>a<input><select></select>", "<label>a<input></label><select></select>"),
    ("missing-end-tag", "^<legend>a<label>b</label>", "<legend>a</legend><label>b</label>"),
    ("missing-end-tag", "^<video><source><div>a</div>", "<video><source></video><div>a</div>"),
    ("missing-end-tag", "<svg>^<title>a<path/></svg>", "<svg><title>a</title><path/></svg>"),
    ("missing-end-tag", '<svg>^<path d="M0"><g/></svg>', '<svg><path d="M0"/><g/></svg>'),
    ("missing-end-tag", "<svg>^<circle r=2/></svg>", "<svg><circle r=2 /></svg>"),
    (
        "misplaced-in-foreign",
        "<svg>^<font size=4>a</font></svg>",
        "<svg><foreignObject><font size=4>a</font></foreignObject></svg>",
    ),
    ("misplaced-in-foreign", "<svg><text>^<b>a</b></text></svg>", "<svg><text><tspan>a</tspan></text></svg>"),
    ("misplaced-table-part", "<table>^<td>a</tbody></table>", "<table><tr><td>a</tr></tbody></table>"),
    (
        "misplaced-in-table",
        "<table><tr>^<a href=x><td>a</td></a></table>",
        "<table><tr><td><a href=x>a</a></td></table>",
    ),
    ("misnested-tags", "<b><p>a^</b> b</p>", "<p><b>a</b> b</p>"),
    ("mistyped-tag", "<p>a <b>b</b>^<p/>", "<p>a <b>b</b></p>"),
    ("mistyped-tag", "<script>go()^</style><p>a", "<script>go()</script><p>a"),
    ("malformed-tag", "<p><b>a^/b> b</p>", "<p><b>a</b> b</p>"),
    ("malformed-tag", '<p>See ^a href="x">a</a></p>', '<p>See <a href="x">a</a></p>'),
    ("malformed-tag", "^<<p>a</p>", "<p>a</p>"),
    ("malformed-tag", '<p id=^="a">', '<p id="a">'),
    ("malformed-tag", '<p id="a" ^title"b">', '<p id="a" title="b">'),
    ("malformed-tag", '<p id="a"^"title="b">', '<p id="a" title="b">'),
    ("quote-in-value", '<img src="^"a.png" alt="b">', '<img src="a.png" alt="b">'),
    ("quote-in-value", '<p x-text="n > 1 ? ^"a" : b"></p>', '<p x-text="n > 1 ? &quot;a&quot; : b"></p>'),
    ("unclosed-quote", '<input ^name="a required><input id="b">', '<input name="a" required><input id="b">'),
    ("unclosed-quote", '<li ^class="a selected><b id="b">c</b>', '<li class="a selected"><b id="b">c</b>'),
    ("unclosed-comment", '<script>^<!--\nw("<script>")</script><p>a', '<script>//\nw("<script>")</script><p>a'),
    ("unclosed-comment", '<script>w("^<!--<script>")</script>', '<script>w("\\x3C!--<script>")</script>'),
    ("bare-less-than", "<p>Use the ^<script> tag.</p>", "<p>Use the &lt;script> tag.</p>"),
    ("bare-less-than", "<p>In <code>^<div></code>.</p>", "<p>In <code>&lt;div></code>.</p>"),
    ("bare-ampersand", '<a href="?a=1^&copy">a</a>', '<a href="?a=1&amp;copy">a</a>'),
    ("broken-reference", "<p>a ^&mdash b", "<p>a &mdash; b"),
]
WHOLE = [
    ("mistyped-tag", "<!doctype html><head><meta>^<head>\n<body>", "<!doctype html><head><meta></head>\n<body>"),
    ("mistyped-tag", "<!doctype html><body><p>a</p>^<body></html>", "<!doctype html><body><p>a</p></body></html>"),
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
        '<div data-end="a>b</div>"></div><script>a = b &mdash</script><a href="?a&rarr">c</a>',
        "<p>A <b> tag</b>, a <textarea> here</textarea> and <code><br></code><svg><font></font></svg>",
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


def test_control_characters_in_mojibake_do_not_spoil_other_fixes():
    charset, unclosed = jsoup.diagnose('<!doctype html><meta charset="latin1"><p><b>a</p>“Rashōmon”'.encode())
    assert [error.code for error in charset.errors] == ["control-character-in-input-stream"] * 2
    assert [edit.text for edit in unclosed.fix.edits] == ["</b>"]


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_without_a_byte_order_mark_is_one_finding(encoding):
    with pytest.warns(UnicodeWarning, match="UTF-16"):
        (finding,) = jsoup.diagnose(PAGE.format("<p>a").encode(encoding))
    assert "UTF-16" in finding.advice


@pytest.mark.parametrize(
    ("markup", "lines"),
    [
        ("<ul>\n<li>a</il>\n<li>b</li>\n</ol>", [2, 4]),
        ("<fieldset>\n<select><option>a</option>\n<textarea></textarea>\n</fieldest>", [2, 4]),
    ],
)
def test_two_mistakes_in_tags_close_together_are_two_findings(markup, lines):
    assert [each.line for each in jsoup.diagnose(PAGE.format(markup)).errors] == lines


@pytest.mark.parametrize(
    ("markup", "effect"),
    [
        ("<dl><dd>a<h2>b</h2>", "so <h2> at 2:10 ends up inside it."),
        ("<div>\n  <div>a\n</div>", "That end tag was meant for <div> at 2:1."),
        ("<select><option>a</option><select>", "It closes the <select> all the same."),
        ("<h2>a<h2><p>b</p>", "It closes the <h2> but opens another, which stays open"),
        ("<p>Use the <script> tag.<p>a", "is read as the text of a <script>, so <p> at 2:25 is not in the tree."),
        ("<svg><clipPath><g></clipPath></svg>", "until </clipPath> at 2:19"),
    ],
)
def test_the_effect_is_true_of_the_tree(markup, effect):
    (finding,) = jsoup.diagnose("<!doctype html>\n" + markup).errors
    assert effect in finding.effect


@pytest.mark.parametrize(
    "markup", ['<p {% if a %}class="x"{% endif %}>', "<table>{% for a in b %}<tr><td>c</tr>{% endfor %}</table>"]
)
def test_a_templates_braces_are_left_alone(markup):
    page = PAGE.format(markup)
    assert jsoup.diagnose(page).fixed == page


def edited_lines(markup):
    shown = jsoup.parse(jsoup.diagnose(f"<!DOCTYPE html>\n{markup}").fixed._repr_html_())
    return [line.text for line in shown.select(".jnb-hunks .jnb-ins")]


def test_the_edits_of_a_line_are_shown_together_in_the_whole_line():
    notice = '<div class="notice">Closed on Wednesday and on Sunday</div>'
    assert edited_lines(f"<table>\n{notice}\n</table>") == [f"3 + <tr><td>{notice}</td></tr>"]


def test_an_edited_line_says_where_it_is_cut():
    [line] = edited_lines(f"<p>{'a' * 200}<b>x</p><p>{'z' * 200}</p>")
    assert line.startswith("2 + …aaa")
    assert "<b>x</b></p>" in line
    assert line.endswith("zzz…")


@pytest.mark.parametrize("snippet", ["<svg><title>Tea</title></svg>", '<p><meta itemprop="a" content="b"></p>'])
def test_a_title_or_meta_that_belongs_in_a_body_does_not_make_a_snippet_a_page(snippet):
    assert jsoup.diagnose(snippet).errors == []


def test_text_before_the_doctype_is_one_mistake_where_no_body_is_written():
    (finding,) = jsoup.diagnose("x<!DOCTYPE html><html lang=en><p>b</html>")
    assert finding.fix.fixed == "<!DOCTYPE html><html lang=en>x<p>b</html>"
