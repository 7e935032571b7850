"""`inner_text`. The same cases are put to Chromium in tests/conformance/test_inner_text_in_chromium.py."""

import pytest

import jsoup_nb as jsoup
from jsoup_nb.dom.text.rendering import is_hidden

CASES = {
    "<h1> A  b </h1><p>c<br> d</p><div>e</div>f": "A b\n\nc\nd\n\ne\nf",
    "a <b> b </b> <img> c&nbsp; d": "a b  c\xa0 d",
    "<table><caption>c<tr><td> 1 <td><td>3<td hidden>4<tbody><tr><th>5</table>z": "c\n1\t\t3\n5\nz",
    "<pre>\n a  b\n</pre><span style='white-space: pre-line'>c  d \n e</span>": " a  b\n\nc d\ne",
    "a<script>b</script><template>c</template><i hidden>d</i><dialog>e</dialog><textarea>f</textarea>": "a",
    "<details>a<summary>b</summary>c</details><details open><summary>d</summary>e</details>": "b\nd\ne",
    "<i style='DISPLAY : none !important; display:block'>a</i><i style='display:none;display:inline'>b": "b",
    "<i style='display:none;display:nonsense'>a</i><i style='/*;display:none;*/'>b": "b",
    "<i style='content:\";display:none;\"'>a</i><i hidden style='display:inline'>b": "ab",
    "<i style='visibility:hidden'>a<b style='visibility:visible'>b</b></i>c": "bc",
    "<div style='display:flex'><i>a</i> <i>b</i></div><div style='display:inline'>c</div>d": "a\nb\ncd",
    "a <i style='float:left'> b </i> c": "a \nb\nc",
    "<p style='text-transform:capitalize'>it's t<b>e</b>a <i style='text-transform:uppercase'>ß": "It's Tea SS",
    "<select>x<optgroup><option> a <option>b</select>": "a\nb",
    "<svg><title>a</title>b<text>c</text></svg><math><mi>x</mi><mn>2</mn></math>": "c\n𝑥\n2",
    "<noscript>a</noscript><video>b</video><div hidden=until-found>c</div>": "a",
}


@pytest.mark.parametrize(("markup", "text"), CASES.items())
def test_what_a_reader_sees(markup, text):
    assert jsoup.parse_fragment(markup).inner_text == text


def test_an_element_inherits_from_its_ancestors():
    doc = jsoup.parse("<title>t</title><pre><b>a  b</b></pre><div hidden><p>c  <br>d</p></div>")
    assert [doc.inner_text, doc.expect_first("b").inner_text] == ["a  b", "a  b"]
    assert doc.expect_first("p").inner_text == "c  d"  # not displayed, so the text as written
    assert [is_hidden(doc.expect_first(name)) for name in ("title", "div", "p")] == [True, True, False]


def test_elements_give_a_line_each():
    assert jsoup.parse("<li>a<li><li>b<i hidden>c").select("li").inner_text == "a\nb"


def test_the_parse_options_count():
    assert jsoup.parse("a<noscript>b</noscript>", scripting=True).inner_text == "a"
    markup = "<p><template shadowrootmode=open><slot name=s></slot></template>a<b slot=s>b</b>"
    assert jsoup.parse(markup, shadow_roots=True).inner_text == "b"


def test_any_depth():
    doc = jsoup.parse("<div><b>" * 3000 + "deep")
    assert doc.inner_text == doc.select("b").last.inner_text == "deep"
