"""A trace's log as the bytes that the browser replays; `web/stepper/log.js` reads them.

They are zlib-compressed: the length of a JSON header, the header, and then columns of 32-bit numbers.
A column has the lowest byte of every number, then the next byte of every number, and so on.
"""

import json
import re
import sys
import zlib
from array import array
from itertools import chain
from typing import Any

from jsoup_nb.checking.diagnosis.declining import UnreadLanguageError
from jsoup_nb.checking.diagnosis.findings import diagnose
from jsoup_nb.dom.document import Fragment
from jsoup_nb.dom.element import Element
from jsoup_nb.dom.leaves import DataNode, TextNode
from jsoup_nb.dom.node import Node
from jsoup_nb.dom.searching.unique_selectors import SelectorSteps
from jsoup_nb.explain.provenance.result import joined_pieces, provenance_in, story_of_text
from jsoup_nb.names import KEY_PREFIXES
from jsoup_nb.parser.drafts import DraftPart
from jsoup_nb.strings import visible
from jsoup_nb.tracing.breakpoints import ERROR_CODES
from jsoup_nb.tracing.catalogue import ACTIONS, MODE_NAMES, STATE_NAMES
from jsoup_nb.tracing.changes import NONE, SENTENCES, ChangeKind
from jsoup_nb.tracing.log import Log
from jsoup_nb.tracing.naming import name_of
from jsoup_nb.tracing.trace import Trace
from jsoup_nb.views.figures.scenes import tree_scene
from jsoup_nb.views.labels import REPAIRS, unmarked_pieces
from jsoup_nb.views.template_paths import PathTrace, literal_of

_MOST_FINDINGS, _MOST_STORIES = 200, 2000
_ASTRAL = re.compile("[\U00010000-\U0010ffff]")


def astral_offsets(text: str) -> list[int]:
    """Where the characters are that JavaScript counts twice."""
    return [match.start() for match in _ASTRAL.finditer(text)]


def payload(trace: Trace, *, has_kernel: bool, dialect: str = "auto") -> bytes:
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
        "astral": array("i", astral_offsets(literal_of(trace)._log.job.source.stream)),
    }
    header = _header(trace) | _commentary(trace, has_kernel, dialect)
    header["columns"] = {name: len(column) for name, column in columns.items()}
    text = json.dumps(header, separators=(",", ":"), check_circular=False).encode()
    planes = chain.from_iterable(map(_byte_planes, columns.values()))
    return zlib.compress(b"".join([len(text).to_bytes(4, "little"), text, *planes]), 1)


def _byte_planes(column: "array[int]") -> list[bytes]:
    """High bytes seldom change, so side by side they compress sooner and smaller."""
    packed = column.tobytes()
    planes = [packed[at::4] for at in range(4)]
    return planes if sys.byteorder == "little" else planes[::-1]


def _header(trace: Trace) -> dict[str, Any]:
    log, job = trace._log, literal_of(trace)._log.job
    return {
        "source": job.source.stream,
        "caption": trace.caption if isinstance(trace, PathTrace) else "",
        "xml": job.xml,
        "scripting": job.scripting,
        "shadowRoots": job.shadow_roots,
        "context": job.context.key if job.context else "",
        "contextAttributes": list(job.context.attributes.items()) if job.context else [],
        "states": STATE_NAMES,
        "modes": MODE_NAMES,
        "actions": [
            {"kind": action.kind, "rulesOf": action.rules_of, "url": action.citation.url}
            | {"name": action.citation.name, "sentence": action.citation.sentence}
            for action in ACTIONS
        ],
        "changeKinds": ["", *(change.kind for change in ChangeKind)],
        "sentences": {change.kind: sentences for change, sentences in SENTENCES.items()},
        "parts": ["", *(part.name.lower().replace("_", "-") for part in DraftPart)],
        "repairs": REPAIRS,
        "errorCodes": ERROR_CODES,
        "drafts": log.drafts,
        "texts": log.texts,
        "nodes": list(chain.from_iterable(map(_node, log.nodes))),
        "words": _words(log),
        "drawing": tree_scene(log),
        "errors": [[error.code, error.message, error.line, error.column] for error in log.errors],
    }


def _commentary(trace: Trace, has_kernel: bool, dialect: str) -> dict[str, Any]:
    """The findings and each node's `why` and selector, unless the nodes are so many that it is better to ask."""
    nodes = range(len(trace._log.nodes))
    if has_kernel and len(nodes) > _MOST_STORIES:
        return {}
    return {
        "diagnosis": findings_of(trace, dialect),
        "stories": [story_of(trace, number) for number in nodes],
        "selectors": _selector_steps(trace),
        "joins": [[start, end, story_of(trace, number, start)] for number, start, end in joined_pieces(trace)],
    }


def findings_of(trace: Trace, dialect: str = "auto") -> dict[str, Any]:
    try:
        diagnosis = trace.diagnosis if isinstance(trace, PathTrace) else diagnose(trace.document, dialect=dialect)
    except UnreadLanguageError as error:
        return {"problem": error.without_options}
    findings = [
        {
            "severity": each.severity,
            "place": str(each.written_at or f"{each.line}:{each.column}"),
            "start": each._mistake.cause.start,
        }
        | {name: visible(getattr(each, name)) for name in ("message", "effect", "advice")}
        for each in diagnosis[:_MOST_FINDINGS]
    ]
    return {"findings": findings, "total": len(diagnosis)}


def story_of(trace: Trace, number: int, offset: int | None = None) -> str:
    """With an offset, that of the piece of a text which is written there."""
    if number >= len(trace._log.nodes):  # it was asked of an earlier parse
        return ""
    return str(provenance_in(trace, number)) if offset is None else story_of_text(trace, number, offset)


def _selector_steps(trace: Trace) -> dict[int, tuple[str, int]]:
    """The end of each element's selector, and the node whose selector goes before. Whole ones could be huge."""
    known = SelectorSteps(trace.document)
    steps = {element._number: known.last_step(element) for element in trace.document.get_all_elements()}
    return {number: (step, above._number if above else NONE) for number, (step, above) in steps.items()}


def selector_of(trace: Trace, number: int) -> str:
    """Empty for what no selector finds: other nodes, a template's content, and what was taken out of the tree."""
    return next((each.css_selector for each in trace.document.get_all_elements() if each._number == number), "")


def _node(node: Node) -> tuple[str | int, ...]:
    """Its kind, origin, start, end, name or text, namespace, number of attributes, and their names and values."""
    if isinstance(node, Element) and not node._is_root:
        namespace, attributes = KEY_PREFIXES.get(node._namespace, "").strip(), node._attributes
        fields = "element", node._origin, node._start, node._end, node._name, namespace, len(attributes)
        return (*fields, *chain.from_iterable(attributes.items())) if attributes else fields
    text = node.data if isinstance(node, TextNode | DataNode) else ""
    return node.node_name[1:], "" if node._is_root else node._origin, node._start, node._end, text, "", 0


def _words(log: Log) -> dict[int, dict[str, object]]:
    """The name and label of each node but the elements and texts, which are many and grow as they are read."""
    words: dict[int, dict[str, object]] = {}
    for number, node in enumerate(log.nodes):
        if node._is_root or not (node._is_element or type(node) in (TextNode, DataNode)):
            label = [("faint", "#content")] if number and type(node) is Fragment else list(unmarked_pieces(node))
            words[number] = {"name": str(name_of(node)), "label": label}
    return words
