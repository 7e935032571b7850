"""Remake the pictures of the README and the manual: all of them, or those that are named."""

import argparse
import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from scripts.screenshot import animation, in_lab, in_site
from tests.browser.lab import QUIET


def main() -> None:
    known = ["animation", "site", *in_lab.PICTURES]
    arguments = argparse.ArgumentParser(prog="python -m scripts.screenshot", description=__doc__)
    arguments.add_argument("names", nargs="*", metavar="NAME", help=", ".join(known))
    names = arguments.parse_args().names or known
    if unknown := [name for name in names if name not in known]:
        arguments.error(f"no picture is called {unknown[0]}; choose from {', '.join(known)}")
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        if "animation" in names:
            animation.take(browser, Path(home))
        if scenes := [name for name in names if name in in_lab.PICTURES]:
            in_lab.take(browser, Path(home), scenes)
        if "site" in names:
            in_site.take(browser, Path(home))


if __name__ == "__main__":
    main()
