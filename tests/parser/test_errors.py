"""Each error has a code, a sentence that names what is involved, and a place."""

import pytest

import jsoup_nb as jsoup
from jsoup_nb.parser.errors import StreamError
from jsoup_nb.parser.tokenizer.codes import Error as TokenizerError
from jsoup_nb.parser.tree.codes import Error as TreeError

DOCTYPE = "<!DOCTYPE html>"

# The code, markup that has the mistake, and what the message must name.
IN_THE_PROLOGUE = [
    ("missing-doctype", "<p>", "<p>"),
    ("obsolete-doctype", "<!DOCTYPE svg>", DOCTYPE),
    ("abrupt-doctype-public-identifier", '<!DOCTYPE html PUBLIC "a>', "public"),
    ("abrupt-doctype-system-identifier", '<!DOCTYPE html SYSTEM "a>', "system"),
    ("eof-in-doctype", "<!DOCTYPE html", "<!DOCTYPE>"),
    ("invalid-character-sequence-after-doctype-name", "<!DOCTYPE html 5>", "PUBLIC SYSTEM"),
    ("missing-doctype-name", "<!DOCTYPE>", "name"),
    ("missing-doctype-public-identifier", "<!DOCTYPE html PUBLIC>", "PUBLIC"),
    ("missing-doctype-system-identifier", "<!DOCTYPE html SYSTEM>", "SYSTEM"),
    ("missing-quote-before-doctype-public-identifier", "<!DOCTYPE html PUBLIC a>", "public"),
    ("missing-quote-before-doctype-system-identifier", "<!DOCTYPE html SYSTEM a>", "system"),
    ("missing-whitespace-after-doctype-public-keyword", '<!DOCTYPE html PUBLIC"a">', "PUBLIC"),
    ("missing-whitespace-after-doctype-system-keyword", '<!DOCTYPE html SYSTEM"a">', "SYSTEM"),
    ("missing-whitespace-before-doctype-name", "<!DOCTYPEhtml>", "space"),
    ("missing-whitespace-between-doctype-public-and-system-identifiers", '<!DOCTYPE a PUBLIC "b""c">', "space"),
    ("unexpected-character-after-doctype-system-identifier", '<!DOCTYPE html SYSTEM "a" b>', "system"),
]
AFTER_A_DOCTYPE = [
    ("surrogate-in-input-stream", "\ud800", "U+D800"),
    ("noncharacter-in-input-stream", "\U0001ffff", "U+1FFFF"),
    ("control-character-in-input-stream", "\x1b", "U+001B"),
    ("unexpected-null-character", "<p a='\0'>", "NUL"),
    ("eof-before-tag-name", "<", "ends"),
    ("eof-in-tag", '<img src="a>', "<img>"),
    ("invalid-first-character-of-tag-name", "<3", "'3' &lt;"),
    ("missing-end-tag-name", "</>", "</>"),
    ("end-tag-with-attributes", "<p></p id=a>", "</p>"),
    ("end-tag-with-trailing-solidus", "<p></p/>", "</p>"),
    ("unexpected-solidus-in-tag", "<p / id=a>", "<p>"),
    ("duplicate-attribute", "<p lang=a LANG=b>", "<p> lang"),
    ("missing-attribute-value", "<p lang=>", "<p> lang"),
    ("missing-whitespace-between-attributes", '<p lang="a"dir="b">', "<p> lang"),
    ("unexpected-character-in-attribute-name", "<p <b>", "<p> '<'"),
    ("unexpected-character-in-unquoted-attribute-value", "<img src=?a=b>", "<img> src '='"),
    ("unexpected-equals-sign-before-attribute-name", "<p =a>", "<p>"),
    ("abrupt-closing-of-empty-comment", "<!-->", "comment"),
    ("eof-in-comment", "<!--a", "-->"),
    ("incorrectly-closed-comment", "<!--a--!>", "--!>"),
    ("incorrectly-opened-comment", "<!a>", "<!"),
    ("nested-comment", "<!-- <!-- -->", "<!--"),
    ("cdata-in-html-content", "<![CDATA[a]]>", "CDATA"),
    ("eof-in-cdata", "<svg><![CDATA[a", "]]>"),
    ("eof-in-script-html-comment-like-text", "<script><!--a", "<script>"),
    ("disallowed-processing-instruction-target", "<?XML a?>", "<?xml"),
    ("eof-in-processing-instruction", "<?a b", "instruction"),
    ("invalid-first-character-of-processing-instruction-target", "<?=a?>", "'='"),
    ("invalid-processing-instruction-target", "<?a:b?>", "':'"),
    ("absence-of-digits-in-numeric-character-reference", "&#x;", "&#x"),
    ("character-reference-outside-unicode-range", "&#x110000;", "&#x110000;"),
    ("control-character-reference", "&#128;", "&#128;"),
    ("missing-semicolon-after-character-reference", "&copy 2000", "&copy"),
    ("noncharacter-character-reference", "&#xFFFF;", "&#xFFFF;"),
    ("null-character-reference", "&#0;", "&#0;"),
    ("surrogate-character-reference", "&#xD800;", "&#xD800;"),
    ("unknown-named-character-reference", "&zebra;", "&zebra;"),
    ("misplaced-doctype", DOCTYPE, "<!DOCTYPE>"),
    ("duplicate-start-tag", "<body><body>", "<body>"),
    ("head-content-after-head", "</head><link>", "<link> </head>"),
    ("misplaced-in-head-noscript", "<noscript><img>", "<img> <noscript>"),
    ("content-after-body", "</body><p>", "<p> </body>"),
    ("misplaced-frameset", "x<frameset>", "<frameset> <body>"),
    ("misplaced-in-frameset", "<frameset><p>", "<p> <frameset>"),
    ("unexpected-start-tag", "<p><head>", "<head> <p>"),
    ("unexpected-end-tag", "<p></span>", "</span>"),
    ("blocked-end-tag", "<span><div></span>", "</span> <div>"),
    ("end-tag-without-paragraph", "x</p>", "</p>"),
    ("end-tag-for-line-break", "</br>", "</br> <br>"),
    ("image-start-tag", "<image>", "<image> <img>"),
    ("non-void-html-element-start-tag-with-trailing-solidus", "<div/>", "<div>"),
    ("null-character-in-text", "<p>\0", "<p>"),
    ("unclosed-element", "<div><span></div>", "<span> </div>"),
    ("eof-in-element", "<div><p>", "<div>"),
    ("mismatched-heading", "<h1></h2>", "<h1> </h2>"),
    ("misnested-formatting", "<b><i></b>", "<b> <i> </b>"),
    ("formatting-already-closed", "<p><b></p></b>", "<b> </b>"),
    ("nested-heading", "<h1><h2>", "<h1> <h2>"),
    ("nested-element", "<a><a>", "<a>"),
    ("nested-form", "<form><form>", "<form>"),
    ("misplaced-in-select", "<select><input>", "<input> <select>"),
    ("misplaced-in-option", "<select><option><b><hr>", "<hr> <option>"),
    ("misplaced-ruby-part", "<ruby><span><rt>", "<rt> <ruby> <span>"),
    ("table-part-outside-table", "<tr>", "<tr> <table>"),
    ("misplaced-in-table", "<table>oops</table>", '"oops" <table>'),
    ("end-tag-in-table", "<table></span>", "</span> <table>"),
    ("control-in-table", "<table><tr><form>", "<form> <tr>"),
    ("misplaced-among-columns", "<template><col><p>", "<p> <template>"),
    ("cell-outside-row", "<table><td>", "<td> <tr>"),
    ("html-in-foreign-content", "<svg><g><p>", "<p> <g>"),
    ("mismatched-foreign-end-tag", "<svg><g></svg>", "</svg> <g>"),
    ("wrong-namespace-declaration", "<svg xmlns=a>", "<svg>"),
]
CASES = IN_THE_PROLOGUE + [(code, DOCTYPE + markup, named) for code, markup, named in AFTER_A_DOCTYPE]


