"""`check --diff`, applied by the real `patch` and `git apply`."""

import gzip
import os
import pty
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import jsoup_nb as jsoup
from jsoup_nb.cli import main
from tests.suites import ROOT, json_lines, unavailable

PAGE = "<!doctype html>\n<meta charset={}>\n<title>{}</title>\n<p>{}{}\n<p>end\n"
TOOLS = [["patch", "-p1", "--batch", "--fuzz=0"], ["git", "apply"]]


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def diff_of(capsysbinary):
    def diff_of(data, *options, name="page.html"):
        Path(name).write_bytes(data)
        status = main(["check", "--diff", *options, name])
        assert Path(name).read_bytes() == data
        return status, *capsysbinary.readouterr()

    return diff_of


def applied(diff, data, name="page.html"):
    results = set()
    for tool in TOOLS:
        if not shutil.which(tool[0]):
            unavailable(f"{tool[0]} is not installed")
        Path(name).write_bytes(data)
        done = subprocess.run(tool, input=diff, capture_output=True)
        assert done.returncode == 0, done
        results.add(Path(name).read_bytes())
    (result,) = results
    return result


def pair(label="utf-8", word="café"):
    return PAGE.format(label, word, word, "</span>"), PAGE.format(label, word, word, "")


SAVED = {
    "plain": lambda text: text.encode(),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "mixed": lambda text: text.replace("\n", "\r\n", 3).encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "no final newline": lambda text: text.rstrip("\n").encode(),
    "bom and one line": lambda text: text.replace("\n", "").encode("utf-8-sig"),
}


@pytest.mark.parametrize("way", SAVED)
def test_only_the_mistake_changes_however_the_file_is_saved(diff_of, way):
    broken, right = map(SAVED[way], pair())
    status, diff, summary = diff_of(broken)
    guess, summary = summary.splitlines()
    assert guess.endswith(b": this fix is a guess. Another repair may be meant. [surplus-end-tag]")
    assert (status, summary) == (1, b"1 error in 1 file. The diff leaves none. 1 of its fixes is a guess.")
    assert applied(diff, broken) == right


@pytest.mark.parametrize("way", ["plain", "crlf", "bom"])
@pytest.mark.filterwarnings("ignore::UnicodeWarning")
def test_the_diff_of_each_shared_mistake_gives_the_fixed_source(diff_of, way):
    for case in json_lines("mistakes/mistakes.jsonl"):
        data = SAVED[way](case["html"])
        diagnosis, diff = jsoup.diagnose(data), diff_of(data)[1]
        if diagnosis.errors:
            assert applied(diff, data).decode("utf-8-sig") == diagnosis.fixed
        else:
            assert diff == b""


@pytest.mark.parametrize(
    ("label", "codec", "word"),
    [
        ("latin1", "cp1252", "café €"),
        ("sjis", "cp932", "表示"),
        ("gbk", "gb18030", "茶𠮷"),
        ("iso-2022-jp",) * 2 + ("茶",),
    ],
)
def test_a_legacy_encoding_is_kept(diff_of, label, codec, word):
    broken, right = (text.encode(codec) for text in pair(label, word))
    assert applied(diff_of(broken)[1], broken) == right


def test_a_wrong_label_is_changed_and_the_other_bytes_are_not(diff_of):
    broken = pair("windows-1252")[0].encode()
    diff = diff_of(broken)[1]
    assert applied(diff, broken) == pair()[1].encode()
    assert b"\n <title>" in diff
    broken = pair()[0].encode("cp1252")
    assert applied(diff_of(broken, "--encoding", "latin1")[1], broken) == pair("windows-1252")[1].encode("cp1252")


def test_bytes_that_do_not_decode_are_kept_on_lines_that_stay(diff_of):
    broken, right = (text.encode().replace(b"end", b"\xff") for text in pair())
    _, diff, remarks = diff_of(broken)
    assert applied(diff, broken) == right
    assert remarks.count(b"warning") == 1
    assert b"The diff leaves 1 to fix by hand." in remarks


@pytest.mark.parametrize(
    ("data", "name", "cause"),
    [
        (pair()[0].encode("utf-16"), "page.html", b"UTF-16"),
        (pair()[0].encode("cp1252"), "page.html", b"line 4"),
        (gzip.compress(pair()[0].encode(), mtime=0), "page.html.gz", b"compressed"),
    ],
    ids=["utf-16", "undecodable", "gz"],
)
def test_a_diff_that_cannot_be_made_says_why(diff_of, data, name, cause):
    status, diff, remarks = diff_of(data, name=name)
    assert (status, diff) == (2, b"")
    assert b"No diff can be made" in remarks
    assert cause in remarks


@pytest.mark.parametrize("name", ["my page.html", "茶.html", 'a"\\\x1b\t\n.html', "./page.html", "{}/page.html"])
def test_any_file_name(diff_of, name):
    name = name.format(os.getcwd())
    broken, right = map(str.encode, pair())
    diff = diff_of(broken, name=name)[1]
    assert applied(diff, broken, name) == right
    assert b"\x1b" not in diff


def test_a_file_named_twice_or_by_a_link_is_patched_once(diff_of):
    broken, right = map(str.encode, pair())
    Path("link.html").symlink_to("page.html")
    assert applied(diff_of(broken, "page.html", name="link.html")[1], broken) == right


def test_distant_fixes_among_equal_lines_make_small_hunks(diff_of):
    broken = b"<!doctype html>\n<title>x</title>\n" + (b"<p>same\n" * 500 + b"<p>same</span>\n") * 3
    diff = diff_of(broken)[1]
    assert applied(diff, broken) == broken.replace(b"</span>", b"")
    assert (diff.count(b"@@ -"), diff.count(b"\n-")) == (3, 3)


def test_a_terminal_is_shown_the_diff_with_controls_spelled_out():
    Path("page.html").write_bytes(pair(word="\x1b[2J")[0].encode())
    screen, terminal = pty.openpty()
    command = [sys.executable, "-m", "jsoup_nb", "check", "--diff", "page.html"]
    subprocess.run(command, stdout=terminal, env=os.environ | {"NO_COLOR": "1", "PYTHONPATH": str(ROOT)})
    shown = os.read(screen, 4000)
    os.close(screen)
    os.close(terminal)
    assert b"-<p>\\x1b[2J</span>" in shown
    assert b"\x1b" not in shown


def test_a_fix_on_every_other_line_keeps_the_lines_between(diff_of):
    broken = b"<!doctype html>\n<title>x</title>\n" + b"<p>same\n<p>same</span>\n" * 200
    diff = diff_of(broken)[1]
    assert applied(diff, broken) == broken.replace(b"</span>", b"")
    assert diff.count(b"\n-") == 200
