"""Runs code in a process whose memory and CPU time are capped, so that what swells or never ends is a failure."""

import resource
import subprocess
import sys
import textwrap

MEMORY = 1 << 30


def capped(*arguments, seconds=30, **options):
    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))

    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, preexec_fn=cap, capture_output=True, text=True, check=False, **options)


def run_capped(code, *arguments, seconds=30):
    done = capped("-c", "import sys, jsoup_nb as jsoup\n" + textwrap.dedent(code), *arguments, seconds=seconds)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
