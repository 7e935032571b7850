"""What `round_trip()` returns."""

from markupsafe import Markup

from jsoup_nb.comparing.round_trips.result import LABELS, RoundTrip
from jsoup_nb.display import html_view, text_view
from jsoup_nb.explain.excerpts import excerpt_text
from jsoup_nb.explain.provenance.wording import excerpt_of_places
from jsoup_nb.strings import counted, shown
from jsoup_nb.views import markup as m
from jsoup_nb.views.excerpts import excerpt_html
from jsoup_nb.views.reprs.differences import SHEETS, difference_html, difference_text

_MOST_CHARACTERS = 2000
_DIFFERENCE_BYTES = 60_000


def _verdict(trip: RoundTrip) -> str:
    return "stable" if trip.is_stable else f"not stable, {counted(len(trip.difference), 'change')}"


def _stepper_hint(trip: RoundTrip) -> str:
    return f"Stepper(trip.trace, index={trip._step}) opens the second parse there." if trip._step >= 0 else ""


def _markup_html(trip: RoundTrip) -> Markup:
    lines = trip.markup[:_MOST_CHARACTERS].split("\n")
    return m.folder(
        f"The serialised markup, {counted(len(trip.markup), 'character')}",
        m.block("scroll", m.code_block("\n".join(map(shown, lines)))),
        m.note("The rest is in .markup." if len(trip.markup) > _MOST_CHARACTERS else ""),
        is_open=False,
    )


@html_view.register
def _round_trip_as_html(trip: RoundTrip) -> str:
    body = [m.block("text jnb-story", m.prose(trip._summary))]
    if trip._explanation:
        lead = Markup("<b>Why:</b> ") if trip.reason else m.NOTHING
        body.append(m.block("text jnb-story", lead, m.message(trip._explanation)))
    if not trip.is_stable:
        body += excerpt_html(excerpt_of_places(trip.markup, trip._places)), m.note(_stepper_hint(trip))
        body.append(difference_html(trip.difference, LABELS, _DIFFERENCE_BYTES, says=False))
    return m.card("Round trip", [_verdict(trip)], *body, _markup_html(trip), sheets=[*SHEETS, "provenance.css"])


@text_view.register
def _round_trip_as_text(trip: RoundTrip) -> str:
    lines = [f"Round trip: {_verdict(trip)}", m.wrapped(str(trip))]
    if not trip.is_stable:
        lines += *excerpt_text(excerpt_of_places(trip.markup, trip._places)), _stepper_hint(trip)
        lines += difference_text(trip.difference, LABELS, says=False)
    return "\n".join(filter(None, lines))
