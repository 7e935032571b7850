"""Every URL has its protocol checked."""

import pytest

from jsoup_nb import Safelist, clean, is_valid

BASE = "https://example.test/dir/page.html"
HOLDERS = [
    *(f'<a {name}="{{}}"></a>' for name in ("href", "src", "action", "formaction", "poster", "background", "cite")),
    '<a ping="/a {}"></a>',
    '<img srcset="/a,b.png 1x,{} 2x">',
    '<img srcset="/a.png, {}">',
    '<img srcset="/a.png (b, c:d), {}">',
    '<object data="{}"></object>',
    '<param name="Movie" value="{}">',
    '<meta http-equiv="Refresh" content="0; URL={}">',
    '<meta content="1.5,url = \'{}\'" http-equiv="refresh">',
    '<meta http-equiv="refresh" content="0 {}">',
    '<svg><a xlink:href="{}"></a></svg>',
    '<svg><set attributeName="href" to="{}"></set></svg>',
    '<svg><animate values="/a; {}" attributeName="xlink:href"></animate></svg>',
]


def everything():
    names = """href src action formaction poster background cite ping srcset data name value http-equiv content
        xlink:href attributeName to values"""
    tags = "a", "img", "object", "param", "meta", "svg", "set", "animate"
    return Safelist().add_tags(*tags).add_attributes(":all", *names.split())


@pytest.mark.parametrize("holder", HOLDERS)
def test_with_no_protocols_named_ordinary_urls_stay_as_written_and_others_go(holder):
    for url in ("../a", "#b", "//h.test", "HTTP://H.test/../a", "mailto:a@h.test", "a/b:c"):
        assert clean(holder.format(url), everything(), base_uri=BASE) == holder.format(url)
    for url in ("javascript:bad", "\x01JavaScript:bad", "java&#115;cript&colon;bad", "data:bad", "vbscript:bad"):
        assert "bad" not in clean(holder.format(url), everything(), base_uri=BASE)


@pytest.mark.parametrize("url", ["java\tscript:x", " \njavascript:x", "java&#13;script:x", "&#31;javascript:x"])
def test_what_a_browser_skips_in_a_protocol_is_skipped(url):
    for safelist in (everything(), Safelist.relaxed(), Safelist.relaxed().preserve_relative_links()):
        assert clean(f'<a href="{url}">', safelist, base_uri=BASE) == "<a></a>"


def test_attributes_of_the_same_names_that_hold_no_url_are_left_alone():
    markup = '<meta name="a" content="b:c"><a data="b:c"></a><svg><set attributeName="class" to="b:c"></set></svg>'
    assert clean(markup, everything()) == markup


def test_the_cite_of_a_quotation_is_checked_in_basic():
    assert clean("<q cite=javascript:x>a</q>", Safelist.basic()) == "<q>a</q>"


def test_named_protocols_apply_to_each_url_of_a_list():
    safelist = everything().add_protocols("img", "srcset", "https")
    cleaned = '<img srcset="https://example.test/dir/a.png 1x, https://example.test/b.png 2x">'
    assert clean('<img srcset="a.png 1x, /b.png 2x">', safelist, base_uri=BASE) == cleaned
    assert clean('<img srcset="a.png 1x, http://h.test/ 2x">', safelist, base_uri=BASE) == "<img>"
    safelist.add_protocols("animate", "values", "https")
    markup = "<svg><animate attributeName=href values=a>"
    assert "values" not in clean(markup, safelist, base_uri="https://h.test/x;javascript:y/")


def test_protocols_are_added_and_removed():
    safelist = Safelist.relaxed().add_protocols("img", "src", "DATA").remove_protocols("img", "src", "http")
    markup = '<img src="data:image/gif;base64,AA=="><img src="http://h.test/">'
    assert clean(markup, safelist) == '<img src="data:image/gif;base64,AA=="><img>'
    assert (
        clean(markup, safelist.remove_protocols("img", "src", "https", "data")) == '<img><img src="http://h.test/">'
    )


def test_a_hash_allows_anchors():
    safelist = Safelist.relaxed().add_protocols("a", "href", "#")
    assert (
        clean('<a href="#a"></a><a href="#a b"></a><a href="c#d">', safelist) == '<a href="#a"></a><a></a><a></a>'
    )


@pytest.mark.parametrize("base", ["", BASE])
def test_preserved_relative_links_stay_as_written(base):
    safelist = Safelist.basic().preserve_relative_links()
    markup = '<a href="../a">x</a><a href="//h.test/">y</a>'
    assert clean(markup, safelist, base_uri=base) == '<a href="../a">x</a><a href="//h.test/" rel="nofollow">y</a>'
    assert is_valid(markup, safelist)
    assert clean(markup, safelist.remove_protocols("a", "href", "https"), base_uri=base).count("href") == 2 * (
        not base
    )


def test_a_base_in_the_markup_resolves_links_but_does_not_make_them_internal():
    cleaned = clean('<base href="https://h.test/"><a href="a">', Safelist.basic(), base_uri=BASE)
    assert cleaned == '<a href="https://h.test/a" rel="nofollow"></a>'


@pytest.mark.parametrize("url", ["https://example.test.h.test/", "https://example.test@h.test/"])
def test_a_host_that_only_begins_like_ours_gets_nofollow(url):
    assert "nofollow" in clean(f'<a href="{url}">', Safelist.basic(), base_uri="https://example.test")
