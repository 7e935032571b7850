"""The grammar: from a query to its syntax tree."""

import re
from functools import lru_cache

from jsoup_nb.css import syntax, vocabulary
from jsoup_nb.css.brackets import read_attribute
from jsoup_nb.css.errors import SelectorLimitError
from jsoup_nb.css.escapes import TAG_NAME, unescape, unescape_tag_name
from jsoup_nb.css.reader import COMMENT, SPACE, STRING, Reader
from jsoup_nb.css.regexes import compile_regex
from jsoup_nb.exceptions import InputTypeError

MAX_LENGTH = 1_000_000
MAX_NESTING = 32
MAX_LINKS = 100
MAX_COMPOUNDS = 25_000  # in one chain; enough for the path to any element within the default Limits.depth

_COMMENTS = re.compile(f"(?:{COMMENT})*+")
_COMBINATOR = re.compile("[>+~]")
_S = SPACE.pattern
_FORMULA = re.compile(
    rf"(?:(odd|even)|([-+]?)([0-9]*)n(?:{_S}([-+]){_S}([0-9]+))?|([-+]?)([0-9]+))(?![-\w.])",
    re.IGNORECASE | re.ASCII,
)
_OF = re.compile(r"of(?![-\w])", re.IGNORECASE)
_INDEX = re.compile(r"[0-9]++(?![\w.])")
_LANGUAGE = re.compile(r"(?:[-\w*]|\\\*)+")
_QUOTING_BACKSLASH = re.compile(r"\\(.)", re.DOTALL)
_XPATH = re.compile(r"\.{0,2}/(?!\*.*\*/)", re.DOTALL)


def parse(query: str) -> syntax.SelectorList:
    if not isinstance(query, str):
        raise InputTypeError(f"A selector must be a str, not {type(query).__name__}.")
    return _parse_and_keep(query) if len(query) <= 2000 else _SelectorParser(query).whole()


@lru_cache(maxsize=512)
def _parse_and_keep(query: str) -> syntax.SelectorList:
    return _SelectorParser(query).whole()


