"""The manual, in `SITE/manual/`. Zensical builds it; `mkdocs.yml` has its settings and its table of contents."""

import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from scripts.site import api_reference
from scripts.site.downloads import ROOT, run


def build(site: Path) -> None:
    # Zensical has no hooks and writes only beside its settings, so it works on a copy that has the generated pages.
    with TemporaryDirectory() as scratch:
        copy = Path(scratch)
        shutil.copytree(ROOT / "docs", copy / "docs")
        settings = shutil.copy(ROOT / "mkdocs.yml", copy)
        (copy / "docs/api").mkdir()
        for name, text in api_reference.pages():
            (copy / "docs/api" / name).write_text(text, "utf-8")
        run(sys.executable, "-m", "zensical", "build", "--strict", "--config-file", settings, cwd=ROOT)
        shutil.rmtree(site / "manual", ignore_errors=True)
        shutil.copytree(copy / "site", site / "manual")
    # The theme's own page needs to know the site's path. GitHub Pages looks only at the top of the site.
    for folder in (site, site / "manual"):
        shutil.copy(Path(__file__).with_name("404.html"), folder)


if __name__ == "__main__":
    build(ROOT / "_site")
