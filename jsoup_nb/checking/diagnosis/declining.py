"""Which files are in a language that we do not read. Taken for HTML, they would get false errors."""

import re
from collections import Counter
from collections.abc import Iterable
from pathlib import PurePath

from jsoup_nb.checking.templates.dialects import language_of, language_of_file, outside_code, read_template
from jsoup_nb.dom.element_names import KNOWN
from jsoup_nb.exceptions import InputError
from jsoup_nb.names import names

NOT_HTML = "not HTML"


def _by_ending(languages: dict[str, str]) -> dict[str, str]:
    return {f".{ending}": language for language, endings in languages.items() for ending in endings.split()}


_TEMPLATES = _by_ending(
    {
        "Angular": "component.html ng.html",
        "ASP": "asp aspx ascx master",
        "Astro": "astro",
        "Blade": "blade.php",
        "ColdFusion": "cfm cfml",
        "Edge": "edge",
        "EEx": "eex leex",
        "FreeMarker": "ftlh",
        "Glimmer": "gjs gts",
        "GSP": "gsp",
        "Haml": "haml",
        "HEEx": "heex",
        "JSP": "jsp jspf jspx",
        "JSX": "jsx tsx",
        "Latte": "latte",
        "Mako": "mako",
        "Marko": "marko",
        "MDX": "mdx",
        "MJML": "mjml",
        "Pug": "pug jade",
        "Razor": "cshtml vbhtml razor",
        "Slim": "slim",
        "Smarty": "smarty",
        "Svelte": "svelte",
        "Templ": "templ",
        "Twirl": "scala.html",
        "Velocity": "vm",
        "Vue": "vue",
    }
)
_PROGRAMS = _by_ending(
    {
        "C": "c h cpp",
        "C#": "cs",
        "CSS": "css scss less",
        "Elixir": "ex exs",
        "Go": "go",
        "Java": "java",
        "JavaScript": "js mjs cjs",
        "JSON": "json",
        "Kotlin": "kt",
        "Python": "py",
        "Ruby": "rb",
        "Rust": "rs",
        "shell": "sh bash ps1",
        "SQL": "sql",
        "Swift": "swift",
        "TOML": "toml",
        "TypeScript": "ts mts",
        "YAML": "yaml yml",
    }
)
# Before a template's own ending these say what it makes, as in `app.js.erb`.
_MADE = _PROGRAMS | _TEMPLATES
_MADE |= _by_ending({"Atom": "atom", "CSV": "csv", "Markdown": "md", "PHP": "php", "RSS": "rss", "SVG": "svg"})
_MADE |= _by_ending({"text": "txt text rst tex cfg conf env ini properties service", "XML": "xml xsl plist"})
# These engines are used for any kind of text, so their files are HTML only if there is some in them.
ANY_TEXT = names(".erb .gotmpl .j2 .jinja .jinja2 .mustache .tmpl .tpl")
_XML_ROOTS = {"rss": "RSS", "rdf:rdf": "RSS", "feed": "Atom", "urlset": "XML", "sitemapindex": "XML", "opml": "XML"}
_XML_ROOTS["mjml"] = "MJML"

# What only that language writes. Those that begin with a space are attributes.
_SIGNS = {
    "Angular": r"""(?<=\s)(?:\*ng[A-Z]\w*|\[\([\w.]+\)\]|\([a-z][\w.]*\)|\[[a-z][-\w.]*\])=["']
        | <(?:ng-container|ng-content|router-outlet)[\s/>] | @for\ ?\([^\n]{0,200};\s*track\s""",
    "Blade": r"""(?:^|>)[\t ]*@end(?:if|foreach|forelse|for|section|php|auth|push)\b | @if\ ?\(\ ?!?\$[a-z_]
        | ^[\t ]*@(?:extends|props)\([\['"]""",
    "Razor": r"^@(?:model|using|inject)\ [A-Z] | ^@page(?:\ \"|$) | @Html\.[A-Z] | @foreach\ ?\(var\ ",
    "Angular or Razor": r"(?<![\w@])@(?:if|for|switch)\ ?\([^\n]{0,200}\)\s*\{",
    "JSP": r"<%@\s*(?:page|taglib|include)\s | <(?:jsp|c):(?:if|out|forEach|choose|set|include)\s",
    "HEEx": r"</\.[a-z_]+>",
    "Svelte": r"(?<!\{)\{/(?:each|await|snippet)\} | (?<!\{)\{\#if\s",
    "Smarty": r"(?<!\{)\{(?:/foreach\}|if\ !?\$)",
    "FreeMarker": r"</\#(?:if|list|macro)>",
    "Mako": r"^[\t ]*%\ ?end(?:if|for)\b | <%(?:inherit|def|block)\s",
    "Velocity": r"\#(?:foreach|if|set)\ ?\(\ ?!?\$[a-zA-Z_{!]",
}
_SIGN = "|".join(f"(?P<language{number}>{sign})" for number, sign in enumerate(_SIGNS.values()))
_MAY_HAVE_SIGN = re.compile(
    r"""@[a-zH]|[\])]=["']|\*ng|<ng-|<router-|<%|<c:|<jsp:|</[.#]|\{[/#i]|% ?end|\( ?!?\$"""
)
_AMP = re.compile(r"<amp-|<html\s+(?:amp|⚡)")  # binds attributes in brackets, as Angular does
_XML_DECLARATION = re.compile(r"\s*<\?xml\s")
_WORD = re.compile(r"[a-zA-Z]")
_TAG = re.compile(r"<([a-zA-Z][-\w:.]*+)(?=[\s/>])")


