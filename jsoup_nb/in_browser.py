"""Under Pyodide, the browser does the work of the libraries that have no build for it."""

import sys

IN_BROWSER = sys.platform == "emscripten"


def resolve_url(base: str, reference: str) -> str:
    from js import URL

    url = URL.parse(reference, base) or URL.parse(reference)
    return str(url.href) if url else ""


def hostname(url: str) -> str:
    from js import URL

    return str(URL.new(url).hostname)


def encoding_name(label: str) -> str | None:
    from js import TextDecoder
    from pyodide.ffi import JsException

    try:
        return str(TextDecoder.new(label).encoding)
    except JsException:
        return None


def decode(data: bytes, encoding: str) -> str:
    """A byte order mark stays in the text."""
    from js import TextDecoder
    from pyodide.ffi import to_js

    return str(TextDecoder.new(encoding, ignoreBOM=True).decode(to_js(data)))
