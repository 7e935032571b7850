"""Which doctypes put a page in quirks mode (#the-initial-insertion-mode)."""

from jsoup_nb.parser.sink import QuirksMode
from jsoup_nb.parser.tokens import Doctype
from jsoup_nb.strings import ascii_lower

_QUIRKY_PUBLIC_IDS = ("-//w3o//dtd w3 html strict 3.0//en//", "-/w3c/dtd html 4.0 transitional/en", "html")
_QUIRKY_SYSTEM_ID = "http://www.ibm.com/data/dtd/v11/ibmxhtml1-transitional.dtd"
_QUIRKY_DTDS = {
    "+//silmaril": ["html pro v0r11 19970101"],
    "-//as": ["html 3.0 aswedit + extensions"],
    "-//advasoft ltd": ["html 3.0 aswedit + extensions"],
    "-//ietf": [
        *("html", "html 2.0", "html 2.1e", "html 3", "html 3.0", "html 3.2", "html 3.2 final"),
        *("html strict", "html 2.0 strict"),
        *(f"html{strict} level {level}" for strict in ("", " strict") for level in "0123"),
        *(f"html 2.0{strict} level {level}" for strict in ("", " strict") for level in "12"),
    ],
    "-//metrius": ["metrius presentational"],
    "-//microsoft": [
        f"internet explorer {version} {kind}"
        for version in ("2.0", "3.0")
        for kind in ("html", "html strict", "tables")
    ],
    "-//netscape comm. corp.": ["html", "strict html"],
    "-//o'reilly and associates": ["html 2.0", "html extended 1.0", "html extended relaxed 1.0"],
    "-//sq": ["html 2.0 hotmetal + extensions"],
    "-//softquad software": ["hotmetal pro 6.0::19990601::extensions to html 4.0"],
    "-//softquad": ["hotmetal pro 4.0::19971010::extensions to html 4.0"],
    "-//spyglass": ["html 2.0 extended"],
    "-//sun microsystems corp.": ["hotjava html", "hotjava strict html"],
    "-//w3c": [
        *("html 3 1995-03-24", "html 3.2 draft", "html 3.2 final", "html 3.2", "html 3.2s draft"),
        *("html 4.0 frameset", "html 4.0 transitional"),
        *("html experimental 19960712", "html experimental 970421", "w3 html"),
    ],
    "-//w3o": ["w3 html 3.0"],
    "-//webtechs": ["mozilla html 2.0", "mozilla html"],
}
_QUIRKY_PREFIXES = tuple(f"{owner}//dtd {dtd}//" for owner, dtds in _QUIRKY_DTDS.items() for dtd in dtds)
_LOOSE_HTML_4 = ("-//w3c//dtd html 4.01 frameset//", "-//w3c//dtd html 4.01 transitional//")
_LOOSE_XHTML = ("-//w3c//dtd xhtml 1.0 frameset//", "-//w3c//dtd xhtml 1.0 transitional//")


def quirks_mode_of(doctype: Doctype) -> QuirksMode:
    public_id = ascii_lower(doctype.public_id or "")
    system_id = ascii_lower(doctype.system_id or "")
    if (
        doctype.force_quirks
        or doctype.name != "html"
        or public_id in _QUIRKY_PUBLIC_IDS
        or public_id.startswith(_QUIRKY_PREFIXES)
        or system_id == _QUIRKY_SYSTEM_ID
    ):
        return "quirks"
    if public_id.startswith(_LOOSE_HTML_4):
        return "limited-quirks" if system_id else "quirks"
    return "limited-quirks" if public_id.startswith(_LOOSE_XHTML) else "no-quirks"
