"""A graph that shows itself, whether or not Graphviz's `dot` is installed."""

import base64
import os
import re
import shutil
import subprocess
from functools import cache
from html import escape
from pathlib import Path
from typing import Any

import graphviz
from markupsafe import Markup

from jsoup_nb import in_browser
from jsoup_nb.exceptions import InputError, MissingExtraError
from jsoup_nb.files import write_whole
from jsoup_nb.pickles import stored
from jsoup_nb.strings import visible
from jsoup_nb.views.drawings.palette import FAINT, INK, LINE, PAPER, dark_style

FONT = "Helvetica,Arial,DejaVu Sans,sans-serif"
MONO = "Liberation Mono,Menlo,Consolas,DejaVu Sans Mono,monospace"
ROOM = 700  # in points: how wide a picture can be before a notebook shrinks it

# An untrusted notebook strips inline SVG, but keeps an image given as data.
_IMAGE = Markup('<img src="data:image/svg+xml;base64,{}" alt="{}" style="max-width:100%;border-radius:6px">')
_SVG_PREAMBLE = re.compile(r"\A.*?(?=<svg)|<!--.*?-->\n?|<title>.*?</title>\n?", re.DOTALL)
_PICTURES = (".svg", ".png", ".pdf")
_SOURCES = (".dot", ".gv", ".txt", "")


def label_text(text: str) -> str:
    """Any text, made fit to stand inside an HTML-like label."""
    # Graphviz 2 refuses a "]" that stands alone.
    return escape(visible(text)).replace("\\", "\\\\").replace("]", "&#93;") or " "


def plain_label(text: str) -> str:
    """Any text as an ordinary label, which stays centred in whatever font the viewer has."""
    label: str = graphviz.escape(visible(text).replace("&", "&amp;"))  # its class tells graphviz it is not markup
    return label


def themed_image(svg: str, description: str) -> str:
    themed = svg.replace("</svg>", f"{dark_style()}</svg>")
    return str(_IMAGE.format(base64.b64encode(themed.encode()).decode(), description))


@cache
def _has_engine(dot: str, engine: str) -> bool:
    """Some systems ship the engines other than `dot` in a package of their own."""
    trial = f'digraph {{ layout="{engine}" }}'.encode()
    return engine == "dot" or subprocess.run([dot], input=trial, capture_output=True).returncode == 0


def _lay_out_with_pygraphviz(source: str, format: str, engine: str) -> bytes:
    try:
        import pygraphviz
    except ImportError as error:
        raise MissingExtraError.of("Laying out a drawing without Graphviz", "pygraphviz", "lab") from error
    picture: bytes = pygraphviz.AGraph().from_string(source).draw(format=format, prog=engine)
    return picture


def _lay_out_in_browser(source: str, format: str, engine: str) -> bytes:
    """There Graphviz has no fonts. It knows the widths of a few by name, and takes any list of names for Times."""
    known = {MONO: "Liberation Mono", FONT: "Liberation Sans"}
    for fonts, name in known.items():
        source = source.replace(f'"{fonts}"', f'"{name}"')
    picture = in_browser.lay_out(source, format, engine)
    for fonts, name in known.items():
        picture = picture.replace(f'font-family="{name}"'.encode(), f'font-family="{fonts}"'.encode())
    return picture


@stored
class Drawing(graphviz.Digraph):  # type: ignore[misc]
    """A `graphviz.Digraph` that needs no `dot` where pygraphviz is installed, and shows as text with neither."""

    description = "A drawing"
    as_text = ""

    @classmethod
    def blank(cls, description: str, as_text: str, **graph_attributes: str) -> "Drawing":
        drawing = cls(
            graph_attr={"bgcolor": PAPER, "pad": "0.2", "fontname": FONT, "fontsize": "10", "fontcolor": FAINT}
            | graph_attributes,
            node_attr={"fontname": MONO, "fontsize": "11", "fontcolor": INK, "shape": "box", "margin": "0.1,0.05"}
            | {"width": "0.4", "height": "0.3"},
            edge_attr={"fontname": MONO, "fontsize": "10", "fontcolor": INK, "color": LINE},
        )
        drawing.description, drawing.as_text = description, as_text
        return drawing

    def pipe(self, format: str | None = None, *args: Any, encoding: str | None = None, **options: Any) -> Any:
        engine = self.graph_attr.get("layout") or options.get("engine") or self.engine
        if (dot := shutil.which("dot")) and _has_engine(dot, engine):
            return super().pipe(format, *args, encoding=encoding, **options)
        lay_out = _lay_out_in_browser if in_browser.IN_BROWSER else _lay_out_with_pygraphviz
        picture = lay_out(self.source, format or self.format, engine)
        return picture.decode(encoding) if encoding else picture

    def save(self, filename: str | os.PathLike[str] | None = None, directory: Any = None, **options: Any) -> str:
        """Write a picture to a .svg, .png or .pdf file, or the DOT source to .dot, .gv, .txt or a bare name."""
        path = Path(directory or self.directory, filename or self.filename)
        if path.suffix.lower() in _SOURCES or "skip_existing" in options:  # `render` saves its input so
            return str(super().save(filename, directory=directory, **options))
        if path.suffix.lower() not in _PICTURES:
            raise InputError(
                f"A drawing cannot be saved as {visible(path.suffix)}. "
                "End the name with .svg, .png or .pdf for a picture, or with .dot for the source."
            )
        suffix = path.suffix[1:].lower()
        drawing = self.copy()
        if suffix == "png":
            drawing.graph_attr.setdefault("dpi", "192")  # sharp on a slide
        picture = drawing.pipe(suffix, quiet=True)
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, picture)
        return str(path)

    def _repr_mimebundle_(self, include: object = None, exclude: object = None, **_: object) -> dict[str, str]:
        try:
            svg = _SVG_PREAMBLE.sub("", self.pipe("svg", encoding="utf-8", quiet=True))
        except MissingExtraError as error:
            return {"text/plain": f"{self.as_text}\n\n{error}"}
        return {"text/html": themed_image(svg, self.description), "image/svg+xml": svg, "text/plain": self.as_text}
