"""The tree that we build for a case and the one that Chromium builds, as rows that can be compared."""

import json
from collections.abc import Sequence
from importlib.resources import files
from typing import Any

from playwright.sync_api import Browser, Error, Page, TimeoutError

import jsoup_nb as jsoup
from fuzz.soup import Case
from jsoup_nb.net.browser import with_browser

Rows = list[list[Any]]

_PATIENCE = 10  # seconds, for a batch that takes less than one
_POLICY = "default-src 'none'; script-src 'unsafe-eval'"  # Playwright's script runs, and nothing of the markup's


class Chromium:
    """An offline page that parses many cases at a call."""

    def __init__(self) -> None:
        rows_of = _expression("jsoup_nb", "comparing/parsers/chromium-tree.js")
        self._script = f"cases => {_expression('fuzz', 'batch.js')}({rows_of}, cases)"
        self._page = with_browser(_blank_page)
        self.version = with_browser(lambda browser: browser.version)
        self.unanswered: list[Case] = []

    def trees(self, cases: Sequence[Case]) -> list[Rows | None]:
        """None for a case on which Chromium hangs or crashes; those are also kept in `unanswered`."""
        # To us a first U+FEFF is a file's byte order mark, which Chromium's decoder would have taken.
        sent = json.dumps([case._replace(markup=case.markup.removeprefix("\ufeff")) for case in cases])
        if answer := with_browser(lambda browser: self._ask(browser, sent)):
            trees: list[Rows | None] = json.loads(answer)
            return trees
        if len(cases) == 1:
            self.unanswered += cases
            return [None]
        size = max(1, len(cases) // 32)
        return [tree for at in range(0, len(cases), size) for tree in self.trees(cases[at : at + size])]

    def differing(self, cases: Sequence[Case]) -> list[Case]:
        answers = zip(cases, self.trees(cases), strict=True)
        return [case for case, theirs in answers if theirs not in (our_tree(case), None)]

    def _ask(self, browser: Browser, cases_as_json: str) -> Any:
        try:  # `evaluate` would wait for ever
            answer = self._page.wait_for_function(self._script, arg=cases_as_json, timeout=_PATIENCE * 1000)
        except Error as error:
            if not isinstance(error, TimeoutError) and "crashed" not in error.message:
                raise
            self._page.context.close()
            self._page = _blank_page(browser)
            return None
        text = answer.json_value()
        answer.dispose()
        return text


def _expression(package: str, path: str) -> str:
    return f"({files(package).joinpath(path).read_text('utf-8').rstrip().removesuffix(';')})"


def _blank_page(browser: Browser) -> Page:
    page = browser.new_context(offline=True).new_page()
    page.set_content(f'<!DOCTYPE html><meta http-equiv=Content-Security-Policy content="{_POLICY}">')
    return page


def our_tree(case: Case) -> Rows:
    rows = []
    pending = [(0, node) for node in reversed(case.parse().child_nodes)]
    while pending:
        depth, node = pending.pop()
        rows.append([depth, *_described(node)])
        if isinstance(node, jsoup.Element):
            pending += ((depth + 1, child) for child in reversed(node._holder.child_nodes))
    # As UTF-16 has it, where two lone surrogates that come together are one character.
    joined: Rows = json.loads(json.dumps(rows))
    return joined


def _described(node: Any) -> list[Any]:
    if isinstance(node, jsoup.Element):
        return ["element", node.tag_name, list(node.attributes.items()), node.tag.namespace]
    if isinstance(node, jsoup.DocumentType):
        return ["doctype", node.name, node.public_id, node.system_id]
    if isinstance(node, jsoup.ProcessingInstruction):
        return ["instruction", node.target, node.data]
    return ["comment" if isinstance(node, jsoup.Comment) else "text", node.data]
