"""`survey`, and how it is shown."""

import gc
import io
import os
import pickle
import re
from pathlib import Path

import pytest

import jsoup_nb as jsoup
from jsoup_nb.display import as_text
from jsoup_nb.progress import Meter
from tests.projects import BROKEN, CLEAN, DUPLICATE, HEAD, SURPLUS, TWO_KINDS, email_of, write


def shop_page(number):
    """The footer's mistake is on another line, and has another link, on each page."""
    footer = f'<footer><a href="{"../" * number}about"><b>About</a></footer>'
    return HEAD + "<p>Tea</p>\n" * number + footer


@pytest.fixture(autouse=True)
def _empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def site():
    write({f"site/{number}.html": shop_page(number) for number in range(5)})
    write({"site/a.html": TWO_KINDS, "site/b.html": HEAD + "<main><b>Own</main>", "site/c.html": CLEAN})
    return jsoup.survey("site")


def test_a_shared_mistake_is_one_group_and_its_like_elsewhere_is_another(site):
    counts = [(group.code, group.count) for group in site.groups]
    assert counts == [("missing-end-tag", 5), (SURPLUS, 1), ("missing-end-tag", 1), (DUPLICATE, 1)]
    assert [(place.name, place.line) for place in site[0].places] == [(f"site/{n}.html", n + 3) for n in range(5)]
    assert (site.file_count, site.unreadable, site[0].message) == (8, {}, site[0].places[0].message)


def test_a_place_leads_to_its_diagnosis_and_its_fix(site):
    place = site[1].places[0]
    os.chdir("site")
    assert [finding.code for finding in place.diagnosis] == [SURPLUS, DUPLICATE]
    assert place.finding.fix.fixed == TWO_KINDS.replace("</span>", "")
    write({"a.html": CLEAN})
    with pytest.raises(jsoup.JsoupError, match="has changed since"):
        place.finding  # noqa: B018


def test_to_dataframe(site):
    frame = site.to_dataframe()
    assert frame.groupby("group").size().tolist() == [5, 1, 1, 1]
    assert frame.loc[5, ["name", "line", "column", "code"]].tolist() == ["site/a.html", 3, 8, SURPLUS]
    assert list(jsoup.survey([]).to_dataframe().columns) == list(frame.columns)


def test_it_pickles_and_keeps_no_trees():
    def trees():
        gc.collect()
        return sum(type(each) is jsoup.Document for each in gc.get_objects())

    write({"a.html": TWO_KINDS, "b.html": TWO_KINDS})
    before, result = trees(), jsoup.survey(".")
    assert trees() <= before
    assert pickle.loads(pickle.dumps(result)).to_dataframe().equals(result.to_dataframe())


def test_documents_paths_and_patterns_mix():
    write({"a.html": BROKEN, "mail/b.eml": email_of(BROKEN)})
    fetched = jsoup.parse(BROKEN, base_uri="https://ann:secret@shop.example/tea")
    (group,) = jsoup.survey(iter([fetched, jsoup.parse(BROKEN)]), Path("a.html"), "*.html", "**/*.eml")
    assert [place.name for place in group.places][1:] == ["document 2", "a.html", "mail/b.eml"]
    assert group.places[0].name.endswith("shop.example/tea")
    assert "secret" not in group.places[0].name


def test_a_response_is_read_as_its_headers_say_and_never_as_a_template():
    write({"pyproject.toml": "[tool.jsoup-nb]\ndialect = 'jinja'"})
    headers = {"Content-Type": "text/html; charset=latin1"}
    response = jsoup.Response("https://shop.example/", f"{HEAD}<p>é{{# </i> #}}".encode("latin1"), headers=headers)
    ((place,),) = (group.places for group in jsoup.survey([response]))
    assert (place.name, place.code, place.column) == ("https://shop.example/", SURPLUS, 8)


def test_what_cannot_be_read_is_listed_and_the_rest_go_on():
    write({"a.html.gz": "not gzip", "b.eml": "Subject: Hi\n\nText", "c.html": BROKEN * 9, "d.html": BROKEN})
    parser = jsoup.Parser.html(limits=jsoup.Limits(size=200))
    result = jsoup.survey("gone.html", ".", jsoup.Document(), parser=parser)
    assert list(result.unreadable) == ["gone.html", "a.html.gz", "b.eml", "c.html", "document 6"]
    assert (result.file_count, result[0].places[0].name) == (1, "d.html")
    assert "gone.html: No such file or directory." in as_text(result)
    assert "gone.html: No such file or directory." in result._repr_html_()


