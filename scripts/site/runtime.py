"""Python for the browser, in `SITE/pyodide/`: Pyodide, pure wheels, and a lock file that lists only those.

A page imports `pyodide.mjs` from there, and `loadPackage("jsoup-nb")` brings all that the package needs.
"""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import distribution
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from hatchling.builders.wheel import WheelBuilder
from jupyterlite_pyodide_kernel.constants import PYODIDE_LOCK, PYODIDE_PYTHON_VERSION, PYODIDE_VERSION
from pyodide_lock import PyodideLockSpec
from pyodide_lock.utils import add_wheels_to_spec

from scripts.site.downloads import ROOT, npm_files, pure_wheel

_PYODIDE = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", PYODIDE_LOCK]
_VIZ = "@viz-js/viz@3.31.0"
# pip would choose dependencies for this machine and not for the browser, so they are all named.
_WHEELS = Path(__file__).with_name("wheels.txt")


def build(site: Path) -> None:
    folder = site / "pyodide"
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in npm_files(f"pyodide@{PYODIDE_VERSION}", _PYODIDE).items():
        (folder / name).write_bytes(content)
    requirements = [line for line in _WHEELS.read_text().splitlines() if line and not line.startswith("#")]
    with ThreadPoolExecutor(4) as pool:
        for wheel in pool.map(lambda each: pure_wheel(_as_installed(each), PYODIDE_PYTHON_VERSION), requirements):
            shutil.copy(wheel, folder)
    list(WheelBuilder(str(ROOT)).build(directory=str(folder), versions=["standard"]))
    _pack_markupsafe(folder)
    _pack_viz(folder)
    write_lock(folder)


def _as_installed(requirement: str) -> str:
    return requirement if "==" in requirement else f"{requirement}=={distribution(requirement).version}"


def _pack_markupsafe(folder: Path) -> None:
    """It has no pure wheel, but runs without its extension."""
    installed = distribution("markupsafe")
    kept = [file for file in installed.files or [] if file.suffix == ".py" or file.name.startswith("LICENSE")]
    pack(folder, "markupsafe", installed.version, {str(file): file.read_binary() for file in kept})


def _pack_viz(folder: Path) -> None:
    """Graphviz as a wheel, so that a kernel loads it as it loads the rest. `jsoup_nb.in_browser` runs it."""
    script = npm_files(_VIZ, ["dist/viz-global.js"])["viz-global.js"]
    pack(folder, "viz_js", _VIZ.rpartition("@")[2], {"viz_js/__init__.py": b"", "viz_js/viz.js": script})


def pack(folder: Path, name: str, version: str, files: dict[str, bytes]) -> None:
    """Write a wheel. Pyodide knows of it after the next `write_lock`."""
    about = {
        "METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n",
        "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        "RECORD": "",
    }
    with ZipFile(folder / f"{name}-{version}-py3-none-any.whl", "w", ZIP_DEFLATED) as wheel:
        for path, content in files.items():
            wheel.writestr(path, content)
        for path, text in about.items():
            wheel.writestr(f"{name}-{version}.dist-info/{path}", text)


def write_lock(folder: Path) -> None:
    path = folder / PYODIDE_LOCK
    info = {"version": PYODIDE_VERSION} | json.loads(path.read_bytes())["info"]
    path.write_text(json.dumps({"info": info, "packages": {}}))
    empty = PyodideLockSpec.from_json(path)  # its constructor takes other types in 0.2 than in 0.1
    lock = add_wheels_to_spec(empty, sorted(folder.glob("*.whl")), ignore_missing_dependencies=True)
    for package in lock.packages.values():
        # Left out are the front ends, which JupyterLite has, and jedi, which its kernel loads by name.
        package.depends = [name for name in package.depends if name in lock.packages and name != "jedi"]
    lock.to_json(path)
