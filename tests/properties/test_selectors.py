"""Whatever the query, it is answered or refused with a `SelectorError` that points at a place."""

from hypothesis import given

from fuzz.checks import check_query_matches_or_is_refused
from tests.properties.strategies import any_text, queries, quick


@quick(3000)
@given(queries)
def test_no_selector_raises_anything_but_a_selector_error(query):
    check_query_matches_or_is_refused(query)


@quick(200)
@given(any_text)
def test_nor_does_any_other_string(query):
    check_query_matches_or_is_refused(query)
