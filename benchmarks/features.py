"""Every public feature on a small, a usual and a large page. Run `python -m benchmarks.features [WORD ...]`.

Each figure is CPU time, as a ratio to our `parse` of the same page, or to the peer that the row names. The pages
differ in more than size, so a row may rise a little. "Shown" includes the HTML and text that a notebook asks for.
"""

import argparse
import io
import json
import pickle
import re
import subprocess
import sys
import tempfile
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from functools import cached_property, partial
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from threading import Thread
from typing import Any, NamedTuple

import ipywidgets
import jinja2
from bs4 import BeautifulSoup
from IPython.core.formatters import DisplayFormatter
from justhtml import JustHTML

import jsoup_nb as jsoup
from benchmarks.measuring import cpu_seconds, pages
from jsoup_nb.adapters import language_server
from jsoup_nb.views.playground import Playground

SIZES = {"10 KB": "daringfireball-1", "100 KB": "mozilla-1", "1 MB": "wikipedia-2"}
SIX_SELECTORS = ["a[href]", "div p", "ul > li", ".reference", "#content", "h1, h2, h3"]
_FORMATTER = DisplayFormatter()


class Page:
    """What the features are given. Each timing gets a new one, so that nothing is remembered from the last."""

    def __init__(self, text: str, folder: Path, url: str) -> None:
        self.text, self.folder, self.url = text, folder, url

    @cached_property
    def doc(self) -> jsoup.Document:
        return jsoup.parse(self.text)

    @cached_property
    def edited(self) -> jsoup.Document:
        doc = jsoup.parse(self.text)
        doc.select("a")[-1].remove()
        return doc

    @cached_property
    def link(self) -> jsoup.Element:
        return [each for each in self.doc.select("li > a") if each.text][-1]

    @cached_property
    def trace(self) -> jsoup.Trace:
        return jsoup.trace(self.text)

    @cached_property
    def stepper(self) -> jsoup.Stepper:
        return jsoup.Stepper(self.text)

    @cached_property
    def explorer(self) -> jsoup.Explorer:
        return jsoup.explore(self.doc)

    @cached_property
    def playground(self) -> Playground:
        return Playground("")

    @cached_property
    def template(self) -> jinja2.Template:
        return jinja2.Environment().from_string("{% raw %}" + self.text + "{% endraw %}")

    @cached_property
    def project(self) -> Path:
        """The page as a template: its body is a block, with a condition and a value at each link."""
        head, body, rest = re.split("(<body.*?>)", self.text.replace("{", "("), maxsplit=1)
        content = re.sub("<a .*?</a>", r"{% if user %}\g<0>{{ note }}{% endif %}", rest.partition("</body>")[0])
        (folder := self.folder / "templates").mkdir(exist_ok=True)
        (folder / "base.html").write_text(head + body + "{% block main %}{% endblock %}</body></html>", "utf-8")
        (folder / "page.html").write_text(
            '{% extends "base.html" %}{% block main %}' + content + "{% endblock %}", "utf-8"
        )
        return folder

    @cached_property
    def soup(self) -> BeautifulSoup:
        return BeautifulSoup(self.text, "lxml")

    @cached_property
    def justhtml(self) -> JustHTML:
        return JustHTML(self.text, sanitize=False)

    @cached_property
    def file(self) -> Path:
        (path := self.folder / "page.html").write_text(self.text, "utf-8")
        return path


class Row(NamedTuple):
    name: str
    work: Callable[[Page], object]
    given: str = ""  # the members of the page that are made before the clock starts
    peer: tuple[str, Callable[[Page], object]] = ("our parse", lambda p: jsoup.parse(p.text))
    aim: float | None = None  # on the large page


def shown(value: Any) -> object:
    if isinstance(value, ipywidgets.Widget):
        return value.get_state(), value._stored_copy()
    return _FORMATTER.format(value)


def command(*words: str | Path) -> None:
    done = subprocess.run([sys.executable, "-m", "jsoup_nb", *words], capture_output=True, text=True)
    if done.returncode not in (0, 1) or "Traceback" in done.stderr:
        raise SystemExit(done.stderr)


def recorded(page: Page) -> object:
    with jsoup.record_templates():
        return page.template.render()


def asserted(page: Page) -> None:
    try:
        jsoup.assert_no_errors(page.text)
    except AssertionError as error:
        str(error)


def keystroke(page: Page) -> object:
    return language_server._check("untitled:page", page.text, str(page.folder)).findings