@pytest.mark.parametrize(("code", "markup", "named"), CASES, ids=[case[0] for case in CASES])
def test_each_mistake_gets_its_code_and_a_sentence_that_names_its_parts(code, markup, named):
    message = {error.code: error.message for error in jsoup.parse(markup).errors}[code]
    assert [word for word in named.split() if word not in message] == []
    assert message.endswith(".")
    assert not message[0].islower()
    assert "None" not in message


def test_every_code_has_a_case_above():
    names = [name for family in (StreamError, TokenizerError, TreeError) for name in family.__members__]
    assert sorted(name.lower().replace("_", "-") for name in names) == sorted(case[0] for case in CASES)


@pytest.mark.parametrize(
    "markup",
    [
        "<title>a</title><p>one<p>two<ul><li>a<li>b</ul><dl><dt>a<dd>b</dl>",
        "<table><caption>a</caption><col><thead><tr><th>a<tbody><tr><td>b<td>c</table>",
        "<select><optgroup><option>a<option>b<optgroup><option>c<hr></select>",
        "<br/><img src=a alt='b'/><svg><path/></svg><ruby>a<rp>(<rt>b<rp>)</ruby>a & b",
        "<template><tr><td>a</template><?target data?></body></html>\n<!--end-->",
    ],
)
def test_valid_markup_has_no_errors(markup):
    assert jsoup.parse(DOCTYPE + markup).errors == []


