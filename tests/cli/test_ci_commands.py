"""No input can make a line of output that CI would obey."""

import json
import re
import subprocess
from pathlib import Path

import pytest

import jsoup_nb as jsoup

NAME = "::error::name.html"
PAGE = "<!doctype html><title>##[error]title</title><pre>\n ::add-mask::text\n<b>a</i></b>\n::error::last\n</pre>\n"


def obeyed(text):
    return re.findall(r"^\s*::.*|##\w*\[.*", text, re.MULTILINE)


@pytest.mark.parametrize("command", [["check"], ["tree"], ["tree", "--dump"], ["select", "*"], ["check", "--json"]])
def test_a_page_and_its_name(run, command):
    Path(NAME).write_text(PAGE)
    status, out, err = run(*command, NAME)
    assert (status < 2, obeyed(out + err)) == (True, [])


def test_an_answer_and_a_hand_ins_name(run):
    work = jsoup.Homework("Week 1", jsoup.predict("<p>a"))
    work.save("week-1.json")
    Path("in").mkdir()
    Path("in", NAME).touch()
    work.exercises[0].guess = "##vso[task.complete]\n::error file=a::answer"
    work.hand_in("in/a.json")
    out = run("grade", "week-1.json", "in")[1]
    assert obeyed(out) == []
    assert r":\u003aerror file=a::answer" in out


def test_json_and_css_keep_their_meaning(run):
    Path("##[a].html").write_text("<style>\n::before, ::after {}</style>")
    assert json.loads(run("check", "--json", "##[a].html")[1])["files"][0]["file"] == "##[a].html"
    assert run("select", "style", "--text", "##[a].html")[1] == "\n::before, ::after {}\n"


def test_a_diff_still_applies(run):
    Path("a.html").write_text(PAGE.replace("##", ""))
    fixed = jsoup.diagnose(Path("a.html")).fixed
    diff = run("check", "--diff", "--unsafe-fixes", "a.html")[1]
    assert obeyed(diff) == []
    subprocess.run(["git", "apply"], input=diff, text=True, check=True)
    assert Path("a.html").read_text() == fixed
