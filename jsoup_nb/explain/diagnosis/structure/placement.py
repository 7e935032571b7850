"""Content that is well formed but stands where the parser will not leave it."""

from __future__ import annotations

from dataclasses import dataclass, replace

from jsoup_nb.explain.diagnosis import effects
from jsoup_nb.explain.diagnosis.mistakes import Change, Code, insert
from jsoup_nb.explain.diagnosis.page import Page, Piece
from jsoup_nb.explain.diagnosis.reading import invisibles
from jsoup_nb.explain.diagnosis.structure.layout import is_outdented
from jsoup_nb.explain.diagnosis.structure.nesting import runs
from jsoup_nb.explain.diagnosis.structure.tables import Tables
from jsoup_nb.explain.diagnosis.vocabulary import ENDS_PARAGRAPH, HOLDS_HTML, INLINE, RAW_TEXT
from jsoup_nb.names import names
from jsoup_nb.parser.tree.categories import HEADINGS

# The parser does not look past these for an open paragraph, link or button.
_WALLS = HOLDS_HTML | names("applet caption marquee object table td template th")
_SVG_TEXT = names("text tspan textpath")
_CONTROLS = names("input select textarea keygen")


@dataclass(frozen=True)
class _Around:
    """The elements that restrict what may stand at some place."""

    p: Piece | None = None
    a: Piece | None = None
    nobr: Piece | None = None
    button: Piece | None = None
    form: Piece | None = None
    select: Piece | None = None
    heading: Piece | None = None
    language: str = "svg"

    def inside(self, element: Piece) -> _Around:
        name = element.name
        if name in ("svg", "math"):
            return replace(self, language=name)
        if name in _WALLS:
            return _Around(form=None if name == "template" else self.form)
        if element.foreign:
            return self
        if name in ("button", "select"):
            return replace(self, p=None, **{name: element})  # type: ignore[arg-type]
        if name in ("p", "a", "nobr", "form") or name in HEADINGS:
            return replace(self, **{"heading" if name in HEADINGS else name: element})  # type: ignore[arg-type]
        return self


