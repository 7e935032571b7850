"""ERB: Ruby between `<%` and `%>`."""

import re
from collections.abc import Iterator

from jsoup_nb.checking.templates.conditions import Operators
from jsoup_nb.checking.templates.delimiters import Delimiter, Stretches
from jsoup_nb.checking.templates.flow import JumpKind
from jsoup_nb.checking.templates.language import Language
from jsoup_nb.checking.templates.outline import Outline
from jsoup_nb.checking.templates.template import BlockKind
from jsoup_nb.checking.templates.tokens import CodeToken, assigned_in, tokens_of
from jsoup_nb.names import names

_DELIMITERS = Delimiter("comment", "<%#", "%>"), Delimiter("text", "<%%", "%>"), Delimiter("code", "<%", "%>")
_OPEN_COMMENT = re.compile(r"^=begin\b(?![\s\S]*^=end\b)", re.MULTILINE)
_ITERATES = re.compile(r"\.(?:(?:\w+_)?each(?:_\w+)?|map|collect|times|upto|downto|step|in_groups\w*)\b")
_JUMPS: dict[str, JumpKind] = {"next": "continue", "break": "break", "return": "return", "raise": "return"}
_END_A_VALUE = names(") ] } end true false nil self yield super") | set(_JUMPS)
_END_A_CLAUSE = names("; then do when in else end")


def embedded_code(
    outline: Outline, printing: str, open_comment: re.Pattern[str], comment_end: str
) -> Iterator[str]:
    """The code of each stretch. A comment that it leaves open takes in the markup after it."""
    stretches = Stretches(outline.source, outline.start, *_DELIMITERS)
    for found in stretches:
        outline.is_matched &= found.is_whole
        if found.kind == "comment":
            outline.silent(found.start, found.end)
            continue
        code = found.inside if found.kind == "code" else ""
        if (opener := open_comment.search(code)) and (end := stretches.find(comment_end)):
            stretches.at = end.end()
            closer = stretches.find("%>") or end
            code = f"{code[: opener.start()]}\n{outline.source[end.end() : closer.start()]}"
            stretches.at = closer.end()
        outline.code(found.start, stretches.at, prints=found.kind == "text" or code.startswith(tuple(printing)))
        yield re.sub(r"\A(?:==?|[-_])|(?<![-\w])[-_=]\Z", "", code)


def _read(outline: Outline) -> None:
    for lines in embedded_code(outline, "=", _OPEN_COMMENT, r"(?m)^=end\b"):
        code = lines.replace("\\\n", " ")  # a backslash joins two lines
        tokens = tokens_of(code, "ruby")
        outline.assigned.update(assigned_in(tokens))
        statement, awaits_do = 0, False
        for at, token in enumerate(tokens):
            is_key = token.kind == "keyword" and re.match(":(?!:)", code[token.end : token.end + 2])
            if token.text in ("\n", ";"):
                statement, awaits_do = token.end, False
            elif token.text == "do" and awaits_do:
                awaits_do = False
            elif token.text in ("do", "{") and token.kind != "name" and not is_key:
                _begin_call(outline, code[statement : token.start], code[token.end :], token.text)
            elif token.text == "}" or (token.kind == "keyword" and not is_key):
                awaits_do |= token.text in ("while", "until", "for")
                _keyword(outline, code, tokens, at, code[statement : token.start].strip())


def _begin_call(outline: Outline, call: str, after: str, opener: str) -> None:
    name, call = "end" if opener == "do" else "}", call[-1000:].strip()
    if _ITERATES.search(call):
        parameters = re.match(r"\s*\|[^|]{0,200}\|", after)
        outline.begin(name, BlockKind.LOOP, call + (parameters[0] if parameters else ""))
    else:
        outline.begin(name, BlockKind.SCRIPT if call.startswith("javascript_tag") else BlockKind.WRAPPER)


def _keyword(outline: Outline, code: str, tokens: list[CodeToken], at: int, lead: str) -> None:
    word, before = tokens[at].text, tokens[at - 1] if at else None
    is_modifier = before and (before.kind in ("name", "value") or before.text in _END_A_VALUE)
    is_case = outline.block and outline.block.subject
    if word in ("end", "}"):
        outline.end(word)
    elif word in _JUMPS:
        rest = _clause(code, tokens, at)
        modifier = re.search(r"(?:^|\s)(if|unless)\b(.*)", rest, re.DOTALL)
        condition = modifier[2] if modifier else re.sub(r"\b(?:then|else)$", "", lead)
        outline.jump(_JUMPS[word], condition.strip(), is_negated=bool(modifier and modifier[1] == "unless"))
    elif word == "when" or (word == "in" and is_case and not (is_modifier and outline.block.branches[1:])):  # type: ignore[union-attr]
        outline.case(_clause(code, tokens, at))
    elif word in ("elsif", "else"):
        outline.otherwise(_clause(code, tokens, at) if word == "elsif" else "")
    elif word == "case":
        outline.begin_switch("end", _clause(code, tokens, at) or "true")
    elif word in ("begin", "def", "class", "module") and not code.endswith("=", 0, tokens[at].start):
        outline.begin("end", BlockKind.WRAPPER)
    elif is_modifier:
        return
    elif word in ("if", "unless"):
        outline.begin("end", BlockKind.CHOICE, _clause(code, tokens, at), is_negated=word == "unless")
    elif word in ("while", "until", "for"):
        outline.begin("end", BlockKind.LOOP, f"{word} {_clause(code, tokens, at)}")
    elif word == "rescue":
        outline.otherwise()


def _clause(code: str, tokens: list[CodeToken], at: int) -> str:
    """What follows a keyword, to the end of its statement."""
    depth, last = 0, tokens[at]
    for token in tokens[at + 1 : at + 300]:
        depth += (token.text in ("(", "[", "{")) - (token.text in (")", "]", "}"))
        goes_on = last.text in ("and", "or") or (last.kind == "mark" and last.text not in _END_A_VALUE)
        ends = not goes_on if token.kind == "line end" else token.kind != "name" and token.text in _END_A_CLAUSE
        if depth < 0 or (depth == 0 and ends):
            break
        last = last if token.kind == "line end" else token
    return code[tokens[at].end : last.end].strip()


LANGUAGE = Language(
    "erb",
    "erb",
    "erb rhtml",
    _read,
    sign=r"<%-?\s*end\b",
    includes=r"""(?<![.@\w])(?:render|partial|erb)(?:\(|\s+[\w'":@])""",
    operators=Operators(("and or", "not", "||", "&&", "!")),
    statements_print=True,
)
