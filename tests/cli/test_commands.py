"""The commands as a user runs them. `check --diff` is in test_diff.py."""

import gzip
import json
import os
import re
import shlex
import signal
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest

import jsoup_nb as jsoup
from jsoup_nb.cli import checking
from tests.suites import ROOT, json_lines

COMMAND = [sys.executable, "-m", "jsoup_nb"]
CLEAN = "<!doctype html>\n<title>Tea</title>\n<p>Café <a href=/a>one</a> <a>two</a>\n"
BROKEN = "<!doctype html>\n<title>Tea</title>\n<p>Café 茶</span>\n"
NOTED = "<!doctype html>\n<title>Tea</title>\n<table><tr><td>x</table>\n"
CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


@pytest.fixture(autouse=True)
def _pages(_empty_folder):
    for name, markup in {"clean": CLEAN, "broken": BROKEN, "noted": NOTED}.items():
        Path(f"{name}.html").write_bytes(markup.encode())


def spawn(*arguments, stdin=b"", **variables):
    return subprocess.run([*COMMAND, *arguments], input=stdin, capture_output=True, env=os.environ | variables)


def test_a_finding_is_a_parsable_line_and_then_its_source(run):
    status, out, err = run("check", "broken.html", "clean.html")
    title, source, carets = out.splitlines()[:3]
    assert re.fullmatch(r"broken\.html:3:10: error: .+ \[surplus-end-tag\]", title)
    assert source == "3 | <p>Café 茶</span>"
    assert carets.startswith("  |           ^^^^^^^")
    assert (status, err) == (1, "1 error in 2 files.\n")
    assert run("check", "broken.html", "--terse", "clean.html")[1] == title + "\n"


def test_notes_do_not_fail_a_check_and_can_be_left_out(run):
    status, out, err = run("check", "noted.html")
    assert (status, err) == (0, "No errors and 1 note in 1 file.\n")
    assert out.startswith("noted.html:3:8: note: ")
    assert run("check", "--no-notes", "noted.html") == (0, "", "No errors in 1 file.\n")


@pytest.mark.filterwarnings("ignore::UnicodeWarning")
def test_every_shared_mistake_is_printed_as_diagnose_finds_it(run):
    for case in json_lines("mistakes/mistakes.jsonl"):
        Path("page.html").write_bytes(data := case["html"].encode())
        places = re.findall(r"^page\.html:(\d+):(\d+): ", run("check", "page.html")[1], re.MULTILINE)
        assert places == [(str(each.line), str(each.column)) for each in jsoup.diagnose(data)] != []


def test_json_has_its_documented_shape(run):
    status, out, _ = run("check", "--json", "broken.html", "gone.html")
    report = json.loads(out)
    broken, gone = report.pop("files")
    (finding,) = broken.pop("findings")
    (error,) = finding.pop("parse_errors")
    assert (status, report) == (2, {"version": 1, "errors": 1, "notes": 0, "troubles": 1})
    assert broken == {"file": "broken.html", "encoding": "utf-8", "trouble": None}
    assert gone == {"file": "gone.html", "encoding": None, "trouble": "No such file or directory.", "findings": []}
    assert all(finding.pop(key) for key in ("message", "effect", "advice"))
    place = {"line": 3, "column": 10, "end_line": 3, "end_column": 17}
    assert finding == {"severity": "error", "code": "surplus-end-tag", **place}
    assert list(error) == ["code", "line", "column", "message"]


def test_files_that_cannot_be_read_do_not_stop_the_others(run):
    Path("bad.gz").write_bytes(b"<p>")
    Path("good.html.gz").write_bytes(gzip.compress(BROKEN.encode()))
    status, out, err = run("check", "gone.html", "*.htm", "bad.gz", "good.html.gz")
    assert status == 2
    assert out.startswith("good.html.gz:3:10: error")
    assert [line.split(": ")[1] for line in err.splitlines()[:3]] == ["gone.html", "*.htm", "bad.gz"]
    assert err.endswith("1 error in 1 file. 3 files could not be checked.\n")


