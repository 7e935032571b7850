"""Building safelists."""

import copy
import pickle

import pytest

from jsoup_nb import JsoupError, Safelist, clean


def test_methods_change_the_list_in_place_and_return_it():
    safelist = Safelist()
    assert safelist.add_tags("P").add_attributes("A", "TITLE") is safelist
    assert clean("<p title=a><a title=b id=c>x", safelist) == '<p><a title="b">x</a></p>'
    assert [safelist.is_safe_tag(tag) for tag in ("p", "A", "b")] == [True, True, False]
    assert [safelist.is_safe_attribute(tag, "Title") for tag in ("a", "p")] == [True, False]


@pytest.mark.parametrize(
    "copier", [Safelist, copy.copy, copy.deepcopy, lambda one: pickle.loads(pickle.dumps(one))]
)
def test_a_copy_shares_nothing(copier):
    original = Safelist.basic().preserve_relative_links()
    changed = copier(original).remove_tags("b").add_attributes("a", "id").add_protocols("a", "href", "tel")
    changed.add_enforced_attribute("a", "rel", "ugc")
    markup = "<b><a id=1 href=tel:1>x</a><a href=/y>"
    assert clean(markup, original) == '<b><a rel="nofollow">x</a><a href="/y"></a></b>'
    assert clean(markup, changed) == '<a id="1" href="tel:1" rel="ugc">x</a><a href="/y" rel="ugc"></a>'


def test_all_stands_for_every_allowed_tag():
    safelist = Safelist().add_tags("p").add_attributes(":all", "class").add_attributes("b", "id", "class")
    markup = "<p class=a id=b><b class=c id=d><i class=e>"
    assert clean(markup, safelist) == '<p class="a"><b class="c" id="d"></b></p>'
    assert clean(markup, safelist.remove_attributes(":all", "class")) == '<p><b id="d"></b></p>'
    assert clean(markup, safelist.remove_attributes("b", "id")) == "<p><b></b></p>"


def test_removing_a_tag_forgets_its_rules():
    assert clean("<a href=http://h.test/>x", Safelist.basic().remove_tags("a").add_tags("a")) == "<a>x</a>"


def test_an_enforced_attribute_replaces_what_was_written_and_comes_last():
    safelist = Safelist().add_attributes("a", "target", "id").add_enforced_attribute("a", "target", '_"b')
    assert clean("<a target=x id=y>", safelist) == '<a id="y" target="_&quot;b"></a>'
    assert safelist.get_enforced_attributes("A") == {"target": '_"b'}
    assert clean("<a target=x>", safelist.remove_enforced_attribute("a", "target")) == '<a target="x"></a>'


def test_the_parts_of_a_table_bring_the_tags_that_a_parser_implies():
    safelist = Safelist().add_tags("table", "td")
    assert clean("<table><td>x", safelist) == "<table><tbody><tr><td>x</td></tr></tbody></table>"
    assert clean("<table><td>x", safelist.remove_tags("tbody")) == "x<table></table>"


def test_a_subclass_can_allow_more_but_urls_and_names_are_still_checked():
    class Open(Safelist):
        def is_safe_attribute(self, tag, attribute):
            return not attribute.startswith("on")

    markup = "<p data-a=1 onclick=x cite=javascript:x a<b=2>"
    assert clean(markup, Open.basic()) == '<p data-a="1"></p>'


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda s: s.add_tags(["b", "i"]), r"put \* before"),
        (lambda s: s.add_tags("b", "i u"), "one word"),
        (lambda s: s.add_tags(""), "one word"),
        (lambda s: s.add_attributes("b"), "at least one"),
        (lambda s: s.add_attributes("b", "id", 'x="'), "one word"),
        (lambda s: s.add_enforced_attribute("b", "id", 1), "not int"),
        (lambda s: s.add_protocols("a", "href", "https://"), 'such as "https"'),
        (lambda s: s.remove_protocols("a", "href", "ftp"), "No protocols"),
        (lambda s: Safelist("b"), "add_tags"),
    ],
)
def test_a_bad_argument_is_refused_and_changes_nothing(call, words):
    safelist = Safelist()
    with pytest.raises(JsoupError, match=words):
        call(safelist)
    assert vars(safelist) == vars(Safelist())
