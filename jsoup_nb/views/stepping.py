"""What the stepper in the browser asks of Python, whether that is a kernel or the playground's worker."""

from typing import Any

from jsoup_nb.tracing.trace import Trace
from jsoup_nb.views.figures.scenes import state_scenes
from jsoup_nb.views.payload import findings_of, selector_of, story_of


def comment_on(trace: Trace, question: dict[str, Any], dialect: str = "auto") -> dict[str, Any]:
    """What the payload leaves out: the diagrams, and a large page's findings, stories and selectors."""
    if question["ask"] == "findings":
        return findings_of(trace, dialect)
    if question["ask"] == "states":
        return state_scenes(trace._log)
    number = question["node"]
    return {"story": story_of(trace, number, question.get("offset")), "selector": selector_of(trace, number)}