def test_a_fault_of_ours_is_trouble_and_not_a_finding(run, monkeypatch):
    monkeypatch.setattr(checking, "diagnose_file", lambda *_, **__: 1 / 0)
    status, _, err = run("check", "clean.html")
    assert status == 2
    assert "ZeroDivisionError" in err


def test_remedies_name_options_and_those_work(run):
    Path("latin.html").write_bytes(CLEAN.encode("cp1252"))
    status, _, err = run("select", "p", "latin.html")
    assert status == 0
    assert re.fullmatch(r"jsoup-nb: latin\.html: warning: .* with --encoding\.\n", err)
    assert run("select", "p", "--text", "--encoding", "latin1", "latin.html") == (0, "Café one two\n", "")
    status, _, err = run("tree", "--limit", "size=10", "clean.html")
    assert status == 2
    assert err.endswith("pass --limit size=100.\n")
    assert run("tree", "--limit", "size=1_000", "clean.html")[0] == 0


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("", "name a command"),
        ("frob", "frob"),
        ("check --json --diff", "--json"),
        ("check --encoding klingon", "klingon"),
        ("check --limit speed=3", "NAME=N"),
        ("select", "QUERY"),
        ("select p[", "^"),
        ("tree clean.html noted.html", "noted.html"),
    ],
)
def test_a_bad_command_line_is_refused_before_anything_is_read(run, line, named):
    status, out, err = run(*line.split())
    assert (status, out) == (2, "")
    assert named in err


def test_help_and_version(run):
    assert run("--version") == (0, f"jsoup-nb {version('jsoup_nb')}\n", "")
    for command in "check", "tree", "select":
        assert command in run("--help")[1]
        assert "Exit status" in run(command, "--help")[1]


def test_a_file_name_may_begin_with_a_dash(run):
    Path("-x.html").write_bytes(CLEAN.encode())
    assert run("select", "--count", "--", "a", "-x.html") == (0, "2\n", "")


def test_tree_marks_repairs_and_dump_gives_everything(run):
    Path("page.html").write_text(markup := "<table><b>x<tr><td>y</table>")
    assert re.search(r"1:8 +├─ <b> \(moved\)", run("tree", "page.html")[1])
    assert run("tree", "--dump", "page.html") == (0, jsoup.parse(markup).dump() + "\n", "")


def test_a_deep_tree_is_not_indented_without_end(run):
    Path("deep.html").write_text("<div>" * 3000)
    out = run("tree", "deep.html")[1]
    assert "[depth 3,002] <div>" in out
    assert max(map(len, out.splitlines())) < 200


@pytest.mark.parametrize(
    ("line", "status", "expected"),
    [
        ("a clean.html", 0, '<a href="/a">one</a>\n<a>two</a>\n'),
        ("a --text clean.html", 0, "one\ntwo\n"),
        ("a>::text --text clean.html", 0, "one\ntwo\n"),
        ("* --count clean.html", 0, "7\n"),
        ("a --attr href clean.html", 0, "/a\n"),
        ("a --attr abs:href --base-uri https://example.org/x clean.html", 0, "https://example.org/a\n"),
        ("a --attr title clean.html", 1, ""),
        ("video --count clean.html", 1, "0\n"),
        ("a --count clean.html noted.html", 0, "clean.html:2\nnoted.html:0\n"),
        ("title --text --no-filename clean.html noted.html", 0, "Tea\nTea\n"),
        ("td --text gone.html noted.html", 2, "noted.html:x\n"),
    ],
)
def test_select(run, line, status, expected):
    assert run("select", *line.split())[:2] == (status, expected)


def test_the_text_of_a_script_is_its_code(run):
    Path("page.html").write_text('<script type=application/json>{"a": 1}</script>')
    assert run("select", "script", "--text", "page.html")[1] == '{"a": 1}\n'


def test_a_file_that_is_named_as_xml_is_read_so(run):
    Path("a.xhtml").write_text('<html xmlns="http://www.w3.org/1999/xhtml"><title/><p>Tea</p></html>')
    assert run("select", "p", "--text", "a.xhtml")[1] == "Tea\n"
    assert run("select", "p", "--html", "a.xhtml")[:2] == (1, "")
    assert "`jsoup-nb check --html`" in run("tree", "--html", "a.xhtml")[1]
    assert run("check", "a.xhtml") == (0, "", "No errors in 1 file.\n")


