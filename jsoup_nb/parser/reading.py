"""From whatever the caller gave as `markup` to a `str` or bytes of a size that is allowed."""

import gzip
import io
import os
import re
import zlib
from pathlib import Path
from typing import IO, AnyStr, Protocol, cast

from jsoup_nb.exceptions import InputError, InputTypeError, warn
from jsoup_nb.limits import Limits, exceeded, size_limit
from jsoup_nb.parser.encoding import LabelledBytes, decode_plain_text
from jsoup_nb.parser.formats import NOT_TEXT, is_binary
from jsoup_nb.parser.messages import is_message, page_in
from jsoup_nb.parser.responses import is_response, page_of


class AnyResponse(Protocol):
    """Ours, or one of Django, Flask, requests or httpx."""

    @property
    def headers(self) -> object: ...


Markup = str | bytes | bytearray | memoryview | os.PathLike[str] | IO[str] | IO[bytes] | io.IOBase | AnyResponse

XML_ENDINGS = (".xhtml", ".xht", ".xml", ".svg")  # a browser opens these as XML

_CHUNK = 1 << 20
_URL = re.compile(r"\s*https?://[^\s<>]+\s*", re.IGNORECASE)
_FILE_NAME = re.compile(r"[^<>\n]{1,1000}\.(?:[xm]?html?|xht|xml|svg|eml|mht)(?:\.gz)?\s*", re.IGNORECASE)


def read(markup: object, limits: Limits, *, traced: bool = False, encoding: str | None = None) -> str | bytes:
    """`encoding` is the caller's, for a message whose parts have to be decoded before they can be joined."""
    name, limit = size_limit(limits, traced=traced)
    content: str | bytes
    if isinstance(markup, str | bytes):
        content = markup
    elif isinstance(markup, bytearray | memoryview):
        content = bytes(markup[: limit + 1])
    elif isinstance(markup, os.PathLike):
        path = os.fsdecode(markup)
        if is_message(path):  # its pictures do not count towards what can be traced
            if len(message := read_path(path, limits.size)) > limits.size:
                raise exceeded("size", limits.size)
            content = page_in(message, encoding)
        else:
            content = LabelledBytes(read_path(path, limit))
            content.is_xml = path.lower().removesuffix(".gz").endswith(XML_ENDINGS)
        content.came_from = Path(path).resolve()
    elif is_response(markup):
        content = page_of(markup, limit)
    elif hasattr(markup, "_as_markup"):  # our own Response, which is on a higher floor
        content = markup._as_markup()
    elif hasattr(markup, "read"):
        content = _read_file(markup, limit)  # type: ignore[arg-type]
    else:
        raise InputTypeError(
            f"Markup is a str, bytes, a path, an open file or a response, not {type(markup).__name__}."
        )
    if len(content) > limit:
        raise exceeded(name, limit)
    return content


def read_text(path: os.PathLike[str]) -> str:
    """A file of settings, which must be text."""
    text = decode_plain_text(cast(bytes, read(path, Limits())))
    if is_binary(text):
        raise InputError(f"{os.fsdecode(path)}: {NOT_TEXT} Save it as UTF-8.")
    return text


def warn_if_not_markup(markup: object) -> None:
    if not isinstance(markup, str):
        return
    if _URL.fullmatch(markup):
        warn("This str looks like a URL, but a str is always parsed as markup. To fetch it, use connect(url).")
    elif _FILE_NAME.fullmatch(markup):
        warn("This str looks like a file name, but a str is always parsed as markup. To read it, pass Path(name).")


def read_path(path: str, limit: int) -> bytes:
    with open(path, "rb") as file:
        if not path.lower().endswith(".gz"):
            return _read_file(file, limit)
        try:
            return _read_file(cast(IO[bytes], gzip.open(file)), limit)
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise InputError(f"{path!r} is named .gz but cannot be unpacked: {error}") from error


def _read_file(file: IO[AnyStr], limit: int) -> AnyStr:
    """Read in chunks, so that a file past the limit is never read whole."""
    chunks = [file.read(min(_CHUNK, limit + 1))]
    size = len(chunks[0])
    while chunks[-1] and size <= limit:
        chunks.append(file.read(min(_CHUNK, limit + 1 - size)))
        size += len(chunks[-1])
    return chunks[0][:0].join(chunks)
