"""EJS: JavaScript between `<%` and `%>`."""

import re

from jsoup_nb.checking.templates.braces import Braces
from jsoup_nb.checking.templates.delimiters import STRING
from jsoup_nb.checking.templates.language import Language
from jsoup_nb.checking.templates.languages.erb import embedded_code
from jsoup_nb.checking.templates.outline import Outline
from jsoup_nb.checking.templates.tokens import tokens_of

_OPEN_COMMENT = re.compile(rf"(?<![^\s;{{}}])/\*(?![\s\S]*\*/)(?=(?:{STRING}|[^\"'`])*+\Z)")


def _read(outline: Outline) -> None:
    braces = Braces(outline)
    for code in embedded_code(outline, "=-", _OPEN_COMMENT, r"\*/"):
        braces.read(code, tokens_of(code, "javascript"))


LANGUAGE = Language(
    "ejs",
    "erb",
    "ejs",
    _read,
    sign=r"<%[-_]?\s*\}|<%-\s*include\b",
    includes=r"(?<![.\w])(?:include|partial)(?:\s*\(|\s+[\w.])",
    statements_print=True,
)
