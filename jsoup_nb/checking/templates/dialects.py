"""Which template language a source is in: first its dialect, and then which of that family."""

import re
from collections.abc import Iterator
from pathlib import PurePath

from jsoup_nb.checking.templates.language import Dialect, Language
from jsoup_nb.checking.templates.languages import LANGUAGES
from jsoup_nb.checking.templates.outline import FRONT_MATTER, Outline
from jsoup_nb.checking.templates.template import Template
from jsoup_nb.exceptions import InputError
from jsoup_nb.strings import did_you_mean

_BY_NAME = {language.name: language for language in LANGUAGES}
_BY_ENDING = {f".{ending}": language for language in LANGUAGES for ending in language.endings.split()}
HTML = _BY_NAME["html"]

_ANY_OPENER = re.compile(r"\{[{%#]|<[%?]|```|~~~")
_SIGN_STARTS = r"[<>{(\[@*#]"
_ONLY_SHOWS = r"<(?P<shows>(?i:pre|code|script|style|textarea|xmp|samp))[\s>]"
_SIGNS = r"""(?i: (?P<php> <\?(?:php\s|=|\s*(?:(?:if|foreach|echo|include)\b|\$)) )
    | (?P<erb> <%[-=_\#\sa-z](?=[^%]{0,2000}%) )
    | (?P<jinja> \{%[-+~]?\s*[a-z]\w*[-+~\s%] | \{\#(?:\s|.{0,200}\#\}) )
    | (?P<handlebars> \{\{~?[\#/>!^{]\s*[-\w*>]
        | \{\{-?\s*(?:[.$]\w|\.\s*\}|/\*|(?:end|else)\s*-?\}\}|(?:template|define|partial)\s") )
    | (?P<value> \{\{[-~]?\s*[\w"'(\[@] )
    | (?P<markdown> ^(?:```[-\w]*|~~~[a-z]+)$ ) )"""
_WHOLE_PAGE = re.compile(r"<(?:!doctype|html|body)[\s>]", re.IGNORECASE)
_SUREST_FIRST: tuple[Dialect, ...] = ("markdown", "php", "jinja", "erb", "handlebars")


def language_named(name: object) -> Language | None:
    """None for "auto"."""
    if name == "auto":
        return None
    if isinstance(name, str) and name.lower() in _BY_NAME:
        return _BY_NAME[name.lower()]
    guess = did_you_mean(str(name), _BY_NAME)
    raise InputError(f"There is no dialect {name!r:.60}.{guess} Choose from auto, {', '.join(_BY_NAME)}.")


def language_of_file(name: str) -> Language | None:
    """By either of the last two endings, as in `index.html.erb` and `index.jinja.html`."""
    endings = PurePath(name.lower().removesuffix(".gz")).suffixes[-2:]
    if endings[-1:] == [".html"] and endings[0] in (".md", ".php"):
        return None  # that is what such a file was made into
    return next((_BY_ENDING[ending] for ending in reversed(endings) if ending in _BY_ENDING), None)


def language_of(source: str, file_name: str = "", asked: Language | None = None) -> Language:
    """The language that a family is named after stands for all of it. An ending rules out those with another."""
    by_name = language_of_file(file_name)
    chosen = asked or by_name or _BY_NAME[dialect_of_source(source)]
    family = [each for each in LANGUAGES if each.dialect == chosen.name]
    if by_name in family:
        chosen, family = by_name, [each for each in family if not each.endings and by_name is chosen]
    return next((each for each in family if re.search(each.sign, source)), chosen)


def outside_code(signs: str, source: str) -> Iterator[re.Match[str]]:
    """The matches of a verbose pattern, other than those that a script holds or a `<pre>` shows.

    Each must begin a line, or with one of `_SIGN_STARTS`. Trying them all at every character is slow.
    """
    pattern = re.compile(f"(?:(?={_SIGN_STARTS})|^)(?:{_ONLY_SHOWS}|{signs})", re.VERBOSE | re.MULTILINE)
    at, never_ended = 0, set()  # with no end tag left, none is looked for again
    while sign := pattern.search(source, at):
        at = sign.end()
        if not sign["shows"]:
            yield sign
        elif (name := sign["shows"].lower()) not in never_ended:
            at = source.find(">", sign.start()) + 1 or len(source)
            if (inner := pattern.search(source, sign.end(), at)) and not inner["shows"]:  # in its attributes
                yield inner
            if end := re.compile(f"</{name}", re.IGNORECASE).search(source, at):
                at = end.end()
            else:
                never_ended.add(name)


def dialect_of_source(source: str) -> Dialect:
    """By the delimiters in it."""
    seen = {sign.lastgroup for sign in outside_code(_SIGNS, source)} if _ANY_OPENER.search(source) else set()
    if "markdown" in seen and _WHOLE_PAGE.search(source.partition("```")[0]):
        seen.remove("markdown")
    is_generated = "value" in seen or FRONT_MATTER.match(source)
    return next((each for each in _SUREST_FIRST if each in seen), "jinja" if is_generated else "html")


def read_template(source: str, language: Language) -> Template:
    return Outline(source, language).template()
