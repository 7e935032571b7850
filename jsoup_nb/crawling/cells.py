"""The notebook cell that is being run, so that a crawl can tell when its cell is run again."""

import sys
import threading
from typing import NamedTuple

from jsoup_nb.progress import in_kernel


class Execution(NamedTuple):
    """One run of a cell. `cell` is its id or, if the front end tells none, its code."""

    message_id: str
    cell: str

    def repeats(self, earlier: "Execution") -> bool:
        return self.cell == earlier.cell and self.message_id != earlier.message_id


def current_execution() -> Execution | None:
    """None outside a notebook, in a widget's callback, and in a thread, which belongs to no one cell."""
    if not in_kernel() or threading.current_thread() is not threading.main_thread():
        return None
    message = getattr(sys.modules["IPython"].get_ipython(), "parent_header", None) or {}
    if message.get("header", {}).get("msg_type") != "execute_request":
        return None
    return Execution(message["header"]["msg_id"], message["metadata"].get("cellId") or message["content"]["code"])
