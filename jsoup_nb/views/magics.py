"""The `%%jsoup` cell magic."""

import argparse
import inspect
import re
import shlex
from keyword import iskeyword
from typing import Any, NoReturn

from IPython.core.error import UsageError
from IPython.core.inputtransformer2 import cell_magic, leading_empty_lines
from IPython.core.magic import Magics, line_cell_magic, magics_class, no_var_expand
from IPython.display import display

from jsoup_nb import urls
from jsoup_nb.checking.as_written import as_written
from jsoup_nb.checking.diagnosis.findings import diagnose
from jsoup_nb.comparing.diffs import diff
from jsoup_nb.css.parsing import parse as parse_selector
from jsoup_nb.dom.document import Root
from jsoup_nb.dom.parsing import Parser
from jsoup_nb.exceptions import InputError, JsoupError
from jsoup_nb.explain.selectors.result import explain_selector
from jsoup_nb.strings import did_you_mean, excerpt, visible
from jsoup_nb.views.drawings.tree import draw_tree
from jsoup_nb.views.widgets.explorer import explore
from jsoup_nb.views.widgets.stepper import Stepper

_COMMANDS = ("tree", "step", "draw", "check", "changes", "select", "explore")
_FLAGS, _VALUED = ("--xml", "--scripting", "--shadow-roots"), ("--context", "--dialect", "--base-uri", "--to")
_ONE_DASH = re.compile(f"(?:{'|'.join(option[1:] for option in _FLAGS + _VALUED)}|-help)(?:=.*)?")
# A word runs on through quotes and escapes, which is also how a selector's strings are written.
_WORD = re.compile(r"""(?:"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\\.|\S)+""")
_QUOTED = re.compile(r""""([^"]*)"|'([^']*)'""")


@magics_class
class JsoupMagics(Magics):
    @no_var_expand
    @line_cell_magic
    def jsoup(self, line: str, cell: str | None = None) -> object:
        """Parse the cell as markup. The result is the cell's value.

        %%jsoup [tree]           the tree, with the parser's repairs marked
        %%jsoup step             step through the parse
        %%jsoup draw             the tree as a drawing
        %%jsoup check            each mistake, at its cause
        %%jsoup changes          the tree as written beside the parsed one, and why they differ
        %%jsoup select QUERY     what a selector matches
        %%jsoup explore [QUERY]  a box to try selectors in

        --xml           read XML, not HTML
        --context NAME  parse a fragment inside this element, such as td or "svg path"
        --scripting     read <noscript> as a browser that runs scripts does
        --shadow-roots  attach <template shadowrootmode> as a page load does
        --dialect NAME  for step, check and changes, the template language, such as jinja, or html for none
        --base-uri URL  the page's address, for relative links
        --to NAME       also store the result in this variable
        --help          show this

        The cell and the query are taken as typed: $x and {x} are not expanded.
        """
        try:
            if _asks_for_help(line):
                print(inspect.getdoc(JsoupMagics.jsoup))
                return None
            if cell is None:
                raise InputError("Write %%jsoup, with the markup on the lines below it; see %%jsoup --help")
            command, query, options = _read_line(line)
            result = _run(command, query, options, cell.removesuffix("\n"))  # IPython ends each cell with one
        except JsoupError as error:
            raise UsageError(str(error)) from None  # which IPython prints without a traceback
        if options.to and self.shell:
            self.shell.user_ns[options.to] = result
        return result


def load_ipython_extension(shell: Any) -> None:
    """What `%load_ext jsoup_nb` calls."""
    shell.register_magics(JsoupMagics)
    if _as_typed not in shell.input_transformers_cleanup:
        shell.input_transformers_cleanup.insert(0, _as_typed)


def _as_typed(lines: list[str]) -> list[str]:
    """Takes the cell before IPython strips prompts such as `>>>` from it, or refuses it for having no body."""
    cell: list[str] = leading_empty_lines(lines)  # type: ignore[no-untyped-call]
    if not cell or not re.match(r"%%jsoup\s", cell[0]):
        return lines
    if re.fullmatch(r"%%jsoup\s+(\w+\s+)?(--help|-h|help)\s*", "".join(cell)):
        return ["%jsoup --help\n"]
    return list(cell_magic(cell))  # type: ignore[no-untyped-call]


_as_typed.has_side_effects = True  # type: ignore[attr-defined]  # or a terminal would run the first line alone


def _asks_for_help(line: str) -> bool:
    others, options = _split(line)
    return bool({"--help", "-h"} & set(options)) or [word[0] for word in others[:1]] == ["help"]


