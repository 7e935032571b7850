"""PHP, from `<?php` or `<?=` to `?>` or the end of the file."""

import re

from jsoup_nb.checking.templates.braces import JAVASCRIPT, Braces
from jsoup_nb.checking.templates.delimiters import blanked
from jsoup_nb.checking.templates.outline import Outline

_OPENER = re.compile(r"<\?(?:php\b|=|(?=\s))|(<#)(?=\s)|(\{\{(?:(?!<\?|\{\{\s).){1,300}?\}\}+)", re.IGNORECASE)
# A ?> in a string or a block comment ends nothing. One in a line comment does.
_NOT_CODE = r"""
    "(?:[^"\\]|\\[\s\S])*+(?:"|\Z) | '(?:[^'\\]|\\[\s\S])*+(?:'|\Z) | /\*[\s\S]*?(?:\*/|\Z) | (?://|\#(?!\[))(?:(?!\?>).)*
    | <<<[ ]*["']?(\w+)["']?\n[\s\S]*?(?:^[ \t]*\1\b|\Z)
"""
_IGNORED = re.compile(_NOT_CODE, re.VERBOSE | re.MULTILINE)
_IGNORED_OR_CLOSER = re.compile(rf"{_NOT_CODE} | \?>", re.VERBOSE | re.MULTILINE)
_ONLY_LOGIC = re.compile(
    r"\s*(?:\}|(?:if|else|elseif|for|foreach|while|switch|case|end\w+)\b|/[/*])", re.IGNORECASE
)


def read_php(outline: Outline) -> None:
    source, at = outline.source, 0
    php, javascript = Braces(outline, _IGNORED), Braces(outline, JAVASCRIPT)
    last_script_end = source.rfind("#>")
    while opener := _OPENER.search(source, at):
        at = opener.end()
        if opener[2]:  # WordPress and Vue print values between {{ and }}
            outline.code(opener.start(), at, prints=True)
        elif not opener[1]:
            closer = next((each for each in _IGNORED_OR_CLOSER.finditer(source, at) if each[0] == "?>"), None)
            close, at = closer.span() if closer else (len(source), len(source))
            code = source[opener.end() : close]
            outline.is_matched &= "<?" not in blanked(code, _IGNORED)
            outline.code(opener.start(), at, prints="echo" in code or not _ONLY_LOGIC.match(code))
            php.read(code)
        elif at < last_script_end:  # WordPress has JavaScript between <# and #>
            at = source.index("#>", at) + 2
            outline.code(opener.start(), at)
            javascript.read(source[opener.end() : at - 2])
