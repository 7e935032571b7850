"""A document's list of elements never outlasts an edit."""

import pytest

import jsoup_nb as jsoup


@pytest.mark.parametrize(
    "edit",
    [
        lambda doc: doc.select_first("b").remove(),
        lambda doc: doc.select_first("p").unwrap(),
        lambda doc: doc.select_first("b").wrap("<i></i>"),
        lambda doc: doc.body.prepend(doc.select_first("i")),
        lambda doc: doc.body.append("<b></b>"),
        lambda doc: jsoup.parse("").body.append(doc.select_first("p")),
        lambda doc: setattr(doc.select_first("p"), "html", "<i></i>"),
        lambda doc: setattr(doc.select_first("p"), "text", "Tea"),
        lambda doc: setattr(doc.select_first("p"), "tag_name", "b"),
        lambda doc: setattr(doc, "title", "Tea"),
    ],
)
def test_select_sees_an_edit(edit):
    doc, query = jsoup.parse("<p><b>Green</b></p><i>Black</i>"), "b, i, p, title"
    before = list(doc.select(query)), [each.tag_name for each in doc.select(query)]
    edit(doc)
    after = list(doc.select(query)), [each.tag_name for each in doc.select(query)]
    assert after != before
    assert after[0] == list(doc.select_first("html").select(query))  # which walks the tree
