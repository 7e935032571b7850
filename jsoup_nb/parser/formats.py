"""Notices input that is not markup. It draws a warning, and is parsed all the same."""

import re

from jsoup_nb.exceptions import join_messages, warn
from jsoup_nb.parser.encoding import ENCODING_OPTION

NOT_TEXT = "This is not text: it is full of control characters."
NOT_TEXT_REMEDY = join_messages(
    "Check that it is the right file, and not compressed. "
    "If it is UTF-16 with no byte order mark, name utf-16le or utf-16be with ",
    ENCODING_OPTION,
)

_SAMPLE = 2048
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a]")
_TAG = re.compile(r"\s*<[!?/A-Za-z]")
# Formats that begin as text does. The first that matches counts.
_TEXT_FORMATS = (
    (r"%PDF-\d", "a PDF", "Check that it is the right file."),
    (r"\{\\rtf1", "an RTF document", 'Save it as a "Web Page" first.'),
    (
        r"(?i)(?=[\w-]+:)(?:[^\r\n]+\r?\n)*?content-type:\s*multipart/related",
        "MHTML (a page and its resources in one MIME message)",
        "Give its path, with a name that ends in .mhtml.",
    ),
    (
        r"(?i)(?=[\w-]+:)(?:[^\r\n]+\r?\n)*?(?:mime-version|content-transfer-encoding|received):",
        "an email",
        "Give its path, with a name that ends in .eml.",
    ),
)


def is_binary(text: str) -> bool:
    """About one in twelve random bytes is a control character. What begins with a tag needs more evidence."""
    sample = text[:_SAMPLE]
    controls = len(_CONTROL.findall(sample))
    return controls >= max(16 if _TAG.match(sample) else 4, len(sample) / 24)


def warn_if_another_format(text: str) -> bool:
    """True if there was a warning."""
    for signature, name, advice in () if text.startswith("<") else _TEXT_FORMATS:
        if re.match(signature, text[:_SAMPLE]):
            warn(f"This looks like {name}, which is not read as such: the tree will make no sense. {advice}")
            return True
    if is_binary(text):
        warn(join_messages(NOT_TEXT, " ", NOT_TEXT_REMEDY), UnicodeWarning)
        return True
    return False
