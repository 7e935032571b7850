"""The playground's Python half, which `web/playground/worker.js` runs under Pyodide. It needs no IPython."""

import json
import re
from base64 import b64decode, b64encode
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from jsoup_nb.checking.diagnosis.declining import UnreadLanguageError
from jsoup_nb.checking.diagnosis.findings import FixedSource, diagnose, fixed_source
from jsoup_nb.checking.diagnosis.mistake import Mistake
from jsoup_nb.dom.parsing import parse
from jsoup_nb.exceptions import InputError, JsoupError
from jsoup_nb.tracing.trace import trace, trace_again
from jsoup_nb.views.payload import payload
from jsoup_nb.views.stepping import comment_on
from jsoup_nb.views.template_paths import literal_of, settings_shown, to_step_through

MOST_CHARACTERS = 2_000_000  # past this, Python in a browser takes minutes

_KEPT, _ADDED, _AFTER_A_CUT = b"k", b"a", b"c"
# In capitals, a mark is that of a guess.
_KINDS = {
    b"k": "kept",
    b"a": "added",
    b"c": "after-cut",
    b"A": "added is-guess",
    b"C": "after-cut is-guess",
}
_RUNS = re.compile(b"k+|a+|A+|c|C")


class Playground:
    """Holds the parse on show, and answers the page's questions about it."""

    def __init__(self, source: str) -> None:
        self._trace = to_step_through(trace(source))

    def handle_message(self, message: str) -> str:
        """A question and its reply, both as JSON."""
        try:
            return json.dumps(self.reply(json.loads(message)))
        except JsoupError as error:
            return json.dumps({"problem": str(error)})

    def reply(self, question: dict[str, Any]) -> dict[str, Any]:
        match question["ask"]:
            case "parse":
                return {"traits": self._parse(question)}
            case "fix":
                return self._fix()
            case "decode":
                return _decoded(question["name"], b64decode(question["content"]))
            case _:
                return comment_on(self._trace, question)

    def _parse(self, question: dict[str, Any]) -> dict[str, Any]:
        _check_size(question.get("source", ""))
        new, index = to_step_through(trace_again(literal_of(self._trace), question)), question["index"]
        log = b64encode(payload(new, has_kernel=True)).decode()
        self._trace = new
        return {
            "_log": log,
            "_states": None,  # those of the stored example no longer hold
            "settings": settings_shown(new),
            "index": index if 0 <= index < len(new) else len(new) - 1,
        }

    def _fix(self) -> dict[str, Any]:
        try:
            diagnosis = diagnose(literal_of(self._trace).document)
        except UnreadLanguageError as error:
            return {"problem": error.without_options}
        repaired = diagnosis._checker.fully_repaired()
        fixed = fixed_source(diagnosis._checker, repaired)
        guesses = {guess.mistake for guess in diagnosis._checker.guesses_in(repaired)}
        return {
            "text": fixed,
            "pieces": _pieces(fixed, repaired.analysis.page.job.source.stream, guesses),
            "guesses": len(guesses),
            "fixes": sum(len(patch.applied) for patch in repaired.patches),
            "left": sum(mistake.severity == "error" for mistake in repaired.analysis.mistakes),
            "isTemplate": diagnosis.dialect != "html",
        }


def _check_size(source: str) -> None:
    if len(source) > MOST_CHARACTERS:
        raise InputError(
            f"This markup has {len(source):,} characters, and the playground takes {MOST_CHARACTERS:,}. "
            "Install jsoup_nb for larger pages."
        )


def _decoded(name: str, content: bytes) -> dict[str, Any]:
    """It is read as a file, since a name such as `.gz` or `.mht` says how to unpack it."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "page").with_suffix(Path(name).suffix)
        path.write_bytes(content)
        try:
            document = parse(path)
        except InputError as error:
            raise InputError(str(error).replace(str(path), name)) from error
    _check_size(document.source)
    return {"source": document.source, "encoding": document.encoding}


def _pieces(fixed: FixedSource, text: str, guesses: set[Mistake]) -> list[tuple[str, str]]:
    """The text in runs that were kept or added, or follow a cut. Each character's mark goes through every round."""
    first = fixed._patches[0].source.stream if fixed._patches else text
    marks = bytearray(_KEPT * (len(first) + 1))  # one more, for a cut at the very end
    for patch in fixed._patches:
        parts: list[bytes | bytearray] = []
        at = 0
        guessed = {edit for mistake in guesses.intersection(patch.applied) for edit in mistake.edits}
        for edit in patch.edits:
            as_sure = bytes.upper if edit in guessed else bytes.lower
            parts += marks[at : edit.start], as_sure(_ADDED) * len(edit.text)
            at = max(at, edit.end)
            if not edit.text and marks[at : at + 1] == _KEPT:
                marks[at : at + 1] = as_sure(_AFTER_A_CUT)
        marks = bytearray().join([*parts, marks[at:]])
    return [(_KINDS[bytes(run[0][:1])], text[run.start() : run.end()]) for run in _RUNS.finditer(marks)]
