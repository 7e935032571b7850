"""Jinja, and any template of its family that does not show which engine it is for."""

from jsoup_nb.checking.templates.delimiters import Delimiter
from jsoup_nb.checking.templates.language import Language
from jsoup_nb.checking.templates.statements import read_statements

_STRINGS = r""""(?:[^"\\]|\\[\s\S]){0,2000}+"|'(?:[^'\\]|\\[\s\S]){0,2000}+'"""
DELIMITERS = (
    Delimiter("value", r"\{\{", r"\}\}", _STRINGS),
    Delimiter("statement", r"\{%", r"%\}", _STRINGS),
    # In `@media print{#menu{display:none}}` it begins no comment, so that file is not for this engine.
    Delimiter("comment", r"\{#(?![a-zA-Z][-\w .,:>#]{0,200}\{(?![{%]))", r"#\}"),
)

LANGUAGE = Language(
    "jinja",
    "jinja",
    "jinja jinja2 j2",
    lambda outline: read_statements(outline, *DELIMITERS),
    sign=r"\{%[-+]?\s*(?:macro|set|import|from|call)\s|\{%\s*(?:el)?if\s[^%\n]{0,300}\n",
    includes=r"^\{%[-+~]?\s*(?:include|render|section|embed)\b|\binclude\(",
    components=r"[A-Z][\w.:]*[a-z][\w.:]*|c-[-\w.]+",  # the components of JinjaX and django-cotton
    loop_variables="loop forloop ifchanged",
)
