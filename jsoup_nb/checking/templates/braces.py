"""The blocks of JavaScript and PHP, which braces mark, or in PHP also a colon and a word such as `endif`."""

from typing import NamedTuple

from jsoup_nb.checking.templates.flow import JumpKind
from jsoup_nb.checking.templates.outline import Outline
from jsoup_nb.checking.templates.template import BlockKind
from jsoup_nb.checking.templates.tokens import CodeToken, assigned_in
from jsoup_nb.names import names

_LOOPS = names("for foreach while")
_CALLS_FOR_EACH = names("foreach each map times")
_ENDS = names("endif endforeach endfor endwhile endswitch")
_JUMPS: dict[str, JumpKind] = {"break": "break", "continue": "continue"}
_JUMPS |= dict.fromkeys(("return", "throw", "exit", "die"), "return")


class _Head(NamedTuple):
    """What comes before a block, as `if (a)` does."""

    word: str
    text: str = ""


class Braces:
    """Reads one stretch of code after another, as a bracket may stay open from one to the next."""

    def __init__(self, outline: Outline) -> None:
        self._outline = outline
        self._calls: list[tuple[_Head, int, int]] = []  # of each open (: its head, statement and end

    def read(self, code: str, tokens: list[CodeToken]) -> None:
        outline, head, last = self._outline, _Head(""), ";"
        statement, case = 0, None
        tokens = [token for token in tokens if token.kind != "line end"]
        outline.assigned.update(assigned_in(tokens))
        for token, following in zip(tokens, [*tokens[1:], None], strict=False):
            text = token.text.lower()
            is_key = following and following.text == ":" and last in "{,?" and text != "default"
            word = text if token.kind != "name" and not is_key else ""
            statement = token.start if last in ";{}" else statement
            if word == "(":
                self._calls.append((head, statement, token.end))
            elif word == ")" and self._calls:
                before, _, start = self._calls.pop()
                head, last = _Head(before.word, code[start : min(token.start, start + 1000)].strip()), word
                continue
            elif word == ":" and case is not None:
                outline.case(code[case : token.start].strip())
                case, text = None, ";"
            elif word == "{" or (word == ":" and (head.text or head.word == "else")):
                self._begin(
                    head,
                    word,
                    code[max(self._calls[-1][1], token.start - 300) : token.start] if self._calls else "",
                )
                text = text if word == "{" else ";"
            elif word == "}" or word in _ENDS:
                outline.end("{" if word == "}" else ":")
            elif word in ("case", "default") and outline.block and outline.block.subject:
                case = token.end
            elif word in _JUMPS:
                # What leads up to it, as in `$a or die()`, stands for its condition.
                lead = code[max(statement, token.start - 300) : token.start].strip()
                outline.jump(_JUMPS[word], head.text if head.word == "if" else lead)
            if token.kind == "name":
                head = _Head(f".{text}")
            else:
                head = _Head("elseif" if (last, word) == ("else", "if") else word)
            last = text or "value"

    def _begin(self, head: _Head, sign: str, call: str) -> None:
        outline, (word, inside) = self._outline, head
        if word in ("else", "elseif", "catch"):
            (outline.resume if sign == "{" else outline.otherwise)(inside if word == "elseif" else "")
        elif word == "if":
            outline.begin(sign, BlockKind.CHOICE, inside)
        elif word == "switch":
            outline.begin_switch(sign, inside, falls_through=True)
        elif word in _LOOPS:
            outline.begin(sign, BlockKind.LOOP, f"{word} ({inside})")
        elif sign == "{" and self._calls and self._calls[-1][0].word[1:] in _CALLS_FOR_EACH:
            outline.begin(sign, BlockKind.LOOP, call.strip())
        elif sign == "{":
            outline.begin(sign, BlockKind.PLAIN if word in ("try", "do", "finally") else BlockKind.WRAPPER)
