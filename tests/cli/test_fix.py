"""`check --fix` changes the mistake and no other byte, or leaves the file as it was."""

import codecs
import errno
import gzip
import itertools
import json
import os
import signal
import stat
import sys
from pathlib import Path

import pytest

from jsoup_nb.cli import checking, main
from jsoup_nb.cli.replacing import replace_whole
from tests.projects import HEAD, SURPLUS, email_of, write

PAGE = Path("a.html")
BROKEN, CLEAN = HEAD + "<p><b>Café</b></b></p>\n", HEAD + "<p><b>Café</b></p>\n"  # a safe fix
UNSURE = HEAD + "<div><span>one <b>two</b> three\n<p>four</p></div>\n"


def declared(label):
    return lambda text: text.replace("<title>", f"<meta charset={label}><title>")


WAYS = {
    "utf-8": str.encode,
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "mixed line ends": lambda text: text.replace("\n", "\r\n", 1).encode(),
    "no last newline": lambda text: text.rstrip().encode(),
    "windows-1252": lambda text: declared("windows-1252")(text).encode("cp1252"),
    "shift_jis": lambda text: declared("shift_jis")(text).replace("é", "表").encode("cp932"),
    "utf-16le": lambda text: codecs.BOM_UTF16_LE + text.replace("\n", "\r\n").encode("utf-16-le"),
    "utf-16be": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
}


@pytest.mark.parametrize("way", WAYS)
def test_only_the_mistake_changes_however_the_file_is_saved(run, way):
    PAGE.write_bytes(WAYS[way](BROKEN))
    assert run("check", "--fix", "a.html") == (0, "", "Fixed 1 error in 1 file. No errors left in 1 file.\n")
    assert (os.listdir(), PAGE.read_bytes()) == (["a.html"], WAYS[way](CLEAN))


@pytest.mark.parametrize("options", [[], ["--unsafe-fixes"], ["--diff"], ["--fix", "--ignore", SURPLUS]])
def test_nothing_is_written_unless_asked_for(run, options):
    write({PAGE: BROKEN})
    run("check", *options, "a.html")
    assert PAGE.read_bytes() == BROKEN.encode()


def test_a_guess_is_written_only_with_unsafe_fixes(run):
    write({PAGE: UNSURE})
    status, _, err = run("check", "--fix", "a.html")
    assert (status, PAGE.read_text(), "--unsafe-fixes would try 1 more" in err) == (1, UNSURE, True)
    status, out, _ = run("check", "--fix", "--unsafe-fixes", "--json", "a.html")
    assert (status, json.loads(out)["files"][0]["fixed"], "</span>" in PAGE.read_text()) == (0, 1, True)


def test_silenced_mistakes_and_template_code_stay(run):
    kept = "{% if a %}<p>{{ a|e }}</i></p>{% endif %} {# jsoup-nb: ignore #}\n"
    write({PAGE: BROKEN + kept})
    assert run("check", "--fix", "--unsafe-fixes", "a.html")[0] == 0
    assert PAGE.read_bytes() == (CLEAN + kept).encode()


def test_the_mode_and_a_link_are_kept(run):
    write({"real/a.html": BROKEN, "real/b.html": BROKEN})
    os.chmod("real/a.html", 0o751)
    PAGE.symlink_to("real/a.html")
    assert run("check", "--fix", "--jobs", "2", ".") == (
        0,
        "",
        "Fixed 2 errors in 2 files. No errors left in 2 files.\n",
    )
    assert (PAGE.is_symlink(), stat.S_IMODE(PAGE.stat().st_mode), PAGE.read_bytes()) == (
        True,
        0o751,
        CLEAN.encode(),
    )


@pytest.mark.parametrize(
    ("name", "data", "reason"),
    [
        ("a.eml", email_of(BROKEN), "packed in a message"),
        ("a.MHT", b"Content-Type: text/html\r\n\r\n" + BROKEN.encode(), "packed in a message"),
        ("a.html.gz", gzip.compress(BROKEN.encode()), "compressed"),
        ("a.html", BROKEN.encode("cp1252"), "would not survive"),
    ],
    ids=["eml", "mht", "gz", "undeclared encoding"],
)
def test_a_file_that_would_be_harmed_is_left_alone(run, name, data, reason):
    write({name: data})
    status, out, err = run("check", "--fix", "--unsafe-fixes", name)
    assert (status, SURPLUS in out, reason in err, Path(name).read_bytes()) == (2, True, True, data)


def test_an_edit_made_meanwhile_is_not_lost(run, monkeypatch):
    def edit_first(*arguments):
        PAGE.write_text("newer")
        replace_whole(*arguments)

    write({PAGE: BROKEN})
    monkeypatch.setattr(checking, "replace_whole", edit_first)
    status, _, err = run("check", "--fix", "a.html")
    assert (status, "changed while" in err, PAGE.read_text(), os.listdir()) == (2, True, "newer", ["a.html"])


def test_a_full_disk_leaves_the_old_file_and_nothing_else(run, monkeypatch):
    def fail(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    write({PAGE: BROKEN})
    monkeypatch.setattr(os, "fsync", fail)
    status, _, err = run("check", "--fix", "a.html")
    assert (status, "No space" in err, PAGE.read_bytes(), os.listdir()) == (2, True, BROKEN.encode(), ["a.html"])


def fix_and_die_after(steps):
    """Counts the calls that reach the system or an open file, once the writing has begun. True if it was killed."""
    if child := os.fork():
        return os.WIFSIGNALED(os.waitpid(child, 0)[1])
    counter, has_begun = itertools.count(), False

    def watch(frame, event, called):
        nonlocal has_begun
        has_begun = has_begun or frame.f_code is replace_whole.__code__
        if has_begun and event == "c_return":
            home = called.__module__ or type(called.__self__).__module__
            if home in ("posix", "io", "_io") and called.__name__ != "fspath" and next(counter) == steps:
                os.kill(os.getpid(), signal.SIGKILL)

    try:
        sys.setprofile(watch)
        main(["check", "--fix", "a.html"])
    finally:
        os._exit(0)


def test_killing_it_at_any_point_leaves_the_old_file_or_the_new(run):
    write({PAGE: BROKEN})
    run("check", "--fix", "a.html")  # so that each child has nothing to import
    seen = set()
    for steps in itertools.count():
        write({PAGE: BROKEN})
        PAGE.chmod(0o640)
        if not fix_and_die_after(steps):
            break
        seen.add((PAGE.read_bytes(), stat.S_IMODE(PAGE.stat().st_mode)))
    assert seen == {(BROKEN.encode(), 0o640), (CLEAN.encode(), 0o640)}
    assert run("check", ".") == (0, "", "No errors in 1 file.\n")  # what was left behind is no page
