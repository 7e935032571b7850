"""The course in JupyterLite, in `SITE/course/`. Its kernel runs on the Python in `SITE/pyodide/`."""

import json
import shutil
import sys
from filecmp import cmp
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from jupyterlite_pyodide_kernel.constants import PYODIDE_KERNEL_PLUGIN_ID, PYODIDE_PYTHON_VERSION
from markupsafe import Markup
from nbformat import NotebookNode

from jsoup_nb.teaching.homework.sheets import MEDIA_TYPE
from jsoup_nb.views.reprs.tasks import YOUR_ANSWER
from scripts.site import links, runtime
from scripts.site.downloads import ROOT, run
from scripts.site.needs import Need, Needs

_COURSE = ("[01][0-9]-*.ipynb", "data", "demo_site.py", "exercises.py")  # not what a teacher has saved beside them
_PRIVATE = shutil.ignore_patterns(".*", "__pycache__", "jsoup-answers*", "*.answers*")
_PASTED_MARKUP = "jsoup_nb_markup"  # in a cell's metadata, the key to what a stepper keeps in the browser
_NOTICE = Markup('<p style="border-left:4px solid #e0a030;padding:4px 10px;margin:4px 0">{}</p>')
_KERNEL = {
    "pyodideUrl": "./../pyodide/pyodide.mjs",  # only a URL that begins "./" is taken as relative to the site
    "disablePyPIFallback": True,
    "loadPyodideOptions": {
        "packages": ["jsoup-nb", "jsoup-course", "viz-js"],
        "env": {"PYTHONSTARTUP": f"/lib/python{PYODIDE_PYTHON_VERSION}/site-packages/jsoup_course/startup.py"},
    },
}
_CONFIG = {
    "appName": "jsoup_nb course",
    "exposeAppInBrowser": True,
    "litePluginSettings": {PYODIDE_KERNEL_PLUGIN_ID: _KERNEL},
}


def build(site: Path, own_notebooks: list[Path]) -> None:
    with TemporaryDirectory() as scratch:
        lite = Path(scratch)
        gather(own_notebooks, lite / "files")
        shutil.copytree(
            ROOT / "docs", lite / "files" / "docs", dirs_exist_ok=True
        )  # a lesson can link only to a file
        lessons = (ROOT / "notebooks").glob(_COURSE[0])  # a teacher's notebook may have taken the place of one
        ours = {path.name for path in lessons if cmp(path, lite / "files" / path.name, shallow=False)}
        package = {"__init__.py": b"", "startup.py": Path(__file__).with_name("kernel_startup.py").read_bytes()}
        for path in sorted((lite / "files").rglob("*.ipynb")):
            package |= adapt(path)
        links.check_lessons(lite / "files", ours)
        files = {f"jsoup_course/{name}": content for name, content in package.items()}
        runtime.pack(site / "pyodide", "jsoup_course", "1", files)
        runtime.write_lock(site / "pyodide")
        config = {"jupyter-lite-schema-version": 0, "jupyter-config-data": _CONFIG}
        (lite / "jupyter-lite.json").write_text(json.dumps(config))
        options = [
            "--apps=lab",
            "--no-sourcemaps",
            "--no-unused-shared-packages",
            f"--output-dir={site / 'course'}",
        ]
        run(sys.executable, "-m", "jupyterlite_core", "build", *options, cwd=lite)


def gather(own_notebooks: list[Path], files: Path) -> None:
    """Copy all that is to be published."""
    files.mkdir()
    course = [(path, files / path.name) for pattern in _COURSE for path in (ROOT / "notebooks").glob(pattern)]
    for source, target in [*course, *((path, files) for path in own_notebooks)]:
        if source.is_dir():
            shutil.copytree(source, target, ignore=_PRIVATE, dirs_exist_ok=True)
        else:
            shutil.copy(source, target)


def adapt(path: Path) -> dict[str, bytes]:
    """Rewrite a notebook for the browser. Returns the files from which `%%stored` shows outputs again."""
    try:
        notebook = nbformat.read(path, as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError) as error:
        sys.exit(f"{path.name} cannot be read as a notebook: {error}")
    notebook.metadata.kernelspec = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}
    notebook.metadata.pop("widgets", None)  # their saved state has what was typed
    needs, files = Needs(path.parent), {}
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = (
                cell.source.replace("](../docs/", "](docs/") if path.parent.name == "files" else cell.source
            )
        elif cell.cell_type == "code":
            cell.metadata.trusted = True  # or the stored outputs would lose their styles
            for name in [name for name in cell.metadata if name.startswith(_PASTED_MARKUP)]:
                del cell.metadata[name]
            if any(map(_has_answers, cell.outputs)):
                cell.outputs, cell.execution_count = [], None
            if need := needs.of(cell.source, cell.metadata.get("tags", [])):
                files |= _keep_outputs(cell, need)
    # nbformat would drop `trusted`, and split outputs into lines that JupyterLite joins with commas.
    path.write_text(json.dumps(notebook), "utf-8")
    return files


def _has_answers(output: NotebookNode) -> bool:
    """What a teacher typed to try an exercise is not for the class."""
    data = output.get("data", {})
    return bool(data.get(MEDIA_TYPE, {}).get("student")) or f">{YOUR_ANSWER}</summary>" in data.get("text/html", "")


def _keep_outputs(cell: NotebookNode, need: Need) -> dict[str, bytes]:
    notice = f"This cell cannot run in the browser, as it needs {need.what}."
    notice += " Below is what it gives in an installed Python." if cell.outputs else ""
    bundles = [{"text/plain": notice, "text/html": str(_NOTICE.format(notice))}, *map(_bundle, cell.outputs)]
    content = json.dumps({"imports": need.imports, "outputs": bundles}).encode()
    key = sha256(content).hexdigest()[:10]
    cell.source = f"%%stored {key}\n{cell.source}"
    cell.outputs = [nbformat.v4.new_output("display_data", bundle) for bundle in bundles]
    return {f"{key}.json": content}


def _bundle(output: NotebookNode) -> dict[str, object]:
    if "data" in output:  # a live widget's model is gone
        return {kind: value for kind, value in output.data.items() if "jupyter.widget-view" not in kind}
    return {"text/plain": output.text if output.output_type == "stream" else "\n".join(output.traceback)}
