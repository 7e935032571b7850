"""What the XML tree builder does with each token. Whatever is written is kept where it is written."""

import re
from collections.abc import Callable
from typing import TypeVar

from jsoup_nb.parser.citation import XML_STANDARD, Citation, cite
from jsoup_nb.parser.tokens import (
    CDataToken,
    Characters,
    CommentToken,
    Doctype,
    EndOfFile,
    EndTag,
    ProcessingInstructionToken,
    StartTag,
    Token,
)
from jsoup_nb.parser.tree.fragments import Context
from jsoup_nb.parser.xml.builder import XmlRule, XmlTreeBuilder
from jsoup_nb.parser.xml.codes import TreeError
from jsoup_nb.parser.xml.namespaces import declared_prefix, is_reserved

Function = TypeVar("Function", bound=XmlRule)

XML_RULES: dict[XmlRule, Citation] = {}

_NONSPACE = re.compile("[^\t\n ]")
_DECLARATION = re.compile(
    r"""version \s*=\s* (["']) 1\.[0-9]+ \1
    (?: \s+ encoding \s*=\s* (["']) [A-Za-z][-\w.]* \2 )?
    (?: \s+ standalone \s*=\s* (["']) (?P<standalone>yes|no) \3 )? \s*""",
    re.VERBOSE | re.ASCII,
)


def rule_for(b: XmlTreeBuilder, token: Token) -> XmlRule:
    match token:
        case Characters():
            return text if b.open or b.in_fragment else text_outside_root
        case StartTag():
            return empty_element if token.self_closing else start_tag
        case EndTag():
            if b.open and b.open[-1].tag.name == token.name:
                return end_tag
            return outer_end_tag if b.open_names.get(token.name) else stray_end_tag
        case CDataToken():
            return cdata_section
        case CommentToken():
            return comment
        case ProcessingInstructionToken():
            return declaration if token.target == "xml" else instruction
        case Doctype():
            return doctype
    return end_of_input


def rule(name: str, anchor: str) -> Callable[[Function], Function]:
    """File a function as a rule, with the part of the XML standard that it follows or forgives."""

    def register(function: Function) -> Function:
        XML_RULES[function] = cite(function, name, anchor, XML_STANDARD)
        return function

    return register


# Elements


@rule("start tag", "sec-starttags")
def start_tag(b: XmlTreeBuilder, tag: StartTag) -> None:
    """A start tag opens an element inside the current one; no name is special, and nothing is closed or implied.
    Its `xmlns` attributes hold until it ends."""
    b.push(b.insert_element(tag))


@rule("empty element", "dt-eetag")
def empty_element(b: XmlTreeBuilder, tag: StartTag) -> None:
    """A tag that ends with `/>` is a whole element with no content, so it is never open."""
    b.unbind_all(b.insert_element(tag))


@rule("end tag", "dt-etag")
def end_tag(b: XmlTreeBuilder, tag: EndTag) -> None:
    """An end tag with exactly the current element's name closes it."""
    b.pop()


@rule("outer end tag", "GIMatch")
def outer_end_tag(b: XmlTreeBuilder, tag: EndTag) -> None:
    """This end tag belongs to an element further out, so those still open inside that one are closed with it."""
    while b.open[-1].tag.name != tag.name:
        b.pop_unclosed()
    b.pop()


@rule("stray end tag", "GIMatch")
def stray_end_tag(b: XmlTreeBuilder, tag: EndTag) -> None:
    """No open element has this name, in this case and with this prefix, so the end tag is ignored."""
    b.ignore(TreeError.UNEXPECTED_END_TAG, hint=f"; the current one is {b.open[-1].tag}" if b.open else "")


# Text


@rule("text", "dt-chardata")
def text(b: XmlTreeBuilder, characters: Characters) -> None:
    """Text goes into the current element, whitespace and all."""
    b.sink.insert_text(b.parent, characters, None)


@rule("text outside the root", "NT-Misc")
def text_outside_root(b: XmlTreeBuilder, characters: Characters) -> None:
    """Around the root element XML allows whitespace but no other text. Both are kept."""
    if b.stray_text_end == characters._start:  # a further piece of text that was already reported
        b.stray_text_end = characters._end
    elif found := _NONSPACE.search(b.tokenizer.stream, characters._start, characters._end):
        b.error(TreeError.TEXT_OUTSIDE_ROOT, at=found.start())
        b.stray_text_end = characters._end
    b.sink.insert_text(b.parent, characters, None)


@rule("CDATA section", "sec-cdata-sect")
def cdata_section(b: XmlTreeBuilder, token: CDataToken) -> None:
    """A CDATA section is text, but stays a node of its own, so that it is written back as one."""
    if b.outside_root():
        b.error(TreeError.TEXT_OUTSIDE_ROOT)
    b.append_leaf(token)


# Everything else


@rule("comment", "sec-comments")
def comment(b: XmlTreeBuilder, token: CommentToken) -> None:
    """A comment may stand anywhere, inside the root element or around it."""
    b.append_leaf(token)


@rule("processing instruction", "sec-pi")
def instruction(b: XmlTreeBuilder, token: ProcessingInstructionToken) -> None:
    """A processing instruction is a message for some other program; it is kept and not acted on."""
    if token.target.lower() == "xml":
        b.error(TreeError.RESERVED_PROCESSING_INSTRUCTION_TARGET)
    b.append_leaf(token)


@rule("XML declaration", "NT-XMLDecl")
def declaration(b: XmlTreeBuilder, token: ProcessingInstructionToken) -> None:
    """The declaration comes first of all, and gives the version of XML and the encoding of the bytes."""
    if token._start > 0:
        b.error(TreeError.MISPLACED_DECLARATION)
    if match := _DECLARATION.fullmatch(token.data):
        b.tokenizer.entities.standalone = match["standalone"] == "yes"
    else:
        b.error(TreeError.MALFORMED_DECLARATION)
    b.append_leaf(token)


@rule("doctype", "dt-doctype")
def doctype(b: XmlTreeBuilder, token: Doctype) -> None:
    """The doctype comes before the root element. The names of its entities are noted, but no DTD is loaded and no
    entity expanded."""
    if b.has_doctype or b.root_tag or b.in_fragment:
        b.error(TreeError.MISPLACED_DOCTYPE)
    b.has_doctype = True
    b.tokenizer.entities.declare(token.internal_subset or "", has_dtd=token.system_id is not None)
    b.append_leaf(token)


@rule("end of the input", "sec-well-formed")
def end_of_input(b: XmlTreeBuilder, token: EndOfFile) -> None:
    """By now there should have been one root element, and it should have ended. What is still open is closed."""
    if not b.root_tag and not b.in_fragment:
        b.error(TreeError.MISSING_ROOT_ELEMENT)
    while b.open:
        b.pop_unclosed()


@rule("fragment", "NT-content")
def begin_fragment(b: XmlTreeBuilder, context: Context) -> None:
    """A fragment is the content of an element: it needs no root, and has the namespaces in force there."""
    b.in_fragment = True
    for name, namespace in context.attributes.items():
        prefix = declared_prefix(name)
        if prefix is not None and not is_reserved(prefix, namespace):
            b.bind(prefix, namespace)
