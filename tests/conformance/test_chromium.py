"""A short run of the fuzzer, and the smallest input for each way in which Chromium departs from the standard."""

from collections import Counter

import pytest

from fuzz import chromium as fuzzer
from fuzz import trees
from fuzz.departures import DEPARTURES
from fuzz.soup import Case
from tests.net.chromium import own_chromium  # noqa: F401 - a fixture

# With what the standard makes of each.
SMALLEST = {
    "null that ends a mode": (Case("\0<script>"), "<script></script>"),
    "null after less than": (Case("<\0"), "&lt;"),
    "null in raw text fragment": (Case("\0", "title"), "\ufffd"),
    "null in cdata": (Case("<![CDATA[\0", "svg foreignObject"), ""),
    "leading whitespace reference": (Case("&#10;"), ""),
    "reopening after the body": (Case("<p><b></p></body> "), "<p><b></b></p><b> </b>"),
    "head in noscript": (
        Case("<noscript><head><link>", "html"),
        "<head><noscript><link></noscript></head><body></body>",
    ),
    "input in select fragment": (Case("<input>", "select"), ""),
    "nested form in template fragment": (Case("<form><form>", "template"), "<form><form></form></form>"),
    "form end in template": (
        Case("<template><form><div></form>a", "p"),
        "<template><form><div></div></form>a</template>",
    ),
    "form end inside another form": (
        Case("<form><table></form></table><form></form>a"),
        "<form><table></table><form></form>a</form>",
    ),
    "frameset after replacement character": (Case("&#0<frameset>"), "\ufffd"),
    "head content first in template": (Case("<title></title><tr>", "template"), "<title></title><tr></tr>"),
    "search as a boundary": (Case("<x><search></x>a"), "<x><search>a</search></x>"),
    "camel case end tag": (Case("<clipPath><svg></clipPath>a"), "<clippath><svg></svg></clippath>a"),
    "end tag atop foreign fragment": (Case("<p><b></p></b><p>a", "svg g"), "<p><b></b></p><p><b>a</b></p>"),
}


@pytest.fixture(scope="module")
def chromium(own_chromium):  # noqa: F811
    return trees.Chromium()


def test_each_departure_has_an_example():
    assert set(SMALLEST) == {departure.__name__.replace("_", " ") for departure in DEPARTURES}


@pytest.mark.parametrize("name", SMALLEST)
def test_we_follow_the_standard_and_the_departure_is_recognised(chromium, name):
    case, html = SMALLEST[name]
    root, met = case.parse(), Counter()
    assert (root if case.context else root.body).html == html
    assert fuzzer.unexplained(chromium, [case], met) == []
    assert set(met) <= {name}  # none, once Chromium is fixed


def test_other_soup_gives_chromiums_tree(chromium):
    cases = [fuzzer.generated(0, number) for number in range(2000)]
    assert fuzzer.unexplained(chromium, cases, Counter()) == []


def test_a_fault_beside_a_departure_is_found_and_shrunk(chromium, monkeypatch):
    right = trees.our_tree
    monkeypatch.setattr(trees, "our_tree", lambda case: [row for row in right(case) if row[2] != "hr"])
    (fault,) = fuzzer.unexplained(chromium, [Case("<option>a<input><hr id=b>c", "select")], Counter())
    assert fuzzer.shrunk(chromium, fault) == Case("<hr>")
