"""Which files `check` reads, and which findings it leaves out."""

import gzip
import json
import os
import re
import shlex
from pathlib import Path

import pytest

from tests.projects import BROKEN, CLEAN, DUPLICATE, HEAD, SURPLUS, TWO_KINDS, email_of, write
from tests.suites import ROOT


def pages(names):
    write(dict.fromkeys(names.split(), CLEAN))


def test_a_folder_gives_its_pages_and_templates_in_order(codes):
    pages("b.html A.HTM sub/c.html.erb sub/d.njk z.md style.css app.js.erb logo.svg")
    pages(".git/a.html node_modules/x/a.html env/a.html env/pyvenv.cfg")
    write({"mail.eml": email_of(CLEAN), "old.html.gz": gzip.compress(CLEAN.encode())})
    Path("sub/loop").symlink_to("..")
    Path("gone.html").symlink_to("nowhere")
    assert " ".join(codes(".")) == "A.HTM b.html mail.eml old.html.gz z.md sub/c.html.erb sub/d.njk"
    assert list(codes("--xml", ".")) == ["logo.svg"]
    assert list(codes("sub/", "./sub/d.njk")) == ["sub/c.html.erb", "sub/d.njk"]


def test_gitignore_counts_from_above_and_below_but_not_for_what_is_named(codes):
    pages(
        ".git/HEAD site/a.html site/a.tmp.html site/keep.tmp.html site/out/b.html site/sub/out/c.html build/d.html"
    )
    write({".gitignore": "\ufeff*.tmp.html\r\n/build/\r\n[\r\n", "site/.gitignore": "/out\n!keep.tmp.html\n"})
    wanted = ["site/a.html", "site/keep.tmp.html", "site/sub/out/c.html"]
    assert list(codes(".")) == list(codes("site")) == wanted
    assert list(codes("build", "site/a.tmp.html")) == ["build/d.html", "site/a.tmp.html"]


@pytest.mark.parametrize("repository", [".git/HEAD", ""])
def test_a_gitignore_that_lists_what_to_keep(codes, repository):
    pages(f"{repository} a.html a.njk sub/b.html sub/deep/c.html sub/deep/c.njk")
    write({".gitignore": "*\n!*/\n!*.html\n"})
    assert list(codes(".")) == ["a.html", "sub/b.html", "sub/deep/c.html"]


def test_a_folder_that_is_named_is_read_though_all_in_it_is_ignored(codes):
    pages(".git/HEAD a.html build/b.html")
    write({".gitignore": "build/*\n"})
    assert (list(codes(".")), list(codes("build"))) == (["a.html"], ["build/b.html"])


def test_a_link_to_itself_does_not_stop_the_walk(codes):
    pages("a.html z.html")
    Path("loop.html").symlink_to("loop.html")
    assert list(codes(".")) == ["a.html", "z.html"]


def test_languages_that_are_not_read_are_skipped_and_counted(run):
    vue = "<template><Item v-for='a in b'/></template>"
    write({"a.html": CLEAN, "x.vue": vue, "y.vue": vue, "v.blade.php": BROKEN, "Dockerfile.j2": "FROM {{ base }}"})
    skipped = "Skipped 4 files that jsoup-nb does not read: 2 Vue, 1 not HTML, 1 Blade."
    assert run("check", "--fix", ".") == (0, "", f"No errors in 1 file. {skipped}\n")
    assert Path("v.blade.php").read_bytes() == BROKEN.encode()
    report = json.loads(run("check", "--json", ".")[1])
    assert (report["skipped"], len(report["files"])) == ({"Vue": 2, "not HTML": 1, "Blade": 1}, 1)
    assert "Check the rendered pages instead, or name the files and pass --dialect." in run("check", "x.vue")[2]
    assert run("check", "--dialect", "html", "v.blade.php")[0] == 1
    assert "2 Vue" in run("check", "--dialect", "jinja", ".")[2]


def test_patterns_that_the_shell_left_alone(codes, run, monkeypatch, tmp_path):
    pages("a.html x/b.html x/y/c.html [id].html i.html")
    assert list(codes("x/**/*.html")) == ["x/b.html", "x/y/c.html"]
    assert list(codes("[id].html")) == ["[id].html"]
    monkeypatch.setenv("HOME", str(tmp_path))
    assert list(codes("~/x/*.html")) == [str(tmp_path / "x/b.html")]
    assert run("check", "*.php") == (2, "", "jsoup-nb: *.php: No such file or directory.\n")


