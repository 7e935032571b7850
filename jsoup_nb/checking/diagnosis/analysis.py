"""Takes a parse through the three stages: its template, its page as written, and the rules."""

import re
from typing import NamedTuple

from jsoup_nb.checking.diagnosis.attribution import file_errors
from jsoup_nb.checking.diagnosis.effects import HIDDEN
from jsoup_nb.checking.diagnosis.mistake import Label, Mistake
from jsoup_nb.checking.diagnosis.rules import RULES
from jsoup_nb.checking.diagnosis.rules.page.wrong_charset import wrong_charset
from jsoup_nb.checking.templates.dialects import read_template
from jsoup_nb.checking.templates.template import Dialect
from jsoup_nb.checking.written.page import WrittenPage
from jsoup_nb.explain.facts.record import ParseRecord
from jsoup_nb.strings import capitalised

_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a]")


class Analysis(NamedTuple):
    page: WrittenPage
    mistakes: list[Mistake]  # in the order in which their fixes are made
    file_name: str

    @property
    def errors(self) -> list[Mistake]:
        return [mistake for mistake in self.mistakes if mistake.severity == "error"]


def analyse(parse: ParseRecord, dialect: Dialect, file_name: str) -> Analysis:
    source = parse.job.source.stream
    not_text = _not_text(source)
    is_html = not parse.job.xml and not not_text
    page = WrittenPage(parse, read_template(source, dialect if is_html else "html", file_name), is_html)
    mistakes = _run_rules(page) if is_html else not_text
    # A template's parse errors are about its code as much as its markup, so they explain nothing.
    if not page.is_template:
        mistakes += file_errors(page, mistakes)
    return Analysis(page, mistakes, file_name)


def _run_rules(page: WrittenPage) -> list[Mistake]:
    mistakes = []
    for rule in RULES:
        for mistake in rule.check(page):
            mistake.code, mistake.message = rule.code, capitalised(mistake.message)
            mistake.severity = "note" if rule.severity == "note" else mistake.severity
            mistake.reach = max(mistake.reach, mistake.cause.end, *(each.end for each in mistake.labels))
            if mistake.token is not None and page.record.token_end(mistake.token) is None:
                mistake.effect = HIDDEN
            mistakes.append(mistake)
    accounted = {node.start: mistake for mistake in mistakes for node in mistake.accounts_for}
    return [
        mistake
        for mistake in mistakes
        if mistake.severity == "note" or accounted.get(mistake.cause.start, mistake) is mistake
    ]


def _not_text(source: str) -> list[Mistake]:
    """Input that is full of control characters has one thing wrong with it, not thousands."""
    sample = source[:2000]
    controls = len(_CONTROL.findall(sample))
    if controls < 16 or controls * 16 < len(sample):
        return []
    message, advice = "This is not text: it is full of control characters.", "Check that it is the right file."
    if max(sample[0::2].count("\0"), sample[1::2].count("\0")) * 4 > len(sample):
        message = "Every other character is NUL, as in UTF-16 with no byte order mark."
        advice = "Save it as UTF-8. To read it, pass encoding=."
    effect = "Its markup, if it has any, is not recognised."
    return [
        Mistake(Label(0, 1, "from here on"), message, effect, advice, reach=len(source), code=wrong_charset.code)
    ]