@pytest.mark.parametrize(
    ("before", "rest", "line", "column"),
    [
        ("\n", "</x>", 2, 1),
        ("\r\n\r\na", "</x>", 3, 2),
        ("\r\r\n\n", "</x>", 4, 1),
        ("\r\n😀😀\t", "</x>", 2, 4),
        ("\r\n\f\u2028", "</x>", 2, 3),
        ("\r\n&amp;😀", "\x01", 2, 7),
        ("<p\r\n a='😀'", "b>", 2, 7),
        ("<div>\r\n", "", 2, 1),
        ("\n<", "\r\n", 2, 2),
    ],
)
def test_an_error_is_placed_in_code_points_of_the_text_as_written(before, rest, line, column):
    for markup in DOCTYPE + before + rest, f"\ufeff{DOCTYPE}{before}{rest}".encode():
        [error] = jsoup.parse(markup).errors
        assert (error.line, error.column, error.offset) == (line, column, len(DOCTYPE + before))
        assert str(error).startswith(f"{line}:{column} {error.code}")


def test_an_apostrophe_is_named_in_words_and_not_quoted_in_apostrophes():
    [error] = jsoup.parse_fragment("<p title=it's>").errors
    assert "contains an apostrophe" in error.message


def test_an_end_tag_is_not_said_to_be_blocked_by_its_own_element():
    assert [error.code for error in jsoup.parse_fragment("</html>", "table").errors] == ["unexpected-end-tag"]


def test_errors_come_in_source_order_whoever_found_them():
    errors = jsoup.parse(DOCTYPE + "<tr a a>\x01</x>").errors
    assert [error.code for error in errors] == [
        "table-part-outside-table",
        "duplicate-attribute",
        "control-character-in-input-stream",
        "unexpected-end-tag",
    ]


@pytest.mark.parametrize("name", ["x" * 5000, "x\x1b[2J", "x{token}", "x\ud800"], ids=range(4))
def test_a_message_is_short_and_printable_whatever_the_markup_holds(name):
    for error in jsoup.parse(f"</{name}><{name} {name} {name}><table>{name}&{name};").errors:
        assert error.message.isprintable()
        assert len(error.message) < 250
