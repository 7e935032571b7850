"""Lists of parse errors."""

from markupsafe import Markup

from jsoup_nb.display import html_view, text_view
from jsoup_nb.parser.errors import ParseError, ParseErrors
from jsoup_nb.strings import counted
from jsoup_nb.views.excerpts import Excerpt, excerpt_at
from jsoup_nb.views.markup import NOTHING, block, card, fitting, joined, message, note, span


def error_count(errors: ParseErrors) -> str:
    total = len(errors) + errors.omitted
    return counted(total, "parse error") if total else "no parse errors"


def error_html(error: ParseError, source: str = "") -> Markup:
    title = block("error-title", span("error", error.code), " ", span("faint", f"at {error.line}:{error.column}"))
    return block("problem", title, message(error.message), _excerpt(error, source).html() if source else NOTHING)


def errors_html(errors: ParseErrors, budget: int, most: int) -> Markup:
    shown = fitting((error_html(error, errors._source) for error in errors), budget, most)
    return block("scroll", joined(shown)) + note(_left_out(errors, len(shown)))


def errors_text(errors: ParseErrors, most: int) -> list[str]:
    shown = [f"{error}\n{_excerpt(error, errors._source).text()}" for error in errors[:most]]
    return [*shown, *filter(None, [_left_out(errors, len(shown))])]


def _excerpt(error: ParseError, source: str) -> Excerpt:
    return excerpt_at(source, error.offset, error.line, error.column)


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
