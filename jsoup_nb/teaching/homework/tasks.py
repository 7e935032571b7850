"""What an exercise asks. It holds nothing that the student is not shown, so it can be stored in the open."""

import json
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import Any, Literal, get_args

from jsoup_nb.dom.parsing import Parser
from jsoup_nb.exceptions import InputError
from jsoup_nb.teaching.exercises.picking import PickVerdict
from jsoup_nb.teaching.exercises.repairing import RepairVerdict
from jsoup_nb.teaching.exercises.tokens import TokenVerdict
from jsoup_nb.teaching.exercises.verdict import Verdict
from jsoup_nb.tracing.trace import Trace, trace

Kind = Literal["tree", "tokens", "repair", "pick"]


@dataclass(frozen=True)
class ExerciseTask:
    kind: Kind
    parse: Trace
    question: str = ""
    hint: str = ""
    wanted_tree: str = ""  # for a repair, as a dump
    wanted_nodes: tuple[int, ...] = ()  # for a pick, their numbers in the parse
    needs_attributes: bool = False  # for a tree

    @property
    def markup(self) -> str:
        return self.parse._log.job.source.stream

    @property
    def first_answer(self) -> str:
        """What the box holds before the student types."""
        return self.markup if self.kind == "repair" else ""

    def is_answer(self, answer: str) -> bool:
        return answer.strip() not in ("", self.first_answer.strip())

    def check(self, answer: str) -> Verdict:
        if self.kind == "repair":
            return RepairVerdict(self.parse, answer, self.wanted_tree)
        if self.kind == "pick":
            return PickVerdict(self.parse, answer, self.wanted_nodes)
        return (TokenVerdict if self.kind == "tokens" else Verdict)(
            self.parse, answer, needs_attributes=self.needs_attributes
        )

    @cached_property
    def key(self) -> str:
        """What its answer is filed under. Rewording the question or the hint does not change it."""
        asked = self.to_data() | {"question": "", "hint": ""}
        return sha256(json.dumps(asked, sort_keys=True).encode()).hexdigest()[:16]

    def to_data(self) -> dict[str, Any]:
        job = self.parse._log.job
        data = {"kind": self.kind, "markup": self.markup, "question": self.question, "hint": self.hint}
        options = {"context": job.context and job.context.key, "scripting": job.scripting, "xml": job.xml}
        if self.needs_attributes:  # and not otherwise, or the keys of stored answers would change
            options["attributes"] = True
        return data | options | {"wanted": self.wanted_tree or list(self.wanted_nodes)}

    @classmethod
    def from_data(cls, data: Any) -> "ExerciseTask":
        try:
            kind, markup, question, hint, wanted = (
                data[name] for name in ("kind", "markup", "question", "hint", "wanted")
            )
            if kind not in get_args(Kind) or not all(isinstance(each, str) for each in (markup, question, hint)):
                raise TypeError
            parser = Parser.xml() if data["xml"] else Parser(scripting=data["scripting"])
            parse = trace(markup, context=data["context"], parser=parser)
            if kind == "repair":
                return cls(kind, parse, question, hint, wanted_tree=str(wanted or ""))
            return cls(kind, parse, question, hint, "", tuple(map(int, wanted)), bool(data.get("attributes")))
        except (KeyError, TypeError, ValueError):
            raise InputError("One of its exercises is damaged.") from None
