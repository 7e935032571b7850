"""A graph that shows itself, whether or not Graphviz's `dot` is installed."""

import base64
import os
import re
import shutil
from html import escape
from pathlib import Path
from typing import Any

import graphviz
from markupsafe import Markup

from jsoup_nb.exceptions import MissingExtraError
from jsoup_nb.strings import visible

FONT = "Helvetica,Arial,DejaVu Sans,sans-serif"
INK, FAINT = "#1f2933", "#6b7785"

# An untrusted notebook strips inline SVG, but keeps an image given as data.
_IMAGE = Markup('<img src="data:image/svg+xml;base64,{}" alt="{}" style="max-width:100%;border-radius:6px">')
_SVG_PREAMBLE = re.compile(r"\A.*?(?=<svg)|<!--.*?-->\n?|<title>.*?</title>\n?", re.DOTALL)
_PICTURES = (".svg", ".png", ".pdf")


def label_text(text: str) -> str:
    """Any text, made fit to stand inside an HTML-like label."""
    return escape(visible(text)).replace("\\", "\\\\") or " "


class Drawing(graphviz.Digraph):  # type: ignore[misc]
    """A `graphviz.Digraph` that needs no `dot` where pygraphviz is installed, and shows as text with neither."""

    description = "A drawing"
    as_text = ""

    @classmethod
    def blank(cls, description: str, as_text: str, **graph_attributes: str) -> "Drawing":
        drawing = cls(
            graph_attr={"bgcolor": "white", "pad": "0.15", "fontname": FONT, "fontsize": "10", **graph_attributes},
            node_attr={"fontname": FONT, "fontsize": "11", "fontcolor": INK, "shape": "box", "margin": "0.1,0.05"}
            | {"width": "0.4", "height": "0.3"},
            edge_attr={"fontname": FONT, "fontsize": "9", "fontcolor": FAINT, "color": "#9aa5b1"},
        )
        drawing.description, drawing.as_text = description, as_text
        return drawing

    def pipe(self, format: str | None = None, *args: Any, encoding: str | None = None, **options: Any) -> Any:
        if shutil.which("dot"):
            return super().pipe(format, *args, encoding=encoding, **options)
        try:
            import pygraphviz
        except ImportError as error:
            raise MissingExtraError.of("Laying out a drawing without Graphviz", "pygraphviz", "lab") from error
        graph = pygraphviz.AGraph().from_string(self.source)
        picture = graph.draw(format=format or self.format, prog=options.get("engine") or self.engine)
        return picture.decode(encoding) if encoding else picture

    def save(self, filename: str | os.PathLike[str] | None = None, directory: Any = None, **options: Any) -> str:
        """Write a picture if the name ends in .svg, .png or .pdf, and otherwise the DOT source."""
        path = Path(directory or self.directory, filename or self.filename)
        if path.suffix.lower() not in _PICTURES or "skip_existing" in options:  # `render` saves its input so
            return str(super().save(filename, directory=directory, **options))
        path.write_bytes(self.pipe(path.suffix[1:].lower()))
        return str(path)

    def _repr_mimebundle_(self, include: object = None, exclude: object = None, **_: object) -> dict[str, str]:
        try:
            svg = _SVG_PREAMBLE.sub("", self.pipe("svg", encoding="utf-8", quiet=True))
        except MissingExtraError as error:
            return {"text/plain": f"{self.as_text}\n\n{error}"}
        image = _IMAGE.format(base64.b64encode(svg.encode()).decode(), self.description)
        return {"text/html": str(image), "image/svg+xml": svg, "text/plain": self.as_text}