def _run(command: str, query: str, options: argparse.Namespace, markup: str) -> object:
    if options.xml and options.scripting:
        raise InputError("--scripting is about HTML's <noscript>, so it does not go with --xml.")
    base_uri, context = options.base_uri or "", options.context
    parser = (
        Parser.xml(base_uri=base_uri)
        if options.xml
        else Parser(base_uri=base_uri, scripting=options.scripting, shadow_roots=options.shadow_roots)
    )
    if command == "step":
        return Stepper(markup, parser=parser, context=context, dialect=options.dialect or "auto")
    if command == "check":
        return diagnose(markup, parser=parser, context=context, dialect=options.dialect or "auto")
    root: Root = parser.parse(markup) if context is None else parser.parse_fragment(markup, context)
    if command == "changes":
        root = root if context or options.xml else _without_skeleton(root, parser)
        return diff(as_written(root, dialect=options.dialect or "auto"), root)
    if command == "select":
        return _select(root, query)
    if command == "explore":
        return explore(root, query)
    return draw_tree(root) if command == "draw" else root


def _without_skeleton(page: Root, parser: Parser) -> Root:
    """A snippet as a fragment, if that only leaves out the html, head and body that every snippet gets."""
    fragment = parser.parse_fragment(page.source)
    is_snippet = all(each._origin == "implied" for each in page.select("html, head, body"))
    is_same = page.html == f"<html><head></head><body>{fragment.html}</body></html>"
    return fragment if is_snippet and is_same else page


def _select(root: Root, query: str) -> object:
    matches = root.select_nodes(query) if parse_selector(query).selects_leaves else root.select(query)
    if not matches:
        display(explain_selector(root, query))  # type: ignore[no-untyped-call]
    return matches


def _read_line(line: str) -> tuple[str, str, argparse.Namespace]:
    """The command, the query and the options, which may stand before or after either."""
    others, option_words = _split(line)
    command = others[0][0] if others else "tree"
    if command not in _COMMANDS:
        guess = did_you_mean(command, _COMMANDS)
        raise InputError(f"%%jsoup has no command {excerpt(command)!r}.{guess} It has {', '.join(_COMMANDS)}.")
    for word in option_words:
        if _ONE_DASH.fullmatch(word):
            raise InputError(f"An option begins with two dashes: write -{excerpt(word)}.")
    options = _MagicArguments().parse_args(option_words)
    if options.base_uri and not _is_base(options.base_uri):
        meant = f"https://{options.base_uri.lstrip('/')}"
        raise InputError(f"--base-uri takes a whole URL with its scheme, such as {excerpt(meant, 80)!r}.")
    if options.to is not None and (not options.to.isidentifier() or iskeyword(options.to)):
        raise InputError(f"--to takes the name of a variable, not {options.to!r}.")
    query = line[others[1].start() : others[-1].end()] if others[1:] else ""
    if len(_WORD.findall(query)) > len(others[1:]):
        raise InputError("Put the options before the query or after it, not in the middle.")
    if quoted := _QUOTED.fullmatch(query):  # as in a shell; no selector begins with a quote
        query = quoted[0][1:-1]
    if command == "select" and not query:
        raise InputError("select needs a query, as in: %%jsoup select li > a")
    if query and command not in ("select", "explore"):
        raise InputError(f"{command} takes only options, not {excerpt(query)!r}. The markup goes on the next line.")
    return command, query, options


def _is_base(url: str) -> bool:
    """Can a relative link be resolved against it? `localhost:8000` is a URL, but one whose scheme is localhost."""
    return bool(urls.resolve(url, "page"))


def _split(line: str) -> tuple[list[re.Match[str]], list[str]]:
    """The words of the command and the query, and those of the options. Inside brackets nothing is an option."""
    others, options = [], []
    depth, is_value = 0, False
    for word in _WORD.finditer(line):
        if is_value or (
            depth <= 0 and (word[0].startswith("--") or word[0] == "-h" or _ONE_DASH.fullmatch(word[0]))
        ):
            try:
                options += shlex.split(word[0])
            except ValueError as error:
                raise InputError(f"{error} in {visible(word[0])}.") from None
            is_value = not is_value and word[0] in _VALUED
        else:
            others.append(word)
            bare = _QUOTED.sub("", re.sub(r"\\.", "", word[0]))
            depth += sum(map(bare.count, "([")) - sum(map(bare.count, ")]"))
    return others, options


class _MagicArguments(argparse.ArgumentParser):
    def __init__(self) -> None:
        super().__init__(prog="%%jsoup", add_help=False, allow_abbrev=False)
        for flag in _FLAGS:
            self.add_argument(flag, action="store_true")
        for option in _VALUED:
            self.add_argument(option)

    def error(self, message: str) -> NoReturn:
        known = ", ".join(_FLAGS + _VALUED)
        raise InputError(
            f"{visible(message).removeprefix('argument ')}. The options are {known}; see %%jsoup --help"
        )
