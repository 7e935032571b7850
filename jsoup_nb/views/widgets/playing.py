"""A widget that plays some steps; `web/kit/playback.js` is the browser's half."""

from typing import Any

import traitlets

from jsoup_nb.views.widgets.base import Widget


class PlayingWidget(Widget):
    _ADVICE = "Run this cell to step through it."
    index = traitlets.Int(0).tag(sync=True)
    # How often Python has set the index; and with each step of Play, the count that the browser knew of.
    _jumps = traitlets.Int(0).tag(sync=True)
    _played = traitlets.Any(None).tag(sync=True)
    _is_set_by_browser = False

    def _step_count(self) -> int:
        raise NotImplementedError

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """Steps of Play that were on their way when Python set the index must not undo that."""
        if "index" in sync_data and (played := sync_data.get("_played")) and played[0] != self._jumps:
            sync_data = sync_data | {"index": self.index}
        self._is_set_by_browser = True
        try:
            super().set_state(sync_data)
        finally:
            self._is_set_by_browser = False

    @traitlets.validate("index")
    def _within_the_steps(self, proposal: Any) -> int:
        index: int = proposal.value
        if not self._is_set_by_browser:
            self._jumps += 1
        return max(self._step_count() + index, 0) if index < 0 else min(index, self._step_count() - 1)
