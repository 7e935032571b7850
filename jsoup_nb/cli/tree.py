"""Show the tree that a browser builds, with the repairs marked.

examples:
  jsoup-nb tree index.html
  echo '<table><b>x<tr><td>y' | jsoup-nb tree

Each node follows the line and column where it was written. Long text is cut
and indentation between tags is left out; --dump gives everything.
Exit status: 0, or 2 if the file or an option cannot be used.
"""

import argparse

from jsoup_nb.cli import inputs
from jsoup_nb.cli.terminal import can_show, say, say_styled
from jsoup_nb.dom.document import Document
from jsoup_nb.dom.node import Node
from jsoup_nb.strings import counted
from jsoup_nb.views.labels import REPAIRS, node_pieces, repair_of
from jsoup_nb.views.outline import is_indentation

_DEEPEST_INDENT = 40  # or the output would grow with the square of the depth
_LINES, _ASCII_LINES = ("├─ ", "└─ ", "│  "), ("|- ", "`- ", "|  ")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    described = "a page, which may be .gz, or an http(s) URL; - or no file means standard input"
    parser.add_argument("file", metavar="FILE", nargs="?", default=inputs.STANDARD_INPUT, help=described)
    parser.add_argument("--dump", action="store_true", help="every node in full, in the format of html5lib-tests")
    inputs.add_reading_options(parser)


def run(options: argparse.Namespace) -> int:
    parser = inputs.parser_for(options)
    (outcome,) = inputs.each_file([options.file], parser, lambda data, fitted: fitted.parse(data))
    if outcome.result is None:
        return inputs.EXIT_FAILURE
    if options.dump:
        say(outcome.result.dump())
    else:
        _print_tree(outcome.result, " --xml" * options.xml + " --html" * options.html)
    return 0


def _print_tree(document: Document, syntax_option: str) -> None:
    fork, last, stem = _LINES if can_show("".join(_LINES)) else _ASCII_LINES
    ellipsis = "…" if can_show("…") else "..."
    nodes = [(node, depth) for node, depth in document._everything() if not is_indentation(node)]
    places = [str(node.source_range.start) if depth and node.source_range else "" for node, depth in nodes]
    gutter = max(map(len, places))
    stems: list[str] = []
    for (node, depth), place in zip(nodes, places, strict=True):
        branch = ""
        if depth > _DEEPEST_INDENT:
            branch = f"{''.join(stems)}[depth {depth:,}] "
        elif depth:
            del stems[depth - 1 :]
            is_last = _is_last(node)
            branch = "".join(stems) + (last if is_last else fork)
            stems.append("   " if is_last else stem)
        label = (
            (style, f"({text})" if style == "mark" else text.replace("…", ellipsis))
            for style, text in node_pieces(node)
        )
        say_styled(("faint", f"{place:>{gutter}}  {branch}"), *label)
    repairs = {repair_of(node) for node, _ in nodes}
    errors = len(document.errors) + document.errors.omitted
    if repairs & set(REPAIRS) or errors:
        say("")
    for repair, meaning in REPAIRS.items():
        if repair in repairs:
            say_styled(("mark", f"({repair})"), ("text", f" {meaning}"))
    if errors:
        say(f"{counted(errors, 'parse error')}; `jsoup-nb check{syntax_option}` finds the causes.")


def _is_last(node: Node) -> bool:
    following = node._next
    while following is not None and is_indentation(following):
        following = following._next
    return following is None
