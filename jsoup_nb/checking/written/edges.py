"""Which parts of a template go on in another file. A header leaves elements open for a footer to close."""

from collections.abc import Iterator

from jsoup_nb.checking.templates.template import TemplateBranch
from jsoup_nb.checking.written.nodes import WrittenNode
from jsoup_nb.checking.written.reading import Reading


class Edges:
    """A part is a macro, a block of a file that extends another or the like, or else the rest of the file."""

    def __init__(self, reading: Reading, is_file: bool) -> None:
        self._reading, self._open = reading, set[tuple[TemplateBranch | None, str]]()
        self._parts: set[TemplateBranch | None] = set()  # those that are no whole page
        self._first_lines: set[WrittenNode] = set()
        template = reading.template
        if template.language.is_prose or not (template.is_template or is_file):
            return
        parts: dict[TemplateBranch | None, list[WrittenNode]] = {}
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
            # A block that begins an element and does not indent what follows is meant as its first lines only.
            if wrapper and part[1:] and part[0].kind == "start" and reading.layout.is_outdented(part[1], part[0]):
                self._first_lines.add(part[0])
            if template.is_template and not marks:
                self._parts.add(wrapper)

    def _goes_on(self, edge: WrittenNode, lone_kind: str) -> bool:
        """A part that ends with a start tag has lost all of its content too, unless that is written elsewhere."""
        template = self._reading.template
        if edge.kind == "code":
            return any(code.includes for code in template.codes_in(edge.start, edge.end))
        is_always_shown = edge.paths is (edge.branch.wrapper or template.whole).paths
        is_apart = template.is_template or self._reading.layout.begins_line(edge.start)
        return edge.kind == lone_kind and edge.wants_partner and is_always_shown and is_apart

    def may_supply(self, tag: WrittenNode) -> bool:
        """The partner of a tag that is in no element of its own part."""
        return (tag.branch.wrapper, tag.kind) in self._open or tag in self._first_lines

    def reopened(self, outermost: list[WrittenNode]) -> Iterator[WrittenNode]:
        """Of such tags with no partner, those with which a part ends its parent's column and begins the next."""
        ended: dict[tuple[TemplateBranch | None, str], list[WrittenNode]] = {}
        for tag in sorted(outermost, key=lambda tag: tag.start):
            earlier = ended.setdefault((tag.branch.wrapper, tag.name), [])
            if tag.kind == "end":
                earlier.append(tag)
            elif earlier and tag.branch.wrapper in self._parts:
                yield from (earlier.pop(), tag)
