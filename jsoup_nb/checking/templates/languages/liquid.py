"""Liquid. It has no `{# #}` and no `not`, and `a and b or c` means `a and (b or c)`."""

from dataclasses import replace

from jsoup_nb.checking.templates.conditions import Operators
from jsoup_nb.checking.templates.delimiters import Delimiter
from jsoup_nb.checking.templates.language import NOTHING
from jsoup_nb.checking.templates.languages import jinja
from jsoup_nb.checking.templates.statements import read_statements

_DELIMITERS = Delimiter("value", r"\{\{", r"\}\}?"), Delimiter("statement", r"\{%", r"%\}")

LANGUAGE = replace(
    jinja.LANGUAGE,
    name="liquid",
    endings="liquid",
    read=lambda outline: read_statements(outline, *_DELIMITERS),
    sign=r"\{%-?\s*(?:assign|capture|elsif|unless|tablerow|liquid)\s",
    components=NOTHING,
    nests_comments=True,
    operators=Operators(("and or",), from_right=True),
    loop_variables="forloop tablerowloop ifchanged",
)
