"""Build the site: one folder that any static host can serve, under any path."""

import argparse
import shlex
import shutil
from pathlib import Path

from scripts.site import course, links, manual, playground, runtime

_MARK = ".nojekyll"  # GitHub Pages needs it to serve names that begin with "_", and we know our own folder by it


def is_replaceable(site: Path) -> bool:
    if not site.exists():
        return True
    is_a_site = (site / _MARK).is_file() and (site / "pyodide").is_dir()
    return site.is_dir() and (is_a_site or not any(site.iterdir()))


def build(site: Path, own_notebooks: list[Path]) -> None:
    for part in ("pyodide", "course"):
        shutil.rmtree(site / part, ignore_errors=True)
    (site / "pyodide").mkdir(parents=True)
    (site / _MARK).touch()
    runtime.build(site)
    playground.build(site)
    manual.build(site)
    course.build(site, own_notebooks)
    links.check_front_page(site)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.site", description=__doc__)
    parser.add_argument("--output", type=Path, default=Path("_site"), metavar="FOLDER", help="by default _site")
    parser.add_argument(
        "--notebooks", type=Path, action="append", default=[], metavar="PATH", help="your own notebook, or a folder"
    )
    options = parser.parse_args()
    site = options.output.resolve()
    if not is_replaceable(site):
        parser.error(f"{options.output} holds something other than a site; name a new or empty folder")
    for path in options.notebooks:
        if not path.exists():
            parser.error(f"{path} does not exist")
        if site.is_relative_to(path.resolve()):
            parser.error(f"the site cannot be built inside {path}, which is copied into it")
    build(site, options.notebooks)
    print(f"The site is in {options.output}. To view it, run\n")
    print(f"    python3 -m http.server --bind 127.0.0.1 --directory {shlex.quote(str(options.output))} 8000\n")
    print("and open http://127.0.0.1:8000/ for the playground, which links to the course and the manual.")


if __name__ == "__main__":
    main()
