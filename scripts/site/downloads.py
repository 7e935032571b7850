"""Packages from npm and PyPI, through their own clients. Each is fetched once, and kept in `.site-cache/`."""

import shutil
import subprocess
import sys
import tarfile
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

ROOT = Path(__file__).parents[2]
CACHE = ROOT / ".site-cache"


def run(*command: str | Path, cwd: Path | None = None) -> None:
    """Quiet, unless it fails."""
    program = shutil.which(command[0])
    if program is None:
        sys.exit(f"Building the site needs {command[0]}, which is not on the PATH.")
    done = subprocess.run([program, *command[1:]], cwd=cwd, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if done.returncode:
        sys.exit(f"{done.stdout.decode(errors='replace')}\nThis failed: {' '.join(map(str, command))}")


def _fetched(name: str, *command: str) -> Path:
    """The one file that the command leaves in its working folder. A download that is cut short is not kept."""
    folder = CACHE / quote(name, safe="")
    if not any(folder.glob("*")):
        folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=CACHE) as scratch:
            run(*command, cwd=Path(scratch))
            (file,) = Path(scratch).iterdir()
            file.replace(folder / file.name)
    return next(folder.iterdir())


def npm_files(package: str, paths: Iterable[str]) -> dict[str, bytes]:
    """Some files of a package such as `pyodide@314.0.8`, by their names without folders."""
    with tarfile.open(_fetched(package, "npm", "pack", package)) as archive:
        return {Path(path).name: archive.extractfile(f"package/{path}").read() for path in paths}  # type: ignore[union-attr]


def pure_wheel(requirement: str, python: str) -> Path:
    options = ["--no-deps", "--only-binary=:all:", "--platform=any", f"--python-version={python}"]
    return _fetched(f"{python}-{requirement}", sys.executable, "-m", "pip", "download", *options, requirement)
