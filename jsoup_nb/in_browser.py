"""Under Pyodide, the browser does the work of the libraries that have no build for it."""

import sys
from functools import cache
from typing import Any

from jsoup_nb.exceptions import MissingExtraError

IN_BROWSER = sys.platform == "emscripten"


def resolve_url(base: str, reference: str) -> str:
    from js import URL

    url = URL.parse(reference, base) or URL.parse(reference)
    return str(url.href) if url else ""


def hostname(url: str) -> str:
    from js import URL

    return str(URL.new(url).hostname)


@cache
def graphviz_loading() -> Any:
    """A future for @viz-js/viz, which is Graphviz as WebAssembly. The site carries it in the wheel `viz_js`."""
    from asyncio import ensure_future
    from importlib.resources import files

    from pyodide.code import run_js

    try:
        script = files("viz_js").joinpath("viz.js").read_text("utf-8")
    except ImportError as error:
        raise MissingExtraError("In a browser, a drawing needs the Graphviz that `make site` packs.") from error
    return ensure_future(run_js(f"{script}\n;Viz.instance()"))


def lay_out(source: str, format: str, engine: str) -> bytes:
    from pyodide.ffi import can_run_sync, run_sync

    if format in ("png", "pdf"):
        raise MissingExtraError(f"In a browser, a drawing can be saved as SVG but not as {format.upper()}.")
    loading = graphviz_loading()
    if not loading.done() and not can_run_sync():
        raise MissingExtraError("Graphviz is still loading. Run this again to see the drawing.")
    viz = loading.result() if loading.done() else run_sync(loading)
    return str(viz.renderString(source, format=format, engine=engine)).encode()
