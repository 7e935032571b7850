"""Twig, which is written as Jinja is."""

from dataclasses import replace

from jsoup_nb.checking.templates.language import NOTHING
from jsoup_nb.checking.templates.languages import jinja

# Symfony's components are tags such as <twig:Alert />.
LANGUAGE = replace(jinja.LANGUAGE, name="twig", endings="twig", sign=NOTHING, components=r"twig:[-\w:.]+")
