"""The page in an email, or in a file that a browser saved as MHTML. Both are MIME messages."""

from __future__ import annotations

import binascii
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, cast

from jsoup_nb import urls
from jsoup_nb.exceptions import InputError, warn
from jsoup_nb.parser import encoding as encodings
from jsoup_nb.parser.codecs import web_name
from jsoup_nb.parser.encoding import LabelledBytes, SourcedLabel
from jsoup_nb.parser.prescan import declared_in_meta_tags
from jsoup_nb.strings import excerpt

if TYPE_CHECKING:
    from email.message import EmailMessage

_PAGES = ("text/html", "application/xhtml+xml")
_SAVED_XML = ("image/svg+xml", "application/xml", "text/xml")  # pages only where a browser saved them
_CUT_SHORT = "The message is cut short, so its HTML is not whole. Save or download it again."

# The standard library misreads a soft line break that a mail server has padded, or that ends in a lone CR.
_SOFT_BREAK = re.compile(rb"=[ \t]*+(?:\r\n?|\n|\Z)")
_NOT_ENCODED = re.compile(r"|[78]-?bits?|binary")
# The first two alternatives pass over comments and raw text, where a tag is not a tag.
_SAVED_SHADOW_ROOT = re.compile(
    rb"<!--.*?(?:-->|\Z)|<(script|style|xmp|noembed|noframes)\b[^<>]*+(?<!/)>.*?(?:</\1|\Z)"
    rb"""|(?P<tag><template\s++shadowmode=["']?(?:open|closed)\b["']?(?:\s++shadowdelegatesfocus)?)""",
    re.DOTALL,
)
_FRAME_TAG = re.compile(r"<(?:!doctype|\?xml|/?html|/?head|body)(?:\s[^<>]*+)?>", re.IGNORECASE)
_CHARSET_TAG = re.compile(r"<meta\s(?=[^<>]*charset)[^<>]*+>", re.IGNORECASE)
_BODY_START = re.compile(r"<body(?:\s[^<>]*+)?>", re.IGNORECASE)
_FRAME_END = re.compile(r"(?:</body>\s*+)?</html>\s*+\Z|</body>\s*+\Z", re.IGNORECASE)


def is_message(path: str) -> bool:
    return path.lower().removesuffix(".gz").endswith((".eml", ".mht", ".mhtml"))


def page_in(data: bytes, encoding: str | None) -> LabelledBytes:
    """What a mail program or a browser shows of the message. `encoding` overrules its charsets."""
    import email.policy  # slow to load, and seldom needed

    data = data.removeprefix(b"\xef\xbb\xbf").lstrip()
    if not data:
        raise InputError("The message is empty.")
    try:
        message = email.message_from_bytes(data, policy=email.policy.default)
        shown = _shown_parts(message, "", _PAGES + _SAVED_XML * ("snapshot-content-location" in message))
        if not shown:
            raise InputError(_why_no_page(message))
        cut = _last_part_if_cut(message)
        pages = [_page(part, location, is_cut=part is cut) for part, location in shown]
        # What follows the page in a multipart/related is only its resources.
        if cut is not None and cut is not shown[-1][0] and message.get_content_subtype() != "related":
            warn("The message is cut short after the HTML that was read, so a later part may be missing.")
    except InputError:
        raise
    except (AttributeError, LookupError, RecursionError, ValueError) as error:  # how `email` meets some damage
        raise InputError("The message is damaged: its headers or its parts cannot be read.") from error
    return pages[0] if len(pages) == 1 else _joined(pages, encoding)


def resources_in(data: bytes, base: str) -> Iterator[tuple[str, str, bytes]]:
    """The URL, type and bytes of each part that the page may link to. A damaged one is passed over."""
    import email.policy

    message = email.message_from_bytes(data.removeprefix(b"\xef\xbb\xbf").lstrip(), policy=email.policy.default)
    for part in message.walk():
        with suppress(InputError, AttributeError, LookupError, ValueError):
            location, name = (
                "".join(part.get(key, "").split()).strip('"<>') for key in ("content-location", "content-id")
            )
            content = b"" if part.is_multipart() else _decoded(part)[0]
            for url in filter(None, [location and urls.resolve(base, location), name and f"cid:{name}"]):
                yield url.partition("#")[0], str(part.get("content-type", "")), content


def _shown_parts(part: EmailMessage, base: str, kinds: tuple[str, ...]) -> list[tuple[EmailMessage, str]]:
    """Each with its URL (RFC 2046 section 5.1, RFC 2387, RFC 2557 section 5)."""
    if part.is_attachment():
        return []
    for name in ("snapshot-content-location", "content-base", "content-location"):
        if url := "".join(part.get(name, "").split()).strip('"'):  # a long one is folded
            base = urls.resolve(base, url) or base
    kind, children = part.get_content_type(), _children(part)
    if kind in kinds:
        return [(part, base)]
    if part.get_content_maintype() == "message" and part.get_content_disposition() != "inline":
        return []
    if kind == "multipart/alternative":
        children = children[::-1]  # the last is the best
    elif kind == "multipart/related":  # one part is the page, and the others are its frames and pictures
        start = str(part.get_param("start", "")).strip("<> ")
        children = [
            each for each in children if start and each.get("content-id", "").strip("<> ") == start
        ] or children
    else:
        shown = [each for child in children for each in _shown_parts(child, base, kinds)]
        return [each for each in shown if not _is_a_file(each[0])] or shown[:1]
    return next(filter(None, (_shown_parts(child, base, kinds) for child in children)), [])


