"""The tree builder's state and its operations. The rules decide which operations to run."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Concatenate, ParamSpec, TypeVar

from jsoup_nb.names import HTML, KEY_PREFIXES
from jsoup_nb.parser.sink import Handle, LeafToken, Origin, Sink
from jsoup_nb.parser.tokenizer.machine import State, Tokenizer
from jsoup_nb.parser.tokens import Characters, EndOfFile, StartTag, Token
from jsoup_nb.parser.tree import modes
from jsoup_nb.parser.tree.active_formatting import ActiveFormatting
from jsoup_nb.parser.tree.categories import OPTIONAL_END, TABLE_FRAME, Scope
from jsoup_nb.parser.tree.codes import Error
from jsoup_nb.parser.tree.foreign import reads_as_html
from jsoup_nb.parser.tree.modes import Again, Mode, Rules, phase
from jsoup_nb.parser.tree.open_elements import OpenElement, OpenElements
from jsoup_nb.parser.tree.selects import Selects

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_MODE_INSIDE = {
    "td": modes.IN_CELL,
    "th": modes.IN_CELL,
    "tr": modes.IN_ROW,
    "tbody": modes.IN_TABLE_BODY,
    "thead": modes.IN_TABLE_BODY,
    "tfoot": modes.IN_TABLE_BODY,
    "caption": modes.IN_CAPTION,
    "colgroup": modes.IN_COLUMN_GROUP,
    "table": modes.IN_TABLE,
    "head": modes.IN_HEAD,
    "frameset": modes.IN_FRAMESET,
}


@dataclass(eq=False)
class TreeBuilder:
    tokenizer: Tokenizer
    sink: Sink
    open: OpenElements
    active: ActiveFormatting
    tables: Mapping[Mode, Rules]
    scripting: bool
    on_meta: Callable[[Mapping[str, str]], None]
    shadow_roots: bool = False

    def __post_init__(self) -> None:
        self.mode = self.original_mode = modes.INITIAL
        self.template_modes: list[Mode] = []
        self.connected_templates: set[OpenElement] = set()  # those that became shadow roots in the document
        self.token: Token = EndOfFile(0, 0)
        self.head: OpenElement | None = None
        self.form: OpenElement | None = None
        self.context: OpenElement | None = None  # the element that a fragment is parsed in
        self.pending_table_text: list[Characters] = []
        self.selects = Selects(self.open, self.sink)
        self.frameset_ok = True
        self.quirks = self.foster_parenting = self.drops_next_newline = False
        self.acknowledged: StartTag | None = None  # the last tag that was allowed to close itself
        self.tokenizer.emit = self.process
        self.tokenizer.cdata_allowed = lambda: self.adjusted_current().namespace != HTML

    # From a token to its rule

    def process(self, received: Token) -> None:
        token: Again = received
        if self.drops_next_newline:
            self.drops_next_newline = False
            if isinstance(received, Characters) and received.data[0] == "\n":
                self.token = received._piece(0, 1)
                token = self.run(drop_newline, received)
        while token is not None:
            self.token = token
            mode = self.mode
            if self.open.current.namespace != HTML or (self.context and self.context.namespace != HTML):
                current = self.adjusted_current()
                if current.namespace != HTML and not reads_as_html(current, token):
                    mode = modes.FOREIGN_CONTENT
            rules = self.tables[mode]
            token = (rules.get(token._key) or rules[token._key])(self, token)  # `get` is quicker, if it has the key
        if type(received) is StartTag and received.self_closing and self.acknowledged is not self.token:
            self.error(Error.NON_VOID_HTML_ELEMENT_START_TAG_WITH_TRAILING_SOLIDUS)

    def use_rules(self, mode: Mode, token: Token) -> Again:
        """Borrow another mode's rule, without switching to that mode (#using-the-rules-for)."""
        return self.tables[mode][token._key](self, token)

    def run(
        self,
        part: Callable[Concatenate["TreeBuilder", Arguments], Result],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Result:
        """Run a `phase`."""
        return part(self, *args, **kwargs)

    def reprocess(self, token: Token) -> Token:
        """A rule returns this to have the token handled again, by whichever mode is now current."""
        return token

    def switch_to(self, mode: Mode) -> None:
        self.mode = mode

    def reset_mode(self) -> None:
        """Work the mode out afresh from what is open (#reset-the-insertion-mode-appropriately)."""
        element = self.open.boundary(Scope.MODE)
        key = element.key
        if self.context and element is self.open.html:
            key = "body" if self.context.key in ("td", "th", "head") else self.context.key
        if key == "template":
            self.switch_to(self.template_modes[-1])
        elif key == "html":
            self.switch_to(modes.AFTER_HEAD if self.head else modes.BEFORE_HEAD)
        else:
            self.switch_to(_MODE_INSIDE.get(key, modes.IN_BODY))

    def adjusted_current(self) -> OpenElement:
        return self.context if self.context and len(self.open) == 1 else self.open.current

    def in_template(self) -> bool:
        """Are we #parsing-template-contents?"""
        return bool(self.template_modes)

    def is_connected(self) -> bool:
        """Will the next node be in the document? A shadow root is part of it, and a template's content is not."""
        template = self.open.innermost("template")
        return not self.context and (template is None or template in self.connected_templates)

    # Errors

    def error(self, code: Error, element: OpenElement | None = None) -> None:
        self.tokenizer.errors.report(
            code, self.token._start, token=self.token, current=self.adjusted_current(), element=element
        )

    def ignore(self, code: Error | None = None, element: OpenElement | None = None) -> None:
        """Drop the token, usually as an error."""
        if code:
            self.error(code, element)

    def ignore_end_tag(self, key: str, scope: Scope = Scope.DEFAULT) -> None:
        """Drop an end tag whose element is not open, or is out of reach."""
        if self.open.innermost(key) and not self.open.in_scope(key, scope):
            self.ignore(Error.BLOCKED_END_TAG, self.open.boundary(scope))
        else:
            self.ignore(Error.UNEXPECTED_END_TAG)

    # Inserting

    def place_in(self, target: OpenElement) -> tuple[Handle, Handle | None]:
        """A parent, and the child to insert before (#appropriate-place-for-inserting-a-node)."""
        if self.foster_parenting and target.key in TABLE_FRAME:
            target = self.open.boundary(Scope.TABLE)
            if target.key == "table":
                if (parent := self.sink.parent_of(target.node)) is not None:
                    return parent, target.node
                target = self.open.outside(target)
        return target.container, None

    def insert_element(self, tag: StartTag, origin: Origin = "written", namespace: str = HTML) -> OpenElement:
        node = self.sink.create_element(tag, namespace, origin)
        current = self.open.current
        parent, before = self.place_in(current) if self.foster_parenting else (current.container, None)
        self.sink.insert(parent, node, before)
        element = OpenElement(node, tag, KEY_PREFIXES[namespace] + tag.name, namespace)
        self.open.push(element)
        return element

    def insert_implied(self, name: str) -> OpenElement:
        return self.insert_element(implied_tag(name), "implied")

    def insert_void(self, tag: StartTag, origin: Origin = "written", namespace: str = HTML) -> None:
        """Differs: the standard pushes the element and pops it at once; we leave the stack alone."""
        parent, before = self.place_in(self.open.current)
        self.sink.insert(parent, self.sink.create_element(tag, namespace, origin), before)
        self.acknowledged = tag

    def insert_raw_text_element(self, tag: StartTag, state: State) -> None:
        """Insert an element whose content is only text (#generic-raw-text-element-parsing-algorithm)."""
        self.insert_element(tag)
        self.tokenizer.switch_to(state)
        self.original_mode = self.mode
        self.switch_to(modes.IN_TEXT)

    def insert_text(self, text: Characters) -> None:
        if self.foster_parenting:
            parent, before = self.place_in(self.open.current)
            self.sink.insert_text(parent, text, before)
        else:
            self.sink.insert_text(self.open.current.container, text, None)

    def append_leaf(self, parent: Handle, token: LeafToken) -> None:
        self.sink.insert(parent, self.sink.create_leaf(token), None)

    def reopen_formatting(self) -> None:
        """Reopen formatting that was closed early (#reconstruct-the-active-formatting-elements)."""
        last = self.active.entries[-1].element
        if last is not None and not last.is_open:
            for element in self.active.closed_early():
                self.active.replace(element, self.insert_element(element.tag, "reopened"))

    # Closing

    def close(self, element: OpenElement) -> None:
        """Close an element and all inside it; that is an error unless their end tags are optional."""
        if self.open.current is not element:
            self.open.pop_while(OPTIONAL_END, but_not=element.key)
            if self.open.current is not element:
                self.error(Error.UNCLOSED_ELEMENT, self.open.current)
        self.open.pop_through(element)

    def close_paragraph(self) -> None:
        """Close the open `<p>`, if there is one in reach (#close-a-p-element)."""
        if paragraph := self.open.in_scope("p", Scope.BUTTON):
            self.close(paragraph)

    def release_form(self) -> OpenElement | None:
        """Clear the #form-element-pointer, which has tied each new control to that form."""
        form, self.form = self.form, None
        if form and form.node and not form.is_open:
            self.sink.extend_form(form.node)
        return form

    def stop(self) -> None:
        """The input has ended, so whatever is still open is closed (#stop-parsing)."""
        self.release_form()
        self.open.pop_through(self.open.html)


def implied_tag(name: str) -> StartTag:
    return StartTag(name, {}, False, -1, -1)


@phase("leading newline", "parsing-main-inbody")
def drop_newline(b: TreeBuilder, text: Characters) -> Again:
    """A newline straight after `<pre>`, `<listing>` or `<textarea>` is only layout, so it is dropped."""
    b.ignore()
    return text._piece(1, len(text.data)) if len(text.data) > 1 else None
