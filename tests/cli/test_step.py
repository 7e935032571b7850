"""`jsoup-nb step`."""

import gzip
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import jsoup_nb as jsoup
from jsoup_nb.cli import main
from jsoup_nb.views.standalone import save_page
from tests.suites import ROOT

MARKUP = "<table><b>Café</b>\r\n<tr><td>x"
STEP = [sys.executable, "-m", "jsoup_nb", "step"]


@pytest.fixture(autouse=True)
def _page(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    Path("in.html").write_bytes(MARKUP.encode())


def page_of(trace, title):
    save_page(trace, "expected.html", title=title)
    return Path("expected.html").read_bytes()


@pytest.mark.parametrize(
    ("options", "settings"),
    [
        ([], {}),
        (["--context", "tr"], {"context": "tr"}),
        (["--xml"], {"parser": jsoup.Parser.xml()}),
        (["--encoding", "latin1"], {"encoding": "latin1"}),
    ],
)
def test_it_writes_the_page_of_that_parse(options, settings, capsys):
    trace = jsoup.trace(MARKUP.encode(), **settings)
    Path("out.html").write_text("an earlier page")
    assert main(["step", "in.html", "-o", "out.html", *options]) == 0
    assert Path("out.html").read_bytes() == page_of(trace, "in.html")
    assert capsys.readouterr() == ("", f"Wrote {len(trace)} steps to out.html.\n")


def test_a_compressed_file_is_named_without_its_folder():
    Path("in.gz").write_bytes(gzip.compress(MARKUP.encode()))
    assert main(["step", os.path.abspath("in.gz"), "--output", "out.html"]) == 0
    assert Path("out.html").read_bytes() == page_of(jsoup.trace(MARKUP), "in.gz")


def test_standard_input_is_read_and_no_notebook_library_is_loaded():
    environment = os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    done = subprocess.run([*STEP, "-o", "out.html"], input=MARKUP.encode(), capture_output=True, env=environment)
    assert Path("out.html").read_bytes() == page_of(jsoup.trace(MARKUP), "<stdin>")
    assert b"jsoup_nb.views.standalone" in done.stderr
    assert not re.search(b"IPython|anywidget|ipywidgets|traitlets", done.stderr)


@pytest.mark.parametrize("output", ["in.html", "./in.html", "soft.html", "hard.html"])
def test_the_input_is_not_overwritten_under_any_name(output, capsys):
    os.symlink("in.html", "soft.html")
    os.link("in.html", "hard.html")
    assert main(["step", "in.html", "-o", output]) == 2
    assert "This is the input" in capsys.readouterr().err
    assert Path("in.html").read_bytes() == MARKUP.encode()


def test_nor_is_the_file_behind_standard_input():
    with open("in.html", "rb") as file:
        assert subprocess.run([*STEP, "-o", "in.html"], stdin=file, capture_output=True).returncode == 2
    assert Path("in.html").read_bytes() == MARKUP.encode()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["absent.html"], "absent.html: No such file"),
        (["in.html", "--context", "a b c"], "A context is"),
        (["in.html", "--limit", "trace_size=5"], "--limit trace_size=50"),
        (["in.html", "-o", "absent/out.html"], "absent/out.html: It cannot be written"),
        (["in.html", "-o", "."], "It cannot be written"),
        (["in.html", "-o", "-"], "name of a file"),
    ],
)
def test_trouble_is_one_line_and_leaves_an_earlier_page_alone(arguments, message, capsys):
    Path("out.html").write_text("an earlier page")
    assert main(["step", "-o", "out.html", *arguments]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line
    assert Path("out.html").read_text() == "an earlier page"
