"""Nunjucks, which is written as Jinja is."""

from dataclasses import replace

from jsoup_nb.checking.templates.language import NOTHING
from jsoup_nb.checking.templates.languages import jinja

LANGUAGE = replace(jinja.LANGUAGE, name="nunjucks", endings="njk nunjucks", sign=NOTHING, components=NOTHING)
