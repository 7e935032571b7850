"""What every widget does: it answers the browser's questions, and leaves a copy of itself in the notebook."""

import json
import zlib
from base64 import b64encode
from typing import Any
from uuid import uuid4

import anywidget
import traitlets
from IPython.display import display, update_display
from markupsafe import Markup

from jsoup_nb.exceptions import JsoupError
from jsoup_nb.views.assets import script, styles

_MOST_STORED = 300_000  # characters, for a copy that steps with no kernel
_STORED = Markup(
    '<div class="jnb-stored jnb-stored-{id}" data-packed="{packed}"><style>{styles}</style>'
    '<div class="jnb-still">{still}<div style="font-size:12px;opacity:0.75"><i>{advice}</i></div></div>'
    "{script}</div>"
)


class Widget(anywidget.AnyWidget):
    """`web/kit/widget.js` and `kernel.js` are the browser's half."""

    _ADVICE = "Run this cell to use the widget."
    _stored_esm = ""  # the stored copy's script, where it needs less than the live widget's
    _id = traitlets.Unicode().tag(sync=True)
    _is_stored = False

    def __init__(self, **traits: Any) -> None:
        identity = traits.pop("model_id", None) or uuid4().hex
        super().__init__(model_id=identity, _id=identity, **traits)
        self.on_msg(self._handle_message)

    def _still(self) -> dict[str, str]:
        """The `text/html` and `text/plain` that show where widgets do not run."""
        raise NotImplementedError

    def _without_kernel(self) -> dict[str, Any] | None:
        """The traits of a copy that works with no kernel, if there can be one."""
        return None

    def _reply(self, question: dict[str, Any]) -> dict[str, Any]:
        return {}

    def _handle_message(self, sender: object, question: dict[str, Any], buffers: object) -> None:
        if question.get("ask") == "store" and self._is_stored:
            update_display(self._stored_copy(), raw=True, display_id=self._id)  # type: ignore[no-untyped-call]
        if question.get("ask") == "copy":  # the browser stores it, since a reloaded page ignores `update_display`
            self.send({"copy": self._stored_copy()})
        if "id" not in question:
            return
        reply = {"problem": "That failed in the kernel; its log says why."}
        try:
            reply = self._reply(question)
        except JsoupError as error:
            reply = {"problem": str(error)}
        finally:
            self.send(reply | {"id": question["id"]})

    def _repr_mimebundle_(self, **options: Any) -> Any:
        bundle = super()._repr_mimebundle_(**options)
        if bundle:
            bundle[0].update(self._still())
        return bundle

    def _ipython_display_(self) -> None:
        """Two outputs, of which one hides the other. A notebook that is opened again has lost the first's model."""
        live, metadata = super()._repr_mimebundle_() or ({}, {})
        display(live | {"text/html": "", "text/plain": ""}, raw=True, metadata=metadata)  # type: ignore[no-untyped-call]
        display(self._stored_copy(), raw=True, display_id=self._id)  # type: ignore[no-untyped-call]
        self._is_stored = True

    def _stored_copy(self) -> dict[str, str]:
        still, traits, packed = self._still(), self._without_kernel(), ""
        if traits is not None:
            whole = {"script": self._stored_esm or self._esm, "styles": self._css, "traits": traits}
            packed = b64encode(zlib.compress(json.dumps(whole).encode())).decode()
        packed = packed if len(packed) <= _MOST_STORED else ""
        html = _STORED.format(
            id=self._id,
            packed=packed,
            styles=Markup(styles("kit/stored.css")),
            still=Markup(still.get("text/html", "")),
            advice=self._ADVICE,
            script=Markup(f"<script>(() => {{{script('kit/stored.js')}}})()</script>" if packed else ""),
        )
        return still | {"text/html": str(html)}