def _children(part: EmailMessage) -> list[EmailMessage]:
    return cast("list[EmailMessage]", part.get_payload()) if part.is_multipart() else []


def _is_a_file(part: EmailMessage) -> bool:
    """Some programs mark an attachment only by giving it a name."""
    return bool(part.get_filename()) and part.get_content_disposition() != "inline"


def _last_part_if_cut(part: EmailMessage) -> EmailMessage | None:
    """The part in which the file ends, if no boundary comes after it."""
    from email.errors import CloseBoundaryNotFoundDefect

    is_cut = False
    while children := _children(part):
        if part.get_content_maintype() == "multipart":
            if not any(isinstance(defect, CloseBoundaryNotFoundDefect) for defect in part.defects):
                return part if is_cut else None
            is_cut = True
        part = children[-1]
    return part if is_cut else None


def _why_no_page(message: EmailMessage) -> str:
    if not message.keys():
        return "The file is named as a message, but begins with no headers. If it is HTML, name it .html."
    if _last_part_if_cut(message) is not None:
        return "The message is cut short, and has no HTML part before that. Save or download it again."
    if any(part.get_content_maintype() == "multipart" and not part.is_multipart() for part in message.walk()):
        return "The message is damaged or cut short: the boundary that begins its parts is missing."
    return f"The message has no HTML part, other than in attachments: it is {message.get_content_type():.60}."


def _page(part: EmailMessage, location: str, *, is_cut: bool) -> LabelledBytes:
    content, stops_midway = _decoded(part)
    # Some programs leave out the last boundary or base64's padding, after a page that is whole.
    if (is_cut or stops_midway) and not content.rstrip().lower().endswith(b"</html>"):
        raise InputError(_CUT_SHORT)
    page = LabelledBytes(
        _SAVED_SHADOW_ROOT.sub(_in_standard_spelling, content) if b"shadowmode" in content else content
    )
    page.label = encodings.from_header(part.get_content_charset(""))
    page.is_xml, page.location = part.get_content_type() != "text/html", location
    # Chromium names the encoding of saved XHTML only in a <meta>, which an XML parser does not heed.
    if page.is_xml and not page.label and (codec := encodings.first_known(declared_in_meta_tags(content))):
        page.label = SourcedLabel(web_name(codec), "from a <meta> tag")
    return page


def _decoded(part: EmailMessage) -> tuple[bytes, bool]:
    """Its bytes, and whether they stop inside an escape. `email` gives back unchanged what it cannot decode."""
    name = part.get("content-transfer-encoding", "").partition("(")[0].strip('\t ";').lower()
    del part["content-transfer-encoding"]
    raw = cast(bytes, part.get_payload(decode=True))
    if _NOT_ENCODED.fullmatch(name):
        return raw, False
    if name == "quoted-printable":
        return binascii.a2b_qp(_SOFT_BREAK.sub(b"", raw)), bool(re.fullmatch(rb"=[0-9A-F]", raw[-2:]))
    if name != "base64":
        raise InputError(f"The message's HTML is encoded as '{excerpt(name)}', which cannot be decoded.")
    letters = b"".join(raw.split())
    runs = re.findall(rb"[^=]+", letters)  # some programs pad every line
    if re.search(rb"[^A-Za-z0-9+/=]", letters) or any(len(run) % 4 == 1 for run in runs[:-1]):
        raise InputError("The message is damaged: its HTML is said to be in base64, but is not.")
    if runs and len(runs[-1]) % 4 == 1:
        raise InputError(_CUT_SHORT)
    stops_midway = bool(runs) and len(runs[-1]) % 4 > 0 and not letters.endswith(b"=")
    return b"".join(binascii.a2b_base64(run + b"==") for run in runs), stops_midway


def _in_standard_spelling(match: re.Match[bytes]) -> bytes:
    """Chromium saves `shadowrootmode` as `shadowmode`, and `shadowrootdelegatesfocus` likewise."""
    return match[0].replace(b"shadow", b"shadowroot") if match["tag"] else match[0]


def _joined(pages: list[LabelledBytes], label: str | None) -> LabelledBytes:
    """One body with the content of them all. A mail program splits the text so around an attachment."""
    texts, ending = [], ""
    for number, page in enumerate(pages):
        encoding = encodings.sniff(page, label, xml=page.is_xml)
        text = encodings.decode(page, encoding).removeprefix("\ufeff")
        encodings.warn_if_damaged(page, text, encoding)
        if end := _FRAME_END.search(text):
            text, ending = text[: end.start()], ending if number else end[0]
        if number:
            head_size = body.end() if (body := _BODY_START.search(text)) else len(text)
            text = _FRAME_TAG.sub("", text[:head_size]) + text[head_size:]
        texts.append(_CHARSET_TAG.sub("", text))  # it would be untrue of the whole
    joined = LabelledBytes(("\n".join(texts) + ending).encode("utf-8-sig"))  # the mark overrules every label
    joined.is_xml, joined.location = all(page.is_xml for page in pages), pages[0].location
    return joined
