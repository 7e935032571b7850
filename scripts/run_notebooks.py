"""Runs notebooks and stores their outputs: `run_notebooks.py notebooks/*.ipynb`."""

import argparse
from pathlib import Path

import nbformat
from nbclient import NotebookClient

_LIVE_WIDGET = "application/vnd.jupyter.widget-view+json"


def run(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(notebook, record_timing=False, store_widget_state=False, coalesce_streams=True).execute(
        cwd=path.parent
    )
    notebook.metadata = {
        "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
        "language_info": {"name": "python"},
    }
    for cell in notebook.cells:
        for output in cell.get("outputs", ()):
            # A stored widget says "model not found"; without it, its static form shows.
            output.get("data", {}).pop(_LIVE_WIDGET, None)
    nbformat.write(notebook, path)


if __name__ == "__main__":
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("notebooks", nargs="+", type=Path)
    for notebook in arguments.parse_args().notebooks:
        run(notebook)
