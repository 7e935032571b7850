"""Which parts of a template go on in another file. A header leaves elements open for a footer to close."""

from collections import Counter

from jsoup_nb.checking.templates.template import Branch
from jsoup_nb.checking.written.nodes import WrittenNode
from jsoup_nb.checking.written.reading import Reading


class Edges:
    """A part is a macro, a block of a file that extends another or the like, or else the rest of the file."""

    def __init__(self, reading: Reading, is_file: bool) -> None:
        self._reading, self._open = reading, set[tuple[Branch | None, str]]()  # each with a kind of tag, or a name
        template = reading.template
        if template.language.is_prose or not (template.is_template or is_file):
            return
        parts: dict[Branch | None, list[WrittenNode]] = {}
        for node in reading.nodes:
            if node.kind != "comment":
                parts.setdefault(node.branch.wrapper, []).append(node)
        for wrapper, part in parts.items():
            marks = {node.kind for node in part if node.name in ("html", "body")}
            if marks and not template.is_template:
                continue
            for lone_kind, edge in ("end", part[0]), ("start", part[-1]):
                if marks == {lone_kind} or (not marks and self._goes_on(edge, lone_kind)):
                    self._open.add((wrapper, lone_kind))
            if template.is_template and not marks:
                self._open.update((wrapper, name) for name in _reopened(part))

    def _goes_on(self, edge: WrittenNode, lone_kind: str) -> bool:
        """A part that ends with a start tag has lost all of its content too, unless that is written elsewhere."""
        template = self._reading.template
        if edge.kind == "code":
            return any(code.includes for code in template.codes_in(edge.start, edge.end))
        is_always_shown = edge.paths is (edge.branch.wrapper or template.whole).paths
        is_apart = template.is_template or self._reading.layout.begins_line(edge.start)
        return edge.kind == lone_kind and edge.wants_partner and is_always_shown and is_apart

    def may_supply(self, tag: WrittenNode, beside: WrittenNode | None) -> bool:
        """Can the partner be in another file? Not if the nearest tag that it would have to pass is in its part."""
        wrapper = tag.branch.wrapper
        is_open = (wrapper, tag.kind) in self._open or (wrapper, f"<{tag.name}>") in self._open
        return is_open and not (beside and beside.branch.wrapper is wrapper)


def _reopened(part: list[WrittenNode]) -> set[str]:
    """A part may end its parent's column and begin the next."""
    depths, ended = Counter[str](), set()
    for tag in part:
        if tag.name and tag.wants_partner:
            depths[tag.name] += 1 if tag.kind == "start" else -1
            ended.update([tag.name] * (depths[tag.name] < 0))
    return {f"<{name}>" for name in ended if depths[name] >= 0}
