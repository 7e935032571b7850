"""What is remembered of a large tree for its display does not outlive an edit."""

import pytest

import jsoup_nb as jsoup
from jsoup_nb.display import as_text

PAGE = "<h1>Green tea</h1><div id=story>" + "".join(f"<p>{number} {'leaves ' * 20}</p>" for number in range(60))


@pytest.mark.parametrize(
    "edit",
    [
        lambda doc: doc.select_first("p").remove(),
        lambda doc: doc.select_first("p").before("<p>" + "mint " * 30),
        lambda doc: setattr(doc.select_first("h1"), "tag_name", "script"),
        lambda doc: setattr(doc.select_first("p").first_child, "data", "Short"),
        lambda doc: doc.select_first("p").attr("hidden", True),
    ],
)
def test_a_tree_that_was_shown_shows_like_one_that_was_not(edit):
    shown, fresh = jsoup.parse(PAGE), jsoup.parse(PAGE)
    before = as_text(shown)
    edit(shown)
    edit(fresh)
    assert as_text(shown) == as_text(fresh) != before
