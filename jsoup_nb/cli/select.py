"""Print what a CSS selector matches.

examples:
  jsoup-nb select 'table.prices td' --text index.html
  jsoup-nb select a --attr abs:href --base-uri https://example.org/ index.html
  jsoup-nb select 'img:not([alt])' --count site/*.html

With several files, each line begins with its file's name.
Exit status: 0 something matched, 1 nothing did, 2 a file, an option or the
selector could not be used.
"""

import argparse

from jsoup_nb.cli import inputs
from jsoup_nb.cli.terminal import say
from jsoup_nb.dom.document import Document
from jsoup_nb.dom.element import Element
from jsoup_nb.dom.node import Node
from jsoup_nb.strings import visible


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("query", metavar="QUERY", help="a CSS selector, with jsoup's extensions")
    inputs.add_files(parser)
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--text", action="store_true", help="print the text of each match, not its markup")
    form.add_argument("--attr", metavar="NAME", help="print this attribute of each match that has it")
    form.add_argument("--count", action="store_true", help="print the number of matches in each file")
    parser.add_argument("--no-filename", action="store_true", help="never begin lines with the file's name")
    parser.add_argument("--base-uri", metavar="URL", default="", help="the page's address, for --attr abs:NAME")
    inputs.add_reading_options(parser)


def run(options: argparse.Namespace) -> int:
    parser = inputs.parser_for(options, options.base_uri)
    Document().select_nodes(options.query)  # a bad query fails once, before any input is waited for
    is_markup = not options.text and options.attr is None
    matched = has_failed = False
    for outcome in inputs.each_file(options.files, parser, lambda data, fitted: _find(fitted.parse(data), options)):
        if outcome.result is None:
            has_failed = True
            continue
        matched = matched or bool(outcome.result)
        prefix = f"{visible(outcome.name)}:" * (len(options.files) > 1 and not options.no_filename)
        if options.count:
            say(f"{prefix}{len(outcome.result)}")
            continue
        for node in outcome.result:
            value = node.outer_html if is_markup else _value(node, options.attr)
            say(
                prefix + value.replace("\n", f"\n{prefix}"),
                "xmlcharrefreplace" if is_markup else "backslashreplace",
            )
    return inputs.EXIT_FAILURE if has_failed else int(not matched)


def _find(document: Document, options: argparse.Namespace) -> list[Node]:
    found = [node for node in document.select_nodes(options.query) if node is not document]
    if options.attr is None:
        return found
    return [node for node in found if isinstance(node, Element) and node.has_attr(options.attr)]


def _value(node: Node, attribute: str | None) -> str:
    if not isinstance(node, Element):
        return node.node_value
    if attribute is not None:
        return node.attr(attribute)
    return node.data if node.data_nodes else node.text  # whoever asks for a script's text wants its code
