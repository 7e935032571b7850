"""What `jsoup-nb check` costs on a whole project, as ratios in one run. Run `make bench-projects`."""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from benchmarks.measuring import pages, report
from jsoup_nb.checking.projects.files import files_named
from jsoup_nb.checking.projects.settings import SettingsFinder
from jsoup_nb.limits import Limits
from jsoup_nb.parser.reading import read
from tests.suites import SUITES

CHECK = [sys.executable, "-m", "jsoup_nb", "check"]
# Its default preset adds rules of style and is slower still. With one rule, it does little but parse.
PEER_SETTINGS = {
    "its standard preset": {"extends": ["html-validate:standard"]},
    "only its close-order rule": {"rules": {"close-order": "error"}},
}


class Cost(NamedTuple):
    seconds: float
    peak: int  # resident memory of the largest process, workers included


def cost_of(*command: str | Path) -> Cost:
    # An installed package has its bytecode, so ours is not compiled anew for each run.
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as remarks:
        began = time.perf_counter()
        process = subprocess.Popen(command, stdout=output, stderr=remarks, env=environment)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - began
        process.returncode = os.waitstatus_to_exitcode(status)
        remarks.seek(0)
        said = remarks.read().decode(errors="replace")
        if process.returncode not in (0, 1) or "Traceback" in said or not (output.tell() or " in 1 file" in said):
            raise SystemExit(f"{command[0]} did not finish its check:\n{said}")
    return Cost(seconds, usage.ru_maxrss)


def measure_memory(site: Path) -> None:
    files = [found.path for found in files_named(str(site), SettingsFinder())]
    largest = max(files, key=lambda file: len(read(Path(file), Limits())))
    print(f"Peak memory of any process on {len(files):,} files, with checking {Path(largest).name} alone as 1")
    alone = cost_of(*CHECK, largest).peak
    report("on all cores", cost_of(*CHECK, site).peak / alone, 1.5)
    report("with --jobs 1", cost_of(*CHECK, "--jobs", "1", site).peak / alone, 1.5)


def measure_time(peer: str, rounds: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for name, text in pages().items():  # it cannot read .gz
            Path(folder, f"{name}.html").write_bytes(text.encode())
        commands = {"ours": [*CHECK, "--json", SUITES / "pages"]}
        for number, (title, settings) in enumerate(PEER_SETTINGS.items()):
            (config := Path(folder, f"{number}.json")).write_text(json.dumps({"root": True, **settings}))
            commands[title] = [peer, "--config", config, "--formatter", "json", folder]
        best = dict.fromkeys(commands, float("inf"))
        for _ in range(rounds):  # they take turns, so that a busy moment hurts none more than another
            for title, command in commands.items():
                best[title] = min(best[title], cost_of(*command).seconds)
    print(f"check on the real pages by the clock ({best['ours']:.1f} s), with html-validate as 1")
    for title, most in zip(PEER_SETTINGS, (0.5, None), strict=True):
        report(f"with {title} ({best[title]:.1f} s)", best["ours"] / best[title], most)


def measure_templates(rounds: int) -> None:
    print("check on Django templates by the clock, with djlint as 1")
    for package in ("wagtail", "oscar"):
        home = Path(import_module(package).__path__[0])
        with tempfile.TemporaryDirectory() as folder:  # since djlint passes over what is in a .venv
            paths = [path for path in home.rglob("templates/**/*.html") if "test" not in path.parts]
            for path in paths:
                (copy := Path(folder, path.relative_to(home))).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(path, copy)
            commands = [*CHECK, "--json", folder], [sys.executable, "-m", "djlint", "--profile", "django", folder]
            times = [[cost_of(*command).seconds for command in commands] for _ in range(rounds)]
        ours, theirs = map(min, zip(*times, strict=True))
        report(f"{len(paths)} of {package} ({ours:.1f} s)", ours / theirs, 0.35)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--site", type=Path, default=Path("/usr/share/doc/python3/html"), help="a large site")
    parser.add_argument("--html-validate", default="html-validate", help="the peer's command")
    parser.add_argument("--rounds", type=int, default=5, help="of timing; the best counts")
    parser.add_argument("--only", choices=["memory", "time", "templates"])
    options = parser.parse_args()
    if options.only in (None, "memory") and not options.site.is_dir():
        parser.error(f"there is no {options.site}; run `apt install python3-doc`, or name another site")
    if options.only in (None, "time") and not shutil.which(options.html_validate):
        parser.error("html-validate is not installed; `make bench-projects` installs it")
    if options.only in (None, "memory"):
        measure_memory(options.site)
    if options.only in (None, "time"):
        measure_time(options.html_validate, options.rounds)
    if options.only in (None, "templates"):
        measure_templates(options.rounds)