def test_a_warning_names_its_file():
    write({"a.html": CLEAN.encode("cp1252")})
    with pytest.warns(UnicodeWarning, match=r"^a\.html: Some bytes"):
        jsoup.survey(".")


def test_settings_comments_and_gitignore_count():
    write({"a.html": TWO_KINDS, "b.html": TWO_KINDS, "c.html": TWO_KINDS + "<!-- jsoup-nb: ignore-file -->"})
    write({".gitignore": "b.html", "pyproject.toml": f"[tool.jsoup-nb]\nignore = ['{DUPLICATE}']"})
    assert [(group.code, group.count) for group in jsoup.survey(".")] == [(SURPLUS, 1)]
    assert [group.code for group in jsoup.survey(".", select=DUPLICATE)] == [DUPLICATE]
    with pytest.raises(jsoup.JsoupError, match="Did you mean 'duplicate-id'"):
        jsoup.survey(".", ignore=["duplicate"])


@pytest.mark.parametrize(
    ("source", "said"),
    [
        (BROKEN, r"parse\(markup\)"),
        ("https://shop.example/", r"connect\(url\)"),
        (b"site", "not bytes"),
        (io.StringIO("a\nb"), "not StringIO"),
        (jsoup.parse(CLEAN).body, "not Element"),
    ],
)
def test_what_is_no_source_is_refused(source, said):
    with pytest.raises(jsoup.JsoupError, match=said):
        jsoup.survey(source)


def test_progress_is_shown_when_wanted(site, capsys):
    assert capsys.readouterr() == ("", "")
    write({"site/large.html": CLEAN + "x" * 250_000})
    jsoup.survey("site", progress=True)
    bars = capsys.readouterr().err
    assert "0 of 9 files" in bars
    assert "8 of 9 files" in bars  # the bar is up to date before a slow file


def test_a_row_has_the_count_and_opens_to_the_places(site):
    shown = jsoup.parse(site._repr_html_())
    rows = shown.select(".jnb-cause-row")
    assert "8 files · 7 errors from 3 causes · 1 note" in shown.select_first(".jnb-head").text
    assert [row.select_first("summary .jnb-count").text for row in rows] == ["5×", "1×", "1×", "1×"]
    assert all(f"site/{number}.html:{number + 3}:" in rows[0].text for number in range(5))
    assert site[0].places[0].advice in rows[0].text


def test_the_display_is_bounded():
    causes = "".join(f"<div class={'k' * 300}{number}><p>x</q{number}></p></div>\n" for number in range(200))
    write({"a.html": HEAD + causes + "<p>x</span></p>\n" * 500})
    result = jsoup.survey(".", [f"{'gone' * 50}{number}.html" for number in range(300)])
    assert (len(result), result[0].count) == (201, 500)
    for each in result, result[0]:
        assert len(each._repr_html_().encode()) < 100_000
        assert len(as_text(each)) < 10_000
    assert "more rows; .to_dataframe() has them all" in result._repr_html_()


def test_names_and_markup_stay_text():
    hostile = "<img src=x onerror=a()>\x1b[2J\u202e"
    markup = f"{HEAD}<b id='{hostile}'></b><b id='{hostile}'></b>"
    write({f"{hostile}.html": markup, os.fsdecode(b"caf\xe9.html"): markup, f"{hostile}.eml": ""})
    result = jsoup.survey(".")
    for each in result, result[0], result[0].places[0], Meter("Surveying", 0, 1, (), hostile):
        shown = jsoup.parse(each._repr_html_())
        assert not shown.select("img, [onerror]")
        assert "<img src=x onerror=a()>\\x1b[2J\\u202e" in shown.text
        assert not {"\x1b", "\u202e"} & set(as_text(each) + str(each) + repr(each))
    table = result.to_dataframe()
    assert not jsoup.parse(table._repr_html_().encode()).select("img")
    assert not {"\x1b", "\u202e"} & set(repr(table))


def test_rows_tell_files_of_one_name_apart_and_the_hint_can_be_run():
    write({f"{folder}/index.html": f"{HEAD}<p>x</{tag}></p>" for folder, tag in [("teas", "b"), ("pots", "i")]})
    found = jsoup.survey(".")
    shown = jsoup.parse(found._repr_html_())
    assert {each.text.rpartition(" ")[2] for each in shown.select(".jnb-where")} == {
        "teas/index.html",
        "pots/index.html",
    }
    assert eval(re.search(r"result\[\S+", shown.text)[0], {"result": found}).errors
