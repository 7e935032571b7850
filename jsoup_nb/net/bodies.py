"""Queries and request bodies, written as browsers write them. A body is bytes, so it can be sent again."""

import json
import mimetypes
import os
import secrets
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import IO, Any, NamedTuple
from urllib.parse import quote_plus

from jsoup_nb.exceptions import InputError, InputTypeError, require_str
from jsoup_nb.parser.codecs import to_bytes
from jsoup_nb.parser.encoding import codec_for

Fields = Mapping[str, Any] | Iterable[tuple[str, Any]]
Content = bytes | str | os.PathLike[str] | IO[bytes]

URLENCODED, MULTIPART = "application/x-www-form-urlencoded", "multipart/form-data"
BINARY = "application/octet-stream"


class RequestBody(NamedTuple):
    content: bytes
    content_type: str


class Upload(NamedTuple):
    filename: str
    content: bytes
    content_type: str


def body_of(
    data: Fields | None, json_value: object, files: Fields | None, body: Content | None, encoding: str | None
) -> RequestBody | None:
    if (data is not None or files is not None) + (json_value is not None) + (body is not None) > 1:
        raise InputError("A request has one body: give data= (with files=, if any), json= or body=.")
    codec = sending_codec(encoding)
    if files is not None:
        return multipart([*pairs_of(data, "data"), *uploads_of(files)], codec)
    if data is not None:
        return RequestBody(urlencoded(pairs_of(data, "data"), codec).encode(), URLENCODED)
    if json_value is not None:
        try:
            return RequestBody(
                json.dumps(json_value, allow_nan=False, separators=(",", ":")).encode(), "application/json"
            )
        except (TypeError, ValueError, RecursionError) as error:
            raise InputError(f"json= cannot be written as JSON: {error}.") from error
    if isinstance(body, str):
        label = "utf-8" if codec == "utf-8" else str(encoding).strip()
        try:
            return RequestBody(body.encode(codec), f"text/plain; charset={label}")
        except UnicodeEncodeError as error:
            raise InputError(f"body= has {body[error.start]!r}, which {label} cannot write.") from error
    return None if body is None else RequestBody(_bytes_of(body, "body="), BINARY)


def sending_codec(label: str | None) -> str:
    """Browsers read a few encodings that they never write, and use UTF-8 in their place."""
    codec = codec_for(label) if label else "utf-8"
    return "utf-8" if codec in ("utf-16-be", "utf-16-le", "replacement") else codec


def encoded(text: str | bytes, codec: str) -> bytes:
    return text if isinstance(text, bytes) else to_bytes(text, codec)


def entries_of(fields: Fields | None, what: str) -> list[tuple[str, Any]]:
    if fields is None:
        return []
    is_iterable = isinstance(fields, Iterable) and not isinstance(fields, str | bytes)
    entries = list(fields.items() if isinstance(fields, Mapping) else fields) if is_iterable else None
    if entries is None or not all(isinstance(entry, tuple | list) and len(entry) == 2 for entry in entries):
        advice = " To send it as it is, use body=." if what == "data" and isinstance(fields, str | bytes) else ""
        raise InputTypeError(f"{what} must be a dict or a list of pairs, not this {type(fields).__name__}.{advice}")
    return [(require_str(name, f"A name in {what}"), value) for name, value in entries]


def pairs_of(fields: Fields | None, what: str) -> list[tuple[str, str | bytes]]:
    """A list gives its name once for each value, and None leaves the name out."""
    pairs: list[tuple[str, str | bytes]] = []
    for name, values in entries_of(fields, what):
        for value in values if isinstance(values, list | tuple) else [values]:
            if isinstance(value, bool):
                pairs.append((name, str(value).lower()))
            elif isinstance(value, str | bytes):
                pairs.append((name, value))
            elif isinstance(value, Iterable | os.PathLike):
                advice = " Nested data goes in json=, and a file in files=." if what == "data" else ""
                raise InputTypeError(
                    f"{what}[{name!r}] must be text or a number, not {type(value).__name__}.{advice}"
                )
            elif value is not None:
                pairs.append((name, str(value)))
    return pairs


def uploads_of(files: Fields | None) -> list[tuple[str, Upload]]:
    return [
        (name, _upload(name, file))
        for name, given in entries_of(files, "files")
        for file in (given if isinstance(given, list) else [given])
    ]


def urlencoded(pairs: Iterable[tuple[str, str | bytes]], codec: str) -> str:
    quoted = ("=".join(quote_plus(encoded(part, codec), safe="*") for part in pair) for pair in pairs)
    return "&".join(quoted).replace("~", "%7E")


def multipart(entries: Iterable[tuple[str, str | bytes | Upload]], codec: str) -> RequestBody:
    def quoted(name: str) -> bytes:
        return encoded(name, codec).replace(b"\n", b"%0A").replace(b"\r", b"%0D").replace(b'"', b"%22")

    boundary = secrets.token_hex(16).encode()
    parts = []
    for name, value in entries:
        parts.append(b'--%b\r\nContent-Disposition: form-data; name="%b"' % (boundary, quoted(name)))
        if isinstance(value, Upload):
            parts.append(
                b'; filename="%b"\r\nContent-Type: %b' % (quoted(value.filename), value.content_type.encode())
            )
        parts += [b"\r\n\r\n", value.content if isinstance(value, Upload) else encoded(value, codec), b"\r\n"]
    return RequestBody(b"".join([*parts, b"--%b--\r\n" % boundary]), f"{MULTIPART}; boundary={boundary.decode()}")


def _upload(name: str, file: Any) -> Upload:
    what, content_type = f"files[{name!r}]", None
    if isinstance(file, tuple) and len(file) in (2, 3):
        filename, file, content_type = file[0], file[1], file[2] if len(file) == 3 else None
    elif isinstance(file, str):
        raise InputTypeError(f"{what} is a str. For a file pass Path(name), and for text (filename, text).")
    else:
        path = file if isinstance(file, os.PathLike) else getattr(file, "name", None)
        filename = Path(path).name if isinstance(path, str | os.PathLike) else name
    guessed, packing = mimetypes.guess_type(require_str(filename, f"The file name of {what}"))
    content_type = content_type or (not packing and guessed) or BINARY
    if not require_str(content_type, f"The type of {what}").isprintable():
        raise InputError(f"The type of {what} has a line break or another control character in it.")
    return Upload(filename, _bytes_of(file, what), content_type)


def _bytes_of(given: object, what: str) -> bytes:
    try:
        if isinstance(given, os.PathLike):
            return Path(given).read_bytes()
        content = given.read() if hasattr(given, "read") else given
    except (OSError, ValueError) as error:
        raise InputError(f"{what} cannot be read: {error}.") from error
    if not isinstance(content, str | bytes | bytearray | memoryview):
        raise InputTypeError(f"{what} must be bytes, a path or an open file, not {type(given).__name__}.")
    return encoded(content, "utf-8") if isinstance(content, str) else bytes(content)
