"""All that the checker knows of a template language."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from jsoup_nb.checking.templates.conditions import Operators

if TYPE_CHECKING:
    from jsoup_nb.checking.templates.outline import Outline

Dialect = Literal["html", "jinja", "erb", "handlebars", "php", "markdown"]

NOTHING = "(?!)"
_USUAL_OPERATORS = Operators()


@dataclass(frozen=True)
class Language:
    """The fields from `sign` to `components` are patterns."""

    name: str
    dialect: Dialect  # the family of languages that have the same delimiters
    endings: str
    read: Callable[[Outline], None]
    sign: str = NOTHING  # what no other of its family writes
    includes: str = NOTHING  # in code that puts another file in its place
    components: str = NOTHING  # the names, as written, of tags that the engine replaces
    closes_any: bool = False  # <name/> is a whole element, as it is for a component
    nests_comments: bool = False
    operators: Operators = _USUAL_OPERATORS
    loop_variables: str = ""  # those that tell how far a loop has come
    loops_set_scope: bool = False  # in a loop, a plain name is a field of the item
    statements_print: bool = False  # any code may write markup
    is_prose: bool = False  # the text between the tags is rewritten, and a blank line ends an inline element
