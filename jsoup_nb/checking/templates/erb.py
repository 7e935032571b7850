"""ERB and EJS: Ruby or JavaScript between `<%` and `%>`."""

import re

from jsoup_nb.checking.templates.braces import JAVASCRIPT, Braces
from jsoup_nb.checking.templates.delimiters import STRING, Delimiters, blanked
from jsoup_nb.checking.templates.outline import Outline
from jsoup_nb.checking.templates.template import BlockKind

_RUBY_END = re.compile(r"<%-?\s*end\b")
_LONG_COMMENT = re.compile(
    r"^=(?:begin|end)\b|(?<!\S)/\*(?!.*?\*/)", re.MULTILINE | re.DOTALL
)  # it takes in markup
_NOT_RUBY = re.compile(rf"{STRING}|#.*")
_RUBY_BLOCK = re.compile(r"\A\s*(?:if|unless|case|while)\s+[^\s(]|\bdo\s*(?:\|[^|]*\|\s*)?\Z")
_STATEMENT = re.compile(r"[^;\n]+")
_KEYWORD = re.compile(r"\s*(?:[@\w]+\s*=\s*)?(\}|[a-z]+\b(?![:?]))?")
_TAKES_BLOCK = re.compile(r"(\bdo|\{)\s*(?:\|[^|]*\|\s*)?\Z")
_WHEN = re.compile(r"(?:^|\s)when\s")
_ENDS = re.compile(r"\bend\s*\Z")
_ITERATES = re.compile(r"\.(?:\w*each\w*|map|collect|times|upto|downto|step|in_groups\w*)\b")


def read_erb(outline: Outline) -> None:
    is_ruby = bool(_RUBY_END.search(outline.source))
    braces = Braces(outline, JAVASCRIPT)
    for found in Delimiters(outline.source, {"<%": "%>"}):
        sign = found.inside[:1]
        outline.is_matched &= found.is_whole and not _LONG_COMMENT.search(found.inside)
        if sign in ("#", "%"):
            outline.silent(found.start, found.end)
            continue
        outline.code(found.start, found.end, prints=sign == "=" or (sign == "-" and not is_ruby))
        code = found.inside.strip("=-_")
        if is_ruby:
            bare = blanked(code, _NOT_RUBY)
            for statement in _STATEMENT.finditer(bare):
                _ruby(outline, code[statement.start() : statement.end()], statement[0].rstrip())
        else:
            outline.is_matched &= not _RUBY_BLOCK.search(code)
            braces.read(code)


def _ruby(outline: Outline, statement: str, bare: str) -> None:
    lead = _KEYWORD.match(bare)
    assert lead is not None
    keyword, block = lead[1], outline.block
    rest = statement[lead.end() : len(bare)].strip().removesuffix(" then")
    if keyword in ("end", "}"):
        if block and block.name == keyword:
            outline.end(keyword)
        elif keyword == "end":  # a brace may be a hash's
            outline.is_matched = False
    elif _ENDS.search(bare):
        return  # a whole block on one line
    elif keyword in ("if", "unless"):
        outline.begin("end", BlockKind.CHOICE, rest if keyword == "if" else f"not ({rest})")
    elif keyword == "case":
        subject, *first = _WHEN.split(rest, maxsplit=1)  # nothing may be printed between the two
        outline.begin_switch("end", subject.strip() or "true")
        if first:
            outline.case(first[0].strip())
    elif keyword == "when":
        outline.case(rest)
    elif keyword in ("elsif", "else"):
        outline.otherwise(rest)
    elif keyword == "rescue":
        outline.otherwise()
    elif keyword in ("while", "until", "for"):
        outline.begin("end", BlockKind.LOOP, statement.strip())
    elif keyword in ("begin", "def"):
        outline.begin("end", BlockKind.WRAPPER)
    elif keyword in ("next", "break", "return"):
        outline.may_stop()
    elif opener := _TAKES_BLOCK.search(bare[-300:]):
        name = "end" if opener[1] == "do" else "}"
        if _ITERATES.search(bare):
            outline.begin(name, BlockKind.LOOP, statement[: len(bare) - len(opener[0])].strip())
        else:
            outline.begin(name, BlockKind.SCRIPT if "javascript_tag" in bare else BlockKind.WRAPPER)