class UnreadLanguageError(InputError):
    def __init__(self, language: str) -> None:
        super().__init__(language)
        self.language = language

    @property
    def without_options(self) -> str:
        what = NOT_HTML if self.language == NOT_HTML else f"{self.language}, which jsoup_nb does not read"
        return f"This is {what}. Diagnose the rendered page instead."

    def __str__(self) -> str:
        return f"{self.without_options[:-1]}, or pass dialect= to read it all the same."


def by_language(skipped: Iterable[str]) -> str:
    """Such as "60 Blade, 2 Vue"."""
    return ", ".join(f"{count:,} {language}" for language, count in Counter(skipped).most_common())


def unread_template(name: str) -> str | None:
    """The language of a template that its name rules out."""
    inner, ending = _endings(name)
    if language := _TEMPLATES.get(inner + ending) or _TEMPLATES.get(ending):
        return language
    makes_any = ending in ANY_TEXT or ((known := language_of_file(f"page{ending}")) and not known.is_prose)
    return _MADE.get(inner) if makes_any else None


def unread_language(name: str, source: str) -> str | None:
    """By the file's name, if it has one, and then by what is in it."""
    inner, ending = _endings(name)
    if language := unread_template(name) or _PROGRAMS.get(ending):
        return language
    known = language_of_file(name)
    if known and known.is_prose:
        return None
    if _MAY_HAVE_SIGN.search(source) and not _AMP.search(source):
        for sign in outside_code(_SIGN, source):
            is_attribute = sign[0][-1] in "\"'" and sign[0][-2] == "="
            if not is_attribute or source.rfind("<", 0, sign.start()) > source.rfind(">", 0, sign.start()):
                return list(_SIGNS)[int((sign.lastgroup or "").removeprefix("language"))]
    if known or ending in ANY_TEXT:
        source = read_template(source, language_of(source, name)).masked
    first = _TAG.search(source)
    if first and first[1].lower() in _XML_ROOTS:
        return _XML_ROOTS[first[1].lower()]
    if ".htm" in inner or not (known or ending in ANY_TEXT):
        return None
    if _XML_DECLARATION.match(source) and not (first and first[1].lower() == "html"):
        return "XML"
    return None if _is_html(source, ending in ANY_TEXT) else NOT_HTML


def _is_html(text: str, may_be_anything: bool) -> bool:
    """Most of its names are elements. In a language that is made for HTML, components count too."""
    found = _TAG.findall(text)
    if not found:
        return "</" in text or "<!--" in text or not (_WORD.search(text) if may_be_anything else "<" in text)
    known = {name for name in found if name.lower() in KNOWN or "-" in name}
    components = {name for name in found if name[0].isupper() or "." in name} - known
    if may_be_anything:
        # A script or a recipe may print some HTML, and an XML format may share some of its names.
        lines = [line for line in text.splitlines() if _WORD.search(line)]
        is_markup = lines[0].lstrip().startswith("<") or sum("<" in line for line in lines) * 2 > len(lines)
        if not is_markup or found[0] not in known | components or ("</" not in text and "<" not in lines[0]):
            return False
    return (len(known) + len(components) * (bool(known) or not may_be_anything)) * 2 >= len(set(found))


def _endings(name: str) -> tuple[str, str]:
    *_, inner, ending = "", "", *PurePath(name.lower().removesuffix(".gz")).suffixes
    return inner, ending
