"""PHP, from `<?php`, `<?=` or `<?` to `?>` or the end of the file."""

import re
from functools import cache
from itertools import pairwise
from typing import Any

from jsoup_nb.checking.templates.braces import Braces
from jsoup_nb.checking.templates.conditions import Operators
from jsoup_nb.checking.templates.language import Language
from jsoup_nb.checking.templates.outline import Outline
from jsoup_nb.checking.templates.template import BlockKind
from jsoup_nb.checking.templates.tokens import simplified, tokens_of
from jsoup_nb.names import names

# WordPress has JavaScript between <# and #>, and it and Vue print values between {{ and }}.
_OTHER_CODE = re.compile(r"<#\s(?P<script>(?:(?!<#)[\s\S])*?)#>|\{\{(?:(?!\{\{\s).){1,300}?\}\}+")
_END_BUFFERING = "ob_get_clean", "ob_get_flush", "ob_end_"
_LOGIC = names("} if else elseif for foreach while switch case default break continue")


@cache
def _lexer() -> Any:
    from pygments.lexer import inherit  # slow to load
    from pygments.lexers.php import PhpLexer
    from pygments.token import Comment, Other

    # Unlike PHP itself, the lexer would take <?xml for an opener, and let a line comment run past ?>.
    rules = {
        "root": [(r"<\?(?:php\b|=|(?!xml))", Comment.Preproc, "php"), (r"(?:[^<]+|<(?!\?))+|<", Other)],
        "php": [(r"(?://|#(?!\[))(?:(?!\?>)[^\n])*", Comment), inherit],
    }
    return type("Lexer", (PhpLexer,), {"tokens": rules})(funcnamehighlighting=False)


def _read(outline: Outline) -> None:
    source, php, javascript = outline.source, Braces(outline), Braces(outline)
    lexed = _lexer().get_tokens_unprocessed(" " * outline.start + source[outline.start :])
    for start, kind, text in lexed:
        if kind[0] == "Other":
            for found in _OTHER_CODE.finditer(source, start, start + len(text)):
                outline.code(*found.span(), prints=not (script := found["script"] or ""))
                javascript.read(script, tokens_of(script, "javascript") if script else [])
            continue
        inside, end = [], len(source)
        for token in lexed:
            if token[2] == "?>" and token[1][0] == "Comment":
                end = token[0] + 2
                break
            inside.append(token)
        tokens = [token for token in simplified(inside) if token.kind != "line end"]
        words = [token.text.lower() for token in tokens]
        is_logic = not words or words[0] in _LOGIC or words[0].startswith("end")
        outline.is_matched &= ("<", "?") not in pairwise(words)
        outline.code(start, end, prints=not is_logic or "echo" in words)
        # Buffered output goes wherever the code sends it.
        buffering = [word for word in words if word == "ob_start" or word.startswith(_END_BUFFERING)]
        if buffering[:1] not in ([], ["ob_start"]) and outline.block and outline.block.name == "ob_start":
            outline.end("ob_start")
        php.read(source, tokens)
        if buffering[-1:] == ["ob_start"]:
            outline.begin("ob_start", BlockKind.WRAPPER)


LANGUAGE = Language(
    "php",
    "php",
    "php phtml",
    _read,
    includes=r"""(?<![$>\w])(?:include|require)(?:_once)?\s*(?:[('"$]|\s[_A-Z]|\s\w+\()"""
    r"|(?:\bget_(?:header|footer|sidebar|template_part)|(?:->|::)(?:view|render|partial))\s*\(",
    operators=Operators(("or", "and", "||", "&&", "!")),
    statements_print=True,
)
