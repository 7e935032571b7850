"""A template has no one parse. The stepper and the playground step through one path, and name it."""

import re
from typing import Any

from jsoup_nb.checking.diagnosis.declining import UnreadLanguageError
from jsoup_nb.checking.diagnosis.findings import Diagnosis, Finding, chosen_language, diagnose_file
from jsoup_nb.checking.diagnosis.one_path import path_named, path_with
from jsoup_nb.checking.templates.dialects import HTML, language_named
from jsoup_nb.checking.templates.masking import FILLER
from jsoup_nb.checking.templates.paths import Test
from jsoup_nb.checking.templates.template import Code
from jsoup_nb.checking.written.page import WrittenPage
from jsoup_nb.parser.tree.categories import TABLE_FRAME
from jsoup_nb.tracing.trace import Trace, settings_of, trace, trace_again

_MOST_BRANCHES_NAMED = 200
_NO_TEXT = TABLE_FRAME | {"colgroup", "select"}  # what code prints there is markup, which we cannot show


class PathTrace(Trace):
    """The parse of a template's markup on one path. Every offset is that of the template."""

    def __init__(self, literal: Trace, diagnosis: Diagnosis, findings: list[Finding]) -> None:
        page = diagnosis._page
        outcomes = path_with(page.template, [finding._mistake for finding in findings])
        changes = {"source": _with_values(page, outcomes)}
        if not page.skeleton and not page.job.context:  # a partial needs no doctype, and may begin with a row
            changes["context"] = "template" if page.first_table_part else "body"
        shown = trace_again(literal, changes)
        super().__init__(shown.document, shown._log)
        self.literal, self.diagnosis = literal, diagnosis
        name = path_named((code.branch.paths for code in page.template.codes[:_MOST_BRANCHES_NAMED]), outcomes)
        self.caption = f"A template, on the path where {name}." if name else "A template, with its code set aside."


def to_step_through(literal: Trace, dialect: str = "auto", file_name: str = "") -> Trace:
    """For a template, that is the path with the most of its errors."""
    if chosen_language(literal._log.job, language_named(dialect), file_name)[0] is HTML:
        return literal
    try:
        diagnosis = diagnose_file(literal.document, file_name, dialect)
    except UnreadLanguageError:
        return literal
    return PathTrace(literal, diagnosis, diagnosis.errors)


def at_finding(finding: Finding) -> tuple[Trace, int]:
    """A parse that has the mistake, and the step that reads it."""
    diagnosis = finding._diagnosis
    shown = trace(diagnosis.document)
    if diagnosis.dialect != "html":
        shown = PathTrace(shown, diagnosis, [finding])
    start = finding._mistake.cause.start
    return shown, next((step for step, end in enumerate(shown._log.end) if end > start), len(shown) - 1)


def literal_of(shown: Trace) -> Trace:
    return shown.literal if isinstance(shown, PathTrace) else shown


def settings_shown(shown: Trace) -> dict[str, Any]:
    return settings_of(literal_of(shown))


def _with_values(page: WrittenPage, outcomes: dict[Test, bool]) -> str:
    """Code stands for what it prints, in characters that mean nothing to the parser."""
    text, parts, at = page.template.text_on(outcomes), list[str](), 0
    body = max((mark.start for mark in page.skeleton if mark.kind != "end" or mark.name == "head"), default=0)
    for code in page.template.codes:
        node = page.node_at(code.start)
        parent = node.parent if node and node.kind == "code" and node.start >= body else None
        is_text = parent and parent.name not in _NO_TEXT and (parent.name or not page.first_table_part)
        is_value = text[code.start] == FILLER
        if (tags := _tags_printed(code)) and code.branch.paths.has(outcomes):
            parts += text[at : code.start], tags.ljust(code.end - code.start)
            at = code.end
        elif is_value or (is_text and code.prints and code.branch.paths.has(outcomes)):
            attributes = node.attributes if node and node.kind == "start" else ()
            is_bare = any(each.start <= code.start < each.end and not each.quote for each in attributes)
            marks = r"[<>&\"'=\s]" if is_bare else "[<>&\"']"
            parts += text[at : code.start], re.sub(marks, "·", page.source[code.start : code.end])
            at = code.end
    return "".join([*parts, text[at:]])


def _tags_printed(code: Code) -> str:
    """Those that it is known to write, if they fit in its place."""
    block = code.branch.block
    if block and block.name == "tablerow" and block.start == code.start:
        return "<tr><td>"
    sure = (tag for tag in code.unpaired if tag.branch.paths is code.branch.paths)
    tags = "".join(f"<{'/' * tag.is_end}{tag.name}>" for tag in sure)
    return tags if code.prints and len(tags) <= code.end - code.start else ""
