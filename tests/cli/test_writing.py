"""The commands write a file whole or not at all."""

import os
import resource
import stat
import subprocess
import sys
from pathlib import Path

import pytest

import jsoup_nb as jsoup

COMMANDS = [("step", "a.html"), ("grade", "week-1.json", "in")]


@pytest.fixture(autouse=True)
def _inputs(_empty_folder):
    Path("a.html").write_text("<p>Tea")
    Path("in").mkdir()
    work = jsoup.Homework("Week 1", jsoup.predict("<p>a"))
    work.save("week-1.json")
    work.hand_in("in/a.json")


def in_a_process(*arguments, **options):
    return subprocess.run([sys.executable, "-B", "-m", "jsoup_nb", *arguments], capture_output=True, **options)


@pytest.mark.parametrize("command", COMMANDS)
def test_a_full_disk_leaves_the_file_that_was_there(command):
    Path("out").write_text("earlier")
    before = set(os.listdir())
    done = in_a_process(*command, "-o", "out", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (9, 9)))
    assert (done.returncode, Path("out").read_text(), set(os.listdir())) == (2, "earlier", before)
    assert b"out: It cannot be written" in done.stderr


@pytest.mark.parametrize("command", COMMANDS)
def test_a_link_and_a_mode_stay_and_a_new_file_gets_the_usual_mode(run, command):
    Path("private").touch(0o600)
    Path("link").symlink_to("private")
    for output in ("link", "new"):
        run(*command, "-o", output)
    assert Path("private").read_bytes() == Path("new").read_bytes()
    modes = [stat.S_IMODE(os.stat(each).st_mode) for each in ("private", "new")]
    assert modes == [0o600, stat.S_IMODE(os.stat("a.html").st_mode)]


def test_a_pipe_is_written_to():
    assert in_a_process("step", "a.html", "-o", "/dev/stdout").stdout.startswith(b"<!DOCTYPE html>")
