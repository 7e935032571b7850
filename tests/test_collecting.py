import gc

import pytest

import jsoup_nb as jsoup


@pytest.mark.parametrize("work", [jsoup.parse, jsoup.diagnose])
def test_the_collector_is_left_as_it_was_even_by_a_refusal(work):
    before = gc.get_threshold()
    work("<p>")
    with pytest.raises(jsoup.LimitError):
        work("<div>" * 9, limits=jsoup.Limits(depth=5))
    assert gc.get_threshold() == before
