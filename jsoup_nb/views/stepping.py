"""What the stepper in the browser asks of Python, whether that is a kernel or the playground's worker."""

from typing import Any

from jsoup_nb.tracing.trace import Trace
from jsoup_nb.views.payload import findings_of, selector_of, story_of


def comment_on(trace: Trace, question: dict[str, Any], dialect: str = "html") -> dict[str, Any]:
    """The findings, or a node's story and selector, which the payload of a large page leaves out."""
    if question["ask"] == "findings":
        return findings_of(trace, dialect)
    number = question["node"]
    return {"story": story_of(trace, number, question.get("offset")), "selector": selector_of(trace, number)}