def live_edit(page: Page) -> object:
    return page.playground.handle_message(json.dumps({"ask": "parse", "source": page.text, "index": 0}))


def asked(explorer: jsoup.Explorer, ask: str, **question: object) -> object:
    return explorer._reply({"ask": ask, "version": explorer._version, **question})


def clicked(page: Page) -> object:
    return asked(page.explorer, "pick", row=page.explorer._rows[page.link], isWanted=True)


def six_selectors(tree: Any) -> object:
    return [tree.select(query) for query in SIX_SELECTORS]


RELAXED = jsoup.Safelist.relaxed()
ROWS = [
    Row("parse", lambda p: jsoup.parse(p.text), "", ("justhtml", lambda p: p.justhtml), 0.5),
    Row(
        "six selectors",
        lambda p: six_selectors(p.doc),
        "doc soup",
        ("soupsieve", lambda p: six_selectors(p.soup)),
        0.15,
    ),
    Row(
        "outer_html",
        lambda p: p.doc.outer_html,
        "doc justhtml",
        ("justhtml", lambda p: p.justhtml.to_html(pretty=False)),
    ),
    Row("text", lambda p: p.doc.text, "doc justhtml", ("justhtml", lambda p: p.justhtml.to_text())),
    Row("parse_fragment", lambda p: jsoup.parse_fragment(p.text)),
    Row("parse_xml", lambda p: jsoup.parse_xml(p.text)),
    Row("tokenize, shown", lambda p: shown(jsoup.tokenize(p.text))),
    Row("connect().get() on loopback", lambda p: jsoup.connect(p.url).get()),
    Row("a Document, shown", lambda p: shown(p.doc), "doc"),
    Row("inner_text", lambda p: p.doc.body.inner_text, "doc"),
    Row("find_text", lambda p: p.doc.find_text("the"), "doc"),
    Row("select_xpath", lambda p: p.doc.select_xpath("//li/a"), "doc"),
    Row("pretty", lambda p: p.doc.pretty(), "doc"),
    Row("clone", lambda p: p.doc.clone(), "doc"),
    Row("pickling a Document, and back", lambda p: pickle.loads(pickle.dumps(p.doc)), "doc"),
    Row("preview, shown", lambda p: shown(jsoup.preview(p.doc)), "doc"),
    Row("draw_tree, shown", lambda p: shown(jsoup.draw_tree(p.doc)), "doc"),
    Row("draw_traversal, shown", lambda p: shown(jsoup.draw_traversal(p.doc)), "doc"),
    Row("TraversalStepper, shown", lambda p: shown(jsoup.TraversalStepper(p.doc)), "doc"),
    Row("trace, shown", lambda p: shown(jsoup.trace(p.text))),
    Row("Trace.at(-1)", lambda p: p.trace.at(-1), "trace"),
    Row("Trace.annotated", lambda p: p.trace.annotated(), "trace"),
    Row("Trace.to_dataframe", lambda p: p.trace.to_dataframe(), "trace", aim=12),
    Row("draw_states, shown", lambda p: shown(jsoup.draw_states(p.trace)), "trace"),
    Row("draw_steps, shown", lambda p: shown(jsoup.draw_steps(p.trace, [9, -1])), "trace"),
    Row("animate, shown", lambda p: shown(jsoup.animate(p.trace, steps=slice(20))), "trace"),
    Row("Stepper, shown", lambda p: shown(p.stepper), aim=3),
    Row("Stepper: its findings", lambda p: p.stepper._reply({"ask": "findings"}), "stepper"),
    Row("Stepper: a click on a node", lambda p: p.stepper._reply({"ask": "story", "node": 20}), "stepper"),
    Row("the first why, shown", lambda p: shown(jsoup.why(p.link)), "link", aim=3),
    Row("explain_selector, shown", lambda p: shown(jsoup.explain_selector(p.doc, "div > lii a")), "doc"),
    Row("diagnose, shown", lambda p: shown(jsoup.diagnose(p.text))),
    Row("Diagnosis.fixed", lambda p: jsoup.diagnose(p.text).fixed),
    Row("assert_no_errors", asserted),
    Row("survey, shown", lambda p: shown(jsoup.survey([p.file], progress=False)), "file"),
    Row("survey of a template and its parent", lambda p: jsoup.survey(p.project, progress=False), "project"),
    Row("as_written, shown", lambda p: shown(jsoup.as_written(p.text)), aim=3),
    Row("record_templates", recorded, "template"),
    Row("diff, shown", lambda p: shown(jsoup.diff(p.doc, p.edited)), "doc edited"),
    Row("diff with as_written, shown", lambda p: shown(jsoup.diff(jsoup.as_written(p.text), p.doc)), "doc"),
    Row("compare with lxml, shown", lambda p: shown(jsoup.compare(p.text, parsers=["lxml"]))),
    Row("round_trip, shown", lambda p: shown(jsoup.round_trip(p.text)), aim=3),
    Row("reduce", lambda p: jsoup.reduce(p.text, lambda text: jsoup.parse(text).select("li > a"), progress=False)),
    Row("clean, shown", lambda p: shown(jsoup.clean(p.text, RELAXED)), aim=3),
    Row("Cleaner.report, shown", lambda p: shown(jsoup.Cleaner(RELAXED).report(p.text))),
    Row("is_valid", lambda p: jsoup.is_valid(p.text, RELAXED)),
    Row("selector_for", lambda p: jsoup.selector_for(p.doc, p.link), "link"),
    Row("records, shown", lambda p: shown(jsoup.records(p.doc, p.link)), "link"),
    Row("fields, shown", lambda p: shown(jsoup.fields([p.doc, p.edited], name=p.link.text)), "link edited"),
    Row("explore, shown", lambda p: shown(p.explorer), "doc", aim=3),
    Row("explore: a typed query", lambda p: setattr(p.explorer, "query", "li a"), "explorer"),
    Row("explore: its rendered page", lambda p: asked(p.explorer, "page", fixed=False), "explorer"),
    Row("explore: a click on an example", clicked, "explorer link"),
    Row("repair, with the page as its answer", lambda p: shown(jsoup.repair("<h2>Tea</h3>").check(p.text))),
    Row("predict, checked", lambda p: shown(jsoup.predict(p.text).check("p"))),
    Row("pick, checked", lambda p: shown(jsoup.pick(p.text, "li > a").check("a"))),
    Row("the playground's Python, on an edit", live_edit, "playground"),
    Row("the language server, on a keystroke", keystroke),
    Row("jsoup-nb check, with Python's start", lambda p: command("check", p.file), "file"),
    Row("jsoup-nb tree", lambda p: command("tree", p.file), "file"),
    Row("jsoup-nb select", lambda p: command("select", "a", p.file), "file"),
    Row("jsoup-nb step", lambda p: command("step", p.file, "-o", p.folder / "steps.html"), "file"),
]


