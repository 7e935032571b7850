"""Each rule's docstring is true, and the newer rules tell a typo from what only looks like one."""

import pytest

import jsoup_nb as jsoup
from jsoup_nb.checking.diagnosis.rules import RULES
from scripts.write_codes import read_docstring


def found(markup):
    """All but the note that every snippet gets."""
    return [each for each in jsoup.diagnose(markup) if (each.code, each.severity) != ("quirks-mode", "note")]


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.code)
def test_the_examples_in_its_docstring(rule):
    wrong, right = (example.replace(r"\xa0", "\xa0") for example in read_docstring(rule)[1:])
    (finding,) = [
        each for each in found(wrong.encode()) if each.code != "implied-element" or each.code == rule.code
    ]
    assert (finding.code, finding.severity) == (rule.code, rule.severity)
    assert rule.code not in [each.code for each in found(right.encode())]
    assert rule.check.__module__.endswith(rule.code.replace("-", "_"))
    if rule.severity == "error":
        assert finding.fix.fixed == right


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ('<a href+"/a">a</a>', '<a href="/a">a</a>'),
        ('<img src:"a.png" alt="">', '<img src="a.png" alt="">'),
        ("<br\\>", "<br>"),
        ('<a href="/docs/>a</a>', '<a href="/docs/">a</a>'),
        ('<a href"/a?b=c">a</a>', '<a href="/a?b=c">a</a>'),
        ('<p class=\\"a b\\">a</p>', '<p class="a b">a</p>'),
        ('<p role="alert>No "<em>a</em>"</p>', '<p role="alert">No "<em>a</em>"</p>'),
        ('<p>Nextspan class="a">b</span></p>', '<p>Next<span class="a">b</span></p>'),
        ("<p>text<?p>", "<p>text</p>"),
        ("<main><div data-toggle><p>a</p></main>", "<main><div data-toggle><p>a</p></div></main>"),
        ("<table><tr>\n<td>\na\n<td>\n<td>b</td></table>", "<table><tr>\n<td>\na\n</td>\n<td>b</td></table>"),
        ("<p class=lead wide hidden>a</p>", '<p class="lead wide" hidden>a</p>'),
        ("<p><<code>x</code></p>", "<p><code>x</code></p>"),
        ("<p><b>x<</b> y</p>", "<p><b>x</b> y</p>"),
        ("<p>text<(p>", "<p>text</p>"),
        ("<p><i>a</<i></p>", "<p><i>a</i></p>"),
        ("<p><a href=a>a</a>> b</p>", "<p><a href=a>a</a> b</p>"),
        ("<h3><SMALL>>Rare</SMALL></h3>", "<h3><SMALL>Rare</SMALL></h3>"),
        ("<p><a href=a>a</a><\n</p>", "<p><a href=a>a</a>\n</p>"),
        ('<p><a href="a">">a</a></p>', '<p><a href="a">a</a></p>'),
        ('<p><img src="a">/></p>', '<p><img src="a"></p>'),
        ('<p><a href="a"> class="b">a</a></p>', '<p><a href="a" class="b">a</a></p>'),
        ("<ul><li>a./li><li>b</li></ul>", "<ul><li>a.</li><li>b</li></ul>"),
        ("<p>a /span></p>", "<p>a </p>"),
        ("<ul>\n <li>\n  <div>a\n  </li>\n </div>\n</ul>", "<ul>\n <li>\n  <div>a\n  </div>\n </li>\n</ul>"),
        ("<dl><dd><section>a</dd></section></dl>", "<dl><dd><section>a</section></dd></dl>"),
        ("<ul><li>a<li><li>b</li></ul>", "<ul><li>a</li><li>b</li></ul>"),
        ("<p>a<p>\n<h2>b</h2>", "<p>a</p>\n<h2>b</h2>"),
        ("<select><option>a<option></select>", "<select><option>a</option></select>"),
        ('<div>a <img src="a.p\n</div>', "<div>a \n</div>"),
        ('<div>a <a href="/te…</div>', "<div>a …</div>"),
        ("<p><figure></p><p>a</p><p></figure></p>", "<figure><p>a</p></figure>"),
        ("<h2>a</h2>\n  <p>b</p>\n</aside>", "<h2>a</h2>\n<aside>\n  <p>b</p>\n</aside>"),
        ("<p><a href=a><code>a</p>", "<p><a href=a><code>a</code></a></p>"),
    ],
)
def test_a_mistake_is_one_error_and_is_undone(wrong, right):
    (finding,) = jsoup.diagnose(wrong).errors
    assert finding.fix.fixed == right


