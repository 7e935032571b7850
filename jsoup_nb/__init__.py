"""Shows why this markup became this tree: a browser-exact HTML parser that can be watched in a notebook."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING as _TYPE_CHECKING

from jsoup_nb.dom.document import Document, Fragment
from jsoup_nb.dom.element import Element
from jsoup_nb.dom.leaves import Comment, DataNode, DocumentType, ProcessingInstruction, TextNode
from jsoup_nb.dom.node import Node
from jsoup_nb.dom.parsing import Parser, parse, parse_fragment, tokenize
from jsoup_nb.dom.tag import Tag
from jsoup_nb.exceptions import JsoupError, LimitError
from jsoup_nb.limits import Limits
from jsoup_nb.parser.errors import ParseError
from jsoup_nb.parser.tokens import (
    Characters,
    CommentToken,
    Doctype,
    EndOfFile,
    EndTag,
    ProcessingInstructionToken,
    StartTag,
    Token,
)
from jsoup_nb.positions import Position, SourceRange
from jsoup_nb.tracing.replay import ParserState
from jsoup_nb.tracing.step import Effect, Step
from jsoup_nb.tracing.trace import Trace, trace
