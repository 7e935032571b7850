"""The content of `<script>`.

Old pages hid scripts in `<!-- -->`, and those scripts wrote further scripts. So after `<!--` the text is
"escaped", and after a `<script` in there "double escaped": then `</script>` does not end the element.
"""

import re

from jsoup_nb.parser.tokenizer.codes import Error
from jsoup_nb.parser.tokenizer.machine import EOF, LETTERS, Next, State, Tokenizer, run_until, state
from jsoup_nb.parser.tokenizer.raw_text import (
    LETTER_RUN,
    NAME_ENDS,
    read_end_tag_name,
    read_raw_text,
    try_end_tag,
    up_to_less_than,
)

_ESCAPED = run_until("-<\0")
_GREATER_THAN = re.compile(">")


def _as_text(t: Tokenizer, next_state: State) -> State:
    t.emit_read()
    return next_state


@state("script data")
def script_data(t: Tokenizer) -> Next:
    """A script is text up to `</script`; the tokenizer knows nothing of JavaScript's strings or comments."""
    return read_raw_text(t, up_to_less_than(t), script_data, less_than_sign)


@state("script data less-than sign")
def less_than_sign(t: Tokenizer) -> Next:
    """In a script, `</` may begin the end tag and `<!` an escape; any other `<` is text."""
    match t.next_char():
        case "/":
            return end_tag_open
        case "!":
            return _as_text(t, escape_start)
    return t.reconsume_after_text(script_data)


@state("script data end tag open")
def end_tag_open(t: Tokenizer) -> Next:
    """A letter after `</` may begin the script's end tag; otherwise the `</` is text."""
    return try_end_tag(t, end_tag_name, script_data)


@state("script data end tag name")
def end_tag_name(t: Tokenizer) -> Next:
    """`</script` ends the script, even inside a JavaScript string; any other end tag is text."""
    return read_end_tag_name(t, script_data)


@state("script data escape start")
def escape_start(t: Tokenizer) -> Next:
    """After `<!` in a script, a dash may be the first of `<!--`."""
    return _as_text(t, escape_start_dash) if t.next_char() == "-" else t.reconsume(script_data)


@state("script data escape start dash")
def escape_start_dash(t: Tokenizer) -> Next:
    """A second dash completes `<!--`, and from here the script is escaped."""
    return _as_text(t, escaped_dash_dash) if t.next_char() == "-" else t.reconsume(script_data)


def _read_escaped(t: Tokenizer, on_dash: State, otherwise: State) -> Next:
    """One character of escaped or double escaped text; `otherwise` is the plain state of the two."""
    char = t.next_char()
    if char == "<":
        return escaped_less_than_sign if otherwise is escaped else _as_text(t, double_escaped_less_than_sign)
    if char == EOF:
        return t.end_of_file(Error.EOF_IN_SCRIPT_HTML_COMMENT_LIKE_TEXT)
    t.emit_text(t.replace_null() if char == "\0" else char)
    return on_dash if char == "-" else otherwise


@state("script data escaped")
def escaped(t: Tokenizer) -> Next:
    """After `<!--` the script is still text, but `-->` and `<script` now matter too."""
    return escaped if t.emit_run(_ESCAPED) else _read_escaped(t, escaped_dash, escaped)


@state("script data escaped dash")
def escaped_dash(t: Tokenizer) -> Next:
    """One dash has been read, which may be the first of `-->`."""
    return _read_escaped(t, escaped_dash_dash, escaped)


@state("script data escaped dash dash")
def escaped_dash_dash(t: Tokenizer) -> Next:
    """After two dashes, a `>` ends the escape."""
    return _as_text(t, script_data) if t.take(_GREATER_THAN) else _read_escaped(t, escaped_dash_dash, escaped)


@state("script data escaped less-than sign")
def escaped_less_than_sign(t: Tokenizer) -> Next:
    """In an escaped script, `</` may begin the end tag, and a letter may begin an inner `<script`."""
    char = t.next_char()
    if char == "/":
        return escaped_end_tag_open
    return t.reconsume_after_text(double_escape_start if char in LETTERS else escaped)


@state("script data escaped end tag open")
def escaped_end_tag_open(t: Tokenizer) -> Next:
    """A letter after `</` may begin the script's end tag; otherwise the `</` is text."""
    return try_end_tag(t, escaped_end_tag_name, escaped)


@state("script data escaped end tag name")
def escaped_end_tag_name(t: Tokenizer) -> Next:
    """`</script` ends the script although its `<!--` is still open; any other end tag is text."""
    return read_end_tag_name(t, escaped)


def _read_inner_name(t: Tokenizer, if_script: State, otherwise: State) -> State:
    name = t.take(LETTER_RUN)
    if t.next_char() in NAME_ENDS:
        return _as_text(t, if_script if name.lower() == "script" else otherwise)
    return t.reconsume_after_text(otherwise) if name else t.reconsume(otherwise)


@state("script data double escape start")
def double_escape_start(t: Tokenizer) -> Next:
    """If this name is `script`, the next `</script>` will pair with it instead of ending the element."""
    return _read_inner_name(t, double_escaped, escaped)


@state("script data double escaped")
def double_escaped(t: Tokenizer) -> Next:
    """After `<!--` and an inner `<script`, no end tag can end the element."""
    return double_escaped if t.emit_run(_ESCAPED) else _read_escaped(t, double_escaped_dash, double_escaped)


@state("script data double escaped dash")
def double_escaped_dash(t: Tokenizer) -> Next:
    """One dash has been read, which may be the first of `-->`."""
    return _read_escaped(t, double_escaped_dash_dash, double_escaped)


@state("script data double escaped dash dash")
def double_escaped_dash_dash(t: Tokenizer) -> Next:
    """After two dashes, a `>` ends both escapes."""
    if t.take(_GREATER_THAN):
        return _as_text(t, script_data)
    return _read_escaped(t, double_escaped_dash_dash, double_escaped)


@state("script data double escaped less-than sign")
def double_escaped_less_than_sign(t: Tokenizer) -> Next:
    """A `/` here may begin the inner script's end tag."""
    return _as_text(t, double_escape_end) if t.next_char() == "/" else t.reconsume(double_escaped)


@state("script data double escape end")
def double_escape_end(t: Tokenizer) -> Next:
    """This `</script` only ends the inner script and stays text; the next one can end the element."""
    return _read_inner_name(t, escaped, double_escaped)
