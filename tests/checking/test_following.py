"""`survey` and `check` follow includes, `extends` and macros."""

from pathlib import Path

import pytest

import jsoup_nb as jsoup
from jsoup_nb.checking.includes.composing import composed
from jsoup_nb.cli import main
from jsoup_nb.display import as_text

BASE = "<!DOCTYPE html>\n<html>\n<body>\n<main>\n{% block main %}{% endblock %}\n</main>\n</body>\n</html>\n"
CARD = {"card.html": "\n<div>{{ name }}</div>\n"}


@pytest.fixture
def errors(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def errors(files, folder="."):
        for name, text in files.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(text.encode())
        places = [each for group in jsoup.survey(folder, progress=False) for each in group.places]
        return sorted(f"{each.name}:{each.line} {each.code}" for each in places if each.severity == "error")

    return errors


@pytest.mark.parametrize(
    "page",
    [
        '<p>{% include "card.html" %}</p>',
        "\ufeff<p>\r\n{%- include 'card.html' with name=a only -%}\r\n</p>",
        '<p>{% include "./card.html" ignore missing %}</p>',
        "<p>{{ include('card.html', {name: 'a)'}) }}</p>{% if a %}{% endif %}",
        '{% macro m() %}{% include "card.html" %}{% endmacro %}<p>{{ m() }}</p>',
        '{% macro m() %}<p>{{ caller() }}</p>{% endmacro %}{% call m() %}{% include "card.html" %}{% endcall %}',
    ],
)
def test_a_block_that_an_include_brings_into_a_paragraph(errors, page):
    assert errors(CARD | {"page.html": page}) == ["card.html:2 misplaced-in-paragraph"]


@pytest.mark.parametrize(
    "page",
    [
        '{% import "forms.html" as forms %}<form>{{ forms.search(a, ")") }}</form>',
        '{% from "forms.html" import other, search as find with context %}<form>{{ find() }}</form>',
    ],
)
def test_a_form_that_a_macro_brings_into_another(errors, page):
    macros = "{% macro search(a) %}\n<form><input></form>\n{% endmacro %}"
    assert errors({"forms.html": macros, "page.html": page}) == ["forms.html:2 illegal-nesting"]


def test_a_name_counts_from_a_folder_of_templates(errors):
    files = {
        "shop/templates/shop/page.html": '<p>{% include "card.html" %}</p>',
        "shop/templates/shop/card.html": "<ul></ul>",
        "core/templates/card.html": "<div></div>",
    }
    assert errors(files) == ["core/templates/card.html:1 misplaced-in-paragraph"]


def test_blocks_go_where_their_parents_have_them(errors):
    files = {
        "base.html": BASE.replace("main>", "p>"),
        "middle.html": '{% extends "base.html" %}{% block main %}\n\n<ul></ul>{% endblock %}',
        "a.html": '{% extends "middle.html" %}{% block main %}{{ block.super }}{% endblock %}',
        "b.html": '{% extends "middle.html" %}{% block main %}words{% endblock %}{% block no %}<hr>{% endblock %}',
    }
    assert errors(files) == ["middle.html:3 misplaced-in-paragraph"]


@pytest.mark.usefixtures("_one_file_a_batch")
def test_a_mistake_is_reported_once_with_its_chain(errors, capsys):
    pages = {
        f"{number}.html": '<div>{% include "note.html" %}{% include "bad.html" %}</div>' for number in range(3)
    }
    files = CARD | pages | {"note.html": '<p>{% include "via.html" %}</p>', "via.html": '{% include "card.html" %}'}
    assert errors(files | {"bad.html": "<h2>{{ a }}</h3>"}) == [
        "bad.html:1 mistyped-tag",
        "card.html:2 misplaced-in-paragraph",
    ]
    [place] = next(group.places for group in jsoup.survey(".", progress=False) if "paragraph" in group.code)
    assert [str(each) for each in place.written_at.through] == ["via.html:1:1", "note.html:1:4"]
    assert place.finding.fix.path == Path("note.html")
    for jobs in "12":
        assert main(["check", "--jobs", jobs, "--ignore", "mistyped-tag", "--no-notes", "."]) == 1
        out = capsys.readouterr().out
        assert out.splitlines()[1:] == [*as_text(place).splitlines()[1:], ""]


def test_halves_that_pair_up_are_right_and_no_fix_touches_them(errors):
    files = {
        "one.html": '<div class="box">\n  <h2>{{ title }}</h2>\n',
        "two.html": "  <p>{{ small_print }}</p>\n</div>\n",
    }
    assert errors(files) == ["one.html:1 missing-end-tag", "two.html:2 surplus-end-tag"]
    assert errors({"page.html": '{% include "one.html" %}<hr>{% include "two.html" %}'}) == []
    assert main(["check", "--fix", "--unsafe-fixes", "."]) == 0
    assert {name: Path(name).read_text() for name in files} == files
    lone = BASE.replace("{% block main %}{% endblock %}", '{% include "one.html" %}')
    assert errors({"lone.html": lone}) == ["one.html:1 missing-end-tag"]


def test_a_half_with_no_other_half(errors):
    page = '{% extends "base.html" %}\n{% block main %}\n<h1>Tea</h1>\n<div class="row">\n{% endblock %}'
    assert errors({"page.html": page}) == []
    assert errors({"base.html": BASE}) == ["page.html:4 missing-end-tag"]
    assert errors({"base.html": BASE.replace("</main>", "{% include footer %}</main>")}) == []


@pytest.mark.parametrize(
    "files",
    [
        {"page.html": '<p>{% include "missing.html" %}{% include name %}{% include "card.html" ~ x %}</p>'} | CARD,
        {"a/page.html": '<p>{% include "c.html" %}</p>', "a/c.html": "<div></div>", "b/c.html": "<div></div>"},
        {"page.html": '<p>{% include "c.html" %}</p>', "emails/c.html": "<div>{{ a }}</div>"},
        {"page.html": '<p>{% include "b.html" %}</p>', "b.html": '{% include "b.html" %}{% extends "b.html" %}'},
        {"page.html": '<p>{# {% include "card.html" %} #}{% raw %}{% include "card.html" %}{% endraw %}</p>'}
        | CARD,
        {"page.html": "{% macro m() %}<div>{{ m() }}</div>{% endmacro %}<p>{{ m()|striptags }}</p>"},
        {
            "page.html": '<p>{% include "c.html" with inline=True %}</p>',
            "c.html": "{% if inline %}<b></b>{% else %}<div></div>{% endif %}",
        },
        {"page.html": '<p>{% include "c.html" %}</p>', "c.html": "{# jsoup-nb: ignore #}\n<div></div>"},
    ],
    ids=["unknown", "ambiguous", "in no root", "circular", "not code", "filtered", "ruled out", "silenced"],
)
def test_what_is_not_certain_is_not_reported(errors, files):
    assert errors(files) == []


def test_nothing_outside_the_folders_is_read(errors, tmp_path):
    page = f'<p>{{% include "../card.html" %}}{{% include "{tmp_path}/card.html" %}}{{% include "card.html" %}}</p>'
    assert errors(CARD | {"site/page.html": page}, "site") == []


def test_includes_that_double_at_each_level_stay_small(errors):
    files = {f"{level}.html": f'<b>{{% include "{level + 1}.html" %}}</b>' * 2 for level in range(40)}
    for name, text in files.items():
        Path(name).write_text(text)
    assert max(len(each.text) for each in composed(list(files), ["."])) < 50_000


@pytest.mark.usefixtures("_one_file_a_batch")
def test_blocks_nested_too_deep_to_pass_between_processes_are_still_checked(tmp_path, capsys):
    for name in "ab":
        (tmp_path / f"{name}.html").write_text("{% block a %}" * 2000 + "<h2>Tea</h3>" + "{% endblock %}" * 2000)
    assert main(["check", "--jobs", "2", "--terse", "--no-notes", str(tmp_path)]) == 1
    assert capsys.readouterr().out.count("mistyped-tag") == 2
