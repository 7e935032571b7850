import json
from pathlib import Path
from unicodedata import normalize

import pytest

OLD = "<!DOCTYPE html><title>Tea</title>\n<h2>Green</h3>\n<p>Mild</p>\n<h2>Чай</h3>\n"


@pytest.fixture
def page(run):
    Path("site").mkdir()
    page = Path("site/a.html")
    page.write_text(OLD, "utf-8")
    assert run("check", "--write-baseline", "known.json", "site") == (0, "", "Wrote 2 findings to known.json.\n")
    return page


def new_lines(run, *arguments):
    status, out, _ = run("check", "--json", *(arguments or ("--baseline", "known.json", "site")))
    lines = [each["line"] for file in json.loads(out)["files"] for each in file["findings"]]
    assert status == bool(lines)
    return lines


def test_the_file_is_versioned_and_readable(page):
    text = Path("known.json").read_text("utf-8")
    assert json.loads(text)["version"] == 1
    assert '      {"code": "mistyped-tag", "line": "<h2>Чай</h3>", "next": ""}' in text.splitlines()


def test_lines_may_move_and_be_indented_and_the_command_may_run_elsewhere(page, run, monkeypatch):
    head, green, mild, tea = OLD.splitlines()
    page.write_bytes("\r\n".join([head, "<hr>", f"\t{tea}", "", f"    {green}", mild]).encode())
    assert new_lines(run) == []
    monkeypatch.chdir("site")
    assert new_lines(run, "--baseline", "../known.json", ".") == []


def test_a_new_finding_counts_even_if_it_looks_like_an_old_one(page, run):
    page.write_text(OLD.replace("\n", "\n<h2>Green</h3>\n<hr>\n", 1), "utf-8")
    assert new_lines(run) == [2]
    page.write_text(OLD.replace("Green", "Black"), "utf-8")
    assert new_lines(run) == [2]
    assert "It has 1 more than were found" in run("check", "--baseline", "known.json", "site")[2]


def test_writing_for_some_files_keeps_the_others_while_they_exist(page, run):
    Path("site/b.html").write_text(OLD, "utf-8")
    run("check", "--write-baseline", "known.json", "site/b.html")
    assert new_lines(run) == []
    page.unlink()
    run("check", "--write-baseline", "known.json", "site/b.html")
    assert list(json.loads(Path("known.json").read_bytes())["files"]) == ["site/b.html"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_baseline_that_an_editor_saved_again(page, run, encoding):
    Path("known.json").write_text(normalize("NFD", Path("known.json").read_text("utf-8")), encoding, newline="\r\n")
    assert new_lines(run) == []


@pytest.mark.parametrize(
    ("text", "reason"),
    [("{\n<<<<<<< HEAD", "line 2 is not JSON"), ("[1]", "other fields"), ('{"version": 2}', "upgrade")],
)
@pytest.mark.parametrize("option", ["--baseline", "--write-baseline"])
def test_another_file_is_refused_and_left_alone(page, run, text, reason, option):
    Path("known.json").write_text(text)
    status, _, err = run("check", option, "known.json", "site")
    assert (status, reason in err, Path("known.json").read_text()) == (2, True, text)


def test_a_missing_baseline_is_not_an_empty_one(page, run):
    status, _, err = run("check", "--baseline", "other.json", "site")
    assert (status, "--write-baseline" in err) == (2, True)
