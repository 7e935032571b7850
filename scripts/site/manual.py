"""The manual, in `SITE/manual/`. `mkdocs.yml` has its settings and its table of contents."""

import sys
from pathlib import Path

from scripts.site.downloads import ROOT, run


def build(site: Path) -> None:
    run(sys.executable, "-m", "mkdocs", "build", "--site-dir", site / "manual", cwd=ROOT)