class Placement:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._tables = Tables(page)
        self._mended: set[Piece] = set()  # elements that an earlier fix already ends or renames
        self.explained = self._tables.explained

    def report(self, root: Piece) -> None:
        pending = [(root, _Around())]
        while pending:
            parent, around = pending.pop()
            if parent.name in RAW_TEXT and not parent.foreign:
                continue
            self._tables.check(parent)
            if parent.foreign and parent.name not in HOLDS_HTML:
                for run in runs(parent, lambda child: child.kind == "start" and not child.foreign):
                    self._in_foreign(parent, run, around.language)
            below = []
            for child in parent.children:
                if child.kind == "start":
                    if not child.foreign:
                        self._check(child, around)
                    if child.children:
                        below.append((child, around.inside(child)))
                elif self._page.text[child.start] == "\ufeff" and parent is not root:
                    self._byte_order_mark(child)
            pending += reversed(below)

    def _check(self, element: Piece, around: _Around) -> None:
        name, parent = element.name, element.parent
        outer = around.heading if name in HEADINGS else None
        if name in ("a", "nobr", "button", "form"):
            outer = getattr(around, name)
        elif name in ("li", "dd", "dt", "option") and parent and parent.name == name and parent.partner:
            outer = parent
        if outer:
            self._nested(outer, element)
        elif around.select and name in _CONTROLS:
            self._in_select(around.select, element)
        elif around.p and name in ENDS_PARAGRAPH:
            self._in_paragraph(around.p, element)

    def _end_before(self, outer: Piece, inner: Piece) -> list[Change]:
        """Move the end tag of `outer` to before `inner`, if that leaves it some content."""
        at = outer.children.index(inner) if inner.parent is outer else 0
        if not at or not outer.partner or outer.partner.start == outer.partner.end:
            return []
        page, end, stop = self._page, outer.partner, outer.children[at - 1].stop
        if page.line(stop) == page.line(outer.end):
            return [page.cut(end.start, end.end), insert(stop, page.text[end.start : end.end], -outer.start)]
        return page.move(end.start, end.end, stop)

    def _nested(self, outer: Piece, inner: Piece) -> None:
        page = self._page
        if outer in self._mended:
            return
        stand_in = "div" if inner.name == "form" else "span"
        changes = [] if inner.name == "form" else self._end_before(outer, inner)
        advice = f"End the outer {outer} before this one."
        if changes:
            self._mended.add(outer)
        else:
            changes = [tag.renaming(stand_in) for tag in (inner, inner.partner) if tag and tag.end > tag.start]
            advice = f"Make the inner one a <{stand_in}>, or move it out."
        closer = page.observed.closers.get(outer.start)
        if inner.name == "form":
            effect = (
                "The parser drops this <form>, so its controls join the outer one, which its end tag then ends."
            )
        elif closer and closer._start == inner.start:
            effect = f"The outer {outer} closes here, so this and all after it fall outside."
        else:
            effect = f"The inner {inner} {effects.landing(page, inner)}."
        page.report(
            Code.ILLEGAL_NESTING,
            inner.label(f"this is inside another {'heading' if inner.name in HEADINGS else inner}"),
            f"{inner} cannot be inside {page.placed(outer)}.",
            effect,
            advice,
            changes,
            [
                outer.label("the outer one"),
                outer.partner.label("this is meant to end it") if outer.partner else None,
            ],
            token=inner.start,
        )

    def _in_paragraph(self, paragraph: Piece, block: Piece) -> None:
        page, end = self._page, paragraph.partner
        if paragraph in self._mended:
            return
        self._mended.add(paragraph)
        if end and block.name == "p" and block.parent is paragraph and is_outdented(page, block, paragraph):
            paragraph.partner = end.partner = None  # the first </p> was left out, as it may be: this one is surplus
            return
        rest = (child for child in paragraph.children if child.start > block.start and child.kind != "comment")
        changes = self._end_before(paragraph, block) if all(child.name in ENDS_PARAGRAPH for child in rest) else []
        advice = f"End the <p> before the {block}."
        if not changes:
            changes, advice = [paragraph.renaming("div")], "Make the <p> a <div>."
            changes.append(end.renaming("div") if end else insert(paragraph.stop, "</div>", -paragraph.start))
        closer = page.observed.closers.get(paragraph.start)
        effect = f"The <p> closes here, so the {block} {effects.landing(page, block)}"
        effect += f", and {page.placed(end)} makes an empty <p>." if end else "."
        if block.name == "table" and closer and closer._start != block.start:
            effect = "Only quirks mode lets it stay there; with a doctype, the <p> closes at the <table>."
        page.report(
            Code.MISPLACED_IN_PARAGRAPH,
            block.label("this ends the <p>"),
            f"{block} cannot be inside a paragraph.",
            effect,
            advice,
            changes,
            [paragraph.label("the paragraph begins here"), end.label("so this finds no open <p>") if end else None],
            reach=paragraph.stop,
            token=block.start,
        )

    def _in_select(self, select: Piece, control: Piece) -> None:
        page, closer = self._page, self._page.observed.closers.get(select.start)
        effect = f"It {effects.landing(page, control)}, where it is not shown."
        if closer and closer._start == control.start:
            effect = "The <select> closes here, so the options after this fall outside it."
        page.report(
            Code.MISPLACED_IN_SELECT,
            control.label("a control inside a <select>"),
            f"{control} cannot be inside {page.placed(select)}.",
            effect,
            "Move it to after the </select>.",
            page.move(control.start, control.stop, select.stop),
            [select.label("the <select> begins here")],
            reach=select.stop,
            token=control.start,
        )

    def _in_foreign(self, parent: Piece, run: list[Piece], language: str) -> None:
        page, first = self._page, run[0]
        name, wrapper = ("SVG", "foreignObject") if language == "svg" else ("MathML", "mtext")
        closer = page.observed.closers.get(parent.start)
        effect = f"The parser makes an unknown {name} element of it, which is not shown."
        if closer and closer._start <= first.start:
            effect = f"The <{language}> closes here, so this and the rest of its content become HTML outside it."
        outermost = parent
        while outermost.parent and outermost.parent.foreign and outermost.name != language:
            outermost = outermost.parent
        advice = f"Put it in a <{wrapper}>, or move it out."
        changes = [
            insert(first.start, f"<{wrapper}>", first.start),
            insert(run[-1].stop, f"</{wrapper}>", 0.5 - first.start),
        ]
        if parent.name in _SVG_TEXT and all(each.name in INLINE and each.partner for each in run):
            advice = "Make it a <tspan>, and style that."  # a <foreignObject> is not drawn inside text
            changes = [tag.renaming("tspan") for each in run for tag in (each, each.partner) if tag]
        page.report(
            Code.MISPLACED_IN_FOREIGN,
            first.label(f"HTML inside {name}"),
            f"{first} is HTML and cannot be directly inside {page.placed(parent)}.",
            effect,
            advice,
            changes,
            [parent.label(f"this is {name}")],
            reach=outermost.stop,
            token=first.start,
        )

    def _byte_order_mark(self, text: Piece) -> None:
        if invisibles.is_invisible(self._page, text) and text not in self.explained:
            effect = "It is text, so it makes a node of its own and may show as an empty line."
            invisibles.report_text(self._page, text, f"in {text.parent}", effect)
