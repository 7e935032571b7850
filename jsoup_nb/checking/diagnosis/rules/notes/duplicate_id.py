import re
from collections import Counter
from collections.abc import Iterator

from jsoup_nb.checking.diagnosis.mistake import Mistake, label
from jsoup_nb.checking.diagnosis.rule import rule
from jsoup_nb.checking.written.nodes import WrittenNode
from jsoup_nb.checking.written.page import WrittenPage
from jsoup_nb.names import names
from jsoup_nb.parser.tag_parts import WrittenAttribute
from jsoup_nb.strings import excerpt

# The `=` of what may be an id, and how its value begins. A pattern that starts with a fixed character is fast.
_ID = re.compile(r"""=(?:(?<=[iI][dD]=)|(?<=\s=))(?=\s*["'`“”„‘’]?([^\s"'`“”„‘’<>/=]*))""")
_TEMPLATE = names("template")


@rule("duplicate-id", severity="note")
def duplicate_id(page: WrittenPage) -> Iterator[Mistake]:
    """Two elements have the same `id`, so links, labels and scripts find only the first.

    Wrong: <h2 id="tea">Green</h2><h2 id="tea">Black</h2>
    Right: <h2 id="green">Green</h2><h2 id="black">Black</h2>
    """
    sharing: dict[object, list[WrittenAttribute]] = {}
    for tag in _suspects(page):
        written = tag.attribute("id")
        if written and written.value and not page.has_code(written.start, written.end):
            scope = tag.branch.wrapper, page.nearest(tag, _TEMPLATE, frozenset())
            sharing.setdefault((written.value, scope), []).append(written)
    for first, *others in sharing.values():
        if others := [other for other in others if page.comes_with(first, other)]:
            mistake = Mistake.in_several_places(
                [label(other, "the same id again") for other in others],
                f'The id "{excerpt(first.value or "")}" is already used at {page.where(first.start)}.',
                "Links, labels and getElementById find only the first.",
                "Give each element an id of its own, or use a class.",
            )
            mistake.symptoms = [label(first, "first used here"), *mistake.symptoms]
            yield mistake


def _suspects(page: WrittenPage) -> list[WrittenNode]:
    """Reading every tag's attributes is slow, so look first for values that begin alike."""
    places = list(_ID.finditer(page.text))
    counts = Counter(place[1] for place in places)
    nodes = (page.node_at(place.start()) for place in places if counts[place[1]] > 1)
    return [node for node in dict.fromkeys(nodes) if node and node.kind == "start"]
