"""Takes a parse through the three stages: its template, its page as written, and the rules."""

from typing import NamedTuple

from jsoup_nb.checking.diagnosis.attribution import file_errors
from jsoup_nb.checking.diagnosis.effects import HIDDEN
from jsoup_nb.checking.diagnosis.mistake import Label, Mistake
from jsoup_nb.checking.diagnosis.rivals import name_rival
from jsoup_nb.checking.diagnosis.rule import Rule
from jsoup_nb.checking.diagnosis.rules import RULES
from jsoup_nb.checking.diagnosis.rules.page.wrong_charset import wrong_charset
from jsoup_nb.checking.templates.dialects import HTML, read_template
from jsoup_nb.checking.templates.language import Language
from jsoup_nb.checking.written.page import WrittenPage
from jsoup_nb.explain.facts.record import ParseRecord
from jsoup_nb.parser.formats import NOT_TEXT, NOT_TEXT_REMEDY, is_binary
from jsoup_nb.strings import capitalised


class Analysis(NamedTuple):
    page: WrittenPage
    mistakes: list[Mistake]  # in the order in which their fixes are made
    file_name: str

    @property
    def errors(self) -> list[Mistake]:
        return [mistake for mistake in self.mistakes if mistake.severity == "error"]


def analyse(parse: ParseRecord, language: Language, file_name: str) -> Analysis:
    source = parse.job.source.stream
    not_text = _not_text(source)
    is_html = not parse.job.xml and not not_text
    page = WrittenPage(parse, read_template(source, language if is_html else HTML), is_html, bool(file_name))
    mistakes = run_rules(page, RULES) if is_html else not_text
    # A template's parse errors are about its code as much as its markup, so they explain nothing.
    if not page.is_template:
        mistakes += file_errors(page, mistakes)
    return Analysis(page, mistakes, file_name)


def run_rules(page: WrittenPage, rules: list[Rule]) -> list[Mistake]:
    mistakes = []
    for rule in rules:
        for mistake in rule.check(page):
            mistake.code, mistake.message = rule.code, capitalised(mistake.message)
            mistake.severity = "note" if rule.severity == "note" else mistake.severity
            mistake.reach = max(mistake.reach, mistake.cause.end, *(each.end for each in mistake.labels))
            if mistake.token is not None and page.record.token_end(mistake.token) is None:
                mistake.effect = HIDDEN
            name_rival(page, mistake)
            mistakes.append(mistake)
    accounted = {node.start: mistake for mistake in mistakes for node in mistake.accounts_for}
    return [
        mistake
        for mistake in mistakes
        if mistake.severity == "note" or accounted.get(mistake.cause.start, mistake) is mistake
    ]


def _not_text(source: str) -> list[Mistake]:
    """Input that is full of control characters has one thing wrong with it, not thousands."""
    if not is_binary(source):
        return []
    effect = "Its markup, if it has any, is not recognised."
    return [
        Mistake(
            Label(0, 1, "from here on"),
            NOT_TEXT,
            effect,
            NOT_TEXT_REMEDY,
            reach=len(source),
            code=wrong_charset.code,
        )
    ]
