"""The adoption agency, which ends a formatting element that overlaps other elements.

In `<b>1<p>2</b>3`, the `</b>` arrives while the `<p>` inside it is open. The `<p>` is the "furthest block".
It moves out of the `<b>`, and a clone of the `<b>` takes over its children: `<b>1</b><p><b>2</b>3</p>`.
"""

from jsoup_nb.names import HTML
from jsoup_nb.parser.tokens import EndTag, StartTag
from jsoup_nb.parser.tree.builder import TreeBuilder
from jsoup_nb.parser.tree.codes import Error
from jsoup_nb.parser.tree.modes import phase
from jsoup_nb.parser.tree.open_elements import OpenElement
from jsoup_nb.parser.tree.rules.body import ordinary_end

_ANCHOR = "adoption-agency-algorithm"
_MOST_ROUNDS = 8
_MOST_CLONES = 3


def adoption_agency(b: TreeBuilder, tag: EndTag | StartTag) -> None:
    current = b.open.current
    if current.key == tag.name and current not in b.active:
        b.open.pop()
        return
    if b.active.last_named(tag.name) is current:
        # Differs: with nothing misnested, this is all that the phases below would come to.
        b.active.remove(b.open.pop())
        return
    for _ in range(_MOST_ROUNDS):
        formatting = b.run(find_formatting_element, tag)
        if formatting is None:
            return
        block = b.run(find_furthest_block, formatting)
        if block is None:
            b.run(close_formatting_element, formatting)
            return
        outermost, bookmark = block, None
        if b.open.outside(block) is not formatting:
            outermost, bookmark = b.run(clone_elements_between, formatting, block)
        b.run(move_block_out, formatting, outermost)
        b.run(continue_inside_block, formatting, block, bookmark)


@phase("adoption agency: formatting element", _ANCHOR)
def find_formatting_element(b: TreeBuilder, tag: EndTag | StartTag) -> OpenElement | None:
    """The adoption agency looks for the last active element of this name, which must be open and in reach."""
    formatting = b.active.last_named(tag.name)
    if formatting is None:
        ordinary_end(b, tag)
    elif not formatting.is_open:
        b.error(Error.FORMATTING_ALREADY_CLOSED, formatting)
        b.active.remove(formatting)
    elif not b.open.reaches(formatting):
        b.ignore_end_tag(tag.name)
    else:
        if formatting is not b.open.current:
            b.error(Error.MISNESTED_FORMATTING, formatting)
        return formatting
    return None


@phase("adoption agency: furthest block", _ANCHOR)
def find_furthest_block(b: TreeBuilder, formatting: OpenElement) -> OpenElement | None:
    """It then looks for the "furthest block": the outermost block still open in the formatting element."""
    return b.open.first_special_inside(formatting)


@phase("adoption agency: close", _ANCHOR)
def close_formatting_element(b: TreeBuilder, formatting: OpenElement) -> None:
    """With no block in the way, the element closes with all inside it; other formatting stays active, to be
    reopened."""
    b.open.pop_through(formatting)
    b.active.remove(formatting)


@phase("adoption agency: inner loop", _ANCHOR)
def clone_elements_between(
    b: TreeBuilder, formatting: OpenElement, block: OpenElement
) -> tuple[OpenElement, OpenElement | None]:
    """Formatting that lies between the two, up to three deep, is cloned around the block; the rest is closed.

    Returns the outermost clone, or the block if there is none, and the innermost clone (the "bookmark").
    """
    outermost, bookmark = block, None
    steps = 0
    while (between := b.open.outside(outermost)) is not formatting:
        steps += 1
        if steps > _MOST_CLONES and between in b.active:
            b.active.remove(between)
        if between not in b.active:
            b.open.remove(between)
            continue
        clone = _clone(b, between)
        _replace(b, between, clone)
        b.sink.move(clone.node, outermost.node, None)
        outermost, bookmark = clone, bookmark or clone
    return outermost, bookmark


@phase("adoption agency: move out", _ANCHOR)
def move_block_out(b: TreeBuilder, formatting: OpenElement, outermost: OpenElement) -> None:
    """The block, with any clones around it, leaves the formatting element for the element around that."""
    parent, before = b.place_in(b.open.outside(formatting))
    b.sink.move(parent, outermost.node, before)


@phase("adoption agency: clone", _ANCHOR)
def continue_inside_block(
    b: TreeBuilder, formatting: OpenElement, block: OpenElement, bookmark: OpenElement | None
) -> None:
    """A clone of the formatting element adopts the block's children, so that they keep their formatting."""
    clone = _clone(b, formatting)
    b.sink.move_children(block.node, clone.node)
    b.sink.insert(block.node, clone.node, None)
    _replace(b, formatting, clone)
    if bookmark:
        b.active.move_after(clone, bookmark)
    b.open.move_inside(clone, block)
    b.selects.block_moved(block)


def _clone(b: TreeBuilder, element: OpenElement) -> OpenElement:
    return OpenElement(b.sink.create_element(element.tag, HTML, "cloned"), element.tag, element.key)


def _replace(b: TreeBuilder, element: OpenElement, clone: OpenElement) -> None:
    b.active.replace(element, clone)
    b.open.replace(element, clone)
