"""Lists of parse errors."""

import re

from markupsafe import Markup

from jsoup_nb.display import html_view, text_view
from jsoup_nb.explain.excerpts import Line, Mark, excerpt_of, excerpt_text
from jsoup_nb.parser.errors import ParseError, ParseErrors
from jsoup_nb.positions import Position
from jsoup_nb.strings import counted
from jsoup_nb.views.excerpts import excerpt_html
from jsoup_nb.views.markup import NOTHING, block, card, fitting, joined, message, note, span

_SHORT_TAG = re.compile(r"</?[a-zA-Z][^<>\r\n]{0,30}>")


def error_count(errors: ParseErrors) -> str:
    total = len(errors) + errors.omitted
    return counted(total, "parse error") if total else "no parse errors"


def error_html(error: ParseError, source: str = "") -> Markup:
    title = block("error-title", span("error", error.code), " ", span("faint", f"at {error.line}:{error.column}"))
    return block(
        "problem", title, message(error.message), excerpt_html(_excerpt(error, source)) if source else NOTHING
    )


def errors_html(errors: ParseErrors, budget: int, most: int) -> Markup:
    shown = fitting((error_html(error, errors._source) for error in errors), budget, most)
    return block("scroll", joined(shown)) + note(_left_out(errors, len(shown)))


def errors_text(errors: ParseErrors, most: int) -> list[str]:
    shown = ["\n".join([str(error), *excerpt_text(_excerpt(error, errors._source))]) for error in errors[:most]]
    return [*shown, *filter(None, [_left_out(errors, len(shown))])]


def _excerpt(error: ParseError, source: str) -> tuple[Line, ...]:
    """The character at the error is marked, or the whole of a short tag that begins there."""
    end = tag.end() if (tag := _SHORT_TAG.match(source, error.offset)) else error.offset + 1
    return excerpt_of(source, [Mark(Position(error.offset, error.line, error.column), end, "cause")])


def _left_out(errors: ParseErrors, shown: int) -> str:
    listed = f"{len(errors) - shown:,} more are in .errors. " if shown < len(errors) else ""
    dropped = f"{errors.omitted:,} more were not kept; raise max_errors to have them." if errors.omitted else ""
    return (listed + dropped).strip()


@html_view.register
def _errors_as_html(errors: ParseErrors) -> str:
    return card(error_count(errors).capitalize(), [], errors_html(errors, 80_000, 100))


@text_view.register
def _errors_as_text(errors: ParseErrors) -> str:
    return "\n".join([error_count(errors).capitalize(), *errors_text(errors, 20)])
