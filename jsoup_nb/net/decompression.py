"""Undoing a Content-Encoding, a bounded piece at a time.

httpx2's decoders would not do: they take a deflate stream that is cut short for a whole one, and refuse the stray
bytes after a gzip stream that browsers ignore.
"""

import zlib
from collections.abc import Iterable, Iterator
from itertools import chain

from jsoup_nb.net.deadline import Deadline

_PIECE = 1 << 16
_MOST_LAYERS = 4
_GZIP_MAGIC = b"\x1f\x8b"


class DecompressionError(Exception):
    """The argument is a sentence that says why."""


class CutShortError(DecompressionError):
    pass


def layers_of(header: str) -> list[str]:
    """Browsers pass over a name that is no compression at all, such as "identity" or "utf-8"."""
    names = [name.strip().removeprefix("x-") for name in header.lower().split(",")]
    return [name for name in names if name in ("gzip", "deflate", "br", "zstd", "compress")]


def decompressed(chunks: Iterable[bytes], layers: list[str], deadline: Deadline) -> Iterable[bytes]:
    if len(layers) > _MOST_LAYERS:
        raise DecompressionError(f"The body is compressed more than {_MOST_LAYERS} times over.")
    for layer in reversed(layers):
        if layer not in ("gzip", "deflate"):
            raise DecompressionError(f"The body is compressed with {layer}; only gzip and deflate can be read.")
        chunks = _inflated(iter(chunks), layer, deadline)
    return chunks


def _inflated(chunks: Iterator[bytes], layer: str, deadline: Deadline) -> Iterator[bytes]:
    start = _two_bytes(b"", chunks)
    while start:
        stream = zlib.decompressobj(_format(layer, start))
        for chunk in chain([start], chunks):
            while not stream.eof:
                deadline.check()
                try:
                    piece = stream.decompress(chunk, _PIECE)
                except zlib.error as error:
                    raise DecompressionError(
                        f"The body is not valid {layer}: {str(error).rpartition(': ')[2]}."
                    ) from error
                yield piece
                chunk = stream.unconsumed_tail
                if not chunk and len(piece) < _PIECE:
                    break
            if stream.eof:
                break
        else:
            raise CutShortError(f"The body was cut short in the middle of its {layer} data.")
        start = _two_bytes(stream.unused_data, chunks)
        if not start.startswith(_GZIP_MAGIC):  # or else another member follows
            return


def _two_bytes(data: bytes, chunks: Iterator[bytes]) -> bytes:
    """At least that many, unless the body ends."""
    while len(data) < 2 and (chunk := next(chunks, None)) is not None:
        data += chunk
    return data


def _format(layer: str, start: bytes) -> int:
    if layer == "gzip":
        return zlib.MAX_WBITS | 16
    has_zlib_header = start[0] & 0x0F == 8 and int.from_bytes(start[:2]) % 31 == 0
    return zlib.MAX_WBITS if has_zlib_header else -zlib.MAX_WBITS  # some servers leave it out
