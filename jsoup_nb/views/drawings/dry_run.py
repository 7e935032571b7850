"""Runs a filter only to record its calls, and leaves the tree as it was."""

from contextlib import nullcontext
from typing import Literal, NamedTuple

from jsoup_nb.dom.node import Node
from jsoup_nb.dom.snapshots import edits_undone
from jsoup_nb.dom.traversal import Filter, FilterResult, _require_callbacks, run_filter


class Call(NamedTuple):
    """One visit: the callback, its arguments and its answer."""

    event: Literal["head", "tail"]
    node: Node
    depth: int
    result: FilterResult


def dry_run(root: Node, head: Filter | None, tail: Filter | None) -> list[Call]:
    """Not on a copy, where `node is wanted` would never hold: the real nodes are used, and edits undone."""
    _require_callbacks(head, tail)
    calls = []

    def watched(event: Literal["head", "tail"], callback: Filter | None) -> Filter:
        def call(node: Node, depth: int) -> FilterResult | None:
            result = callback(node, depth) if callback else None
            calls.append(Call(event, node, depth, FilterResult.CONTINUE if result is None else result))
            return result

        return call

    with edits_undone(root) if head or tail else nullcontext():
        run_filter(root, watched("head", head), watched("tail", tail))
    return calls
