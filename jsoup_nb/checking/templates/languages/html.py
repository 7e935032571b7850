"""Plain HTML, which is a template with no code."""

from jsoup_nb.checking.templates.language import Language

LANGUAGE = Language("html", "html", "", lambda outline: None)