def test_a_folder_without_pages_says_so(run):
    write({"empty/a.css": ""})
    status, _, err = run("check", "empty")
    assert (status, "no pages in this folder" in err) == (0, True)


def test_select_and_ignore(codes):
    write({"a.html": TWO_KINDS})
    assert codes("a.html") == {"a.html": [SURPLUS, DUPLICATE]}
    assert codes("--select", DUPLICATE, "a.html") == codes("--ignore", SURPLUS, "a.html") == {"a.html": [DUPLICATE]}
    assert codes("--select", f"{SURPLUS},{DUPLICATE}", "--ignore", DUPLICATE, "a.html") == {"a.html": [SURPLUS]}


def test_the_nearest_settings_count_and_options_overrule_them(codes):
    settings = f"""[tool.jsoup-nb]
        ignore = ["{DUPLICATE}"]
        exclude = ["vendor/"]
        per-file-ignores = {{ "old/**" = ["{SURPLUS}"] }}"""
    write(dict.fromkeys(["a.html", "old/b.html", "other/c.html", "own/d.html", "vendor/e.html"], TWO_KINDS))
    write({"pyproject.toml": settings, "other/pyproject.toml": "[tool.ruff]"})
    write({"own/pyproject.toml": f'[tool.jsoup-nb]\nselect = ["{DUPLICATE}"]'})
    assert codes(".") == {
        "a.html": [SURPLUS],
        "old/b.html": [],
        "other/c.html": [SURPLUS],
        "own/d.html": [DUPLICATE],
    }
    assert codes("--select", DUPLICATE, "a.html") == {"a.html": [DUPLICATE]}
    assert codes("--ignore", SURPLUS, "a.html") == {"a.html": []}
    assert list(codes("vendor/e.html")) == ["vendor/e.html"]
    assert list(codes("--force-exclude", "vendor/e.html", "a.html")) == ["a.html"]
    os.chdir("old")
    assert codes("b.html") == {"b.html": []}


def test_the_project_s_dialect_is_for_files_whose_names_do_not_tell(codes):
    template = HEAD + "{% if a %}<b>x</b>{% else %}<b>y{% endif %}{% if not a %}</b>{% endif %}{# </i> #}"
    write({"a.html": template, "b.njk": template, "pyproject.toml": '[tool.jsoup-nb]\ndialect = "html"'})
    assert codes(".") == {"a.html": [SURPLUS], "b.njk": []}
    assert codes("--dialect", "django", "a.html") == {"a.html": []}


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ("[tool.jsoup-nb]\nignroe = []", "Did you mean 'ignore'?"),
        ("[tool.jsoup-nb]\nper_file_ignores = {}", "Did you mean 'per-file-ignores'?"),
        ("[tool.jsoup-nb]\nignore = ['duplicate-ids']", "Did you mean 'duplicate-id'?"),
        ("[tool.jsoup-nb.per-file-ignores]\n'*' = ['duplicate_id']", "Did you mean 'duplicate-id'?"),
        ("[tool.jsoup-nb]\ndialect = 'ginja'", "Did you mean 'jinja'?"),
        ("[tool.jsoup-nb]\ndialect = ['jinja']", "There is no dialect"),
        ("[tool.jsoup-nb]\nexclude = 'out'", "exclude must be a list"),
        ("[tool.jsoup_nb]", "with a hyphen"),
        ("[tool.jsoup-nb", "not valid TOML"),
        ("[tool.jsoup-nb]".encode("utf-16-le"), "not text"),
    ],
)
def test_a_slip_in_the_settings_is_refused_before_anything_is_written(run, settings, said):
    write({"a.html": BROKEN, "z/b.html": BROKEN, "z/pyproject.toml": settings})
    status, out, err = run("check", "--fix", ".")
    assert (status, out, Path("a.html").read_bytes()) == (2, "", BROKEN.encode())
    assert said in err
    assert "pyproject.toml" in err


@pytest.mark.parametrize("option", ["--select", "--ignore"])
def test_an_unknown_code_in_an_option(run, option):
    said = f"jsoup-nb: {option}: There is no code 'duplicat-id'. Did you mean 'duplicate-id'?\n"
    assert run("check", option, "duplicat-id", "a.html") == (2, "", said)