def test_xml(run):
    Path("feed.xml").write_text("<rss><link>here</link><Item/></rss>")
    assert run("select", "--xml", "link", "--text", "feed.xml")[1] == "here\n"
    assert "<Item>" in run("tree", "--xml", "feed.xml")[1]
    assert run("check", "--xml", "feed.xml")[:2] == (0, "")
    Path("feed.xml").write_text("<rss><link></rss>")
    assert run("check", "--xml", "feed.xml")[0] == 1


@pytest.mark.parametrize("line", ["check", "check --json", "tree", "tree --dump", "select p", "select p --attr id"])
def test_control_characters_are_spelled_out(run, line):
    Path(name := "a\x1b[2J\n.html").write_bytes("<p id='\x1b[1m'>\x07\x9b2J&#13;</x\x1b>".encode())
    _, out, err = run(*line.split(), name)
    assert re.search(r"\\(x|u00)1b", out)
    assert not CONTROLS.search(out + err)
    for unusable in "gone\x1b", "--\x1b":
        assert not CONTROLS.search(run(*line.split(), unusable)[2])


def test_standard_input_and_narrow_encodings():
    checked = spawn("check", stdin=BROKEN.encode(), PYTHONIOENCODING="cp1252")
    assert checked.stdout.startswith(b"<stdin>:3:10: error")
    assert b"<p>Caf\xe9 ??</span>" in checked.stdout
    assert b'`- "Caf\\xe9 \\u8336' in spawn("tree", "-", stdin=BROKEN.encode(), PYTHONIOENCODING="ascii").stdout
    selected = spawn("select", "p", "broken.html", PYTHONIOENCODING="ascii")
    assert selected.stdout == b"<p>Caf&#233; &#33590;\n</p>\n"
    assert b"ascii lacks are escaped" in selected.stderr


def test_an_empty_file_gets_a_warning(run):
    Path("empty.html").touch()
    assert run("select", "p", "empty.html") == (1, "", "jsoup-nb: empty.html: warning: It is empty.\n")


def test_a_closed_pipe_ends_quietly():
    Path("long.html").write_text("<p>some text" * 10_000)
    with subprocess.Popen([*COMMAND, "tree", "long.html"], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        child.stdout.readline()
        child.stdout.close()
        assert (child.stderr.read(), child.wait()) == (b"", 141)


def test_ctrl_c_ends_quietly():
    pipes = dict.fromkeys(("stdin", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*COMMAND, "check", "gone.html", "-"], **pipes) as child:
        child.stderr.readline()
        child.send_signal(signal.SIGINT)
        child.stdin.close()  # Python acts on a signal that comes just before a read only when the read ends
        assert (child.wait(20), child.stderr.read()) == (130, b"")


def test_no_notebook_library_is_loaded():
    loaded = spawn("check", "broken.html", PYTHONPROFILEIMPORTTIME="1").stderr.decode()
    assert "jsoup_nb.cli" in loaded
    assert not re.search("IPython|widget|graphviz", loaded)


def test_the_manual_s_sessions_run_as_written():
    manual = (ROOT / "docs/command-line.md").read_text(encoding="utf-8")
    Path("menu.html").write_text(re.findall(r"```html\n(.*?)```", manual, re.DOTALL)[0])
    sessions = re.findall(r"^\$ jsoup-nb (.*)\n((?:(?!\$ |```).*\n)*)", manual, re.MULTILINE)
    assert len(sessions) >= 3
    for line, expected in sessions:
        done = spawn(*shlex.split(line), PYTHONIOENCODING="utf-8")
        # The wording of findings may change, so only their places, sources and codes are compared.
        wording = r"(?<=error: ).*(?= \[)|(?<=[\^-] ).*|^ += .*\n"
        assert re.sub(wording, "", (done.stdout + done.stderr).decode(), flags=re.M) == re.sub(
            wording, "", expected, flags=re.M
        )
