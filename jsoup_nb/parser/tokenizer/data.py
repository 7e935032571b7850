"""The data state, where every document begins, and its shortcut for well-formed tags."""

import re
from sys import intern

from jsoup_nb.parser.tokenizer.codes import Error
from jsoup_nb.parser.tokenizer.machine import Next, Tokenizer, run_until, state
from jsoup_nb.parser.tokenizer.references import begin_reference
from jsoup_nb.parser.tokenizer.tags import tag_open
from jsoup_nb.parser.tokens import Characters, EndTag, StartTag

_TEXT = run_until("<&\0")


@state("data")
def data(t: Tokenizer) -> Next:
    """Between tags everything is text, until a `<` may begin a tag or an `&` a character reference."""
    if t.emit_run(_TEXT):
        return t.data
    match t.next_char():
        case "<":
            return tag_open
        case "&":
            return begin_reference(t, return_to=t.data)
        case "\0":
            t.error(Error.UNEXPECTED_NULL_CHARACTER)
            t.emit_text("\0")
            return t.data
    return t.end_of_file()


# Tags on which the states would raise no error and decode no reference but &amp;.
_TEXT_THEN_TAG = re.compile(
    r"""([^<&\0]*+)
    (?: </ ([a-zA-Z][-a-zA-Z0-9:]*+) >
      | < ([a-zA-Z][-a-zA-Z0-9:]*+)
        ((?: [\t\n ]++ [-a-z0-9_:]++
             (?: ="[^"&\0]*+(?:&amp;[^"&\0]*+)*" | ='[^'&\0]*+' | =[^\t\n\f >&\0"'<=`]++ )?
        )*)
        [\t\n ]*+ (/?) >
    )?""",
    re.VERBOSE,
)
_ATTRIBUTE = re.compile(r"""([-a-z0-9_:]+)(?:=["']?((?<=")[^"]*|(?<=')[^']*|[^\t\n ]*))?""")


def data_with_whole_tags(t: Tokenizer) -> Next:
    """Stands in for the data state when nobody is watching.

    Differs: one match reads a well-formed tag, and gives the token that the tag states would have built.
    Everything else is left to them.
    """
    stream, emit, pos = t.stream, t.emit, t.pos
    t.state = data_with_whole_tags
    while t.state is data_with_whole_tags and (match := _TEXT_THEN_TAG.match(stream, pos)):
        text, end_name, start_name, written, slash = match.groups()
        if text:
            start, pos = pos, pos + len(text)
            emit(Characters(text, start, pos))
        if end_name:
            start, pos = pos, match.end()
            emit(EndTag(end_name.lower(), start, pos))
        elif start_name and (attributes := _attributes(written) if written else {}) is not None:
            start, pos = pos, match.end()
            t.last_start_tag = name = intern(start_name.lower())
            emit(StartTag(name, attributes, slash == "/", start, pos))
        else:
            t.state = data
    t.pos = t.mark = pos
    return t.state


def _attributes(written: str) -> dict[str, str] | None:
    """None if a name is repeated, which is an error for the states to report."""
    pairs = _ATTRIBUTE.findall(written.replace("&amp;", "&"))
    attributes = {intern(name): value for name, value in pairs}
    return attributes if len(attributes) == len(pairs) else None
