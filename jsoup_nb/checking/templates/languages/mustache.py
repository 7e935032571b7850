"""Mustache, which Handlebars grew from."""

from dataclasses import replace

from jsoup_nb.checking.templates.languages import handlebars

LANGUAGE = replace(handlebars.LANGUAGE, name="mustache", endings="mustache")