MISTAKES = "<p id=a>x</span></p><p id=a>y</p>"


@pytest.mark.parametrize(
    ("ending", "body", "left"),
    [
        ("html", f"{MISTAKES} <!-- jsoup-nb: ignore -->\n<p>z</i></p>", [SURPLUS]),
        ("html", f"<!--jsoup-nb: ignore-->\n\n{MISTAKES}\n<p>z</i></p>", [SURPLUS]),
        ("html", f"<!-- jsoup-nb: ignore {SURPLUS} -- the shop needs it -->\n{MISTAKES}", [DUPLICATE]),
        ("html", f"<!-- jsoup-nb: ignore {SURPLUS}, {DUPLICATE} -->\n{MISTAKES}", []),
        ("html", f"<!-- jsoup-nb: ignore[{SURPLUS}] -->\n{MISTAKES}", [DUPLICATE]),
        ("html", f"<!-- jsoup-nb: ignore: {SURPLUS} -->\n{MISTAKES}", [DUPLICATE]),
        ("html", f"<!-- jsoup-nb: ignore\n  {SURPLUS}\n-->\n{MISTAKES}", [DUPLICATE]),
        ("html", f"{MISTAKES}\n\n<!-- jsoup-nb: ignore-file {DUPLICATE} -->", [SURPLUS]),
        ("html", "<b id=a></b>\n<!-- jsoup-nb: ignore -->\n<i\n  id=a></i>", []),
        ("html", f"<script>'<!-- jsoup-nb: ignore-file -->'</script>{MISTAKES}", [SURPLUS, DUPLICATE]),
        ("html", f"{{# jsoup-nb: ignore #}}\n{MISTAKES}", []),
        ("erb", f"<%# jsoup-nb: ignore %>\n{MISTAKES}", []),
        ("hbs", f"{{{{!-- jsoup-nb: ignore --}}}}\n{MISTAKES}", []),
        ("gohtml", f"{{{{/* jsoup-nb: ignore */}}}}\n{MISTAKES}", []),
        ("php", f"<?php /* jsoup-nb: ignore */ ?>\n{MISTAKES}", []),
        ("md", f"\n<!-- jsoup-nb: ignore -->\n{MISTAKES}", []),
        ("md", f"\n`<!-- jsoup-nb: ignore-file -->`\n\n{MISTAKES}", [SURPLUS, DUPLICATE]),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_comments_silence(codes, ending, body, left, line_end):
    write({f"a.{ending}": (HEAD + body).replace("\n", line_end)})
    assert codes(f"a.{ending}") == {f"a.{ending}": left}


@pytest.mark.parametrize(
    ("comment", "nearest"),
    [("ignor", "ignore"), ("ignore duplicate-ids", DUPLICATE), ("ignore Duplicate-id", DUPLICATE)],
)
def test_a_slip_in_a_comment_is_trouble_with_that_file(run, comment, nearest):
    write({"a.html": f"{HEAD}<!-- jsoup-nb: {comment} -->", "b.html": BROKEN})
    status, out, err = run("check", "--jobs", "1", ".")
    assert (status, out.startswith("b.html:3:")) == (2, True)
    assert re.match(rf"jsoup-nb: a.html: The comment at 3:1: .* Did you mean '{nearest}'\?", err)


def test_context(codes):
    write({"row.html": "<td>a</td>"})
    assert codes("--context", "tr", "row.html") == {"row.html": []}
    assert codes("--context", "div", "row.html") != {"row.html": []}


def test_the_hook_takes_pages_and_its_command_runs(run):
    hook = dict(re.findall(r"(\w+): (.*)", (ROOT / ".pre-commit-hooks.yaml").read_text()))
    names = ["a.html", "b.html.erb", "c.js.erb", "d.css", "e.njk"]
    write(dict.fromkeys(names, BROKEN))
    taken = [name for name in names if re.search(hook["files"], name) and not re.search(hook["exclude"], name)]
    status, out, _ = run(*shlex.split(hook["entry"])[1:], "--terse", *taken)
    assert (status, re.findall(r"^[^:]+", out, re.MULTILINE)) == (1, ["a.html", "b.html.erb", "e.njk"])
