"""Whatever the markup, cleaning it twice changes nothing more. tests/safety/ tries attacks and safelists."""

from hypothesis import given
from hypothesis import strategies as st

import jsoup_nb as jsoup
from fuzz.soup import TAGS
from tests.properties.strategies import cases, quick

GENEROUS = (
    jsoup.Safelist().add_tags(*filter(str.isalnum, TAGS)).add_attributes(":all", "id", "a", "selected", "type")
)


@quick(600)
@given(cases, st.sampled_from([GENEROUS, jsoup.Safelist.relaxed(), jsoup.Safelist()]))
def test_cleaning_twice_changes_nothing_more(case, safelist):
    once = jsoup.clean(case.markup, safelist)
    assert jsoup.clean(once, safelist) == once
