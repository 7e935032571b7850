"""A file for each language that is read. In a family, the first whose sign is in the source is taken."""

from importlib import import_module

from jsoup_nb.checking.templates.language import Language

_NAMES = "html jinja liquid django twig nunjucks erb ejs go ember handlebars mustache php markdown"
LANGUAGES: list[Language] = [import_module(f"{__name__}.{name}").LANGUAGE for name in _NAMES.split()]
