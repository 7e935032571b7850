"""Elements whose content is text, whatever it looks like: `<title>`, `<style>`, `<plaintext>` and their kin."""

import re

from jsoup_nb.parser.drafts import DraftPart
from jsoup_nb.parser.tokenizer.attributes import after_name
from jsoup_nb.parser.tokenizer.machine import LETTERS, SPACE, Next, State, Tokenizer, run_until, state
from jsoup_nb.parser.tokenizer.references import begin_reference

LETTER_RUN = re.compile("[a-zA-Z]*")
NAME_ENDS = SPACE | {"/", ">"}
_RCDATA = run_until("<&\0")
_RAWTEXT, _RAWTEXT_WITHOUT_NULL = run_until("<\0"), run_until("<")
_PLAINTEXT = run_until("\0")


def up_to_less_than(t: Tokenizer) -> re.Pattern[str]:
    """Scripts and styles are much of a page, and looking for one character is several times as quick as for two."""
    return _RAWTEXT if t.has_null else _RAWTEXT_WITHOUT_NULL


def read_raw_text(t: Tokenizer, run: re.Pattern[str], this_state: State, less_than: State) -> Next:
    if t.emit_run(run):
        return this_state
    match t.next_char():
        case "<":
            return less_than
        case "&":
            return begin_reference(t, return_to=this_state)
        case "\0":
            t.emit_text(t.replace_null())
            return this_state
    return t.end_of_file()


def try_end_tag(t: Tokenizer, name_state: State, text_state: State) -> State:
    if t.next_char() in LETTERS:
        t.begin(DraftPart.END_TAG)
        return t.reconsume(name_state)
    return t.reconsume_after_text(text_state)


def read_end_tag_name(t: Tokenizer, text_state: State) -> Next:
    name = t.take(LETTER_RUN).lower()
    t.draft.append(name)
    char = t.next_char()
    if name == t.last_start_tag and char in NAME_ENDS:
        return after_name(t, char)
    return t.reconsume_after_text(text_state)


@state("RCDATA")
def rcdata(t: Tokenizer) -> Next:
    """In `<title>` and `<textarea>`, tags are only text, but character references still work."""
    return read_raw_text(t, _RCDATA, rcdata, rcdata_less_than_sign)


@state("RCDATA less-than sign")
def rcdata_less_than_sign(t: Tokenizer) -> Next:
    """Here a `<` is text, unless a `/` follows."""
    return rcdata_end_tag_open if t.next_char() == "/" else t.reconsume_after_text(rcdata)


@state("RCDATA end tag open")
def rcdata_end_tag_open(t: Tokenizer) -> Next:
    """A letter after `</` may begin the element's end tag; otherwise the `</` is text."""
    return try_end_tag(t, rcdata_end_tag_name, rcdata)


@state("RCDATA end tag name")
def rcdata_end_tag_name(t: Tokenizer) -> Next:
    """Only the end tag of the element that we are in counts; any other is text."""
    return read_end_tag_name(t, rcdata)


@state("RAWTEXT")
def rawtext(t: Tokenizer) -> Next:
    """In `<style>`, `<iframe>` and the like, neither tags nor character references mean anything."""
    return read_raw_text(t, up_to_less_than(t), rawtext, rawtext_less_than_sign)


@state("RAWTEXT less-than sign")
def rawtext_less_than_sign(t: Tokenizer) -> Next:
    """Here a `<` is text, unless a `/` follows."""
    return rawtext_end_tag_open if t.next_char() == "/" else t.reconsume_after_text(rawtext)


@state("RAWTEXT end tag open")
def rawtext_end_tag_open(t: Tokenizer) -> Next:
    """A letter after `</` may begin the element's end tag; otherwise the `</` is text."""
    return try_end_tag(t, rawtext_end_tag_name, rawtext)


@state("RAWTEXT end tag name")
def rawtext_end_tag_name(t: Tokenizer) -> Next:
    """Only the end tag of the element that we are in counts; any other is text."""
    return read_end_tag_name(t, rawtext)


@state("PLAINTEXT")
def plaintext(t: Tokenizer) -> Next:
    """After `<plaintext>` the rest of the input is text; not even its own end tag gets out."""
    return read_raw_text(t, _PLAINTEXT, plaintext, less_than=plaintext)
