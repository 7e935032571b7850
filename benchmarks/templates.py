"""Diagnoses the templates that five public projects ship. Run `make bench-diagnosis`; `-v` lists the errors.

Whether a fix has left the code alone is judged by Django's or Jinja's own lexer and compiler. As few of these
templates have a mistake, each is also tried with one end tag taken out.
"""

import re
import sys
from collections import Counter
from importlib import import_module, metadata
from pathlib import Path
from random import Random

import django
import jinja2
import oscar
import oscar.defaults
from django.conf import settings
from django.template import Engine, Origin, Template, TemplateSyntaxError
from django.template.backends.django import get_installed_libraries
from django.template.base import Lexer, TokenType

import jsoup_nb as jsoup

PROJECTS = {
    "django": "django",
    "wagtail": "wagtail",
    "django-oscar": "oscar",
    "flask-admin": "flask_admin",
    "sphinx": "sphinx",
}
_END_TAG = re.compile(r"</(?:div|span|a|ul|form|label|button|table|section|h[1-6]|strong|select)>")


class Django:
    def __init__(self):
        wagtail = "admin documents embeds images search snippets users sites locales"
        wagtail += " contrib.forms contrib.redirects contrib.settings contrib.search_promotions contrib.table_block"
        apps = [*oscar.INSTALLED_APPS, "wagtail", *(f"wagtail.{name}" for name in wagtail.split()), "taggit"]
        defaults = {name: value for name, value in vars(oscar.defaults).items() if name.isupper()}
        search = {"default": {"ENGINE": "haystack.backends.simple_backend.SimpleEngine"}}
        settings.configure(
            INSTALLED_APPS=apps, HAYSTACK_CONNECTIONS=search, STATIC_URL="/static/", SECRET_KEY="-", **defaults
        )
        django.setup()
        self._engine = Engine(libraries=get_installed_libraries())

    def code(self, text):
        return [
            (each.token_type, each.contents) for each in Lexer(text).tokenize() if each.token_type != TokenType.TEXT
        ]

    def compiles(self, text):
        try:
            Template(text, Origin("page", "a/b/c/d/page.html"), engine=self._engine)
        except TemplateSyntaxError:
            return False
        return True


class Jinja:
    _environment = jinja2.Environment(extensions=["jinja2.ext.i18n", "jinja2.ext.do"])

    def code(self, text):
        return [(kind, value.strip()) for _, kind, value in self._environment.lex(text) if kind != "data"]

    def compiles(self, text):
        try:
            self._environment.parse(text)
        except jinja2.TemplateSyntaxError:
            return False
        return True


def try_fixes(text, language):
    diagnosis = jsoup.diagnose(text, dialect="jinja")
    fixed = str(diagnosis.fixed)
    is_harmed = language.code(fixed) != language.code(text) or language.compiles(fixed) != language.compiles(text)
    return diagnosis, fixed, is_harmed


def measure(path, language):
    text, errors = path.read_text("utf-8"), jsoup.diagnose(path).errors
    if "-v" in sys.argv:
        print(*(f"{path}:{error}" for error in errors), sep="\n", end="\n" * bool(errors))
    counts = Counter(
        files=1, with_errors=bool(errors), compile=language.compiles(text), harmed=try_fixes(text, language)[2]
    )
    if not errors and (end_tags := list(_END_TAG.finditer(text))):
        tag = Random(path.name).choice(end_tags)
        diagnosis, fixed, is_harmed = try_fixes(text[: tag.start()] + text[tag.end() :], language)
        is_back = "".join(fixed.split()) == "".join(text.split())
        counts.update(broken=1, found=bool(diagnosis.errors), restored=is_back, harmed=is_harmed)
    return counts


def row(title, counts):
    cells = [counts[name] for name in ("files", "with_errors", "compile", "harmed")]
    shares = [f"{counts[name] / counts['broken']:.0%}" for name in ("found", "restored")]
    print("| " + " | ".join(map(str, [title, *cells, *shares])) + " |", flush=True)


def main():
    print("| Project | Files | With an error | Compile | Harmed by a fix | Removed end tag found | Put back |")
    print("| --- |" + " --: |" * 6)
    languages, total = (Django(), Jinja()), Counter()
    for project, package in PROJECTS.items():
        counts = Counter()
        for path in sorted(Path(import_module(package).__file__).parent.rglob("*.html")):
            counts.update(measure(path, languages[package in ("flask_admin", "sphinx") or "jinja2" in str(path)]))
        row(f"{project} {metadata.version(project)}", counts)
        total.update(counts)
    row("**All**", total)


if __name__ == "__main__":
    main()