@contextmanager
def served(text: str) -> Iterator[str]:
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            self.send_response(200)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.end_headers()
            self.wfile.write(text.encode())

        def log_message(self, *_: object) -> None:
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def prepared(row: Row, new_page: Callable[[], Page]) -> Page:
    ipywidgets.Widget.close_all()  # or each round would have more to collect
    page = new_page()
    for name in row.given.split():
        getattr(page, name)
    return page


def ratio(row: Row, text: str, rounds: int) -> float | None:
    """None if the feature refuses a page of that size."""
    ours, theirs = [], []
    with tempfile.TemporaryDirectory() as folder, served(text) as url, redirect_stdout(io.StringIO()):
        for _ in range(rounds):
            page = prepared(row, partial(Page, text, Path(folder), url))
            theirs.append(cpu_seconds(partial(row.peer[1], page)))
            try:
                ours.append(cpu_seconds(partial(row.work, page)))
            except jsoup.LimitError:
                return None
    return min(ours) / min(theirs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="only the rows that have one of these")
    parser.add_argument("--rounds", type=int, default=3, help="of timing; the best counts")
    options = parser.parse_args()
    warnings.simplefilter("ignore")
    print(f"| Work | Against | {' | '.join(SIZES)} | Aim |\n| --- | --- |{' --: |' * (len(SIZES) + 1)}")
    for row in ROWS:
        if any(word in row.name for word in options.words or [""]):
            ratio(row, pages()[SIZES["10 KB"]], 1)  # so that importing is not counted
            ratios = [ratio(row, pages()[name], options.rounds) for name in SIZES.values()]
            cells = ["refused" if each is None else f"{each:.{1 if each >= 1 else 2}f}" for each in ratios]
            aim = f"{row.aim:g}{', missed' * ((ratios[-1] or 0) > row.aim)}" if row.aim else ""
            print(
                f"| {row.name:<36} | {row.peer[0]:<9} | {' | '.join(f'{each:>7}' for each in cells)} | {aim} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
