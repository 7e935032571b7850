"""Pages that Chromium really loads get the shadow roots that we attach, and the patches that we tell of."""

from collections import Counter

import pytest

import jsoup_nb as jsoup
from fuzz.chromium import unexplained
from fuzz.shadow_roots import Page, PageLoader, generated, our_tree
from fuzz.soup import Case
from fuzz.trees import Chromium
from jsoup_nb.explain.facts.patches import patches_in
from tests.net.chromium import own_chromium  # noqa: F401 - a fixture


@pytest.fixture(scope="module")
def chromium(own_chromium):  # noqa: F811
    return PageLoader()


def test_soup_with_shadow_templates_gives_chromiums_tree(chromium):
    cases = [generated(0, number) for number in range(120)]
    modes = Counter(row[2] for case in cases for row in our_tree(case) if row[1] == "shadow-root")
    assert min(modes["open"], modes["closed"]) > 25
    assert unexplained(chromium, cases, Counter()) == []


def test_a_root_that_is_not_attached_is_noticed(chromium):
    markup = "<template><p><template shadowrootmode=closed>a"
    assert chromium.differing([Page(markup), Case(markup)]) == [Case(markup)]


def test_where_a_page_load_and_domparser_differ_we_follow_domparser(chromium):
    markup, departures = "<template><select><selectedcontent><option><p>a", Counter()
    assert Chromium().differing([Case(markup)]) == []
    assert unexplained(chromium, [Page(markup)], departures) == []
    assert departures == {"option in its display in template": 1}


@pytest.mark.parametrize(
    "before",
    [
        '<div><?marker name="x"></div>',
        "<p><?marker id='a' name = 'x'?>",
        '<p><?start name="x">old<?end></p>',
        '<head><?marker name="x"></head><body>',
        "<p><?marker name=x></p>",
        '<p><?marker a name="x"></p>',
        '<p><?marker name="x" name="x"></p>',
        '<p><?marker name="X"></p>',
        '<p><?marker name="x"></p><div>',
        '<body><template><?marker name="x"></template>',
        '<p><?marker name="x"></p><template for=x>first</template>',
        '<p><?start name="y"><?marker name="x"><?end></p><template for=y>first</template>',
    ],
)
def test_a_patch_is_said_to_apply_where_chromium_applies_it(chromium, before):
    markup = f"{before}<template for=x id=last>new</template>"
    page = jsoup.parse(markup)
    patch = patches_in(page)[page.expect_first("#last")._number]
    (theirs,) = chromium.trees([Page(markup)])
    assert patch.is_known
    assert (patch.marker is None) == any(row[1] == "element" and ["id", "last"] in row[3] for row in theirs)
