"""Where Chromium departs from the standard, as docs/architecture.md lists it.

Each is recognised by the step of our own parse that meets it. Just that step's token is cut out, and the
trees must then agree, so a departure cannot hide a fault elsewhere in the same document.
"""

from collections.abc import Callable
from typing import NamedTuple

import jsoup_nb as jsoup
from fuzz.soup import Case
from jsoup_nb.names import HTML, names
from jsoup_nb.parser.tree.foreign import SVG_TAG_NAMES

_RAW_TEXT = names("title textarea style xmp iframe noembed noframes noscript script")


class Moment(NamedTuple):
    """A step of the tree builder."""

    case: Case
    trace: jsoup.Trace
    step: jsoup.Step

    @property
    def source(self) -> str:
        return self.trace.document.source or ""

    @property
    def before(self) -> str:
        return self.source[: self.step.span.start.offset]

    @property
    def written(self) -> str:
        return self.source[self.step.span.start.offset : self.step.span.end.offset]

    @property
    def after(self) -> str:
        return self.source[self.step.span.end.offset :]

    @property
    def tag(self) -> str:
        """Such as "p" or "/p"; empty for other tokens."""
        token = self.step.token
        if isinstance(token, jsoup.StartTag):
            return token.name
        return f"/{token.name}" if isinstance(token, jsoup.EndTag) else ""

    def does(self, kind: str) -> bool:
        return any(effect.kind == kind for effect in self.step.effects)

    def open_elements(self) -> list[jsoup.Element]:
        return self.trace.at(self.step.index - 1).open_elements

    def is_inside(self, name: str) -> bool:
        return any((each.tag_name, each.tag.namespace) == (name, HTML) for each in self.open_elements())


def null_that_ends_a_mode(at: Moment) -> bool:
    return at.written == "\0" and at.does("switch-mode") and at.step.rules_of != "in table"


def null_after_less_than(at: Moment) -> bool:
    return at.written == "\0" and at.before.endswith("<") and at.step.rule == "null character"


def null_in_raw_text_fragment(at: Moment) -> bool:
    return at.case.context in _RAW_TEXT and at.written == "\0"


def null_in_cdata(at: Moment) -> bool:
    return at.step.rule == "null character" and at.does("ignore") and at.step.tokenizer_state.startswith("CDATA")


def leading_whitespace_reference(at: Moment) -> bool:
    return (at.step.insertion_mode, at.step.rule) == ("initial", "leading whitespace") and at.written[0] == "&"


def reopening_after_the_body(at: Moment) -> bool:
    return at.step.insertion_mode in ("after body", "after after body") and at.does("push")


def head_in_noscript(at: Moment) -> bool:
    return at.tag == "head" and at.step.insertion_mode == "in head noscript"


def input_in_select_fragment(at: Moment) -> bool:
    return at.tag == "input" and at.case.context == "select" and at.does("ignore")


def nested_form_in_template_fragment(at: Moment) -> bool:
    return at.tag == "form" and at.case.context == "template" and "<form" in at.before.lower()


def form_end_in_template(at: Moment) -> bool:
    return (
        at.step.rule == "form end"
        and at.does("pop")
        and (at.case.context == "template" or at.is_inside("template"))
    )


def form_end_inside_another_form(at: Moment) -> bool:
    return at.step.rule == "form end" and any(
        each.tag_name == "form" for each in at.trace.at(at.step.index).open_elements
    )


def frameset_after_replacement_character(at: Moment) -> bool:
    if (at.step.rule, at.does("ignore")) != ("late frameset", True):
        return False
    body = next((each for each in at.open_elements() if each.tag_name == "body"), None)
    return body is not None and set(body.text) - {" "} == {"\ufffd"}


def head_content_first_in_template(at: Moment) -> bool:
    return at.step.insertion_mode == "in template" and at.tag in names("title base basefont bgsound noframes")


def search_as_a_boundary(at: Moment) -> bool:
    looks_outwards = at.step.rule in ("ordinary end", "item start", "adoption agency: furthest block")
    return looks_outwards and at.is_inside("search")


def camel_case_end_tag(at: Moment) -> bool:
    return at.step.rule == "element end" and at.tag[1:] in SVG_TAG_NAMES and bool(at.step.errors)


def end_tag_atop_foreign_fragment(at: Moment) -> bool:
    return at.step.rule == "element end" and at.does("ignore")


def option_in_its_display_in_template(at: Moment) -> bool:
    if not (at.tag == "option" and at.is_inside("selectedcontent")):
        return False
    return any(each.content is not None for each in at.open_elements())


DEPARTURES: list[Callable[[Moment], bool]] = [
    null_that_ends_a_mode,
    null_after_less_than,
    null_in_raw_text_fragment,
    null_in_cdata,
    leading_whitespace_reference,
    reopening_after_the_body,
    head_in_noscript,
    input_in_select_fragment,
    nested_form_in_template_fragment,
    form_end_in_template,
    form_end_inside_another_form,
    frameset_after_replacement_character,
    head_content_first_in_template,
    search_as_a_boundary,
    camel_case_end_tag,
    end_tag_atop_foreign_fragment,
]
# Here a page load differs from Chromium's own `DOMParser`, whose tree is ours.
WHEN_LOADED: list[Callable[[Moment], bool]] = [option_in_its_display_in_template]


def without_first_departure(case: Case) -> tuple[Case, str] | None:
    """The rest of the case, and the name of the departure that was cut out."""
    trace, departures = case.trace(), DEPARTURES + WHEN_LOADED * case.is_loaded
    for at in (Moment(case, trace, step) for step in trace if step.kind == "tree"):
        for departure in departures:
            if at.written and departure(at):
                return case._replace(markup=at.before + at.after), departure.__name__.replace("_", " ")
    return None
