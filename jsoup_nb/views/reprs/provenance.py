"""What `why()` returns."""

from markupsafe import Markup

from jsoup_nb.display import html_view, text_view
from jsoup_nb.explain.excerpts import excerpt_text
from jsoup_nb.explain.provenance.result import Provenance
from jsoup_nb.explain.provenance.wording import excerpt_of_places
from jsoup_nb.positions import Source
from jsoup_nb.strings import counted
from jsoup_nb.tracing.naming import name_of
from jsoup_nb.tracing.step import Step
from jsoup_nb.views import markup as m
from jsoup_nb.views.excerpts import excerpt_html
from jsoup_nb.views.labels import token_pieces

_MOST_STEPS = 12
_MOST_EFFECTS = 5
_UNLISTED_EFFECTS = ("switch-mode", "switch-state", "reprocess", "use-rules")
_STEPS = m.StackingTable(("Step", 4), ("What happens", 18), ("Token", 8), ("Rule", 6))
_LINK = Markup('<a href="{}" target="_blank" rel="noopener">{}</a>')


def _facts(provenance: Provenance) -> list[str]:
    return [provenance.origin, "moved" if provenance.moved else ""]


def _source(provenance: Provenance) -> Source:
    return Source("") if provenance.trace is None else provenance.trace._log.job.source


def _step_row(step: Step) -> Markup:
    effects = [str(effect) for effect in step.effects if effect.kind not in _UNLISTED_EFFECTS]
    if len(effects) > _MOST_EFFECTS:
        effects[_MOST_EFFECTS:] = [f"+ {len(effects) - _MOST_EFFECTS:,} more"]
    token = m.span("literal", m.styled(token_pieces(step.token))) if step.token else m.NOTHING
    return _STEPS.row(
        step.index,
        m.joined(m.block("effect", m.message(effect)) for effect in effects),
        token + " " + m.span("number", f"at {step.span.start}"),
        _LINK.format(step.spec_url, step.rules_of or step.rule),
    )


def _steps_html(provenance: Provenance) -> Markup:
    numbers, trace = provenance._step_numbers, provenance.trace
    if trace is None or not numbers:
        return m.NOTHING
    rows = [_step_row(trace[number]) for number in numbers[:_MOST_STEPS]]
    rest = f"{len(numbers) - len(rows):,} more are in .steps. " if len(numbers) > len(rows) else ""
    return m.folder(
        counted(len(numbers), "step"),
        _STEPS.table(rows),
        m.note(f"{rest}Stepper(why(node)) opens at step {numbers[0]}."),
    )


@html_view.register
def _provenance_as_html(provenance: Provenance) -> str:
    return m.card(
        f"Why {name_of(provenance.node)}",
        _facts(provenance),
        m.block("text jnb-story", m.message(str(provenance))),
        excerpt_html(excerpt_of_places(_source(provenance), provenance._places)),
        _steps_html(provenance),
        sheets=["provenance.css"],
    )


@text_view.register
def _provenance_as_text(provenance: Provenance) -> str:
    numbers = provenance._step_numbers
    steps = ", ".join(map(str, numbers[:_MOST_STEPS])) + (", …" if len(numbers) > _MOST_STEPS else "")
    lines = [m.wrapped(str(provenance)), *excerpt_text(excerpt_of_places(_source(provenance), provenance._places))]
    return "\n".join(lines + ([f"Steps: {steps}"] if steps else []))