class _SelectorParser(Reader):
    nesting = 0

    def whole(self) -> syntax.SelectorList:
        if len(self.query) > MAX_LENGTH:
            raise self.too_much(f"is longer than {MAX_LENGTH:,} characters", MAX_LENGTH)
        if _XPATH.match(self.query):
            raise self.error("This looks like XPath, not a selector. Use select_xpath().")
        self.skip_space()
        if not self.peek():
            raise self.error("The selector is empty.")
        selectors = self.selector_list()
        if self.peek():
            raise self.error('This ")" closes nothing.')
        return selectors

    def selector_list(self, relative: bool = False) -> syntax.SelectorList:
        selectors = [self.complex(relative)]
        while self.take(","):
            selectors.append(self.complex(relative))
        return syntax.SelectorList(selectors[0].start, selectors[-1].end, tuple(selectors))

    def complex(self, relative: bool) -> syntax.Complex:
        self.skip_space()
        start = self.at
        leading = self.combinator()
        compounds = [self.compound()]
        combinators: list[syntax.Combinator] = []
        links, nested_links = 0, _links_within(compounds[0])
        while links + nested_links <= MAX_LINKS:
            gap = self.at
            self.skip_space()
            if self.peek() in ("", ",", ")"):
                return syntax.Complex(
                    start, compounds[-1].end, leading, tuple(compounds), tuple(combinators), links + nested_links
                )
            combinator = self.combinator() or syntax.Combinator(gap, self.at, " ")
            if combinator.start == combinator.end:
                raise self.expected("a combinator, a comma or the end of the selector")
            # Outside :has, a row of ">" is matched in one loop.
            links += relative or not (combinators and combinator.symbol == combinators[-1].symbol == ">")
            combinators.append(combinator)
            compounds.append(self.compound())
            nested_links = max(nested_links, _links_within(compounds[-1]))
            if len(compounds) > MAX_COMPOUNDS:
                raise self.too_much(f"has a chain of more than {MAX_COMPOUNDS:,} steps", combinator.start)
        raise self.too_much(f"chains more than {MAX_LINKS} combinators", compounds[-1].start)

    def combinator(self) -> syntax.Combinator | None:
        found = self.match(_COMBINATOR)
        self.skip_space()
        return syntax.Combinator(*found.span(), found[0]) if found else None

    def compound(self) -> syntax.Compound:
        start = self.at
        parts: list[syntax.Simple] = []
        part: syntax.Simple | None = self.type_selector() or self.qualifier(None)
        while part:
            parts.append(part)
            self.match(_COMMENTS)
            part = self.qualifier(part.name if isinstance(part, syntax.TypeSelector) else None)
        if not parts:
            raise self.expected("a selector")
        end = parts[-1].end
        return syntax.Compound(start, end, tuple(parts), self.query[start:end], any(map(_selects_leaves, parts)))

    def type_selector(self) -> syntax.TypeSelector | None:
        start = self.at
        name = self.tag_name()
        if not self.take("|"):
            return None if name == "" else syntax.TypeSelector(start, self.at, name)
        local = self.tag_name()
        if local == "":
            raise self.expected('a tag name or "*"')
        return syntax.TypeSelector(start, self.at, local, name)

    def tag_name(self) -> str | None:
        """None for `*`, and "" if there is no name here."""
        if self.take("*"):
            return None
        found = self.match(TAG_NAME)
        return unescape_tag_name(found[0]) if found else ""

    def qualifier(self, tag: str | None) -> syntax.Simple | None:
        start = self.at
        if self.take("#"):
            name = self.identifier("an id")
            return syntax.IdSelector(start, self.at, name)
        if self.take("."):
            name = self.identifier("a class name")
            return syntax.ClassSelector(start, self.at, name)
        if self.take("&"):
            return syntax.Pseudo(start, self.at, "scope")
        if self.take("::"):
            name = self.identifier("a node selector such as ::text")
            if name.lower() not in vocabulary.NODE_KINDS:
                raise self.error(vocabulary.refusal("::", name, tag), start)
            return syntax.NodeSelector(start, self.at, name.lower())
        if self.take(":"):
            return self.pseudo_class(start, tag)
        return read_attribute(self) if self.peek() == "[" else None

    def pseudo_class(self, start: int, tag: str | None) -> syntax.Pseudo:
        written = self.identifier("the name of a pseudo-class")
        name = vocabulary.PSEUDO_CLASSES.get(written.lower())
        if name is None:
            raise self.error(vocabulary.refusal(":", written, tag), start)
        opened = self.at
        if name in vocabulary.TAKES_NOTHING:
            if self.peek() == "(":
                raise self.error(f":{name} takes no argument.")
            return syntax.Pseudo(start, self.at, name)
        if not self.take("(") or self.peek() == ")":
            raise self.error(f":{name} needs an argument in parentheses.")

        if name in vocabulary.TAKES_TEXT:
            text = _QUOTING_BACKSLASH.sub(r"\1", self.text_up_to(")", opened))
            return syntax.TextPseudo(start, self.at, name, text)
        if name in vocabulary.TAKES_REGEX:
            pattern = compile_regex(self.regex_up_to(")", opened), self.query, opened + 1)
            return syntax.RegexPseudo(start, self.at, name, pattern)
        self.skip_space()
        if name in vocabulary.TAKES_SELECTORS:
            selectors = self.nested(opened, relative=name == "has")
            return syntax.ListPseudo(start, self.end_of_argument(opened), name, selectors)
        if name in vocabulary.TAKES_FORMULA:
            step, first = self.formula()
            self.skip_space()
            of = self.nested(opened) if name.endswith("child") and self.match(_OF) else None
            return syntax.NthPseudo(start, self.end_of_argument(opened), name, step, first, of)
        if name in vocabulary.TAKES_INDEX:
            digits = self.match(_INDEX)
            if not digits:
                raise self.error(f":{name} takes a whole number, 0 or more.")
            return syntax.IndexPseudo(start, self.end_of_argument(opened), name, _number("", digits[0]))
        words = self.languages() if name == "lang" else (self.direction(),)
        return syntax.WordsPseudo(start, self.end_of_argument(opened), name, words)

    def end_of_argument(self, opened: int) -> int:
        self.close(")", opened)
        return self.at

    def nested(self, opened: int, relative: bool = False) -> syntax.SelectorList:
        self.nesting += 1
        if self.nesting > MAX_NESTING:
            raise self.too_much(f"nests more than {MAX_NESTING} deep", opened)
        selectors = self.selector_list(relative)
        self.nesting -= 1
        return selectors

    def formula(self) -> tuple[int, int]:
        found = self.match(_FORMULA)
        if not found:
            raise self.error("Expected a position such as 3, odd, even or 2n+1.")
        parity, step_sign, step, sign, first, lone_sign, lone = found.groups("")
        if parity:
            return 2, int(parity.lower() == "odd")
        if lone:
            return 0, _number(lone_sign, lone)
        return _number(step_sign, step or "1"), _number(sign, first)

    def languages(self) -> tuple[str, ...]:
        ranges: list[str] = []
        while not ranges or self.take(","):
            self.skip_space()
            if found := self.match(STRING):
                ranges.append(unescape(found[0][1:-1]))
            elif found := self.match(_LANGUAGE):
                ranges.append(unescape(found[0]))
            else:
                raise self.expected("a language such as en or fr-CA")
            self.skip_space()
        return tuple(ranges)

    def direction(self) -> str:
        start = self.at
        word = self.identifier("ltr or rtl").lower()
        if word not in ("ltr", "rtl"):
            raise self.error(":dir takes ltr or rtl.", start)
        return word

    def too_much(self, what: str, at: int) -> SelectorLimitError:
        return SelectorLimitError(f"The selector {what}, which is the limit. Select in stages.", self.query, at)


def _number(sign: str, digits: str) -> int:
    """Cut to 18 digits, which is past the end of any tree; `int` refuses thousands of them."""
    return int(sign + (digits.lstrip("0")[:18] or "0"))


def _selects_leaves(part: syntax.Simple) -> bool:
    if isinstance(part, syntax.ListPseudo):
        return part.name != "has" and part.selectors.selects_leaves
    return isinstance(part, syntax.NodeSelector)


def _links_within(compound: syntax.Compound) -> int:
    arguments = [part.selectors for part in compound.parts if isinstance(part, syntax.ListPseudo)]
    arguments += [part.of for part in compound.parts if isinstance(part, syntax.NthPseudo) and part.of]
    return max((selector.links for argument in arguments for selector in argument.selectors), default=0)
