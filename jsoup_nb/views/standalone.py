"""The stepper as one HTML file that needs neither a kernel nor a network."""

import json
import os
from base64 import b64encode
from hashlib import sha256
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from markupsafe import Markup

from jsoup_nb.files import write_whole
from jsoup_nb.strings import visible
from jsoup_nb.tracing.trace import Trace
from jsoup_nb.views.assets import script, styles
from jsoup_nb.views.figures.scenes import state_scenes
from jsoup_nb.views.payload import payload

STEPPER_SHEETS = (
    *("kit/palette.css", "kit/widget.css", "kit/rows.css", "kit/editor.css"),
    *("stepper/stepper.css", "stepper/timeline.css", "stepper/panes.css", "stepper/pictures.css"),
)

_PAGE = Markup("""<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<title>{title}</title>
<style>{styles}</style>
<main data-traits="{traits}"><noscript>This page needs JavaScript to step through the parse.</noscript></main>
<script type="module">{script}</script>
""")
# A notebook stores the stepper again after each step.
_DIAGRAMS: WeakKeyDictionary[Trace, dict[str, Any]] = WeakKeyDictionary()


def traits_without_kernel(trace: Trace, log: bytes, **traits: Any) -> dict[str, Any]:
    if trace not in _DIAGRAMS:
        _DIAGRAMS[trace] = state_scenes(trace._log)
    stored = {"_log": b64encode(log).decode(), "_states": _DIAGRAMS[trace]}
    return {"index": 0, "breakpoints": [], "tabs": []} | stored | traits


def save_page(trace: Trace, path: str | os.PathLike[str], *, title: str = "", **place: Any) -> Path:
    title = visible(title) or "Why this markup became this tree"
    code = script("stepper/saved-page.js")
    digest = b64encode(sha256(code.encode()).digest()).decode()
    page = _PAGE.format(
        policy=f"default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{digest}'",
        title=title,
        styles=Markup(styles(*STEPPER_SHEETS, "stepper/saved-page.css")),
        traits=json.dumps(traits_without_kernel(trace, payload(trace, has_kernel=False), title=title, **place)),
        script=Markup(code),
    )
    write_whole(path, page.encode())
    return Path(path)
