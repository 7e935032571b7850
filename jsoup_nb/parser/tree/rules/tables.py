"""The modes "in table", "in table text", "in caption" and "in column group"."""

from jsoup_nb.names import TABLE_SECTIONS, names
from jsoup_nb.parser.tokens import END_OF_FILE, TEXT, Characters, EndTag, StartTag, Token
from jsoup_nb.parser.tree.builder import TreeBuilder
from jsoup_nb.parser.tree.categories import TABLE_FRAME, TABLE_PARTS, Scope
from jsoup_nb.parser.tree.codes import Error
from jsoup_nb.parser.tree.modes import (
    ANYTHING_ELSE,
    IN_BODY,
    IN_CAPTION,
    IN_CELL,
    IN_COLUMN_GROUP,
    IN_HEAD,
    IN_TABLE,
    IN_TABLE_BODY,
    IN_TABLE_TEXT,
    Again,
    on,
    phase,
)
from jsoup_nb.parser.tree.rules.body_forms import insert_form, is_hidden_input
from jsoup_nb.parser.tree.rules.common import ignore_all_but_whitespace
from jsoup_nb.strings import WHITESPACE

_TABLE_CONTEXT = names("table template html")


@IN_TABLE.start_tag("caption")
def caption_start(b: TreeBuilder, tag: StartTag) -> None:
    """The caption opens, with a marker so that formatting neither leaks in nor out."""
    b.open.pop_until(_TABLE_CONTEXT)
    b.active.push_marker()
    b.insert_element(tag)
    b.switch_to(IN_CAPTION)


@IN_TABLE.start_tag("colgroup", *TABLE_SECTIONS)
def group_start(b: TreeBuilder, tag: StartTag) -> None:
    """A group of rows or columns opens directly in the table, so anything misplaced there is closed."""
    b.open.pop_until(_TABLE_CONTEXT)
    b.insert_element(tag)
    b.switch_to(IN_COLUMN_GROUP if tag.name == "colgroup" else IN_TABLE_BODY)


@IN_TABLE.start_tag("col")
def imply_column_group(b: TreeBuilder, tag: StartTag) -> Again:
    """Columns always sit in a `<colgroup>`, so one is made if none is written."""
    b.open.pop_until(_TABLE_CONTEXT)
    b.insert_implied("colgroup")
    b.switch_to(IN_COLUMN_GROUP)
    return b.reprocess(tag)


@IN_TABLE.start_tag("tr", "td", "th")
def imply_table_body(b: TreeBuilder, tag: StartTag) -> Again:
    """Rows are never direct children of a table, so a `<tbody>` is made to hold them."""
    b.open.pop_until(_TABLE_CONTEXT)
    b.insert_implied("tbody")
    b.switch_to(IN_TABLE_BODY)
    return b.reprocess(tag)


@IN_TABLE.start_tag("table")
def table_in_table(b: TreeBuilder, tag: StartTag) -> Again:
    """A table can nest only inside a cell; anywhere else it closes the open table and follows it."""
    table = b.open.in_scope("table", Scope.TABLE)
    if table is None:
        b.ignore(Error.UNEXPECTED_START_TAG)
        return None
    b.error(Error.NESTED_ELEMENT)
    b.open.pop_through(table)
    b.reset_mode()
    return b.reprocess(tag)


@IN_TABLE.end_tag("table")
def table_end(b: TreeBuilder, tag: EndTag) -> None:
    """The table closes, and the mode is worked out afresh from what is still open."""
    if table := b.open.in_scope("table", Scope.TABLE):
        b.open.pop_through(table)
        b.reset_mode()
    else:
        b.ignore_end_tag("table", Scope.TABLE)


@IN_TABLE.end_tag(*TABLE_PARTS, "body", "html")
@IN_CAPTION.end_tag(*TABLE_PARTS - {"caption"}, "body", "html")
@IN_COLUMN_GROUP.end_tag("col")
@IN_CELL.end_tag("caption", "col", "colgroup", "body", "html")
def stray_end_tag(b: TreeBuilder, tag: EndTag) -> None:
    """No element that this end tag could close is open in this part of the table."""
    b.ignore_end_tag(tag.name, Scope.TABLE)


@IN_TABLE.start_tag("style", "script", "template")
@IN_COLUMN_GROUP.start_tag("template")
def unseen_element_start(b: TreeBuilder, tag: StartTag) -> Again:
    """This element shows nothing, so it may stay between the parts of a table."""
    return b.use_rules(IN_HEAD, tag)


@IN_TABLE.start_tag("input")
def input_start(b: TreeBuilder, tag: StartTag) -> Again:
    """A hidden input shows nothing and may stay in the table; any other is misplaced."""
    if not is_hidden_input(tag):
        return b.run(foster_parent, tag)
    b.error(Error.CONTROL_IN_TABLE)
    b.insert_void(tag)
    return None


