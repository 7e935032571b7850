"""What `check` prints for many files."""

import json
import os
import re
from pathlib import Path

import pytest

from jsoup_nb.cli.formats import FORMATS
from tests.projects import BROKEN, CLEAN, HEAD, SURPLUS, TWO_KINDS, email_of, write


def test_grouped_prints_a_shared_mistake_once(run):
    write({f"{number}.html": BROKEN.replace("<p>", "\n" * number + "<p>") for number in range(8)})
    status, out, err = run("check", "--format", "grouped", ".")
    assert (status, out.count(SURPLUS), err) == (1, 1, "8 errors in 8 files.\n")
    assert "8 times, in 8 files. Also at:\n  1.html:4:8\n" in out
    assert "and 2 more" in out


def test_github_annotations(run):
    write({"a.html": TWO_KINDS})
    error, note = run("check", "--format", "github", "a.html")[1].splitlines()
    properties = f"title=jsoup-nb ({SURPLUS}),file=a.html,line=3,endLine=3,col=8,endColumn=15"
    assert error.startswith(f"::error {properties}::a.html:3:8: </span> ")
    assert note.startswith("::notice ")


def test_a_name_or_a_message_cannot_end_an_annotation(run):
    write({"a,line=9::%0A\n::stop.html": HEAD + "<b id='%0A\n::x'></b><b id='%0A\n::x'></b>"})
    (line,) = run("check", "--format", "github", ".")[1].splitlines()
    _, properties, text = line.split("::", 2)
    assert ",file=a%2Cline=9%3A%3A%250A%0A%3A%3Astop.html,line=4," in properties
    assert 'The id "%250A\\n::x"' in text


@pytest.mark.parametrize("form", FORMATS)
def test_names_and_markup_stay_text(run, form):
    markup = HEAD + "<b id='\x1b[2J\u202e'></b><b id='\x1b[2J\u202e'></b>"
    write({"\x1b]0;x\x07\u202e.html": markup, os.fsdecode(b"caf\xe9.html"): markup})
    _, out, err = run("check", "--format", form, ".")
    assert "caf\\udce9.html" in out
    assert not re.search("[\x1b\x07]", out + err)
    assert "\u202e" not in re.sub(",file=[^,]*", "", out + err)  # GitHub needs that to find the file


def test_the_order_is_the_same_on_any_number_of_cores(run):
    write({f"{number:02}.html": TWO_KINDS + "<p>x</p>" * (number * 37 % 50) for number in range(70)})
    write({"20.html": b"\xff" + BROKEN.encode()})
    arguments = ["check", "--terse", "69.html", "missing.html", "."]
    alone = run(*arguments, "--jobs", "1")
    names = list(dict.fromkeys(re.findall(r"^\d+", alone[1], re.MULTILINE)))
    assert names == ["69", *(f"{number:02}" for number in range(69))]
    assert run(*arguments, "--jobs", "2") == alone


def test_a_pipe_is_read_among_files(run):
    write({"a.html": CLEAN, "b.html": CLEAN})
    reader, writer = os.pipe()
    os.write(writer, BROKEN.encode())
    os.close(writer)
    status, _, err = run("check", "--jobs", "2", "a.html", f"/dev/fd/{reader}", "b.html")
    os.close(reader)
    assert (status, err) == (1, "1 error in 3 files.\n")


def test_a_worker_that_dies_is_trouble(run, monkeypatch):
    write({"a.html": CLEAN, "b.html": CLEAN})
    monkeypatch.setattr("jsoup_nb.cli.check.check_file", die)
    status, _, err = run("check", "--jobs", "2", ".")
    assert (status, "worker process was killed" in err) == (2, True)


def die(_):
    os._exit(9)


def test_the_released_flags_are_formats_and_json_lists_a_link_by_its_name(run):
    write({"a.html": BROKEN})
    Path("b.html").symlink_to("a.html")
    assert run("check", "--terse", "a.html") == run("check", "--format", "concise", "a.html")
    assert run("check", "--json", "a.html") == run("check", "--format", "json", "a.html")
    files = json.loads(run("check", "--json", "a.html", "b.html")[1])["files"]
    assert [file["file"] for file in files] == ["a.html", "b.html"]


@pytest.mark.parametrize("name", ["a.html", "gone.html"])
def test_the_counts_in_json_are_numbers(run, name):
    write({"a.html": CLEAN})
    totals = json.loads(run("check", "--json", name)[1])
    assert {type(totals[key]) for key in ("errors", "notes", "troubles")} == {int}


def test_every_command_reads_a_message(run):
    write({"a.eml": email_of(BROKEN, charset="iso-8859-1")})
    (file,) = json.loads(run("check", "--json", "a.eml")[1])["files"]
    assert (file["encoding"], [each["code"] for each in file["findings"]]) == ("windows-1252", [SURPLUS])
    assert run("select", "p", "--text", "a.eml") == (0, "Café\n", "")
    assert '"Café"' in run("tree", "a.eml")[1]
    assert run("step", "a.eml", "-o", "steps.html")[0] == 0
    assert "shop@example.org" not in Path("steps.html").read_text("utf-8")


def test_small_files_travel_together_and_keep_their_order(run, monkeypatch):
    monkeypatch.setattr("jsoup_nb.cli.workers._BATCH_SIZE", 3000)
    write({f"{number:03}.html": BROKEN + " " * (number * 37 % 2500) for number in range(150)})
    assert run("check", "--terse", "--jobs", "2", ".") == run("check", "--terse", "--jobs", "1", ".")
