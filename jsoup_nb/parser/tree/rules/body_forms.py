"""The mode "in body": forms and their controls. `<select>` no longer has modes of its own."""

from jsoup_nb.parser.tokenizer.raw_text import rcdata
from jsoup_nb.parser.tokens import EndTag, StartTag
from jsoup_nb.parser.tree.builder import TreeBuilder
from jsoup_nb.parser.tree.categories import OPTIONAL_END
from jsoup_nb.parser.tree.codes import Error
from jsoup_nb.parser.tree.modes import IN_BODY
from jsoup_nb.parser.tree.rules.body import ordinary_start
from jsoup_nb.parser.tree.rules.body_blocks import block_end
from jsoup_nb.strings import ascii_lower

_AROUND_A_DISPLAY = ("select", "option", "selectedcontent", "template")


def is_hidden_input(tag: StartTag) -> bool:
    return ascii_lower(tag.attributes.get("type", "")) == "hidden"


def insert_form(b: TreeBuilder, tag: StartTag) -> None:
    form = b.insert_element(tag)
    if not b.in_template():
        b.form = form


@IN_BODY.start_tag("form")
def form_start(b: TreeBuilder, tag: StartTag) -> None:
    """A form is a block that cannot nest: until its `</form>`, any other `<form>` is ignored."""
    if b.form and not b.in_template():
        b.ignore(Error.NESTED_FORM)
        return
    b.close_paragraph()
    insert_form(b, tag)


@IN_BODY.end_tag("form")
def form_end(b: TreeBuilder, tag: EndTag) -> None:
    """`</form>` takes only the form off the stack: unlike other end tags, it leaves open what is inside."""
    if b.in_template():
        block_end(b, tag)
        return
    form = b.release_form()
    if form is None or not form.is_open:
        b.ignore(Error.UNEXPECTED_END_TAG)
    elif not b.open.reaches(form):
        b.ignore_end_tag("form")
    else:
        b.open.pop_while(OPTIONAL_END)
        if b.open.current is not form:
            b.error(Error.UNCLOSED_ELEMENT, b.open.current)
        b.open.remove(form)


@IN_BODY.start_tag("button")
def button_start(b: TreeBuilder, tag: StartTag) -> None:
    """Buttons cannot nest, so one that is still open is closed first."""
    if earlier := b.open.in_scope("button"):
        b.error(Error.NESTED_ELEMENT)
        b.open.pop_through(earlier)
    ordinary_start(b, tag)
    b.frameset_ok = False


@IN_BODY.start_tag("textarea")
def textarea_start(b: TreeBuilder, tag: StartTag) -> None:
    """Up to `</textarea>` everything is text, and a newline straight after the start tag will be dropped."""
    b.insert_raw_text_element(tag, rcdata)
    b.drops_next_newline = True
    b.frameset_ok = False


def _in_select_fragment(b: TreeBuilder) -> bool:
    return b.context is not None and b.context.key == "select"


@IN_BODY.start_tag("input")
def input_start(b: TreeBuilder, tag: StartTag) -> None:
    """`<input>` is void, and closes a `<select>` that it would sit inside."""
    if _in_select_fragment(b):
        b.ignore(Error.UNEXPECTED_START_TAG)
        return
    if select := b.open.in_scope("select"):
        b.error(Error.MISPLACED_IN_SELECT)
        b.open.pop_through(select)
    b.reopen_formatting()
    b.insert_void(tag)
    if not is_hidden_input(tag):
        b.frameset_ok = False


@IN_BODY.start_tag("select")
def select_start(b: TreeBuilder, tag: StartTag) -> None:
    """A `<select>` opens; inside another, it is taken for a mistyped `</select>` and only closes that one."""
    if _in_select_fragment(b):
        b.ignore(Error.UNEXPECTED_START_TAG)
    elif earlier := b.open.in_scope("select"):
        b.ignore(Error.MISPLACED_IN_SELECT)
        b.open.pop_through(earlier)
    else:
        outside = b.open.innermost_of(_AROUND_A_DISPLAY)
        ordinary_start(b, tag)
        b.selects.select_opened(b.open.current, outside, is_connected=b.is_connected())
        b.frameset_ok = False


def _close_in_select(b: TreeBuilder, *keys: str) -> None:
    b.open.pop_while(OPTIONAL_END, but_not="" if "optgroup" in keys else "optgroup")
    if still_open := next(filter(None, map(b.open.in_scope, keys)), None):
        b.error(Error.MISPLACED_IN_OPTION, still_open)


@IN_BODY.start_tag("option", "optgroup")
def option_start(b: TreeBuilder, tag: StartTag) -> None:
    """An option closes the option before it, and in a `<select>` a group closes the group before it too."""
    if b.open.in_scope("select"):
        _close_in_select(b, "option", tag.name)
    elif b.open.current.key == "option":
        b.open.pop()
    if tag.name == "option":
        outside = b.open.innermost_of(("select", "option", "datalist", "template"))
        ordinary_start(b, tag)
        b.selects.option_opened(b.open.current, outside)
    else:
        outside = b.open.innermost_of(("select", "optgroup"))
        ordinary_start(b, tag)
        b.selects.group_opened(b.open.current, outside)


@IN_BODY.start_tag("selectedcontent")
def selected_content_start(b: TreeBuilder, tag: StartTag) -> None:
    """`<selectedcontent>` opens like an ordinary element, but is filled with a copy of the chosen option."""
    outside = b.open.innermost_of(_AROUND_A_DISPLAY)
    ordinary_start(b, tag)
    b.selects.display_opened(b.open.current, outside)


@IN_BODY.start_tag("hr")
def rule_start(b: TreeBuilder, tag: StartTag) -> None:
    """`<hr>` is a void block: it closes an open paragraph, and in a `<select>` the open option and group."""
    b.close_paragraph()
    if b.open.in_scope("select"):
        _close_in_select(b, "option", "optgroup")
    b.insert_void(tag)
    b.frameset_ok = False
