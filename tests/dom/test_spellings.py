"""Other libraries' names get an error that gives ours."""

import copy
import pickle
import re

import pytest

import jsoup_nb as jsoup
from jsoup_nb.dom import spellings

DOC = jsoup.parse("<p id=a>b")
OWNERS = [(DOC.expect_first("p").first_child, spellings.NODE), (DOC, spellings.ELEMENT)]
OWNERS += [(DOC.select("p"), spellings.ELEMENTS)]


@pytest.mark.parametrize(("owner", "table"), OWNERS)
def test_each_name_leads_to_one_that_exists(owner, table):
    offered = dir(owner)
    for ours, theirs in table.items():
        assert re.match(r"\w+", ours)[0] in offered
        for name in theirs.split():
            with pytest.raises(AttributeError, match=re.escape(f"'{name}'. In jsoup_nb, use .{ours}")):
                getattr(owner, name)
            assert name not in offered


def test_assigning_is_answered_too():
    with pytest.raises(jsoup.JsoupError, match=r"use \.text"):
        DOC.body.string = "c"


def test_probing_and_copying_go_on_as_before():
    assert not hasattr(DOC, "find_all")
    assert not hasattr(jsoup.Element, "__getattr__")  # it would slow every attribute
    assert copy.deepcopy(DOC).text == pickle.loads(pickle.dumps(DOC)).text == "b"
    assert jsoup.DocumentType().name == "html"


def test_a_subclass_may_use_the_names():
    class Named(jsoup.Element):
        def find(self):
            return self.name

    element = Named("p")
    element.name = "mine"
    assert element.find() == "mine"
    del element.name
    assert not hasattr(element, "name")
