"""What a class is called decides nothing about the rows of `records`."""

import re

from hypothesis import given
from hypothesis import strategies as st

import jsoup_nb as jsoup

PARTS = [
    "<img class='c1' src={n}.png>",
    "<span class='c2 c3'>{n}.50</span>",
    "<span class='c2 c4'>{n}.99</span>",
    "<span class='c5'>by {n}</span>",
    "<p class='c6'><a class='c7' href=/{n}>More {n}</a></p>",
    "<div class='c8'><i>x{n}</i><i>y{n}</i></div>",
    "<p>Note {n}</p>",
]
NAMES = ["odd", "active", "first-name", "is-open", "col-4", "row", "css-1x9k2", "post-4711", "md:w-1/2", "price"]
NAMES += ["title", "x", "sold-out", "tag-tea"]

items = st.tuples(st.sampled_from(["c0", "c0 c9", "c0 c10", "c11", ""]), st.sets(st.integers(0, len(PARTS) - 1)))


def rows(markup):
    try:
        return [list(row.values()) for row in jsoup.records(jsoup.parse(markup), "Tea 0")]
    except jsoup.NoMatchError:
        return None


@given(st.lists(items, min_size=2, max_size=6), st.sampled_from(["li", "div"]), st.permutations(NAMES))
def test_renaming_classes_changes_no_rows(listing, tag, names):
    markup = "<nav class='c12'><a class='c7' href=/>Home</a></nav><main class='c13'>" + "".join(
        f"<{tag} class='{classes}'><h3>Tea {n}</h3>{''.join(PARTS[at] for at in sorted(parts)).format(n=n)}</{tag}>"
        for n, (classes, parts) in enumerate(listing)
    )
    assert rows(re.sub(r"\bc(\d+)", lambda old: names[int(old[1])], markup)) == rows(markup)
