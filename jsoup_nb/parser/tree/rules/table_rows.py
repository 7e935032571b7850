"""The modes "in table body", "in row" and "in cell"."""

from jsoup_nb.names import CELLS, TABLE_SECTIONS, names
from jsoup_nb.parser.tokens import EndTag, StartTag, Token
from jsoup_nb.parser.tree.builder import TreeBuilder
from jsoup_nb.parser.tree.categories import TABLE_PARTS, Scope
from jsoup_nb.parser.tree.codes import Error
from jsoup_nb.parser.tree.modes import ANYTHING_ELSE, IN_CELL, IN_ROW, IN_TABLE, IN_TABLE_BODY, Again, on

_SECTION_CONTEXT = TABLE_SECTIONS | names("template html")
_ROW_CONTEXT = names("tr template html")


def _can_close(b: TreeBuilder, tag: StartTag | EndTag, *keys: str) -> bool:
    """Is one of `keys` open in this table? If not, the tag is ignored."""
    for key in keys:
        if b.open.in_scope(key, Scope.TABLE):
            return True
    if isinstance(tag, EndTag):
        b.ignore_end_tag(tag.name, Scope.TABLE)
    else:
        b.ignore(Error.UNEXPECTED_START_TAG)
    return False


def _close_section(b: TreeBuilder) -> None:
    b.open.pop_until(_SECTION_CONTEXT)
    b.open.pop()
    b.switch_to(IN_TABLE)


def _close_row(b: TreeBuilder) -> None:
    b.open.pop_until(_ROW_CONTEXT)
    b.open.pop()
    b.switch_to(IN_TABLE_BODY)


def _close_cell(b: TreeBuilder) -> None:
    b.close(b.open.boundary(Scope.MODE))  # in this mode, that is the cell
    b.active.clear_to_marker()
    b.switch_to(IN_ROW)


@IN_TABLE_BODY.start_tag("tr")
def row_start(b: TreeBuilder, tag: StartTag) -> None:
    """A row opens directly in its section, so anything misplaced there is closed."""
    b.open.pop_until(_SECTION_CONTEXT)
    b.insert_element(tag)
    b.switch_to(IN_ROW)


@IN_TABLE_BODY.start_tag(*CELLS)
def imply_row(b: TreeBuilder, tag: StartTag) -> Again:
    """A cell needs a row, so a `<tr>` is made for it."""
    b.error(Error.CELL_OUTSIDE_ROW)
    b.open.pop_until(_SECTION_CONTEXT)
    b.insert_implied("tr")
    b.switch_to(IN_ROW)
    return b.reprocess(tag)


@IN_TABLE_BODY.end_tag(*TABLE_SECTIONS)
def section_end(b: TreeBuilder, tag: EndTag) -> None:
    """The group of rows closes, if this is its end tag."""
    if _can_close(b, tag, tag.name):
        _close_section(b)


@IN_TABLE_BODY.start_tag("caption", "col", "colgroup", *TABLE_SECTIONS)
@IN_TABLE_BODY.end_tag("table")
def leave_section(b: TreeBuilder, tag: StartTag | EndTag) -> Again:
    """The table's next part, or its end, closes the group of rows."""
    if not _can_close(b, tag, *TABLE_SECTIONS):
        return None
    _close_section(b)
    return b.reprocess(tag)


@on(ANYTHING_ELSE, IN_TABLE_BODY, IN_ROW)
def outside_cells(b: TreeBuilder, token: Token) -> Again:
    """Between rows and between cells, everything else is treated as it is directly in the table."""
    return b.use_rules(IN_TABLE, token)


@IN_ROW.start_tag(*CELLS)
def cell_start(b: TreeBuilder, tag: StartTag) -> None:
    """A cell opens, with a marker so that formatting neither leaks in nor out."""
    b.open.pop_until(_ROW_CONTEXT)
    b.insert_element(tag)
    b.switch_to(IN_CELL)
    b.active.push_marker()


@IN_ROW.end_tag("tr")
def row_end(b: TreeBuilder, tag: EndTag) -> None:
    """The row closes."""
    if _can_close(b, tag, "tr"):
        _close_row(b)


@IN_ROW.start_tag(*TABLE_PARTS - CELLS)
@IN_ROW.end_tag("table")
def leave_row(b: TreeBuilder, tag: StartTag | EndTag) -> Again:
    """The next row, the table's next part or its end closes the row; `</tr>` is optional."""
    if not _can_close(b, tag, "tr"):
        return None
    _close_row(b)
    return b.reprocess(tag)


@IN_ROW.end_tag(*TABLE_SECTIONS)
def section_end_in_row(b: TreeBuilder, tag: EndTag) -> Again:
    """The end of the group of rows closes its last row first."""
    return leave_row(b, tag) if _can_close(b, tag, tag.name) else None


@IN_CELL.end_tag(*CELLS)
def cell_end(b: TreeBuilder, tag: EndTag) -> None:
    """The cell closes, and the formatting begun inside it is forgotten."""
    if _can_close(b, tag, tag.name):
        _close_cell(b)


@IN_CELL.start_tag(*TABLE_PARTS)
def leave_cell(b: TreeBuilder, tag: StartTag | EndTag) -> Again:
    """The next cell, row or other part of the table closes the cell; its end tag is optional."""
    _close_cell(b)
    return b.reprocess(tag)


@IN_CELL.end_tag("table", "tr", *TABLE_SECTIONS)
def outer_end_in_cell(b: TreeBuilder, tag: EndTag) -> Again:
    """The end of the row, of its group or of the table closes the cell first."""
    return leave_cell(b, tag) if _can_close(b, tag, tag.name) else None
