"""The mode "in body": formatting elements, which outlast the elements that they overlap."""

from jsoup_nb.names import names
from jsoup_nb.parser.tokens import EndTag, StartTag
from jsoup_nb.parser.tree.builder import TreeBuilder
from jsoup_nb.parser.tree.codes import Error
from jsoup_nb.parser.tree.modes import IN_BODY
from jsoup_nb.parser.tree.rules.adoption_agency import adoption_agency

_STYLES = names("b big code em font i s small strike strong tt u")


@IN_BODY.start_tag(*_STYLES)
def formatting_start(b: TreeBuilder, tag: StartTag) -> None:
    """A formatting element opens and is listed as active, so that it can be reopened if it is closed early."""
    b.reopen_formatting()
    b.active.push(b.insert_element(tag))


@IN_BODY.start_tag("a")
def link_start(b: TreeBuilder, tag: StartTag) -> None:
    """A link opens as a formatting element; links cannot nest, so one that is still active is ended first."""
    if earlier := b.active.last_named("a"):
        b.error(Error.NESTED_ELEMENT)
        adoption_agency(b, tag)
        if earlier in b.active:
            b.active.remove(earlier)
        if earlier.is_open:
            b.open.remove(earlier)
    formatting_start(b, tag)


@IN_BODY.start_tag("nobr")
def nobr_start(b: TreeBuilder, tag: StartTag) -> None:
    """`<nobr>` is a formatting element that cannot nest, so one that is still open is ended first."""
    b.reopen_formatting()
    if b.open.in_scope("nobr"):
        b.error(Error.NESTED_ELEMENT)
        adoption_agency(b, tag)
    formatting_start(b, tag)


@IN_BODY.end_tag(*_STYLES, "a", "nobr")
def formatting_end(b: TreeBuilder, tag: EndTag) -> None:
    """A formatting element ends: simply if it is the current one, and otherwise by the adoption agency."""
    adoption_agency(b, tag)
