"""The progress of long work."""

from markupsafe import Markup

from jsoup_nb.display import html_view
from jsoup_nb.progress import Meter
from jsoup_nb.strings import excerpt
from jsoup_nb.views.markup import block, card

_BAR = Markup('<div class="jnb-meter"><div style="width:{:.1f}%"></div></div>')


@html_view.register
def _meter_as_html(meter: Meter) -> str:
    return card(meter.title, meter.facts, meter_bar(meter), sheets=["meters.css"])


def meter_bar(meter: Meter) -> Markup:
    bar = _BAR.format(100 * meter.done / max(meter.total, 1))
    latest = block("note jnb-literal jnb-latest", excerpt(meter.latest, 200) or "…")
    return bar + latest
