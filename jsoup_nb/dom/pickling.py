"""Pickling and deep copying without recursion: a tree is stored as a flat list of rows of plain data.

Pickles of formats 1 and 2 name `restore`, `follow` and `follow_many`, which go on reading every format.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import asdict, astuple, fields
from typing import TYPE_CHECKING, Any, cast

from jsoup_nb.limits import Limits
from jsoup_nb.parser.engine import Job
from jsoup_nb.parser.errors import ParseError, ParseErrors
from jsoup_nb.parser.tree.fragments import Context
from jsoup_nb.positions import Source

if TYPE_CHECKING:
    from jsoup_nb.dom.element import Element
    from jsoup_nb.dom.node import Node
    from jsoup_nb.dom.shadow_root import ShadowRoot

_ROWS_FORMAT = 2  # 2 added shadow roots, as a kind of row and as a setting of the job
KINDS: dict[str, type[Node]] = {}  # the classes of node, by name
_INTO_CONTENT = -1  # or into the shadow root: no element has both

# The class's name, the depth, which job, then the node's number, origin, start and end, and its `_VALUES`.
Row = tuple[Any, ...]


def reduce(node: Node) -> tuple[Any, ...]:
    """A node inside a tree is stored as its root and the way down, so nodes pickled together stay together."""
    path = []
    while (above := node._above) is not None:
        path.append(_INTO_CONTENT if node._parent is None else node.sibling_index)
        node = above
    if path:
        return follow, (node, path[::-1])
    jobs: dict[Job | None, int] = {}
    rows = [_to_row(each, depth, jobs.setdefault(each._job, len(jobs))) for each, depth in node._everything()]
    return restore, (_ROWS_FORMAT, [job and _job_to_data(job) for job in jobs], rows)


def follow(node: Node, path: list[int]) -> Node:
    for index in path:
        node = cast("Node", (node._content or node._shadow) if index == _INTO_CONTENT else node._first)
        for _ in range(index):
            node = cast("Node", node._next)
    return node


def reduce_many(nodes: Iterable[Node]) -> tuple[list[Node], list[tuple[int, int]]]:
    """Many nodes as their roots and, for each node, which root and which of its nodes it is."""
    tops: list[Node] = []
    places: dict[Node, tuple[int, int]] = {}
    nodes = list(nodes)
    for top in nodes:
        if top not in places:
            while (above := top._above) is not None:
                top = above
            places |= {node: (len(tops), index) for index, (node, _) in enumerate(top._everything())}
            tops.append(top)
    return tops, [places[node] for node in nodes]


def follow_many(kind: Callable[[list[Any]], Any], tops: list[Node], places: list[tuple[int, int]]) -> Any:
    trees = [[node for node, _ in top._everything()] for top in tops]
    return kind([trees[tree][index] for tree, index in places])


def restore(version: int, *stored: Any) -> Node:
    jobs = [data and _job_from_data(data) for data in stored[0]]
    nodes = ((_from_row(row, jobs), row[1]) for row in stored[1])
    root, _ = next(nodes)
    assemble(root, nodes)
    return root


def assemble(root: Node, descendants: Iterable[tuple[Node, int]]) -> None:
    """Link up loose nodes that come in the order, and with the depths, that `Node._everything` gives."""
    ancestors = [root]
    for node, depth in descendants:
        del ancestors[depth:]
        parent = cast("Element", ancestors[-1])
        if node._is_shadow_root:
            parent._set_shadow(cast("ShadowRoot", node))
        elif node._is_root:
            parent._set_content(cast("Element", node))
        else:
            node._attach(parent)
        ancestors.append(node)


def _to_row(node: Node, depth: int, job: int) -> Row:
    values = [getattr(node, slot) for slot in node._VALUES]
    plain = [
        ([astuple(error) for error in value], value.omitted) if isinstance(value, ParseErrors) else value
        for value in values
    ]
    return (node._KIND, depth, job, node._number, node._origin, node._start, node._end, *plain)


def _from_row(row: Row, jobs: list[Job | None]) -> Node:
    node = KINDS[row[0]]._blank()
    node._job = job = jobs[row[2]]
    node._number, node._origin, node._start, node._end = row[3:7]
    for slot, value in zip(node._VALUES, row[7:], strict=True):
        if slot == "_errors":
            value = ParseErrors(
                (ParseError(*error) for error in value[0]), value[1], job.source.text if job else ""
            )
        setattr(node, slot, value)
    return node


def _job_to_data(job: Job) -> dict[str, Any]:
    data = {field.name: getattr(job, field.name) for field in fields(job)}
    if job.source.origins:
        data["origins"] = job.source.origins
    return data | {
        "source": job.source.text,
        "context": job.context and asdict(job.context),
        "limits": asdict(job.limits),
    }


def _job_from_data(data: dict[str, Any]) -> Job:
    rebuilt: dict[str, Any] = {
        "source": Source(data["source"]),
        "context": data["context"] and Context(**data["context"]),
        "limits": Limits(**data["limits"]),
    }
    rebuilt["source"].origins = data.get("origins")
    return Job(**{name: value for name, value in data.items() if name != "origins"} | rebuilt)
