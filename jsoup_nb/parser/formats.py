"""Knows, by how they begin, the files that are mistaken for markup. They are named, and parsed all the same."""

import re

from jsoup_nb.exceptions import warn

_HEAD = 2048
_RIGHT_FILE = "Check that it is the right file."
_SAVE_AS = 'Save it as a "Web Page" first.'

# The first that matches counts.
_FORMATS = (
    (rb"%PDF-\d", "a PDF", _RIGHT_FILE),
    (rb"\x89PNG\r?\n", "a PNG image", _RIGHT_FILE),
    (rb"\xff\xd8\xff", "a JPEG image", _RIGHT_FILE),
    (rb"GIF8[79]a.{0,8}[\0-\x08\x80-\xff]", "a GIF image", _RIGHT_FILE),
    (rb"RIFF....WEBP", "a WebP image", _RIGHT_FILE),
    (rb"\0...ftyp(?:avi[fs]|hei[cx]|mif1)", "an AVIF or HEIC image", _RIGHT_FILE),
    (rb"BM....\0{4}", "a BMP image", _RIGHT_FILE),
    (rb"II\*\0|MM\0\*", "a TIFF image", _RIGHT_FILE),
    (rb"\0\0\x01\0[^\0]\0", "an ICO image", _RIGHT_FILE),
    (rb"PK\x03\x04.*?(?:\[Content_Types]|word/|xl/|ppt/)", "an Office file (.docx, .xlsx or .pptx)", _SAVE_AS),
    (rb"PK\x03\x04|PK\x05\x06", "a ZIP archive", "Unpack it first."),
    (rb"\xd0\xcf\x11\xe0", "an Office file (.doc, .xls or .ppt)", _SAVE_AS),
    (rb"\{\\rtf1", "an RTF document", _SAVE_AS),
    (rb"\x1f\x8b\x08", "gzip data", "Unpack it first; only a file whose name ends in .gz is unpacked for you."),
    (rb"bplist00", "a Safari web archive or another property list", 'Save the page as "Page Source".'),
    (
        rb"(?i)(?=[\w-]+:)(?:[^\r\n]+\r?\n)*?content-type:\s*multipart/related",
        "MHTML (a page and its resources in one MIME message)",
        "Give its path, with a name that ends in .mhtml.",
    ),
    (
        rb"(?i)(?=[\w-]+:)(?:[^\r\n]+\r?\n)*?(?:mime-version|content-transfer-encoding|received):",
        "an email",
        "Give its path, with a name that ends in .eml.",
    ),
    (rb"(?:[\t-~]\0\0\0){3}|(?:\0\0\0[\t-~]){3}", "UTF-32 with no byte order mark", "Save it as UTF-8."),
)


def warn_if_another_format(content: str | bytes, codec: str | None) -> bool:
    """`codec` is what bytes are about to be read as. True if there was a warning."""
    head = content[:_HEAD]
    if isinstance(head, str):
        head = head.encode("latin-1", "replace")
    if head.startswith(b"<") and b"\0" not in head:
        return False
    for signature, name, advice in _FORMATS:
        if re.match(signature, head, re.DOTALL):
            warn(f"This looks like {name}, which is not read as such: the tree will make no sense. {advice}")
            return True
    if not (codec or "").startswith(("utf-16", "utf-32")) and (label := _unmarked_utf_16(head)):
        advice = f"Save it as UTF-8, or name {label} with encoding=." if codec else f"Decode its bytes as {label}."
        warn(f"This looks like UTF-16 with no byte order mark, so no tag is recognised. {advice}", UnicodeWarning)
        return True
    return False


def _unmarked_utf_16(head: bytes) -> str | None:
    """A tag with a NUL beside each letter. Whether it stands at an odd or an even offset gives the byte order."""
    tag = re.search(rb"<\0[!?A-Za-z]\0[\t-~]\0[^\0]", head)
    if tag is None:
        return None
    return "utf-16be" if tag.start() % 2 else "utf-16le"
