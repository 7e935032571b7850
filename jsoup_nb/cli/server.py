"""Run a language server, which shows findings in an editor as you type.

The editor starts this command, and talks to it on standard input and output.
Settings come from [tool.jsoup-nb] in pyproject.toml. It needs the extra jsoup_nb[server].
"""

import argparse

from jsoup_nb.exceptions import optional_library


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--stdio", action="store_true", help="has no effect; some editors pass it")


def run(options: argparse.Namespace) -> int:
    optional_library("pygls", "The language server", "server")
    from jsoup_nb.adapters.language_server import server

    server.start_io()
    return 0
