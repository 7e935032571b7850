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


def test_a_loop_that_drops_its_trees_does_not_pile_them_up():
    page = "<p><b>Tea</b>" * 10_000
    gc.collect()
    jsoup.parse(page)
    before = len(gc.get_objects())
    most = max((jsoup.parse(page), len(gc.get_objects()))[1] for _ in range(60))
    assert most - before < max(900_000, before / 2)  # all sixty would be 1,800,000
