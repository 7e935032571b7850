"""Past a default limit, every way in refuses before it runs out of a capped process's memory or time."""

import gzip

import pytest

import jsoup_nb as jsoup
from tests.capped import capped, run_capped

REOPENING = "<p>" + "".join(f"<b id={number}>" for number in range(3000)) + "<p>x" * 3000
ATTRIBUTES = "<p><b " + " ".join(f"a{number}" for number in range(10_000)) + ">" + "<p>x" * 10_000
LONG_VALUE = f"<p><b title={'x' * 100_000}>" + "<p>x" * 10_000
DISPLAYS = "<select>" + "<selectedcontent></selectedcontent>" * 2000 + "<option selected></option>" * 2000

EVERY_WAY_IN = """
    from pathlib import Path

    path, words, *skipped = sys.argv[1:]
    ways = {name: getattr(jsoup, name) for name in "parse parse_fragment parse_xml tokenize trace diagnose".split()}
    ways["Stepper"] = jsoup.Stepper
    ways["clean"] = lambda path: jsoup.clean(path, jsoup.Safelist.basic())
    ways["edit"] = lambda path: jsoup.parse("").body.append(path.read_text())
    for name in ways.keys() - skipped:
        try:
            ways[name](Path(path))
        except jsoup.LimitError as error:
            assert words in str(error), (name, error)
        else:
            sys.exit(f"{name} did not refuse")
"""


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("past-limits")
    with open(folder / "huge.html", "wb") as sparse:
        sparse.truncate(4 << 30)
    (folder / "packed.html.gz").write_bytes(gzip.compress(b" " * 10_000_000) * 400)
    (folder / "deep.html").write_text("<div>" * 500_000)
    (folder / "reopening.html").write_text(REOPENING)
    return folder


CASES = [
    ("huge.html", "size", ["edit"]),
    ("packed.html.gz", "size", ["edit"]),
    ("deep.html", "depth", []),
    (
        "reopening.html",
        "nodes",
        ["parse_xml", "parse_fragment", "tokenize", "diagnose", "Stepper", "clean", "edit"],
    ),
]


@pytest.mark.slow
@pytest.mark.parametrize(("name", "limit", "skipped"), CASES)
def test_the_library_refuses(files, name, limit, skipped):
    run_capped(EVERY_WAY_IN, files / name, f"{limit}=", *skipped, seconds=60)


@pytest.mark.slow
@pytest.mark.parametrize(("command", "case"), list(zip(["tree", "check", "tree", "check"], CASES, strict=True)))
def test_the_command_line_refuses_and_names_its_own_option(files, command, case):
    name, limit, _ = case
    done = capped("-m", "jsoup_nb", command, files / name)
    assert done.returncode == 2
    assert "pass --limit " in done.stderr
    assert f"{limit}=" in done.stderr


@pytest.mark.parametrize("markup", [ATTRIBUTES, LONG_VALUE, DISPLAYS], ids=["attributes", "value", "displays"])
def test_copies_that_make_few_nodes_are_counted_too(tmp_path, markup):
    (tmp_path / "page.html").write_text(markup)
    others = ["parse_fragment", "parse_xml", "tokenize", "trace", "diagnose", "Stepper", "clean", "edit"]
    run_capped(EVERY_WAY_IN, tmp_path / "page.html", "multiplies", *others)


def test_the_limit_that_the_error_names_allows_more_copies():
    markup = f"<p><b title={'x' * 64_000}>" + "<p>x" * 2000
    with pytest.raises(jsoup.LimitError, match=r"Limits\(nodes=50_000_000\)"):
        jsoup.parse(markup)
    assert len(jsoup.parse(markup, limits=jsoup.Limits(nodes=50_000_000)).select("b")) == 2001


def test_a_sloppy_page_may_reopen_its_formatting_in_every_paragraph():
    fonts = "".join(f'<font face="Times New Roman" size={size}>' for size in range(20))
    assert len(jsoup.parse(f"<p>{fonts}" + "<p>A sentence or so of text." * 6000).select("font")) == 120_020


@pytest.mark.parametrize("opening", [":not(", ":is(", ":has(", ":nth-child(1 of "])
def test_a_deeply_nested_selector_is_refused(opening):
    with pytest.raises(jsoup.LimitError):
        jsoup.parse("<p>").select(opening * 20_000 + "p" + ")" * 20_000)
