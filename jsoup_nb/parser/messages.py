"""The HTML in an email, or in a page that a browser saved as a single file. Both are MIME messages."""

from jsoup_nb.exceptions import InputError
from jsoup_nb.parser.encoding import Encoding, decode, first_known, warn_if_damaged


def is_message(path: str) -> bool:
    return path.lower().removesuffix(".gz").endswith((".eml", ".mht", ".mhtml"))


def html_part(data: bytes, path: str) -> str | bytes:
    """Text if the message names the part's encoding. Otherwise bytes, as the page itself may declare one."""
    import email.policy  # slow to load, and seldom needed

    message = email.message_from_bytes(data.removeprefix(b"\xef\xbb\xbf").lstrip(), policy=email.policy.default)
    part = message.get_body(preferencelist=("html",))
    if part is None:
        raise InputError(f"{path!r} has no HTML part: read as an email, it is {message.get_content_type()}.")
    content = part.get_payload(decode=True)
    assert isinstance(content, bytes)
    codec = first_known([part.get_content_charset("")])
    if codec is None:
        return content
    encoding = Encoding(codec, "from the message's Content-Type", certain=True)
    text = decode(content, encoding)
    warn_if_damaged(content, text, encoding)
    return text
