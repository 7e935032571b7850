"""The HTML in an email, or in a page that a browser saved as a single file. Both are MIME messages."""

import re

from jsoup_nb.exceptions import InputError
from jsoup_nb.parser.encoding import LabelledBytes, from_header

# Mail servers may pad lines. After a soft line break's `=`, the standard library would keep it all as text.
_PADDED_BREAK = re.compile(rb"=[ \t]+(?=\r?\n)")


def is_message(path: str) -> bool:
    return path.lower().removesuffix(".gz").endswith((".eml", ".mht", ".mhtml"))


def html_part(data: bytes) -> LabelledBytes:
    """The charset in the part's header counts as one in a response's header does."""
    data = data.removeprefix(b"\xef\xbb\xbf").lstrip()
    if not data:
        raise InputError("The message is empty.")
    content, charset, is_quoted = _body(data)
    if is_quoted and _PADDED_BREAK.search(data):
        content, charset, _ = _body(_PADDED_BREAK.sub(b"=", data))
    labelled = LabelledBytes(content)
    labelled.label = from_header(charset)
    return labelled


def _body(data: bytes) -> tuple[bytes, str, bool]:
    """Its bytes, its charset, and whether it was quoted-printable."""
    import email.policy  # slow to load, and seldom needed

    try:
        message = email.message_from_bytes(data, policy=email.policy.default)
        part = message.get_body(preferencelist=("html",))
        if part is not None:
            content = part.get_payload(decode=True)
            assert isinstance(content, bytes)
            is_quoted = "quoted-printable" in part.get("content-transfer-encoding", "").lower()
            return content, part.get_content_charset(""), is_quoted
        kind = message.get_content_type()
    except (AttributeError, LookupError, RecursionError, ValueError) as error:  # how `email` meets some damage
        raise InputError("The message is damaged: its headers or its parts cannot be read.") from error
    if not message.keys():
        raise InputError(
            "The file is named as a message, but begins with no headers. If it is HTML, name it .html."
        )
    raise InputError(f"The message has no HTML part, other than in attachments: it is {kind:.60}.")
