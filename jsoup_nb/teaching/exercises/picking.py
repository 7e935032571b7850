"""Judges a student's selector, by what it matches."""

from collections.abc import Sequence

from jsoup_nb.css.errors import SelectorError
from jsoup_nb.dom.element import Element
from jsoup_nb.explain.selectors.result import explain_selector
from jsoup_nb.explain.selectors.wording import CODE
from jsoup_nb.strings import counted, excerpt, listed
from jsoup_nb.teaching.exercises.verdict import Verdict
from jsoup_nb.tracing.trace import Trace


def elements_numbered(parse: Trace, numbers: Sequence[int]) -> list[Element]:
    wanted = set(numbers)
    return [each for each in parse.document.select("*") if each._number in wanted]


class PickVerdict(Verdict):
    def __init__(self, parse: Trace, query: str, wanted_nodes: Sequence[int]) -> None:
        self._wanted_nodes = wanted_nodes
        super().__init__(parse, query)

    def _judge(self, parse: Trace, query: str) -> None:
        self._what = "Write a selector first."
        if not (query := " ".join(query.strip().splitlines())):
            return
        try:
            found = dict.fromkeys(parse.document.select(query))
        except SelectorError as error:
            self._what = f"That is not a selector. {error._reason}"
            return
        wanted = dict.fromkeys(elements_numbered(parse, self._wanted_nodes))
        missed, extra = (
            [each for each in wanted if each not in found],
            [each for each in found if each not in wanted],
        )
        self._is_right = not missed and not extra
        said = [
            f"It misses {_named(missed)}." if missed else "",
            f"It should not match {_named(extra)}." if extra else "",
        ]
        self._what = (
            " ".join(filter(None, said)) or f"That matches just the {counted(len(wanted), 'wanted element')}."
        )
        if not found:  # the reason alone, as its suggestion could be the answer
            self._what = "It matches nothing."
            self._why = " ".join(map(str, explain_selector(parse.document, query).reasons[:1])).replace(CODE, "")


def _named(elements: list[Element]) -> str:
    def name(element: Element) -> str:
        words = excerpt(element.text, 24).replace("`", "'")
        tag = f"`<{excerpt(element.tag_name).replace('`', '')}>`"
        return f'the {tag} with "{words}"' if words else f"an empty {tag}"

    return listed([*map(name, elements[:3])], len(elements))
