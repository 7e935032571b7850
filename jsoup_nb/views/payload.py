"""A trace's log as the bytes that the browser replays; `web/log.js` reads them.

They are zlib-compressed: the length of a JSON header, the header, and then columns of 32-bit numbers.
"""

import json
import re
import sys
import zlib
from array import array
from typing import Any

from jsoup_nb.dom.document import Document, Root
from jsoup_nb.dom.element import Element
from jsoup_nb.dom.leaves import Leaf
from jsoup_nb.dom.node import Node
from jsoup_nb.dom.shadow_root import ShadowRoot
from jsoup_nb.explain.diagnosis.findings import diagnose
from jsoup_nb.explain.provenance.result import provenance_in
from jsoup_nb.names import KEY_PREFIXES
from jsoup_nb.parser.drafts import Part
from jsoup_nb.strings import visible
from jsoup_nb.tracing.breakpoints import ERROR_CODES
from jsoup_nb.tracing.catalogue import ACTIONS, MODE_NAMES, STATE_NAMES
from jsoup_nb.tracing.changes import SENTENCES, ChangeKind
from jsoup_nb.tracing.log import Log
from jsoup_nb.tracing.trace import Trace
from jsoup_nb.views.labels import REPAIRS

_MOST_FINDINGS, _MOST_STORIES = 200, 2000
_ASTRAL = re.compile("[\U00010000-\U0010ffff]")


def astral_offsets(text: str) -> list[int]:
    """Where the characters are that JavaScript counts twice."""
    return [match.start() for match in _ASTRAL.finditer(text)]


def payload(trace: Trace, *, has_kernel: bool) -> bytes:
    log = trace._log
    columns = {
        "action": log.action,
        "start": log.start,
        "end": log.end,
        "token": log.token,
        "tokenLength": log.token_length,
        "state": log.state,
        "mode": log.mode,
        "firstChange": log.first_change,
        "changes": log.changes,
        "draftStart": log.draft_start,
        # JavaScript counts these characters twice.
        "astral": array("i", astral_offsets(log.job.source.stream)),
    }
    header = _header(log) | _commentary(trace, has_kernel)
    header["columns"] = {name: len(column) for name, column in columns.items()}
    text = json.dumps(header, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    numbers = [_little_endian(column) for column in (array("i", [len(text)]), *columns.values())]
    return zlib.compress(b"".join([numbers[0], text, *numbers[1:]]), 3)


def _little_endian(column: "array[int]") -> bytes:
    numbers = array("i", column)
    if sys.byteorder == "big":
        numbers.byteswap()
    return numbers.tobytes()


def _header(log: Log) -> dict[str, Any]:
    return {
        "source": log.job.source.stream,
        "xml": log.job.xml,
        "scripting": log.job.scripting,
        "shadowRoots": log.job.shadow_roots,
        "context": log.job.context.key if log.job.context else "",
        "contextAttributes": list(log.job.context.attributes.items()) if log.job.context else [],
        "states": STATE_NAMES,
        "modes": MODE_NAMES,
        "actions": [
            {"kind": action.kind, "rulesOf": action.rules_of, "url": action.citation.url}
            | {"name": action.citation.name, "sentence": action.citation.sentence}
            for action in ACTIONS
        ],
        "changeKinds": ["", *(change.kind for change in ChangeKind)],
        "sentences": {change.kind: sentences for change, sentences in SENTENCES.items()},
        "parts": ["", *(part.name.lower().replace("_", "-") for part in Part)],
        "repairs": REPAIRS,
        "errorCodes": ERROR_CODES,
        "drafts": log.drafts,
        "texts": log.texts,
        "nodes": [_node(node) for node in log.nodes],
        "errors": [[error.code, error.message, error.line, error.column] for error in log.errors],
    }


def _commentary(trace: Trace, has_kernel: bool) -> dict[str, Any]:
    """The findings, and each node's `why` unless there are so many that it is better to ask when clicked."""
    diagnosis, nodes = diagnose(trace.document, dialect="html"), range(len(trace._log.nodes))
    findings = [
        {"severity": each.severity, "place": f"{each.line}:{each.column}", "start": each._mistake.cause.start}
        | {name: visible(getattr(each, name)) for name in ("message", "effect", "advice")}
        for each in diagnosis[:_MOST_FINDINGS]
    ]
    can_wait = has_kernel and len(nodes) > _MOST_STORIES
    stories = None if can_wait else [str(provenance_in(trace, number)) for number in nodes]
    return {"findings": findings, "findingCount": len(diagnosis), "stories": stories}


def _node(node: Node) -> list[Any]:
    """Its kind, origin, start, end, name or text, and for an element its namespace and attributes."""
    place = [node._origin, node._start, node._end]
    if isinstance(node, ShadowRoot):
        return ["shadow-root", *place, node._label()]
    if isinstance(node, Root):
        return ["document" if isinstance(node, Document) else "fragment", *place, ""]
    if isinstance(node, Element):
        namespace = KEY_PREFIXES.get(node._namespace, "").strip()
        return ["element", *place, node._name, namespace, list(node._attributes.items())]
    kind = node.node_name[1:]
    is_data = isinstance(node, Leaf) and kind in ("text", "data", "cdata", "comment")
    return [kind, *place, node.data if is_data else node.outer_html]  # type: ignore[attr-defined]
