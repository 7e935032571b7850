"""Runs the widgets' JavaScript under Node, for the parts that draw nothing."""

import json
import shutil
import subprocess

from tests.suites import ROOT, unavailable

_PROGRAM = """
import {{ json }} from "node:stream/consumers";
const load = code => import(`data:text/javascript,${{encodeURIComponent(code)}}`);
process.stdout.write(JSON.stringify(await ({})(await json(process.stdin))));
"""


def evaluate(function, argument):
    """What the function returns, by way of JSON. In it, `load(code)` imports a module from its text."""
    if not shutil.which("node"):
        unavailable("node is not on the PATH")
    command = ["node", "--input-type=module", "--eval", _PROGRAM.format(function)]
    return json.loads(subprocess.check_output(command, input=json.dumps(argument).encode(), cwd=ROOT))
