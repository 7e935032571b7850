"""The Encoding Standard's labels, decoders and encoders. No other module knows which library does the work.

w3lib decodes, or under Pyodide the browser's `TextDecoder`; endec encodes. They are imported late, since most
markup arrives as text. An encoding goes by the name of Python's codec.
"""

import codecs
import re

from jsoup_nb.in_browser import IN_BROWSER
from jsoup_nb.urls import well_formed

# Where w3lib's codec is not spelled as the Encoding Standard's name, or nearly so.
_WEB_NAMES = {
    "big5hkscs": "big5",
    "cp866": "ibm866",
    "cp874": "windows-874",
    "cp932": "shift_jis",
    "cp949": "euc-kr",
    "euc_jp": "euc-jp",
    "iso2022_jp": "iso-2022-jp",
    "mac-cyrillic": "x-mac-cyrillic",
    "mac-roman": "macintosh",
    "utf-16-be": "utf-16be",
    "utf-16-le": "utf-16le",
}
_CODECS = {name: codec for codec, name in _WEB_NAMES.items()} | {"iso-8859-8-i": "iso8859-8"}
# TextDecoder refuses these labels. A page in one of them is read as a single U+FFFD.
_REPLACED = {"csiso2022kr", "hz-gb-2312", "iso-2022-cn", "iso-2022-cn-ext", "iso-2022-kr", "replacement"}
_MARKS = {codecs.BOM_UTF8: "utf-8", codecs.BOM_UTF16_BE: "utf-16-be", codecs.BOM_UTF16_LE: "utf-16-le"}


def web_name(codec: str) -> str:
    return _WEB_NAMES.get(codec) or re.sub("^cp", "windows-", codec).replace("iso8", "iso-8")


def read_bom(data: bytes) -> tuple[str | None, bytes]:
    """The codec that the first bytes call for, and the mark. UTF-16 that begins `<?x` needs no mark."""
    for mark, codec in _MARKS.items():
        if data.startswith(mark):
            return codec, mark
    return next((codec for codec in ("utf-16-be", "utf-16-le") if data.startswith("<?x".encode(codec))), None), b""


def resolve_encoding(label: str) -> str | None:
    if not IN_BROWSER:
        from w3lib import encoding

        return encoding.resolve_encoding(label)
    if label.strip().lower() in _REPLACED:
        return "replacement"
    name = _name_in_browser(label) or _name_from_python(label)
    return name and (_CODECS.get(name) or name.replace("windows-", "cp").replace("iso-8", "iso8"))


def _name_in_browser(label: str) -> str | None:
    from js import TextDecoder
    from pyodide.ffi import JsException

    try:
        return str(TextDecoder.new(label).encoding)
    except JsException:
        return None


def _name_from_python(label: str) -> str | None:
    """Python's own spellings, such as `latin_1` and `cp932`, are labels for w3lib too."""
    try:
        return _name_in_browser(web_name(codecs.lookup(label).name))
    except (LookupError, ValueError):
        return None


def to_unicode(data: bytes, codec: str) -> str:
    if not IN_BROWSER:
        from w3lib import encoding

        return encoding.to_unicode(data, codec)
    if codec == "replacement":
        return "\ufffd" if data else ""
    from js import TextDecoder
    from pyodide.ffi import to_js

    return str(TextDecoder.new(web_name(codec), ignoreBOM=True).decode(to_js(data)))  # the mark stays, as in w3lib


def to_bytes(text: str, codec: str) -> bytes:
    """By the standard's tables, since Python's lack characters such as € in GBK and ① in EUC-JP."""
    try:
        import endec
    except ImportError:  # it has no wheel for the newest Python, where we must still install
        return well_formed(text).encode(codec, "xmlcharrefreplace")
    return bytes(endec.encode(well_formed(text), web_name(codec), "xmlcharrefreplace"))
