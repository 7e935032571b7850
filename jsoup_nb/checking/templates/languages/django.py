"""Django's templates. Code ends at its first closer, even in a string, and never goes past its line."""

from dataclasses import replace

from jsoup_nb.checking.templates.delimiters import Delimiter
from jsoup_nb.checking.templates.languages import jinja
from jsoup_nb.checking.templates.statements import read_statements

_DELIMITERS = (
    Delimiter("value", r"\{\{", r"\}\}", is_one_line=True),
    Delimiter("statement", r"\{%", r"%\}", is_one_line=True),
    Delimiter("comment", r"\{#", r"#\}", is_one_line=True),
)

LANGUAGE = replace(
    jinja.LANGUAGE,
    name="django",
    endings="djhtml",
    read=lambda outline: read_statements(outline, *_DELIMITERS),
    sign=r"\{%\s*(?:load|url|static|csrf_token|empty|blocktrans\w*|translate|ifchanged)\b|\bforloop\.counter",
    loop_variables="forloop ifchanged",
)