@IN_TABLE.start_tag("form")
def form_start(b: TreeBuilder, tag: StartTag) -> None:
    """A form cannot wrap rows or cells, so it is inserted and closed at once."""
    if b.form and not b.in_template():
        b.ignore(Error.NESTED_FORM)
        return
    b.error(Error.CONTROL_IN_TABLE)
    insert_form(b, tag)
    b.open.pop()


@on(END_OF_FILE, IN_TABLE, IN_COLUMN_GROUP)
def end_of_file(b: TreeBuilder, token: Token) -> Again:
    """The input ends in a table just as it would anywhere else."""
    return b.use_rules(IN_BODY, token)


@IN_TABLE.on(ANYTHING_ELSE)
@phase("foster parenting", "foster-parent")
def foster_parent(b: TreeBuilder, token: Token) -> Again:
    """Outside its cells a table holds only its own parts, so anything else is handled as in the body but
    put in front of the table."""
    if isinstance(token, EndTag):
        b.error(Error.END_TAG_IN_TABLE)
    else:
        b.error(Error.MISPLACED_IN_TABLE)
    b.foster_parenting = True
    again = b.use_rules(IN_BODY, token)
    b.foster_parenting = False
    return again


@IN_TABLE.on(TEXT)
def text_in_table(b: TreeBuilder, text: Characters) -> Again:
    """Text directly in a table is held back to see if it is all whitespace; other text is misplaced."""
    if b.open.current.key not in TABLE_FRAME and b.open.current.key != "template":
        return b.run(foster_parent, text)
    b.original_mode = b.mode
    b.switch_to(IN_TABLE_TEXT)
    return b.reprocess(text)


@IN_TABLE_TEXT.on(TEXT)
def hold_text(b: TreeBuilder, text: Characters) -> None:
    """The text waits until all of it has been read."""
    b.pending_table_text.append(text)


@IN_TABLE_TEXT.on(ANYTHING_ELSE)
def release_text(b: TreeBuilder, token: Token) -> Again:
    """The waiting text is complete: whitespace may stay in the table, but any other text must leave it."""
    pending, b.pending_table_text = b.pending_table_text, []
    if pending:
        text = Characters("".join(piece.data for piece in pending), pending[0]._start, pending[-1]._end)
        if text.data.strip(WHITESPACE):
            b.token = text
            b.run(foster_parent, text)
            b.token = token
        else:
            b.insert_text(text)
    b.switch_to(b.original_mode)
    return b.reprocess(token)


def _close_caption(b: TreeBuilder) -> bool:
    caption = b.open.in_scope("caption", Scope.TABLE)
    if caption is None:
        b.ignore(Error.UNEXPECTED_END_TAG if isinstance(b.token, EndTag) else Error.UNEXPECTED_START_TAG)
        return False
    b.close(caption)
    b.active.clear_to_marker()
    b.switch_to(IN_TABLE)
    return True


@IN_CAPTION.end_tag("caption")
def caption_end(b: TreeBuilder, tag: EndTag) -> None:
    """The caption closes, and the formatting begun inside it is forgotten."""
    _close_caption(b)


@IN_CAPTION.start_tag(*TABLE_PARTS)
@IN_CAPTION.end_tag("table")
def leave_caption(b: TreeBuilder, tag: Token) -> Again:
    """The table's next part, or its end, closes the caption."""
    return b.reprocess(tag) if _close_caption(b) else None


@on(ANYTHING_ELSE, IN_CAPTION, IN_CELL)
def content(b: TreeBuilder, token: Token) -> Again:
    """A cell or caption can hold whatever the body can."""
    return b.use_rules(IN_BODY, token)


@IN_COLUMN_GROUP.start_tag("col")
def column_start(b: TreeBuilder, tag: StartTag) -> None:
    """`<col>` is void: it has no content and no end tag."""
    b.insert_void(tag)


@IN_COLUMN_GROUP.end_tag("colgroup")
def column_group_end(b: TreeBuilder, tag: Token) -> None:
    """The group of columns closes."""
    if b.open.current.key == "colgroup":
        b.open.pop()
        b.switch_to(IN_TABLE)
    else:
        b.ignore_end_tag("colgroup", Scope.TABLE)


@IN_COLUMN_GROUP.on(ANYTHING_ELSE)
def leave_column_group(b: TreeBuilder, token: Token) -> Again:
    """Anything that is not a column closes the group of columns."""
    if b.open.current.key != "colgroup":
        return ignore_all_but_whitespace(b, token, Error.MISPLACED_AMONG_COLUMNS)
    column_group_end(b, token)
    return b.reprocess(token)
