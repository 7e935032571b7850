"""Which template language a source is in, and the reader for each."""

import re
from collections.abc import Callable, Iterator
from pathlib import PurePath

from jsoup_nb.checking.templates.erb import read_erb
from jsoup_nb.checking.templates.handlebars import read_handlebars
from jsoup_nb.checking.templates.jinja import read_jinja
from jsoup_nb.checking.templates.markdown import read_markdown
from jsoup_nb.checking.templates.masking import mask
from jsoup_nb.checking.templates.outline import HALF, Outline
from jsoup_nb.checking.templates.php import read_php
from jsoup_nb.checking.templates.template import Dialect, Template
from jsoup_nb.exceptions import InputError
from jsoup_nb.strings import did_you_mean

_READERS: dict[Dialect, Callable[[Outline], None]] = {
    "html": lambda outline: None,
    "jinja": lambda outline: read_jinja(outline, outline.source),
    "erb": read_erb,
    "handlebars": read_handlebars,
    "php": read_php,
    "markdown": read_markdown,
}
# For each dialect, the languages that it covers and the endings of their files' names.
_COVERS: dict[Dialect, tuple[str, str]] = {
    "html": ("", ""),
    "jinja": ("django twig nunjucks liquid", "jinja jinja2 j2 djhtml twig njk nunjucks liquid"),
    "erb": ("ejs", "erb rhtml ejs"),
    "handlebars": ("mustache go", "hbs handlebars mustache gohtml gotmpl"),
    "php": ("", "php phtml"),
    "markdown": ("", "md markdown mdown mkd"),
}
_BY_LANGUAGE = {name: dialect for dialect, (others, _) in _COVERS.items() for name in [dialect, *others.split()]}
_BY_ENDING = {f".{ending}": dialect for dialect, (_, endings) in _COVERS.items() for ending in endings.split()}

_ANY_OPENER = re.compile(r"\{[{%#]|<[%?]|```|~~~")
_ONLY_SHOWS = r"<(?P<shows>(?i:pre|code|script|style|textarea|xmp|samp))[\s>]"
_SIGNS = r"""(?i: (?P<php> <\?(?:php\s|=|\s+(?:if|foreach|echo|include|\$)) )
    | (?P<erb> <%[-=_\#\sa-z](?=[^%]{0,2000}%) )
    | (?P<jinja> \{%[-+~]?\s*[a-z]\w*[-+~\s%] | \{\#(?:\s|.{0,200}\#\}) )
    | (?P<handlebars> \{\{~?[\#/>!^{]\s*[-\w*>]
        | \{\{-?\s*(?:[.$]\w|\.\s*\}|(?:end|else)\s*-?\}\}|(?:template|define)\s") )
    | (?P<value> \{\{[-~]?\s*[\w"'(\[@] )
    | (?P<markdown> ^(?:```[-\w]*|~~~[a-z]+)$ ) )"""
_WHOLE_PAGE = re.compile(r"<(?:!doctype|html|body)[\s>]", re.IGNORECASE)
_SUREST_FIRST: tuple[Dialect, ...] = ("markdown", "php", "jinja", "erb", "handlebars")


def dialect_named(name: object) -> Dialect | None:
    """None for "auto". A language that a dialect covers, such as "twig", names that dialect."""
    if name == "auto":
        return None
    if isinstance(name, str) and name.lower() in _BY_LANGUAGE:
        return _BY_LANGUAGE[name.lower()]
    guess = did_you_mean(str(name), _BY_LANGUAGE)
    raise InputError(f"There is no dialect {name!r:.60}.{guess} Choose from auto, {', '.join(_READERS)}.")


def dialect_of_file(name: str) -> Dialect | None:
    """By either of the last two endings, as in `index.html.erb` and `index.jinja.html`."""
    endings = PurePath(name.lower().removesuffix(".gz")).suffixes[-2:]
    if endings[-1:] == [".html"] and endings[0] in (".md", ".php"):
        return None  # that is what such a file was made into
    return next((_BY_ENDING[ending] for ending in reversed(endings) if ending in _BY_ENDING), None)


def outside_code(signs: str, source: str) -> Iterator[re.Match[str]]:
    """The matches of a verbose pattern, other than those that a script holds or a `<pre>` shows."""
    pattern = re.compile(f"{_ONLY_SHOWS}|{signs}", re.VERBOSE | re.MULTILINE)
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
    return next((each for each in _SUREST_FIRST if each in seen), "jinja" if "value" in seen else "html")


def read_template(source: str, dialect: Dialect, file_name: str = "") -> Template:
    outline = Outline(source)
    _READERS[dialect](outline)
    outline.find_paths()
    masked, codes = mask(source, outline.codes)
    is_half, is_matched = bool(HALF.search(PurePath(file_name).name)), outline.is_matched and not outline.block
    return Template(dialect, masked, outline.whole, codes, outline.codes, is_half, is_matched)
