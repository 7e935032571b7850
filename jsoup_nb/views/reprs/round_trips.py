"""What `round_trip()` returns."""

from markupsafe import Markup

from jsoup_nb.comparing.round_trips.result import RoundTrip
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
    if trip.again:
        changes = counted(len(trip.difference), "change") if trip.difference else "no changes"
        return f"{changes} through {trip._through}, and the output is {_verdict(trip.again)}"
    return "stable" if trip.is_stable else f"not stable, {counted(len(trip.difference), 'change')}"


def _stepper_hint(trip: RoundTrip, name: str) -> str:
    return f"Stepper({name}.trace, index={trip._step}) opens the second parse there." if trip._step >= 0 else ""


def _stages(trip: RoundTrip) -> list[tuple[RoundTrip, str]]:
    """Each with what the reader has probably called it."""
    return [(trip, "trip"), *([(trip.again, "trip.again")] if trip.again else [])]


def _markup_html(trip: RoundTrip) -> Markup:
    lines = trip.markup[:_MOST_CHARACTERS].split("\n")
    title = f"What {trip._through} returned" if trip.again else "The serialised markup"
    return m.folder(
        f"{title}, {counted(len(trip.markup), 'character')}",
        m.block("scroll", m.code_block("\n".join(map(shown, lines)))),
        m.note("The rest is in .markup." if len(trip.markup) > _MOST_CHARACTERS else ""),
        is_open=False,
    )


@html_view.register
def _round_trip_as_html(trip: RoundTrip) -> str:
    body, stages = [], _stages(trip)
    for stage, name in stages:
        body.append(m.block("text jnb-story", m.prose(stage._summary)))
        if stage._explanation:
            lead = Markup("<b>Why:</b> ") if stage.reason else m.NOTHING
            body.append(m.block("text jnb-story", lead, m.message(stage._explanation)))
        if stage._changes:
            body += excerpt_html(excerpt_of_places(stage.markup, stage._places)), m.note(_stepper_hint(stage, name))
        if stage._changes or stage.again:
            budget = _DIFFERENCE_BYTES // len(stages)
            body.append(difference_html(stage.difference, stage._labels, budget, says=False))
    return m.card("Round trip", [_verdict(trip)], *body, _markup_html(trip), sheets=[*SHEETS, "provenance.css"])


@text_view.register
def _round_trip_as_text(trip: RoundTrip) -> str:
    lines = [f"Round trip: {_verdict(trip)}"]
    for stage, name in _stages(trip):
        lines.append(m.wrapped(stage._told))
        if stage._changes:
            lines += *excerpt_text(excerpt_of_places(stage.markup, stage._places)), _stepper_hint(stage, name)
            lines += difference_text(stage.difference, stage._labels, says=False)
    return "\n".join(filter(None, lines))
