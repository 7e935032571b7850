"""Trees survive `pickle` and `deepcopy`, and nothing recurses on their depth or width."""

import copy
import gc
import pickle
import weakref

import pytest

import jsoup_nb as jsoup
from fuzz.checks import everything_about
from jsoup_nb import pickles
from tests.helpers import first, nodes_of

PAGE = b"<!DOCTYPE a PUBLIC 'b'>\r\n<!--c--><?d e?><template><i>f</template><b id=g><p>\xe9</b><svg><g/><script>h"
MANY = 15_000


def unpickled(value):
    return pickle.loads(pickle.dumps(value))


@pytest.fixture(params=[unpickled, copy.deepcopy])
def duplicate(request):
    return request.param


@pytest.fixture
def document():
    return jsoup.parse(PAGE, encoding="latin1", max_errors=2)


def test_a_copy_has_the_same_tree_source_and_errors_and_shares_nothing(duplicate, document):
    twin = duplicate(document)
    assert everything_about(twin) == everything_about(document)
    assert (twin.source, twin.encoding) == (document.source, "windows-1252")
    assert first(twin, "p").source_range == first(document, "p").source_range
    first(twin, "b").attributes["id"] = "changed"
    twin.errors.clear()
    assert (first(document, "b")["id"], len(document.errors)) == ("g", 2)


def test_nodes_copied_together_stay_together(duplicate, document):
    inside_template = first(document, "template").content.children[0]
    paragraph, inner, twin = duplicate([first(document, "p"), inside_template, document])
    assert paragraph is first(twin, "p")
    assert inner.parent is first(twin, "template").content


def test_a_node_copied_alone_brings_its_tree(duplicate, document):
    assert duplicate(first(document, "p")).parent.outer_html == document.body.outer_html


@pytest.mark.parametrize("node", [jsoup.TextNode("a"), jsoup.DocumentType(), jsoup.ProcessingInstruction("a", "b")])
def test_a_node_that_was_never_parsed_is_copied_too(duplicate, node):
    assert (duplicate(node).dump(), duplicate(node).source_range) == (node.dump(), None)


def test_a_copied_fragment_remembers_its_context(duplicate):
    assert jsoup.trace(duplicate(jsoup.parse_fragment("<td>a", "tr"))).document.html == "<td>a</td>"


def test_a_shallow_copy_is_a_tree_of_its_own(document):
    twin = copy.copy(document.body)
    assert (twin.parent, twin.outer_html) == (None, document.body.outer_html)
    assert set(nodes_of(twin)).isdisjoint(nodes_of(document))


def test_a_shallow_copy_of_a_document_has_errors_of_its_own(document):
    twin = copy.copy(document)
    assert everything_about(twin) == everything_about(document)
    twin.errors.clear()
    assert len(document.errors) == 2


def test_a_pickle_from_a_later_release_is_refused(monkeypatch, document):
    with monkeypatch.context() as later:
        later.setattr(pickles, "FORMAT", pickles.FORMAT + 1)
        data = pickle.dumps(document)
    with pytest.raises(jsoup.JsoupError, match="upgrade"):
        pickle.loads(data)


@pytest.mark.parametrize(
    ("start", "end"), [("<div>", "</div>"), ("<b>", "</b>"), ("<template>", "</template>"), ("<br>", "")]
)
def test_a_very_deep_or_wide_tree_is_written_copied_and_freed(duplicate, start, end):
    twin = duplicate(jsoup.parse("<body>" + start * MANY))
    assert twin.body.html == start * MANY + end * MANY
    job = weakref.ref(twin._job)  # every node holds it
    del twin
    gc.collect()
    assert job() is None


def test_a_very_deep_tree_is_walked_and_its_innermost_node_copied(duplicate):
    visits = list(jsoup.parse("<div>" * MANY + "a").body.walk())
    _, text, depth = visits[MANY + 1]
    assert (len(visits), depth, duplicate(text).data) == (2 * (MANY + 2), MANY + 1, "a")


def test_a_tree_deeper_than_pythons_stack_is_dumped():
    assert jsoup.parse_fragment("<div>" * 3000).dump().endswith("\n| " + "  " * 2999 + "<div>")
