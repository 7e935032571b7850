"""Installs the package as users would, outside the checkout, and tries it: `check_installs.py PYTHON...`."""

import subprocess
import sys
import tempfile
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent
GIT_URL = PROJECT.as_uri().replace("file://", "git+file://localhost")  # an older pip insists on a host
TRIAL = Path(__file__).resolve().with_name("try_install.py")


def run(*command: str | Path, folder: Path, environment: dict[str, str] | None = None) -> None:
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{done.stdout}{done.stderr}")


def check(python: str, source: str) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        programs = folder / "env" / "bin"
        run(python, "-m", "venv", "env", folder=folder)
        for extra in ("", "[lab]"):
            run(programs / "python", "-I", "-m", "pip", "install", f"jsoup_nb{extra} @ {source}", folder=folder)
            without_dot = {"PATH": str(programs), "HOME": name}
            run(programs / "python", "-I", TRIAL, extra, folder=folder, environment=without_dot)
            print(
                f"{python}: jsoup_nb{extra} works from {'git' if source.startswith('git') else 'a wheel'}",
                flush=True,
            )


def check_lowest(python: str) -> None:
    """With the lowest version of each dependency that pyproject.toml allows. pip cannot choose those; uv can."""
    with tempfile.TemporaryDirectory() as name:
        folder, programs = Path(name), Path(name, "env", "bin")
        run(python, "-m", "venv", "env", folder=folder)
        run(programs / "python", "-I", "-m", "pip", "install", "uv", folder=folder)
        lowest = "--resolution", "lowest-direct", "--python", programs / "python"
        run(programs / "uv", "pip", "install", *lowest, f"{PROJECT}[lab]", folder=folder)
        run(
            programs / "python",
            "-I",
            TRIAL,
            "[lab]",
            folder=folder,
            environment={"PATH": str(programs), "HOME": name},
        )
        print(f"{python}: jsoup_nb[lab] works with the lowest versions", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as wheels:
        run(sys.executable, "-m", "pip", "wheel", "--no-deps", PROJECT, folder=Path(wheels))
        for python in sys.argv[1:]:
            for source in (next(Path(wheels).glob("*.whl")).as_uri(), GIT_URL):
                check(python, source)
        check_lowest(sys.argv[1])
