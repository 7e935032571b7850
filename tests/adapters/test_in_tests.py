import os
import subprocess
import sys

import pytest

import jsoup_nb as jsoup
from tests.adapters.sites import jinja_site, write
from tests.adapters.test_recording import SHOP
from tests.suites import ROOT

SITE_TESTS = """
import asyncio, sys
import django, flask, pytest
from django.conf import settings
from django.shortcuts import redirect, render
from django.test import AsyncClient, Client, SimpleTestCase
from django.urls import path

engine = {"BACKEND": "django.template.backends.django.DjangoTemplates", "DIRS": ["templates"]}
settings.configure(ROOT_URLCONF=__name__, ALLOWED_HOSTS=["*"], TEMPLATES=[engine])
django.setup()
urlpatterns = [path("", lambda request: render(request, "page.html")), path("old", lambda request: redirect("/"))]

app = flask.Flask(__name__)
app.add_url_rule("/", "page", lambda: flask.render_template("page.html"))
app.add_url_rule("/base", "base", lambda: flask.stream_template("base.html"))
app.add_url_rule("/old", "old", lambda: flask.redirect("/"))
app.add_url_rule("/data", "data", lambda: {"html": "<b></i>"})

def test_flask(): assert app.test_client().get("/old", follow_redirects=True).status_code == 200
def test_async(): asyncio.run(AsyncClient().get("/"))
def test_good():
    assert "<h1>" in app.test_client().get("/base").text
    assert app.test_client().get("/data").json
class TestDjango(SimpleTestCase):
    def test_django(self): self.client.get("/old", follow=True)
def test_not_loaded(request):
    assert ("jsoup_nb" in sys.modules) == request.config.getoption("jsoup_nb")
"""


def run_pytest(folder, *options):
    write(folder, {f"templates/{name}": text for name, text in SHOP.items()} | {"test_site.py": SITE_TESTS})
    command = [sys.executable, "-m", "pytest", "-p", "pytest_jsoup_nb", "-p", "xdist.plugin", "-q", *options]
    environment = os.environ | {"PYTHONPATH": str(ROOT), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    return done.returncode, done.stdout + done.stderr


@pytest.mark.parametrize("options", [(), ("-n", "1")], ids=["here", "in another process"])
def test_the_plugin_fails_the_tests_and_sums_up_by_template_line(tmp_path, options):
    status, out = run_pytest(tmp_path, "--jsoup-nb", *options)
    assert (status, "3 failed, 2 passed" in out) == (1, True), out
    assert "templates/card.html:2:1: <div> cannot be inside a paragraph." in out
    assert "(3 pages in 3 tests)\n1 error in 4 pages." in out


def test_without_the_flag_nothing_is_loaded(tmp_path):
    status, out = run_pytest(tmp_path)
    assert (status, "5 passed" in out, "jsoup-nb" in out) == (0, True, False), out


def test_an_assertion_shows_the_findings():
    with pytest.raises(AssertionError, match=r"(?s)1 error in the page.*2:6: error\[mistyped-tag\].*<h2>a</h3>"):
        jsoup.assert_no_errors("<!DOCTYPE html>\n<h2>a</h3>")
    jsoup.assert_no_errors("<h2>a</h3>", ignore="mistyped-tag")
    jsoup.assert_no_errors("<tr><td>a part of a page, with {{ vue }}</td></tr>")


@pytest.mark.parametrize(
    "silence",
    [
        {"card.html": "{# jsoup-nb: ignore #}\n<div></div>"},
        {"pyproject.toml": '[tool.jsoup-nb]\nper-file-ignores = {"card.html" = ["misplaced-in-paragraph"]}'},
        {"pyproject.toml": '[tool.jsoup-nb]\nexclude = ["card.html"]'},
    ],
)
def test_in_a_recording_it_names_the_template_and_heeds_its_settings(tmp_path, monkeypatch, silence):
    monkeypatch.chdir(tmp_path)
    write(tmp_path, SHOP)
    with jsoup.record_templates():
        with pytest.raises(AssertionError, match=r"card\.html:2:1: error"):
            jsoup.assert_no_errors(jinja_site(tmp_path)())
        write(tmp_path, silence)
        jsoup.assert_no_errors(jinja_site(tmp_path)())
