"""The course in JupyterLite."""

from pathlib import Path


def build(site: Path, own_notebooks: list[Path]) -> None:
    (site / "course").mkdir()
