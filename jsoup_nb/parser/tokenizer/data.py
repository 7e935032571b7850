"""The data state, where every document begins, and its shortcut for well-formed tags."""

import re
from sys import intern

from jsoup_nb.parser.tokenizer.codes import Error
from jsoup_nb.parser.tokenizer.machine import KnownTag, Next, Tokenizer, run_until, state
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


# Looking for one character is much quicker than for several. The bound keeps a page of lone < linear.
TEXT_THEN_MARKUP = re.compile(r"([^<&\0]*+)(<[^>]{1,4000}+>)?")
# Tags on which the states would raise no error and decode no reference but &amp;.
_WELL_FORMED = re.compile(
    r"""  </ ([a-zA-Z][-a-zA-Z0-9:]*+) >
        | < ([a-zA-Z][-a-zA-Z0-9:]*+)
          ((?: [\t\n ]++ [-a-z0-9_:]++
               (?: ="[^"&\0]*+(?:&amp;[^"&\0]*+)*" | ='[^'&\0]*+' | =[^\t\n\f >&\0"'<=`]++ )?
          )*)
          [\t\n ]*+ (/?) >""",
    re.VERBOSE,
)
_ATTRIBUTE = re.compile(r"""([-a-z0-9_:]+)(?:=["']?((?<=")[^"]*|(?<=')[^']*|[^\t\n ]*))?""")
_MOST_KNOWN_TAGS = 2_000  # the tags that repeat most come early


def data_with_whole_tags(t: Tokenizer) -> Next:
    """Replaces the data state in a parse that is not traced.

    Differs: one match reads a well-formed tag, and gives the token that the tag states would have built.
    Everything else is left to them. Pages repeat their tags, so each spelling is read only once.
    """
    stream, emit, pos, known = t.stream, t.emit, t.pos, t.known_tags
    texts = t.known_texts
    t.state = data_with_whole_tags
    for match in TEXT_THEN_MARKUP.finditer(stream, pos):
        text, written = match.groups()
        if text:
            start, pos = pos, pos + len(text)
            # Most text on a page is the same few indentations, which can be shared.
            emit(Characters(texts.setdefault(text, text) if pos - start < 100 else text, start, pos))
        tag = written and (known.get(written) or _read_tag(written, known))
        if not tag:
            t.state = data
            break
        name, attributes, self_closing = tag
        start, pos = pos, pos + len(written)
        if attributes is None:
            emit(EndTag(name, start, pos))
        else:
            t.last_start_tag = name
            emit(StartTag(name, attributes.copy(), self_closing, start, pos))
        if t.state is not data_with_whole_tags:
            break
    t.pos = t.mark = pos
    return t.state


def _read_tag(written: str, known: dict[str, KnownTag]) -> KnownTag | None:
    tag = _refilled(written, known) or _matched(written)
    if tag and len(known) < _MOST_KNOWN_TAGS:
        known[written] = tag
    return tag


def _refilled(written: str, known: dict[str, KnownTag]) -> KnownTag | None:
    """`<a href="x">` is `<a href="">` with a value put in, and that has most likely been read before."""
    if "&" in written or "\0" in written:
        return None
    parts = written.split('"')
    emptied = '""'.join(parts[::2])
    if not (tag := known.get(emptied)):
        if not (tag := _matched(emptied)):
            return None
        known[emptied] = tag
    name, attributes, self_closing = tag
    # With no other kind of quote, equal counts mean that each pair of quotes is one attribute's.
    if not attributes or len(attributes) * 2 + 1 != len(parts) or "'" in emptied:
        return None
    return name, dict(zip(attributes, parts[1::2])), self_closing  # noqa: B905 - their lengths were just compared


def _matched(written: str) -> KnownTag | None:
    if not (match := _WELL_FORMED.match(written)):
        return None
    end_name, start_name, rest, slash = match.groups()
    attributes: dict[str, str] = {}
    for name, value in _ATTRIBUTE.findall(rest.replace("&amp;", "&")) if rest else ():
        if name in attributes:  # an error, for the states to report
            return None
        attributes[intern(name)] = value
    return intern((start_name or end_name).lower()), attributes if start_name else None, slash == "/"