@pytest.mark.parametrize(
    "markup",
    [
        "<a href=a>Home</a>><a href=b>Tea</a> <a href=c>></a> <a href=d>>></a> <b>>= 3</b> <i>>100</i>",
        "<p>> quoted</p><p>List&lt;<a href=t>T</a>> and &lt;/li> and &lt;a href='a'>a&lt;/a></p>",
        "<pre><span>&lt;/</span><span>li</span><span>></span> ul>li</pre>",
        "<p>speed in m/s>5, x/a>1 and cat dir/a> out</p>",
        "<p>and/or> 3</p><img src=a alt title><input value=a required><div class=a v-cloak data-b>c</div>",
        "<table><tbody><tr><td>a<td><td>b</table>",
        "<my-list class=a sticky></my-list><rref>a</rref><ul><template></template><li>a</ul>",
        "<p id=a></p><template><p id=a></p></template><a name=a><input></a><a href=a><input type=hidden></a>",
    ],
)
def test_what_only_looks_like_a_mistake_is_left_alone(markup):
    assert found(markup) == []


def test_text_before_an_old_doctype_is_one_error():
    doctype = '<!DOCTYPE html PUBLIC "-//W3C//DTD XHTML 1.0 Strict//EN" "http://www.w3.org/TR/xhtml1/DTD/a.dtd">'
    diagnosis = jsoup.diagnose(f"Hi{doctype}<html><head></head><body></body></html>")
    assert [each.code for each in diagnosis.errors] == ["misplaced-before-body"]
    assert doctype in diagnosis.fixed


def test_a_form_that_the_parser_keeps_is_not_said_to_be_dropped():
    diagnosis = jsoup.diagnose("<form><math><mtext></form><form>")
    assert len(diagnosis.document.select("form")) == 2
    assert not [each for each in diagnosis if "drops" in each.effect]


def test_an_error_that_no_rule_explains_has_advice_of_its_own():
    (finding,) = found("<ruby><span><rt>a</rt></span></ruby>")
    assert (finding.code, finding.advice) == ("misplaced-ruby-part", "Put it directly inside a <ruby>.")


def test_a_snippet_that_begins_with_a_cell_gets_a_note_and_is_still_checked():
    note, error = found("<td>a</td><td><b>b</td>")
    assert (note.code, note.severity, error.code, error.column) == (
        "misplaced-table-part",
        "note",
        "missing-end-tag",
        15,
    )


def test_a_control_character_that_is_part_of_a_misread_letter_is_not_removed():
    (finding,) = jsoup.diagnose("<!doctype html><p>a”b".encode(), encoding="windows-1252")
    assert (finding.code, finding.advice, finding.fix) == ("invisible-character", "Read the page as UTF-8.", None)


@pytest.mark.parametrize("again", ['id="a b"', "ID='a b'", 'id = "a b"', 'title="id=x"\nid\n=\t"a b"'])
def test_a_duplicate_id_is_found_however_it_is_written(again):
    assert [each.code for each in found(f'<p id="a b">1</p><p {again}>2</p>')] == ["duplicate-id"]


@pytest.mark.parametrize("other", ['id="a c"', 'data-id="a b"', "title='id=\"a b\"'"])
def test_what_only_looks_like_the_same_id_is_no_duplicate(other):
    assert found(f'<p id="a b">1</p><p {other}>id="a b"</p>') == []


def test_bad_indentation_is_not_blamed_on_two_mistakes_that_cancel_out():
    starts = "".join(f"{' ' * depth}<div>\n" for depth in range(12))
    ends = "".join(f"{' ' * (depth - 1)}</div>\n" for depth in range(11, 0, -1))
    page = f"<main>\n{starts}{ends}<hr></div>\n</main><section><div>a</section>"
    assert [each.message for each in jsoup.diagnose(page).errors] == ["<div> has no end tag."]
