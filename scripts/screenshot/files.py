"""Where the pictures go."""

import io
from pathlib import Path

from PIL import Image

DOCS = Path(__file__).parents[2] / "docs"


def opened(screenshot: bytes) -> Image.Image:
    return Image.open(io.BytesIO(screenshot)).convert("RGB")


def keep(name: str, screenshot: bytes) -> None:
    """With 256 colours a picture is a third of the size."""
    opened(screenshot).quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=1).save(
        DOCS / f"{name}.png", optimize=True
    )
