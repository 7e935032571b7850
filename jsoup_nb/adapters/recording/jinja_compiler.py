"""Compiles a Jinja template a second time, into code that also tells what it writes."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from types import CodeType
from typing import Any, NamedTuple

from jinja2 import Environment, nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.lexer import TokenStream
from jinja2.parser import Parser

from jsoup_nb.adapters.recording.output import Role, Site
from jsoup_nb.origins import TemplateFile

_LINE_END = re.compile(r"\r\n?")
_OPENERS = ("variable_begin", "block_begin", "linestatement_begin")
_CLOSERS = ("variable_end", "block_end", "linestatement_end")


class Compiled(NamedTuple):
    """The code of the template's module as Jinja makes it, and as we do. The latter names sites by number."""

    plain: Callable[[], CodeType]
    telling: CodeType
    sites: list[Site | None]


class _Line(int):
    """A line number that knows its tag's offsets. Jinja's parser hands it on from each token to its node."""

    start = end = 0


def compiled(environment: Environment, source: str, name: str | None, filename: str | None) -> Compiled | None:
    """None if an extension rewrites the source, since places in the result are not the file's."""
    if environment.preprocess(source, name, filename) != source:
        return None
    source = _LINE_END.sub("\n", source)
    file = TemplateFile(filename or name or "<template>", name or "<template>", source)
    parsed = partial(_parsed, environment, source, name, filename)  # anew each time, as compiling changes the tree
    kind = type("Generator", (_TellingGenerator, environment.code_generator_class), {})
    generator = kind(environment, name, filename, optimized=environment.optimized)
    generator.file, generator.sites, generator.marks = file, [], {}
    generator.visit(parsed())
    build = partial(environment._compile, filename=filename or "<template>")
    telling = build(generator.stream.getvalue())
    return Compiled(lambda: build(environment._generate(parsed(), name, filename)), telling, generator.sites)


def _parsed(environment: Environment, source: str, name: str | None, filename: str | None) -> nodes.Template:
    parser = Parser(environment, "", name, filename)
    tokens = _located(source, environment.lexer.tokeniter(source, name, filename))
    parser.stream = TokenStream(environment.lexer.wrap(tokens, name, filename), name, filename)
    for extension in environment.iter_extensions():
        parser.stream = TokenStream(extension.filter_stream(parser.stream), name, filename)
    return parser.parse()


def _located(source: str, tokens: Iterator[tuple[int, str, str]]) -> Iterator[tuple[int, str, str]]:
    """The lexer leaves out nothing but white space, so each token is the next place that has its text."""
    at, tag = 0, None
    for number, kind, text in tokens:
        start = source.index(text, at)
        at = start + len(text)
        line = _Line(number)
        line.start, line.end = start, at
        if kind in _OPENERS:
            tag = line
        if tag is not None:
            line.__dict__ = tag.__dict__  # so that all of them get the end
            tag.end = start + len(text.rstrip())
        if kind in _CLOSERS:
            tag = None
        yield line, kind, text


class _TellingGenerator(CodeGenerator):
    """Adds calls to the global `_told`, and locals that no inner function uses, so closures keep their shape."""

    file: TemplateFile
    sites: list[Site | None]
    marks: dict[int, str]  # the variable that has the mark, by the id of a filter block

    def _site(self, node: nodes.Node, role: Role) -> int:
        line = node.lineno
        self.sites.append(Site(self.file.span(line.start, line.end), role) if isinstance(line, _Line) else None)
        return len(self.sites) - 1

    def _mark(self) -> str:
        mark = f"_mark_{len(self.sites)}"
        self.sites.append(None)
        self.writeline(f"{mark} = _told.mark()")
        return mark

    def visit_Output(self, node: nodes.Output, frame: Frame) -> None:  # noqa: N802
        """One child at a time, or Jinja would join the constant ones."""
        for child in node.nodes:
            if not isinstance(child.lineno, _Line):
                child.lineno = node.lineno
            self._child = child
            super().visit_Output(nodes.Output([child], lineno=node.lineno), frame)

    def _output_const_repr(self, group: Any) -> str:
        role = Role.TEXT if isinstance(self._child, nodes.TemplateData) else Role.CALL
        return f"_told.constant({self._site(self._child, role)}, {super()._output_const_repr(group)})"

    def _output_child_pre(self, node: nodes.Expr, frame: Frame, finalize: Any) -> None:
        role = Role.TEXT if isinstance(node, nodes.TemplateData) else Role.CALL
        self.write(f"_told.value(_told.mark(), {self._site(node, role)}, ")
        super()._output_child_pre(node, frame, finalize)

    def _output_child_post(self, node: nodes.Expr, frame: Frame, finalize: Any) -> None:
        super()._output_child_post(node, frame, finalize)
        self.write(")")

    def visit_Include(self, node: nodes.Include, frame: Frame) -> None:  # noqa: N802
        mark = self._mark()
        super().visit_Include(node, frame)
        self.writeline(f"_told.included({mark}, {self._site(node, Role.CALL)})")

    def visit_Block(self, node: nodes.Block, frame: Frame) -> None:  # noqa: N802
        mark = self._mark()
        super().visit_Block(node, frame)
        self.writeline(f"_told.included({mark}, {self._site(node, Role.LAYOUT)})")

    def visit_AssignBlock(self, node: nodes.AssignBlock, frame: Frame) -> None:  # noqa: N802
        mark = self._mark()
        super().visit_AssignBlock(node, frame)
        self.writeline(f"_told.set_aside({mark})")

    def visit_FilterBlock(self, node: nodes.FilterBlock, frame: Frame) -> None:  # noqa: N802
        self.marks[id(node)] = self._mark()
        super().visit_FilterBlock(node, frame)

    def start_write(self, frame: Frame, node: nodes.Node | None = None) -> None:
        super().start_write(frame, node)
        self._is_telling = isinstance(node, nodes.FilterBlock | nodes.CallBlock)
        if node and self._is_telling:
            role = Role.CALL if isinstance(node, nodes.CallBlock) else Role.TAG
            self.write(f"_told.value({self.marks.get(id(node), '_told.mark()')}, {self._site(node, role)}, ")

    def end_write(self, frame: Frame) -> None:
        self.write(")" * self._is_telling)
        super().end_write(frame)
