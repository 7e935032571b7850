"""The site's front page. Its parts are in `jsoup_nb/views/web/playground/`."""

import json
from base64 import b64encode
from hashlib import sha256
from pathlib import Path

from markupsafe import Markup

from jsoup_nb import trace, why
from jsoup_nb.views import assets
from jsoup_nb.views.playground import MOST_CHARACTERS, Playground
from jsoup_nb.views.puzzles import PUZZLES, Puzzle
from jsoup_nb.views.standalone import STEPPER_SHEETS

PARTS = Path(assets.__file__).with_name("web") / "playground"
EXAMPLE = Puzzle(
    "A café's menu",
    """<!doctype html>
<title>Menu</title>
<table><tbody>
  <tr><td>Tea</td><td>4.50</td></tr>
  <b>Sold out!</b>
</tbody></table>
<p>Open <i>every <b>day</i></b></p>""",
    "“Sold out!” is written below the tea. Why does a browser show it above?",
)


def build(site: Path) -> None:
    """Writes `index.html` and `playground/`. The worker finds Python in `pyodide/`."""
    (site / "playground").mkdir(parents=True, exist_ok=True)
    for name in ("worker.js", "icon.svg"):
        (site / "playground" / name).write_bytes((PARTS / name).read_bytes())
    code = assets.script("playground/page.js")
    digest = b64encode(sha256(code.encode()).digest()).decode()
    page = Markup((PARTS / "page.html").read_text("utf-8")).format(
        policy=f"default-src 'self'; style-src 'unsafe-inline'; script-src 'sha256-{digest}'; worker-src 'self'",
        styles=Markup(assets.styles(*STEPPER_SHEETS, "playground/page.css", "playground/panes.css")),
        example=json.dumps(_stored_example()),
        script=Markup(code),
    )
    (site / "index.html").write_bytes(page.encode())


def _stored_example() -> dict[str, object]:
    """The worker's replies for the example, at the step that moves its `<b>`."""
    step = why(trace(EXAMPLE.markup).document.expect_first("b"))._step_numbers[0]
    playground = Playground(EXAMPLE.markup)
    traits = playground.reply({"ask": "parse", "index": step})["traits"]
    return {
        "traits": traits
        | {"breakpoints": [], "simple": False, "tabs": [], "_puzzles": [EXAMPLE, *PUZZLES]}
        | {"_states": playground.reply({"ask": "states"})},
        "fix": playground.reply({"ask": "fix"}),
        "mostCharacters": MOST_CHARACTERS,
    }
