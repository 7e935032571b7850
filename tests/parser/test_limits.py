"""Input at a limit is parsed; input past it gets a `LimitError` that says how to raise it."""

import gzip
import io
import tracemalloc

import pytest

import jsoup_nb as jsoup
from jsoup_nb import LimitError, Limits


@pytest.mark.parametrize("read", [jsoup.parse, jsoup.tokenize, jsoup.trace])
@pytest.mark.parametrize(
    ("markup", "name", "needed"),
    [
        ("<p>é😀", "size", 5),
        ("<p>é😀".encode(), "size", 9),
        (bytearray(b"<p>x"), "size", 4),
        ("<div><div><div>", "depth", 5),  # with <html> and <body>
        ("<div></div>" * 9, "depth", 3),
        ("<b><p></b><i><i>", "depth", 5),
        ("<p>a&amp;b<!--c-->", "nodes", 6),  # with <html>, <head> and <body>
        ("<p><b><i><p>x", "nodes", 10),  # reopened elements count
    ],
)
def test_each_limit_is_exact(read, markup, name, needed):
    read(markup, limits=Limits(**{name: needed}))
    with pytest.raises(LimitError, match=rf"\b{needed - 1}\b.*limits=Limits\({name}="):
        read(markup, limits=Limits(**{name: needed - 1}))


def test_trace_size_limits_only_tracing_even_of_a_parsed_document():
    limits = Limits(trace_size=3)
    document = jsoup.parse("<p>x", limits=limits)
    for markup, options in ("<p>x", {"limits": limits}), (document, {}):
        with pytest.raises(LimitError, match=r"Limits\(trace_size="):
            jsoup.trace(markup, **options)
    assert jsoup.trace(document, limits=Limits(trace_size=4)).document.dump() == document.dump()


def test_the_default_depth_stops_endless_nesting():
    with pytest.raises(LimitError, match="20,000"):
        jsoup.parse("<div>" * 20_000)


def test_a_file_past_the_limit_is_not_read_to_its_end():
    file = io.BytesIO(b"x" * 1000)
    with pytest.raises(LimitError):
        jsoup.parse(file, limits=Limits(size=10))
    assert file.tell() == 11


def test_a_small_archive_that_unpacks_large_is_stopped_before_it_fills_memory(tmp_path):
    path = tmp_path / "large.html.gz"
    path.write_bytes(gzip.compress(b" " * 1_000_000) * 50)
    assert path.stat().st_size < 100_000
    tracemalloc.start()
    try:
        with pytest.raises(LimitError, match=r"Limits\(size="):
            jsoup.parse(path, limits=Limits(size=100_000))
        assert tracemalloc.get_traced_memory()[1] < 5_000_000
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("value", [-1, 1.5, "9", None])
def test_a_limit_is_a_whole_number(value):
    with pytest.raises(jsoup.JsoupError, match=r"Limits\.depth"):
        Limits(depth=value)


@pytest.mark.parametrize("mistake", ["</x>", "\x01"])
@pytest.mark.parametrize("kept", [0, 1, 5, 9])
def test_max_errors_keeps_the_first_errors_counts_the_rest_and_leaves_the_tree_alone(mistake, kept):
    markup = "<!DOCTYPE html>" + mistake * 5 + "<p>end"
    whole, cut = jsoup.parse(markup), jsoup.parse(markup, max_errors=kept)
    assert len(whole.errors) == 5
    assert (cut.errors, cut.errors.omitted) == (whole.errors[:kept], max(5 - kept, 0))
    assert cut.dump() == whole.dump()


def test_a_thousand_errors_are_kept_by_default():
    assert len(jsoup.parse("</x>" * 1500).errors) == 1000
